"""Gathers texts round centres, so that each is a near copy of its centre and not merely of another member."""

from collections.abc import Callable
from functools import partial

import numpy as np

from dechaff.arrays import join
from dechaff.copies.judging import Ends, common_ends, judge
from dechaff.copies.pairing import Pairing
from dechaff.copies.words import Words
from dechaff.text.tokenized import Bools, Ints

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
