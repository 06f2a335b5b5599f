"""The fields of many documents as arrays, beside their tokens."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from dechaff.text.fields import SEPARATOR, Field, Fields
from dechaff.util.arrays import Bools, Ints, join, locate, offsets, ranges

UNNAMED = ""
"""The name of the one field of a document that lists none."""


@dataclass(frozen=True)
class FieldTable:
    """Document `d` has the fields `firsts[d]:firsts[d + 1]`, at least one. Field `f` is named `names[codes[f]]`."""

    names: list[str]
    codes: Ints
    firsts: Ints
    starts: Ints
    """By field: where it starts in its document, in code points."""
    bounds: Ints
    """By field: its first token. Then the number of tokens."""

    @classmethod
    def of(cls, documents: Sequence[Fields], bounds: Ints) -> "FieldTable":
        listed = [fields or (Field(UNNAMED, (), 0, 0),) for fields in documents]
        numbers: dict[str, int] = {}
        codes = np.array([numbers.setdefault(field.name, len(numbers)) for own in listed for field in own], np.int32)
        starts = np.array([field.start for own in listed for field in own], np.int32)
        return cls(list(numbers), codes, offsets(np.fromiter(map(len, listed), np.int64)), starts, bounds)

    @property
    def several(self) -> bool:
        """Whether any document has more than one field."""
        return len(self.codes) >= len(self.firsts)

    def at(self, tokens: Ints) -> Ints:
        """Return the field of each token."""
        return locate(self.bounds, tokens, "right") - 1

    def documents(self, fields: Ints) -> Ints:
        return locate(self.firsts, fields, "right") - 1

    def ends(self, fields: Ints) -> Ints:
        """Return where fields end, as a slice takes it: a document's last reaches beyond any text."""
        following = self.starts.take(fields + 1, mode="clip")
        return np.where(following > self.starts[fields], following - len(SEPARATOR), np.iinfo(np.int32).max)

    def in_document(self, document: int, length: int) -> Fields:
        """Return a document's fields, given the length of its text. Their paths are not known here."""
        own = slice(self.firsts[document], self.firsts[document + 1])
        starts = self.starts[own].tolist()
        ends = [*(start - len(SEPARATOR) for start in starts[1:]), length]
        spans = zip(self.codes[own].tolist(), starts, ends, strict=True)
        return tuple(Field(self.names[code], (), start, end) for code, start, end in spans)

    def take(self, documents: Ints) -> "FieldTable":
        counts = np.diff(self.firsts)[documents]
        own = ranges(self.firsts[documents], counts)
        bounds = offsets(np.diff(self.bounds)[own])
        return FieldTable(self.names, self.codes[own], offsets(counts), self.starts[own], bounds)

    def sizes(self) -> dict[str, int]:
        """Count the tokens under each name that has any, in the order in which the names first stand."""
        sizes = np.bincount(self.codes, np.diff(self.bounds), len(self.names)).tolist()
        return {name: int(size) for name, size in zip(self.names, sizes, strict=True) if size and name != UNNAMED}

    def under(self, name: str) -> Bools:
        """Mark the tokens of the fields with this name."""
        return np.repeat(self.codes == self.names.index(name), np.diff(self.bounds))

    def outside(self, names: Collection[str]) -> Bools:
        """Mark the tokens of the fields with other names."""
        others = np.array([not is_among(name, names) for name in self.names], bool)
        return np.repeat(others[self.codes], np.diff(self.bounds))

    def split(self, starts: Ints, stops: Ints) -> tuple[Ints, Ints, Ints]:
        """Part spans of tokens where a field ends. Each part comes with the index of its span."""
        firsts = self.at(starts)
        counts = np.where(starts < stops, self.at(stops - 1) + 1 - firsts, 0)
        spans, fields = np.repeat(np.arange(len(starts)), counts), ranges(firsts, counts)
        lows, highs = np.maximum(starts[spans], self.bounds[fields]), np.minimum(stops[spans], self.bounds[fields + 1])
        some = lows < highs
        return spans[some], lows[some].astype(starts.dtype), highs[some].astype(stops.dtype)


def is_among(name: str, chosen: Collection[str]) -> bool:
    """Whether a field is read when some are chosen. A lone text always is, and so is any field if none is chosen."""
    return not chosen or name == UNNAMED or name.casefold() in map(str.casefold, chosen)


def chosen_text(texts: Sequence[str], fields: Fields, chosen: Collection[str]) -> str:
    """Join those of a document's texts that are read."""
    return SEPARATOR.join(text for at, text in enumerate(texts) if not fields or is_among(fields[at].name, chosen))


def join_tables(parts: Sequence[tuple[Ints, FieldTable | None]]) -> FieldTable | None:
    """Each part is the bounds of some documents, and their table if they have one."""
    if not any(table for _, table in parts):
        return None
    tables = [table or FieldTable.of([()] * (len(bounds) - 1), bounds) for bounds, table in parts]
    numbers: dict[str, int] = {}
    codes = [
        np.array([numbers.setdefault(name, len(numbers)) for name in table.names], np.int32)[table.codes]
        for table in tables
    ]
    return FieldTable(
        list(numbers),
        join(codes),
        offsets(join([np.diff(table.firsts) for table in tables])),
        join([table.starts for table in tables]),
        offsets(join([np.diff(table.bounds) for table in tables])),
    )
