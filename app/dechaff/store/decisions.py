"""The log of decisions, and of their being switched on and off."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Connection, FromClause, Row, ScalarSelect, bindparam, func, insert, select, update

from dechaff.cleaning.actions import Action
from dechaff.store.database import listed, named
from dechaff.store.tables import decision_events, decisions, users

ACTIVE, UNDONE = "active", "undone"
DISPUTED, OVERRULED = "disputed", "overruled"
"""Of an item that two people decide: while they disagree, and after an admin has chosen otherwise."""
NO_ITEM = -1
"""The `item_id` of a decision that is about one document: a label, or a spare."""
USER_NAME = func.coalesce(users.c.name, "command line")
"""For a query that has an outer join with `users`."""


def state_of(table: FromClause) -> ScalarSelect[str]:
    """A decision's present state, for use in a query of `decisions` or of an alias of it."""
    query = (
        select(decision_events.c.state)
        .where(decision_events.c.decision_id == table.c.id)
        .order_by(decision_events.c.id.desc())
    )
    return query.limit(1).correlate(table).scalar_subquery()


STATE = state_of(decisions)

_SINCE = (
    select(
        decision_events.c.id.label("revision"),
        decision_events.c.state,
        (decision_events.c.state == DISPUTED).label("disputed"),
        *(c for c in decisions.c if c.name != "text"),
    )
    .join_from(decision_events, decisions)
    .where(decision_events.c.corpus_id == bindparam("corpus_id"), decision_events.c.id > bindparam("revision"))
    .order_by(decision_events.c.id)
)

_WITH_KEY = select(decisions.c.id).where(
    decisions.c.corpus_id == bindparam("corpus"),
    decisions.c.key == bindparam("key"),
    decisions.c.user_id.is_(bindparam("user")),
)


@dataclass(frozen=True)
class NewDecision:
    """A decision to append, in the columns of its table."""

    action: str
    kind: str
    item_id: int
    length: int
    text: str
    words: str = ""
    keeper: int | None = None
    members: Sequence[int] = ()
    key: str | None = None
    extent: str = "passage"
    double: bool = False
    about: int | None = None
    document: int | None = None
    labels: Sequence[str] | None = None
    asked: str | None = None
    keeper_mode: str = "fixed"
    settles: int | None = None

    @classmethod
    def spare(cls, decision_id: int, position: int, name: str) -> "NewDecision":
        text = f"{name}, from decision {decision_id}"
        return cls(Action.SPARE, "document", NO_ITEM, 0, text, members=[position], about=decision_id)

    @classmethod
    def label(cls, position: int, names: Sequence[str], asked: str, opening: str) -> "NewDecision":
        return cls(Action.LABEL, "document", NO_ITEM, 0, opening, document=position, labels=names, asked=asked)


class Event(NamedTuple):
    """A decision's being made, undone, redone, overruled or upheld again."""

    id: int
    state: str
    user_id: int | None
    user: str
    created_at: float
    bulk_undo_id: int | None


def append(db: Connection, corpus_id: int, user_id: int | None, made: Sequence[NewDecision]) -> list[int]:
    """Store decisions as one batch, and return their ids."""
    rows = [vars(new) | {"corpus_id": corpus_id, "user_id": user_id} for new in made]
    ids = sorted(db.scalars(insert(decisions).returning(decisions.c.id), rows))
    if len(ids) > 1:
        db.execute(update(decisions).where(decisions.c.id.between(ids[0], ids[-1])).values(batch=ids[0]))
    switch(db, corpus_id, user_id, ids, ACTIVE)
    return ids


def with_key(db: Connection, corpus_id: int, user_id: int | None, key: str) -> int | None:
    return db.scalar(_WITH_KEY, {"corpus": corpus_id, "user": user_id, "key": key})


def switch(
    db: Connection,
    corpus_id: int,
    user_id: int | None,
    decision_ids: Sequence[int],
    state: str,
    bulk_undo_id: int | None = None,
) -> None:
    values = {"corpus_id": corpus_id, "user_id": user_id, "state": state, "bulk_undo_id": bulk_undo_id}
    if decision_ids:
        db.execute(insert(decision_events), [values | {"decision_id": decision_id} for decision_id in decision_ids])


def events_of(db: Connection, decision_ids: Iterable[int]) -> dict[int, list[Event]]:
    """Return what people did to each decision, oldest first. A dispute is nobody's doing, so it counts as `ACTIVE`."""
    s, events = decision_events.c, dict[int, list[Event]]()
    query = select(s.decision_id, s.id, s.state, s.user_id, USER_NAME, s.created_at, s.bulk_undo_id)
    query = query.outerjoin_from(decision_events, users).where(s.decision_id.in_(listed(decision_ids))).order_by(s.id)
    for decision_id, event_id, state, *rest in db.execute(query):
        earlier, event = (
            events.setdefault(decision_id, []),
            Event(event_id, ACTIVE if state == DISPUTED else state, *rest),
        )
        if not earlier or earlier[-1].state != event.state:
            earlier.append(event)
    return events


def items_of(db: Connection, decision_ids: Iterable[int]) -> list[Row[Any]]:
    """Return who did what to which item, without the long columns."""
    c = decisions.c
    query = select(c.id, c.user_id, c.action, c.item_id, c.kind, c.length)
    return named(db.execute(query.where(c.id.in_(listed(decision_ids))).order_by(c.id)))


def events_since(db: Connection, corpus_id: int, revision: int) -> list[Row[Any]]:
    """Return each switch after `revision`, oldest first, with its decision."""
    return named(db.execute(_SINCE, {"corpus_id": corpus_id, "revision": revision}))


def count_changed_since(db: Connection, corpus_id: int, revision: int, actions: Sequence[str] = ()) -> int:
    """Count the decisions made, undone or redone after `revision`: all, or those with one of `actions`."""
    query = select(func.count(decision_events.c.decision_id.distinct()))
    if actions:
        query = query.join_from(decision_events, decisions).where(decisions.c.action.in_(actions))
    return db.execute(
        query.where(decision_events.c.corpus_id == corpus_id, decision_events.c.id > revision)
    ).scalar_one()
