"""A set of token positions, held as the edges of its stretches."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from dechaff.util.arrays import Ints, locate, merge_spans, offsets


class IntervalSet:
    """The set is `edges[0]:edges[1]`, `edges[2]:edges[3]` and so on; no two of those touch."""

    def __init__(self, edges: Ints | None = None) -> None:
        self._edges = np.zeros(0, np.int32) if edges is None else edges

    def flipped(self, starts: Ints, stops: Ints) -> "IntervalSet":
        """Return the set with these spans, which do not touch each other, moved into it or out of it."""
        if not len(starts):
            return self
        edges = np.concatenate([self._edges, np.column_stack([starts, stops]).ravel()], dtype=np.int32)
        edges.sort(kind="stable")  # Merges the two sorted halves in one pass.
        twice = np.flatnonzero(edges[1:] == edges[:-1])
        return IntervalSet(np.delete(edges, np.append(twice, twice + 1)))

    def united(self, starts: Ints, stops: Ints) -> "IntervalSet":
        """Return the set with these spans in it, which may overlap and come in any order."""
        # Sorted apart, starts and stops still have the same union.
        sides = (np.sort(np.append(self._edges[side::2], new)) for side, new in enumerate((starts, stops)))
        starts, stops = merge_spans(next(sides), next(sides), reach=1)
        return IntervalSet(np.column_stack([starts, stops])[starts < stops].ravel().astype(np.int32))

    def renumbered(self, number: Callable[[Ints], Ints]) -> "IntervalSet":
        """Return the set under a numbering that keeps the order of positions and leaves some out."""
        if (edges := number(self._edges)) is self._edges:
            return self
        starts, stops = merge_spans(edges[::2], edges[1::2], reach=1)
        return IntervalSet(np.column_stack([starts, stops])[starts < stops].ravel())

    def run_from(self, positions: Ints) -> Ints:
        """Count the members in a row from each position on."""
        following = locate(self._edges, positions, "right")
        runs, inside = np.zeros_like(positions), np.flatnonzero(following & 1)
        runs[inside] = self._edges[following[inside]] - positions[inside]
        return runs

    @cached_property
    def _bases(self) -> Ints:
        """By the number of edges passed: the members so far, less the position if that is inside a stretch."""
        bases = np.repeat(offsets(self._edges[1::2] - self._edges[::2]), 2)[:-1]
        bases[1::2] -= self._edges[::2]
        return bases

    def count(self, starts: Ints, stops: Ints) -> Ints:
        """Count the members in each span."""

        def before(positions: Ints) -> Ints:
            passed = locate(self._edges, positions, "right")
            return self._bases[passed] + (passed & 1) * positions

        return before(stops) - before(starts)
