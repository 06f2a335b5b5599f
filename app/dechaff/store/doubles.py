"""Items that two people decide. The first decision is marked `double`, and the second is `about` the first."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, Select, and_, bindparam, exists, func, or_, select

from dechaff.store.database import AnyRow
from dechaff.store.decisions import ACTIVE, DISPUTED, OVERRULED, STATE, UNDONE, state_of, switch
from dechaff.store.tables import decisions, policies, switches, users

_c, _second, _trimmed = decisions.c, decisions.alias(), decisions.alias()

_AWAITING = (
    select(_c.id, _c.item_id, _c.user_id, _c.batch)
    .where(_c.corpus_id == bindparam("corpus"), _c.double)
    .where(~exists().where(_second.c.about == _c.id, _second.c.double, state_of(_second) != UNDONE))
    .where(_c.about.is_(None), STATE == ACTIVE)
    .order_by(_c.id)
)
_AWAITING_ITEM = _AWAITING.where(_c.item_id == bindparam("item"))

_UNIT = func.coalesce(_c.about, _c.id)
# Who shortens or extends an item makes two decisions: one on the new passage, and an `ignore` that closes the item.
_OPINIONS = (
    select(_UNIT, _c.id, _c.user_id, users.c.name, func.coalesce(_trimmed.c.action, _c.action), STATE, _trimmed.c.id)
    .join_from(decisions, users)
    .outerjoin(_trimmed, and_(_trimmed.c.id == _c.batch, _trimmed.c.id != _c.id, state_of(_trimmed) != UNDONE))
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
    trimmed: int | None
    """If the person shortened or extended the item: their decision on that passage, whose action this has."""

    @property
    def ids(self) -> list[int]:
        return [self.id] if self.trimmed is None else [self.trimmed, self.id]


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
    query = _AWAITING.with_only_columns(_c.id, _c.batch).where(_c.user_id != user_id)
    return {n for row in db.execute(query, {"corpus": corpus_id}) for n in row if n is not None}


def _listed(ids: Iterable[int]) -> Select[int]:
    """Any number of ids, as one bound value."""
    return select(func.json_each(str(list(ids))).table_valued("value").c.value)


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
    wanted = _listed(decision_ids)
    query = select(_UNIT).where(or_(_c.id.in_(wanted), _c.batch.in_(wanted)), _c.double).correlate(None)
    return _units(db, or_(_c.id.in_(query), _c.about.in_(query)))


def reconcile(db: Connection, corpus_id: int, user_id: int | None, changed: Iterable[int]) -> None:
    """After these decisions were switched: those on one item are active if they agree, and disputed if not."""
    due: dict[str, list[int]] = {ACTIVE: [], DISPUTED: []}
    for unit in opinions_beside(db, changed).values():
        standing = [opinion for opinion in unit if opinion.state in due]
        state = DISPUTED if len({opinion.action for opinion in standing}) > 1 else ACTIVE
        for opinion in standing:
            due[state] += opinion.ids if opinion.state != state or opinion.trimmed else []
    for state, ids in due.items():
        if ids:
            differing = select(_c.id).where(_c.id.in_(_listed(ids)), STATE.is_not(state))
            switch(db, corpus_id, user_id, db.scalars(differing).all(), state)


def overruled_last(db: Connection, corpus_id: int, limit: int) -> list[int]:
    """Return the keys in `opinions` of the conflicts that are settled, latest first."""
    query = select(_UNIT).join_from(decisions, switches).where(_c.corpus_id == corpus_id, _c.double, STATE == OVERRULED)
    return list(db.scalars(query.group_by(_UNIT).order_by(func.max(switches.c.id).desc()).limit(limit)))
