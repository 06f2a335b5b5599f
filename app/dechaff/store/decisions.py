"""The log of decisions, and of their being switched on and off."""

from typing import Any

from sqlalchemy import Connection, Row, bindparam, func, insert, select

from dechaff.store.tables import decisions, switches

ACTIVE, UNDONE = "active", "undone"

STATE = (
    select(switches.c.state)
    .where(switches.c.decision_id == decisions.c.id)
    .order_by(switches.c.id.desc())
    .limit(1)
    .correlate(decisions)
    .scalar_subquery()
)
"""A decision's present state, for use in a query of `decisions`."""

_SINCE = (
    select(switches.c.id.label("revision"), switches.c.state, *(c for c in decisions.c if c.name != "text"))
    .join_from(switches, decisions)
    .where(switches.c.corpus_id == bindparam("corpus_id"), switches.c.id > bindparam("revision"))
    .order_by(switches.c.id)
)


def append(db: Connection, corpus_id: int, user_id: int | None, **values: Any) -> int:
    values |= {"corpus_id": corpus_id, "user_id": user_id}
    decision_id: int = db.execute(insert(decisions).returning(decisions.c.id), values).scalar_one()
    switch(db, corpus_id, user_id, decision_id, ACTIVE)
    return decision_id


def switch(db: Connection, corpus_id: int, user_id: int | None, decision_id: int, state: str) -> None:
    values = {"corpus_id": corpus_id, "user_id": user_id, "decision_id": decision_id, "state": state}
    db.execute(insert(switches), values)


def switched_since(db: Connection, corpus_id: int, revision: int) -> list[Row[Any]]:
    """Return each switch after `revision`, oldest first, with its decision."""
    return list(db.execute(_SINCE, {"corpus_id": corpus_id, "revision": revision}))


def count_switched_since(db: Connection, corpus_id: int, revision: int) -> int:
    """Count the decisions made, undone or redone after `revision`."""
    query = select(func.count(switches.c.decision_id.distinct()))
    return db.execute(query.where(switches.c.corpus_id == corpus_id, switches.c.id > revision)).scalar_one()
