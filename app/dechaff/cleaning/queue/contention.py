"""Which items can be with different people at once: those that no decision on the others would settle.

An item *clashes* with others if the usual decisions on them would settle it: they cover their text, and where that is
half of its documents or more, those may go as well. It is *at risk* if `remove` on all of them would settle it.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dechaff.cleaning.coverage import Coverage
from dechaff.cleaning.queue.item_table import ItemTable
from dechaff.util.arrays import Bools, Ints, join, locate, offsets, run_starts
from dechaff.util.bitmap import Bitmap

_SAMPLED = 32


class _Occurrences(NamedTuple):
    """Those of several items in remaining documents, item by item. An owner is a place in the list of those items."""

    owners: Ints
    starts: Ints
    stops: Ints
    documents: Ints

    def where(self, kept: Bools) -> "_Occurrences":
        some = slice(None) if kept.all() else np.flatnonzero(kept)
        return _Occurrences(*(values[some] for values in self))

    def firsts(self) -> Bools:
        """Mark each item's first in each document."""
        return run_starts(self.owners) | run_starts(self.documents)


class Contention:
    """What the items that other people hold leave for one more person."""

    def __init__(self, items: ItemTable, coverage: Coverage, held: Sequence[int], is_open: Bools) -> None:
        self._items, self._coverage, self._is_open = items, coverage, is_open
        self._item_indices = np.array(held)
        self._held = self._occurrences(self._item_indices)
        self._holders = np.bincount(self._held.documents[self._held.firsts()], minlength=len(coverage.sizes))
        self._safe: dict[int | None, Bools] = {}

    def out_of_risk(self, item_indices: Ints) -> Bools:
        """Mark the items that the held ones do not put at risk."""
        found = self._occurrences(item_indices)
        apart = found.where(self._holders[found.documents] == 0)
        return self._stay_open(item_indices, apart.owners, self._coverage.uncovered(apart.starts, apart.stops))

    def is_apart(self, item_index: int) -> bool:
        """Tell whether an item shares no document with a held one. Most do not, and this is the quickest check."""
        return not self._holders[self._items.places(item_index)[2]].any()

    def variants(self, among: Bools) -> Bools:
        """Mark those of some items that share half their text with the held ones, going by one occurrence of each."""
        near = np.flatnonzero((self._holders > 0).take(self._items.sample_documents) & among)
        (starts, stops), marks = (side.take(near) for side in self._items.samples), np.zeros_like(among)
        held = Bitmap.empty(self._coverage.bounds[-1]).united(self._held.starts, self._held.stops)
        marks[near] = 2 * held.count(starts, stops) >= stops - starts
        return marks

    def puts_at_risk(self, item_index: int) -> bool:
        """Tell whether a held item would be at risk that is not yet."""
        return bool((self._safe_beside(None) & ~self._safe_beside(item_index)).any())

    def clashes(self, item_index: int) -> bool:
        """Tell whether this item would clash with the held ones, or make one clash that does not yet."""
        if self.is_apart(item_index):
            return False
        own, item_indices = self._occurrences(np.array([item_index])), np.append(self._item_indices, item_index)
        everyone = _Occurrences(*map(np.append, self._held, own._replace(owners=own.owners + len(self._item_indices))))
        # Only an item at risk can clash, and only in its own documents.
        touched = np.bincount(
            self._held.owners, self._marked(own.documents)[self._held.documents], len(self._item_indices)
        )
        doubtful = np.append((touched > 0) & ~self._safe_beside(item_index), ~self.out_of_risk(item_indices[-1:]))
        if not doubtful.any():
            return False
        firsts = everyone.where(everyone.firsts())
        sizes = np.bincount(firsts.owners, self._coverage.sizes[firsts.documents], len(item_indices))
        large = 2 * np.bincount(everyone.owners, everyone.stops - everyone.starts, len(item_indices)) >= sizes
        # Whatever survives in some of its documents survives, and most do so in a few.
        lost, counts = doubtful, np.bincount(everyone.owners, minlength=len(item_indices))
        picks = offsets(counts)[:-1, None] + np.arange(_SAMPLED) * counts[:, None] // _SAMPLED
        sample = picks[doubtful & (counts > 0)]
        for sampled in (True, False):
            if lost.any():
                documents = everyone.documents[sample if sampled else lost.take(everyone.owners)]
                near = everyone.where(self._marked(documents).take(everyone.documents))
                lost = lost & ~self._survive(item_indices, near, large)
        if lost[-1] or not lost.any():
            return bool(lost[-1])
        return bool(
            (lost & self._survive(item_indices, near.where(near.owners < len(self._item_indices)), large)).any()
        )

    def _occurrences(self, item_indices: Ints) -> _Occurrences:
        starts, stops, documents = map(join, zip(*map(self._items.places, item_indices.tolist()), strict=True))
        owners = np.repeat(np.arange(len(item_indices)), self._items.totals[item_indices])
        return _Occurrences(owners, starts, stops, documents).where(self._coverage.remains.take(documents))

    def _marked(self, documents: Ints) -> Bools:
        marked = np.zeros(len(self._holders), bool)
        marked[documents] = True
        return marked

    def _stay_open(self, item_indices: Ints, owners: Ints, uncovered: Bools) -> Bools:
        """Mark the items that just these occurrences would keep open. One that awaits a second opinion needs none."""
        enough = np.bincount(owners, minlength=len(item_indices)) >= self._items.least[item_indices]
        return enough & (np.bincount(owners, uncovered, len(item_indices)) > 0) | ~self._is_open[item_indices]

    @cached_property
    def _unshared(self) -> tuple[_Occurrences, Bools]:
        """The held items' occurrences in documents that no other held item is in, and which are uncovered."""
        unshared = self._held.where(self._holders[self._held.documents] == 1)
        return unshared, self._coverage.uncovered(unshared.starts, unshared.stops)

    def _safe_beside(self, item_index: int | None) -> Bools:
        """Mark the held items that would not be at risk, with this one leased too."""
        if item_index not in self._safe:
            unshared, uncovered = self._unshared
            documents = unshared.documents[:0] if item_index is None else self._items.places(item_index)[2]
            left = ~self._marked(documents).take(unshared.documents)
            self._safe[item_index] = self._stay_open(self._item_indices, unshared.owners[left], uncovered[left])
        return self._safe[item_index]

    def _survive(self, item_indices: Ints, found: _Occurrences, large: Bools) -> Bools:
        """Mark the items that the usual decisions on all the others would leave open."""
        removed = found.documents[found.firsts() & large[found.owners]]
        left = np.bincount(removed, minlength=len(self._holders))[found.documents] == large[found.owners]
        # With starts and stops each in order, the nth of both bound a stretch of one span, less its neighbours' reach.
        opening, closing = np.sort(found.starts), np.sort(found.stops)
        starts, stops = opening.copy(), closing.copy()
        starts[1:], stops[:-1] = np.maximum(opening[1:], closing[:-1]), np.minimum(closing[:-1], opening[1:])
        free = starts[self._coverage.uncovered(starts, stops)]
        has_free = locate(free, found.stops) > locate(free, found.starts)
        return self._stay_open(item_indices, found.owners[left], has_free[left])
