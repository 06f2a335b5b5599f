"""A test set is known by its name, beside training files of any name."""

import json

import pytest

from dechaff.formats.options import ReadOptions
from dechaff.services.corpus.as_imported import origin_of
from dechaff.services.corpus.export import export
from dechaff.services.corpus.importing import import_files
from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.corpus.undo_import import preview_revert, revert_import
from dechaff.services.overlap import corpus as overlap
from importing import read, write
from records import as_jsonl, records, sentence


@pytest.mark.parametrize(
    ("names", "folds"),
    [
        ("chats.jsonl test.jsonl", ["train", "test"]),
        ("Test_Set.jsonl a.jsonl b.jsonl dev.jsonl", ["test", "train", "train", None]),
        ("train.jsonl quiz-test.jsonl", ["train", "test"]),
        ("x-ray.jsonl blood-test.jsonl", [None, None]),
        ("dev.jsonl test.jsonl", [None, None]),
        ("a.jsonl test.jsonl quiz-test.jsonl", [None, None, None]),
        ("notes.txt test.jsonl", [None, None]),
    ],
)
def test_a_table_that_is_evidently_the_test_set_of_the_others_makes_a_split(tmp_path, names, folds):
    write(tmp_path, {name: as_jsonl([{"text": f"This is in {name}."}]) for name in names.split()})
    paths = [tmp_path / name for name in names.split()]
    documents, summary = read(*paths)
    assert [document.fold for document in documents] == folds
    assert ("is the test side" in " ".join(summary.lines())) == ("test" in folds)
    assert not any(document.fold for document in read(*paths, fold_column="")[0])


def test_the_readmes_chat_file_loses_its_overlap_and_keeps_its_shape(cli, tmp_path):
    chats = records("tools")
    write(tmp_path, {"chats.jsonl": as_jsonl(chats), "test.csv": f"text\n{sentence(0)}\n"})
    cli("import", "chats", tmp_path / "chats.jsonl", tmp_path / "test.csv")
    cli("remove-overlap", "chats")
    done = cli("export", "chats", tmp_path / "clean.jsonl", "--side", "train", "--as-imported")
    assert list(map(json.loads, (tmp_path / "clean.jsonl").read_text().splitlines())) == chats[1:]
    assert "together" not in done.stderr


def test_a_test_file_added_later_makes_the_corpus_its_training_side_until_it_is_taken_back(instance, tmp_path):
    rows = [{"id": n, "text": sentence(n), "label": "ab"[n % 2]} for n in range(8)]
    tests = f"id,text,label\n0,{sentence(0)},a\n1,{sentence(-100)},b\n9,{sentence(3)},b\n"
    write(tmp_path, {"all.jsonl": as_jsonl(rows), "quiz.csv": tests})

    def exported(**options):
        export(instance, "c", tmp_path / "out.jsonl", **options)
        return list(map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines()))

    import_files(instance, "c", [tmp_path / "all.jsonl"])
    before = exported()
    added = import_files(instance, "c", [tmp_path / "quiz.csv"], options=ReadOptions(test_file="quiz.csv"))
    assert "The training side has the 8 documents that the corpus had." in added.notes
    assert [row["fold"] for row in exported()] == take_snapshot(instance, "c").folds() == ["train"] * 8 + ["test"] * 3
    assert [row["id"] for row in exported(side="test")] == ["0#test", "1#test", "9"]
    assert overlap.summary(instance, "c") == overlap.Summary(3, 2, 2)
    assert exported(side="train", as_imported=True) == rows
    assert origin_of(instance, "c", "test").format == "csv"

    revert_import(instance, "c", added.id, preview_revert(instance, "c", added.id).losses.token)
    assert (exported(), overlap.summary(instance, "c")) == (before, None)
