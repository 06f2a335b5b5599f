"""Whether a stretch of training text holds a test row, and how much of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from zlib import crc32

from rapidfuzz.distance import Levenshtein

from dechaff.detect.overlap.rows import FEWEST_EDITED, Row
from dechaff.detect.overlap.words import FIELD, RUN, TEXT, letters, size, split, sums

LEAST_SHARE = 0.8
LEAST_OF_A_FIELD = 2 / 3
FEWEST_ANYWHERE, FEWEST_IN_A_PIECE = 6, 3
"""In words. A piece is a whole sentence, line or field. What is shorter still must be the whole text."""
NUMBER_WEIGHT = 20
"""What another number in a number's place costs, in words."""
MANY_NUMBERS = 10
"""In a row with so many, one that is changed is a correction."""
_SPELT_NUMBERS = frozenset(
    b"nil zero one two three four five six seven eight nine ten eleven twelve "
    b"january february march april may june july august september october november december "
    b"jan feb mar apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday".split()
)
_SLOT = 3
"""The most words that a template's slot is taken to have."""
_CONTEXT = frozenset({-1})


@dataclass(frozen=True, slots=True)
class Match:
    share: float = 1.0
    lacking: frozenset[int] = frozenset()
    """The row's own words that are not there. For a phrase that may be anybody's, -1: a context of its own."""
    version: int = 0
    """Where something is lacking: a hash of what the training text has for the row."""


@dataclass(frozen=True, slots=True)
class _Gap:
    """Words that an alignment does not match."""

    start: int
    words: list[bytes]
    others: list[bytes]
    """What stands there instead."""
    is_replaced: bool
    """Other words stand for these, amid text that agrees."""

    @property
    def is_slot(self) -> bool:
        return self.is_replaced and max(len(self.words), len(self.others)) <= _SLOT

    def places(self, row: Row) -> range:
        return range(start := row.core.start + self.start, start + len(self.words))

    @property
    def changed_numbers(self) -> int:
        return min(_numbers(self.words), _numbers(self.others))


def judge(row: Row, text: bytes, piece: int, around: bytes) -> Match | None:
    """`piece` is the largest unit of the text, from `SENTENCE` to `TEXT`, that spells a form of the row; or 0.

    `around` is more of the training text, in which a sentence of the row may stand by itself.
    """
    mine, theirs = split(row.text), split(text)
    core, total = mine[row.core], sum(row.weights)
    held = next((part for part in (mine, core) if part and _spell(theirs, part)), [])
    if not held and total < FEWEST_EDITED:
        return None
    gaps, version = ([], []) if held else _align(core, theirs)
    moved = _moved(row, mine, gaps, around)
    gaps = [gap for gap in gaps if not moved.issuperset(gap.places(row))]
    lacking = _lacking(row, gaps, theirs) - moved
    # A phrase that gave way to another, as a mail's subject does, weighs fully though a few other rows have it too.
    replaced = {at for gap in gaps if gap.is_replaced and len(gap.words) > _SLOT for at in gap.places(row)}
    lost, allowed = sum(1 if at in replaced else row.weights[at] for at in lacking), (1 - LEAST_SHARE) * total + 1e-6
    if lost > allowed or _lacks_a_field(row, lacking):
        return None

    # The text may have another prompt or none. Only where it has the row's does a difference there count.
    rest = () if held is mine else (mine[: row.core.start], mine[row.core.stop :])
    slots = [gap for part in rest if part for gap in _align(part, theirs)[0] if gap.is_slot]
    changed = _changed_sums(row.core_text or row.text, text) + sum(gap.changed_numbers for gap in (*slots, *gaps))
    if total < FEWEST_EDITED:
        return None if changed or slots else _short_match(size(held), bool(core), piece, text)
    if lost + NUMBER_WEIGHT * changed > allowed and (changed > 1 or _numbers(core) < MANY_NUMBERS):
        return None
    return Match(round(1 - lost / total, 4), lacking, crc32(b" ".join(version)))


def _spell(words: list[bytes], part: list[bytes]) -> bool:
    """Tell whether some of the words in a row have the letters of `part`, however they are spaced."""
    unspaced, sought = b"".join(words), b"".join(part)
    at = unspaced.find(sought)
    edges = set(accumulate(map(len, words), initial=0)) if at >= 0 else ()
    while at >= 0 and not (at in edges and at + len(sought) in edges):
        at = unspaced.find(sought, at + 1)
    return at >= 0


def _lacking(row: Row, gaps: list[_Gap], theirs: list[bytes]) -> frozenset[int]:
    """Return the row's own words in the gaps, less those that were only moved."""
    unspaced = b"".join(theirs)
    gone = (gap for gap in gaps if len(gap.words) < RUN or b"".join(gap.words) not in unspaced)
    return frozenset(at for gap in gone for at in gap.places(row) if row.weights[at])


def _moved(row: Row, mine: list[bytes], gaps: list[_Gap], around: bytes) -> set[int]:
    """Return the words of the sentences with gaps that stand anywhere in a text: fields may come in any order."""
    gone, unspaced = {at for gap in gaps for at in gap.places(row)}, letters(around)
    spans = (range(start, stop) for start, stop in pairwise(row.sentences) if stop - start >= RUN)
    sentences = ((span, mine[span.start : span.stop]) for span in spans if not gone.isdisjoint(span))
    likely = [(span, words) for span, words in sentences if b"".join(words) in unspaced]
    text = b" ".join([b"", *split(around), b""]) if likely else b""
    return {at for span, words in likely if b" ".join([b"", *words, b""]) in text for at in span}


def _short_match(words: float, is_own: bool, piece: int, text: bytes) -> Match | None:
    if piece == TEXT or (is_own and words >= (FEWEST_IN_A_PIECE if piece == FIELD else FEWEST_ANYWHERE)):
        return Match()
    return Match(1.0, _CONTEXT, crc32(text)) if piece and words >= FEWEST_IN_A_PIECE else None


def _align(mine: list[bytes], theirs: list[bytes]) -> tuple[list[_Gap], list[bytes]]:
    """Return the gaps that are more than a matter of spacing, and the part of `theirs` that stands for `mine`."""
    blocks = [(b.a, b.b, b.size) for b in Levenshtein.editops(mine, theirs).as_matching_blocks() if b.size]
    if not blocks:
        return [_Gap(0, mine, [], False)], []
    start, stop = max(blocks[0][1] - blocks[0][0], 0), blocks[-1][1] + len(mine) - blocks[-1][0]
    # One word more at each end, since spacing may differ.
    blocks, gaps = [(0, max(start - 1, 0), 0), *blocks, (len(mine), stop + 1, 0)], []
    for (a, b, before), (next_a, next_b, after) in pairwise(blocks):
        words, others = mine[a + before : next_a], theirs[b + before : next_b]
        if words and not _spell(others, words):
            is_amid = 0 not in (before, after) and max(before, after) > 1
            gaps.append(_Gap(a + before, words, others, is_amid and bool(others)))
    return gaps, theirs[start:stop]


def _numbers(words: Sequence[bytes]) -> int:
    return sum(word[:1].isdigit() or word in _SPELT_NUMBERS for word in words)


def _changed_sums(mine: bytes, theirs: bytes) -> int:
    """`12 + 3` and `12 - 3` have the same words."""
    if not (own := sums(mine)):
        return 0
    others = sums(theirs)
    return min(len(own - others), len(others - own))


def _lacks_a_field(row: Row, lacking: frozenset[int]) -> bool:
    """The same premise with another hypothesis is another record, however long the premise."""
    for start, stop in pairwise(row.fields):
        weight, lost = sum(row.weights[start:stop]), sum(row.weights[at] for at in lacking if start <= at < stop)
        if lost > max(1, (1 - LEAST_OF_A_FIELD) * weight):
            return True
    return False
