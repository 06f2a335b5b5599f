"""Many texts as one array of word numbers, with offsets, by either tokeniser."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count, islice, pairwise
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from dechaff.errors import check_choice
from dechaff.text import standard, thesis
from dechaff.text.field_table import FieldTable, join_tables
from dechaff.text.fields import Fields, texts_of
from dechaff.text.hashing import Hashes, SpanHasher, code_points
from dechaff.text.markup import NO_MARKUP, Markup, decode, find_markup
from dechaff.util.arrays import Bools, Ints, batches, join, locate, offsets, run_starts

Given = TypeVar("Given")


@dataclass(frozen=True)
class Tokenized:
    """Document `d` is `[words[t] for t in tokens[bounds[d]:bounds[d + 1]]]`."""

    words: list[str]
    tokens: Ints
    bounds: Ints
    fields: FieldTable | None = field(default=None, kw_only=True)
    """None if no document lists any."""

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @property
    def by_field(self) -> Self:
        """The same tokens, under the same numbers, with each field as a document of its own.

        Whatever must not cross from one field to the next works on this, and so needs to know nothing of fields.
        """
        return replace(self, bounds=self.fields.bounds, fields=None) if self.fields else self

    @cached_property
    def markup(self) -> Markup:
        return NO_MARKUP

    @property
    def bare(self) -> "Tokenized":
        """The fields less their markup: the text in which passages are found."""
        if not len(skipped := self.markup.positions):
            return self.by_field
        return Tokenized(self.words, np.delete(self.tokens, skipped), self.markup.bare(self.by_field.bounds))

    def without(self, dropped: Bools) -> "Tokenized":
        """Return the same documents less the tokens marked in `dropped`, shape (n_tokens,)."""
        gone, fields = np.flatnonzero(dropped), self.fields
        if fields:
            fields = replace(fields, bounds=fields.bounds - gone.searchsorted(fields.bounds))
        return Tokenized(self.words, self.tokens[~dropped], self.bounds - gone.searchsorted(self.bounds), fields=fields)


FIRST_STANDARD = "standard-0.2"
"""`standard` as version 0.2 had it, in whose tokens that version's decisions, rules and models are stored.

It knows no markup, and tells apart a few words that differ only in case.
"""
CONTINUATION, LINE, PARAGRAPH = range(3)
_BATCH_CHARACTERS = 1 << 18
_CACHE_BITS = 20
_SLOTS_PER_WORD = 3


@dataclass(frozen=True)
class TokenSpans(Tokenized):
    """Token `t` stands at `starts[t]:ends[t]` in its document's whole text, in code points."""

    starts: Ints
    ends: Ints
    lines: Ints
    """The first token of each line that has any."""
    breaks: Ints
    """By line: whether it is a `CONTINUATION` of the one above, a new `LINE`, or the first of a `PARAGRAPH`."""
    skipped: Ints = field(default_factory=lambda: NO_MARKUP.positions)
    """The tokens of markup."""

    @cached_property
    def markup(self) -> Markup:
        if not len(self.skipped):
            return NO_MARKUP
        return Markup(self.skipped, np.append(self.lines, len(self.tokens)).astype(np.int32))

    def passage_tokens(self, start: int, stop: int) -> Ints:
        """Return the tokens by which a span is matched: all but its markup or, if that is all, its first."""
        tokens, (first, last) = np.arange(start, stop), locate(self.skipped, [start, stop])
        return np.delete(tokens, self.skipped[first:last] - start) if last - first < stop - start else tokens[:1]

    def passage_at(self, start: int, stop: int) -> list[str]:
        return [self.words[token] for token in self.tokens[self.passage_tokens(start, stop)].tolist()]

    def words_at(self, start: int, stop: int) -> list[str]:
        return [self.words[token] for token in self.tokens[start:stop].tolist()]


def concatenate(words: list[str], parts: Sequence[TokenSpans]) -> TokenSpans:
    """Join parts that one tokeniser made."""

    def joined(arrays: list[Ints]) -> Ints:
        return np.concatenate([np.zeros(0, np.int32), *arrays], dtype=np.int32)

    origins = offsets(np.array([len(part.tokens) for part in parts], np.int64)).tolist()
    return TokenSpans(
        words,
        joined([part.tokens for part in parts]),
        offsets(joined([np.diff(part.bounds) for part in parts])),
        joined([part.starts for part in parts]),
        joined([part.ends for part in parts]),
        joined([part.lines + origin for part, origin in zip(parts, origins, strict=False)]),
        joined([part.breaks for part in parts]),
        joined([part.skipped + origin for part, origin in zip(parts, origins, strict=False)]),
        fields=join_tables([(part.bounds, part.fields) for part in parts]),
    )


class _Spellings:
    """The numbers of spellings met before, by hash, so that Python sees each about once and not once a token.

    The top bits of a hash choose a slot, which holds the rest of it and the number. So a token costs one look.
    """

    def __init__(self, bits: int) -> None:
        self._bits, self._entries = bits, np.zeros(1 << bits, np.uint64)

    def _split(self, hashes: Hashes) -> tuple[Ints, Hashes]:
        return (hashes >> np.uint64(64 - self._bits)).view(np.int64), hashes << np.uint64(self._bits)

    def look_up(self, hashes: Hashes) -> tuple[Ints, Ints]:
        """Return a number for each hash, and the indices of those that are not known, whose number is wrong."""
        slots, numbers = self._split(hashes)
        numbers ^= self._entries.take(slots)
        return numbers.astype(np.int32), np.flatnonzero(numbers >= len(self._entries))

    def note(self, hashes: Hashes, numbers: Ints) -> None:
        if (wanted := int(numbers.max(initial=0)) * _SLOTS_PER_WORD) >= len(self._entries):
            # It starts again, larger. The common spellings are soon back.
            self._bits = wanted.bit_length() + 1
            self._entries = np.zeros(1 << self._bits, np.uint64)
        slots, rests = self._split(hashes)
        self._entries[slots] = rests | numbers.astype(np.uint64)


class Tokenizer:
    """Numbers words in the order in which it meets them, carrying on from `words`. For one thread at a time."""

    def __init__(self, name: str = "standard", words: Sequence[str] = ()) -> None:
        check_choice("tokeniser", name, ("standard", FIRST_STANDARD, "thesis"))
        self.name = name
        self._reads_markup = name == "standard"
        self._word_of = standard.caseless_word_of if self._reads_markup else standard.word_of
        self.words = list(words)
        self._numbers = defaultdict(count(len(words)).__next__, zip(words, count()))
        self._met = _Spellings(_CACHE_BITS)

    def __call__(self, texts: Sequence[str], fields: Sequence[Fields] = ()) -> TokenSpans:
        """`fields` has those of each text. Each is scanned by itself, so its tokens owe nothing to its neighbours."""
        if any(fields):
            apart = self([own for text, listed in zip(texts, fields, strict=True) for own in texts_of(text, listed)])
            table = FieldTable.of(fields, apart.bounds)
            origins = np.repeat(table.starts, np.diff(table.bounds))
            starts, ends = apart.starts + origins, apart.ends + origins
            return replace(apart, bounds=table.bounds[table.firsts], starts=starts, ends=ends, fields=table)
        lengths = np.fromiter(map(len, texts), np.int64, len(texts)) + 1
        groups = batches(offsets(lengths), _BATCH_CHARACTERS)
        return concatenate(self.words, [self._locate(texts[a:b], lengths[a:b]) for a, b in groups])

    def _number(self, words: Iterable[str]) -> Ints:
        numbers = np.fromiter(map(self._numbers.__getitem__, words), np.int32)
        self.words += reversed([*islice(reversed(self._numbers), len(self._numbers) - len(self.words))])
        return numbers

    def _locate(self, texts: Sequence[str], lengths: Ints) -> TokenSpans:
        """Scan the texts as one, with a line break round each."""
        text = "\n".join(["", *texts, ""])
        text, places, losses = decode(text) if self._reads_markup else (text, join([]), join([]))
        codes, origins, lost = code_points(text), offsets(lengths) + 1, offsets(losses)
        scan = self._scan_thesis if self.name == "thesis" else self._scan_standard
        tokens, starts, ends = scan(text, codes, origins)
        lines, breaks = _lines(codes, starts, starts.searchsorted(origins - lost[locate(places + lost[:-1], origins)]))
        for edges in (starts, ends) if len(places) else ():
            edges += np.repeat(lost, np.diff(edges.searchsorted(places, "right"), prepend=0, append=len(edges)))
        bounds = starts.searchsorted(origins)
        origin = np.repeat(origins[:-1], np.diff(bounds))
        skipped = find_markup(tokens, lines, self._numbers if self._reads_markup else {})
        return TokenSpans(self.words, tokens, bounds, starts - origin, ends - origin, lines, breaks, skipped)

    def _scan_thesis(self, text: str, _: NDArray[np.uint32], origins: Ints) -> tuple[Ints, Ints, Ints]:
        scans = [(origin, *thesis.scan(text[origin : end - 1])) for origin, end in pairwise(origins.tolist())]
        return (
            self._number(word for _, words, _, _ in scans for word in words),
            join([np.array(starts, np.int64) + origin for origin, _, starts, _ in scans]),
            join([np.array(ends, np.int64) + origin for origin, _, _, ends in scans]),
        )

    def _scan_standard(self, text: str, codes: NDArray[np.uint32], _origins: Ints) -> tuple[Ints, Ints, Ints]:
        starts, ends = standard.boundaries(text, codes)
        hashes = SpanHasher(codes).spans(starts, ends)
        tokens, missed = self._met.look_up(hashes)
        _, first, which = np.unique(hashes[missed], return_index=True, return_inverse=True)
        new = np.sort(missed[first])
        spans = zip(starts[new].tolist(), ends[new].tolist(), strict=True)
        tokens[new] = self._number(map(self._word_of, [text[start:end] for start, end in spans]))
        tokens[missed] = tokens[missed[first]][which]
        self._met.note(hashes[new], tokens[new])
        return tokens, starts, ends


def _lines(codes: NDArray[np.uint32], starts: Ints, bounds: Ints) -> tuple[Ints, Ints]:
    """A blank line ends a paragraph. Lines that are indented further than the one above them continue it."""
    ends = np.flatnonzero(codes <= ord("\r"))
    own, next_ones = codes[ends], codes.take(ends + 1, mode="clip")
    ends = ends[(own == ord("\n")) | ((own == ord("\r")) & (next_ones != ord("\n")))]
    following = starts.searchsorted(ends)
    firsts = np.flatnonzero(run_starts(following))
    lines = following[firsts[:-1]]
    opens = (np.diff(firsts) > 1) | (bounds[bounds.searchsorted(lines)] == lines)
    steps = np.diff(starts[lines] - ends[firsts[1:] - 1], prepend=0)
    last_change = np.maximum.accumulate(np.where(opens | (steps != 0), np.arange(len(lines)), 0))
    return lines, np.where(opens, PARAGRAPH, np.where(((steps > 0) & ~opens)[last_change], CONTINUATION, LINE))


def option_of(tokenizer: str) -> str:
    """Return the name that users choose it by, which all its revisions share."""
    return "standard" if tokenizer == FIRST_STANDARD else tokenizer


def tokenize(texts: Sequence[str], tokenizer: str = "standard") -> TokenSpans:
    return Tokenizer(tokenizer)(texts)


def words_of_each(texts: Sequence[str], tokenizer: str) -> list[tuple[str, ...]]:
    located = tokenize(texts, tokenizer)
    return [tuple(located.words_at(start, stop)) for start, stop in pairwise(located.bounds.tolist())]


def passages_of(texts: Sequence[str], tokenizer: str) -> list[tuple[str, ...]]:
    located = tokenize(texts, tokenizer)
    return [tuple(located.passage_at(start, stop)) for start, stop in pairwise(located.bounds.tolist())]


def words_of(text: str, tokenizer: str = "standard") -> list[str]:
    return list(words_of_each([text], tokenizer)[0])


def checked_texts(texts: Iterable[Given], or_else: Callable[[object], bool] = lambda _: False) -> Iterator[Given]:
    """Pass on what a program gave as its texts, refusing a lone string and anything that is not one."""
    if isinstance(texts, str | bytes | dict) or hasattr(texts, "columns"):
        raise TypeError("Expected a list of strings, or one column of a table.")
    for position, text in enumerate(texts):
        if not isinstance(text, str) and not or_else(text):
            raise TypeError(f"Text {position} is {text!r:.40}, not a string. Fill in missing texts with ''.")
        yield text
