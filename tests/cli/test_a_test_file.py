"""A test set is known by its name, beside training files of any name."""

import json

import pytest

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
