"""Shares what a set of rulings removes among them: each token and document counts for the first that takes it."""

from collections.abc import Sequence

import numpy as np

from dechaff.arrays import distinct, join, locate, ranges
from dechaff.repeats.coverage import Ruling, documents_of
from dechaff.repeats.effect import Effect
from dechaff.text.tokenized import Ints

_NEVER = np.iinfo(np.int64).max


def _ids(rulings: Sequence[Ruling], counts: Sequence[int]) -> Ints:
    return np.repeat(np.array([ruling.id for ruling in rulings], np.int64), counts)


def first_takers(rulings: Sequence[Ruling], dropped_by: Ints) -> Ints:
    """By document: the id of the first ruling that takes it out, else more than any id. See `Keepers.dropped_by`."""
    takers = np.where(dropped_by > 0, dropped_by.astype(np.int64), _NEVER)
    removes = [ruling for ruling in rulings if ruling.action == "remove"]
    np.minimum.at(takers, join([r.documents for r in removes]), _ids(removes, [len(r.documents) for r in removes]))
    return takers


def effects_in_turn(bounds: Ints, rulings: Sequence[Ruling], dropped_by: Ints) -> dict[int, Effect]:
    """Return, in the order of their ids, what each ruling removes after the earlier ones."""
    # The edges of all cuts split the text into pieces, each of which is cut whole, by the first ruling over it.
    noise = [ruling for ruling in rulings if ruling.action == "noise"]
    starts, stops = join([ruling.starts for ruling in noise]), join([ruling.stops for ruling in noise])
    edges = distinct(join([starts, stops]))
    firsts, widths = locate(edges, starts), np.diff(edges)
    spanned, cutters = locate(edges, stops) - firsts, np.full(len(widths), _NEVER)
    np.minimum.at(cutters, ranges(firsts, spanned), np.repeat(_ids(noise, [len(r.starts) for r in noise]), spanned))

    ids, takers = np.array(sorted(ruling.id for ruling in rulings), np.int64), first_takers(rulings, dropped_by)

    def tally(by: Ints, amounts: Ints | None = None) -> Ints:
        return np.bincount(ids.searchsorted(by), amounts, len(ids) + 1)[:-1].astype(np.int64)

    # A piece that is cut in a document that is taken out would count twice.
    later = np.maximum(takers[documents_of(bounds, edges[:-1])], cutters)
    tokens = tally(cutters, widths) + tally(takers, np.diff(bounds)) - tally(later, widths)
    return dict(zip(ids.tolist(), map(Effect, tokens.tolist(), tally(takers).tolist()), strict=True))
