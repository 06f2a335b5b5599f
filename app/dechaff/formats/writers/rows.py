"""Documents as rows of JSON values, and rows held on disk until a table's header is known."""

import json
import marshal
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import orjson

from dechaff.formats.document import Document
from dechaff.formats.template import FIELDS, field_list
from dechaff.formats.writers import Output

Row = dict[str, Any]

COLUMNS = ("id", "text", "label")


class RowMaker:
    """Makes the rows of one file, in order."""

    def __init__(self) -> None:
        self._fold_columns: list[str] | None = None
        """Those that have held the fold in every row so far."""

    def row(self, document: Document) -> Row:
        row: Row = {"id": document.id, "text": document.text, "label": document.label}
        columns, fold = document.columns, document.fold
        if document.fields:
            row[FIELDS] = field_list(document)
        if columns:
            row.update(set_aside(columns, row))
        if fold is not None:
            names = columns if self._fold_columns is None else self._fold_columns
            self._fold_columns = [name for name in names if to_text(columns.get(name)).strip() == fold]
            if not self._fold_columns:  # It came from the name of a folder or file.
                row.setdefault("fold", fold)
        return row


def document_rows(documents: Iterable[Document]) -> Iterator[Row]:
    return map(RowMaker().row, documents)


def set_aside(columns: Row, taken: Iterable[str]) -> Row:
    """Rename the columns whose names are taken, as `text` is when another column was chosen as the text."""
    if columns.keys().isdisjoint(taken):
        return columns
    return {_unused(name, columns) if name in taken else name: value for name, value in columns.items()}


def _unused(name: str, names: Container[str]) -> str:
    while name in names:
        name += "_imported"
    return name


def to_json(value: Any) -> bytes:
    try:
        return orjson.dumps(value)
    except orjson.JSONEncodeError:  # A whole number past 64 bits.
        return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def to_text(value: Any) -> str:
    """Return what a text cell holds: a string as it is, nothing for null, and JSON for all else."""
    return value if isinstance(value, str) else "" if value is None else to_json(value).decode()


_BATCH = 32
MANY_COLUMNS = 1000
SPARSE = 20
RARE = "other_columns"


class Spool:
    """The rows of a table. Were each to bring a column of its own, the cells would grow as the square of the rows.

    So past `MANY_COLUMNS`, if under one cell in `SPARSE` is filled, the columns that are that rare share one, as JSON.
    """

    def __init__(self, rows: Iterable[Row], output: Output) -> None:
        self._path = output.scratch / "rows"
        self.count = 0
        uses = Counter(dict.fromkeys(output.columns, 0))
        rows = iter(rows)
        with self._path.open("wb") as file:
            while batch := list(islice(rows, _BATCH)):
                uses.update(chain.from_iterable(batch))
                self.count += len(batch)
                file.writelines(framed(batch))
        self.rare: set[str] = set()
        if len(uses) > MANY_COLUMNS and len(uses) * self.count > SPARSE * uses.total():
            self.rare = {name for name, times in uses.items() if SPARSE * times < self.count}
        self.columns = [name for name in uses if name not in self.rare]
        """In the order in which they first appeared."""
        if self.rare:
            self.columns.append(_unused(RARE, uses))
            output.notes.append(
                f"The {len(self.rare):,} columns that few rows have are kept as JSON in “{self.columns[-1]}”. "
                "JSONL keeps them apart."
            )

    def __iter__(self) -> Iterator[Row]:
        rows = chain.from_iterable(read_frames(self._path))
        return map(self._gathered, rows) if self.rare else rows

    def _gathered(self, row: Row) -> Row:
        rare = {name: row.pop(name) for name in list(row) if name in self.rare}
        return row | {self.columns[-1]: to_text(rare or None)}


def header_of(columns: list[str], output: Output) -> list[str] | None:
    cells = output.form.get("header", {})
    return None if cells is None else [cells.get(name, name) for name in columns]


def framed(value: Any) -> tuple[bytes, bytes]:
    """Return the bytes to write for plain data. With its length first, it is read back in one call."""
    data = marshal.dumps(value, 4)
    return len(data).to_bytes(8), data


def read_frames(path: Path) -> Iterator[Any]:
    with path.open("rb") as file:
        while size := file.read(8):
            yield marshal.loads(file.read(int.from_bytes(size)))
