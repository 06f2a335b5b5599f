"""What the open items still hold."""

from copy import copy

import numpy as np

from dechaff.arrays import BLOCK, batches, join, merge_spans, offsets, ranges
from dechaff.repeats.coverage import Coverage, documents_of
from dechaff.repeats.items import Items
from dechaff.repeats.standing import Standing, Tallies
from dechaff.text.tokenized import Bools, Ints

_FIRST_TRY = 16
_SAMPLE = 128
"""A passage with more occurrences is ranked by so many of them: a footer can have thousands of variants."""


class Forecast:
    """Making one is quick and needs the items to stand still. After that it shares nothing that decisions change."""

    def __init__(self, items: Items, coverage: Coverage, is_open: Bools) -> None:
        # A coverage replaces `covered` and `remains` whole, and only those are used here.
        self._items, self._coverage, self._open = items, copy(coverage), np.flatnonzero(is_open)
        self._tallies = Tallies(**{name: values.copy() for name, values in vars(items.tallies).items()})
        self._passages = Standing(items.repeats, self._coverage, self._tallies.tail(items.first_passage))

    def tokens_open(self) -> int:
        """Count, once each, the uncovered tokens of all open items. Of a group of copies, one does not count."""
        items, repeats = self._items, self._items.repeats
        listed, passages = np.split(self._open, [self._open.searchsorted(items.first_passage)])
        passages = passages - items.first_passage
        longest = np.zeros(len(repeats.suffixes), np.int32)
        for first, last in batches(offsets(repeats.counts[passages]), 16 * BLOCK):
            some = passages[first:last]
            lengths = np.repeat(repeats.lengths[some].astype(np.int32), repeats.counts[some])
            np.maximum.at(longest, ranges(repeats.firsts[some], repeats.counts[some]), lengths)
        used = np.flatnonzero(longest)
        spans = [(repeats.suffixes[used], repeats.suffixes[used] + longest[used])]
        spans += [self._going(rank) for rank in listed.tolist()]
        # Sorted apart, starts and stops still have the same union.
        starts, stops = (np.sort(join(side)) for side in zip(*spans, strict=True))
        return int(self._free(*merge_spans(starts, stops)).sum())

    def take_best(self, decisions: int) -> list[int]:
        """Cut the first item in `gain` order, so many times or until none is left, and return what each removes."""
        items, gains, exact = self._items, self._tallies.gains, self._tallies.exact
        ranks = self._open[np.argsort(-gains[self._open])]
        # Gains only fall, so none beyond the pool can pass the bound that it had at the start.
        bounds, tries, taken = np.append(gains[ranks], -1), _FIRST_TRY, list[int]()
        pool = np.sort(ranks[:_FIRST_TRY])
        while len(pool) and len(taken) < decisions:
            best = int(pool[(gains[pool] << 31 | items.lengths[pool]).argmax()])
            if gains[best] <= bounds[len(pool)]:
                pool = np.sort(ranks[: 2 * len(pool)])
            elif not gains[best]:
                break
            elif exact[best]:
                taken.append(int(self._free(*merge_spans(*self._going(best))).sum()))
                self._cover(*items.spans(best))
                gains[best], exact[:], tries = 0, False, _FIRST_TRY
            else:
                stale = pool[~exact[pool] & (gains[pool] > 0)]
                self._work_out_gains(stale[np.argsort(-gains[stale])[:tries]])
                tries *= 2
        return taken

    def _work_out_gains(self, ranks: Ints) -> None:
        items, repeats, gains = self._items, self._items.repeats, self._tallies.gains
        for rank in ranks[ranks < items.first_passage].tolist():
            gains[rank] = self._free(*items.spans(rank)).sum()
        passages = ranks[ranks >= items.first_passage] - items.first_passage
        many = repeats.counts[passages] > _SAMPLE
        self._passages.work_out_gains(passages[~many])
        firsts, counts, lengths = (of[passages[many], None] for of in (repeats.firsts, repeats.counts, repeats.lengths))
        starts = repeats.suffixes[firsts + np.arange(_SAMPLE) * counts // _SAMPLE]
        gains[passages[many] + items.first_passage] = (self._free(starts, starts + lengths) * counts).mean(axis=1)
        self._tallies.exact[ranks] = True

    def _free(self, starts: Ints, stops: Ints) -> Ints:
        coverage = self._coverage
        remains = coverage.remains[documents_of(coverage.bounds, starts)]
        return (stops - starts - coverage.covered.count(starts, stops)) * remains

    def _going(self, rank: int) -> tuple[Ints, Ints]:
        starts, stops = self._items.spans(rank)
        if self._items.kind(rank) == "copies":
            going = np.arange(len(starts)) != self._free(starts, stops).argmax()
            return starts[going], stops[going]
        return starts, stops

    def _cover(self, starts: Ints, stops: Ints) -> None:
        starts, stops = merge_spans(starts, stops)
        tokens, covered = ranges(starts, stops - starts), self._coverage.covered
        free = tokens[covered.run_from(tokens) == 0]
        self._coverage.covered = covered.flipped(*merge_spans(free, free + 1, reach=1))
