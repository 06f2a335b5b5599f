"""The real words of texts, numbers included, and the measure of what one text has that another lacks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from dechaff.text.hashing import Hashes, SpanHasher, code_points, hash_words
from dechaff.text.standard import boundaries, fold, is_wordy
from dechaff.util.arrays import Bools, Ints, distinct, offsets, ranges

RUN = 3
"""A word counts as inside another text if it stands in a run of this many words that the other has too."""
MAX_OUTSIDE = 0.1
"""The share of its words that a copy may have outside the keeper."""
_SPELT_NUMBERS = hash_words(["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"])
"""English news spells these out where its templates otherwise have digits."""


@dataclass(frozen=True)
class Words:
    """Text `t` is `values[bounds[t]:bounds[t + 1]]`. A value is a word's hash, which is odd for a number."""

    values: NDArray[np.uint32]
    bounds: Ints

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __getitem__(self, text: int) -> NDArray[np.uint32]:
        return self.values[self.bounds[text] : self.bounds[text + 1]]

    @cached_property
    def sizes(self) -> Ints:
        return np.diff(self.bounds)

    @cached_property
    def owners(self) -> Ints:
        """By word: its text."""
        return np.repeat(np.arange(len(self)), self.sizes)

    @cached_property
    def hasher(self) -> SpanHasher:
        return SpanHasher(self.values)

    def take(self, texts: Ints) -> "Words":
        sizes = self.sizes[texts]
        return Words(self.values.take(ranges(self.bounds[texts], sizes)), offsets(sizes))

    def only(self, marked: Bools) -> "Words":
        kept = np.flatnonzero(marked)
        return Words(self.values.take(kept), kept.searchsorted(self.bounds))

    def wordy(self, marked: Bools) -> "Words":
        """Keep the marked tokens, and all those of a text that has none marked."""
        kept = self.only(marked)
        wordless = (kept.sizes == 0) & (self.sizes > 0)
        return self.only(marked | np.repeat(wordless, self.sizes)) if wordless.any() else kept

    def count(self, marked: Bools) -> Ints:
        """Count each text's marked words."""
        return np.diff(np.flatnonzero(marked).searchsorted(self.bounds))

    def hashes(self) -> Hashes:
        return self.hasher.spans(self.bounds[:-1], self.bounds[1:])

    def runs(self, width: int) -> tuple[Ints, Hashes]:
        """Return the start and hash of every run of `width` words within one text."""
        starts = ranges(self.bounds[:-1], np.maximum(self.sizes - width + 1, 0))
        return starts, self.hasher.windows(width).take(starts)

    def contains(self, text: int, part: NDArray[np.uint32]) -> bool:
        return part.tobytes() in self[text].tobytes()


def _are_numbers(hashes: Hashes, initials: NDArray[np.uint32]) -> Bools:
    digits = [code for code in distinct(initials.astype(np.int32)).tolist() if chr(code).isdecimal()]
    return np.isin(initials, digits) | np.isin(hashes, _SPELT_NUMBERS)


def real_words(texts: Sequence[str]) -> Words:
    """Hash each word as written, but for case and Unicode form. Punctuation counts only where there is no word."""
    folded = [fold(text) for text in texts]
    joined = "\n".join(["", *folded, ""])
    codes = code_points(joined)
    starts, ends = boundaries(joined, codes)
    hashes, initials = SpanHasher(codes).spans(starts, ends), codes.take(starts)
    values = (hashes >> np.uint64(32)).astype(np.uint32) & ~np.uint32(1) | _are_numbers(hashes, initials)
    tokens = Words(values, starts.searchsorted(offsets(np.fromiter(map(len, folded), np.int64, len(folded)) + 1) + 1))
    return tokens.wordy(is_wordy(initials))


def runs_found(texts: Words, others: Words, width: int, partners: Ints | None = None) -> Bools:
    """Mark the words that start a run which the text's partner among `others` has too.

    Unless `partners` names them by text, that is the one in the same place, or the only one.
    """

    def keyed(words: Words, numbers: Ints | None = None) -> tuple[Ints, Hashes]:
        starts, hashes = words.runs(width)
        if len(others) > 1:
            bits, owners = len(others).bit_length(), words.owners.take(starts)
            owners = owners if numbers is None else numbers.take(owners)
            hashes = hashes >> np.uint64(bits) | owners.astype(np.uint64) << np.uint64(64 - bits)
        return starts, hashes

    (starts, sought), known = keyed(texts, partners), np.sort(keyed(others)[1])
    found = np.zeros(len(texts.values), bool)
    if len(known):
        found[starts] = known.take(known.searchsorted(sought), mode="clip") == sought
    return found


def outside(texts: Words, keepers: Words, partners: Ints | None = None) -> Bools:
    """Mark the words that would be lost if each text were dropped for its partner among the keepers."""
    inside = np.zeros(len(texts.values), bool)
    widths = np.minimum(texts.sizes, RUN)
    for width in set(widths.tolist()) - {0}:
        found = runs_found(texts, keepers, width, partners) & np.repeat(widths == width, texts.sizes)
        for step in range(width):
            inside[step:] |= found[: len(found) - step]
    return ~inside


def share_of(texts: Words, marked: Bools) -> NDArray[np.float64]:
    return texts.count(marked) / np.maximum(texts.sizes, 1)
