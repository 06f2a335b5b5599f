"""Texts as bytes in which only words, breaks and arithmetic are left, cheap enough to make of a whole training set.

A byte above the space belongs to a word. Those below it are breaks and operators.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from dechaff.text import standard
from dechaff.text.hashing import Hashes
from dechaff.util.arrays import Ints, offsets

SENTENCE, LINE, FIELD, TEXT = 1, 2, 3, 4
"""What a break ends. Each is also a break of the kinds before it."""
RUN = 4
"""Texts are searched by runs of this many words."""

_BETWEEN_FIELDS = "\x1f"
_OPERATORS = "+-*/^=<>"
_SIGNS = (
    dict.fromkeys(".?!:", SENTENCE)
    | dict.fromkeys("\r\n", LINE)
    | {_BETWEEN_FIELDS: FIELD}
    | {sign: code for code, sign in enumerate(_OPERATORS, 16)}
)
_PLAIN = bytes(ord(c.lower()) if c.isalnum() else _SIGNS.get(c, 32) for c in map(chr, range(128))) + bytes(
    range(128, 256)
)
_NO_WORD = bytes(range(33))
_SPACED = bytes.maketrans(_NO_WORD, b" " * len(_NO_WORD))
_SUM = re.compile(rb"\d[\d\x01]*(?: *[\x10-\x17]+ *\d+(?:\x01\d+)?)+")
# It takes spaces and punctuation along, so that a Russian sentence is one match and not one for each word.
_NOT_ASCII = re.compile(r"[^\x00-\x7f][^A-Za-z]*")
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_MIX = np.array([0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93, 0xC2B2AE3D27D4EB4F], np.uint64)


class _Folding(dict[int, str]):
    """A table for `str.translate` that fills as characters are met."""

    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", standard.fold(chr(code)))
        self[code] = "".join(map(_spelt, parts))
        return self[code]


def _spelt(character: str) -> str:
    kind = standard.kind_of(character)
    if character.isascii():
        return character
    if kind == standard.SINGLE or unicodedata.category(character) == "So":
        return f" {character} "
    return " " if kind in (standard.SPACE, standard.PUNCTUATION) else character


# Turkish loses the dot of an i in capitals, and gains one.
_FOLDING = _Folding(str.maketrans({"。": ".", "×": "*", "÷": "/", "−": "-", "ı": "i", "İ": "i", "\u0307": ""}))


def as_record(texts: Iterable[str]) -> str:
    """Join the texts of one record so that they can be told apart."""
    return _BETWEEN_FIELDS.join(texts)


def plain(text: str) -> bytes:
    if not text.isascii():
        text = _NOT_ASCII.sub(lambda run: run[0].translate(_FOLDING), text)
    return text.encode().translate(_PLAIN)


def split(text: bytes) -> list[bytes]:
    return text.translate(_SPACED).split()


def offset_of(text: str, word: int) -> int:
    """Return the character at which a word starts, the first being word 0."""
    return bisect_right(range(len(text)), word, key=lambda at: len(split(plain(text[: at + 1]))))


def letters(text: bytes) -> bytes:
    return text.translate(None, _NO_WORD)


def sums(text: bytes) -> set[bytes]:
    return {found.translate(None, b" \x01") for found in _SUM.findall(text)}


def size(words: Sequence[bytes]) -> float:
    """Count words. A character of a script without spaces says about half as much as one."""
    return sum(0.5 if word[0] >= 0xE0 and len(word) <= 4 else 1 for word in words)


def heads(data: bytes, starts: Ints, lengths: Ints) -> Hashes:
    """Hash spans by their length and their first eight bytes, which one load fetches. `data` has eight to spare."""
    loads = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
    hashes = loads[starts]
    hashes &= _FIRST_BYTES.take(lengths, mode="clip")
    hashes += lengths.view(np.uint64)
    hashes *= _MIX[0]
    return hashes


class Words:
    """Plain texts laid end to end. Text `t` has the words `bounds[t]:bounds[t + 1]`."""

    def __init__(self, texts: Sequence[bytes]) -> None:
        self.data = bytes([FIELD]).join([b"", *texts, b" " * 8])
        solid = np.frombuffer(self.data, np.uint8) > 32
        changes = np.zeros(len(solid), bool)
        np.not_equal(solid[1:], solid[:-1], out=changes[1:])
        edges = np.flatnonzero(changes)
        self.starts = edges[::2].copy()
        self.lengths = edges[1::2] - self.starts
        self.bounds = self.starts.searchsorted(offsets(np.fromiter(map(len, texts), np.int64, len(texts)) + 1))

    def between(self, start: int, stop: int) -> bytes:
        """Return the text from one word to before another. There is at least one."""
        return self.data[self.starts[start] : self.starts[stop - 1] + self.lengths[stop - 1]]

    def runs(self) -> Hashes:
        """By word: a hash of the `RUN` words from it on, which may reach into the next text. The last have none."""
        words = heads(self.data, self.starts, self.lengths)
        pairs = words[:-1] * _MIX[1]
        pairs += words[1:]
        runs = pairs[:-2] * _MIX[2]
        runs += pairs[2:]
        return runs

    @cached_property
    def breaks(self) -> Ints:
        """By word, and once more for the end: the greatest break before it, or 0."""
        codes, breaks = np.frombuffer(self.data, np.uint8), np.zeros(len(self.starts) + 1, np.int8)
        places = np.flatnonzero(codes <= FIELD)
        np.maximum.at(breaks, self.starts.searchsorted(places), codes[places].view(np.int8))
        breaks[self.bounds] = TEXT
        return breaks
