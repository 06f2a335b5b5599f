"""Which items can be with different people at once: those that no decision on the others would settle."""

from functools import cached_property

import numpy as np

from dechaff.arrays import locate, run_starts
from dechaff.repeats.coverage import Coverage, documents_of
from dechaff.repeats.items import Items
from dechaff.text.tokenized import Bools, Ints

CLASHING, RISKY, SAFE = range(3)
"""An item clashes if the usual decisions on the others would settle it. It is at risk if only `remove` would.

The usual decision covers an item's text. Where that is half of its documents or more, they may go as well.
"""


class Contention:
    """What the items that other people hold leave for one more person."""

    def __init__(self, items: Items, coverage: Coverage, held: Ints, is_open: Bools, min_count: int) -> None:
        self._items, self._coverage, self._held, self._is_open = items, coverage, held, is_open
        self._min_count = min_count
        self._documents = np.zeros(len(coverage.sizes), bool)
        self._documents[self._occurrences(held)[3]] = True

    def may_be_safe(self, ranks: Ints) -> Bools:
        """Screen many items at once, far more cheaply than by `grade`."""
        owners, _, _, documents = self._occurrences(ranks)
        return np.bincount(owners[~self._documents[documents]], minlength=len(ranks)) >= self._least(ranks)

    def grade(self, rank: int) -> int:
        """Return the worst that leasing this item too would mean for it, or for one that is held."""
        if not self._documents[self._occurrences(np.array([rank]))[3]].any():
            return SAFE
        *held, own = self._grades(np.append(self._held, rank)).tolist()
        return min([own, *(now for now, before in zip(held, self._before, strict=True) if now < before)])

    @cached_property
    def _before(self) -> Ints:
        return self._grades(self._held)

    def _least(self, ranks: Ints) -> Ints:
        return np.where(ranks < self._items.first_region, 2, self._min_count)

    def _occurrences(self, ranks: Ints) -> tuple[Ints, Ints, Ints, Ints]:
        """Return, of those in remaining documents: the place in `ranks`, the start, the stop and the document."""
        starts, stops = self._items.spans_of_all(ranks)
        owners = np.repeat(np.arange(len(ranks)), self._items.totals[ranks])
        documents = documents_of(self._coverage.bounds, starts)
        live = self._coverage.remains[documents]
        return owners[live], starts[live], stops[live], documents[live]

    def _grades(self, ranks: Ints) -> Ints:
        """Grade each item as if all the others were decided first. One that awaits a second opinion cannot be lost."""
        owners, starts, stops, documents = self._occurrences(ranks)
        count, fresh = len(ranks), run_starts(owners) | run_starts(documents)
        exposed, least = self._has_own_token(starts, stops), self._least(ranks)

        def survives(removing: Bools) -> Bools:
            removals = np.bincount(documents[fresh & removing[owners]], minlength=documents.max(initial=0) + 1)
            left = removals[documents] == removing[owners]
            enough = np.bincount(owners[left], minlength=count) >= least
            return enough & (np.bincount(owners[left & exposed], minlength=count) > 0)

        sizes = np.bincount(owners[fresh], self._coverage.sizes[documents[fresh]], count)
        large = 2 * np.bincount(owners, stops - starts, count) >= sizes
        return np.where(self._is_open[ranks], survives(large).astype(np.int64) + survives(np.ones(count, bool)), SAFE)

    def _has_own_token(self, starts: Ints, stops: Ints) -> Bools:
        """Mark the spans with a token that is in no other span, and that no decision covers."""
        opening, closing = np.sort(starts), np.sort(stops)
        # With both in order, just one span is open from the nth opening to the nth closing, less its neighbours.
        firsts, lasts = opening.copy(), closing.copy()
        firsts[1:], lasts[:-1] = np.maximum(opening[1:], closing[:-1]), np.minimum(closing[:-1], opening[1:])
        alone = firsts < lasts
        firsts, lasts = firsts[alone], lasts[alone]
        free = firsts[self._coverage.covered.count(firsts, lasts) < lasts - firsts]
        return locate(free, stops) > locate(free, starts)
