"""A run of tokens. Its selector is its words, one a line; or, in a saved model, their hashes."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from dechaff.cleaning.kinds.base import ItemKind, Searchable, Spans
from dechaff.detect.passages.matching import HashedPassage, Matcher, hash_for_matching
from dechaff.detect.passages.maximal import item_ids
from dechaff.text.extents import EXTENTS
from dechaff.text.hashing import hash_passages
from dechaff.text.placeholders import parse_passages
from dechaff.util.arrays import Ints, join

_FEW = 10
"""Up to so many passages, a search for each is quicker than one pass for all."""
# A `HashedPassage`: its length, its three hashes, and the places of its literals.
_HASH = re.compile(r"[1-9a-f][0-9a-f]{0,6}( [0-9a-f]{1,16}){3}( [0-9a-f]{1,7})*")


class Passage(ItemKind):
    name, plural = "passage", "passages"
    listed, quotes_text = False, True
    extents = tuple(EXTENTS)

    def matcher(self, selectors: Sequence[str]) -> Callable[[Searchable], Spans]:
        return partial(_match, Matcher(_hashes(selectors)))

    def match(self, selectors: Sequence[str], corpus: Searchable) -> Spans:
        if len(selectors) > _FEW:
            return super().match(selectors, corpus)
        found = [corpus.searcher.find_one(words_of(selector)) for selector in selectors]
        which, starts = np.repeat(np.arange(len(found)), [len(starts) for starts in found]), join(found)
        lengths = np.array([self.length(selector) for selector in selectors], np.int32)
        return which, *corpus.text.markup.spans(starts, lengths[which])

    def item_ids(self, selectors: Sequence[str]) -> Ints:
        return item_ids(hash_passages([words_of(selector) for selector in selectors]))

    def length(self, selector: str) -> int:
        return selector.count("\n") + 1

    def hashed(self, selectors: Sequence[str]) -> list[str]:
        return [" ".join(f"{number:x}" for number in (*each[:-1], *each.literal_places)) for each in _hashes(selectors)]

    def to_fields(self, selectors: Sequence[str], texts: Sequence[str], tokenizer: str) -> list[dict[str, Any]]:
        """The text says it all, but for the odd passage whose tokens depended on what stood beside it."""
        return [
            {"hash": selector}
            if parse_hash(selector)
            else {}
            if selector_of(words) == selector
            else {"words": words_of(selector)}
            for selector, words in zip(selectors, parse_passages(texts, tokenizer), strict=True)
        ]


def selector_of(words: Sequence[str]) -> str:
    return "\n".join(words)


def words_of(selector: str) -> list[str]:
    return selector.split("\n")


def parse_hash(selector: str) -> HashedPassage | None:
    """Return None if the selector is not a valid hash."""
    if _HASH.fullmatch(selector):
        length, opening, words, literals, *places = (int(number, 16) for number in selector.split())
        if max(places, default=0) < length:
            return HashedPassage(length, opening, words, literals, tuple(places))
    return None


def _hashes(selectors: Sequence[str]) -> list[HashedPassage]:
    given = [parse_hash(selector) for selector in selectors]
    made = iter(hash_for_matching([words_of(each) for each, known in zip(selectors, given, strict=True) if not known]))
    return [known or next(made) for known in given]


def _match(matcher: Matcher, corpus: Searchable) -> Spans:
    which, starts = matcher.find(corpus.text, corpus.searcher.word_hashes, corpus.searcher.spellings)
    return which, *corpus.text.markup.spans(starts, matcher.lengths[which])


KIND = Passage()
