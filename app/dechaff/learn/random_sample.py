"""Which documents to ask a person about, short of fitting a model: the open ones, and the random share of them."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from dechaff.text.hashing import scramble
from dechaff.util.arrays import Bools, Ints, run_starts

RANDOM_EVERY = 5
"""One question in so many is a random one."""
_FEWEST_BETWEEN_FITS = 5


def refit_after(answers: int) -> int:
    """Return how many further answers outdate a model that has seen this many."""
    return max(_FEWEST_BETWEEN_FITS, answers // 25)


class Draw:
    """One seeded shuffle of a corpus, fixed before anything is asked. The random share is its beginning.

    `groups` names each document's group of copies, which is one question. Added documents leave the order of the
    others as it was.
    """

    def __init__(self, groups: Ints, seed: int = 0) -> None:
        self.groups = groups
        keys = scramble(scramble(groups.astype(np.uint64) + np.uint64(1)) ^ np.uint64(seed))
        self.order = np.argsort(keys, kind="stable")

    def with_copies(self, marked: Bools) -> Bools:
        reached = np.zeros(len(self.groups), bool)
        reached[self.groups[marked]] = True
        return reached[self.groups]

    def one_each(self, marked: Bools) -> Ints:
        """Return the first marked document of each group, in the order of the draw."""
        found = self.order[marked[self.order]]
        return found[run_starts(self.groups[found])]

    def waiting(self, usable: Bools, done: Bools) -> Ints:
        """Return the documents that can still be asked, in the order of the draw."""
        return self.one_each(usable & ~self.with_copies(done & usable))

    def sample(self, answered: Bools, drawn: Bools, waiting: Ints) -> Ints:
        """Return the random share: the `answered` documents that the draw has reached.

        One that the model had chosen before the draw reached it belongs to it too. Were it passed over, the share
        would lack just the hard documents.
        """
        reached = drawn.copy()
        reached[self.order[: np.flatnonzero(self.order == waiting[0])[0] if len(waiting) else None]] = True
        return self.one_each(answered & reached)


def in_turn(waiting: Ints, ranked: Sequence[int], answered: int, drawn: int) -> "chain[tuple[int, str]]":
    """List the documents to ask next, each as `chosen` or `random`. Of the answers so far, `drawn` were random."""
    chosen = np.array(ranked if drawn * RANDOM_EVERY > answered else [], np.int64)
    chosen = chosen[np.isin(chosen, waiting, kind="table")]
    return chain(((int(at), "chosen") for at in chosen), ((int(at), "random") for at in waiting))
