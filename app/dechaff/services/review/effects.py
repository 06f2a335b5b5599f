"""What decisions take, before they are made and after. The reckoning itself is `Coverage.effect`."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dechaff.cleaning.actions import Action, Does
from dechaff.cleaning.effect import Effect
from dechaff.cleaning.queue.progress import effects_in_turn, first_takers
from dechaff.cleaning.resolve import ResolvedDecision
from dechaff.cleaning.rule import Ruling
from dechaff.services.review.targets import Target
from dechaff.services.shapes import Decision
from dechaff.services.view.view import View
from dechaff.store import documents, double_review
from dechaff.store.database import Connection
from dechaff.util.arrays import Ints, distinct, locate
from dechaff.util.plural import with_and

_OTHERS_NAMED = 20
_DECISIONS_NAMED = 3


def ruling_on(view: View, target: Target, action: Action) -> Ruling:
    """Return what a decision would rule. A `keep-one` also needs a keeper: see `keeper.rule_on`."""
    reached = target.reached(view)
    return Ruling(action, reached.starts, reached.stops, target.holders)


def as_next(view: View, rulings: Sequence[Ruling]) -> list[Ruling]:
    """Number rulings as if they were decided now, in this order."""
    return [replace(ruling, id=number) for number, ruling in enumerate(rulings, view.last_id + 1)]


def preview(view: View, rulings: Sequence[Ruling]) -> Effect:
    """Return what deciding these now, as one batch, would do."""
    return view.coverage.effect(as_next(view, rulings))


def of_each(view: View, active: dict[int, ResolvedDecision]) -> dict[int, Effect]:
    """Return what each active decision removes after the earlier ones. `active` may be a copy, with no lock."""
    rulings = [placed.ruling for placed in active.values()]
    return effects_in_turn(view.text.bounds, rulings, view.coverage.keepers.dropped_by)


def still_applying(view: View, ruling: Ruling) -> dict[int, str]:
    """Return, with their actions, the active decisions that take what a ruling is about: its documents or its text."""
    coverage, found = view.coverage, set[int]()
    remains, on_text = coverage.remains[ruling.documents], not ruling.action.drops_documents
    if on_text and remains.any():
        live = coverage.remains[view.documents_at(ruling.starts)]
        spans = np.sort(ruling.starts[live]), np.sort(ruling.stops[live])
        for number, other in view.active.items() if coverage.cut[ruling.documents].any() else ():
            cut = other.ruling
            if Does.CUT_TEXT in cut.action.does and _meet((cut.starts, cut.stops), spans):
                found.add(number)
    elif len(gone := ruling.documents[~remains]):
        found = set(distinct(coverage.keepers.dropped_by[gone]).tolist()) - {0}
        removes = (other.ruling for other in view.active.values() if Does.REMOVE_DOCUMENTS in other.ruling.action.does)
        found |= {other.id for other in removes if np.isin(other.documents, gone).any()}
    return {number: view.active[number].ruling.action for number in sorted(found)}


def _meet(some: tuple[Ints, Ints], others: tuple[Ints, Ints]) -> bool:
    """Tell whether two sets of spans share a token. The starts and the stops of each are sorted."""
    few, many = (some, others) if len(some[0]) < len(others[0]) else (others, some)
    return bool((locate(many[0], few[1]) > locate(many[1], few[0], "right")).any())


def nameable(view: View, db: Connection, applying: dict[int, str]) -> dict[int, str]:
    """Leave out the opinions that await a second, which may be the reader's."""
    awaiting = {row.id for row in double_review.awaiting(db, view.corpus.id, labels=False)} if applying else ()
    return {number: action for number, action in applying.items() if number not in awaiting}


def naming(applying: dict[int, str]) -> str:
    """`Decision 7 (Noise) still applies.` It is empty if none does."""
    names = [f"{number} ({Action(action).caption})" for number, action in applying.items()]
    if len(names) < 2:
        return f"Decision {names[0]} still applies." if names else ""
    more = [f"{len(names) - _DECISIONS_NAMED:,} more"] if names[_DECISIONS_NAMED:] else []
    return f"Decisions {with_and(names[:_DECISIONS_NAMED] + more)} still apply."


def as_they_stand(view: View, db: Connection, decisions: Sequence[Decision]) -> list[Decision]:
    """Give each active `keep-one` its present keeper, and as its others the documents that it is the first to take."""
    rulings = [view.active[d.id].ruling for d in decisions if d.action == Action.KEEP_ONE and d.id in view.active]
    if not rulings:
        return list(decisions)
    keepers = view.coverage.keepers
    takers = first_takers([placed.ruling for placed in view.active.values()], keepers.dropped_by)
    now = {r.id: (keepers.of(r.id), r.documents[takers[r.documents] == r.id].tolist()) for r in rulings}
    shown = {at for keeper, others in now.values() for at in (keeper, *others[:_OTHERS_NAMED])}
    rows = documents.fetch(db, view.corpus.id, shown, "name")

    def current(decision: Decision) -> Decision:
        keeper, others = now[decision.id]
        names = [rows[at].name for at in others[:_OTHERS_NAMED]]
        return replace(decision, keeper=rows[keeper].name, others=names, others_total=len(others))

    return [current(decision) if decision.id in now else decision for decision in decisions]
