"""Version 0.2.0 packed a label into a decision's other columns, and knew a bulk undo by the time that it shared."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.instance import Instance
from dechaff.services.review import bulk_undo
from dechaff.services.view.assigned_labels import AssignedLabel
from helpers import cleaned

STORED = Path(__file__).parent / "0.2.0"
LABEL = AssignedLabel(["1"], "suspect", decision=7, user_id=1)


def opened(folder, undone=()):
    """Open the stored corpus as if one bulk undo had undone these decisions."""
    with closing(sqlite3.connect(folder / "dechaff.db")) as database, database:
        database.executescript((STORED / "instance.sql").read_text("utf-8"))
        database.executemany("INSERT INTO switches VALUES (NULL, 2e9, 1, NULL, ?, 'undone')", [(n,) for n in undone])
    return Instance(folder)


def test_an_old_label_keeps_its_document_its_person_and_how_it_was_asked(tmp_path):
    assert take_snapshot(opened(tmp_path), "c").assigned == {2: LABEL}


def test_an_old_undo_of_one_decision_is_no_bulk_undo(tmp_path):
    assert bulk_undo.list_sweeps(opened(tmp_path), "c") == []


def test_an_old_bulk_undo_keeps_its_number_and_can_be_taken_back(tmp_path):
    instance, expected = opened(tmp_path, [4, 6, 7]), json.loads((STORED / "cleaned.json").read_text("utf-8"))
    (old,) = bulk_undo.list_sweeps(instance, "c")
    assert (old.id, old.person, old.count, old.created_at) == (9, "simulated", 3, 2e9)
    assert cleaned(instance) != expected and not take_snapshot(instance, "c").assigned
    bulk_undo.take_back(instance, "c", old.id)
    assert cleaned(instance) == expected and take_snapshot(instance, "c").assigned == {2: LABEL}
