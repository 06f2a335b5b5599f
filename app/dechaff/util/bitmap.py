"""A set of token positions that counts its members in any span at once, however large or scattered it is."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from dechaff.util.arrays import Bools, Ints, locate, merge_spans, ranges

WORD = 64
_BIT = np.uint64(1) << np.arange(WORD, dtype=np.uint64)
_BELOW = _BIT - np.uint64(1)


def word_count(size: int) -> int:
    """The position after the last has a bit too, which is never set."""
    return size // WORD + 1


def words_under(starts: Ints, stops: Ints) -> Ints:
    """Return the numbers of the words that hold these spans. One may come twice."""
    return ranges(starts >> 6, ((stops - 1) >> 6) - (starts >> 6) + 1)


def _split(positions: Ints) -> tuple[Ints, Ints]:
    positions = np.asarray(positions, np.intp)  # `take` would convert any other type each time.
    return positions >> 6, positions & 63


class Bitmap:
    """It never changes, so threads may share it. Position `p` is bit `p % 64` of word `p // 64`."""

    def __init__(self, words: NDArray[np.uint64]) -> None:
        self._words = words

    @classmethod
    def empty(cls, size: int) -> "Bitmap":
        return cls(np.zeros(word_count(size), np.uint64))

    @classmethod
    def of(cls, positions: Ints, size: int) -> "Bitmap":
        marks = np.zeros(word_count(size) * WORD, bool)
        marks[positions] = True
        return cls(np.packbits(marks, bitorder="little").view("<u8"))

    def __or__(self, other: "Bitmap") -> "Bitmap":
        return Bitmap(self._words | other._words)

    def united(self, starts: Ints, stops: Ints) -> "Bitmap":
        """Return the set with these spans in it, which may overlap and come in any order."""
        # Sorted apart, starts and stops still have the same union.
        (firsts, lows), (lasts, highs) = map(_split, merge_spans(np.sort(starts), np.sort(stops)))
        # As one long number, a span is 2**stop - 2**start. It borrows from each word that it reaches into.
        words = np.zeros_like(self._words)
        np.add.at(words, lasts, _BIT[highs])
        np.subtract.at(words, firsts, _BIT[lows])
        words[ranges(firsts + 1, lasts - firsts)] -= np.uint64(1)
        return Bitmap(words) | self

    def rewritten(self, numbers: Ints, marks: Bools) -> "Bitmap":
        """Return the set with other members in some words: a row of `marks` for each of their `numbers`."""
        words = self._words.copy()
        words[numbers] = np.packbits(marks, bitorder="little").view("<u8")
        return Bitmap(words)

    def mask(self, size: int) -> Bools:
        return np.unpackbits(self._words.astype("<u8").view(np.uint8), count=size, bitorder="little").view(bool)

    def holds(self, positions: Ints) -> Bools:
        numbers, bits = _split(positions)
        return self._words.take(numbers) & _BIT.take(bits) != 0

    @cached_property
    def _before(self) -> Ints:
        before = np.zeros(len(self._words), np.int32)
        before[1:] = np.bitwise_count(self._words[:-1])
        return np.cumsum(before, dtype=np.int32, out=before)

    def rank(self, positions: Ints) -> Ints:
        """Count the members before each position."""
        numbers, bits = _split(positions)
        below = self._words.take(numbers, mode="clip") & _BELOW.take(bits)
        return self._before.take(numbers, mode="clip") + np.bitwise_count(below)

    def count(self, starts: Ints, stops: Ints) -> Ints:
        """Count the members in each span."""
        return self.rank(stops) - self.rank(starts)

    def next_gap(self, positions: Ints) -> Ints:
        """Return the first position from each on that is no member."""
        numbers, bits = _split(positions)
        gaps = ~(self._words.take(numbers) | _BELOW.take(bits))
        if len(further := np.flatnonzero(gaps == 0)):
            unfilled = np.flatnonzero(self._words != ~np.uint64(0))
            numbers[further] = unfilled[locate(unfilled, numbers[further], "right")]
            gaps[further] = ~self._words[numbers[further]]
        return numbers * WORD + np.bitwise_count((gaps - np.uint64(1)) & ~gaps)
