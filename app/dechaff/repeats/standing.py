"""Where each repeat stands under the decisions: how often it still occurs, and whether any of it is uncovered.

The work is done on suffixes, not on occurrences, of which nested repeats have many times as many.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dechaff.arrays import locate, ranges, run_starts
from dechaff.repeats.coverage import Change, Coverage, documents_of
from dechaff.repeats.maximal import Repeats, starts_of_all
from dechaff.text.tokenized import Bools, Ints

_GONE = np.iinfo(np.int32).max


class _Suffixes:
    """The suffixes in corpus order, each reaching as far as the longest repeat that starts with it can."""

    def __init__(self, repeats: Repeats) -> None:
        # Sorting with the indices in the low bits is several times as fast as argsort.
        keys = np.sort(repeats.suffixes.astype(np.int64) << 32 | np.arange(len(repeats.suffixes)))
        self._order, self._starts = keys.astype(np.int32), (keys >> 32).astype(np.int32)
        before = np.roll(repeats.shared, 1)
        self._reach = np.maximum.accumulate(self._starts + np.maximum(repeats.shared, before)[self._order])
        self._families = np.cumsum(before == 0, dtype=np.int32)
        self._family_of_repeat = self._families[repeats.firsts]

    def touching(self, starts: Ints, stops: Ints) -> Ints:
        """Return all that reach into these sorted, disjoint spans, and a few that lie near."""
        lasts = locate(self._starts, stops)
        firsts = np.maximum(locate(self._reach, starts, "right"), np.append(0, lasts[:-1]))
        return self._order[ranges(firsts, np.maximum(lasts - firsts, 0))]

    def repeats_near(self, suffixes: Ints) -> Ints:
        """Return the repeats that begin with the same `min-length` tokens as one of these suffixes."""
        marked = np.zeros(len(self._families) + 1, bool)
        marked[self._families[suffixes]] = True
        return np.flatnonzero(marked.take(self._family_of_repeat))


@dataclass(frozen=True)
class Tallies:
    """By item."""

    counts: Ints
    """Its occurrences in remaining documents."""
    uncovered: Bools
    """Whether one of those has a token that no ruling covers."""
    gains: Ints
    """At least the number of such tokens, and just that number where `exact`."""
    exact: Bools

    @classmethod
    def fresh(cls, counts: Ints, lengths: Ints) -> "Tallies":
        return cls(counts.astype(np.int64), np.ones(len(counts), bool), counts * lengths, np.zeros(len(counts), bool))

    def tail(self, start: int) -> "Tallies":
        """Return the tallies from `start` on, sharing their memory."""
        return Tallies(**{name: values[start:] for name, values in vars(self).items()})


class Standing:
    """Keeps the tallies of the repeats current."""

    def __init__(self, repeats: Repeats, coverage: Coverage, tallies: Tallies) -> None:
        self._repeats, self._coverage, self._tallies = repeats, coverage, tallies
        # By suffix, and one spare for reduceat: how many covered tokens it starts with, or _GONE with its document.
        self._runs = np.zeros(len(repeats.suffixes) + 1, np.int32)

    @cached_property
    def _suffixes(self) -> _Suffixes:
        return _Suffixes(self._repeats)

    def follow(self, change: Change) -> None:
        """Take in a change that the coverage has just made."""
        if not len(self._repeats) or not len(change.starts) + len(change.documents):
            return
        repeats, coverage, bounds = self._repeats, self._coverage, self._coverage.bounds
        touched = np.append(
            self._suffixes.touching(change.starts, change.stops),
            self._suffixes.touching(bounds[change.documents], bounds[change.documents + 1]),
        )
        starts = repeats.suffixes[touched]
        remains = coverage.remains[documents_of(bounds, starts)]
        # A run may be left too long or too short only where it is longer than every repeat that starts there.
        self._runs[touched] = np.where(remains, coverage.covered.run_from(starts), _GONE)

        ranks = self._suffixes.repeats_near(touched)
        if not len(ranks):
            return
        # In descending order, reduceat does no work between one interval and the next.
        ranks = ranks[np.argsort(-repeats.firsts[ranks])]
        edges = np.column_stack([repeats.firsts[ranks], repeats.firsts[ranks] + repeats.counts[ranks]]).ravel()
        self._tallies.uncovered[ranks] = np.minimum.reduceat(self._runs, edges)[::2] < repeats.lengths[ranks]
        if len(change.documents):
            self._tallies.counts[ranks] = np.add.reduceat(
                (self._runs != _GONE).astype(np.int32), edges, dtype=np.int32
            )[::2]
        most = self._tallies.counts[ranks] * repeats.lengths[ranks]
        self._tallies.gains[ranks] = most if change.frees else np.minimum(most, self._tallies.gains[ranks])
        self._tallies.exact[ranks] = False

    def work_out_gains(self, ranks: Ints) -> None:
        """Make these repeats' gains exact."""
        repeats, coverage = self._repeats, self._coverage
        owners, starts = starts_of_all(repeats.suffixes, repeats.firsts[ranks], repeats.counts[ranks])
        stops = starts + repeats.lengths[ranks][owners]
        remains = coverage.remains[documents_of(coverage.bounds, starts)]
        # Tokens that two occurrences share count for the first.
        starts = np.where(run_starts(owners), starts, np.maximum(starts, np.roll(stops, 1)))
        free = (stops - starts - coverage.covered.count(starts, stops)) * remains
        self._tallies.gains[ranks] = np.bincount(owners, free, len(ranks))
        self._tallies.exact[ranks] = True
