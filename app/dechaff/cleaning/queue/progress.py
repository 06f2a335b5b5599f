"""How many tokens each decision removed after those before it, and what the open items still hold."""

from collections.abc import Sequence
from copy import copy

import numpy as np

from dechaff.cleaning.actions import Does
from dechaff.cleaning.coverage import Coverage, as_gain, documents_of
from dechaff.cleaning.effect import Effect
from dechaff.cleaning.queue.item_table import ItemTable
from dechaff.cleaning.queue.repeat_stats import Tallies
from dechaff.cleaning.rule import Ruling
from dechaff.util.arrays import Bools, Ints, distinct, join, locate, merge_spans, offsets

_NEVER = np.iinfo(np.int64).max


def _ids(rulings: Sequence[Ruling], counts: Sequence[int]) -> Ints:
    return np.repeat(np.array([ruling.id for ruling in rulings], np.int64), counts)


def first_takers(rulings: Sequence[Ruling], dropped_by: Ints) -> Ints:
    """By document: the id of the first ruling that takes it out, else more than any id. See `Keepers.dropped_by`."""
    takers = np.where(dropped_by > 0, dropped_by.astype(np.int64), _NEVER)
    removes = [ruling for ruling in rulings if Does.REMOVE_DOCUMENTS in ruling.action.does]
    np.minimum.at(takers, join([r.documents for r in removes]), _ids(removes, [len(r.documents) for r in removes]))
    return takers


def effects_in_turn(bounds: Ints, rulings: Sequence[Ruling], dropped_by: Ints) -> dict[int, Effect]:
    """Return, in the order of their ids, what each ruling removes after the earlier ones."""
    # The edges of all cuts split the text into pieces, each of which is cut whole, by the first ruling over it.
    noise = [ruling for ruling in rulings if Does.CUT_TEXT in ruling.action.does]
    starts, stops = join([ruling.starts for ruling in noise]), join([ruling.stops for ruling in noise])
    edges = distinct(join([starts, stops]))
    firsts, widths = locate(edges, starts), np.diff(edges)
    ids = np.array(sorted(ruling.id for ruling in rulings), np.int64)
    earliness = np.repeat(len(ids) - ids.searchsorted([r.id for r in noise]), [len(r.starts) for r in noise])
    cutters = np.append(ids, _NEVER)[len(ids) - _highest(len(widths), firsts, locate(edges, stops) - firsts, earliness)]

    takers = first_takers(rulings, dropped_by)

    def tally(by: Ints, amounts: Ints | None = None) -> Ints:
        return np.bincount(ids.searchsorted(by), amounts, len(ids) + 1)[:-1].astype(np.int64)

    # A piece that is cut in a document that is taken out would count twice.
    later = np.maximum(takers[documents_of(bounds, edges[:-1])], cutters)
    tokens = tally(cutters, widths) + tally(takers, np.diff(bounds)) - tally(later, widths)
    return dict(zip(ids.tolist(), map(Effect, tokens.tolist(), tally(takers).tolist()), strict=True))


_FIRST_TRY = 16
_SAMPLE = 128
"""A passage with more occurrences is ranked by so many of them: a footer can have thousands of variants."""


def _highest(size: int, firsts: Ints, counts: Ints, values: Ints) -> Ints:
    """For each place, return the highest value among the intervals over it, or 0, without listing their places."""
    highest, levels = np.zeros(size, np.int32), np.frexp(counts)[1] - 1
    # An interval is two overlapping blocks of a power of two, and each round halves the blocks.
    for level in range(levels.max(initial=0), -1, -1):
        some = np.flatnonzero(levels == level)
        for places in (firsts[some], firsts[some] + counts[some] - (1 << level)):
            np.maximum.at(highest, places, values[some].astype(np.int32))
        if half := 1 << level >> 1:
            np.maximum(highest[half:], highest[:-half], out=highest[half:])
    return highest


class Forecast:
    """Making one is quick and needs the items to stand still. After that it shares nothing that decisions change."""

    def __init__(self, items: ItemTable, coverage: Coverage, is_open: Bools) -> None:
        # A coverage replaces `seen`, `covered` and `remains` whole, and only those are used here.
        self._items, self._coverage, self._open = items, copy(coverage), np.flatnonzero(is_open)
        self._tallies = Tallies(**{name: values.copy() for name, values in vars(items.tallies).items()})
        self._passages = items.passages.fork(self._coverage, self._tallies.tail(items.first_passage))

    def tokens_open(self) -> int:
        """Count, once each, the unseen tokens of all open items. Of a group of copies, one does not count."""
        items, repeats = self._items, self._items.repeats
        listed, passages = np.split(self._open, [self._open.searchsorted(items.first_passage)])
        passages = passages - items.first_passage
        longest = _highest(
            len(repeats.suffixes), *(of[passages] for of in (repeats.firsts, repeats.counts, repeats.lengths))
        )
        used = np.flatnonzero(longest)
        starts = repeats.suffixes[used]
        spans = (starts, starts + longest[used]), self._going(listed)
        # Sorted apart, starts and stops still have the same union.
        starts, stops = (np.sort(join(side)) for side in zip(*spans, strict=True))
        return int(self._free(*merge_spans(starts, stops)).sum())

    def take_best(self, decisions: int) -> list[int]:
        """Cut the first item in `gain` order, so many times or until none is left, and return what each removes."""
        items, gains, exact = self._items, self._tallies.gains, self._tallies.exact
        item_indices = self._open[np.argsort(-gains[self._open])]
        # Gains only fall, so none beyond the pool can pass the bound that it had at the start.
        bounds, tries, taken = np.append(gains[item_indices], -1), _FIRST_TRY, list[int]()
        pool = np.sort(item_indices[:_FIRST_TRY])
        while len(pool) and len(taken) < decisions:
            best = int(pool[(gains[pool] << 31 | items.lengths[pool]).argmax()])
            if gains[best] <= bounds[len(pool)]:
                pool = np.sort(item_indices[: 2 * len(pool)])
            elif not gains[best]:
                break
            elif exact[best]:
                taken.append(int(self._free(*merge_spans(*self._going(np.array([best])))).sum()))
                self._cover(*items.spans(best))
                gains[best], exact[:], tries = 0, False, _FIRST_TRY
            else:
                stale = pool[~exact[pool] & (gains[pool] > 0)]
                self._work_out_gains(stale[np.argsort(-gains[stale])[:tries]])
                tries *= 2
        return taken

    def _work_out_gains(self, item_indices: Ints) -> None:
        items, repeats, gains = self._items, self._items.repeats, self._tallies.gains
        listed = item_indices[item_indices < items.first_passage]
        gains[listed] = as_gain(
            np.add.reduceat(self._worth(*items.spans_of_all(listed)), offsets(items.totals[listed])[:-1])
        )
        passages = item_indices[item_indices >= items.first_passage] - items.first_passage
        many = repeats.counts[passages] > _SAMPLE
        self._passages.work_out_gains(passages[~many])
        firsts, counts, lengths = (of[passages[many], None] for of in (repeats.firsts, repeats.counts, repeats.lengths))
        starts = repeats.suffixes[firsts + np.arange(_SAMPLE) * counts // _SAMPLE]
        gains[passages[many] + items.first_passage] = as_gain(
            (self._worth(starts, starts + lengths) * counts).mean(axis=1)
        )
        self._tallies.exact[item_indices] = True

    def _free(self, starts: Ints, stops: Ints) -> Ints:
        coverage = self._coverage
        remains = coverage.remains[documents_of(coverage.bounds, starts)]
        return coverage.unseen(starts, stops) * remains

    def _worth(self, starts: Ints, stops: Ints) -> Ints:
        return self._free(starts, stops) * self._coverage.weights[documents_of(self._coverage.bounds, starts)]

    def _going(self, item_indices: Ints) -> tuple[Ints, Ints]:
        """Return the spans of these items, less the copy with most uncovered tokens in each group."""
        items = self._items
        (starts, stops), totals = items.spans_of_all(item_indices), items.totals[item_indices]
        free, firsts = self._free(starts, stops), offsets(totals)[:-1]
        freest = np.flatnonzero(free == np.repeat(np.maximum.reduceat(free, firsts), totals))
        staying = freest[freest.searchsorted(firsts[item_indices < items.of_kind("copies").stop])]
        return np.delete(starts, staying), np.delete(stops, staying)

    def _cover(self, starts: Ints, stops: Ints) -> None:
        coverage = self._coverage
        coverage.seen, coverage.covered = coverage.seen.united(starts, stops), coverage.covered.united(starts, stops)
