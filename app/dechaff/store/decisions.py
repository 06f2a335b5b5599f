"""The log of decisions, and of their being switched on and off."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, bindparam, func, insert, select, update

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


@dataclass(frozen=True)
class New:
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


def append(db: Connection, corpus_id: int, user_id: int | None, made: Sequence[New]) -> int:
    """Store decisions as one batch, and return the id of the first."""
    rows = [vars(new) | {"corpus_id": corpus_id, "user_id": user_id} for new in made]
    ids = sorted(db.scalars(insert(decisions).returning(decisions.c.id), rows))
    if len(ids) > 1:
        db.execute(update(decisions).where(decisions.c.id.between(ids[0], ids[-1])).values(batch=ids[0]))
    switch(db, corpus_id, user_id, ids, ACTIVE)
    return ids[0]


def switch(db: Connection, corpus_id: int, user_id: int | None, decision_ids: Sequence[int], state: str) -> None:
    values = {"corpus_id": corpus_id, "user_id": user_id, "state": state}
    if decision_ids:
        db.execute(insert(switches), [values | {"decision_id": decision_id} for decision_id in decision_ids])


def switched_since(db: Connection, corpus_id: int, revision: int) -> list[Row[Any]]:
    """Return each switch after `revision`, oldest first, with its decision."""
    return list(db.execute(_SINCE, {"corpus_id": corpus_id, "revision": revision}))


def count_switched_since(db: Connection, corpus_id: int, revision: int) -> int:
    """Count the decisions made, undone or redone after `revision`."""
    query = select(func.count(switches.c.decision_id.distinct()))
    return db.execute(query.where(switches.c.corpus_id == corpus_id, switches.c.id > revision)).scalar_one()
