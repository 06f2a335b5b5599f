"""Spans of a text: cutting them out, trimming their punctuation, and finding those of given words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from unicodedata import category

import numpy as np

from dechaff.text.fields import Fields
from dechaff.text.placeholders import TextReader
from dechaff.text.standard import DIGIT, LETTER, MARK, kind_of
from dechaff.text.tokens import Tokenized, TokenSpans, tokenize
from dechaff.util.arrays import Ints, distinct, merge_spans

Span = tuple[int, int]


def cut(text: str, spans: Iterable[Span]) -> str:
    """Return `text` without the spans, which are in order and do not overlap.

    Nothing else changes, except that a space stands where a cut would have joined two words.
    """
    kept: list[str] = []
    position = 0
    for start, end in [*spans, (len(text), len(text))]:
        if piece := text[position:start]:
            if kept and kind_of(kept[-1][-1]) in (LETTER, DIGIT, MARK) and kind_of(piece[0]) in (LETTER, DIGIT):
                kept.append(" ")
            kept.append(piece)
        position = end
    return "".join(kept)


def cut_fields(text: str, fields: Fields, spans: Iterable[Span]) -> list[str]:
    """Return each field without the spans, none of which leaves its field."""
    within: list[list[Span]] = [[] for _ in fields]
    at = 0
    for start, end in spans:
        while fields[at].end < end:
            at += 1
        within[at].append((start - fields[at].start, end - fields[at].start))
    return [cut(text[field.start : field.end], own) for field, own in zip(fields, within, strict=True)]


class Cuts:
    """The spans of characters to cut from each document, given spans of tokens in any order."""

    def __init__(self, located: TokenSpans, starts: Ints, stops: Ints) -> None:
        order = np.argsort(starts)
        starts, stops = merge_spans(starts[order], stops[order])
        if located.fields:
            _, starts, stops = located.fields.split(starts, stops)
        self._starts: list[int] = located.starts[starts].tolist()
        self._ends: list[int] = located.ends[stops - 1].tolist()
        self._firsts: list[int] = starts.searchsorted(located.bounds).tolist()

    def __contains__(self, document: int) -> bool:
        return self._firsts[document] < self._firsts[document + 1]

    def spans(self, document: int) -> Iterator[Span]:
        first, last = self._firsts[document], self._firsts[document + 1]
        return zip(self._starts[first:last], self._ends[first:last], strict=True)

    def apply(self, document: int, text: str) -> str:
        return cut(text, self.spans(document)) if document in self else text

    def texts(self, document: int, text: str, fields: Fields) -> list[str]:
        """Return the cleaned text of each field."""
        return cut_fields(text, fields, self.spans(document)) if fields else [self.apply(document, text)]


def field_reader(text: Tokenized, read: TextReader, cuts: Cuts | None = None) -> TextReader:
    """Turn a reader of `text`'s documents into one of `text.by_field`'s. With `cuts`, it gives them cleaned."""
    table = text.fields

    def fields(wanted: list[int]) -> list[str]:
        assert table
        numbers = np.array(wanted, np.int64)
        homes = table.documents(numbers)
        texts = dict(zip(documents := distinct(homes).tolist(), read(documents), strict=True))
        left = {
            at: cuts.texts(at, whole, table.in_document(at, len(whole)))
            for at, whole in texts.items()
            if cuts and at in cuts
        }
        columns = homes, numbers - table.firsts[homes], table.starts[numbers], table.ends(numbers)
        rows = zip(*(column.tolist() for column in columns), strict=True)
        return [left[at][nth] if at in left else texts[at][start:end] for at, nth, start, end in rows]

    def cleaned(wanted: list[int]) -> list[str]:
        assert cuts
        return list(map(cuts.apply, wanted, read(wanted)))

    return fields if table else cleaned if cuts else read


_ENDS_CLAUSE = ".,;:!?…。．，、；：！？؟،؛।"


def without_stray_punctuation(text: Tokenized, start: int, stop: int) -> tuple[int, int]:
    """Drop the marks that close the text before a span or open the text after it; failing those, any that lead it.

    So `. -- Sent by (` becomes `-- Sent by`, and then `Sent by`. One token always stays.
    """

    def without(leading: Callable[[str], bool]) -> tuple[int, int]:
        first, last = start, stop - 1
        while first < last and leading(text.words[text.tokens[first]]):
            first += 1
        while first < last and category(text.words[text.tokens[last]][0]) in ("Ps", "Pi"):
            last -= 1
        return first, last + 1

    trimmed = without(lambda word: word[0] in _ENDS_CLAUSE or category(word[0]) in ("Pe", "Pf"))
    return trimmed if trimmed != (start, stop) else without(lambda word: not any(map(str.isalnum, word)))


@dataclass(frozen=True)
class Marks:
    spans: list[Span]
    """In code points and in order. They do not overlap."""
    written: list[str]
    """Each word that was found, as the text first writes it."""


def find_words(text: str, wanted: Sequence[str], tokenizer: str) -> Marks:
    """Words are spelt as tokens are, and a pair has a space between its two."""
    located = tokenize([text], tokenizer)
    words, starts, ends = located.words_at(0, len(located.tokens)), located.starts.tolist(), located.ends.tolist()
    places: dict[str, list[Span]] = {word: [] for word in wanted}
    for at in range(len(words)):
        for last in range(at, min(at + 2, len(words))):
            if (word := " ".join(words[at : last + 1])) in places:
                places[word].append((starts[at], ends[last]))
    spans = np.array(sorted(span for some in places.values() for span in some), np.int64).reshape(-1, 2)
    merged = (side.tolist() for side in merge_spans(spans[:, 0], spans[:, 1]))
    return Marks(list(zip(*merged, strict=True)), [text[slice(*some[0])] for some in places.values() if some])
