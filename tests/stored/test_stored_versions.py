"""Each folder here holds what one version stored, from synthetic documents. Never edit one: add the next."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from dechaff import Model, reports
from dechaff.cleaning import rules_file
from dechaff.cleaning.batches import Cleaning, CompiledRules
from dechaff.formats.document import Document
from dechaff.learn.evaluation.report import Report
from dechaff.services import studies
from dechaff.services.accounts import permissions
from dechaff.services.corpus.corpora import list_corpora
from dechaff.services.corpus.export import download_cleaned
from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.instance import Instance
from dechaff.services.review import history, policies
from dechaff.services.training import models, predict, runs
from dechaff.text.tokens import FIRST_STANDARD
from helpers import cleaned

VERSIONS = sorted(Path(__file__).parent.glob("[0-9]*"))


def opened(stored, folder):
    with closing(sqlite3.connect(folder / "dechaff.db")) as database:
        database.executescript((stored / "instance.sql").read_text("utf-8"))
    return Instance(folder)


def holds(new, old):
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


@pytest.mark.parametrize("stored", VERSIONS, ids=lambda folder: folder.name)
def test_a_stored_report_keeps_every_key_and_value(stored):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript((stored / "instance.sql").read_text("utf-8"))
        old = json.loads(database.execute("SELECT report FROM runs WHERE model = 'default'").fetchone()[0])
    assert holds(Report.from_dict(old).to_dict(), old)


@pytest.mark.parametrize("stored", VERSIONS, ids=lambda folder: folder.name)
def test_what_a_version_stored_opens_whole(stored, tmp_path):
    instance, expected = opened(stored, tmp_path), json.loads((stored / "cleaned.json").read_text("utf-8"))
    assert cleaned(instance) == expected
    assert [d.active for d in history.list_decisions(instance, "c")[1]][:6] == [True, True, True, True, False, True]
    assert policies.get_policy(instance, "c").guidelines == "Cut signatures."
    (run,), (study,) = runs.list_runs(instance, "c"), studies.list_studies(instance, "c")
    for whole in (runs.get_run(instance, "c", run.id), studies.get_study(instance, "c", study.id)):
        assert all(runs.render(whole, format) for format in reports.FORMATS)

    rows = take_snapshot(instance, "c").rows("name", "text", "source")
    documents = [Document(name, text, source=source) for name, text, source in rows]
    rules = CompiledRules(rules_file.loads((stored / "rules.json").read_bytes()))
    assert {document.id: document.text for document in Cleaning(rules).documents(documents)} == expected


@pytest.mark.parametrize("stored", VERSIONS[1:], ids=lambda folder: folder.name)
def test_stored_labels_access_and_models_hold(stored, tmp_path):
    instance, expected = opened(stored, tmp_path), json.loads((stored / "predictions.json").read_text("utf-8"))
    assert {at: given.labels for at, given in take_snapshot(instance, "c").assigned.items()} == {2: ["1"]}
    assert [person.name for person in permissions.named_people(instance, "c")] == ["simulated"]
    for model in (Model.load(stored / "model.zip"), predict.load(instance, models.get_model(instance, "c"))):
        for made, row in zip(model.explain(row["text"] for row in expected), expected, strict=True):
            assert (made.label, made.confidence) == (row["label"], pytest.approx(row["confidence"], abs=2e-4))


@pytest.mark.parametrize("stored", VERSIONS[:2], ids=lambda folder: folder.name)
def test_stored_corpora_and_rules_keep_the_tokens_of_their_version(stored, tmp_path):
    assert {corpus.tokenizer for corpus in list_corpora(opened(stored, tmp_path))} - {"thesis"} == {FIRST_STANDARD}
    assert rules_file.loads((stored / "rules.json").read_bytes()).tokenizer == FIRST_STANDARD


@pytest.mark.parametrize("stored", VERSIONS[2:], ids=lambda folder: folder.name)
def test_stored_records_keep_their_shape_their_removed_overlap_and_their_merged_labels(stored, tmp_path):
    instance = opened(stored, tmp_path)
    exported = download_cleaned(instance, "chats", "jsonl", cuts=False, exact=False, as_imported=True)
    assert b"".join(exported.chunks) == (stored / "chats.jsonl").read_bytes()
    assert {name for names in take_snapshot(instance, "chats").current_labels() for name in names} == {"ham", "junk"}
