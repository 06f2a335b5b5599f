"""The `standard` tokeniser: where its tokens stand, and the word that each one counts as."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from dechaff.text.markup import STAND_INS
from dechaff.util.arrays import Bools, Ints, distinct, ranges

NUMBER, URL, EMAIL = "<number>", "<url>", "<email>"

# A MARK belongs to the character before it. A SINGLE is a token by itself, as scripts without spaces need.
UNKNOWN, SPACE, MARK, SINGLE, LETTER, DIGIT, PUNCTUATION = range(7)
_KINDS = np.zeros(0x110000, np.uint8)

_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Burmese, Khmer
    "\u3005-\u3007\u3040-\u312f\u31f0-\u31ff\uff66-\uff9d"  # kana and bopomofo
    "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]"  # Han
)
# Half-width voicing marks and skin tones, which Unicode does not class as marks.
_MODIFIER = re.compile("[\uff9e\uff9f\U0001f3fb-\U0001f3ff]")
_INVISIBLE = re.compile("[\u00ad\u061c\u200c-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
_PLAIN = {"‘": "'", "’": "'", "“": '"', "”": '"', "‐": "-"}
_LOST_IN_CAPITALS = re.compile("[ı\u0307\u0390-\u03ce\u1f00-\u1fff]")
_GREEK_ACCENTS = re.compile("(?<=[α-ω])[\u0300-\u036f]+")
_NUMBER = re.compile(r"\d[\d.,⁄]*")

_URL_REST = r"[!#-;=?-~\u00c0-\u052f]*[\w/](?<![\u0530-\U0010ffff])"
# By the character that gives an address away: what stands before it, read backwards, and what from it on.
_ADDRESSES = {
    ":": (re.compile(r"s?ptth|s?ptf|[a-z]{2,10}", re.I | re.A), re.compile("://" + _URL_REST)),
    ".": (re.compile(r"www(?![\w.])", re.I | re.A), re.compile(r"\.(?=\w)" + _URL_REST)),
    "@": (re.compile(r"[\w.+%-]*\w", re.A), re.compile(r"@[\w-]+(?:\.[\w-]+)+", re.A)),
}
_LONGEST_MAILBOX = 64


def kind_of(character: str) -> int:
    category = unicodedata.category(character)
    if category[0] == "Z" or category == "Cc" or character == "\u200b":
        return SPACE
    if category[0] == "M" or category == "Cf" or _MODIFIER.match(character):
        return MARK
    if category == "Nd":
        return DIGIT
    if category[0] in "LN":
        return SINGLE if _UNSPACED.match(character) else LETTER
    return PUNCTUATION


def _classify(codes: NDArray[np.uint32]) -> NDArray[np.uint8]:
    kinds = _KINDS.take(codes)
    if not kinds.all():
        # The table fills as characters are met: all of Unicode would cost every command half a second.
        for code in distinct(codes[kinds == UNKNOWN].view(np.int32)).tolist():
            _KINDS[code] = kind_of(chr(code))
        kinds = _KINDS.take(codes)
    return kinds


def is_wordy(codes: NDArray[np.uint32]) -> Bools:
    kinds = _classify(codes)
    return (kinds >= SINGLE) & (kinds <= DIGIT)


def _addresses(text: str, anchors: Ints) -> Iterator[tuple[int, int]]:
    done = 0
    for at in anchors.tolist():
        before, after = _ADDRESSES.get(text[at], (None, None))
        if at > done and before and after:
            head = before.match(text[max(done, at - _LONGEST_MAILBOX) : at][::-1])
            if head and (tail := after.match(text, at)):
                done = tail.end()
                yield at - head.end(), done


def boundaries(text: str, codes: NDArray[np.uint32]) -> tuple[Ints, Ints]:
    """Return the starts and ends of the tokens of `text`, which begins and ends with white space."""
    kinds = _classify(codes)
    marks = kinds == MARK
    if marks.any():
        at, codes = np.flatnonzero(marks), codes.copy()
        bases = np.maximum.accumulate(np.where(marks[at - 1], 0, at - 1))
        kinds[at], codes[at] = kinds[bases], codes[bases]
    solid = kinds != SPACE
    wordy = (kinds == LETTER) | (kinds == DIGIT)

    signs = np.flatnonzero(kinds == PUNCTUATION)
    sign, previous, following = codes[signs], codes[signs - 1], codes[signs + 1]
    left, right = kinds[signs - 1], kinds[signs + 1]
    in_word = ((sign == ord("'")) | (sign == ord("’"))) & (left == LETTER) & (right == LETTER)
    in_number = ((sign == ord(".")) | (sign == ord(","))) & (left == DIGIT) & (right == DIGIT)
    wordy[signs[in_word | in_number]] = True

    # joined[i]: character i carries on the token of character i - 1.
    joined = marks & solid
    joined[1:] |= wordy[1:] & wordy[:-1]
    joined[signs[sign == previous]] = True
    anchors = (
        (sign == ord("@"))
        | ((sign == ord(":")) & (following == ord("/")))
        | ((sign == ord(".")) & (previous | 32 == ord("w")) & (right != SPACE))
    )
    starts, ends = np.fromiter(chain.from_iterable(_addresses(text, signs[anchors])), np.int64).reshape(-1, 2).T
    joined[ranges(starts, ends - starts)] = True
    joined[ends] = marks[ends]
    joined[starts] = False
    return np.flatnonzero(solid & ~joined), np.flatnonzero(solid[:-1] & ~joined[1:]) + 1


def fold(spelling: str) -> str:
    """Return one form for all spellings that look alike but for case."""
    if spelling.isascii():
        return spelling.lower()
    visible = unicodedata.normalize("NFKC", _INVISIBLE.sub("", spelling))
    folded = unicodedata.normalize("NFKC", visible.casefold())
    for typographic, plain in _PLAIN.items():  # On a long text, `translate` takes many times as long.
        folded = folded.replace(typographic, plain)
    return folded


def word_of(spelling: str) -> str:
    """Return the word that a token counts as."""
    word = fold(spelling)
    if word.isalpha() or len(word) == 1:
        return NUMBER if word.isdecimal() else word
    if _NUMBER.fullmatch(word):
        return NUMBER
    if "://" in word or word.startswith("www."):
        return URL
    if "@" in word.strip("@"):
        return EMAIL
    # Rules of dashes and the like match whatever their length.
    return word[:2] if not word.strip(word[:1]) and kind_of(spelling[0]) == PUNCTUATION else word


def caseless_word_of(spelling: str) -> str:
    """Also forget what capitals do not keep: the dot of an i, which Turkish has its own way, and Greek accents."""
    if spelling.isalpha() and spelling.isascii():
        return spelling.lower()
    word = word_of(spelling)
    if word.isascii():
        return word
    if not _LOST_IN_CAPITALS.search(word):
        return STAND_INS.get(word[0], word)
    letters = unicodedata.normalize("NFD", word).replace("ı", "i").replace("i\u0307", "i")
    return unicodedata.normalize("NFC", _GREEK_ACCENTS.sub("", letters))
