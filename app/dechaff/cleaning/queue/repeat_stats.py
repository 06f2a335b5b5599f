"""Where each repeat stands under the decisions: how often it still occurs, and whether any of it is uncovered.

The work is done on suffixes, not on occurrences, of which nested repeats have many times as many.
"""

from copy import copy
from dataclasses import dataclass

import numpy as np

from dechaff.cleaning.coverage import Change, Coverage, as_gain, documents_of
from dechaff.detect.passages.maximal import Repeats
from dechaff.util.arrays import (
    BLOCK,
    Bools,
    Ints,
    batches,
    in_order,
    join,
    locate,
    merge_spans,
    offsets,
    ranges,
)
from dechaff.util.bitmap import Bitmap
from dechaff.util.span_index import SpanIndex

_GONE = np.iinfo(np.int32).max


class _Suffixes:
    """The suffixes by their place, each reaching as far as the longest repeat that starts with it can.

    A family is the suffixes that begin with the same `min-length` tokens. Every repeat lies within one.
    """

    def __init__(self, repeats: Repeats, coverage: Coverage) -> None:
        before = np.roll(repeats.shared, 1)
        longest, starts = np.maximum(repeats.shared, before), repeats.suffixes
        self.spans = SpanIndex(starts, lambda order: repeats.markup.stops(starts.take(order), longest.take(order)))
        weights = offsets(self.spans.by_piece(coverage.bounds, coverage.weights))
        self.weights = weights[repeats.firsts + repeats.counts] - weights[repeats.firsts]
        """By repeat: the weights of its occurrences' documents, added up."""
        self._families = np.append(np.flatnonzero(before == 0), len(before)).astype(np.int32)
        self._family_of = np.cumsum(before == 0, dtype=np.int32)
        self._repeats, self._firsts = in_order(repeats.firsts)
        self._repeats_before = locate(self._firsts, self._families)

    def families_of(self, suffixes: Ints) -> tuple[Ints, Ints, Ints]:
        """Return all suffixes of these ones' families, the repeats among them, and where in that list each starts.

        The repeats come in descending order of their start.
        """
        marks = np.zeros(len(self._families), bool)
        marks[self._family_of.take(suffixes)] = True
        families = np.flatnonzero(marks)
        starts, stops = self._families[families - 1], self._families[families]
        firsts = self._repeats_before[families - 1]
        counts = self._repeats_before[families] - firsts
        among = ranges(firsts, counts)
        places = self._firsts[among] + np.repeat(offsets(stops - starts)[:-1] - starts, counts)
        return ranges(starts, stops - starts), self._repeats[among][::-1], places[::-1]


@dataclass(frozen=True)
class Tallies:
    """By item."""

    counts: Ints
    """Its occurrences in remaining documents."""
    uncovered: Bools
    """Whether one of those has a token that no ruling covers."""
    unseen: Ints
    gains: Ints
    """Their tokens that no ruling has been over, as they are and by `Coverage.weights`. Too high unless `exact`."""
    exact: Bools

    @classmethod
    def fresh(cls, counts: Ints, lengths: Ints) -> "Tallies":
        return cls(
            counts.astype(np.int64),
            np.ones(len(counts), bool),
            counts * lengths,
            counts * lengths,
            np.zeros(len(counts), bool),
        )

    def tail(self, start: int) -> "Tallies":
        """Return the tallies from `start` on, sharing their memory."""
        return Tallies(**{name: values[start:] for name, values in vars(self).items()})


class RepeatStats:
    """Keeps the tallies of the repeats current."""

    def __init__(self, repeats: Repeats, coverage: Coverage, tallies: Tallies) -> None:
        self._repeats, self._coverage, self._tallies = repeats, coverage, tallies
        # By suffix: how many covered bare tokens it starts with, or _GONE with its document.
        self._runs = np.zeros(len(repeats.suffixes), np.int32)
        self._suffixes: _Suffixes | None = None
        self._with_markup: dict[Bitmap, Bitmap] = {}

    def fork(self, coverage: Coverage, tallies: Tallies) -> "RepeatStats":
        """Return one that works out gains under a copy of the coverage, which may go on to cover more."""
        fork = copy(self)
        fork._coverage, fork._tallies, fork._runs = coverage, tallies, self._runs.copy()
        return fork

    def prepare(self) -> _Suffixes:
        """Make the tables that a change needs, unless they are made."""
        if self._suffixes is None:
            self._suffixes = _Suffixes(self._repeats, self._coverage)
            # Or the repeats of one long, periodic document would all have to be worked out before any other leads.
            gains = self._tallies.gains
            np.minimum(gains, as_gain(self._suffixes.weights * self._repeats.lengths), out=gains)
        return self._suffixes

    def _passed(self) -> tuple[Bitmap, Bitmap]:
        """Return the covered tokens and the seen ones, both with the markup, which is no part of a passage."""
        covered, seen = self._coverage.covered, self._coverage.seen
        known, add = self._with_markup, self._repeats.markup.added_to
        self._with_markup = {tokens: known.get(tokens) or add(tokens) for tokens in {covered, seen}}
        return self._with_markup[covered], self._with_markup[seen]

    def follow(self, change: Change) -> Ints:
        """Take in a change that the coverage has just made. Return the repeats that it may have touched."""
        if not len(self._repeats) or not len(change.starts):
            return join([])
        index = self.prepare()
        touched = index.spans.touching(change.starts, change.stops)
        repeats, tallies = self._repeats, self._tallies
        self._update_runs(touched, change)

        suffixes, item_indices, firsts = index.families_of(touched)
        if not len(item_indices):
            return item_indices
        # In descending order, reduceat does no work between one interval and the next. It needs one spare element.
        runs, lengths = self._runs.take(np.append(suffixes, 0)), repeats.lengths[item_indices]
        edges = np.column_stack([firsts, firsts + repeats.counts[item_indices]]).ravel()
        most_free = np.maximum(lengths - np.minimum.reduceat(runs, edges)[::2], 0)
        tallies.uncovered[item_indices] = most_free > 0
        if len(change.documents):
            tallies.counts[item_indices] = np.diff(offsets((runs != _GONE).view(np.int8))[edges])[::2]
        most = tallies.counts[item_indices] * most_free
        most_gain = np.minimum(most, as_gain(index.weights[item_indices] * most_free))
        for bound, limit in ((tallies.unseen, most), (tallies.gains, most_gain)):
            bound[item_indices] = limit if change.frees else np.minimum(limit, bound[item_indices])
        tallies.exact[item_indices] = False
        return item_indices

    def _update_runs(self, suffixes: Ints, change: Change) -> None:
        """A run may be left too long or too short only where it is longer than every repeat that starts there."""
        starts, bare, (passed, _) = self._repeats.suffixes.take(suffixes), self._repeats.markup.bare, self._passed()
        if change.frees or len(change.documents):
            remains = self._coverage.remains[documents_of(self._coverage.bounds, starts)]
            self._runs[suffixes] = np.where(remains, 0, _GONE)
        runs = self._runs.take(suffixes)
        live = runs != _GONE
        longer = np.flatnonzero(live & passed.holds(starts + runs * live))
        self._runs[suffixes[longer]] = bare(passed.next_gap(starts[longer])) - bare(starts[longer])

    def work_out_gains(self, item_indices: Ints) -> None:
        """Make these repeats' gains exact."""
        for first, last in batches(offsets(self._repeats.counts[item_indices]), BLOCK):
            some = item_indices[first:last]
            self._tallies.unseen[some], self._tallies.gains[some] = self._gains(some)
        self._tallies.exact[item_indices] = True

    def _gains(self, item_indices: Ints) -> tuple[Ints, Ints]:
        repeats, counts, lengths = (
            self._repeats,
            self._repeats.counts[item_indices],
            self._repeats.lengths[item_indices],
        )
        suffixes = ranges(repeats.firsts[item_indices], counts)
        # Once a footer is cut, nearly all occurrences of its variants drop out here.
        live = self._runs.take(suffixes) < np.repeat(lengths.astype(np.int32), counts)
        counts = np.add.reduceat(live, offsets(counts)[:-1], dtype=np.int32)
        # With the repeat in the high bits, one sort and one merge serve all, and shared tokens count once.
        keys = np.repeat(np.arange(len(item_indices)) << 32, counts) | repeats.suffixes.take(suffixes[live])
        keys.sort()
        ends = keys >> 32 << 32 | repeats.markup.stops(keys.astype(np.int32), np.repeat(lengths, counts))
        keys, ends = merge_spans(keys, ends)
        starts, stops, owners = keys.astype(np.int32), ends.astype(np.int32), keys >> 32
        coverage, (covered, seen) = self._coverage, self._passed()

        def total(by_span: Ints) -> Ints:
            return np.bincount(owners, by_span, len(counts))

        unseen = stops - starts - seen.count(starts, stops)
        gains = as_gain(total(unseen * coverage.weights[documents_of(coverage.bounds, starts)]))
        if seen is not covered:
            # If half of what is left of it was ignored, it is a variant of what was, and has had its answer.
            gains *= 2 * total(unseen) > total(stops - starts - covered.count(starts, stops))
        return total(unseen), gains
