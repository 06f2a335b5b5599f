"""How strongly each item gives a label away."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dechaff.cleaning.queue.item_table import ItemTable
from dechaff.util.arrays import Floats, Ints, batches, offsets, ranges, run_starts

_BATCH = 1 << 18


@dataclass(frozen=True)
class Leaks:
    """By item, over the documents as imported."""

    evidence: Floats
    labels: Ints
    """The index in `names` of the label that the item most points to, or -1."""
    names: list[str]


def g_statistic(documents: Ints | int, share: Floats, usual: Floats) -> Floats:
    """How unlikely it is that chance gave this share of the documents a label; 0 unless it is above the usual."""
    with np.errstate(divide="ignore", invalid="ignore"):
        rest = np.where(share < 1, (1 - share) * np.log((1 - share) / (1 - usual)), 0)
        return np.where(share > usual, 2 * documents * (share * np.log(share / usual) + rest), 0)


def find_leaks(items: ItemTable, sets: Sequence[Sequence[str]], codes: Ints) -> Leaks:
    """Document `d` has the labels `sets[codes[d]]`. Unlabelled documents are no evidence."""
    names = sorted({name for some in sets for name in some})
    number = {name: at for at, name in enumerate(names)}
    flat = np.array([number[name] for some in sets for name in some], np.int64)
    sizes = np.array([len(some) for some in sets], np.int64)
    firsts = offsets(sizes)

    def labels_of(some: Ints) -> Ints:
        return flat[ranges(firsts[some], sizes[some])]

    usual = np.bincount(labels_of(codes)) / max(1, int(np.count_nonzero(sizes[codes])))
    evidence, labels = np.zeros(len(items)), np.full(len(items), -1)
    for first, last in batches(offsets(items.totals), _BATCH) if len(names) > 1 else ():
        item_indices, documents = items.holders(first, last)
        counts = sizes[codes[documents]]
        holders = np.bincount(item_indices - first, counts > 0).astype(np.int64)
        pairs = np.sort(np.repeat(item_indices.astype(np.int64), counts) * len(names) + labels_of(codes[documents]))
        heads = np.flatnonzero(run_starts(pairs))
        item_indices, label = np.divmod(pairs[heads], len(names))
        total = holders[item_indices - first]
        strength = g_statistic(total, np.diff(heads, append=len(pairs)) / total, usual[label])
        np.maximum.at(evidence, item_indices, strength)
        best = (strength == evidence[item_indices]) & (strength > 0)
        labels[item_indices[best]] = label[best]
    return Leaks(evidence, labels, names)
