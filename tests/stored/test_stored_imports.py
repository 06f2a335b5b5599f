"""Version 0.2.0 knew an import's columns only from its notes, and its sampled rows from marks among its digests."""

import json
import sqlite3
from contextlib import closing
from hashlib import blake2b, sha256
from pathlib import Path

import pytest

from dechaff.errors import InputError
from dechaff.services.corpus.admin import count_reverts
from dechaff.services.corpus.export import export
from dechaff.services.corpus.importing import import_files
from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.corpus.undo_import import preview_revert, revert_import
from dechaff.services.instance import Instance
from dechaff.services.training import runs
from helpers import cleaned

STORED = Path(__file__).parent / "0.2.0"


def opened(folder, *imports):
    """Open the stored corpus as if these imports, each of added, notes and digests, had made it."""
    with closing(sqlite3.connect(folder / "dechaff.db")) as database, database:
        database.executescript((STORED / "instance.sql").read_text("utf-8"))
        database.execute("DELETE FROM imports")
        for number, (added, *lists) in enumerate(imports, 1):
            database.execute(
                "INSERT INTO imports VALUES (?, 0, 1, NULL, ?, ?, ?)", (number, added, *map(json.dumps, lists))
            )
    return Instance(folder)


def test_an_old_import_is_taken_back_and_the_rest_is_as_it_was(tmp_path):
    instance = opened(tmp_path, (1, [], []), (1, [], []), (29, [], []))
    names = [row.name for row in take_snapshot(instance, "c").rows("name")]
    revert_import(instance, "c", 2, preview_revert(instance, "c", 2).losses.token)
    expected = json.loads((STORED / "cleaned.json").read_text("utf-8"))
    assert cleaned(instance) == {name: text for name, text in expected.items() if name != names[1]}
    assert {at: given.labels for at, given in take_snapshot(instance, "c").assigned.items()} == {1: ["1"]}
    assert [(run.documents_since, run.documents_removed_since) for run in runs.list_runs(instance, "c")] == [(0, 1)]


def test_an_import_is_taken_back_before_anything_has_rebuilt_the_index(tmp_path):
    instance = opened(tmp_path, (1, [], []), (30, [], []))
    assert count_reverts(instance, "c") == 0
    revert_import(instance, "c", 1, preview_revert(instance, "c", 1).losses.token)
    assert (take_snapshot(instance, "c").corpus.size, count_reverts(instance, "c")) == (30, 1)


def test_the_columns_and_the_sample_of_an_old_import_are_remembered(tmp_path):
    texts = [f"Die Lieferung kam zum {number}. Mal zu spät" for number in range(30)]
    table = tmp_path / "t.csv"
    table.write_text(
        "Kommentar;Urteil;Filiale\n" + "".join(f"{t};mies;{'AB'[n % 2]}\n" for n, t in enumerate(texts)), "utf-8"
    )
    digest, stamp = sha256(table.read_bytes()).hexdigest(), blake2b(f"3 {texts[3]}".encode(), digest_size=8).hexdigest()
    note = "t.csv: 30 rows; text from “Kommentar”, label from “Urteil”."
    instance = opened(tmp_path, (31, [note], [digest, f"sampled {digest} {stamp}"]))
    notes = import_files(instance, "c", [table]).notes
    assert {"Skipped 1 that an earlier sample already added.", "Found 1 label: “mies” 29."} <= set(notes)


def test_an_old_table_is_not_given_back_as_imported_and_the_message_says_how_to_get_it(tmp_path):
    instance = opened(tmp_path, (31, ["t.csv: 31 rows and no header; text from “column1”; no label."], []))
    with pytest.raises(InputError, match=r"imported by an earlier version.*dechaff apply --as-imported"):
        export(instance, "c", tmp_path / "out.jsonl", as_imported=True)
