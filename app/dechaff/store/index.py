"""A corpus's index: arrays in files, and its items in the database. All of it can be rebuilt from the documents."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import orjson
from sqlalchemy import Connection, delete, func, select

from dechaff.repeats.maximal import Repeats
from dechaff.store.database import insert_rows
from dechaff.store.tables import items
from dechaff.text.tokenized import Ints
from dechaff.text.tokens import Located


class DamagedIndexError(Exception):
    """A file of the index is missing or cut short."""


@dataclass(frozen=True)
class Labels:
    """Document `d` has the labels `sets[codes[d]]`."""

    sets: list[list[str]]
    codes: Ints
    multi: bool

    def of(self, document: int) -> list[str]:
        return self.sets[self.codes[document]]

    def count(self, documents: Ints | slice) -> dict[str, int]:
        """Count the documents with each label."""
        counts: dict[str, int] = {}
        tally = np.bincount(self.codes[documents])
        for code in np.flatnonzero(tally).tolist():
            for name in self.sets[code]:
                counts[name] = counts.get(name, 0) + int(tally[code])
        return dict(sorted(counts.items()))


@dataclass(frozen=True)
class Index:
    text: Located
    labels: Labels
    repeats: Repeats


class IndexFolder:
    """The files of one build. They are whole and on disk before the database names that build."""

    def __init__(self, root: Path, corpus_id: int, generation: int) -> None:
        self._corpus_id = corpus_id
        self.path = root / str(corpus_id) / str(generation)

    def _save(self, **parts: Ints | bytes) -> None:
        self.path.mkdir(parents=True, exist_ok=True)
        for name, part in parts.items():
            with (self.path / f"{name}.npy").open("wb") as file:
                np.save(file, np.frombuffer(part, np.uint8) if isinstance(part, bytes) else part)
                file.flush()
                os.fsync(file.fileno())

    def _load(self, *names: str) -> list[Ints]:
        try:
            return [np.asarray(np.load(self.path / f"{name}.npy", mmap_mode="r")) for name in names]
        except (OSError, ValueError, EOFError) as error:
            raise DamagedIndexError(str(error)) from error

    def save_text(self, text: Located, labels: Labels) -> None:
        names = orjson.dumps([text.words, labels.sets, labels.multi])
        self._save(
            names=names, tokens=text.tokens, bounds=text.bounds, starts=text.starts, ends=text.ends, labels=labels.codes
        )

    def load_text(self) -> tuple[Located, Labels]:
        names, codes, *arrays = self._load("names", "labels", "tokens", "bounds", "starts", "ends")
        try:
            words, sets, multi = orjson.loads(names.tobytes())
        except ValueError as error:
            raise DamagedIndexError(str(error)) from error
        return Located(words, *arrays), Labels(sets, codes, multi)

    def save_repeats(self, repeats: Repeats) -> None:
        self._save(suffixes=repeats.suffixes, shared=repeats.shared)

    def load(self, db: Connection) -> Index:
        repeats = Repeats(*self._load("suffixes", "shared"), *_load_items(db, self._corpus_id))
        return Index(*self.load_text(), repeats)

    def delete_other_builds(self) -> None:
        for other in self.path.parent.glob("*"):
            if other != self.path:
                # On Windows another process may still have it mapped; the next build tries again.
                shutil.rmtree(other, ignore_errors=True)


def replace_items(db: Connection, corpus_id: int, repeats: Repeats) -> None:
    db.execute(delete(items).where(items.c.corpus_id == corpus_id))
    columns = (np.arange(len(repeats)), repeats.ids, repeats.lengths, repeats.firsts, repeats.counts)
    insert_rows(db, items, np.column_stack((np.full(len(repeats), corpus_id), *columns)).tolist())


def _load_items(db: Connection, corpus_id: int) -> list[Ints]:
    # One string a column: several times as fast as a Python object for each value.
    names = ("rank", "id", "length", "first", "occurrences")
    row = db.execute(
        select(*(func.group_concat(items.c[name]) for name in names)).where(items.c.corpus_id == corpus_id)
    )
    ranks, *columns = (np.fromstring(column or "", np.int64, sep=",") for column in row.one())
    order = np.argsort(ranks, kind="stable")
    return [column[order] for column in columns]
