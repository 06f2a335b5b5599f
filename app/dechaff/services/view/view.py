"""The cleaned view of a corpus: its index under the active decisions.

Each process keeps its own, and before every use reads what was decided since. So commands, server and worker agree
without talking to each other.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

import numpy as np

from dechaff.cleaning.actions import ON_LABELS, Action, Does
from dechaff.cleaning.coverage import Coverage, documents_of
from dechaff.cleaning.effect import Effect
from dechaff.cleaning.kinds.base import Searchable
from dechaff.cleaning.queue.item_table import ItemTable
from dechaff.cleaning.queue.leaks import Leaks, Variants, find_leaks, find_variants
from dechaff.cleaning.renames import Renames
from dechaff.cleaning.resolve import ResolvedDecision, resolve_decisions, sparing
from dechaff.errors import NotFoundError
from dechaff.services.view.assigned_labels import AssignedLabels
from dechaff.store import decisions, double_review
from dechaff.store.corpora import Corpus
from dechaff.store.database import AnyRow, Connection
from dechaff.store.decisions import ACTIVE, DISPUTED, OVERRULED
from dechaff.store.index_files import Index, Labels
from dechaff.text.placeholders import TextReader
from dechaff.text.spans import Cuts
from dechaff.util.arrays import Bools, Ints, join, run_starts
from dechaff.util.cache import Cache


class View:
    def __init__(self, corpus: Corpus, index: Index, read: TextReader, matches: Cache) -> None:
        self.corpus, self.text, self.imported_labels = corpus, index.text, index.labels
        self.renames = Renames()
        self.labels = index.labels
        """Those imported, as they are called now."""
        self.rows = index.rows
        self.coverage = Coverage(index.text.bounds, index.rows.tested, self.labelled)
        copies = index.copies.divided(index.rows.other_text)
        self.items = ItemTable(copies, index.listed, index.repeats, self.coverage, corpus.min_count)
        self.text_copies = index.copies
        """By the text alone, which is all that a model sees. Those among the items have the same other text too."""
        self.searchable = Searchable(index.text, read, lambda: index.layout, sentences=index.sentences, cache=matches)
        self.db: Connection | None = None
        """The transaction that it last caught up with."""
        self.revision = 0
        self.last_id = 0
        """No decision that cleans has a higher id."""
        self._doubling = False
        self.changes = 0
        """How often the coverage has changed. Giving a label raises only the revision."""
        self.active: dict[int, ResolvedDecision] = {}
        """By id, less the documents spared from them."""
        self.disputed: dict[int, ResolvedDecision] = {}
        self.overruled: set[int] = set()
        self.skips: dict[int, ResolvedDecision] = {}
        self.assigned = AssignedLabels(corpus.size)
        self._whole: dict[int, ResolvedDecision] = {}
        self._spared: dict[int, list[int]] = defaultdict(list)
        self._closed = np.zeros(len(self.items), np.int32)
        self._open = self.items.unsettled(slice(None))
        self._leaks: tuple[Labels, Leaks] | None = None
        self._counted: tuple[Bools, Labels, dict[str, int]] | None = None

    def index_of(self, item_id: int) -> int:
        item_index = self.items.find(item_id)
        if item_index is None:
            raise NotFoundError(f"{self.corpus.name} has no item {item_id}.")
        return item_index

    def open(self, order: str | None = None) -> Bools:
        """Mark, by item, the items that still need a decision. The `leak` order adds the short give-aways."""
        marks, short = self._open.copy(), self.items.short
        marks[short] &= self.leaks.evidence[short] > 0 if order == "leak" else False
        return marks

    def awaiting_on(self, db: Connection, item_id: int | None) -> AnyRow | None:
        """Return the opinion on an item that awaits a second. A corpus that never had one needs no query."""
        return double_review.awaiting_on(db, self.corpus.id, item_id) if self._doubling else None

    def is_open(self, item_index: int) -> bool:
        return bool(self._open[item_index])

    @cached_property
    def labelled(self) -> Bools:
        """By document: whether it was imported with a label that is not dropped."""
        return self.labels.labelled()

    @cached_property
    def label_counts(self) -> dict[str, int]:
        """Of all documents, by `labels`."""
        return self.labels.count(slice(None))

    def remaining_label_counts(self, labels: Labels | None = None) -> dict[str, int]:
        """By these labels, or else by those imported."""
        remains, labels = self.coverage.remains, labels or self.labels
        if self._counted is None or self._counted[0] is not remains or self._counted[1] is not labels:
            totals = self.label_counts if labels is self.labels else labels.count(slice(None))
            gone = labels.count(np.flatnonzero(~remains))
            left = ((name, count - gone.get(name, 0)) for name, count in totals.items())
            self._counted = remains, labels, {name: count for name, count in left if count}
        return self._counted[2]

    def gain(self, item_index: int | None) -> int | None:
        if item_index is None:
            return None
        self.items.work_out_gains(np.array([item_index]))
        return int(self.items.tallies.gains[item_index])

    @property
    def current_labels(self) -> Labels:
        """Those that people gave, and else those imported."""
        return self.assigned.over(self.labels)

    @cached_property
    def variants(self) -> Variants:
        return find_variants(self.items, self.text, self.searchable.read)

    @property
    def leaks(self) -> Leaks:
        labels = self.current_labels
        if self._leaks is None or self._leaks[0] is not labels:
            self._leaks = labels, find_leaks(self.items, self.variants, labels.sets, labels.codes)
        return self._leaks[1]

    def documents_at(self, starts: Ints) -> Ints:
        return documents_of(self.text.bounds, starts)

    def holders(self, starts: Ints) -> Ints:
        """Return, once each, the documents of these sorted positions."""
        documents = self.documents_at(starts)
        return documents[run_starts(documents)]

    def spans_of(self, documents: Ints) -> tuple[Ints, Ints]:
        return self.text.bounds[documents].astype(np.int32), self.text.bounds[documents + 1].astype(np.int32)

    def removed_by(self, document: int) -> list[int]:
        """Return the decisions that take a document out of the cleaned corpus."""
        if self.coverage.remains[document]:
            return []
        does = Does.REMOVE_DOCUMENTS | (Does.KEEP_ONE if self.coverage.keepers.dropped_by[document] else Does.NOTHING)
        rulings = (active.ruling for active in self.active.values())
        return [r.id for r in rulings if r.action.does & does and document != r.keeper and document in r.documents]

    def cuts(self) -> Cuts:
        noise = [active.ruling for active in self.active.values() if Does.CUT_TEXT in active.ruling.action.does]
        return Cuts(self.text, join([r.starts for r in noise]), join([r.stops for r in noise]))

    @contextmanager
    def lifted(self, decision_id: int | None) -> Iterator[None]:
        """Be for a moment as if an active decision had not been made."""
        lifted = [] if decision_id is None else [self.active[decision_id]]
        self._change((), lifted)
        try:
            yield
        finally:
            self._change(lifted, ())

    def catch_up(self, db: Connection) -> Effect:
        """Take in what was switched since the last time, in this very transaction too, and return what that did."""
        events = decisions.events_since(db, self.corpus.id, self.revision)
        if not events:
            return Effect()
        self.revision = events[-1].revision
        if any(row.action == Action.RENAME for row in events):
            self._rename(decisions.renames_of(db, self.corpus.id))
        self.assigned.follow(row for row in events if row.action == Action.LABEL)
        latest = {row.id: row for row in events if row.action not in ON_LABELS}
        return self._follow(latest) if latest else Effect()

    def _rename(self, renames: Renames) -> None:
        """The coverage is not told, so that a rename never changes which of some copies is kept."""
        self.renames = renames
        self.labels = self.imported_labels.renamed(renames.of) if renames.active else self.imported_labels
        self.assigned.rename(renames)
        for cached in ("labelled", "label_counts"):
            vars(self).pop(cached, None)

    def _follow(self, latest: dict[int, AnyRow]) -> Effect:
        self.last_id = max(self.last_id, *latest)
        self._doubling |= any(row.double for row in latest.values())
        self.overruled -= latest.keys()
        self.overruled |= {n for n, row in latest.items() if row.state == OVERRULED}
        arriving = resolve_decisions(
            self.items, self.searchable, [row for row in latest.values() if row.state in (ACTIVE, DISPUTED)]
        )
        leaving = [self._whole.pop(decision_id) for decision_id in latest if decision_id in self._whole]
        self._whole |= arriving
        changed = dict.fromkeys(latest)
        for some, note in ((leaving, list.remove), (arriving.values(), list.append)):
            for decision_id, document in filter(None, (placed.spares for placed in some)):
                note(self._spared[decision_id], document)
                changed[decision_id] = None

        outdated = [held.pop(n) for held in (self.active, self.disputed) for n in changed if n in held]
        current = {
            n: sparing(self.text.bounds, self._whole[n], self._spared.get(n, ())) for n in changed if n in self._whole
        }
        for n in changed:
            self.skips.pop(n, None)
        for n, placed in current.items():
            (self.disputed if placed.disputed else self.active)[n] = placed
            if Does.HIDE_ITEMS in placed.ruling.action.does:
                self.skips[n] = placed
        return self._change(list(current.values()), outdated)

    def _change(self, adding: Sequence[ResolvedDecision], lifting: Sequence[ResolvedDecision]) -> Effect:
        if not adding and not lifting:
            return Effect()
        self.changes += 1
        change = self.coverage.apply([placed.ruling for placed in adding], [placed.ruling for placed in lifting])
        item_indices = self.items.follow(change)
        for some, sign in ((adding, 1), (lifting, -1)):
            closes = np.array(
                [n for placed in some for n in (placed.closes, placed.settles) if n is not None], np.int64
            )
            np.add.at(self._closed, closes, sign)
            item_indices = join([item_indices, closes])
        self._open[item_indices] = self.items.unsettled(item_indices) & (self._closed[item_indices] == 0)
        return change.effect
