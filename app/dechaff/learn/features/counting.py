"""Counts words and pairs, a range of first words at a time: so the work needs little room, and suits threads.

A feature has a code. That of a pair is `first * kinds + second`, and that of a word is `word - kinds`, below zero.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csc_matrix

from dechaff.text.details import Detailed
from dechaff.text.tokens import Tokenized
from dechaff.util.arrays import Bools, Ints, batches, join, offsets, run_starts

OPENING, CLOSING = "(opening)", "(closing)"
"""A title or lead tells the topic, and an ending the verdict. No tokeniser makes these words."""
OPENING_TOKENS = 20
SHORT, CLOSING_PART = 100, 3
"""The closing is the last third of what follows the first hundred tokens."""
BLOCK_TOKENS, MOST_BLOCKS = 1 << 17, 32
"""Each block costs a look at every token and every document."""
_TOKENS_A_DOCUMENT = 4
_SAMPLE, _STRETCH = 1 << 16, 1 << 18
_KEY_BITS = 63


class Counter:
    """With `ends`, a word near either end of a document is counted again, as a pair with `OPENING` or `CLOSING`, and
    a token that has a detail is counted again as that, alone and in its pairs."""

    def __init__(self, text: Tokenized, *, pairs: bool, ends: bool) -> None:
        self._text, self._pairs, self._ends = text, pairs, ends
        self.kinds = len(text.words) + 2
        """`OPENING` and `CLOSING` are numbered after the text's own words."""
        self._places = self.details = join([])
        if ends and isinstance(text, Detailed):
            self._places, self.details = text.places, text.details
        self.is_detail = np.zeros(self.kinds, bool)
        self.is_detail[self.details] = True
        self._bits = len(text).bit_length()
        lengths, self._edges = np.diff(text.bounds), text.by_field.bounds
        self._openings = text.bounds[:-1] + OPENING_TOKENS
        self._closings = text.bounds[1:] - np.maximum(lengths - SHORT, 0) // CLOSING_PART

    def ranges(self) -> list[tuple[int, int]]:
        """Part the words into ranges of about as many tokens. They depend on the text alone, and not on the machine."""
        tokens = self._text.tokens
        count = np.clip(len(tokens) // max(BLOCK_TOKENS, _TOKENS_A_DOCUMENT * len(self._text)), 1, MOST_BLOCKS)
        stride = 1 + len(tokens) // _SAMPLE
        sizes = offsets(np.bincount(join([tokens[::stride], self.details[::stride]]), minlength=self.kinds))
        widest = (1 << _KEY_BITS - self._bits) // (self.kinds + 1)  # So that a pair and its document fit one number.
        even = batches(sizes, 1 + sizes[-1] // count)
        return [(low, min(low + widest, stop)) for start, stop in even for low in range(start, stop, widest)]

    def count(self, words: tuple[int, int]) -> tuple[Ints, csc_matrix]:
        """Return the codes of the features that begin with these words, in order, and their counts by document.

        One sort of numbers that hold feature and document together gives the matrix by column.
        """
        low, high = words
        keys = np.concatenate(list(self._keys(low, high)))
        keys.sort()
        keys = keys[keys.searchsorted(0) :]  # A field's last token begins no pair.
        cells = np.flatnonzero(run_starts(keys))
        counts = np.empty(len(cells), np.float32)
        np.subtract(cells[1:], cells[:-1], out=counts[:-1])
        counts[-1:], keys = len(keys) - cells[-1:], keys.take(cells)
        documents = keys.astype(np.int32) & np.int32((1 << self._bits) - 1)
        keys >>= self._bits
        columns = np.flatnonzero(run_starts(keys))
        codes, width = keys[columns], high - low
        codes += np.where(codes < width, low - self.kinds, low * self.kinds - width)
        bounds = np.append(columns, len(cells)).astype(np.int32)
        return codes, csc_matrix((counts, documents, bounds), shape=(len(self._text), len(codes)))

    def _keys(self, low: int, high: int) -> Iterator[Ints]:
        tokens, bits = self._text.tokens, self._bits

        def stems(firsts: Ints, documents: Ints) -> Ints:
            """Adding a second word, shifted, makes the key of a pair."""
            return (firsts.astype(np.int64) * self.kinds + (high - low - low * self.kinds)) << bits | documents

        own, detailed = _within(tokens, low, high), _within(self.details, low, high)
        for places, words in ((own, tokens.take(own)), (self._places[detailed], self.details[detailed])):
            documents = self._documents(places)
            yield (words.astype(np.int64) - low) << bits | documents
            if self._pairs or self._ends:
                begun = stems(words, documents)
            if self._pairs:
                following = tokens.take(places + 1, mode="clip").astype(np.int64)
                following <<= bits
                following += begun
                following[_among(places, self._edges - 1)] = -1
                yield following
            if self._ends:
                yield begun[places < self._openings[documents]] + (self.kinds - 2 << bits)
                yield begun[places >= self._closings[documents]] + (self.kinds - 1 << bits)
        if self._pairs:
            led = _within(self._before_details, low, high)
            begun = stems(self._before_details[led], self._documents(self._places[led]))
            yield begun + (self.details[led].astype(np.int64) << bits)

    def _documents(self, places: Ints) -> Ints:
        return np.repeat(np.arange(len(self._text)), np.diff(places.searchsorted(self._text.bounds)))

    @cached_property
    def _before_details(self) -> Ints:
        """The word before each, or -1 at the start of a field."""
        words = self._text.tokens[self._places - 1]
        words[_among(self._places, self._edges)] = -1
        return words


def spelt(code: int, words: Sequence[str]) -> str:
    """`words` are the text's, and then the two marks."""
    return words[code] if code < 0 else " ".join(words[word] for word in divmod(code, len(words)))


def detail_in(codes: Ints, is_detail: Bools) -> Ints:
    """Return the detail that each feature is or holds, or -1."""
    firsts, seconds = np.divmod(codes, len(is_detail))
    return np.where(is_detail[seconds], seconds, np.where(is_detail[firsts], firsts, -1))


def _within(values: Ints, low: int, high: int) -> Ints:
    """Find the values in a range, a stretch at a time, which stays in the processor's cache."""
    stretches = ((start, values[start : start + _STRETCH]) for start in range(0, len(values), _STRETCH))
    return join([np.flatnonzero((some >= low) & (some < high)) + start for start, some in stretches])


def _among(ordered: Ints, values: Ints) -> Ints:
    """Return where those of `values` stand that are in `ordered`."""
    places = ordered.searchsorted(values)
    return places[ordered.take(places, mode="clip") == values] if len(ordered) else places[:0]
