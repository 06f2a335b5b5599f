"""What a token's word hides: a number's value, the length of a run of one mark, an address's host.

A detail is a word in braces, as `{7}`, `{****}` or `{example.org}`. No tokeniser makes such a word.
"""

import re
from dataclasses import dataclass

import numpy as np

from dechaff.text.placeholders import Spellings, TextReader
from dechaff.text.standard import EMAIL, NUMBER, URL, fold
from dechaff.text.tokens import Tokenized, TokenSpans
from dechaff.util.arrays import Bools, Ints

DETAIL = re.compile(r"\{(\S+)\}")
LONGEST_NUMBER = 6
"""A longer one may be a telephone or account number, so its detail is only how many digits it has."""

_PLACEHOLDERS = {form for name in (NUMBER, URL, EMAIL) for form in (name, f"{name[:-1]}/>")}
_HOST = re.compile(r"(?:\w+://)?(?:[^/?#]*@)?(?:www\.)?([\w-][\w.-]*)")


@dataclass(frozen=True)
class Detailed(Tokenized):
    """Token `places[n]` also counts as `words[details[n]]`. The places are in order."""

    places: Ints
    details: Ints

    def without(self, dropped: Bools) -> "Detailed":
        rest, kept = super().without(dropped), ~dropped[self.places]
        places = self.places[kept] - np.flatnonzero(dropped).searchsorted(self.places[kept])
        return Detailed(rest.words, rest.tokens, rest.bounds, places, self.details[kept], fields=rest.fields)


def detail_of(spelling: str) -> str:
    """Take the spelling of a number, an address or a run.

    >>> [detail_of(each) for each in ("7.5", "02079460000", "****", "https://www.Example.org/a", "bo@example.org")]
    ['{7.5}', '{11-digit}', '{****}', '{example.org}', '{example.org}']
    """
    word = fold(spelling)
    if word[0].isdecimal() and "@" not in word:
        digits = sum(map(str.isdecimal, word))
        word = word if digits <= LONGEST_NUMBER else f"{digits}-digit"
    elif word.strip(word[0]) and (host := _HOST.match(word)):
        word = host[1]
    return f"{{{word}}}"


def _hides_detail(word: str) -> bool:
    return word[0] == word[1] and not word.isalnum() if len(word) == 2 else word in _PLACEHOLDERS


def with_details(text: TokenSpans, read: TextReader) -> Detailed:
    """The details are numbered after the text's own words."""
    words = text.words.copy()  # A tokeniser may still be adding to them.
    places = np.flatnonzero(np.fromiter(map(_hides_detail, words), bool, len(words))[text.tokens])
    spelt: dict[str, int] = {}
    which = np.fromiter((spelt.setdefault(each, len(spelt)) for each in Spellings(text, read).at(places)), np.int32)
    numbered: dict[str, int] = {}
    details = np.array([numbered.setdefault(detail_of(each), len(words) + len(numbered)) for each in spelt], np.int32)
    return Detailed([*words, *numbered], text.tokens, text.bounds, places, details[which], fields=text.fields)
