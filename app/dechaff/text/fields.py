"""The several texts of one record, such as a title and a body or the turns of a chat, laid end to end as one text."""

from collections.abc import Iterable
from typing import NamedTuple

SEPARATOR = "\n\n"
"""It parts the fields for the eye. Only their offsets say where they stand, so they may hold any characters."""

FieldPath = tuple[str | int, ...]


class Field(NamedTuple):
    name: str
    """Its column or its speaker. Several may share one, and a model reads or leaves out all that do."""
    path: FieldPath
    """The keys and indices that lead to it in the record."""
    start: int
    end: int
    """In code points of the document's text."""


Fields = tuple[Field, ...]


def join_fields(parts: Iterable[tuple[str, FieldPath, str]]) -> tuple[str, Fields]:
    """Make a document's text and fields from the name, path and text of each field."""
    texts, fields, start = [], [], 0
    for name, path, text in parts:
        texts.append(text)
        fields.append(Field(name, path, start, start + len(text)))
        start += len(text) + len(SEPARATOR)
    return SEPARATOR.join(texts), tuple(fields)


def texts_of(text: str, fields: Fields) -> list[str]:
    """Return the text of each field. A document that lists none is one field."""
    return [text[field.start : field.end] for field in fields] or [text]
