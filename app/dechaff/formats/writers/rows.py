"""Documents as rows of JSON values."""

import json
from collections.abc import Container, Iterable, Iterator
from typing import Any

import orjson

from dechaff.formats.document import Document

Row = dict[str, Any]

COLUMNS = ("id", "text", "label")


def document_rows(documents: Iterable[Document]) -> Iterator[Row]:
    fold_columns: list[str] | None = None  # Those that have held the fold in every row so far.
    for document in documents:
        row = {"id": document.id, "text": document.text, "label": document.label}
        if document.columns:
            row.update(set_aside(document.columns, row))
        if document.fold is not None:
            names = document.columns if fold_columns is None else fold_columns
            fold_columns = [name for name in names if to_text(document.columns.get(name)).strip() == document.fold]
            if not fold_columns:  # It came from the name of a folder or file.
                row.setdefault("fold", document.fold)
        yield row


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
