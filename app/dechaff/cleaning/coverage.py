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
from dechaff.util.bitmap import WORD, Bitmap, word_count, words_under

FULL_WEIGHT = 256
SHORT_DOCUMENT = 200
"""A document of up to so many tokens has the full weight in any corpus."""


@dataclass(frozen=True)
class Change:
    """Where the coverage has changed."""

    starts: Ints
    stops: Ints
    """Sorted, disjoint spans round the tokens that became covered, seen or free, and round the `documents`."""
    documents: Ints
    """Those that left or came back."""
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
    starts: Ints
    stops: Ints
    """The pieces of the touched text."""
    covered: Ints
    """By piece: how many more of its tokens are then under a ruling."""


_NONE = np.zeros(0, np.int32)
_UNTOUCHED = _Recount(_NONE, _NONE, _NONE, _NONE, _NONE)
_COUNTED = Does.CUT_TEXT, Does.KEEP_TEXT, Does.PASS_OVER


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
    cut: Ints
    """For each document of `losses`: how many more of its tokens are noise."""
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
        self._counts: dict[Does, Ints] = {does: np.zeros(word_count(bounds[-1]) * WORD, np.int8) for does in _COUNTED}
        """By token: the `noise`, `relevant` and `ignore` rulings over it."""
        self.covered = Bitmap.empty(bounds[-1])
        """The tokens under a `noise` or `relevant` ruling."""
        self._ignoring = False
        self.seen = self.covered
        """Those, and the ones under an `ignore`. Until there is such a ruling, it is the same object."""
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

    @property
    def noise(self) -> Ints:
        """By token: the `noise` rulings over it."""
        return self._counts[Does.CUT_TEXT][: self.bounds[-1]]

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
        moves, relevant = plan.moves, self._recount(Does.KEEP_TEXT, adding, lifting)
        starts, stops = self._count_in(plan.noise, relevant, self._recount(Does.PASS_OVER, adding, lifting))
        self.cut[plan.losses.documents] += plan.cut
        if moves.removals is not None:
            self._removals += moves.removals
        if moves.election:
            self.keepers = self.keepers.after(moves.election, _of(Does.KEEP_ONE, lifting))
        if len(moves.documents):
            self.remains = self.remains.copy()
            self.remains[moves.documents] ^= True
        effect = plan.losses.effect
        self.tokens_removed += effect.tokens - effect.tokens_restored
        # With less of an item's ignored text left, it may no longer be a variant.
        ignored = (self._counts[Does.PASS_OVER].take(recount.positions).any() for recount in (plan.noise, relevant))
        unties = self._ignoring and (len(moves.documents) or any(ignored))
        sides = join([starts, self.bounds[moves.documents]]), join([stops, self.bounds[moves.documents + 1]])
        starts, stops = (np.sort(side, kind="stable") for side in sides)
        frees = bool(lifting or effect.documents_restored or unties)
        return Change(*merge_spans(starts, stops, reach=1), moves.documents, frees, effect)

    def unseen(self, starts: Ints, stops: Ints) -> Ints:
        """Count the tokens of each span that no ruling has been over."""
        return stops - starts - self.seen.count(starts, stops)

    def uncovered(self, starts: Ints, stops: Ints) -> Bools:
        """Mark the spans with a token that no ruling covers."""
        return self.covered.count(starts, stops) < stops - starts

    def _count_in(self, *recounts: _Recount) -> tuple[Ints, Ints]:
        """Take one for each of `_COUNTED`. Return the pieces in which a token got its first ruling or lost its last."""
        for does, recount in zip(_COUNTED, recounts, strict=True):
            self._counts[does] = _recounted(self._counts[does], recount)
        starts = join([recount.starts[recount.covered != 0] for recount in recounts])
        stops = join([recount.stops[recount.covered != 0] for recount in recounts])
        self._ignoring |= len(recounts[-1].positions) > 0
        if len(numbers := words_under(starts, stops)):

            def marks(does: Does) -> Bools:
                return self._counts[does].reshape(-1, WORD).take(numbers, axis=0) != 0

            covered = marks(Does.CUT_TEXT) | marks(Does.KEEP_TEXT)
            self.covered = self.covered.rewritten(numbers, covered)
            self.seen = (
                self.seen.rewritten(numbers, covered | marks(Does.PASS_OVER)) if self._ignoring else self.covered
            )
        return starts, stops

    def _plan(self, adding: Sequence[Ruling], lifting: Sequence[Ruling]) -> _Plan:
        noise, moves = self._recount(Does.CUT_TEXT, adding, lifting), self._moves(adding, lifting)
        touched, cut = moves.documents, np.zeros(len(moves.documents), np.int64)
        if len(noise.starts):
            homes = documents_of(self.bounds, noise.starts)
            touched = distinct(join([homes, moves.documents]))
            cut = np.bincount(homes, noise.covered, len(self.sizes))[touched].astype(np.int64)
        return _Plan(noise, moves, cut, self._losses(touched, cut, moves.documents))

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

    def _losses(self, touched: Ints, cut: Ints, moved: Ints) -> Losses:
        stays = self.remains[touched]
        stays[locate(touched, moved) if len(moved) < len(touched) else slice(None)] ^= True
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

    def _recount(self, does: Does, adding: Sequence[Ruling], lifting: Sequence[Ruling]) -> _Recount:
        adding, lifting = _of(does, adding), _of(does, lifting)
        if not adding and not lifting:
            return _UNTOUCHED
        rises = join([r.starts for r in adding] + [r.stops for r in lifting]).astype(np.int64)
        falls = join([r.stops for r in adding] + [r.starts for r in lifting]).astype(np.int64)
        # Their edges split the text into pieces, so a token is touched once however many rulings lie over it.
        keys = np.sort(np.append(rises << 1 | 1, falls << 1), kind="stable")
        edges, depths = keys >> 1, np.cumsum(2 * (keys & 1) - 1, dtype=np.int32)[:-1]
        pieces = np.flatnonzero(depths * np.diff(edges))
        starts, depths = edges[pieces], depths[pieces]
        widths = edges[pieces + 1] - starts
        positions = ranges(starts, widths)
        before = self._counts[does].take(positions)
        after = before + np.repeat(depths, widths)
        flips = (before == 0) | (after == 0)
        covered = np.add.reduceat(flips, offsets(widths)[:-1], dtype=np.int32) * np.sign(depths)
        return _Recount(positions, after, starts, starts + widths, covered)


def _of(does: Does, rulings: Sequence[Ruling]) -> list[Ruling]:
    return [r for ruling in rulings for r in (ruling, ruling.spared) if r and does in r.action.does]


def _recounted(counter: Ints, recount: _Recount) -> Ints:
    """Change the counter in place, unless it must be widened."""
    if (most := int(recount.after.max(initial=0))) > np.iinfo(counter.dtype).max:
        counter = counter.astype(np.min_scalar_type(-most - 1))
    counter[recount.positions] = recount.after
    return counter
