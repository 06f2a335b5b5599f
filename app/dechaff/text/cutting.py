"""Takes spans out of a text."""

from collections.abc import Iterable, Iterator

import numpy as np

from dechaff.arrays import merge_spans
from dechaff.text.standard import DIGIT, LETTER, MARK, kind_of
from dechaff.text.tokenized import Ints
from dechaff.text.tokens import Located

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


class Cuts:
    """The spans of characters to cut from each document, given spans of tokens in any order."""

    def __init__(self, located: Located, starts: Ints, stops: Ints) -> None:
        order = np.argsort(starts)
        starts, stops = merge_spans(starts[order], stops[order])
        self._starts: list[int] = located.starts[starts].tolist()
        self._ends: list[int] = located.ends[stops - 1].tolist()
        self._firsts: list[int] = starts.searchsorted(located.bounds).tolist()

    def spans(self, document: int) -> Iterator[Span]:
        first, last = self._firsts[document], self._firsts[document + 1]
        return zip(self._starts[first:last], self._ends[first:last], strict=True)

    def apply(self, document: int, text: str) -> str:
        return cut(text, self.spans(document)) if self._firsts[document] < self._firsts[document + 1] else text
