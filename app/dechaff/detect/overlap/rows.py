"""The test side: what each row says that the others do not. A prompt or a footer weighs nothing."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dechaff.detect.overlap.words import FIELD, RUN, Words, plain
from dechaff.text.hashing import Hashes
from dechaff.util.arrays import Bools, Ints, run_starts, span_tails

MANY_ROWS, FEWEST_ROWS = 10, 3
"""Text is shared if it stands in the first number of rows, or in half of all and at least the second."""
FEWEST_EDITED = 9
"""A row with less weight must occur word for word: in a short question, one word makes another question."""
_NEARLY_ALL = 0.95
_MOST = 255


@dataclass(frozen=True)
class Row:
    text: bytes
    weights: list[float]
    """By word."""
    core: slice
    """The words of the sentences from its first own text to its last. Empty if all its text is shared."""
    core_text: bytes
    fields: list[int]
    sentences: list[int]
    """Both say where each starts, and then the end."""


class Rows:
    """The distinct records of the test side, with a row for each form in which one is sought.

    A word weighs less the more records have it in the same run of words.
    """

    def __init__(self, records: Iterable[tuple[str, ...]]) -> None:
        numbers: dict[tuple[bytes, ...], int] = {}
        self.which = [numbers.setdefault(tuple(map(plain, forms)), len(numbers)) for forms in records]
        """By test document: its record."""
        self.records = np.array([number for forms, number in numbers.items() for _ in forms], np.int32)
        """By row."""
        self.words = words = Words([form for forms in numbers for form in forms])
        self._many = min(MANY_ROWS, max(FEWEST_ROWS, len(numbers) // 2))
        starts, stops = words.bounds[:-1], words.bounds[1:]
        sizes = stops - starts
        owners = np.repeat(self.records, sizes)
        holders = _count_holders(words.runs(), owners, max(self._many, int(_NEARLY_ALL * len(numbers))))
        holders[span_tails(words.bounds, RUN - 1)] = 0
        self._holders = np.maximum(holders, 1)
        for step in range(1, RUN):
            np.maximum(self._holders[step:], holders[:-step], out=self._holders[step:])
        prompted = holders == _MOST
        self.bodies = _cores(words, (holders > 0) & ~prompted) if prompted.any() else np.stack([starts, stops])
        """Like `cores`, but less only the text that nearly all rows share: the rows before they got a prompt."""
        self.totals = np.zeros(len(sizes))
        self._fewest = np.ones(len(sizes), np.uint8)
        if len(filled := np.flatnonzero(sizes)):
            self._fewest[filled] = np.minimum.reduceat(self._holders, words.bounds[filled])
            weights = self._weights(self._holders)
            self.totals[filled] = np.add.reduceat(weights, words.bounds[filled]) * self._fewest[filled]
        # Where two shared texts meet, as a prompt's examples do, the run is rare and yet has no word of the row's own.
        own = self._holders < self._many
        with_own = own.copy()
        for step in range(1, RUN):
            with_own[:-step] |= own[step:]
        holders *= (holders < self._many) & (with_own | np.repeat(self.totals < RUN, sizes))
        self.own_runs = holders
        """By word: how many records have the run from it on; or 0, if that is shared or the row ends first."""
        self.cores = _cores(words, holders > 0)
        """Shape (2, n_rows): the first word of each row's core, and its stop."""

    def _weights(self, holders: NDArray[np.uint8]) -> NDArray[np.float32]:
        table = np.zeros(256, np.float32)
        table[1 : self._many] = 1 / np.arange(1, self._many)
        return table[holders]

    def text(self, row: int) -> bytes:
        return self.words.between(self.words.bounds[row], self.words.bounds[row + 1])

    def __getitem__(self, row: int) -> Row:
        """Its rarest words weigh 1, so that a row with a few near copies beside it is judged like any other."""
        start, stop = self.words.bounds[row : row + 2].tolist()
        first, last = self.cores[:, row].tolist()
        return Row(
            self.words.between(start, stop),
            (self._weights(self._holders[start:stop]) * self._fewest[row]).tolist(),
            slice(first - start, last - start),
            self.words.between(first, last) if first < last else b"",
            np.flatnonzero(self.words.breaks[start : stop + 1] >= FIELD).tolist(),
            np.flatnonzero(self.words.breaks[start : stop + 1]).tolist(),
        )


def _count_holders(runs: Hashes, owners: Ints, most: int) -> NDArray[np.uint8]:
    """By word: how many records have the run from it on, up to `MANY_ROWS`; or `_MOST`, if `most` do."""
    low = np.uint64((1 << len(runs).bit_length()) - 1)
    runs &= ~low
    runs |= np.arange(len(runs), dtype=np.uint64)
    runs.sort()
    again = np.zeros(len(runs) + 1, bool)
    again[1:-1] = runs[1:] ^ runs[:-1] <= low
    repeated = np.flatnonzero(again[1:] | again[:-1])
    places, fresh = (runs[repeated] & low).view(np.int64), ~again[repeated]
    groups = np.cumsum(fresh) - 1
    counts = np.bincount(groups[fresh | run_starts(owners[places])])
    holders = np.ones(len(owners), np.uint8)
    holders[places] = np.where(counts < most, np.minimum(counts, MANY_ROWS), _MOST)[groups]
    return holders


def _cores(words: Words, own_runs: Bools) -> Ints:
    starts, stops = words.bounds[:-1], words.bounds[1:]
    cores = np.stack([starts, np.where(stops - starts < RUN, stops, starts)])
    own = np.flatnonzero(own_runs)
    before = own.searchsorted(words.bounds)
    rows = np.flatnonzero(np.diff(before))
    first, last = own[before[rows]], own[before[rows + 1] - 1]
    # The first run that is not shared is so by its last word, and the last one by its first.
    first = np.where(first > starts[rows], first + RUN - 1, first)
    last = np.where(last + RUN < stops[rows], last, last + RUN - 1)
    sentences = np.flatnonzero(words.breaks)
    cores[0, rows] = sentences[sentences.searchsorted(np.minimum(first, last), "right") - 1]
    cores[1, rows] = sentences[sentences.searchsorted(np.maximum(first, last), "right")]
    return cores
