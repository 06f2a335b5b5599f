"""Spans of tokens, looked up by where they stand."""

from collections.abc import Callable

import numpy as np

from dechaff.util.arrays import Ints, in_order, locate, ranges


class SpanIndex:
    def __init__(self, starts: Ints, stops_of: Callable[[Ints], Ints]) -> None:
        """`stops_of` is given the numbers of the spans, in the order of their starts."""
        self._order, self._starts = in_order(starts)
        self._reach = np.maximum.accumulate(stops_of(self._order))

    def by_piece(self, bounds: Ints, values: Ints) -> Ints:
        """Give each span the value of the piece in which it starts, of those that `bounds` delimits."""
        given = np.empty(len(self._order), values.dtype)
        given[self._order] = np.repeat(values, np.diff(locate(self._starts, bounds)))
        return given

    def touching(self, starts: Ints, stops: Ints) -> Ints:
        """Return, once each, all that reach into these sorted, disjoint spans, and a few that lie near."""
        lasts = locate(self._starts, stops)
        firsts = np.maximum(locate(self._reach, starts, "right"), np.append(0, lasts[:-1]))
        return self._order.take(ranges(firsts, np.maximum(lasts - firsts, 0))).astype(np.intp)
