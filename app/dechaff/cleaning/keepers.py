"""Which document each active `keep-one` keeps, and which it drops.

The decisions are replayed, oldest first. Each keeps one of its members that no earlier one has dropped: the keeper that
it names, or the next best if that one is dropped or removed. Nothing dropped comes back later in the replay, so every
dropped document has a chain of keepers that ends at one which stays, unless a `remove` takes them all.
"""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from dechaff.cleaning.rule import CHOSEN, FIXED, MODES, Ruling
from dechaff.util.arrays import Bools, Ints, in_order, join, run_starts

_NONE = 1 << 62


@dataclass(frozen=True)
class Election:
    """The outcome of a replay, for the decisions that a change can reach."""

    entries: Ints
    """Theirs, as in `Keepers`."""
    dropped_by: Ints
    """By document, for their members: the decision that drops it, or 0."""
    keepers: Ints
    """By entry: the document that its decision keeps."""

    def stand_ins(self, documents: Ints) -> Ints:
        """Follow each of these members from keeper to keeper, to one that is not dropped."""
        ids, members = self.entries[:2]
        own, following = self.dropped_by[members] == ids, np.zeros(len(self.dropped_by), np.int32)
        following[members[own]] = self.keepers[own]
        while (dropped := self.dropped_by[documents] > 0).any():
            documents = np.where(dropped, following[documents], documents)
        return documents


class Keepers:
    """It never changes: `after` makes the next."""

    def __init__(self, tested: Bools, labelled: Bools) -> None:
        self._tested, self._labelled = tested, labelled
        self._entries = np.zeros((4, 0), np.int32)
        """A column for each member of each decision: the decision's id, the member, the keeper named, and the mode."""
        self._keepers = np.zeros(0, np.int32)
        self.held = np.zeros(len(tested), bool)
        """By document: whether it is a member of any. One that is, and remains, is a keeper."""
        self.dropped_by = np.zeros(len(tested), np.int32)
        self._last_id = 0
        self._by_id: dict[int, int] | None = None

    def rank(self, documents: Ints, kept: Bools) -> Ints:
        """The least is the best keeper: on the test side, else `kept` already, else labelled, else the first."""
        flaws = 4 * ~self._tested[documents] + 2 * ~kept[documents] + ~self._labelled[documents]
        return flaws.astype(np.int64) << 32 | documents

    def of(self, decision_id: int) -> int:
        """Return the document that stands for a decision's members. It is another's keeper, if that one took over."""
        if self._by_id is None:
            heads = run_starts(self._entries[0])
            self._by_id = dict(zip(self._entries[0, heads].tolist(), self._keepers[heads].tolist(), strict=True))
        keeper = self._by_id[decision_id]
        while later := int(self.dropped_by[keeper]):
            keeper = self._by_id[later]
        return keeper

    def elect(
        self, adding: Sequence[Ruling], lifting: Sequence[Ruling], removals: Ints, removed: Callable[[Ints], Bools]
    ) -> Election | None:
        """Replay what a change can reach, if anything. It adds or lifts `removals` too, and leaves some `removed`."""
        entries = _entries_of(sorted(adding, key=lambda ruling: (ruling.keeper_mode != FIXED, ruling.id)))
        dropped_by, kept = np.zeros(len(self.held), np.int32), np.zeros(len(self.held), bool)
        latest = all(ruling.id > self._last_id and ruling.keeper_mode != FIXED for ruling in adding)
        if lifting or not latest or self.held[removals].any():
            earlier = self._linked(join([removals, entries[1], *(ruling.documents for ruling in lifting)]))
            entries = np.hstack(
                [earlier[:, ~np.isin(earlier[0], [r.id for r in lifting])] if lifting else earlier, entries]
            )
            entries = entries[:, np.lexsort((entries[0], entries[3] != MODES.index(FIXED)))]
        elif adding:
            # Nothing earlier changes, so the replay goes on from where it ended.
            dropped_by[entries[1]], kept[entries[1]] = self.dropped_by[entries[1]], self.held[entries[1]]
        else:
            return None
        ids, members, keepers, modes = entries.copy()
        fixed, takes_over = modes == MODES.index(FIXED), modes == MODES.index(CHOSEN)
        flaws = (2 * removed(members) + (members != keepers)).astype(np.int64) << 35
        kept[keepers[fixed]] = True
        for start, stop in _disjoint_runs(ids, members):
            run = slice(start, stop)
            some, fresh, left = members[run], run_starts(ids[run]), dropped_by[members[run]] == 0
            ranks = np.where(left, flaws[run] | self.rank(some, kept), _NONE)
            best = np.minimum.reduceat(ranks, np.flatnonzero(fresh))[np.cumsum(fresh) - 1]
            keepers[run] = np.where(fixed[run] | (best == _NONE), keepers[run], best.astype(np.int32))
            going = left & (some != keepers[run]) & (takes_over[run] | ~kept[some])
            dropped_by[some[going]] = ids[run][going]
            kept[keepers[run]] = True
        return Election(entries, dropped_by, keepers)

    def after(self, election: Election, lifting: Sequence[Ruling]) -> "Keepers":
        following = copy(self)
        stay = ~np.isin(self._entries[0], join([election.entries[0], np.array([r.id for r in lifting], np.int32)]))
        following._entries = np.hstack([self._entries[:, stay], election.entries])
        following._keepers, following._by_id = join([self._keepers[stay], election.keepers]), None
        following._last_id = int(election.entries[0].max(initial=self._last_id))
        following.held, following.dropped_by = self.held.copy(), self.dropped_by.copy()
        for members, held in ((self._entries[1, ~stay], False), (election.entries[1], True)):
            following.held[members], following.dropped_by[members] = held, election.dropped_by[members]
        return following

    def _linked(self, documents: Ints) -> Ints:
        """Return the entries of the decisions that hold these documents, and of all that are linked to them."""
        ids, members = self._entries[:2]
        linked, reached = np.zeros(self._last_id + 1, bool), np.zeros(len(self.held), bool)
        while True:
            reached[documents] = True
            linked[ids[reached.take(members)]] = True
            entries = self._entries.take(np.flatnonzero(linked.take(ids)), axis=1)
            if reached[documents := entries[1]].all():
                return entries


def _entries_of(rulings: Sequence[Ruling]) -> Ints:
    facts = np.array([(r.id, 0, r.keeper, MODES.index(r.keeper_mode)) for r in rulings], np.int32).reshape(-1, 4)
    entries = np.repeat(facts.T, [len(ruling.documents) for ruling in rulings], axis=1)
    entries[1] = join([ruling.documents for ruling in rulings])
    return entries


def _disjoint_runs(ids: Ints, members: Ints) -> list[tuple[int, int]]:
    """Split entries into runs of whole decisions that share no member, since those can be replayed at once."""
    if not len(ids) or ids[0] == ids[-1]:
        return [(0, len(ids))] if len(ids) else []
    order, ordered = in_order(members)
    again, earlier = np.flatnonzero(~run_starts(ordered)), np.full(len(ids), -1)
    earlier[order[again]] = order[again - 1]
    heads = np.flatnonzero(run_starts(ids))
    latest, edges = np.maximum.reduceat(earlier, heads), [0]
    for head, shared in zip(heads[latest >= 0].tolist(), latest[latest >= 0].tolist(), strict=True):
        if shared >= edges[-1]:
            edges.append(head)
    return list(pairwise([*edges, len(ids)]))
