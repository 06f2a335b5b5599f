"""What a column's values look like as language: whether they are words, sentences, or another column's words again."""

import re
from typing import Any

from dechaff.formats.tables.paths import leaves

_PLAIN = re.compile(r"[a-z][a-z'-]+[.!?]?")
_WORD_START = re.compile(r"([^\W\d_]{1,3})[^\W\d_]*")
_NOT_WORDS = re.compile(
    r"[!-~]*(?:[\d@_/]|\w\.\w)[!-~]*|\b(?:mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"(?:[a-z]{0,3}day|uary|ruary|ch|il|e|y|ust|t?ember|ober)?\b|\b(?:[ap]m|utc|gmt|[a-z]{1,2}[sd]t|at)\b(?![a-z])",
    re.IGNORECASE,
)
"""The parts of ids, addresses and dates."""


def strings(values: list[Any]) -> list[str]:
    return [value for value in leaves(leaves(values)) if type(value) is str and value]


def are_words(values: list[Any]) -> bool:
    return all(type(value) is str and not _NOT_WORDS.search(value) for value in values) and len(set(values)) > 3


def are_sentences(texts: list[str]) -> bool:
    return count_words(texts) > 4 * len(set(texts))


def read_as_sentences(texts: list[str]) -> bool:
    """Names, addresses and titles are mostly capitals and digits, lists are full of commas, and data is in brackets."""
    some = texts[:: len(texts) // 50 + 1]
    words = [word for text in some if text[0] + text[-1] not in ("{}", "[]") for word in text[:500].split()]
    plain = sum(not word[0].isupper() for word in words if _PLAIN.fullmatch(word) or not word.isascii())
    return are_sentences(some) and 5 * plain > 2 * len(words)


def count_words(texts: list[str]) -> float:
    """Estimate the words in a column's distinct values. An address or a hash is one; Chinese has no spaces."""
    starts = {text[:2000] for text in texts}
    return sum(
        len(text.split()) + (len(text.encode()) - len(text)) / 4 for text in starts if any(map(str.isalpha, text))
    )


def have_words(texts: list[str]) -> bool:
    """Tell whether a fair part of some texts are more than ids, addresses and dates."""
    return 4 * sum(len(text) > 300 or any(map(str.isalpha, _NOT_WORDS.sub("", text))) for text in texts) > len(texts)


def is_excerpt(value: Any, original: Any) -> bool:
    return _follows(_stems(value), _stems(original), 0.9)


def is_reworked(value: Any, original: Any) -> bool:
    """Tell whether two values are the same words, but for what cleaning takes out or markup puts in."""
    fewer, more = sorted((_stems(value), _stems(original)), key=len)
    return 4 * len(fewer) >= len(more) and _follows(fewer, more, 0.7)


def _stems(value: Any) -> list[str]:
    return _WORD_START.findall(" ".join(strings([value]))[:3000].lower())


def _follows(words: list[str], within: list[str], share: float) -> bool:
    """Tell whether that share of some words stands among others, in the same order."""
    at = found = 0
    for word in words:
        if word in within[at:]:
            at, found = within.index(word, at) + 1, found + 1
    return bool(words) and found >= share * len(words)
