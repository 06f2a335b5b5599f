"""The maximal repeats of a corpus that has grown a little, from those that it had."""

import numpy as np

from dechaff.detect.passages.maximal import Repeats, by_rank, find_maximal
from dechaff.detect.passages.suffixes import like_those_from
from dechaff.text.excerpt import excerpt
from dechaff.text.tokens import TokenSpans
from dechaff.util.arrays import Bools, Ints, extremes, join, locate, offsets, ranges
from dechaff.util.bitmap import Bitmap

MOST_ADDED, MOST_HELD = 0.1, 0.5
"""Past these shares of the tokens, in the added documents or in those that they touch, starting afresh is quicker."""


def extend_maximal(earlier: Repeats, origin: int, corpus: TokenSpans, min_length: int, min_count: int) -> Repeats:
    """Return what `find_maximal` would, given what it found in the first `origin` tokens.

    The repeats that begin with one window owe nothing to a document that lacks it. So only those that begin with a
    window of the added documents are found again, and only in its holders.
    """
    total, bounds = len(corpus.tokens), corpus.by_field.bounds
    if total - origin > MOST_ADDED * total:
        return find_maximal(corpus, min_length, min_count)
    windows = like_those_from(corpus, min_length, origin)
    holders = np.flatnonzero(np.diff(locate(windows, bounds)))
    sizes = np.diff(bounds)[holders]
    if sizes.sum() > MOST_HELD * total:
        return find_maximal(corpus, min_length, min_count)
    found, changed = find_maximal(excerpt(corpus, holders), min_length, min_count), Bitmap.of(windows, total)
    placed = ranges(bounds[holders].astype(np.int32), sizes)[found.suffixes]

    kept = np.append(~changed.holds(earlier.suffixes), changed.holds(placed))
    suffixes, shared = join([earlier.suffixes, placed])[kept], join([earlier.shared, found.shared])[kept]
    firsts = join([earlier.firsts, found.firsts + len(earlier.suffixes)])
    stays: Bools = kept[firsts]

    def column(old: Ints, new: Ints) -> Ints:
        return join([old, new])[stays]

    firsts, counts = offsets(kept)[firsts[stays]], column(earlier.counts, found.counts)
    order = by_rank(extremes(np.minimum, suffixes, firsts, firsts + counts), counts)
    ids, lengths = column(earlier.ids, found.ids), column(earlier.lengths, found.lengths)
    return Repeats(suffixes, shared, ids[order], lengths[order], firsts[order], counts[order], corpus.markup)
