"""A pattern, its one line of text, and where it matches. That depends on each document alone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby

import numpy as np

from dechaff.errors import InputError, check_choice
from dechaff.text.hashing import hash_words
from dechaff.text.markup import BREAK
from dechaff.text.structure import ByWord, Structure
from dechaff.text.tokens import words_of_each
from dechaff.util.arrays import Bools, Ints, distinct, join, locate, ranges, run_starts

SHORT_SHAPES = {
    "anywhere": "{}, wherever it stands",
    "marks": "Rows of {}",
    "document-start": "{} at the start of a text",
    "document-end": "{} at the end of a text",
}
"""These are found as possible give-aways, and only the `leak` order serves them."""
SHAPES = {
    "line-start": "Lines that start with {}",
    "line-end": "Lines that end with {}",
    "line": "Lines that hold only {}",
    "sentence": "Sentences with {}",
    "opening-fields": "Headers (Name: value) that open a document",
    "breaks": "Line breaks written as <br>",
    "fields": "Headers (Name: value) inside a document",
    **SHORT_SHAPES,
}
ANY_WORD = "<word>"
"""Any one word, in a short shape."""
SLOT = "…"
"""Any words, in a sentence. No token is spelt so: the tokeniser writes it as dots."""
MAX_WORDS = 100
LONGEST_FIELD_NAME, MIN_FIELDS = 5, 3

_HASHED = re.compile(r"#[0-9a-f]{16}")
_VERBATIM = re.compile(rf"<[a-z]+>|{SLOT}|{_HASHED.pattern}")
_SPACE_TO_CLOSE = re.compile(
    r"(?<=<number> [:/-]) (?=<number>)|(?<=<number>) (?=[/-] <number>)|"
    r" (?=[:,.;!?)\]])|(?<=[(\[]) |(?<=[\u2e80-\u9fff]) (?=[\u2e80-\u9fff])"
)


@dataclass(frozen=True)
class Pattern:
    shape: str
    words: tuple[str, ...] = ()
    """Tokens. A single punctuation mark also matches a run of it, so that `>` finds `>>`."""

    def __str__(self) -> str:
        return f"{self.shape}: {' '.join(self.words)}" if self.words else self.shape

    def describe(self) -> str:
        return SHAPES[self.shape].format(f"“{_SPACE_TO_CLOSE.sub('', ' '.join(self.words))}”")

    def hashed(self) -> "Pattern":
        """Return one that matches alike, and quotes only punctuation."""
        pairs = zip(self.words, _hashes(self.words), strict=True)
        words = (f"#{own[0]:016x}" if any(map(str.isalnum, w)) and w != ANY_WORD else w for w, own in pairs)
        return Pattern(self.shape, tuple(words))


@lru_cache(4096)
def parse_pattern(line: str) -> Pattern:
    """Read what `str` writes, or a person types: `line-start: Subject:`."""
    shape, _, rest = line.partition(":")
    check_choice("shape of pattern", shape := shape.strip(), SHAPES)
    pieces = rest.split()
    typed = [
        piece for piece in pieces if not _VERBATIM.fullmatch(piece) and not re.fullmatch(r"[a-z]+|[!-/:-@]", piece)
    ]
    tokens = dict(zip(typed, words_of_each(typed, "standard") if typed else (), strict=True))
    words = tuple(word for piece in pieces for word in tokens.get(piece, (piece,)))
    if ("{}" in SHAPES[shape]) != bool(set(words) - {SLOT}):
        raise InputError(f"The pattern {shape} {'needs' if '{}' in SHAPES[shape] else 'takes no'} words after a colon.")
    if len(words) > MAX_WORDS or (SLOT in words and shape != "sentence"):
        raise InputError(f"A pattern has up to {MAX_WORDS} tokens, and only a sentence has slots.")
    if set(words) - {SLOT} == {ANY_WORD} and not shape.startswith("document-"):
        raise InputError(f"The pattern {shape} needs a token besides {ANY_WORD}.")
    return Pattern(shape, words)


def is_short(selector: str) -> bool:
    return selector.partition(":")[0] in SHORT_SHAPES


def _hashes(words: Sequence[str]) -> list[list[int]]:
    """For each word, return the hashes of the tokens that match it."""
    singles, runs = (hash_words([word * times for word in words]).tolist() for times in (1, 2))
    return [
        [int(word[1:], 16)]
        if _HASHED.fullmatch(word)
        else [one, run]
        if len(word) == 1 and not word.isalnum()
        else [one]
        for word, one, run in zip(words, singles, runs, strict=True)
    ]


def match_patterns(patterns: Sequence[Pattern], structure: Structure) -> list[tuple[Ints, Ints]]:
    """Return, for each pattern, the spans of the tokens that show it, in order."""
    return list(map(_Matcher(patterns, structure).match, patterns))


class _Matcher:
    """Each table is made once for all the patterns, and only if one needs it."""

    def __init__(self, patterns: Sequence[Pattern], structure: Structure) -> None:
        self._patterns, self._structure, self._tokens = patterns, structure, structure.text.tokens
        words = list({":", "-", BREAK, *(word for pattern in patterns for word in pattern.words)})
        hashes = _hashes(words)
        met = np.flatnonzero(np.isin(structure.word_hashes, np.array([h for own in hashes for h in own], np.uint64)))
        known = dict(zip(structure.word_hashes[met].tolist(), met.tolist(), strict=True))
        self._numbers = {word: [known[h] for h in own if h in known] for word, own in zip(words, hashes, strict=True)}

    def match(self, pattern: Pattern) -> tuple[Ints, Ints]:
        if pattern.shape == "breaks":
            skipped = self._structure.text.skipped
            starts = skipped[self._is(BREAK, self._tokens[skipped])]
            return starts, starts + 1
        if not pattern.words:
            starts, stops, opening = self._field_blocks
            wanted = opening == (pattern.shape == "opening-fields")
            return starts[wanted], stops[wanted]
        if pattern.shape == "sentence":
            return self._in_sentences(_runs(pattern))
        if pattern.shape == "marks":
            starts = distinct(self._anywhere.of([number for word in pattern.words for number in self._numbers[word]]))
            return starts, starts + 1
        if pattern.shape in SHORT_SHAPES:
            return self._in_documents(pattern)
        lines, size = self._structure.lines, np.int32(len(pattern.words))
        if pattern.shape == "line-end":
            starts = self._around(pattern.words, len(pattern.words) - 1, self._structure.line_ends)
        else:
            starts = self._around(pattern.words, 0, self._structure.line_starts)
        room = lines[locate(lines, starts, "right")] - starts
        starts = starts[room == size if pattern.shape == "line" else room >= size]
        return starts, starts + size

    def _in_documents(self, pattern: Pattern) -> tuple[Ints, Ints]:
        bounds, size = self._structure.text.bounds.astype(np.int32), np.int32(len(pattern.words))
        if pattern.shape == "anywhere":
            starts = self._around(*self._rarest([pattern.words]), self._anywhere)
        else:
            starts = (bounds[:-1] if pattern.shape == "document-start" else bounds[1:] - size)[np.diff(bounds) >= size]
            starts = self._spelling(pattern.words, starts)
        starts = starts[bounds[locate(bounds, starts, "right")] - starts >= size]
        return starts, starts + size

    def _is(self, word: str, tokens: Ints) -> Bools:
        if word == ANY_WORD:
            words, used = self._structure.text.words, distinct(tokens)
            return np.array([words[each][:1].isalpha() for each in used.tolist()], bool)[locate(used, tokens)]
        first, *others = self._numbers[word] or [-1]
        return (tokens == first) | (tokens == others[0]) if others else tokens == first

    def _around(self, words: Sequence[str], at: int, places: ByWord) -> Ints:
        """Return the starts at which these words stand, with the one at index `at` in one of the places."""
        return self._spelling(words, places.of(self._numbers[words[at]]) - at, at)

    def _spelling(self, words: Sequence[str], starts: Ints, known: int | None = None) -> Ints:
        """Keep the sorted starts at which these words stand. The one at index `known` needs no look."""
        starts = starts[slice(*locate(starts, [0, len(self._tokens) - len(words) + 1]))]
        for offset, word in enumerate(words):
            if offset != known:
                starts = starts[self._is(word, self._tokens[offset:].take(starts))]
        return starts

    @cached_property
    def _frequencies(self) -> Ints:
        """Roughly, from a sample."""
        return np.bincount(
            self._tokens[:: len(self._tokens) // 100_000 + 1], minlength=len(self._structure.word_hashes)
        )

    def _rarest(self, runs: list[tuple[str, ...]]) -> tuple[tuple[str, ...], int]:
        places = ((run, at) for run in runs for at in range(len(run)) if run[at] != ANY_WORD)
        return min(places, key=lambda place: self._frequencies[self._numbers[place[0][place[1]]]].sum())

    @cached_property
    def _anywhere(self) -> ByWord:
        """For the patterns that may stand anywhere, the rarest word of each or all its marks, found in one pass."""
        wanted = np.zeros(len(self._structure.word_hashes), bool)
        for pattern in self._patterns:
            if pattern.shape == "marks":
                wanted[[number for word in pattern.words for number in self._numbers[word]]] = True
            elif pattern.shape in ("sentence", "anywhere"):
                run, at = self._rarest(_runs(pattern))
                wanted[self._numbers[run[at]]] = True
        return ByWord(self._tokens, self._structure.positions_of(wanted))

    def _in_sentences(self, runs: list[tuple[str, ...]]) -> tuple[Ints, Ints]:
        """In each sentence that has the runs of words in order, find the earliest span that holds them."""
        edges = self._structure.sentences
        numbers = locate(edges, self._around(*self._rarest(runs), self._anywhere), "right")
        numbers = numbers[run_starts(numbers)]
        stops, limits = edges[numbers - 1], edges[numbers]
        inside, starts = ranges(stops, limits - stops), []
        for run in runs:
            places = np.append(self._spelling(run, inside), np.int32(len(self._tokens)))
            starts.append(places.take(locate(places, stops), mode="clip"))
            stops = starts[-1] + np.int32(len(run))
        return starts[0][stops <= limits], stops[stops <= limits]

    @cached_property
    def _field_blocks(self) -> tuple[Ints, Ints, Bools]:
        """Find the paragraphs that have several fields, in half their lines. Mark those that open a document."""
        structure, fields = self._structure, self._fields()
        paragraphs = structure.paragraphs
        firsts = locate(fields, paragraphs)
        counts, lines = np.diff(firsts), np.diff(locate(structure.whole_lines, paragraphs))
        blocks = np.flatnonzero((counts >= MIN_FIELDS) & (2 * counts >= lines))
        return fields[firsts[blocks]], paragraphs[blocks + 1], np.isin(paragraphs[blocks], structure.documents)

    def _fields(self) -> Ints:
        """Return the lines that start with a short name, of words and hyphens, and a colon."""
        lines, found = self._structure.lines, []
        for size in range(1, LONGEST_FIELD_NAME + 1):
            starts = lines[:-1][np.diff(lines) > size]
            starts = starts[self._is(":", self._tokens[size:].take(starts))]
            names = self._tokens[starts[:, None] + np.arange(size)]
            wordy = self._is(ANY_WORD, names.ravel()).reshape(names.shape)
            found.append(starts[wordy[:, 0] & (wordy | self._is("-", names)).all(axis=1)])
        return distinct(join(found))


def _runs(pattern: Pattern) -> list[tuple[str, ...]]:
    return [tuple(run) for is_slot, run in groupby(pattern.words, SLOT.__eq__) if not is_slot]
