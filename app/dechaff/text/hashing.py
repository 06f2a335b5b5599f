"""64-bit hashes of many spans at once. They are the same on every machine, and item ids are made from them."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dechaff.util.arrays import Ints, offsets

Hashes = NDArray[np.uint64]

_BASE = 0x9E3779B97F4A7C15
_INVERSE = pow(_BASE, -1, 1 << 64)
_KEPT_POWERS = (1 << 12, 1 << 19)


def _powers(base: int, count: int) -> Hashes:
    powers = np.full(count, base, np.uint64)
    return np.multiply.accumulate(powers, out=powers)


_kept_powers = cache(_powers)


def _power_table(base: int, count: int) -> Hashes:
    kept = next((size for size in _KEPT_POWERS if count <= size), None)
    return _kept_powers(base, kept)[:count] if kept else _powers(base, count)


class SpanHasher:
    """Hashes any span of `values` in constant time. Equal spans hash alike wherever they stand."""

    def __init__(self, values: NDArray[Any]) -> None:
        self._sums = np.empty(len(values) + 1, np.uint64)
        self._sums[0], self._sums[1:] = 0, values
        self._sums[1:] *= _power_table(_BASE, len(values))
        np.cumsum(self._sums, out=self._sums)
        self._back = _power_table(_INVERSE, len(values) + 1)

    def spans(self, starts: Ints, stops: Ints) -> Hashes:
        return scramble((self._sums.take(stops) - self._sums.take(starts)) * self._back.take(starts))

    def windows(self, width: int) -> Hashes:
        """The hash of every span of `width` values, in order."""
        count = max(0, len(self._sums) - width)
        return scramble((self._sums[width:] - self._sums[:count]) * self._back[:count])


def scramble(hashes: Hashes) -> Hashes:
    """Spread every bit's influence to the top bits, in place and without collisions."""
    hashes ^= hashes >> np.uint64(32)
    hashes *= np.uint64(0xD6E8FEB86659FD93)
    return hashes


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def hash_pieces(values: NDArray[Any], lengths: Ints) -> Hashes:
    """Hash each of the pieces, of these lengths, that `values` is made of."""
    bounds = offsets(lengths)
    return SpanHasher(values).spans(bounds[:-1], bounds[1:])


def hash_words(words: Sequence[str]) -> Hashes:
    return hash_pieces(code_points("".join(words)), np.fromiter(map(len, words), np.int64, len(words)))


def hash_passages(passages: Sequence[Sequence[str]]) -> Hashes:
    """Hash lists of words, as `SpanHasher` does their spans in an array of word hashes."""
    words = [word for passage in passages for word in passage]
    return hash_pieces(hash_words(words), np.fromiter(map(len, passages), np.int64, len(passages)))
