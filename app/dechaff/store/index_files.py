"""A corpus's index: arrays in files with their checksums, and its items in the database. All of it can be rebuilt."""

import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import TypeVar

import numpy as np
from sqlalchemy import Connection, delete, insert, select

from dechaff.cleaning.kinds import listed_kinds
from dechaff.cleaning.kinds.base import Occurrences
from dechaff.detect.copies.detect import Copies
from dechaff.detect.copies.rows import Rows
from dechaff.detect.passages.maximal import Repeats
from dechaff.detect.regions.layout import Layout
from dechaff.store.tables import items
from dechaff.text.field_table import FieldTable, join_tables
from dechaff.text.tokens import TokenSpans
from dechaff.util.arrays import Bools, Ints, join, offsets
from dechaff.util.checked_folder import CheckedFolder, DamagedFolderError

Part = TypeVar("Part", TokenSpans, FieldTable, "Labels", Layout, Copies, Occurrences, Rows)

_GROWING = ("tokens", "starts", "ends", "lines", "breaks", "skipped")
"""The arrays of `TokenSpans` that added documents only lengthen."""
_ITEM_COLUMNS = ("ids", "lengths", "firsts", "counts")


@dataclass(frozen=True)
class Labels:
    """Document `d` has the labels `sets[codes[d]]`."""

    sets: list[list[str]]
    codes: Ints
    multi: bool

    def of(self, document: int) -> list[str]:
        return self.sets[self.codes[document]]

    def labelled(self) -> Bools:
        return np.array([bool(names) for names in self.sets], bool)[self.codes]

    def count(self, documents: Ints | slice) -> dict[str, int]:
        """Count the documents with each label."""
        counts: dict[str, int] = {}
        tally = np.bincount(self.codes[documents])
        for code in np.flatnonzero(tally).tolist():
            for name in self.sets[code]:
                counts[name] = counts.get(name, 0) + int(tally[code])
        return dict(sorted(counts.items()))

    def renamed(self, rename: Callable[[list[str]], list[str]]) -> "Labels":
        """Return them with every set renamed. Sets that become equal become one."""
        code_of: dict[tuple[str, ...], int] = {}
        codes = np.array([code_of.setdefault(tuple(rename(names)), len(code_of)) for names in self.sets], np.int32)
        return Labels(list(map(list, code_of)), codes[self.codes], self.multi)

    def given(self, labels: Mapping[int, list[str]]) -> "Labels":
        """Return them with other labels for the documents at some positions."""
        code_of, codes = {tuple(names): code for code, names in enumerate(self.sets)}, np.array(self.codes)
        codes[list(labels)] = [code_of.setdefault(tuple(names), len(code_of)) for names in labels.values()]
        return Labels(list(map(list, code_of)), codes, self.multi or any(names[1:] for names in labels.values()))

    def differs_from(self, other: "Labels") -> Bools:
        code_of = {tuple(names): code for code, names in enumerate(other.sets)}
        return np.array([code_of.get(tuple(names), -1) for names in self.sets], np.int32)[self.codes] != other.codes


@dataclass(frozen=True)
class Index:
    text: TokenSpans
    sentences: Ints
    labels: Labels
    layout: Layout
    repeats: Repeats
    copies: Copies
    listed: dict[str, Occurrences]
    """By the name of their kind."""
    rows: Rows
    surveyed: int
    """The documents that the corpus had when its patterns and copies were last sought in all of it."""


class IndexFolder(CheckedFolder):
    """The files of one build. They are whole and on disk before the database names that build."""

    def __init__(self, root: Path, corpus_id: int, generation: int) -> None:
        super().__init__(root / str(corpus_id) / str(generation))
        self._corpus_id = corpus_id

    def save(self, *parts: FieldTable | Labels | Layout | Copies | Occurrences | Rows, under: str = "") -> None:
        """A part's files are named after its class, unless it goes `under` another name."""
        for part in parts:
            for name, value in vars(part).items():
                self.write(f"{under or type(part).__name__.lower()}-{name}", value)

    def load_part(self, part: type[Part], under: str = "") -> Part:
        names = (field.name for field in fields(part) if not field.kw_only)
        return part(*(self.read(f"{under or part.__name__.lower()}-{name}") for name in names))

    def save_suffixes(self, repeats: Repeats) -> None:
        self.write("suffixes", repeats.suffixes)
        self.write("shared", repeats.shared)

    def load(self, db: Connection, *, thoroughly: bool = False) -> Index:
        self.check(thoroughly=thoroughly)
        part, read = self.load_part, self.read
        text = replace(part(TokenSpans), fields=part(FieldTable) if self.has("fieldtable-names") else None)
        ids, lengths, firsts, counts = _load_items(db, self._corpus_id)
        repeats = Repeats(read("suffixes"), read("shared"), ids, lengths, firsts, counts, text.markup)
        listed = {kind.name: part(Occurrences, kind.name) for kind in listed_kinds()}
        labels, layout, copies, rows = part(Labels), part(Layout), part(Copies), part(Rows)
        return Index(text, read("sentences"), labels, layout, repeats, copies, listed, rows, read("surveyed"))

    def other_builds(self) -> list[Path]:
        return [other for other in self.path.parent.glob("[0-9]*") if other != self.path]

    def delete_other_builds(self) -> None:
        for other in self.other_builds():
            # On Windows another process may still have it mapped; the next build tries again.
            shutil.rmtree(other, ignore_errors=True)
        self.trim()
        with suppress(OSError):
            self.path.parent.rmdir()  # Only if nothing else is in it.


class TextWriter:
    """Writes a build's tokens as they are found, so that they are never in memory twice, nor their offsets at all."""

    def __init__(self, folder: IndexFolder) -> None:
        self._folder, self.tokens = folder, 0
        self._parts: list[tuple[Ints, FieldTable | None]] = []

    def inherit(self, earlier: IndexFolder, text: TokenSpans) -> None:
        """Begin with the text of an earlier build, and write none of it again."""
        for name in _GROWING:
            self._folder.inherit(earlier, f"tokenspans-{name}")
        self._note(text)

    def append(self, part: TokenSpans) -> None:
        values = vars(part) | {"lines": part.lines + self.tokens, "skipped": part.skipped + self.tokens}
        for name in _GROWING:
            self._folder.append(f"tokenspans-{name}", values[name])
        self._note(part)

    def _note(self, part: TokenSpans) -> None:
        self._parts.append((part.bounds, part.fields))
        self.tokens += len(part.tokens)

    def finish(self, words: list[str]) -> TokenSpans:
        arrays = {name: self._folder.read(f"tokenspans-{name}") for name in _GROWING}
        bounds = offsets(join([np.diff(bounds) for bounds, _ in self._parts]))
        return TokenSpans(words, bounds=bounds, fields=join_tables(self._parts), **arrays)

    def save(self, text: TokenSpans) -> None:
        """Put all of what `finish` returned on disk."""
        self._folder.write("tokenspans-words", text.words)
        self._folder.write("tokenspans-bounds", text.bounds)
        if text.fields:
            self._folder.save(text.fields)
        for name in _GROWING:
            self._folder.sync(f"tokenspans-{name}")


def replace_items(db: Connection, corpus_id: int, repeats: Repeats) -> None:
    db.execute(delete(items).where(items.c.corpus_id == corpus_id))
    columns = {name: getattr(repeats, name).astype("<i8").tobytes() for name in _ITEM_COLUMNS}
    db.execute(insert(items), {"corpus_id": corpus_id, **columns})


def _load_items(db: Connection, corpus_id: int) -> list[Ints]:
    row = db.execute(select(*(items.c[name] for name in _ITEM_COLUMNS)).where(items.c.corpus_id == corpus_id)).first()
    if row is None:
        raise DamagedFolderError("items")
    return [np.frombuffer(column, "<i8") for column in row]
