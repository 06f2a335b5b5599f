"""Groups the documents that are copies of each other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from dechaff.arrays import distinct, join, offsets
from dechaff.text.hashing import hash_pieces
from dechaff.text.tokenized import Bools, Ints, Tokenized

Fetch = Callable[[Sequence[int]], list[str]]
"""Gives the texts of the documents with these numbers, in that order."""


@dataclass(frozen=True)
class Copies:
    """Group `g` is `members[bounds[g]:bounds[g + 1]]`: its keeper, then the others in order."""

    members: Ints
    bounds: Ints
    same: Ints
    """By document: the first with the same text, spacing aside. An empty document is nobody's copy."""


def find_copies(corpus: Tokenized, fetch: Fetch, labelled: Bools) -> Copies:
    sizes = np.diff(corpus.bounds)
    _, which, counts = np.unique(hash_pieces(corpus.tokens.astype(np.uint32) + 1, sizes), False, True, True)
    candidates = np.flatnonzero((counts[which] > 1) & (sizes > 0)).tolist()
    same, first = np.arange(len(corpus)), dict[str, int]()
    for document, text in zip(candidates, fetch(candidates), strict=True):
        same[document] = first.setdefault(" ".join(text.split()), document)
    groups = [np.flatnonzero(same == keeper) for keeper in distinct(same[same != np.arange(len(same))])]
    return Copies(join(groups), offsets(np.array([len(group) for group in groups], np.int64)), same)
