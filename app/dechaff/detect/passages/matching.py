"""Finds given passages in any text, all in one pass."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dechaff.text.hashing import Hashes, SpanHasher, hash_passages, hash_pieces, hash_words
from dechaff.text.markup import WORDS, Markup
from dechaff.text.placeholders import Spellings, TextReader, split_literal
from dechaff.text.tokens import Tokenized, TokenSpans
from dechaff.util.arrays import BLOCK, Ints, batches, join, locate, merge_spans, offsets, ranges

_WORDS_WEIGHED = 12
_SAMPLED = 250_000
_TABLE_BITS = 20
_SHIFT = np.uint64(64 - _TABLE_BITS)
_OPENING_WIDTHS = np.array([1, 2, 4, 8])


class HashedPassage(NamedTuple):
    """All that matching needs of a passage, without its words."""

    length: int
    opening: int
    words: int
    """The hashes of its first few tokens and of them all. A literal counts as its placeholder."""
    literals: int
    literal_places: tuple[int, ...]
    """The hash of its literals' spellings, and where among its tokens they stand."""


def _opening_widths(lengths: Ints) -> Ints:
    return _OPENING_WIDTHS[_OPENING_WIDTHS.searchsorted(lengths, "right") - 1]


def hash_for_matching(passages: Sequence[Sequence[str]]) -> list[HashedPassage]:
    """Each passage has one or more words. Saved models hold these hashes, so they must never change."""
    literals = {word: split for word in set().union(*passages) if (split := split_literal(word))[1]}
    tokens = list(passages)
    spellings: list[list[str]] = [[]] * len(passages)
    places: list[tuple[int, ...]] = [()] * len(passages)
    for number, words in enumerate(passages):
        if literals and (own := tuple(at for at, word in enumerate(words) if word in literals)):
            tokens[number] = [literals[word][0] if word in literals else word for word in words]
            spellings[number], places[number] = [literals[words[at]][1] for at in own], own
    lengths = np.fromiter(map(len, passages), np.int64, len(passages))
    openings = [words[:width] for words, width in zip(tokens, _opening_widths(lengths).tolist(), strict=True)]
    hashes = (hash_passages(each).tolist() for each in (openings, tokens, spellings))
    return list(map(HashedPassage, lengths.tolist(), *hashes, places))


class _HashIndex:
    """Passages by a hash, which several may share."""

    def __init__(self, hashes: Hashes, members: Ints) -> None:
        order = np.argsort(hashes)
        self._hashes, self._members = hashes[order], members[order]

    def look_up(self, hashes: Hashes, starts: Ints) -> tuple[Ints, Ints]:
        """Pair each start with every passage that has its hash."""
        firsts = self._hashes.searchsorted(hashes)
        counts = self._hashes.searchsorted(hashes, "right") - firsts
        return self._members[ranges(firsts, counts)], np.repeat(starts, counts)


class _Openings:
    """Passages looked up by the hash of their first `width` words."""

    def __init__(self, hashes: Hashes, members: Ints, width: int) -> None:
        self._width, self._index = width, _HashIndex(hashes, members)
        self._possible = np.zeros(1 << _TABLE_BITS, bool)
        self._possible[hashes >> _SHIFT] = True

    def candidates(self, hasher: SpanHasher) -> tuple[Ints, Ints]:
        windows = hasher.windows(self._width)
        starts = np.flatnonzero(self._possible.take((windows >> _SHIFT).view(np.int64)))
        return self._index.look_up(windows[starts], starts)


class _Literals:
    """Tells apart passages that differ only in their literals.

    The first of them leads: its tokens are matched for them all, so a list of 10,000 URLs costs what one does.
    """

    def __init__(self, passages: Sequence[HashedPassage]) -> None:
        firsts: dict[object, int] = {}
        leaders = (firsts.setdefault((p.words, p.literal_places or n), n) for n, p in enumerate(passages))
        self.leaders = np.fromiter(leaders, np.int64, len(passages))
        self._counts = np.array([len(passage.literal_places) for passage in passages], np.int64)
        self._places = np.array([place for passage in passages for place in passage.literal_places], np.int64)
        self._firsts, members = offsets(self._counts), np.flatnonzero(self._counts)
        hashes = np.array([passage.literals for passage in passages], np.uint64) + self.leaders.astype(np.uint64)
        self._index = _HashIndex(hashes[members], members)

    def narrow(self, which: Ints, starts: Ints, markup: Markup, spellings: Spellings) -> tuple[Ints, Ints]:
        """Turn the matches of leaders into those of the passages whose literals stand there."""
        if not len(self._places):
            return which, starts
        literal = self._counts[which] > 0
        leaders, counts = which[literal], self._counts[which[literal]]
        positions = (
            np.repeat(markup.bare(starts[literal]), counts) + self._places[ranges(self._firsts[leaders], counts)]
        )
        hashes = hash_pieces(spellings.hashes(markup.position(positions)), counts) + leaders.astype(np.uint64)
        members, found = self._index.look_up(hashes, starts[literal])
        return join([which[~literal], members]), join([starts[~literal], found])


class Matcher:
    """Holds passages. Two are the same if their 64-bit hashes are."""

    def __init__(self, passages: Sequence[HashedPassage]) -> None:
        self.lengths = np.array([passage.length for passage in passages], np.int64)
        self._hashes = np.array([passage.words for passage in passages], np.uint64)
        self._literals = _Literals(passages)
        self._of_markup = np.flatnonzero(np.isin(self._hashes, hash_passages([[word] for word in WORDS])))
        leaders = np.flatnonzero(self._literals.leaders == np.arange(len(passages)))
        openings = np.array([passage.opening for passage in passages], np.uint64)[leaders]
        widths = _opening_widths(self.lengths[leaders])
        self._openings = [_Openings(openings[widths == w], leaders[widths == w], w) for w in set(widths.tolist())]

    def find(self, corpus: Tokenized, word_hashes: Hashes, spellings: Spellings) -> tuple[Ints, Ints]:
        """Return which passage each match is of, and its first token, sorted by both."""
        markup, (which, starts) = corpus.markup, self.candidates(corpus.bare, word_hashes)
        which, starts = self._literals.narrow(which, markup.position(starts), markup, spellings)
        if len(self._of_markup):
            hashes = SpanHasher(word_hashes[corpus.tokens[markup.positions]]).windows(1)
            own, at = _HashIndex(self._hashes[self._of_markup], self._of_markup).look_up(hashes, markup.positions)
            which, starts = join([which, own]), join([starts, at])
        keys = np.sort(which.astype(np.int64) << 32 | starts)
        return keys >> 32, keys.astype(np.int32)

    def candidates(self, corpus: Tokenized, word_hashes: Hashes) -> tuple[Ints, Ints]:
        """Return the matches of tokens alone, whatever their spelling, in no order."""
        found: list[tuple[Ints, Ints]] = []
        for first, last in batches(corpus.bounds, BLOCK) if self._openings else ():
            origin = corpus.bounds[first]
            bounds = corpus.bounds[first : last + 1] - origin
            hasher = SpanHasher(word_hashes.take(corpus.tokens[origin : origin + bounds[-1]]))
            for openings in self._openings:
                which, starts = openings.candidates(hasher)
                stops = starts + self.lengths[which]
                fits = stops <= bounds[locate(bounds, starts, "right")]
                which, starts = which[fits], starts[fits]
                same = hasher.spans(starts, stops[fits]) == self._hashes[which]
                found.append((which[same], starts[same] + origin))
        return join([which for which, _ in found]), join([starts for _, starts in found])


class Searcher:
    """Looks for passages in one corpus."""

    def __init__(self, corpus: TokenSpans, read: TextReader = lambda _: (), word_hashes: Hashes | None = None) -> None:
        """Only passages with literals need `read`."""
        self._corpus, self.spellings = corpus, Spellings(corpus, read)
        self._given_hashes = word_hashes
        self._latest: tuple[list[str], Ints] | None = None

    @cached_property
    def word_hashes(self) -> Hashes:
        return hash_words(self._corpus.words) if self._given_hashes is None else self._given_hashes

    @cached_property
    def _bare(self) -> Tokenized:
        return self._corpus.bare

    @cached_property
    def _frequencies(self) -> Ints:
        """Roughly, from a sample."""
        return np.bincount(
            self._corpus.tokens[:: len(self._corpus.tokens) // _SAMPLED + 1], minlength=len(self._corpus.words)
        )

    def find_one(self, words: Sequence[str]) -> Ints:
        """The latest answer is kept, since a page asks for it several times, and so does a decision on it."""
        if self._latest is None or self._latest[0] != list(words):
            tokens, markup = [split_literal(word)[0] for word in words], self._corpus.markup
            starts = (
                self._find(self._corpus, tokens) if len(words) == 1 else markup.position(self._find(self._bare, tokens))
            )
            literals = _Literals(hash_for_matching([words]))
            self._latest = list(words), literals.narrow(np.zeros_like(starts), starts, markup, self.spellings)[1]
        return self._latest[1]

    def _find(self, corpus: Tokenized, words: Sequence[str]) -> Ints:
        """Look only round the occurrences of the passage's rarest word."""
        opening = words[:_WORDS_WEIGHED]
        known = {corpus.words[n]: n for n in np.flatnonzero(np.isin(self.word_hashes, hash_words(opening))).tolist()}
        if not known.keys() >= set(opening):
            return np.zeros(0, np.int32)
        numbers = [known[word] for word in opening]
        rarest, *rest = np.argsort(self._frequencies[numbers]).tolist()
        # Block by block, the comparison's result stays in the cache.
        possible, step = corpus.tokens[rarest:][: max(len(corpus.tokens) - len(words) + 1, 0)], 4 * BLOCK
        blocks = range(0, len(possible), step)
        starts = join([np.flatnonzero(possible[at : at + step] == numbers[rarest]) + at for at in blocks])
        for place in rest:
            starts = starts[corpus.tokens[starts + place] == numbers[place]]
        if len(words) > 1:
            starts = starts[starts + len(words) <= corpus.bounds[locate(corpus.bounds, starts, "right")]]
        if len(words) == len(opening):
            return starts.astype(np.int32)
        starts, stops = merge_spans(starts, starts + len(words))
        positions = ranges(starts, stops - starts)
        nearby = Tokenized(corpus.words, corpus.tokens[positions], offsets(stops - starts))
        _, found = Matcher(hash_for_matching([words])).candidates(nearby, self.word_hashes)
        return positions[found].astype(np.int32)
