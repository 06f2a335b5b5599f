"""Gathers texts round centres, so that each is a near copy of its centre and not merely of another member."""

from collections.abc import Callable
from functools import partial

import numpy as np

from dechaff.arrays import join
from dechaff.copies.judging import Verdicts, judge
from dechaff.copies.pairing import Pairing
from dechaff.copies.words import Words
from dechaff.text.tokenized import Bools, Ints

_Propose = Callable[[Ints, Bools, Ints], tuple[Ints, Ints]]
_FILLINGS = 3
"""A text is a frame, such as a footer, if this many others differ from it in one and the same place."""


class Grouping:
    def __init__(self, words: Words, boilerplate: Bools) -> None:
        self._words, self._framed, self._pairing = words, boilerplate.copy(), Pairing(words)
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
        texts, others = self._judged(*propose(order, members == 1, self._tried))
        # A text's partner stands before it in the order, so by its turn the partner has joined another or never will.
        for text, other in zip(texts.tolist(), others.tolist(), strict=True):
            if centres[other] == other:
                centres[text] = other

    def _link(self, propose: _Propose) -> None:
        texts, others = propose(self._pairing.central, np.ones(len(self.centres), bool), self._tried)
        apart = self.centres[texts] != self.centres[others]
        self._judged(texts[apart], others[apart])

    def _judged(self, texts: Ints, others: Ints) -> tuple[Ints, Ints]:
        """Keep the pairs that are near copies."""
        verdicts, codes = judge(self._words, texts, others), self._pairing.code(texts, others)
        self._mark_frames(texts, others, verdicts)
        near = verdicts.near & ~(verdicts.one_place & (self._framed[texts] | self._framed[others]))
        self._tried = np.sort(join([self._tried, codes]))
        self._near.append(codes[near])
        return texts[near], others[near]

    def _mark_frames(self, texts: Ints, others: Ints, verdicts: Verdicts) -> None:
        close = np.bincount(others, verdicts.near | verdicts.one_place, len(self.centres))
        texts, others = texts[verdicts.one_place], others[verdicts.one_place]
        for common in (verdicts.heads, verdicts.tails):
            places = others << 32 | common[verdicts.one_place]
            _, which, counts = np.unique(places, return_inverse=True, return_counts=True)
            self._framed[others[(counts[which] >= _FILLINGS) & (2 * counts[which] > close[others])]] = True
        self._framed[texts[self._framed[others]]] = True
