"""Array types, and small operations on arrays that all layers share."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints = NDArray[np.signedinteger[Any]]
Bools = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]


BLOCK = 1 << 16
"""Elements worked on at a time where an operation has many steps, so that they stay in the processor's cache."""
_STRIDE = 256


def offsets(lengths: Ints | Bools) -> Ints:
    """Return where each of `lengths` starts when they are laid end to end, and then their total."""
    result = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=result[1:])
    return result


def join(arrays: Sequence[Ints]) -> Ints:
    """Concatenate any number of arrays, even none."""
    return np.concatenate([np.zeros(0, np.int32), *arrays])


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """Return every `arange(start, start + length)`, laid end to end, in the type of `starts`."""
    laid = offsets(lengths)
    result = np.repeat((starts - laid[:-1]).astype(starts.dtype), lengths)
    result += np.arange(laid[-1], dtype=starts.dtype)
    return result


def span_tails(bounds: Ints, size: int) -> Ints:
    """Return the last `size` places of each piece that `bounds` delimits, or all of a shorter one."""
    sizes = np.minimum(np.diff(bounds), size)
    return ranges((bounds[1:] - sizes).astype(np.int32), sizes)


def run_starts(values: Ints) -> Bools:
    """Mark each element that differs from the one before it."""
    fresh = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=fresh[1:])
    return fresh


def distinct(values: Ints) -> Ints:
    """`np.unique`, whose hash table is many times slower than a sort on large arrays."""
    ordered = np.sort(values)
    return ordered[run_starts(ordered)]


def _sorted_with_indices(values: Ints) -> Ints:
    """With the indices in the low bits, a plain sort is several times as fast as `argsort`."""
    keys = values.astype(np.int64)
    keys <<= 32
    keys |= np.arange(len(values), dtype=np.int32)
    keys.sort()
    return keys


def packed_order(values: Ints) -> Ints:
    """A stable `argsort` of 32-bit values."""
    return _sorted_with_indices(values).astype(np.int32)


def in_order(values: Ints) -> tuple[Ints, Ints]:
    """Return `packed_order(values)`, and the values in that order."""
    keys = _sorted_with_indices(values)
    order = keys.astype(np.int32)
    keys >>= 32
    return order, keys.astype(np.int32)


def locate(ordered: Ints, values: ArrayLike, side: Literal["left", "right"] = "left") -> Ints:
    """`searchsorted`, without its copy of all of `ordered` where the two types differ."""
    return ordered.searchsorted(np.asarray(values, ordered.dtype), side)


def merge_spans(starts: Ints, stops: Ints, reach: int | Bools = 0) -> tuple[Ints, Ints]:
    """Unite spans, sorted by start, that overlap. With `reach=1`, those that only touch are united too."""
    if not len(starts):
        return starts, stops
    furthest = np.maximum.accumulate(stops)
    breaks = np.flatnonzero(starts[1:] >= furthest[:-1] + reach)
    return starts[np.append(0, breaks + 1)], furthest[np.append(breaks, -1)]


def batches(bounds: Ints, size: int) -> Iterator[tuple[int, int]]:
    """Split the pieces that `bounds` delimits into consecutive [first, last) groups of about `size` elements."""
    cuts = distinct(bounds.searchsorted(np.arange(size, bounds[-1], size)))
    count = len(bounds) - 1
    return pairwise([0, *cuts[cuts < count].tolist(), count] if count else [])


def keyed_blocks(entries: NDArray[np.uint64], low: np.uint64) -> Iterator[NDArray[np.uint64]]:
    """Give sorted entries in blocks, never parting two that differ only in the bits of `low`."""
    while len(entries):
        stop = entries.searchsorted(entries[min(BLOCK, len(entries)) - 1] | low, "right")
        yield entries[:stop]
        entries = entries[stop:]


def extremes(pick: np.ufunc, values: Ints, starts: Ints, stops: Ints) -> Ints:
    """Return `np.minimum` or `np.maximum` over each span of `values`. None may be empty, and long ones cost little."""
    picked = values[stops - 1]
    long = np.flatnonzero(stops - starts > 2 * _STRIDE)
    if len(long):
        firsts, lasts = starts[long] // _STRIDE + 1, (stops[long] - 1) // _STRIDE
        strides = pick.reduceat(values, np.arange(0, len(values), _STRIDE))
        tails = extremes(pick, values, lasts * _STRIDE, stops[long])
        picked[long] = pick(extremes(pick, strides, firsts, lasts), tails)
        stops = stops.copy()
        stops[long] = firsts * _STRIDE + 1
    if len(order := packed_order(-starts)):
        # In descending order, reduceat does no work between one span and the next.
        edges = np.column_stack([starts[order], stops[order] - 1]).ravel()
        picked[order] = pick(picked[order], pick.reduceat(values[: edges.max() + 1], edges)[::2])
    return picked


def next_below(values: Ints, starts: Ints, limits: Ints) -> Ints:
    """For each start, return the first index from it on whose value is under its limit; `len(values)` if none is.

    All queries walk one tree of minima together, so the cost is logarithmic whatever the values.
    """
    leaves = 1 << len(values).bit_length()
    tree = np.full(2 * leaves, np.iinfo(np.int32).min, np.int32)
    tree[leaves : leaves + len(values)] = values
    level = leaves
    while level > 1:
        tree[level // 2 : level] = np.minimum(tree[level : 2 * level : 2], tree[level + 1 : 2 * level : 2])
        level //= 2

    found = np.empty(len(starts), np.int32)
    for at in range(0, len(starts), BLOCK):
        found[at : at + BLOCK] = _walk(tree, starts[at : at + BLOCK], limits[at : at + BLOCK])
    return found


def _walk(tree: Ints, starts: Ints, limits: Ints) -> Ints:
    leaves = len(tree) // 2
    node = starts.astype(np.int64) + leaves
    moving = np.flatnonzero(tree[node] >= limits)
    while len(moving):
        # Step right, to the largest subtree that starts there.
        right = node[moving] + 1
        right //= right & -right
        node[moving] = right
        moving = moving[tree[right] >= limits[moving]]
    moving = np.flatnonzero(node < leaves)
    while len(moving):
        child = 2 * node[moving]
        child += tree[child] >= limits[moving]
        node[moving] = child
        moving = moving[child < leaves]
    return node - leaves
