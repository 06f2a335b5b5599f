"""What a set of decisions leaves of a corpus and of its repeats, kept current as decisions come and go."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from dechaff.arrays import distinct, locate, merge_spans, ranges
from dechaff.repeats.maximal import Repeats
from dechaff.repeats.occurrences import Occurrences
from dechaff.text.tokenized import Bools, Ints

_NONE: Ints = np.zeros(0, np.int32)


@dataclass(frozen=True)
class Ruling:
    """A decision as it falls on this corpus."""

    action: str
    starts: Ints = field(default_factory=lambda: _NONE)
    stops: Ints = field(default_factory=lambda: _NONE)
    """The spans of tokens that a `noise` or `relevant` covers: in order, and not overlapping."""
    documents: Ints = field(default_factory=lambda: _NONE)
    """Those that hold the item; for a `keep-one`, those that held it then."""
    keeper: int | None = None


def join(arrays: Sequence[Ints]) -> Ints:
    return np.concatenate([_NONE, *arrays])


def documents_of(bounds: Ints, positions: Ints) -> Ints:
    return locate(bounds, positions, "right") - 1


class Coverage:
    """Everything here is a count of rulings, so the order in which they come and go cannot matter."""

    def __init__(self, bounds: Ints, repeats: Repeats, occurrences: Occurrences) -> None:
        self._bounds, self._occurrences = bounds, occurrences
        self.sizes = np.diff(bounds)
        self.noise = np.zeros(bounds[-1], np.int32)
        """By token: the `noise` rulings over it."""
        self._covers = np.zeros(bounds[-1], np.int32)
        self._covered = np.zeros(len(occurrences.ranks), np.int32)
        self.cut = np.zeros(len(self.sizes), np.int64)
        """By document: its tokens that are noise."""
        self._removals, self._memberships, self.keeps = np.zeros((3, len(self.sizes)), np.int64)
        self.remains: Bools = np.ones(len(self.sizes), bool)
        self.counts = repeats.counts.astype(np.int64)
        """By repeat: its occurrences in remaining documents."""
        self.gains = np.array(occurrences.tokens)
        """By repeat: the tokens of those occurrences that no ruling covers."""

    @property
    def tokens_removed(self) -> int:
        return int(np.where(self.remains, self.cut, self.sizes).sum())

    def change(self, rulings: Sequence[Ruling], sign: int) -> None:
        """Add rulings (`sign` is 1) or take back ones added before (-1). Costs in proportion to what they touch."""
        noise = self._tally(self.noise, [r for r in rulings if r.action == "noise"], sign)
        np.add.at(self.cut, documents_of(self._bounds, noise), sign)
        self._cover(self._tally(self._covers, [r for r in rulings if r.action in ("noise", "relevant")], sign), sign)

        keep_ones = [r for r in rulings if r.action == "keep-one"]
        removals = [r for r in rulings if r.action == "remove"]
        if keep_ones or removals:
            np.add.at(self._removals, join([r.documents for r in removals]), sign)
            np.add.at(self._memberships, join([r.documents for r in keep_ones]), sign)
            np.add.at(self.keeps, np.array([r.keeper for r in keep_ones], np.int64), sign)
            self._set_remaining((self._removals == 0) & ((self._memberships == 0) | (self.keeps > 0)))

    @staticmethod
    def _tally(counter: Ints, rulings: Sequence[Ruling], sign: int) -> Ints:
        """Count the rulings' tokens in or out. Return, in order, those that gain their first or lose their last."""
        starts = join([r.starts for r in rulings])
        positions = ranges(starts, join([r.stops for r in rulings]) - starts)
        were_free = positions[counter[positions] == 0]
        np.add.at(counter, positions, np.int32(sign))
        return distinct(were_free if sign > 0 else positions[counter[positions] == 0])

    def _cover(self, positions: Ints, sign: int) -> None:
        listed = self._occurrences
        touched = listed.touching(*merge_spans(positions, positions + 1, reach=1))
        starts = listed.starts[touched]
        change = sign * (locate(positions, listed.stops[touched]) - locate(positions, starts))
        self._covered[touched] += change
        np.subtract.at(self.gains, listed.ranks[touched], change * self.remains[documents_of(self._bounds, starts)])

    def _set_remaining(self, remains: Bools) -> None:
        listed = self._occurrences
        changed = np.flatnonzero(remains != self.remains)
        firsts = locate(listed.starts, self._bounds[changed])
        counts = locate(listed.starts, self._bounds[changed + 1]) - firsts
        inside = ranges(firsts, counts)
        signs = np.repeat(np.where(remains[changed], 1, -1), counts)
        free = listed.stops[inside] - listed.starts[inside] - self._covered[inside]
        np.add.at(self.counts, listed.ranks[inside], signs)
        np.add.at(self.gains, listed.ranks[inside], signs * free)
        self.remains = remains
