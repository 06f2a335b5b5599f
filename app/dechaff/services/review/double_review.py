"""How far two people agree on the items that both decided, and settling where they do not."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dechaff.cleaning.actions import TAKING, Action
from dechaff.cleaning.resolve import ResolvedDecision
from dechaff.errors import ConflictError
from dechaff.services.instance import Instance
from dechaff.services.review import undo
from dechaff.services.review.targets import Target
from dechaff.services.shapes import in_words
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.store import decisions, double_review
from dechaff.store.database import AnyRow, Connection
from dechaff.store.decisions import ACTIVE, DISPUTED, OVERRULED, NewDecision, events_since, items_of
from dechaff.store.double_review import Opinion
from dechaff.util.arrays import Bools, Ints, merge_spans
from dechaff.util.intervals import IntervalSet


def _unlike_pairs(values: Counter[Hashable]) -> int:
    return values.total() ** 2 - sum(count**2 for count in values.values())


def nominal_alpha(units: Iterable[Sequence[Hashable]]) -> float | None:
    """Each unit is the values that different people gave to one thing; a lone value counts for nothing.

    1 is full agreement and 0 is chance. None if all values are alike, since chance would then agree as well.
    """
    paired = [Counter(unit) for unit in units if len(unit) > 1]
    overall = Counter(value for unit in paired for value in unit.elements())
    if len(overall) < 2:
        return None
    observed = sum(_unlike_pairs(unit) / (unit.total() - 1) for unit in paired)
    return 1 - observed * (overall.total() - 1) / _unlike_pairs(overall)


SETTLED_LISTED = 20


@dataclass(frozen=True)
class Conflict:
    item: int
    kind: str
    text: str
    opinions: list[Opinion]
    documents: int | None
    """While it is open: the remaining documents that hold the item."""


@dataclass(frozen=True)
class Agreement:
    compared: int
    """The items with the opinions of two people."""
    agreed: int
    alpha: float | None
    awaiting: int
    """The items that still need their second opinion."""
    confusions: list[tuple[list[str], int]]
    """The actions or labels that people disagreed between, with how often, commonest first."""
    open: int
    conflicts: list[Conflict]
    """One page of the open ones, oldest first."""
    settled: list[Conflict]
    """Those settled last come first."""


def _described(db: Connection, unit: list[Opinion], disputed: dict[int, ResolvedDecision], remains: Bools) -> Conflict:
    holders = [disputed[opinion.id].ruling.documents for opinion in unit if opinion.id in disputed]
    return Conflict(
        *double_review.question_of(db, unit[0].id),
        unit,
        max((int(remains[some].sum()) for some in holders), default=None),
    )


def agreement(instance: Instance, corpus: str, limit: int = 20, offset: int = 0) -> Agreement:
    """An overruled opinion counts, since it is what that person thought; an undone one does not."""
    with viewing(instance, corpus) as (view, _):
        corpus_id, placed, remains = view.corpus.id, view.disputed.copy(), view.coverage.remains
    with instance.db.read() as db:
        units = double_review.opinions(db, corpus_id)
        # A person who has several opinions on an item counts once, with the latest.
        by_person = ({opinion.user_id: opinion.verdict for opinion in unit if opinion.double} for unit in units)
        compared = [list(verdicts.values()) for verdicts in by_person if len(verdicts) > 1]
        differing = (set(verdicts) for verdicts in compared if len(set(verdicts)) > 1)
        confusions = Counter(tuple(sorted(in_words(*verdict) for verdict in some)) for some in differing)
        disputed = [unit for unit in units if any(opinion.state == DISPUTED for opinion in unit)]
        unit_of = {opinion.id: at for at, unit in enumerate(units) for opinion in unit}
        latest = dict.fromkeys(
            unit_of[row.id] for row in double_review.contested(db, corpus_id) if row.state == OVERRULED
        )
        settled = [units[at] for at in list(latest)[:SETTLED_LISTED]]
        return Agreement(
            compared=len(compared),
            agreed=len(compared) - confusions.total(),
            alpha=nominal_alpha(compared),
            awaiting=len(double_review.awaiting(db, corpus_id)),
            confusions=[(list(actions), count) for actions, count in confusions.most_common()],
            open=len(disputed),
            conflicts=[_described(db, unit, placed, remains) for unit in disputed[offset : offset + limit]],
            settled=[_described(db, unit, placed, remains) for unit in settled],
        )


def _beside(db: Connection, corpus_id: int, decision_id: int) -> list[Opinion]:
    found = [decision_id] if decisions.find(db, corpus_id, decision_id) else []
    return next(iter(double_review.opinions_beside(db, found)), [])


def settle(instance: Instance, corpus: str, decision_id: int, user_id: int | None = None) -> str:
    """End a conflict in favour of one of its decisions, and say what that did. Those that differ are overruled."""
    with viewing(instance, corpus, write=True) as (view, db):
        disputed = [opinion for opinion in _beside(db, view.corpus.id, decision_id) if opinion.state == DISPUTED]
        chosen = next((opinion for opinion in disputed if opinion.id == decision_id), None)
        if chosen is None:
            raise ConflictError(f"Decision {decision_id} is in no open conflict. It may have been settled or undone.")
        losing = [opinion.id for opinion in disputed if opinion.verdict != chosen.verdict]
        explanation = undo.switch_and_explain(view, db, user_id, dict.fromkeys(losing, OVERRULED))
        return f"Settled as {in_words(*chosen.verdict)}, as {chosen.user} chose. {explanation}".strip()


def reopen(instance: Instance, corpus: str, decision_id: int, user_id: int | None = None) -> str:
    """Undo the settling of the conflict that this decision was in, and say what that did."""
    with viewing(instance, corpus, write=True) as (view, db):
        unit = _beside(db, view.corpus.id, decision_id)
        overruled = [opinion.id for opinion in unit if opinion.state == OVERRULED]
        if not overruled:
            raise ConflictError(f"Decision {decision_id} is in no settled conflict.")
        explanation = undo.switch_and_explain(view, db, user_id, dict.fromkeys(overruled, ACTIVE))
        return f"The conflict is open again. {explanation}".strip()


def admit(view: View, db: Connection, new: NewDecision, target: Target, user_id: int | None) -> NewDecision:
    """Hold a decision on a passage that the queue did not serve to the rules of double review.

    It is refused if it would do what is disputed or was overruled. Where its item awaits a second opinion, it is that.
    """
    if new.action == Action.SKIP:
        return new
    _refuse_overturning(view, db, new.action, target)
    first = double_review.awaiting_on(db, view.corpus.id, target.id)
    if first is None or user_id is None:
        return new
    if first.user_id == user_id:
        raise ConflictError(f"Your decision {first.id} on this awaits a second opinion. To change it, undo it first.")
    return replace(new, double=True, about=first.first)


def _refuse_overturning(view: View, db: Connection, action: str, target: Target) -> None:
    contested = double_review.contested(db, view.corpus.id)
    taking = [row for row in contested if row.action in TAKING and action in TAKING]
    spans = target.starts, view.text.reach(target.stops, target.extent)
    touched = _mostly_taken(view, action, spans, _item_indices(view, taking)) | {target.id}
    for unit in double_review.opinions_beside(db, [row.id for row in contested if row.item_id in touched]):
        upheld = min(unit, key=lambda opinion: opinion.state == OVERRULED)
        if upheld.state == DISPUTED:
            raise ConflictError(f"Decision {upheld.id}, on this text, is in a conflict. An admin must settle it first.")
        if upheld.action != action:
            raise ConflictError(
                f"An admin has settled a conflict over this text as {upheld.action}, by decision {upheld.id}. "
                "An admin can undo the settling on the Team page."
            )


def _item_indices(view: View, rows: Sequence[AnyRow]) -> Ints:
    return np.array(
        [item_index for item_index in view.items.find_all([row.item_id for row in rows]) if item_index is not None],
        np.int64,
    )


def _documents(view: View, item_indices: Ints) -> Bools:
    marked = np.zeros(view.corpus.size, bool)
    marked[view.documents_at(view.items.spans_of_all(item_indices)[0])] = True
    return marked


def _mostly_taken(view: View, action: str, spans: tuple[Ints, Ints], item_indices: Ints) -> set[int]:
    """Return the ids of those items of which an action on these spans takes half or more, by way of their own text."""
    starts, stops = view.items.spans_of_all(item_indices)
    shared = IntervalSet().flipped(*merge_spans(*spans, reach=1)).count(starts, stops)
    shares = shared / np.maximum(stops - starts, 1) if action == Action.NOISE else shared > 0
    totals = view.items.totals[item_indices]
    taken = np.bincount(np.repeat(np.arange(len(item_indices)), totals), shares, len(item_indices))
    return set(view.items.ids[item_indices[2 * taken >= totals]].tolist())


def contested_documents(view: View, db: Connection) -> Bools:
    """Mark the documents that are disputed as copies, or that an admin refused to thin out, so that no batch does."""
    contested = double_review.contested(db, view.corpus.id)
    rows = [
        row for row in contested if row.action == Action.KEEP_ONE or (row.action, row.kind) == (Action.REMOVE, "copies")
    ]
    return _documents(view, _item_indices(view, rows))


def overtaken(view: View, db: Connection, undone: Iterable[int], revision: int) -> dict[int, int]:
    """Find the undone decisions whose text a colleague has decided otherwise since `revision`, by way of another item.

    Return the colleague's decision for each. Those on the same item are left out, since they become conflicts.
    """
    switched = {row.id for row in events_since(db, view.corpus.id, revision)} & view.active.keys()
    later = [row for row in items_of(db, switched) if row.action not in (Action.REMOVE, Action.SKIP)]
    decided, same_items, found = _documents(view, _item_indices(view, later)), {row.item_id for row in later}, {}
    returning = [row for row in items_of(db, undone) if row.action in TAKING and row.item_id not in same_items]
    for row, item_index in zip(returning, view.items.find_all([row.item_id for row in returning]), strict=True):
        if (
            later
            and item_index is not None
            and decided[view.documents_at((spans := view.items.spans(item_index))[0])].any()
        ):
            differing = [other for other in later if other.action != row.action and other.user_id != row.user_id]
            taken = _mostly_taken(view, row.action, spans, _item_indices(view, differing))
            if taken:
                found[row.id] = next(other.id for other in differing if other.item_id in taken)
    return found
