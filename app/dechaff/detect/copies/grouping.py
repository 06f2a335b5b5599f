"""Judges pairs of texts on their real words, and gathers near copies round centres.

So each member is a near copy of its centre, and not merely of another member.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from dechaff.detect.copies.candidates import Pairing
from dechaff.detect.copies.words import MAX_OUTSIDE, RUN, Words, outside, runs_found, share_of
from dechaff.util.arrays import BLOCK, Bools, Ints, batches, join, offsets, ranges

_MAX_MORE = 0.2
"""The share of its words that a keeper may have outside its copy. With more it is another text, which quotes that."""
_PASSAGE_WORDS = 4
_PASSAGE_SHARE = 0.01
"""New words that stand together are a passage of a text's own, and no edit, from this many and this share of it."""
_LINE_WORDS = 2
_LINE_SHARE = 0.015
"""Fewer words are enough where they open or close both texts, and nothing else differs."""
_NUMBER_SHARE = 0.25
"""Two texts are one template if other numbers make up this share of their new words."""


@dataclass(frozen=True)
class Ends:
    heads: Ints
    tails: Ints
    """How many words the two of a pair have in common at their start, and at their end."""
    one_place: Bools
    """Whether all differences stand together, as where each has its own line above one footer."""


def _in_batches(words: Words, texts: Ints, others: Ints) -> Iterator[tuple[slice, Words, Words]]:
    for first, last in batches(offsets(words.sizes[texts]), BLOCK // 2):
        yield slice(first, last), words.take(texts[first:last]), words.take(others[first:last])


def common_ends(words: Words, texts: Ints, others: Ints) -> Ends:
    heads, tails = np.zeros((2, len(texts)), np.int64)
    for pairs, one, other in _in_batches(words, texts, others):
        heads[pairs], tails[pairs] = _common(one, other, from_end=False), _common(one, other, from_end=True)
    shorter = np.minimum(words.sizes[texts], words.sizes[others])
    return Ends(heads, tails, shorter - heads - tails <= MAX_OUTSIDE * shorter)


def judge(words: Words, texts: Ints, others: Ints, one_place: Bools) -> Bools:
    """Return whether `texts[i]` is a near copy of `others[i]`, and whether the reverse holds, shape (2, n_pairs)."""
    droppable = np.zeros((2, len(texts)), bool)
    for pairs, one, other in _in_batches(words, texts, others):
        lost = outside(one, other)
        close = share_of(one, lost) <= _MAX_MORE
        if len(at := np.flatnonzero(close)):
            lost = lost[np.repeat(close, one.sizes)]
            droppable[:, pairs.start + at] = _droppable(one.take(at), other.take(at), lost, one_place[pairs][at])
    return droppable


def _droppable(one: Words, other: Words, lost: Bools, one_place: Bools) -> Bools:
    other_lost = outside(other, one)
    shares = np.stack([share_of(one, lost), share_of(other, other_lost)])
    new, other_new = _new(one, lost, other.only(other_lost)), _new(other, other_lost, one.only(lost))
    counts = np.stack([one.count(new), other.count(other_new)])
    passages = np.stack([_has_passage(one, lost, new), _has_passage(other, other_lost, other_new)])
    own_bodies = passages.all(axis=0) | (passages.any(axis=0) & one_place & counts.all(axis=0))
    at_an_end = lost[one.bounds[:-1]] | lost[one.bounds[1:] - 1]
    own_bodies |= one_place & at_an_end & (counts.min(axis=0) >= np.maximum(_LINE_WORDS, _LINE_SHARE * one.sizes))
    numbers = _other_numbers(one, other)
    template = (numbers > 0) & (numbers >= _NUMBER_SHARE * counts.max(axis=0))
    droppable: Bools = (shares <= MAX_OUTSIDE) & (shares[::-1] <= _MAX_MORE) & ~own_bodies & ~template
    return droppable


def _new(texts: Words, lost: Bools, others_lost: Words) -> Bools:
    """Mark the lost words, less those that only stand between two edits, which the other text has lost too."""
    new = lost.copy()
    new[lost] = ~runs_found(texts.only(lost), others_lost, 1)
    return new


def _has_passage(texts: Words, lost: Bools, new: Bools) -> Bools:
    """Whether most of a text's new words stand in passages, and not scattered."""
    opens = ~lost
    opens[texts.bounds[:-1]] = True
    stretches = np.cumsum(opens)[new]
    together = np.zeros(len(new), bool)
    together[new] = np.bincount(stretches)[stretches] >= _PASSAGE_WORDS
    in_passages = texts.count(together)
    return (in_passages >= _PASSAGE_SHARE * texts.sizes) & (2 * in_passages > texts.count(new))


def _other_numbers(one: Words, other: Words) -> Ints:
    """Count the places where both texts have a number between the same words, but not the same number."""

    def padded(texts: Words) -> Words:
        values = np.insert(texts.values, np.repeat(texts.bounds, 2)[1:-1], 0)
        return Words(values, offsets(texts.sizes + 2))

    def blanked(texts: Words) -> Words:
        return Words(np.where(texts.values & 1, np.uint32(1), texts.values), texts.bounds)

    def around_numbers(texts: Words) -> Words:
        """Each number with the word before and after it."""
        numbers = np.flatnonzero(texts.values & 1)
        return Words(
            texts.values[ranges(numbers - 1, np.full(len(numbers), RUN))], RUN * numbers.searchsorted(texts.bounds)
        )

    def unmatched(texts: Words, others: Words) -> Words:
        return texts.only(np.repeat(~runs_found(texts, others, RUN)[::RUN], RUN))

    one, other = around_numbers(padded(one)), around_numbers(padded(other))
    one, other = blanked(unmatched(one, other)), blanked(unmatched(other, one))
    return (one.sizes - unmatched(one, other).sizes) // RUN


def _common(one: Words, other: Words, *, from_end: bool) -> Ints:
    shorter = np.minimum(one.sizes, other.sizes)
    steps, laid = ranges(np.zeros(len(one), np.int64), shorter), offsets(shorter)

    def read(texts: Words) -> Ints:
        at = np.repeat(texts.bounds[1:] - 1, shorter) - steps if from_end else ranges(texts.bounds[:-1], shorter)
        return texts.values.take(at).view(np.int32)

    differing = np.append(np.flatnonzero(read(one) != read(other)), laid[-1])
    return np.minimum(differing[differing.searchsorted(laid[:-1])] - laid[:-1], shorter)


_Propose = Callable[[Ints, Bools, Ints], tuple[Ints, Ints]]
_GREETING = 1
"""Two bodies above one footer may begin with this many words in common."""
_FILLINGS = 3
"""A text is a frame, such as a footer, if this many others differ from it in one and the same place."""


class Grouping:
    def __init__(self, words: Words, boilerplate: Bools) -> None:
        self._words, self._boilerplate, self._pairing = words, boilerplate, Pairing(words)
        self._framed = np.zeros(len(words), bool)
        self._tried: Ints = np.zeros(0, np.int64)
        self._near: list[Ints] = []
        self.centres = np.arange(len(words))
        common = partial(self._pairing.to_leaders, rare=False)
        rare = partial(self._pairing.to_leaders, rare=True)
        for propose in (common, rare, common, rare, self._pairing.to_neighbours, rare):
            self._gather(propose)
        for propose in (common, rare, self._pairing.to_neighbours):
            self._link(propose)

    def links(self) -> Ints:
        """Return pairs of near copies that ended in different groups, shape (2, n_pairs)."""
        pairs = np.array(np.divmod(join(self._near), max(len(self.centres), 1)))
        return pairs[:, self.centres[pairs[0]] != self.centres[pairs[1]]]

    def _gather(self, propose: _Propose) -> None:
        """Let texts that are still alone join a centre, or one another."""
        order, centres = self._pairing.central, self.centres
        members = np.bincount(centres, minlength=len(centres))
        order = join([order[members[order] > 1], order[members[order] == 1]])
        texts, others = propose(order, members == 1, self._tried)
        droppable = self._judged(texts, others)
        # A text's partner stands before it in the order, so by its turn the partner has joined another or never will.
        for text, other, joins, takes in zip(*(a.tolist() for a in (texts, others, *droppable)), strict=True):
            if centres[other] != other:
                continue
            if joins:
                centres[text] = other
                members[other] += 1
            elif takes and members[other] == 1:
                centres[other] = text
                members[text] += 1

    def _link(self, propose: _Propose) -> None:
        texts, others = propose(self._pairing.central, np.ones(len(self.centres), bool), self._tried)
        apart = self.centres[texts] != self.centres[others]
        self._judged(texts[apart], others[apart])

    def _judged(self, texts: Ints, others: Ints) -> Bools:
        """As `judge`, but no pair passes that the rest of the corpus shows to share only a frame."""
        ends, codes = common_ends(self._words, texts, others), self._pairing.code(texts, others)
        self._mark_frames(texts, others, ends)
        at_an_end = np.minimum(ends.heads, ends.tails) <= _GREETING
        framed = self._framed[texts] | self._framed[others]
        framed |= at_an_end & (self._boilerplate[texts] | self._boilerplate[others])
        rest, droppable = ~(ends.one_place & framed), np.zeros((2, len(texts)), bool)
        droppable[:, rest] = judge(self._words, texts[rest], others[rest], ends.one_place[rest])
        self._tried = np.sort(join([self._tried, codes]))
        self._near.append(codes[droppable.any(axis=0)])
        return droppable

    def _mark_frames(self, texts: Ints, others: Ints, ends: Ends) -> None:
        paired = np.bincount(others, minlength=len(self.centres))
        texts, others = texts[ends.one_place], others[ends.one_place]
        for common in (ends.heads, ends.tails):
            _, which, counts = np.unique(others << 32 | common[ends.one_place], return_inverse=True, return_counts=True)
            self._framed[others[(counts[which] >= _FILLINGS) & (2 * counts[which] > paired[others])]] = True
        self._framed[texts[self._framed[others]]] = True
