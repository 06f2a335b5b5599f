"""Turns texts into word numbers and offsets, with either tokeniser."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from dechaff.arrays import batches, offsets
from dechaff.errors import check_choice
from dechaff.text import standard, thesis
from dechaff.text.hashing import SpanHasher, code_points
from dechaff.text.tokenized import Ints, Tokenized

_BATCH_CHARACTERS = 1 << 17
_CACHE_BITS = 20


@dataclass(frozen=True)
class Located(Tokenized):
    """Token `t` stands at `starts[t]:ends[t]` in its document, in code points."""

    starts: Ints
    ends: Ints

    def words_at(self, start: int, stop: int) -> list[str]:
        return [self.words[token] for token in self.tokens[start:stop].tolist()]


def concatenate(words: list[str], parts: Sequence[Located]) -> Located:
    """Join parts that one tokeniser made."""

    def joined(arrays: list[Ints]) -> Ints:
        return np.concatenate([np.zeros(0, np.int32), *arrays], dtype=np.int32)

    return Located(
        words,
        joined([part.tokens for part in parts]),
        offsets(joined([np.diff(part.bounds) for part in parts])),
        joined([part.starts for part in parts]),
        joined([part.ends for part in parts]),
    )


class Tokenizer:
    """Numbers words in the order in which it meets them, carrying on from `words`. For one thread at a time."""

    def __init__(self, name: str = "standard", words: Sequence[str] = ()) -> None:
        scanners = {"standard": self._scan_standard, "thesis": self._scan_thesis}
        check_choice("tokeniser", name, scanners)
        self._scan = scanners[name]
        self.words = list(words)
        self._numbers = {word: number for number, word in enumerate(self.words)}
        # Spellings met before, by hash, so that Python sees each about once and not once a token.
        self._cached_hashes = np.zeros(1 << _CACHE_BITS, np.uint64)
        self._cached_numbers = np.zeros(1 << _CACHE_BITS, np.int32)

    def __call__(self, texts: Sequence[str]) -> Located:
        lengths = np.fromiter(map(len, texts), np.int64, len(texts)) + 1
        groups = batches(offsets(lengths), _BATCH_CHARACTERS)
        return concatenate(self.words, [self._scan(texts[a:b], lengths[a:b]) for a, b in groups])

    def _number(self, word: str) -> int:
        number = self._numbers.setdefault(word, len(self.words))
        if number == len(self.words):
            self.words.append(word)
        return number

    def _scan_thesis(self, texts: Sequence[str], _: Ints) -> Located:
        scans = [thesis.scan(text) for text in texts]
        return Located(
            self.words,
            np.array([self._number(word) for words, _, _ in scans for word in words], np.int32),
            offsets(np.array([len(words) for words, _, _ in scans])),
            np.array([start for _, starts, _ in scans for start in starts], np.int32),
            np.array([end for _, _, ends in scans for end in ends], np.int32),
        )

    def _scan_standard(self, texts: Sequence[str], lengths: Ints) -> Located:
        text = "\n".join(["", *texts, ""])
        codes = code_points(text)
        starts, ends = standard.boundaries(text, codes)
        hashes = SpanHasher(codes).spans(starts, ends)
        slots = (hashes >> np.uint64(64 - _CACHE_BITS)).view(np.int64)
        tokens = self._cached_numbers.take(slots)

        missed = np.flatnonzero(self._cached_hashes.take(slots) != hashes)
        _, first, which = np.unique(hashes[missed], return_index=True, return_inverse=True)
        new = np.sort(missed[first])
        spans = zip(starts[new].tolist(), ends[new].tolist(), strict=True)
        tokens[new] = [self._number(standard.word_of(text[start:end])) for start, end in spans]
        tokens[missed] = tokens[missed[first]][which]
        self._cached_hashes[slots[new]] = hashes[new]
        # Two new spellings may share a slot: the number must be that of the one whose hash won it.
        new = new[self._cached_hashes[slots[new]] == hashes[new]]
        self._cached_numbers[slots[new]] = tokens[new]

        origins = offsets(lengths) + 1
        bounds = starts.searchsorted(origins)
        origin = np.repeat(origins[:-1], np.diff(bounds))
        return Located(self.words, tokens, bounds, starts - origin, ends - origin)


def tokenize(texts: Sequence[str], tokenizer: str = "standard") -> Located:
    return Tokenizer(tokenizer)(texts)


def words_of(text: str, tokenizer: str = "standard") -> list[str]:
    located = tokenize([text], tokenizer)
    return located.words_at(0, len(located.tokens))


def checked_texts(texts: Iterable[str]) -> Iterator[str]:
    """Pass on what a program gave as its texts, refusing a lone string and anything that is not one."""
    if isinstance(texts, str | bytes) or hasattr(texts, "columns"):
        raise TypeError("Expected a list of strings, or one column of a table.")
    for position, text in enumerate(texts):
        if not isinstance(text, str):
            raise TypeError(f"Text {position} is {text!r:.40}, not a string. Fill in missing texts with ''.")
        yield text
