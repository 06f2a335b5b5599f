"""How far two people agree on the items that both decided, and settling where they do not."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

from dechaff.cleaning.actions import Action
from dechaff.cleaning.resolve import ResolvedDecision
from dechaff.errors import ConflictError
from dechaff.services.instance import Instance
from dechaff.services.review import conflicts, undo
from dechaff.services.shapes import in_words
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.store import decisions, double_review
from dechaff.store.database import Connection
from dechaff.store.decisions import ACTIVE, DISPUTED, OVERRULED, NewDecision
from dechaff.store.double_review import Opinion
from dechaff.util.arrays import Bools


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
    item, kind, text = double_review.question_of(db, unit[0].id)
    return Conflict(item, kind, text, unit, max((int(remains[some].sum()) for some in holders), default=None))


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
        latest = dict.fromkeys(unit_of[number] for number in double_review.overruled(db, corpus_id))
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
        conflicts.refuse(conflicts.overturned_by(view, db, [decision_id], settling=True))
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


def as_opinion(view: View, db: Connection, new: NewDecision, user_id: int | None) -> NewDecision:
    """A decision on a passage that the queue did not serve is the second opinion on its item, if that awaits one."""
    first = None if user_id is None or new.action == Action.SKIP else view.awaiting_on(db, new.item_id)
    if first is None:
        return new
    if first.user_id == user_id:
        raise ConflictError(f"Your decision {first.id} on this awaits a second opinion. To change it, undo it first.")
    return replace(new, double=True, about=first.first)
