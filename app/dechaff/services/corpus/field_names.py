"""Names the fields in what is shown of a corpus. Where every record has one text, there is nothing to tell apart."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from dechaff.errors import InputError, check_choice
from dechaff.services.instance import Instance
from dechaff.services.shapes import Piece
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.text.field_table import UNNAMED, FieldTable
from dechaff.text.fields import Fields
from dechaff.util.arrays import Ints

_FIELDS_IN_OPENING = 3


def _table(view: View) -> FieldTable | None:
    return table if (table := view.text.fields) and table.several else None


def list_fields(instance: Instance, corpus: str) -> list[str]:
    """Return the names that a model may be limited to, those with most text first."""
    with viewing(instance, corpus) as (view, _):
        sizes = table.sizes() if (table := _table(view)) else {}
    return sorted(sizes, key=lambda name: -sizes[name])


def check_fields(instance: Instance, corpus: str, chosen: Sequence[str] | None) -> None:
    known = list_fields(instance, corpus) if chosen else []
    for name in chosen or ():
        if not known:
            raise InputError(f"The documents of {corpus} have one text each, so there is no field to choose.")
        check_choice("field", name, known)


def field_names(view: View, starts: Ints, stops: Ints) -> list[str | None]:
    """Name the field of each span of tokens. One that takes in several, as a copy does, has none."""
    if not (table := _table(view)):
        return [None] * len(starts)
    fields = table.at(starts)
    within = zip(table.codes[fields].tolist(), (stops <= table.bounds[fields + 1]).tolist(), strict=True)
    return [table.names[code] or None if inside else None for code, inside in within]


def count_by_field(view: View, starts: Ints) -> dict[str, int]:
    """Count the spans that start under each name, the commonest first."""
    if not (table := _table(view)):
        return {}
    counts = np.bincount(table.codes[table.at(starts)])
    order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist()
    return {table.names[code]: int(counts[code]) for code in order if table.names[code] != UNNAMED}


def count_whole_fields(view: View, starts: Ints, stops: Ints) -> int:
    if not (table := _table(view)):
        return 0
    fields = table.at(starts)
    return int(np.count_nonzero((table.bounds[fields] == starts) & (table.bounds[fields + 1] == stops)))


def shown_fields(view: View, document: int, text: str) -> Fields:
    table = _table(view)
    return tuple(field for field in table.in_document(document, len(text)) if field.name) if table else ()


def opening_of(view: View, document: int, text: str, length: int) -> str:
    """The first few fields share the room, or a list of chats would show only their prompt."""
    filled = [field for field in shown_fields(view, document, text) if field.start < field.end][:_FIELDS_IN_OPENING]
    if not filled:
        return text[:length]
    room = length // len(filled)
    return " · ".join(
        f"{name}: {text[start : min(end, start + room)]}{'…' * (end - start > room)}" for name, _, start, end in filled
    )


def with_names(pieces: Iterable[Piece], origin: int, fields: Fields, *, first: bool = False) -> Iterator[Piece]:
    """Put a piece where each field starts, among pieces that run on from the offset `origin`.

    With `first`, the field in which they begin is named too.
    """
    begun = [field for field in fields if field.start <= origin]
    if first and begun:
        yield Piece("", field=begun[-1].name)
    waiting = list(fields[len(begun) :][::-1])
    for piece in pieces:
        done = 0
        while waiting and (at := waiting[-1].start - origin) <= len(piece.text):
            yield replace(piece, text=piece.text[done:at])
            yield Piece("", field=waiting.pop().name)
            done = at
        if not done or piece.text[done:]:
            yield replace(piece, text=piece.text[done:]) if done else piece
        origin += len(piece.text)
