"""How much undecided text each sort of boilerplate holds. The sorts add up to what a report's `stripped` takes."""

from dataclasses import dataclass

import numpy as np

from dechaff.cleaning.coverage import Coverage, documents_of
from dechaff.cleaning.queue.boilerplate import choose_boilerplate, first_over
from dechaff.cleaning.queue.item_table import ItemTable
from dechaff.detect.passages.maximal import Repeats
from dechaff.text.markup import QUOTES
from dechaff.text.structure import Structure
from dechaff.util.arrays import Bools, Ints, in_order, join, locate, merge_spans, offsets, ranges, run_starts
from dechaff.util.bitmap import Bitmap

SORTS = ("headers", "quotes", "regions", "endings", "patterns", "passages")
"""A token that is of several sorts counts for the first."""
_CANDIDATES = 50
"""The leader is one of so many of a sort's largest items."""


@dataclass(frozen=True)
class Share:
    sort: str
    tokens: int
    documents: int
    leader: int
    """The index of the item that holds most of those tokens."""


def shares_of(items: ItemTable, is_open: Bools, coverage: Coverage, structure: Structure) -> list[Share]:
    """Return the sorts that hold any text, the largest first."""
    chosen = choose_boilerplate(items, is_open, coverage.bounds, structure)
    sorts = np.full(len(chosen), SORTS.index("passages"))
    listed = np.flatnonzero(chosen < items.first_passage)
    sorts[listed] = [SORTS.index(_sort(items, at)) for at in chosen[listed].tolist()]

    gone = np.flatnonzero(~coverage.remains)
    taken, found = coverage.covered.united(coverage.bounds[gone], coverage.bounds[gone + 1]), []
    for number, sort in enumerate(SORTS):
        own = chosen[sorts == number]
        starts, stops = _under(items, own)
        free = stops - starts - taken.count(starts, stops)
        if free.any():
            documents = np.count_nonzero(np.bincount(documents_of(coverage.bounds, starts[free > 0])))
            found.append(Share(sort, int(free.sum()), int(documents), _leader(items, own[:_CANDIDATES], taken)))
            taken = taken.united(starts, stops)
    return sorted(found, key=lambda share: -share.tokens)


def _sort(items: ItemTable, item_index: int) -> str:
    if items.kind(item_index) == "region":
        return "regions"
    (shape, *words), extent = items.selector(item_index).split(), items.extent(item_index)
    if shape == "opening-fields":
        return "headers"
    # Fields that reach to the end of a document head the message that it quotes.
    if extent == "from-paragraph" or (shape == "line-start:" and words[0] in QUOTES):
        return "quotes"
    return "endings" if extent == "document" else "patterns"


def _under(items: ItemTable, item_indices: Ints) -> tuple[Ints, Ints]:
    """Return the text under these items as disjoint spans, none of which leaves its document."""
    listed, repeats = item_indices < items.first_passage, items.repeats
    starts, lengths = _longest_occurrences(repeats, item_indices[~listed] - items.first_passage)
    order, starts = in_order(starts)
    lengths = lengths[order]
    # Placing them around markup is the slow part, and most lie inside one that starts earlier.
    reached = np.maximum.accumulate(np.append(np.int32(0), starts + lengths))
    outer = starts + lengths > np.maximum.accumulate(reached[:-1] * run_starts(starts))
    placed = repeats.markup.spans(starts[outer], lengths[outer])
    starts, stops = (np.sort(join(side)) for side in zip(placed, items.spans_of_all(item_indices[listed]), strict=True))
    return merge_spans(starts, stops)


def _longest_occurrences(repeats: Repeats, ranks: Ints) -> tuple[Ints, Ints]:
    """Return the starts and lengths of these repeats' occurrences, less those that take nothing more than another.

    Of those with one start, that is all but the longest. After a quote mark, though, a shorter one may take that too.
    """
    ranks = ranks[np.argsort(-repeats.lengths[ranks])]
    firsts, lengths, suffixes = repeats.firsts[ranks], repeats.lengths[ranks], repeats.suffixes
    stops = firsts + repeats.counts[ranks]
    begins, ends, longest = first_over(firsts, stops, np.arange(len(ranks)))
    held = ranges(begins, ends - begins)
    quoted = held[repeats.markup.follow(suffixes[held])]
    lows, highs = locate(quoted, firsts), locate(quoted, stops)
    starts = suffixes[join([held, quoted[ranges(lows, highs - lows)]])]
    return starts, join([np.repeat(lengths[longest], ends - begins), np.repeat(lengths, highs - lows)])


def _leader(items: ItemTable, candidates: Ints, taken: Bitmap) -> int:
    (starts, stops), totals = items.spans_of_all(candidates), items.totals[candidates]
    free = stops - starts - taken.count(starts, stops)
    return int(candidates[np.add.reduceat(free, offsets(totals)[:-1], dtype=np.int64).argmax()])
