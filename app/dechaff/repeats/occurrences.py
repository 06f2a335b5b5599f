"""Every occurrence of every repeat in corpus order, to find the repeats that a change to the text touches."""

from dataclasses import dataclass

import numpy as np

from dechaff.arrays import locate, ranges, run_starts
from dechaff.repeats.maximal import Repeats, starts_of_all
from dechaff.text.tokenized import Ints


@dataclass(frozen=True)
class Occurrences:
    """Occurrence `o`, of repeat `ranks[o]`, has the tokens `starts[o]:stops[o]`.

    Where two occurrences of one repeat overlap, the shared tokens go to the first alone, so none counts twice.
    """

    ranks: Ints
    starts: Ints
    stops: Ints
    reach: Ints
    """The furthest stop so far."""
    tokens: Ints
    """By rank: the tokens in all of a repeat's occurrences."""

    def touching(self, starts: Ints, stops: Ints) -> Ints:
        """Return, once each, all occurrences that overlap these sorted, disjoint spans, and a few that lie near."""
        lasts = locate(self.starts, stops)
        firsts = np.maximum(locate(self.reach, starts, "right"), np.append(0, lasts[:-1]))
        return ranges(firsts, np.maximum(lasts - firsts, 0))


def list_occurrences(repeats: Repeats) -> Occurrences:
    ranks, starts = starts_of_all(repeats.suffixes, repeats.firsts, repeats.counts)
    stops = starts + repeats.lengths.astype(np.int32)[ranks]
    starts = np.where(run_starts(ranks), starts, np.maximum(starts, np.roll(stops, 1)))
    tokens = np.bincount(ranks, stops - starts, len(repeats)).astype(np.int64)
    # Sorting the starts with their indices in the low bits is several times as fast as argsort.
    order = np.sort(starts.astype(np.int64) << 32 | np.arange(len(starts))).astype(np.int32)
    stops = stops[order]
    return Occurrences(ranks[order], starts[order], stops, np.maximum.accumulate(stops), tokens)
