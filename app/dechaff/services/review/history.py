"""Who decided what, and when."""

from collections.abc import Sequence
from typing import Any

from dechaff.cleaning.actions import TAKING, Action
from dechaff.cleaning.effect import Effect
from dechaff.errors import ForbiddenError, NotFoundError, check_choice
from dechaff.services.corpus import corpora
from dechaff.services.instance import Instance
from dechaff.services.review import effects
from dechaff.services.shapes import Decision
from dechaff.services.view.session import viewing
from dechaff.store import decisions, documents, double_review
from dechaff.store.database import Connection
from dechaff.store.decisions import ACTIVE, Event, events_of

_OTHERS_NAMED = 20


def _read(db: Connection, corpus_id: int, rows: list[Any]) -> list[Decision]:
    others = [[member for member in row.members if member != row.keeper] for row in rows]
    shown = [at for some in others for at in some[:_OTHERS_NAMED]]
    shown += [at for row in rows for at in (row.keeper, row.document) if at is not None]
    names = {at: row.name for at, row in documents.fetch(db, corpus_id, shown, "name").items()} if shown else {}
    switched = [row.id for row in rows if row.events > 1]
    events = events_of(db, switched) if switched else {}
    changes = {n: some[-1] for n, some in events.items() if some[1:]}
    return [
        Decision(
            id=row.id,
            action=row.action,
            text=row.text,
            user=row.user,
            active=row.state == ACTIVE,
            user_id=row.user_id,
            created_at=row.created_at,
            kind=row.kind,
            item=row.item_id if row.settles is None else row.settles,
            length=row.length,
            keeper=names.get(row.keeper),
            others=[names[at] for at in rest[:_OTHERS_NAMED]],
            others_total=len(rest),
            batch=row.batch,
            state=row.state,
            extent=row.extent,
            about=row.about,
            document=names.get(row.document),
            labels=row.labels if row.action == Action.LABEL else None,
            renames=row.labels if row.action == Action.RENAME else None,
            asked=row.asked,
            changed_by=changes[row.id].user if row.id in changes else None,
            changed_at=changes[row.id].created_at if row.id in changes else None,
            settled=row.settled,
        )
        for row, rest in zip(rows, others, strict=True)
    ]


def active_decisions(db: Connection, corpus_id: int) -> list[Decision]:
    """Return those that clean: not the labels."""
    return _read(db, corpus_id, decisions.described_active(db, corpus_id))


def list_decisions(
    instance: Instance,
    corpus: str,
    *,
    limit: int = 100,
    offset: int = 0,
    newest_first: bool = False,
    action: str | None = None,
    user_id: int | None = None,
    only_standing: bool = False,
    viewer: int | None = None,
) -> tuple[int, list[Decision]]:
    """Return how many decisions match, and one page of them. `only_standing` leaves just those that clean, and are
    active or disputed.

    A `viewer` is not shown the first opinion on an item that may yet come to them.
    """
    if action is not None:
        check_choice("action", action, tuple(Action))
    with instance.db.read() as db:
        corpus_id = corpora.find(db, corpus).id
        total, rows = decisions.page(
            db,
            corpus_id,
            limit,
            offset,
            newest_first=newest_first,
            only_standing=only_standing,
            hidden=() if viewer is None else double_review.withheld_from(db, corpus_id, viewer),
            action=action,
            user_id=user_id,
        )
        found = _read(db, corpus_id, rows)
    return total, _with_present_keepers(instance, corpus, found)


def _with_present_keepers(instance: Instance, corpus: str, found: list[Decision]) -> list[Decision]:
    if not any(decision.active and decision.action == Action.KEEP_ONE for decision in found):
        return found
    with viewing(instance, corpus) as (view, db):
        return effects.as_they_stand(view, db, found)


def effects_of(instance: Instance, corpus: str, found: Sequence[Decision]) -> dict[int, Effect]:
    """Return what those of these decisions that take text away remove now, each after the earlier ones."""
    taking = [decision.id for decision in found if decision.active and decision.action in TAKING]
    if not taking:
        return {}
    with viewing(instance, corpus) as (view, _):
        active = view.active.copy()
    each = effects.of_each(view, active)
    return {n: each[n] for n in taking if n in each}


def pages_of(instance: Instance, corpus: str, found: Sequence[Decision]) -> dict[int, tuple[int, str]]:
    """Return, for the active decisions on regions, how many pages have the region and the id of the first."""
    with viewing(instance, corpus) as (view, db):
        regions = (one.id for one in found if one.kind == "region" and one.id in view.active)
        holders = {n: pages for n in regions if len(pages := view.active[n].ruling.documents)}
        rows = documents.fetch(db, view.corpus.id, [int(pages[0]) for pages in holders.values()], "name")
    return {n: (len(pages), rows[int(pages[0])].name) for n, pages in holders.items()}


def _latest(instance: Instance, corpus: str, user_id: int, asked: Sequence[str] = ()) -> Decision | None:
    with instance.db.read() as db:
        corpus_id = corpora.find(db, corpus).id
        return next(iter(_read(db, corpus_id, decisions.latest(db, corpus_id, user_id, asked))), None)


def last_decision(instance: Instance, corpus: str, user_id: int) -> Decision | None:
    """Return a person's latest standing decision that is not a label."""
    return _latest(instance, corpus, user_id)


def last_answer(
    instance: Instance, corpus: str, user_id: int, asked: Sequence[str] = ("random", "chosen")
) -> Decision | None:
    """Return a person's latest standing label on a document that they were asked about in one of these ways."""
    return _latest(instance, corpus, user_id, asked)


def get_decision(instance: Instance, corpus: str, decision_id: int, viewer: int | None = None) -> Decision:
    with instance.db.read() as db:
        corpus_id = corpora.find(db, corpus).id
        if viewer is not None and decision_id in double_review.withheld_from(db, corpus_id, viewer):
            raise ForbiddenError("This decision is hidden until its item has a second opinion, which may be yours.")
        found = _read(db, corpus_id, decisions.described(db, corpus_id, decision_id))
    if not found:
        raise NotFoundError(f"{corpus} has no decision {decision_id}.")
    return _with_present_keepers(instance, corpus, found)[0]


def changes_to(instance: Instance, decision: Decision) -> list[Event]:
    """Return who undid, redid or overruled a decision, oldest first."""
    with instance.db.read() as db:
        return events_of(db, [decision.id]).get(decision.id, [])[1:]


def count_withheld(instance: Instance, corpus: str, viewer: int) -> int:
    """Count the decisions that `list_decisions` keeps from this person."""
    with instance.db.read() as db:
        return len(double_review.withheld_from(db, corpora.find(db, corpus).id, viewer))
