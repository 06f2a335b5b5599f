"""Items that two people decide. The first decision is marked `double`, and the second is `about` the first."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, bindparam, exists, func, or_, select

from dechaff.store.database import AnyRow, listed
from dechaff.store.decisions import ACTIVE, DISPUTED, LABEL, OVERRULED, STATE, UNDONE, state_of, switch
from dechaff.store.tables import decisions, policies, switches, users

_c, _second, _later = decisions.c, decisions.alias(), decisions.alias()

# A document can be labelled again and again.
_RELABELLED = exists().where(
    _later.c.corpus_id == _c.corpus_id,
    _later.c.document == _c.document,
    _later.c.id > _c.id,
    state_of(_later).in_([ACTIVE, DISPUTED]),
)

_AWAITING = (
    select(_c.id, _c.item_id, _c.document, _c.user_id, func.coalesce(_c.about, _c.id).label("first"))
    .where(_c.corpus_id == bindparam("corpus"), _c.double)
    .where(~exists().where(_second.c.about == _c.id, _second.c.double, state_of(_second) != UNDONE))
    .where(_c.about.is_(None), STATE == ACTIVE, or_(_c.action != LABEL, ~_RELABELLED))
    .order_by(_c.id)
)
_AWAITING_OF = {None: _AWAITING, False: _AWAITING.where(_c.item_id >= 0), True: _AWAITING.where(_c.item_id < 0)}
_AWAITING_ITEM = _AWAITING.where(_c.item_id == bindparam("item"))
_AWAITING_LABEL = _AWAITING.where(_c.document == bindparam("document"))

_UNIT = func.coalesce(_c.about, _c.id)
_OPINIONS = (
    select(_UNIT, _c.id, _c.user_id, users.c.name, _c.action, STATE, _c.labels)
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
    labels: list[str] | None
    """Those given, if the action is `label`."""

    @property
    def verdict(self) -> tuple[str, tuple[str, ...] | None]:
        """What two opinions must share to agree: the action, and any labels."""
        return self.action, None if self.labels is None else tuple(self.labels)


def awaiting(db: Connection, corpus_id: int, *, labels: bool | None = None) -> list[AnyRow]:
    """Return the first decisions that have no second yet, oldest first: all, or just those that are `labels` or not."""
    return list(db.execute(_AWAITING_OF[labels], {"corpus": corpus_id}))


def awaiting_on(db: Connection, corpus_id: int, item_id: int | None) -> AnyRow | None:
    if item_id is None or not 0 <= item_id < 1 << 53:
        return None
    return db.execute(_AWAITING_ITEM, {"corpus": corpus_id, "item": item_id}).first()


def awaiting_label(db: Connection, corpus_id: int, position: int) -> AnyRow | None:
    return db.execute(_AWAITING_LABEL, {"corpus": corpus_id, "document": position}).first()


def withheld_from(db: Connection, corpus_id: int, user_id: int) -> set[int]:
    """Return the decisions that a person must not see, because they may yet be asked for the second opinion."""
    if not db.scalar(select(policies.c.double_share).where(policies.c.corpus_id == corpus_id)):
        return set()
    firsts = [first for first in awaiting(db, corpus_id) if first.user_id != user_id]
    # A label that was corrected, or undone, gives the first opinion away too.
    documents = listed(first.document for first in firsts if first.document is not None)
    earlier = select(_c.id).where(_c.corpus_id == corpus_id, _c.double, _c.document.in_(documents))
    return {first.id for first in firsts}.union(db.scalars(earlier.where(_c.user_id != user_id)))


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
        state = DISPUTED if len({opinion.verdict for opinion in standing}) > 1 else ACTIVE
        due[state] += [opinion.id for opinion in standing if opinion.state != state]
    for state, ids in due.items():
        switch(db, corpus_id, user_id, ids, state)


def overruled_last(db: Connection, corpus_id: int, limit: int) -> list[int]:
    """Return the keys in `opinions` of the conflicts that are settled, latest first."""
    query = select(_UNIT).join_from(decisions, switches).where(_c.corpus_id == corpus_id, _c.double, STATE == OVERRULED)
    return list(db.scalars(query.group_by(_UNIT).order_by(func.max(switches.c.id).desc()).limit(limit)))
