"""What dechaff writes, it reads again."""

import pytest

from dechaff.formats.document import Document
from dechaff.formats.writing import write_documents
from importing import read

TEXTS = ['a,  "b"\nc\t ', "日本語 é\r\n\x0b", "007", "<html><p>1\n2\n3", "_x000D_ text"]


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "xlsx", "parquet", "zip"])
@pytest.mark.parametrize("labels", [["x", "01", None, "x", "y"], [["x", "y"], [], ["y"], ["x"], ["a, b"]]])
def test_an_export_imports_again_unchanged(tmp_path, suffix, labels):
    documents = [
        Document(f"00{9 - n}", text, label, "train", {"fold": "train", "note": f"n {n}"})
        for n, (text, label) in enumerate(zip(TEXTS, labels, strict=True))
    ]
    write_documents(documents, tmp_path / f"out.{suffix}")
    assert read(tmp_path / f"out.{suffix}")[0] == documents


@pytest.mark.parametrize("ids", [["all/neg/1.txt", "all/pos/1"], ["1.txt", "2.txt"]])
def test_a_zip_of_files_imports_again_unchanged(tmp_path, ids):
    documents = [Document(name, "words", name.split("/")[1] if "/" in name else None, id_is_path=True) for name in ids]
    write_documents(documents, tmp_path / "out.zip")
    assert read(tmp_path / "out.zip")[0] == documents
