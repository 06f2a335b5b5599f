"""Numbers and addresses in a passage: a placeholder matches any of its kind, and a literal only itself.

Among a passage's words, a literal is its placeholder, `=` and its folded spelling: `<url>=http://a.example`. No token
has that form, so words stored without literals keep their meaning.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from dechaff.text.hashing import Hashes, hash_words
from dechaff.text.markup import QUOTES
from dechaff.text.standard import EMAIL, NUMBER, URL, fold
from dechaff.text.tokens import FIRST_STANDARD, TokenSpans, tokenize
from dechaff.util.arrays import Ints, distinct, join, locate

TextReader = Callable[[list[int]], Sequence[str]]
"""Gives the texts of the documents at these positions."""

MIN_WORDS = {NUMBER: 2, URL: 3, EMAIL: 3}
"""With fewer words beside it, a number or address is what the passage is about, and not a detail that varies."""

_TOKENS = {"standard": {name: name for name in MIN_WORDS}, "thesis": {name: f"{name[:-1]}/>" for name in MIN_WORDS}}
_TOKENS[FIRST_STANDARD] = _TOKENS["standard"]
_NAMES = {token: name for tokens in _TOKENS.values() for name, token in tokens.items()}
_WRITTEN = re.compile(f"({'|'.join(MIN_WORDS)})")
_HOST = re.compile(r"(\w+://)?[^/?#]*")
_DOCUMENTS_PER_READ = 1000


class _Token(NamedTuple):
    word: str
    start: int
    end: int
    is_markup: bool


def _tokens_of_each(texts: Sequence[str], tokenizer: str) -> Iterator[list[_Token]]:
    located = tokenize(texts, tokenizer)
    columns = located.starts, located.ends, np.isin(np.arange(len(located.tokens)), located.skipped)
    for a, b in pairwise(located.bounds.tolist()):
        yield list(map(_Token, located.words_at(a, b), *(column[a:b].tolist() for column in columns)))


def _folded(spelling: str) -> str:
    """What follows a URL's host keeps its case: `bit.ly/aBc` and `bit.ly/AbC` are two links."""
    path = _HOST.sub("", spelling, count=1)
    return fold(spelling.removesuffix(path)) + unicodedata.normalize("NFKC", path)


def _literal(word: str, spelling: str) -> str:
    return f"{word}={_folded(spelling)}"


def split_literal(word: str) -> tuple[str, str]:
    """Return the token that a passage's word stands on, and the spelling that it asks for, if any."""
    token, _, spelling = word.partition("=")
    return (token, spelling) if spelling and token in _NAMES else (word, "")


def _weight(word: str) -> float:
    """A single letter is half a word: Chinese has a token for each. `3rd`, tags and placeholders are none."""
    if not word[:1].isalpha() or any(map(str.isdecimal, word)):
        return 0
    return min(len(word) / 2, 1)


def literal_kinds(words: Sequence[str]) -> set[str]:
    """Return those placeholders among these tokens that have too few words beside them to match any of their kind."""
    weight = sum(islice(filter(None, map(_weight, words)), 2 * max(MIN_WORDS.values())))
    return {word for word in _NAMES.keys() & words if weight < MIN_WORDS[_NAMES[word]]}


def with_literals(words: Sequence[str], spellings: Sequence[str | None]) -> tuple[str, ...]:
    """Return the passage that a person means by these tokens. A placeholder that they wrote out has no spelling."""
    kinds = literal_kinds(words)
    return tuple(_literal(w, s) if s and w in kinds else w for w, s in zip(words, spellings, strict=True))


def parse_passages(
    texts: Sequence[str], tokenizer: str, *, placeholders: bool = True, markup: bool = False
) -> list[tuple[str, ...]]:
    """Read passages as people type them. With `placeholders`, `<number>`, `<url>` and `<email>` match any such.

    Without `markup`, its tokens are left out, unless a text has no others.

    >>> parse_passages(["Call 0800", "Call <number>", "Sent on 3 May"], "standard")
    [('call', '<number>=0800'), ('call', '<number>'), ('sent', 'on', '<number>', 'may')]
    """
    split = [_WRITTEN.split(text) if placeholders else [text] for text in texts]
    scanned = _tokens_of_each([piece for pieces in split for piece in pieces[::2]], tokenizer)
    passages = []
    for pieces in split:
        found: list[tuple[str, str | None, bool]] = []
        for at, piece in enumerate(pieces):
            if at % 2:
                found.append((_TOKENS[tokenizer][piece], None, False))
                continue
            for token in next(scanned):
                # What follows a placeholder opens no line: `<<email>>` keeps its bracket.
                closes = at > 0 and token.word in QUOTES and not piece[: token.start].strip(" >")
                found.append((token.word, piece[token.start : token.end], token.is_markup and not closes))
        found = [each for each in found if markup or not each[2]] or found[:1]
        passages.append(with_literals([each[0] for each in found], [each[1] for each in found]))
    return passages


def redact(texts: Sequence[str], passages: Sequence[Sequence[str]], tokenizer: str) -> list[str]:
    """Write a placeholder for each number and address in a text, but for the literals of its passage.

    >>> redact(["Call 0800 or bo@a.example"], [()], "standard")
    ['Call <number> or <email>']
    """
    located = tokenize(texts, tokenizer)
    places = np.flatnonzero(np.array([word in _NAMES for word in located.words], bool)[located.tokens])
    redacted = []
    for text, passage, own in zip(texts, passages, pairwise(places.searchsorted(located.bounds)), strict=True):
        pieces, done, literals = [], 0, set(passage)
        for at in places[slice(*own)].tolist():
            word, start, end = located.words[located.tokens[at]], located.starts[at], located.ends[at]
            if _literal(word, text[start:end]) not in literals:
                pieces += [text[done:start], _NAMES[word]]
                done = end
        redacted.append("".join([*pieces, text[done:]]))
    return redacted


class Spellings:
    """How the tokens of a corpus are written. Its word numbers do not say, so the texts are read when needed."""

    def __init__(self, located: TokenSpans, read: TextReader) -> None:
        self._located, self._read = located, read
        self._hashed, self._hashes = join([]), hash_words([])

    def at(self, positions: Ints) -> Iterator[str]:
        """Yield the spellings of these tokens, which are in order."""
        text = self._located
        documents = locate(text.bounds, positions, "right") - 1
        firsts = documents.searchsorted(distinct(documents)[::_DOCUMENTS_PER_READ]).tolist()
        for first, last in pairwise([*firsts, len(positions)]):
            own, wanted = positions[first:last], distinct(documents[first:last]).tolist()
            texts = dict(zip(wanted, self._read(wanted), strict=True))
            spans = zip(documents[first:last].tolist(), text.starts[own].tolist(), text.ends[own].tolist(), strict=True)
            yield from (texts[document][start:end] for document, start, end in spans)

    def hashes(self, positions: Ints) -> Hashes:
        """Hash the folded spellings of any tokens. Each is read once, however often it is asked for."""
        new = np.setdiff1d(distinct(positions), self._hashed, assume_unique=True)
        if len(new):
            places = self._hashed.searchsorted(new)
            self._hashes = np.insert(self._hashes, places, hash_words([_folded(each) for each in self.at(new)]))
            self._hashed = np.insert(self._hashed, places, new)
        return self._hashes[self._hashed.searchsorted(positions)]
