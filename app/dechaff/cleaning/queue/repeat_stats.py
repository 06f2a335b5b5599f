"""Where each repeat stands under the decisions: how often it still occurs, and whether any of it is uncovered.

The work is done on suffixes, not on occurrences, of which nested repeats have many times as many.
"""

from copy import copy
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dechaff.cleaning.coverage import Change, Coverage, as_gain, documents_of
from dechaff.detect.passages.maximal import Repeats
from dechaff.util.arrays import (
    BLOCK,
    Bools,
    Ints,
    batches,
    distinct,
    in_order,
    join,
    locate,
    merge_spans,
    offsets,
    ranges,
)

_GONE = np.iinfo(np.int32).max


class _Suffixes:
    """The suffixes in corpus order, each reaching as far as the longest repeat that starts with it can.

    A family is the suffixes that begin with the same `min-length` tokens. Every repeat lies within one.
    """

    def __init__(self, repeats: Repeats) -> None:
        self._order, self._starts = in_order(repeats.suffixes)
        before = np.roll(repeats.shared, 1)
        longest = np.maximum(repeats.shared, before).take(self._order)
        self._reach = np.maximum.accumulate(repeats.markup.stops(self._starts, longest))
        self._families = np.append(np.flatnonzero(before == 0), len(before)).astype(np.int32)
        self._repeats, self._firsts = in_order(repeats.firsts)

    def touching(self, starts: Ints, stops: Ints) -> Ints:
        """Return all that reach into these sorted, disjoint spans, and a few that lie near."""
        lasts = locate(self._starts, stops)
        firsts = np.maximum(locate(self._reach, starts, "right"), np.append(0, lasts[:-1]))
        return self._order[ranges(firsts, np.maximum(lasts - firsts, 0))]

    def families_of(self, suffixes: Ints) -> tuple[Ints, Ints, Ints]:
        """Return all suffixes of these ones' families, the repeats among them, and where in that list each starts.

        The repeats come in descending order of their start.
        """
        families = distinct(locate(self._families, np.sort(suffixes), "right"))
        starts, stops = self._families[families - 1], self._families[families]
        firsts = locate(self._firsts, starts)
        counts = locate(self._firsts, stops) - firsts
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

    def fork(self, coverage: Coverage, tallies: Tallies) -> "RepeatStats":
        """Return one that works out gains under a copy of the coverage, which may go on to cover more."""
        fork = copy(self)
        fork._coverage, fork._tallies, fork._runs = coverage, tallies, self._runs.copy()
        return fork

    @cached_property
    def _suffixes(self) -> _Suffixes:
        return _Suffixes(self._repeats)

    def prepare(self) -> None:
        """Make now the tables that the first change would wait for."""
        _ = self._suffixes

    def follow(self, change: Change) -> Ints:
        """Take in a change that the coverage has just made. Return the repeats that it may have touched."""
        if not len(self._repeats) or not len(change.starts) + len(change.documents):
            return join([])
        repeats, coverage, tallies, bounds = self._repeats, self._coverage, self._tallies, self._coverage.bounds
        touched = np.append(
            self._suffixes.touching(change.starts, change.stops),
            self._suffixes.touching(bounds[change.documents], bounds[change.documents + 1]),
        )
        starts, bare = repeats.suffixes[touched], repeats.markup.bare
        remains = coverage.remains[documents_of(bounds, starts)]
        # A run may be left too long or too short only where it is longer than every repeat that starts there.
        self._runs[touched] = np.where(remains, coverage.covered.renumbered(bare).run_from(bare(starts)), _GONE)

        suffixes, item_indices, firsts = self._suffixes.families_of(touched)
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
        for bound in (tallies.unseen, tallies.gains):
            bound[item_indices] = most if change.frees else np.minimum(most, bound[item_indices])
        tallies.exact[item_indices] = False
        return item_indices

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
        keys, ends = repeats.markup.split(*merge_spans(keys, ends))
        coverage, starts, owners = self._coverage, keys.astype(np.int32), keys >> 32
        unseen = coverage.unseen(starts, ends.astype(np.int32))
        weighted = unseen * coverage.weights[documents_of(coverage.bounds, starts)]
        uncovered = ends - keys - coverage.covered.count(starts, ends.astype(np.int32))
        unseen, weighted, uncovered = (np.bincount(owners, each, len(counts)) for each in (unseen, weighted, uncovered))
        # If half of what is left of it was ignored, it is a variant of what was, and has had its answer.
        return unseen, as_gain(weighted) * (2 * unseen > uncovered)
