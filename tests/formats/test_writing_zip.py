import json
import random
import unicodedata
import zipfile

import pytest

from dechaff.formats.document import Document
from dechaff.formats.writing import write_documents
from importing import read, write


def zipped(folder, documents):
    result = write_documents(documents, folder / "out.zip")
    with zipfile.ZipFile(folder / "out.zip") as archive:
        assert len(set(archive.namelist())) == len(archive.namelist())
        return {name: archive.read(name).decode() for name in archive.namelist()}, result.notes


def test_a_folder_comes_back_as_it_was(tmp_path):
    files = {"train/pos/1.txt": "good\r\n", "train/neg/4960": "bad", "test/neg/статья.md": "é", "test/pos/2.txt": "ok"}
    assert zipped(tmp_path, read(write(tmp_path / "in", files))[0]) == (files, [])


@pytest.mark.parametrize(
    ("document", "path"),
    [
        (Document("17", "t", "spam"), "spam/17.txt"),
        (Document("17", "t"), "17.txt"),
        (Document("a.txt", "t", 1), "1/a.txt"),
        (Document("17", "t", "spam", "test"), "test/spam/17.txt"),
        (Document("sms.csv:3", "t", "spam"), "spam/sms.csv_3.txt"),
        (Document("17", "t", ["corn", "wheat"]), "corn+wheat/17.txt"),
        (Document("news/a.html", "t", "news"), "news/a.html.txt"),
        (Document("https://example.org/a", "t"), "https___example.org_a.txt"),
        (Document("../../up", "t", ".."), "__/_._.._up.txt"),
        (Document("nul", "t", "Con"), "_Con/_nul.txt"),
    ],
)
def test_a_row_becomes_a_file_in_its_labels_folder(tmp_path, document, path):
    assert next(iter(zipped(tmp_path, [document])[0])) == path


def test_a_label_in_another_letter_case_shares_its_folder(tmp_path):
    files, _ = zipped(tmp_path, [Document("1", "a", "Spam"), Document("2", "b", "spam")])
    assert list(files) == ["Spam/1.txt", "Spam/2.txt", ".documents.jsonl"]


def test_what_paths_cannot_tell_is_listed_and_is_no_document(tmp_path):
    files, notes = zipped(tmp_path, [Document("a", "one", "x", None, {"path": 1}), Document("A", "two", "x")])
    assert [json.loads(line) for line in files[".documents.jsonl"].splitlines()] == [
        {"path": "x/a.txt", "id": "a", "label": "x", "path_imported": 1},
        {"path": "x/A~2.txt", "id": "A", "label": "x"},
    ]
    assert ".documents.jsonl" in notes[0]
    assert sorted(document.text for document in read(tmp_path / "out.zip")[0]) == ["one", "two"]


def test_any_ids_unpack_inside_the_folder_as_files_of_their_own(tmp_path):
    pieces = [*"///\\.aA :\né", "..", "e\u0301", "C:", ".txt", "~2", "語" * 100, ".documents.jsonl"]
    rng = random.Random(0)
    ids = ["".join(rng.choices(pieces, k=rng.randrange(1, 7))) for _ in range(1500)] + ["a/" * 3000 + "a"]
    files, _ = zipped(tmp_path, [Document(id, str(n), rng.choice([None, "a", id])) for n, id in enumerate(ids)])
    assert [json.loads(line)["id"] for line in files.pop(".documents.jsonl").splitlines()] == ids
    assert len({unicodedata.normalize("NFC", name).casefold() for name in files}) == len(ids)
    parts = {part for name in files for part in name.split("/")}
    assert [part for part in parts if not part or part != part.strip(". ") or set(part) & set("\\:\n")] == []
    write(tmp_path / "unpacked", files)
    assert sum(path.is_file() for path in (tmp_path / "unpacked").rglob("*")) == len(ids)
