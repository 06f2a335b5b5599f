"""How many tokens each of a series of rulings removes, after those before it."""

from collections.abc import Sequence

import numpy as np

from dechaff.arrays import distinct, join, locate, ranges
from dechaff.repeats.coverage import Ruling, documents_of
from dechaff.text.tokenized import Ints


def _earliest(size: int, places: Ints, steps: Ints, never: int) -> Ints:
    earliest = np.full(size, never, np.int64)
    np.minimum.at(earliest, places, steps)
    return earliest


def _laid_out(parts: dict[int, Ints]) -> tuple[Ints, Ints]:
    """Return the values of all parts, and the key of each value's part."""
    return join(list(parts.values())), np.repeat(np.array(list(parts), np.int64), [len(p) for p in parts.values()])


def removed_by_each(bounds: Ints, rulings: Sequence[Ruling]) -> Ints:
    """Return shape (len(rulings),). Any first `k` values add up to what `Coverage` removes under those `k` rulings.

    A value is negative where a `keep-one` brings its keeper back.
    """
    never, sizes = len(rulings), np.diff(bounds)

    def of(action: str) -> dict[int, Ruling]:
        return {step: ruling for step, ruling in enumerate(rulings) if ruling.action == action}

    def first_to_hold(some: dict[int, Ruling]) -> Ints:
        return _earliest(len(sizes), *_laid_out({step: r.documents for step, r in some.items()}), never)

    # The edges of all cuts split the text into pieces, each of which is cut whole, by the first ruling over it.
    noise, keep_ones = of("noise"), of("keep-one")
    starts, steps = _laid_out({step: ruling.starts for step, ruling in noise.items()})
    stops = join([ruling.stops for ruling in noise.values()])
    edges = distinct(join([starts, stops]))
    firsts = locate(edges, starts)
    spanned = locate(edges, stops) - firsts
    cut_at = _earliest(max(len(edges) - 1, 0), ranges(firsts, spanned), np.repeat(steps, spanned), never)
    widths, homes = np.diff(edges), documents_of(bounds, edges[:-1])

    def tally(when: Ints, tokens: Ints) -> Ints:
        return np.bincount(when, tokens, never + 1).astype(np.int64)

    # A document is away from joining a keep-one until it is a keeper, and for good once it is removed.
    removed = first_to_hold(of("remove"))
    left = np.minimum(first_to_hold(keep_ones), removed)
    keepers = np.array([ruling.keeper for ruling in keep_ones.values()], np.int64)
    back = _earliest(len(sizes), keepers, np.array(list(keep_ones), np.int64), never).clip(left, removed)
    changes = tally(cut_at, widths)
    for when, sign in ((left, 1), (back, -1), (removed, 1)):
        changes += sign * (tally(when, sizes) - tally(np.maximum(when[homes], cut_at), widths))
    return changes[:never]
