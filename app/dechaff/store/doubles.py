"""Items that two people decide. The first decision is marked `double`, and the second is `about` the first."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, bindparam, exists, func, or_, select

from dechaff.store.database import AnyRow, listed
from dechaff.store.decisions import ACTIVE, DISPUTED, OVERRULED, STATE, UNDONE, state_of, switch
from dechaff.store.tables import decisions, policies, switches, users

_c, _second = decisions.c, decisions.alias()

_AWAITING = (
    select(_c.id, _c.item_id, _c.user_id)
    .where(_c.corpus_id == bindparam("corpus"), _c.double)
    .where(~exists().where(_second.c.about == _c.id, _second.c.double, state_of(_second) != UNDONE))
    .where(_c.about.is_(None), STATE == ACTIVE)
    .order_by(_c.id)
)
_AWAITING_ITEM = _AWAITING.where(_c.item_id == bindparam("item"))

_UNIT = func.coalesce(_c.about, _c.id)
_OPINIONS = (
    select(_UNIT, _c.id, _c.user_id, users.c.name, _c.action, STATE)
    .join_from(decisions, users)
    .where(_c.double, STATE != UNDONE)
    .order_by(_c.id)
)


@dataclass(frozen=True)
class Opinion:
    id: int
    user_id: int
    user: str
    action: str
    state: str


def awaiting(db: Connection, corpus_id: int) -> list[AnyRow]:
    """Return the first decisions that have no second yet, oldest first."""
    return list(db.execute(_AWAITING, {"corpus": corpus_id}))


def awaiting_on(db: Connection, corpus_id: int, item_id: int | None) -> AnyRow | None:
    if item_id is None or not 0 <= item_id < 1 << 53:
        return None
    return db.execute(_AWAITING_ITEM, {"corpus": corpus_id, "item": item_id}).first()


def withheld_from(db: Connection, corpus_id: int, user_id: int) -> set[int]:
    """Return the decisions that a person must not see, because they may yet be asked for the second opinion."""
    if not db.scalar(select(policies.c.double_share).where(policies.c.corpus_id == corpus_id)):
        return set()
    return {first.id for first in awaiting(db, corpus_id) if first.user_id != user_id}


def _units(db: Connection, *conditions: ColumnElement[bool]) -> dict[int, list[Opinion]]:
    units: dict[int, list[Opinion]] = {}
    for row in db.execute(_OPINIONS.where(*conditions)):
        units.setdefault(row[0], []).append(Opinion(*row[1:]))
    return units


def opinions(db: Connection, corpus_id: int) -> dict[int, list[Opinion]]:
    """Return the opinions that are not undone, under the id of the first that was given on their item."""
    return _units(db, _c.corpus_id == corpus_id)


def opinions_beside(db: Connection, decision_ids: Iterable[int]) -> dict[int, list[Opinion]]:
    """Like `opinions`, for just the items of these decisions."""
    query = select(_UNIT).where(_c.id.in_(listed(decision_ids)), _c.double).correlate(None)
    return _units(db, or_(_c.id.in_(query), _c.about.in_(query)))


def reconcile(db: Connection, corpus_id: int, user_id: int | None, changed: Iterable[int]) -> None:
    """After these decisions were switched: those on one item are active if they agree, and disputed if not."""
    due: dict[str, list[int]] = {ACTIVE: [], DISPUTED: []}
    for unit in opinions_beside(db, changed).values():
        standing = [opinion for opinion in unit if opinion.state in due]
        state = DISPUTED if len({opinion.action for opinion in standing}) > 1 else ACTIVE
        due[state] += [opinion.id for opinion in standing if opinion.state != state]
    for state, ids in due.items():
        switch(db, corpus_id, user_id, ids, state)


def overruled_last(db: Connection, corpus_id: int, limit: int) -> list[int]:
    """Return the keys in `opinions` of the conflicts that are settled, latest first."""
    query = select(_UNIT).join_from(decisions, switches).where(_c.corpus_id == corpus_id, _c.double, STATE == OVERRULED)
    return list(db.scalars(query.group_by(_UNIT).order_by(func.max(switches.c.id).desc()).limit(limit)))
