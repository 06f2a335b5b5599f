"""A sample of a corpus, with the measures by which a shape is told from prose. None knows a word of any language."""

import re
from collections.abc import Iterator

import numpy as np

from dechaff.text.excerpt import excerpt
from dechaff.text.hashing import Hashes, SpanHasher
from dechaff.text.structure import Structure
from dechaff.text.tokens import TokenSpans
from dechaff.util.arrays import Floats, Ints, distinct, offsets, ranges, run_starts

SAMPLE_TOKENS = 1_000_000
PLACED, EDGE, PLACED_DOCUMENTS = 0.85, 0.25, 12
"""Text has a place if this share of its uses lie in the first, or the last, quarter of at least so many documents."""
TEMPLATED, COMMON_PAIR = 0.35, 0.15
"""Spans follow a template if this share of a typical one is pairs of words that this share of them hold."""
_JUDGED = 200

MARK = re.compile(r"[\W_]{1,3}")
PROSE_MARK = re.compile(r"[,;'\"()\-/&$%£€—–«»。、「」،؟।¿¡]|[.!?]+")


def is_sign(word: str) -> bool:
    """Tell a mark that prose does not use."""
    return bool(MARK.fullmatch(word)) and not PROSE_MARK.fullmatch(word)


class Survey:
    def __init__(self, corpus: TokenSpans) -> None:
        self.text = text = survey_sample(corpus)
        self.structure = Structure(text)
        self.is_mark = np.array([MARK.fullmatch(word) is not None for word in text.words], bool)
        numbers: dict[str, int] = {}
        single = (
            word[0] if mark and word[0] == word[-1] else word
            for word, mark in zip(text.words, self.is_mark.tolist(), strict=True)
        )
        self.plain = np.array([numbers.setdefault(word, len(numbers)) for word in single], np.int64)[text.tokens]
        """The tokens as numbers in `plain_words`, in which a run of one mark is that mark."""
        self.plain_words = list(numbers)
        self.uses, self.is_sign = np.bincount(self.plain), np.array(list(map(is_sign, numbers)), bool)
        """By word of `plain_words`."""
        self.hasher = SpanHasher(self.plain + 1)
        self._documents = np.repeat(np.arange(len(text), dtype=np.int32), np.diff(text.bounds))

    def count_documents(self, positions: Ints) -> int:
        return len(distinct(self._documents[positions]))

    def places(self, positions: Ints) -> Floats:
        """Return how far into its document each token stands, from 0 to 1."""
        firsts, lasts = (self.text.bounds[self._documents[positions] + step] for step in (0, 1))
        return (positions - firsts) / (lasts - firsts)

    def recurring(self, starts: Ints, stops: Ints, least: float, most: int | None = None) -> Iterator[Ints]:
        """For each run of words that these spans have in `least` documents, give the indices of its spans.

        Past `most` runs, those in fewest documents are left out.
        """
        hashes = self.hasher.spans(starts, stops)
        # With the indices in the low bits, a plain sort is several times as fast as a stable `argsort`.
        keys = np.sort(hashes >> np.uint64(24) << np.uint64(24) | np.arange(len(starts), dtype=np.uint64))
        order, fresh = (keys & np.uint64((1 << 24) - 1)).view(np.int64), run_starts(keys.view(np.int64) >> 24)
        edges = np.append(np.flatnonzero(fresh), len(order))
        documents = np.diff(offsets(fresh | run_starts(self._documents[starts[order]]))[edges])
        groups = np.flatnonzero(documents >= least)
        groups = np.sort(groups[np.argsort(-documents[groups], kind="stable")[:most]])
        return (order[edges[group] : edges[group + 1]] for group in groups.tolist())

    def spell(self, starts: Ints, size: int) -> tuple[str, ...]:
        """Return the words at these starts, with a run of marks only where nearly all have one."""
        tokens = self.text.tokens[spread(starts)[:, None] + np.arange(size)]
        usual = np.sort(tokens, axis=0)[len(tokens) // 2]
        alike, plain = (tokens == usual).mean(axis=0) >= 0.9, self.plain[starts[0] : starts[0] + size]
        return tuple(self.text.words[usual[n]] if alike[n] else self.plain_words[plain[n]] for n in range(size))

    def is_placed(self, positions: Ints) -> bool:
        places = self.places(spread(positions))
        share = max((places < EDGE).mean(), (places > 1 - EDGE).mean())
        return bool(share >= PLACED) and self.count_documents(positions) >= PLACED_DOCUMENTS

    def is_templated(self, starts: Ints, stops: Ints, least: float = TEMPLATED) -> bool:
        starts, sizes = spread(starts), spread(stops - starts)
        owners, at = np.repeat(np.arange(len(starts)), sizes - 1), ranges(starts, sizes - 1)
        pairs, kinds = np.unique(self.plain[at] << 32 | self.plain[at + 1], return_inverse=True)
        holders = np.bincount(distinct(kinds << 32 | owners) >> 32, minlength=len(pairs))
        common = holders[kinds] >= max(3, COMMON_PAIR * len(starts))
        shares = (np.bincount(owners, common, len(starts)) + 1) / sizes
        return bool(np.median(shares) >= least)


def spread(values: Ints) -> Ints:
    """Return enough of the values to judge them by, from all along."""
    return values[:: len(values) // _JUDGED + 1]


def count_among(ordered: Hashes, key: np.uint64) -> int:
    return int(ordered.searchsorted(key, "right") - ordered.searchsorted(key))


def survey_sample(text: TokenSpans) -> TokenSpans:
    """Draw documents at random. A long one gives only its start, so that it cannot fill the sample."""
    if len(text.tokens) <= SAMPLE_TOKENS:
        return text
    sizes = np.minimum(np.diff(text.bounds), SAMPLE_TOKENS // 50)
    order = np.random.default_rng(0).permutation(len(text))
    chosen = np.sort(order[np.cumsum(sizes[order]) <= SAMPLE_TOKENS])
    return excerpt(text, chosen, sizes[chosen])
