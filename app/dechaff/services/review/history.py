"""Who decided what, and when."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Select, bindparam, func, select

from dechaff.cleaning.actions import TAKING, Action
from dechaff.cleaning.effect import Effect
from dechaff.errors import ForbiddenError, NotFoundError, check_choice
from dechaff.services.corpus import corpora
from dechaff.services.instance import Instance
from dechaff.services.review import effects
from dechaff.services.shapes import COMMAND_LINE, Decision
from dechaff.services.view.session import viewing
from dechaff.store import documents, double_review
from dechaff.store.database import listed, named
from dechaff.store.decisions import ACTIVE, DISPUTED, STATE, Event, events_of
from dechaff.store.tables import decision_events, decisions, users

_OTHERS_NAMED = 20
_CLEANS = decisions.c.document.is_(None)

_ALL = select(
    *(column for column in decisions.c if column.name != "words"),
    users.c.name.label("user"),
    STATE.label("state"),
    double_review.SETTLED.label("settled"),
    select(func.count())
    .where(decision_events.c.decision_id == decisions.c.id)
    .scalar_subquery()
    .label("decision_events"),
).outerjoin_from(decisions, users)


def _of_corpus(corpus_id: int) -> Select[Any]:
    return _ALL.where(decisions.c.corpus_id == corpus_id)


def _read(db: Connection, corpus_id: int, query: Select[Any], **values: object) -> list[Decision]:
    rows = named(db.execute(query, values))
    others = [[member for member in row.members if member != row.keeper] for row in rows]
    shown = [at for some in others for at in some[:_OTHERS_NAMED]]
    shown += [at for row in rows for at in (row.keeper, row.document) if at is not None]
    names = {at: row.name for at, row in documents.fetch(db, corpus_id, shown, "name").items()} if shown else {}
    switched = [row.id for row in rows if row.decision_events > 1]
    events = events_of(db, switched) if switched else {}
    changes = {n: some[-1] for n, some in events.items() if some[1:]}
    return [
        Decision(
            id=row.id,
            action=row.action,
            text=row.text,
            user=row.user or COMMAND_LINE,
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
            labels=row.labels,
            asked=row.asked,
            changed_by=changes[row.id].user if row.id in changes else None,
            changed_at=changes[row.id].created_at if row.id in changes else None,
            settled=row.settled,
        )
        for row, rest in zip(rows, others, strict=True)
    ]


def active_decisions(db: Connection, corpus_id: int) -> list[Decision]:
    """Return those that clean: not the labels."""
    query = _of_corpus(corpus_id).where(_CLEANS, STATE == ACTIVE)
    return _read(db, corpus_id, query.order_by(decisions.c.id))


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
    with instance.db.read() as db:
        corpus_id = corpora.find(db, corpus).id
        query = _of_corpus(corpus_id)
        if action is not None:
            check_choice("action", action, tuple(Action))
            query = query.where(decisions.c.action == action)
        if user_id is not None:
            query = query.where(decisions.c.user_id == user_id)
        if viewer is not None:
            query = query.where(decisions.c.id.not_in(listed(double_review.withheld_from(db, corpus_id, viewer))))
        if only_standing:
            query = query.where(_CLEANS, STATE.in_([ACTIVE, DISPUTED]))
        total = db.execute(query.with_only_columns(func.count())).scalar_one()
        query = query.order_by(decisions.c.id.desc() if newest_first else decisions.c.id)
        found = _read(db, corpus_id, query.limit(limit).offset(offset))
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


# Pages offer to undo it, so one in a conflict that an admin has settled is passed over.
_LATEST = (
    _ALL.where(decisions.c.corpus_id == bindparam("corpus"), decisions.c.user_id == bindparam("user"))
    .where(STATE.in_([ACTIVE, DISPUTED]), ~double_review.SETTLED)
    .order_by(decisions.c.id.desc())
    .limit(1)
)
_LATEST_CLEANING = _LATEST.where(_CLEANS)
_LATEST_ANSWER = _LATEST.where(decisions.c.asked.in_(bindparam("asked", expanding=True)))


def _latest(instance: Instance, corpus: str, query: Select[Any], **values: object) -> Decision | None:
    with instance.db.read() as db:
        corpus_id = corpora.find(db, corpus).id
        return next(iter(_read(db, corpus_id, query, corpus=corpus_id, **values)), None)


def last_decision(instance: Instance, corpus: str, user_id: int) -> Decision | None:
    """Return a person's latest standing decision that is not a label."""
    return _latest(instance, corpus, _LATEST_CLEANING, user=user_id)


def last_answer(
    instance: Instance, corpus: str, user_id: int, asked: Sequence[str] = ("random", "chosen")
) -> Decision | None:
    """Return a person's latest standing label on a document that they were asked about in one of these ways."""
    return _latest(instance, corpus, _LATEST_ANSWER, user=user_id, asked=list(asked))


def get_decision(instance: Instance, corpus: str, decision_id: int, viewer: int | None = None) -> Decision:
    with instance.db.read() as db:
        corpus_id = corpora.find(db, corpus).id
        if viewer is not None and decision_id in double_review.withheld_from(db, corpus_id, viewer):
            raise ForbiddenError("This decision is hidden until its item has a second opinion, which may be yours.")
        found = _read(db, corpus_id, _of_corpus(corpus_id).where(decisions.c.id == decision_id))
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
