"""The sentences, lines and paragraphs of documents. Stored decisions reach by them, so they must not change."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from dechaff.text.extents import EXTENTS
from dechaff.text.hashing import Hashes, hash_words
from dechaff.text.tokens import LINE, PARAGRAPH, TokenSpans
from dechaff.util.arrays import BLOCK, Bools, Ints, distinct, join, locate

WRAPPED = range(55, 101)
"""The widths, in characters, of a line that may have been broken in mid-sentence."""
_SAMPLED = 200
_STOPS, _UNSPACED_STOPS, _CLOSERS = ".!?؟।۔", "。", "\"')]»」』"


def sample_of(spans: Ints) -> slice:
    return slice(None, None, len(spans) // _SAMPLED + 1)


class ByWord:
    """Some tokens, looked up by their word."""

    def __init__(self, tokens: Ints, positions: Ints) -> None:
        self._keys = tokens[positions].astype(np.int64)
        self._keys <<= 32
        self._keys |= positions
        self._keys.sort()

    def of(self, words: Sequence[int]) -> Ints:
        edges = locate(self._keys, [(word << 32, word + 1 << 32) for word in words]).tolist()
        return np.sort(join([self._keys[start:stop].astype(np.int32) for start, stop in edges]), kind="stable")


class Structure:
    """Each unit is given by its edges: the first token of every one, and then the number of tokens.

    A field counts as a document, so no unit and no extent leaves it.
    """

    def __init__(
        self, text: TokenSpans, word_hashes: Callable[[], Hashes] | None = None, sentences: Ints | None = None
    ) -> None:
        """The hashes of `text.words`, and the sentences, save time where they are known."""
        self.text, self._hashes, self._sentences = text.by_field, word_hashes, sentences

    @cached_property
    def word_hashes(self) -> Hashes:
        return self._hashes() if self._hashes else hash_words(self.text.words)

    @cached_property
    def documents(self) -> Ints:
        return self.text.bounds.astype(np.int32)

    @cached_property
    def lines(self) -> Ints:
        return self._edges(self.text.lines)

    @cached_property
    def whole_lines(self) -> Ints:
        """Lines with their continuations."""
        return self._edges(self.text.lines[self.text.breaks >= LINE])

    @cached_property
    def paragraphs(self) -> Ints:
        return self._edges(self.text.lines[self.text.breaks == PARAGRAPH])

    @cached_property
    def after_stops(self) -> Ints:
        """The tokens that follow a full stop or the like, and any quote or bracket that closes with it."""
        text, last = self.text, len(self.text.tokens) - 1
        at, closers = self.positions_of(self._marks(_STOPS + _UNSPACED_STOPS)), self._marks(_CLOSERS)
        unspaced = self._marks(_UNSPACED_STOPS)[text.tokens[at]]

        def touching(at: Ints) -> Bools:
            return text.starts[np.minimum(at + 1, last)] == text.ends[at]

        for _ in range(2):
            at += touching(at) & closers[text.tokens[np.minimum(at + 1, last)]] & ~self._ends_document(at)
        return at[unspaced | ~touching(at)] + 1

    @cached_property
    def sentences(self) -> Ints:
        """One ends after a stop, with its paragraph, or with a line too short or too long to have been wrapped."""
        if self._sentences is not None:
            return self._sentences
        widths = self.text.ends[self.lines[1:] - 1] - self.text.starts[self.lines[:-1]]
        unwrapped = self.lines[1:][(widths < WRAPPED.start) | (widths >= WRAPPED.stop)]
        return distinct(join([self.after_stops, unwrapped, self.paragraphs]))

    @cached_property
    def line_starts(self) -> ByWord:
        return ByWord(self.text.tokens, self.lines[:-1])

    @cached_property
    def line_ends(self) -> ByWord:
        """The last token of each line."""
        return ByWord(self.text.tokens, self.lines[1:] - 1)

    def positions_of(self, words: Bools) -> Ints:
        """Return the tokens whose word is marked."""
        tokens, step = self.text.tokens, 4 * BLOCK
        found = (np.flatnonzero(words.take(tokens[at : at + step])) + at for at in range(0, len(tokens), step))
        return join([part.astype(np.int32) for part in found])

    def reach(self, starts: Ints, stops: Ints, extent: str) -> tuple[Ints, Ints]:
        """Widen spans of tokens to an extent. Sorted spans stay sorted, but may come to overlap."""
        back, on = EXTENTS[extent][:2]
        if back:
            edges = getattr(self, back)
            starts = edges[locate(edges, starts, "right") - 1]
        if on:
            edges = getattr(self, on)
            stops = edges[locate(edges, stops)]
        return starts, stops

    def reach_each(self, starts: Ints, stops: Ints, extents: NDArray[np.str_], which: Ints) -> tuple[Ints, Ints]:
        """Give span `m` the extent `extents[which[m]]`, in place."""
        for extent in set(extents.tolist()) - {"passage"}:
            some = np.flatnonzero((extents == extent)[which])
            starts[some], stops[some] = self.reach(starts[some], stops[some], extent)
        return starts, stops

    def unlike_extents(self, starts: Ints, stops: Ints, extents: Sequence[str]) -> list[str]:
        """Leave out each extent that takes the same as an earlier one, as far as a sample of the spans tells."""
        some, unlike = sample_of(starts), dict[bytes, str]()
        for name in dict.fromkeys(extents):
            unlike.setdefault(b"".join(side.tobytes() for side in self.reach(starts[some], stops[some], name)), name)
        return list(unlike.values())

    def _edges(self, firsts: Ints) -> Ints:
        return np.append(firsts, len(self.text.tokens)).astype(np.int32)

    def _marks(self, marks: Iterable[str]) -> Bools:
        """By word: whether it is one of these marks, or a run of one."""
        return np.isin(self.word_hashes, hash_words([mark * times for mark in marks for times in (1, 2)]))

    def _ends_document(self, at: Ints) -> Bools:
        return self.documents[locate(self.documents, at + 1)] == at + 1
