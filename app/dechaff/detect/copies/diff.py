"""Where two much alike texts differ as written, found in time that grows with their length alone."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from dechaff.detect.copies.words import RUN
from dechaff.text.hashing import Hashes, SpanHasher, code_points
from dechaff.text.standard import boundaries

_CONTEXT = 6
"""Tokens shown on each side of a difference."""
_LONGEST = 300
"""Characters shown of a difference."""
_FIRST_REACH = 64


@dataclass(frozen=True)
class Side:
    """One text's side of a difference. `own` is empty where only the other text has something."""

    before: str
    own: str
    after: str


class Spelling:
    """A text's tokens as written, case and punctuation included."""

    def __init__(self, text: str) -> None:
        self._text = f" {text} "
        codes = code_points(self._text)
        self._starts, self._ends = boundaries(self._text, codes)
        self.tokens = SpanHasher(codes).spans(self._starts, self._ends)

    def side(self, start: int, stop: int) -> Side:
        count, text = len(self.tokens), self._text
        first, last = max(start - _CONTEXT, 0), min(stop + _CONTEXT, count)
        opening = self._starts[start] if start < count else self._ends[-1]
        closing = self._ends[stop - 1] if stop > start else opening
        own = text[opening:closing]
        return Side(
            ("… " if first else "") + text[self._starts[first] : opening][-_LONGEST:],
            own if len(own) <= _LONGEST else f"{own[: _LONGEST // 2]} […] {own[-_LONGEST // 2 :]}",
            text[closing : self._ends[last - 1]][:_LONGEST] + (" …" if last < count else ""),
        )


def differences(one: Spelling, other: Spelling) -> Iterator[tuple[Side, Side]]:
    """Give the differences in order, each as it is asked for."""
    at = other_at = 0
    while True:
        left, right = one.tokens[at:], other.tokens[other_at:]
        shorter = min(len(left), len(right))
        same = int(np.append(left[:shorter] != right[:shorter], True).argmax())
        if same == len(left) == len(right):
            return
        at, other_at = at + same, other_at + same
        step, other_step = _next_agreement(left[same:], right[same:])
        yield one.side(at, at + step), other.side(other_at, other_at + other_step)
        at, other_at = at + step, other_at + other_step


def _next_agreement(left: Hashes, right: Hashes) -> tuple[int, int]:
    """Return how many tokens of each to pass before they have a run in common again, or end alike."""
    ending, reach = np.arange(1, RUN + 1, dtype=np.uint64), _FIRST_REACH
    while True:
        one, other = (SpanHasher(np.append(side[:reach], ending)[:reach]).windows(RUN) for side in (left, right))
        _, steps, other_steps = np.intersect1d(one, other, return_indices=True)
        if len(steps):
            nearest = (steps + other_steps).argmin()
            return int(steps[nearest]), int(other_steps[nearest])
        reach *= 8
