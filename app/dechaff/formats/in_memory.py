"""Documents as a program gives them, and gets them back."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from dechaff.formats.document import Document
from dechaff.text.fields import join_fields
from dechaff.text.tokens import checked_texts

Texts = str | Mapping[str, str] | Sequence[tuple[str, str]]
"""A string; a record's texts by name; or pairs of name and text, for a chat in which a speaker has several turns."""


def documents_from(given: Iterable[Texts]) -> Iterator[Document]:
    """Each has its place as its id."""
    for position, texts in enumerate(checked_texts(given, or_else=_is_record)):
        if isinstance(texts, str):
            yield Document(str(position), texts)
        else:
            named, pairs = isinstance(texts, Mapping), enumerate(_pairs(texts))
            text, fields = join_fields((name, (name,) if named else (at, 1), own) for at, (name, own) in pairs)
            yield Document(str(position), text, fields=fields)


def as_given(document: Document, texts: Sequence[str]) -> Texts:
    """Return other texts in the shape in which those of one of `documents_from` came."""
    if not document.fields:
        return texts[0]
    pairs = [(field.name, text) for field, text in zip(document.fields, texts, strict=True)]
    return dict(pairs) if isinstance(document.fields[0].path[0], str) else pairs


def _pairs(record: Mapping[str, str] | Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    return list(record.items() if isinstance(record, Mapping) else record)


def _is_record(value: object) -> bool:
    if not isinstance(value, Mapping | list | tuple) or not value:
        return False
    return all(
        isinstance(pair, list | tuple) and len(pair) == 2 and all(isinstance(part, str) for part in pair)
        for pair in _pairs(value)
    )
