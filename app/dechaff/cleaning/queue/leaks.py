"""How strongly each item gives a label away."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dechaff.cleaning.coverage import documents_of
from dechaff.cleaning.queue.item_table import ItemTable
from dechaff.text.placeholders import TextReader
from dechaff.text.standard import fold
from dechaff.text.tokens import TokenSpans
from dechaff.util.arrays import Floats, Ints, batches, distinct, offsets, ranges, run_starts

BEYOND_CHANCE = 10.83
"""A G statistic that chance reaches once in a thousand times."""
_BATCH = 1 << 18
_SAMPLE_DOCUMENTS, _SAMPLE_TOKENS = 20_000, 3_000_000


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


@dataclass(frozen=True)
class Variants:
    """The spellings of the short patterns, in one of every `step` documents."""

    items: Ints
    """By variant: its item's index."""
    spellings: list[str]
    holders: tuple[Ints, Ints]
    """The distinct pairs of variant and document."""
    step: int


def find_variants(items: ItemTable, text: TokenSpans, read: TextReader) -> Variants:
    starts, stops = items.spans_of_all(items.short)
    owners, documents = np.repeat(items.short, items.totals[items.short]), documents_of(text.bounds, starts)
    step = max(len(text) // _SAMPLE_DOCUMENTS, len(text.tokens) // _SAMPLE_TOKENS) + 1
    # At random, since labels may take turns.
    sampled = (np.random.default_rng(0).integers(step, size=len(text)) == 0)[documents]
    wanted = distinct(documents[sampled]).tolist()
    texts, numbers = dict(zip(wanted, read(wanted), strict=True)), dict[tuple[int, str], int]()
    spans = (each[sampled].tolist() for each in (owners, documents, text.starts[starts], text.ends[stops - 1]))
    pairs = {
        (numbers.setdefault((owner, " ".join(fold(texts[at][start:end]).split())), len(numbers)), at)
        for owner, at, start, end in zip(*spans, strict=True)
    }
    variants, holders = np.array(sorted(pairs), np.int64).reshape(-1, 2).T
    return Variants(
        np.array([owner for owner, _ in numbers], np.int64),
        [spelling for _, spelling in numbers],
        (variants, holders),
        step,
    )


def find_leaks(items: ItemTable, variants: Variants, sets: Sequence[Sequence[str]], codes: Ints) -> Leaks:
    """Document `d` has the labels `sets[codes[d]]`. Unlabelled documents are no evidence."""
    tie = _Tie(sets, codes)
    evidence, labels = np.zeros(len(items)), np.full(len(items), -1)
    if len(tie.names) < 2:
        return Leaks(evidence, labels, tie.names)
    for first, last in batches(offsets(items.totals), _BATCH):
        item_indices, documents = items.holders(first, last)
        evidence[first:last], labels[first:last] = tie.strongest(item_indices - first, documents, last - first)
    evidence[items.short], labels[items.short] = 0, -1
    strengths, pointed = tie.strongest(*variants.holders, len(variants.items))
    uses = np.bincount(variants.holders[0], tie.is_labelled[variants.holders[1]], len(variants.items))
    for item_index in distinct(variants.items).tolist():
        own = variants.items == item_index
        if (told := tie.told_by_spellings(strengths[own], uses[own].sum())) >= BEYOND_CHANCE:
            evidence[item_index], labels[item_index] = told * variants.step, pointed[own][strengths[own].argmax()]
    return Leaks(evidence, labels, tie.names)


class _Tie:
    """Measures how sets of documents are tied to labels."""

    def __init__(self, sets: Sequence[Sequence[str]], codes: Ints) -> None:
        self.names, self._codes = sorted({name for some in sets for name in some}), codes
        number = {name: at for at, name in enumerate(self.names)}
        self._flat = np.array([number[name] for some in sets for name in some], np.int64)
        self._sizes = np.array([len(some) for some in sets], np.int64)
        self._firsts = offsets(self._sizes)
        self.is_labelled = self._sizes[codes] > 0
        self._usual = np.bincount(self._labels_of(codes)) / max(1, int(self.is_labelled.sum()))

    def _labels_of(self, codes: Ints) -> Ints:
        return self._flat[ranges(self._firsts[codes], self._sizes[codes])]

    def strongest(self, owners: Ints, documents: Ints, count: int) -> tuple[Floats, Ints]:
        """Return for each of `count` owners of documents its strongest evidence, and the label that has it or -1."""
        evidence, labels, codes = np.zeros(count), np.full(count, -1), self._codes[documents]
        counts = self._sizes[codes]
        holders = np.bincount(owners, counts > 0).astype(np.int64)
        pairs = np.sort(np.repeat(owners.astype(np.int64), counts) * len(self.names) + self._labels_of(codes))
        heads = np.flatnonzero(run_starts(pairs))
        owners, label = np.divmod(pairs[heads], len(self.names))
        total = holders[owners]
        strength = g_statistic(total, np.diff(heads, append=len(pairs)) / total, self._usual[label])
        np.maximum.at(evidence, owners, strength)
        best = (strength == evidence[owners]) & (strength > 0)
        labels[owners[best]] = label[best]
        return evidence, labels

    def told_by_spellings(self, strengths: Floats, uses: float) -> float:
        """Add up the evidence of an item's spellings, less what chance gives each.

        Scale it by the share of the labels' entropy that it accounts for: a rating tells every time, and telephone
        numbers only where one recurs.
        """
        total = np.maximum(strengths - 2 * (np.log(len(self.names)) + 1), 0).sum()
        shares = self._usual[self._usual > 0]
        return float(total * min(1, total / max(-2 * uses * (shares * np.log(shares)).sum(), 1)))
