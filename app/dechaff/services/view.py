"""The cleaned view of a corpus: its index under the active decisions.

Each process keeps its own, and before every use reads what was decided since. So commands, server and worker agree
without talking to each other.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from threading import RLock
from typing import Any

import numpy as np
from sqlalchemy import Connection, Row

from dechaff.arrays import join, merge_spans, run_starts
from dechaff.errors import NotFoundError
from dechaff.repeats.coverage import Coverage, Ruling, documents_of
from dechaff.repeats.matching import Matcher
from dechaff.repeats.standing import Standing
from dechaff.services import corpora
from dechaff.services.corpora import Corpus
from dechaff.services.indexing import index_folder, repair
from dechaff.services.instance import Instance
from dechaff.store import decisions
from dechaff.store.index import DamagedIndexError, Index
from dechaff.text.cutting import Cuts
from dechaff.text.hashing import Hashes, hash_words
from dechaff.text.tokenized import Bools, Ints


@dataclass(frozen=True)
class Active:
    """An active decision."""

    user_id: int | None
    length: int
    closes: int | None
    """The rank of the item that it closes by name, as `ignore` and `keep-one` do."""
    ruling: Ruling


class View:
    def __init__(self, corpus: Corpus, index: Index) -> None:
        self.corpus, self.text, self.labels, self.repeats = corpus, index.text, index.labels, index.repeats
        self.coverage = Coverage(index.text.bounds)
        self.standing = Standing(index.repeats, self.coverage)
        self.active: dict[int, Active] = {}
        self.skips: dict[int, Active] = {}
        self.revision = 0
        self._closed = np.zeros(len(index.repeats), np.int32)
        self._by_id = np.argsort(index.repeats.ids)

    def find_rank(self, item_id: int) -> int | None:
        if not 0 <= item_id < 1 << 53:
            return None
        at = self.repeats.ids.searchsorted(item_id, sorter=self._by_id)
        found = at < len(self.repeats) and self.repeats.ids[self._by_id[at]] == item_id
        return int(self._by_id[at]) if found else None

    def rank(self, item_id: int) -> int:
        rank = self.find_rank(item_id)
        if rank is None:
            raise NotFoundError(f"{self.corpus.name} has no item {item_id}.")
        return rank

    def open(self) -> Bools:
        """Mark, by rank, the items that still need a decision."""
        return (self.standing.counts >= self.corpus.min_count) & self.standing.uncovered & (self._closed == 0)

    def documents_at(self, starts: Ints) -> Ints:
        return documents_of(self.text.bounds, starts)

    def holders(self, starts: Ints) -> Ints:
        """Return, once each, the documents of these sorted positions."""
        documents = self.documents_at(starts)
        return documents[run_starts(documents)]

    def remaining(self, starts: Ints) -> Ints:
        """Keep the positions in remaining documents, or all of them if there is no such."""
        kept = starts[self.coverage.remains[self.documents_at(starts)]]
        return kept if len(kept) else starts

    def removed_by(self, document: int) -> list[int]:
        """Return the decisions that take a document out of the cleaned corpus."""
        if self.coverage.remains[document]:
            return []
        actions = ("remove",) if self.coverage.keeps[document] else ("remove", "keep-one")
        rulings = ((decision_id, active.ruling) for decision_id, active in self.active.items())
        return [decision_id for decision_id, r in rulings if r.action in actions and document in r.documents]

    def cuts(self) -> Cuts:
        noise = [active.ruling for active in self.active.values() if active.ruling.action == "noise"]
        return Cuts(self.text, join([r.starts for r in noise]), join([r.stops for r in noise]))

    @cached_property
    def _word_hashes(self) -> Hashes:
        return hash_words(self.text.words)

    def search(self, passages: Sequence[Sequence[str]]) -> list[Ints]:
        """Return where each passage starts, whether or not it is an item."""
        if not passages:
            return []
        which, starts = Matcher(passages).find(self.text, self._word_hashes)
        return np.split(starts, which.searchsorted(np.arange(1, len(passages))))

    def catch_up(self, db: Connection) -> None:
        switches = decisions.switched_since(db, self.corpus.id, self.revision)
        if not switches:
            return
        latest = {row.id: row for row in switches}.values()
        gone = [row.id for row in latest if row.state != decisions.ACTIVE and row.id in self.active]
        new = [row for row in latest if row.state == decisions.ACTIVE and row.id not in self.active]
        ranks = [self.find_rank(row.item_id) for row in new]
        # A keep-one from a rules file has no words, and the empty word occurs nowhere.
        found = iter(self.search([row.words.split("\n") for row, r in zip(new, ranks, strict=True) if r is None]))
        added = {
            row.id: self._place(row, rank, next(found) if rank is None else self.repeats.starts(rank))
            for row, rank in zip(new, ranks, strict=True)
        }
        self._change({decision_id: self.active[decision_id] for decision_id in gone}, -1)
        self._change(added, 1)
        self.revision = switches[-1].revision

    def _place(self, row: Row[Any], rank: int | None, starts: Ints) -> Active:
        """Work out what a stored decision, whose passage stands at `starts`, does to the corpus as it is now."""
        holders, closes = self.holders(starts), None
        if row.action == "keep-one":
            ruling = Ruling(row.action, documents=np.array(row.members, np.int64), keeper=row.keeper)
            closes = rank if set(row.members).issuperset(holders.tolist()) else None
        else:
            ruling = Ruling(row.action, *merge_spans(starts, starts + np.int32(row.length)), holders)
            closes = rank if row.action == "ignore" else None
        return Active(row.user_id, row.length, closes, ruling)

    def _change(self, changed: dict[int, Active], sign: int) -> None:
        if changed:
            self.standing.follow(self.coverage.change([active.ruling for active in changed.values()], sign))
        for decision_id, active in changed.items():
            if active.closes is not None:
                self._closed[active.closes] += sign
            for held in (self.active, self.skips) if active.ruling.action == "skip" else (self.active,):
                if sign > 0:
                    held[decision_id] = active
                else:
                    del held[decision_id]


@contextmanager
def viewing(instance: Instance, name: str, *, write: bool = False) -> Iterator[tuple[View, Connection]]:
    """Hold a corpus's view, current as of a transaction, with that transaction. Other threads wait: be brief."""
    if name not in instance.view_locks:
        corpora.get_corpus(instance, name)
    with instance.view_locks.setdefault(name, RLock()):
        while True:
            with instance.db.write() if write else instance.db.read() as db:
                view = instance.views.pop(name, None)
                if view is not None and view.corpus == corpora.find(db, name):
                    # It is put back only if catching up succeeds, so that a half-changed view is never used.
                    view.catch_up(db)
                    instance.views[name] = view
                    yield view, db
                    return
            _load(instance, name)


def _load(instance: Instance, name: str) -> None:
    """Loading takes long, so it is done outside any transaction that would keep writers waiting."""
    with instance.db.read() as db:
        corpus = corpora.find(db, name)
        try:
            view = View(corpus, index_folder(instance, corpus).load(db))
        except DamagedIndexError:
            pass
        else:
            view.catch_up(db)
            instance.views[name] = view
            return
    repair(instance, corpus)
