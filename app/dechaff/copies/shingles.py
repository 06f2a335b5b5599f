"""Which texts share which shingles: short runs of words, found with one sort."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from dechaff.arrays import BLOCK, run_starts
from dechaff.text.hashing import Hashes
from dechaff.text.tokenized import Ints

WIDTH = 4
SHORTEST_SHARE = 0.8
"""A copy is at least this long, as a share of the other."""


@dataclass(frozen=True)
class Holdings:
    """Distinct pairs of a shingle and a text that holds it, sorted by both."""

    shingles: Hashes
    texts: Ints
    holders: Ints
    """How many texts hold this shingle."""
    firsts: Ints
    """Where the pairs with this shingle start."""


def holdings(found: Iterable[tuple[Hashes, Ints]], texts: int, most: int) -> Iterator[Holdings]:
    """Sort up to `most` shingles with their texts, and give them in blocks that split no shingle's holders."""
    bits = np.uint64(texts.bit_length())
    low = (np.uint64(1) << bits) - np.uint64(1)
    # Pages that are never written cost no memory.
    entries, filled = np.empty(most, np.uint64), 0
    for shingles, owners in found:
        entries[filled : filled + len(owners)] = shingles & ~low | owners.astype(np.uint64)
        filled += len(owners)
    entries = entries[:filled]
    entries.sort()
    start = 0
    while start < filled:
        stop = int(entries.searchsorted(entries[min(start + BLOCK, filled) - 1] | low, "right"))
        block = entries[start:stop].view(np.int64)
        distinct = block[run_starts(block)].view(np.uint64)
        shingles = distinct >> bits
        firsts = np.flatnonzero(run_starts(shingles.view(np.int64)))
        holders = np.diff(firsts, append=len(shingles))
        yield Holdings(shingles, (distinct & low).view(np.int64), holders.repeat(holders), firsts.repeat(holders))
        start = stop
