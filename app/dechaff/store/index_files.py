"""A corpus's index: arrays in files with their checksums, and its items in the database. All of it can be rebuilt."""

import errno
import os
import shutil
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import numpy as np
import orjson
from numpy.lib.format import header_data_from_array_1_0, write_array_header_1_0
from sqlalchemy import Connection, delete, func, select

from dechaff.cleaning.kinds import listed_kinds
from dechaff.cleaning.kinds.base import Occurrences
from dechaff.detect.copies.detect import Copies
from dechaff.detect.copies.rows import Rows
from dechaff.detect.passages.maximal import Repeats
from dechaff.detect.passages.suffixes import SuffixArray
from dechaff.detect.regions.layout import Layout
from dechaff.store.database import ROWS_PER_INSERT, insert_rows
from dechaff.store.tables import items
from dechaff.text.field_table import FieldTable, join_tables
from dechaff.text.tokens import TokenSpans
from dechaff.util.arrays import Bools, Ints, join, offsets
from dechaff.util.files import checksum_of, read_checked, write_checked

LIST = "checksums"
"""The file that holds them. Its date is when all were last found right."""
ALWAYS_READ_BYTES = 1 << 20
_TRUSTED_SECONDS = 3600


def record(folder: Path, checksums: dict[str, int]) -> None:
    """The list needs no wait for the disk: if a power cut takes it, the files count as damaged."""
    write_checked(folder / LIST, checksums)


def is_whole(folder: Path, *, thoroughly: bool = False) -> bool:
    """Read the small files. Read all if one was touched since they were last read, or that was over an hour ago."""
    if (checksums := read_checked(folder / LIST)) is None:
        return False
    try:
        checked, files = (folder / LIST).stat().st_mtime, {name: (folder / name).stat() for name in checksums}
        touched = any(max(file.st_mtime, file.st_ctime) >= checked for file in files.values())
        everything = thoroughly or touched or not 0 <= time.time() - checked < _TRUSTED_SECONDS
        due = [name for name, file in files.items() if everything or file.st_size <= ALWAYS_READ_BYTES]
        if any(checksum_of(folder / name) != checksums[name] for name in due):
            return False
    except OSError as error:
        if is_shortage(error):
            raise
        return False
    if everything:
        with suppress(OSError):
            os.utime(folder / LIST)
    return True


def is_shortage(error: Exception) -> bool:
    """Whether the process lacks memory or file handles, which writing the files again would not cure."""
    return isinstance(error, OSError) and error.errno in (errno.ENOMEM, errno.EMFILE, errno.ENFILE)


Part = TypeVar("Part", TokenSpans, FieldTable, "Labels", Layout, Copies, Occurrences, Rows)

_MAPPED_BYTES = 1 << 20
"""A mapped array keeps its file open, so only those from this size on are mapped."""


class DamagedIndexError(Exception):
    """A file of the index is missing, or not as it was written."""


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


class _GrowingArray:
    """A file of 32-bit numbers that is added to, and is a `.npy` once finished."""

    def __init__(self, path: Path) -> None:
        self.path, self.size = path, 0
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            self._write_header(file)

    def _write_header(self, file: BinaryIO) -> None:
        # NumPy pads a header so that its length stays the same as the array grows.
        write_array_header_1_0(file, {"descr": "<i4", "fortran_order": False, "shape": (self.size,)})

    def extend(self, values: Ints) -> None:
        with self.path.open("ab") as file:
            file.write(np.ascontiguousarray(values, "<i4").data)
        self.size += len(values)

    def finish(self) -> Ints:
        with self.path.open("r+b") as file:
            self._write_header(file)
        return np.asarray(np.load(self.path, mmap_mode="r"))


class IndexFolder:
    """The files of one build. They are whole and on disk before the database names that build."""

    def __init__(self, root: Path, corpus_id: int, generation: int) -> None:
        self._corpus_id = corpus_id
        self.path = root / str(corpus_id) / str(generation)
        self._checksums: dict[str, int] = {}

    def write(self, name: str, value: Any) -> None:
        """An array is stored as it is, and anything else as the bytes of its JSON."""
        self.path.mkdir(parents=True, exist_ok=True)
        is_array = isinstance(value, np.ndarray)
        path = self.path / f"{name}.{'npy' if is_array else 'json'}"
        with path.open("wb") as file:
            if is_array:
                # Not `numpy.save`, whose error on a full disk does not say that it is full.
                value = np.ascontiguousarray(value)
                write_array_header_1_0(file, header_data_from_array_1_0(value))
            file.write(value.data if is_array else orjson.dumps(value))
        self.keep(path)

    def keep(self, path: Path) -> None:
        """Put a finished file on disk, and note its checksum."""
        with path.open("r+b") as file:
            os.fsync(file.fileno())
        self._checksums[path.name] = checksum_of(path)

    def seal(self) -> None:
        record(self.path, self._checksums)

    def check(self, *, thoroughly: bool = False) -> None:
        if not is_whole(self.path, thoroughly=thoroughly):
            raise DamagedIndexError

    def _read(self, name: str) -> Any:
        try:
            if (listed := self.path / f"{name}.json").exists():
                return orjson.loads(listed.read_bytes())
            path = self.path / f"{name}.npy"
            return np.asarray(np.load(path, mmap_mode="r" if path.stat().st_size >= _MAPPED_BYTES else None))
        except (OSError, ValueError, EOFError) as error:
            if is_shortage(error):
                raise
            raise DamagedIndexError(str(error)) from error

    def save(self, *parts: FieldTable | Labels | Layout | Copies | Occurrences | Rows, under: str = "") -> None:
        """A part's files are named after its class, unless it goes `under` another name."""
        for part in parts:
            for name, value in vars(part).items():
                self.write(f"{under or type(part).__name__.lower()}-{name}", value)

    def load_part(self, part: type[Part], under: str = "") -> Part:
        names = (field.name for field in fields(part) if not field.kw_only)
        return part(*(self._read(f"{under or part.__name__.lower()}-{name}") for name in names))

    def load_text(self) -> TokenSpans:
        """Call `check` first: a corpus with no fields has no files for them."""
        has_fields = (self.path / "fieldtable-names.json").exists()
        return replace(self.load_part(TokenSpans), fields=self.load_part(FieldTable) if has_fields else None)

    def save_suffixes(self, repeats: Repeats) -> None:
        self.write("suffixes", repeats.suffixes)
        self.write("shared", repeats.shared)

    def load_suffixes(self, text: TokenSpans) -> SuffixArray:
        return SuffixArray(self._read("suffixes"), self._read("shared"), len(text.tokens))

    def load(self, db: Connection) -> Index:
        self.check()
        part = self.load_part
        text, (ids, lengths, firsts, counts) = self.load_text(), _load_items(db, self._corpus_id)
        repeats = Repeats(self._read("suffixes"), self._read("shared"), ids, lengths, firsts, counts, text.markup)
        listed = {kind.name: part(Occurrences, kind.name) for kind in listed_kinds()}
        return Index(
            text,
            self._read("sentences"),
            part(Labels),
            part(Layout),
            repeats,
            part(Copies),
            listed,
            part(Rows),
        )

    def delete(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)

    def other_builds(self) -> list[Path]:
        return [other for other in self.path.parent.glob("[0-9]*") if other != self.path]

    def delete_other_builds(self) -> None:
        for other in self.other_builds():
            # On Windows another process may still have it mapped; the next build tries again.
            shutil.rmtree(other, ignore_errors=True)
        with suppress(OSError):
            self.path.parent.rmdir()  # Only if nothing else is in it.


class TextWriter:
    """Writes a build's tokens as they are found, so that they are never in memory twice, nor their offsets at all."""

    def __init__(self, folder: IndexFolder) -> None:
        self._folder = folder
        self._parts: list[tuple[Ints, FieldTable | None]] = []
        self._arrays = {
            name: _GrowingArray(folder.path / f"tokenspans-{name}.npy")
            for name in ("tokens", "starts", "ends", "lines", "breaks", "skipped")
        }

    @property
    def tokens(self) -> int:
        return self._arrays["tokens"].size

    def append(self, part: TokenSpans) -> None:
        values = vars(part) | {"lines": part.lines + self.tokens, "skipped": part.skipped + self.tokens}
        self._parts.append((part.bounds, part.fields))
        for name, array in self._arrays.items():
            array.extend(values[name])

    def finish(self, words: list[str]) -> TokenSpans:
        arrays = {name: array.finish() for name, array in self._arrays.items()}
        bounds = offsets(join([np.diff(bounds) for bounds, _ in self._parts]))
        return TokenSpans(words, bounds=bounds, fields=join_tables(self._parts), **arrays)

    def save(self, text: TokenSpans) -> None:
        """Put all of what `finish` returned on disk."""
        self._folder.write("tokenspans-words", text.words)
        self._folder.write("tokenspans-bounds", text.bounds)
        if text.fields:
            self._folder.save(text.fields)
        for array in self._arrays.values():
            self._folder.keep(array.path)


def replace_items(db: Connection, corpus_id: int, repeats: Repeats) -> None:
    db.execute(delete(items).where(items.c.corpus_id == corpus_id))
    columns = (np.arange(len(repeats)), repeats.ids, repeats.lengths, repeats.firsts, repeats.counts)
    rows = np.column_stack((np.full(len(repeats), corpus_id), *columns))
    for start in range(0, len(rows), ROWS_PER_INSERT):
        insert_rows(db, items, rows[start : start + ROWS_PER_INSERT].tolist())


def _load_items(db: Connection, corpus_id: int) -> list[Ints]:
    # One string a column: several times as fast as a Python object for each value.
    names = ("rank", "id", "length", "first", "occurrences")
    row = db.execute(
        select(*(func.group_concat(items.c[name]) for name in names)).where(items.c.corpus_id == corpus_id)
    )
    ranks, *columns = (np.fromstring(column or "", np.int64, sep=",") for column in row.one())
    order = np.argsort(ranks, kind="stable")
    return [column[order] for column in columns]
