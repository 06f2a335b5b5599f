"""Items that two people decide. The first decision is marked `double`, and the second is `about` the first."""

from collections.abc import Iterable

from sqlalchemy import Connection, bindparam, exists, func, or_, select

from dechaff.store.database import AnyRow
from dechaff.store.decisions import ACTIVE, DISPUTED, STATE, UNDONE, state_of, switch
from dechaff.store.tables import decisions

_c, _second = decisions.c, decisions.alias()

_AWAITING = (
    select(_c.id, _c.item_id, _c.user_id)
    .where(_c.corpus_id == bindparam("corpus"), _c.double)
    .where(~exists().where(_second.c.about == _c.id, _second.c.double, state_of(_second) != UNDONE))
    .where(_c.about.is_(None), STATE == ACTIVE)
    .order_by(_c.id)
)
_AWAITING_ITEM = _AWAITING.where(_c.item_id == bindparam("item"))


def awaiting(db: Connection, corpus_id: int) -> list[AnyRow]:
    """Return the first decisions that have no second yet, oldest first."""
    return list(db.execute(_AWAITING, {"corpus": corpus_id}))


def awaiting_on(db: Connection, corpus_id: int, item_id: int | None) -> AnyRow | None:
    if item_id is None or not 0 <= item_id < 1 << 53:
        return None
    return db.execute(_AWAITING_ITEM, {"corpus": corpus_id, "item": item_id}).first()


def reconcile(db: Connection, corpus_id: int, user_id: int | None, changed: Iterable[int]) -> None:
    """After these decisions were switched: those on one item are active if they agree, and disputed if not."""
    wanted = select(func.json_each(str(list(changed))).table_valued("value").c.value)
    firsts = select(func.coalesce(_c.about, _c.id)).where(_c.id.in_(wanted), _c.double).distinct()
    for first in db.scalars(firsts).all():
        query = select(_c.id, _c.action, STATE.label("state")).where(or_(_c.id == first, _c.about == first), _c.double)
        standing = [row for row in db.execute(query) if row.state in (ACTIVE, DISPUTED)]
        state = DISPUTED if len({row.action for row in standing}) > 1 else ACTIVE
        switch(db, corpus_id, user_id, [row.id for row in standing if row.state != state], state)
