"""The open items that look like structure or boilerplate. Labels play no part, and nothing is decided."""

from dataclasses import dataclass

import numpy as np

from dechaff.cleaning.coverage import Coverage, documents_of
from dechaff.cleaning.queue.item_table import ItemTable
from dechaff.detect.regions.selectors import may_be_text
from dechaff.text.structure import Structure
from dechaff.util.arrays import BLOCK, Bools, Ints, batches, distinct, join, locate, offsets, run_starts
from dechaff.util.bitmap import Bitmap

MIN_HOLDERS, MIN_REST = 5, 5
"""A passage must be in so many documents that are not copies of each other, and leave them so many other tokens."""
LONG, SHORT = 16, 6
WIDESPREAD, WIDESPREAD_AT_AN_END = 0.05, 0.01
"""A `LONG` passage is no ordinary phrase. Nor is one from `SHORT` on that occurs once in so many of the documents."""
_USUALLY = 0.75
_JUDGED = 16
"""Occurrences of a passage."""
_BATCHES = 16
"""Nested items have many occurrences over little text, so they are not all laid out at once."""


@dataclass(frozen=True)
class Boilerplate:
    ids: Ints
    kinds: list[str]
    selectors: list[str]
    """A passage has none."""
    extents: list[str]
    examples: Ints
    """The start and stop of one occurrence, shape (n_items, 2)."""
    taken: Bools
    """By token: whether one of these items is over it, and no decision has the last word."""
    owners: Ints
    """For each token that is taken: the largest of those items."""


def choose_boilerplate(items: ItemTable, is_open: Bools, bounds: Ints, structure: Structure) -> Ints:
    """Return the items' indices, the largest first."""
    marks = np.zeros(len(items), bool)
    marks[items.of_kind("pattern")] = True
    regions = items.of_kind("region")
    marks[regions] = [not may_be_text(items.selector(at)) for at in range(regions.start, regions.stop)]
    frequent = np.flatnonzero((is_open & (items.tallies.counts >= MIN_HOLDERS))[items.of_kind("passage")])
    marks[items.first_passage + _passages(items, frequent, bounds, structure)] = True

    chosen = np.flatnonzero(marks & is_open)
    return chosen[np.argsort(-items.totals[chosen].astype(np.int64) * items.lengths[chosen], kind="stable")]


def find_boilerplate(items: ItemTable, is_open: Bools, coverage: Coverage, structure: Structure) -> Boilerplate:
    chosen = choose_boilerplate(items, is_open, coverage.bounds, structure)
    indices, firsts = chosen.tolist(), offsets(items.totals[chosen])
    pieces, examples = (join([]),) * 3, np.zeros((len(chosen), 2), np.int64)
    for first, last in batches(firsts, max(BLOCK, firsts[-1] // _BATCHES)):
        spans = items.spans_of_all(some := chosen[first:last])
        examples[first:last] = np.column_stack(spans)[firsts[first:last] - firsts[first]]
        numbers = np.repeat(np.arange(first, last, dtype=np.int32), items.totals[some])
        pieces = first_over(*map(np.append, pieces, (*spans, numbers)))
    starts, stops, numbers = pieces
    edges = np.concatenate([[0], np.column_stack([starts, stops]).ravel(), coverage.bounds[-1:]])
    over = np.repeat(np.arange(len(edges) - 1) % 2 == 1, np.diff(edges))
    taken = np.repeat(coverage.remains, coverage.sizes) & over
    taken[coverage.covered.mask(len(taken))] = False
    return Boilerplate(
        ids=items.ids[chosen],
        kinds=[items.kind(at) for at in indices],
        selectors=[items.selector(at) if at < items.first_passage else "" for at in indices],
        extents=[items.extent(at) for at in indices],
        examples=examples,
        taken=taken,
        owners=np.repeat(numbers, stops - starts)[taken[over]],
    )


def _passages(items: ItemTable, passages: Ints, bounds: Ints, structure: Structure) -> Ints:
    """Return those of these passages that are neither ordinary phrases nor the text of copies."""
    repeats, fields = items.repeats, structure.documents
    counts, lengths = repeats.counts[passages].astype(np.int64), repeats.lengths[passages]
    picks = repeats.firsts[passages, None] + np.arange(_JUDGED) * counts[:, None] // _JUDGED
    spans = repeats.markup.spans(repeats.suffixes[picks].ravel(), np.repeat(lengths, _JUDGED))
    starts, stops = (side.reshape(picks.shape) for side in spans)
    homes = documents_of(bounds, starts)
    holders, originals = (
        1 + np.count_nonzero(np.diff(np.sort(documents)), axis=1)
        for documents in (homes, items.copies.keepers()[homes])
    )
    within = homes if len(fields) == len(bounds) else documents_of(fields, starts)
    before, after = starts - fields[within], fields[within + 1] - stops

    def usually(marks: Bools) -> Bools:
        return marks.mean(axis=1) >= _USUALLY

    line_edges = Bitmap.of(structure.lines, bounds[-1])
    whole_lines = usually(line_edges.holds(starts) & line_edges.holds(stops))
    placed = usually(before == 0) | usually(after == 0)
    widespread = counts >= np.where(placed, WIDESPREAD_AT_AN_END, WIDESPREAD) * (len(bounds) - 1)
    no_phrase = whole_lines | (lengths >= LONG) | ((lengths >= SHORT) & widespread)
    # A whole field that a few records share is their premise or source. One that very many share is a prompt.
    everywhere = (counts >= WIDESPREAD * (len(bounds) - 1))[:, None]
    rest = np.where(everywhere, np.diff(bounds)[homes] - (stops - starts), before + after)
    kept = np.flatnonzero(no_phrase & (originals >= MIN_HOLDERS) & usually(rest >= MIN_REST))
    # Text that repeats itself has nested passages with far more occurrences than tokens. Those are the first to go.
    kept = kept[np.lexsort((-(counts * lengths)[kept], -(holders / counts.clip(max=_JUDGED))[kept]))]
    return passages[kept[offsets(counts[kept])[:-1] <= bounds[-1] // 4]]


def first_over(starts: Ints, stops: Ints, numbers: Ints) -> tuple[Ints, Ints, Ints]:
    """Return the same cover as disjoint spans, in order, each with the lowest number among the spans over it.

    A span marks two blocks whose width is a power of two, and blocks hand their mark down to their halves. So long
    spans that overlap cost no more than short ones.
    """
    edges, none = distinct(join([starts, stops])), np.iinfo(np.int32).max
    lows, highs = locate(edges, starts), locate(edges, stops)
    levels, lowest = np.frexp(highs - lows)[1] - 1, np.full(len(edges), none, np.int32)
    for level in range(levels.max(initial=-1), -1, -1):
        width, own = 1 << level, np.flatnonzero(levels == level)
        lowest[width:] = np.minimum(lowest[width:], lowest[:-width])
        for firsts in (lows[own], highs[own] - width):
            np.minimum.at(lowest, firsts, numbers[own].astype(np.int32))
    fresh = run_starts(lowest)
    edges, lowest = edges[fresh], lowest[fresh]
    covered = np.flatnonzero(lowest != none)
    return edges[covered], edges[covered + 1], lowest[covered]
