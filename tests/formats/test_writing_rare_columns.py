"""Rows that each bring a column of their own must not make a table of their square."""

import json

import pytest

from dechaff.formats.document import Document
from dechaff.formats.writing import write_documents
from importing import read


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet"])
def test_rare_columns_share_one_and_no_value_is_lost(tmp_path, suffix):
    documents = [Document(str(n), "So it goes", "a", columns={"site": "x", f"c{n}": [n]}) for n in range(1200)]
    written = write_documents(documents, path := tmp_path / f"out.{suffix}")
    assert "The 1,200 columns that few rows have" in written.notes[0]
    for document, again in zip(documents, read(path)[0], strict=True):
        assert json.loads(again.columns.pop("other_columns")) | again.columns == document.columns


def test_many_columns_that_are_filled_stay_apart(tmp_path):
    documents = [Document(str(n), "So it goes", "a", columns={f"c{k}": "1" for k in range(1200)}) for n in range(3)]
    assert write_documents(documents, tmp_path / "out.csv").notes == []
