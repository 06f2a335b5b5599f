"""What a set of decisions leaves of a corpus, kept current as decisions come and go."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dechaff.cleaning.actions import Does
from dechaff.cleaning.effect import Effect
from dechaff.cleaning.keepers import Election, Keepers
from dechaff.cleaning.rule import Ruling
from dechaff.util.arrays import Bools, Ints, distinct, join, locate, merge_spans, offsets, ranges
from dechaff.util.intervals import IntervalSet

FULL_WEIGHT = 256
SHORT_DOCUMENT = 200
"""A document of up to so many tokens has the full weight in any corpus."""


@dataclass(frozen=True)
class Change:
    """The spans of tokens that became covered, seen or free, and the documents that left or came back."""

    starts: Ints
    stops: Ints
    documents: Ints
    frees: bool
    """Whether any gain can have risen, as when a token or document came back."""
    effect: Effect


@dataclass(frozen=True)
class Losses:
    effect: Effect
    documents: Ints
    """In order, those that the change touches."""
    shares: NDArray[np.float64]
    """For each that stays: the share that it loses of the tokens it had left."""


@dataclass(frozen=True)
class _Recount:
    """What a change does to a count of rulings by token."""

    positions: Ints
    after: Ints
    """The tokens that it touches, and their new counts."""
    flips: Bools
    """Which of those gain their first ruling or lose their last."""
    homes: Ints
    covered: Ints
    """For each piece of the touched text: its document, and how many more of its tokens are then under a ruling."""


_NONE = np.zeros(0, np.int32)
_UNTOUCHED = _Recount(_NONE, _NONE, np.zeros(0, bool), _NONE, _NONE)


@dataclass(frozen=True)
class _Moves:
    """What a change does to whole documents."""

    documents: Ints
    """In order, those that leave or come back."""
    removals: Ints | None
    """By document: how many more `remove` rulings hold it."""
    election: Election | None


@dataclass(frozen=True)
class _Plan:
    noise: _Recount
    moves: _Moves
    losses: Losses


def as_gain(weighted: Ints) -> Ints:
    """Turn sums of weights into tokens."""
    return -(-weighted.astype(np.int64) // FULL_WEIGHT)


def documents_of(bounds: Ints, positions: Ints) -> Ints:
    return locate(bounds, positions, "right") - 1


class Coverage:
    """It is a function of the set of rulings, so the order in which they come and go cannot matter."""

    def __init__(self, bounds: Ints, tested: Bools | None = None, labelled: Bools | None = None) -> None:
        """`tested` and `labelled` are by document, and help to choose a keeper's replacement."""
        self.bounds, self.sizes = bounds, np.diff(bounds)
        self.noise: Ints = np.zeros(bounds[-1], np.int8)
        """By token: the `noise` rulings over it."""
        self._relevant: Ints = np.zeros(bounds[-1], np.int8)
        self.covered = IntervalSet()
        """The tokens under a `noise` or `relevant` ruling."""
        self._ignored: Ints = np.zeros(bounds[-1], np.int8)
        self._ignoring = False
        self.seen = self.covered
        """Those, and the ones under an `ignore`."""
        usual = max(2 * float(np.median(self.sizes)), SHORT_DOCUMENT) if len(self.sizes) else 0
        self.weights = np.clip(FULL_WEIGHT * usual / np.maximum(self.sizes, 1), 1, FULL_WEIGHT).astype(np.int64)
        """By document: what each token adds to a gain. A long one counts as if it had twice the median length."""
        self.cut = np.zeros(len(self.sizes), np.int64)
        """By document: its tokens that are noise."""
        self._removals = np.zeros(len(self.sizes), np.int32)
        self.remains: Bools = np.ones(len(self.sizes), bool)
        """Replaced whole when it changes, and only then."""
        self.keepers = Keepers(*(~self.remains if marks is None else marks for marks in (tested, labelled)))
        self.tokens_removed = 0

    def effect(self, adding: Sequence[Ruling], lifting: Sequence[Ruling] = ()) -> Effect:
        """Return what `apply` would do. Every preview comes from here, and so shares its reckoning."""
        return self.losses(adding, lifting).effect

    def losses(self, adding: Sequence[Ruling], lifting: Sequence[Ruling] = ()) -> Losses:
        """Return the effect with each document's part in it."""
        return self._plan(adding, lifting).losses

    def replacements(self, adding: Sequence[Ruling]) -> tuple[Ints, Ints]:
        """Return the documents that these `keep-one` rulings would drop, and the keeper that would stand for each."""
        moves = self._moves(adding, ())
        going = moves.documents[self.remains[moves.documents]]
        return going, moves.election.stand_ins(going) if moves.election else going

    def apply(self, adding: Sequence[Ruling], lifting: Sequence[Ruling] = ()) -> Change:
        """Add rulings, and take back ones added before. Costs in proportion to what they touch."""
        plan = self._plan(adding, lifting)
        noise, moves, relevant = plan.noise, plan.moves, self._recount(self._relevant, Does.KEEP_TEXT, adding, lifting)
        ignored = self._recount(self._ignored, Does.PASS_OVER, adding, lifting)
        flipped = distinct(join([recount.positions[recount.flips] for recount in (noise, relevant, ignored)]))
        was_free, was_unseen = self._free(flipped)
        self.noise, self._relevant = _recounted(self.noise, noise), _recounted(self._relevant, relevant)
        self._ignored = _recounted(self._ignored, ignored)
        free, unseen = self._free(flipped)
        self.covered = self.covered.flipped(*_runs(flipped[was_free != free]))
        self.seen = self.seen.flipped(*_runs(flipped[was_unseen != unseen]))
        starts, stops = _runs(flipped[(was_free != free) | (was_unseen != unseen)])
        np.add.at(self.cut, noise.homes, noise.covered.astype(np.int64))
        if moves.removals is not None:
            self._removals += moves.removals
        if moves.election:
            self.keepers = self.keepers.after(moves.election, _of(Does.KEEP_ONE, lifting))
        if len(moves.documents):
            self.remains = self.remains.copy()
            self.remains[moves.documents] ^= True
        effect = plan.losses.effect
        self.tokens_removed += effect.tokens - effect.tokens_restored
        self._ignoring |= len(ignored.positions) > 0
        # With less of an item's ignored text left, it may no longer be a variant.
        unties = self._ignoring and (len(moves.documents) or self._ignored.take(flipped[was_free != free]).any())
        frees = bool(lifting or effect.documents_restored or unties)
        return Change(starts, stops, moves.documents, frees, effect)

    def unseen(self, starts: Ints, stops: Ints) -> Ints:
        """Count the tokens of each span that no ruling has been over."""
        return stops - starts - self.seen.count(starts, stops)

    def _free(self, positions: Ints) -> tuple[Bools, Bools]:
        """Mark the tokens that are not covered, and those that are not even seen."""
        free = (self.noise.take(positions) == 0) & (self._relevant.take(positions) == 0)
        return free, free & (self._ignored.take(positions) == 0)

    def _plan(self, adding: Sequence[Ruling], lifting: Sequence[Ruling]) -> _Plan:
        noise = self._recount(self.noise, Does.CUT_TEXT, adding, lifting)
        moves = self._moves(adding, lifting)
        return _Plan(noise, moves, self._losses(noise, moves.documents))

    def _moves(self, adding: Sequence[Ruling], lifting: Sequence[Ruling]) -> _Moves:
        if not (named := [r.documents for r in (*adding, *lifting) if r.action.drops_documents]):
            return _Moves(_NONE, None, None)
        removals = np.zeros(len(self.sizes), np.int32)
        for rulings, sign in ((adding, 1), (lifting, -1)):
            for ruling in _of(Does.REMOVE_DOCUMENTS, rulings):
                removals[ruling.documents] += sign

        def removed(documents: Ints) -> Bools:
            return self._removals.take(documents) + removals.take(documents) > 0

        struck = join([ruling.documents for ruling in _of(Does.REMOVE_DOCUMENTS, [*adding, *lifting])])
        election = self.keepers.elect(_of(Does.KEEP_ONE, adding), _of(Does.KEEP_ONE, lifting), struck, removed)
        reached = distinct(join([*named, election.entries[1]] if election else named))
        remain = ~removed(reached) & (election.dropped_by[reached] == 0 if election else True)
        return _Moves(reached[remain != self.remains[reached]], removals, election)

    def _losses(self, noise: _Recount, moved: Ints) -> Losses:
        touched, cut, stays = moved, np.zeros(len(moved), np.int64), ~self.remains[moved]
        if len(noise.homes):
            touched = distinct(join([noise.homes, moved]))
            cut = np.bincount(locate(touched, noise.homes), noise.covered, len(touched)).astype(np.int64)
            stays = self.remains[touched]
            stays[locate(touched, moved)] ^= True
        was, left = self.remains[touched], self.sizes[touched] - self.cut[touched]
        before, after = left * was, (left - cut) * stays
        lost = before - after
        shares = lost.clip(0) * stays / before.clip(1)
        effect = Effect(
            tokens=int(lost[lost > 0].sum()),
            documents=int(np.count_nonzero(was > stays)),
            emptied=int(np.count_nonzero(stays & (before > 0) & (after == 0))),
            tokens_restored=-int(lost[lost < 0].sum()),
            documents_restored=int(np.count_nonzero(stays > was)),
            halved=int(np.count_nonzero(shares > 0.5)),
        )
        return Losses(effect, touched, shares)

    def _recount(self, counter: Ints, does: Does, adding: Sequence[Ruling], lifting: Sequence[Ruling]) -> _Recount:
        adding, lifting = _of(does, adding), _of(does, lifting)
        if not adding and not lifting:
            return _UNTOUCHED
        rises = np.sort(join([r.starts for r in adding] + [r.stops for r in lifting]))
        falls = np.sort(join([r.stops for r in adding] + [r.starts for r in lifting]))
        # Their edges split the text into pieces, so a token is touched once however many rulings lie over it.
        edges = distinct(join([rises, falls]))
        depths = (locate(rises, edges[:-1], "right") - locate(falls, edges[:-1], "right")).astype(np.int32)
        pieces = np.flatnonzero(depths)
        starts, depths = edges[pieces], depths[pieces]
        widths = edges[pieces + 1] - starts
        positions = ranges(starts, widths)
        before = counter.take(positions)
        after = before + np.repeat(depths, widths)
        flips = (before == 0) | (after == 0)
        covered = np.add.reduceat(flips, offsets(widths)[:-1], dtype=np.int32) * np.sign(depths)
        return _Recount(positions, after, flips, documents_of(self.bounds, starts), covered)


def _runs(positions: Ints) -> tuple[Ints, Ints]:
    return merge_spans(positions, positions + 1, reach=1)


def _of(does: Does, rulings: Sequence[Ruling]) -> list[Ruling]:
    return [r for ruling in rulings for r in (ruling, ruling.spared) if r and does in r.action.does]


def _recounted(counter: Ints, recount: _Recount) -> Ints:
    """Change the counter in place, unless it must be widened."""
    if (most := int(recount.after.max(initial=0))) > np.iinfo(counter.dtype).max:
        counter = counter.astype(np.min_scalar_type(-most - 1))
    counter[recount.positions] = recount.after
    return counter
