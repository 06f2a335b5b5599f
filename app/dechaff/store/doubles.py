"""Opinions: decisions that are compared with others on the same question, and apply only while they agree.

A question is an item, or one asking of a document's labels. Decisions made under double review are opinions from the
start, and are marked `double`. Any other decision becomes one if it is ever disputed.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, FromClause, and_, bindparam, case, exists, func, or_, select

from dechaff.store.database import AnyRow, listed
from dechaff.store.decisions import ACTIVE, DISPUTED, OVERRULED, STATE, UNDONE, USER_NAME, state_of, switch
from dechaff.store.tables import decisions, policies, switches, users

_c, _other = decisions.c, decisions.alias()


def _first(table: FromClause) -> ColumnElement[int]:
    return func.coalesce(table.c.about, table.c.id)


def _on_item(table: FromClause) -> ColumnElement[bool]:
    return and_(table.c.item_id >= 0, table.c.action != "skip")


# `double` is named so that the index serves.
_SAME_ITEM = and_(
    _other.c.corpus_id == _c.corpus_id, _other.c.double.in_([False, True]), _other.c.item_id == _c.item_id
)
_SAME_DOCUMENT = and_(_other.c.corpus_id == _c.corpus_id, _other.c.document == _c.document)
_SAME_ASKING = and_(_SAME_DOCUMENT, _first(_other) == _first(decisions))

SETTLED = or_(
    and_(_on_item(decisions), exists().where(_SAME_ITEM, state_of(_other) == OVERRULED)),
    and_(_c.document.is_not(None), exists().where(_SAME_ASKING, state_of(_other) == OVERRULED)),
)
"""For a query of `decisions`: whether an admin has settled a conflict over this decision's question."""

_LIVE = (
    select(_c.id, _c.item_id, _c.document, _c.user_id, _first(decisions).label("first"))
    .where(_c.corpus_id == bindparam("corpus"), _c.double)
    .order_by(_c.id)
)
_ANOTHER = and_(_other.c.double, or_(_other.c.user_id != _c.user_id, _other.c.id > _c.id), state_of(_other) != UNDONE)
_RELABELLED = exists().where(_SAME_DOCUMENT, _other.c.id > _c.id, state_of(_other).in_([ACTIVE, DISPUTED]))
_AWAITING_ITEMS = _LIVE.where(_c.item_id >= 0, ~exists().where(_SAME_ITEM, _ANOTHER), STATE == ACTIVE)
_AWAITING_LABELS = _LIVE.where(_c.item_id < 0, ~exists().where(_SAME_ASKING, _ANOTHER), STATE == ACTIVE, ~_RELABELLED)
_AWAITING_ITEM = _AWAITING_ITEMS.where(_c.item_id == bindparam("item"))
_AWAITING_LABEL = _AWAITING_LABELS.where(_c.document == bindparam("document"))

_IS_OPINION = or_(_c.double, exists().where(switches.c.decision_id == _c.id, switches.c.state == DISPUTED))
_QUESTION = _c.item_id, case((_c.document.is_not(None), _first(decisions)))
_NOT_UNDONE = (
    select(*_QUESTION, _c.id, _c.user_id, USER_NAME, _c.action, STATE, _c.labels, _c.double)
    .outerjoin_from(decisions, users)
    .where(_c.corpus_id == bindparam("corpus"), STATE != UNDONE)
    .order_by(_c.id)
)


@dataclass(frozen=True)
class Opinion:
    id: int
    user_id: int | None
    user: str
    action: str
    state: str
    labels: list[str] | None
    """Those given, if the action is `label`."""
    double: bool
    """Whether it was given under double review."""

    @property
    def verdict(self) -> tuple[str, tuple[str, ...] | None]:
        """What two opinions must share to agree: the action, and any labels."""
        return self.action, None if self.labels is None else tuple(self.labels)


def awaiting(db: Connection, corpus_id: int, *, labels: bool | None = None) -> list[AnyRow]:
    """Return the opinions that are alone on their question, oldest first: all, or just those that are `labels` or not.

    One is alone until the second is given, and again if either is undone. The next is to be `about` its `first`.
    """
    queries = {False: [_AWAITING_ITEMS], True: [_AWAITING_LABELS], None: [_AWAITING_ITEMS, _AWAITING_LABELS]}[labels]
    return [row for query in queries for row in db.execute(query, {"corpus": corpus_id})]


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


def _by_question(db: Connection, corpus_id: int, *conditions: ColumnElement[bool]) -> list[list[Opinion]]:
    questions: dict[tuple[int, int | None], list[Opinion]] = {}
    for item_id, first, *fields in db.execute(_NOT_UNDONE.where(*conditions), {"corpus": corpus_id}):
        questions.setdefault((item_id, first), []).append(Opinion(*fields))
    return list(questions.values())


def opinions(db: Connection, corpus_id: int) -> list[list[Opinion]]:
    """Return, for each question, the opinions that are not undone, oldest first."""
    return _by_question(db, corpus_id, _IS_OPINION)


def _beside(decision_ids: Iterable[int]) -> ColumnElement[bool]:
    mine = _c.id.in_(listed(decision_ids))
    on_items = select(_other.c.id).where(mine, _on_item(decisions), _SAME_ITEM, _on_item(_other))
    on_documents = select(_other.c.id).where(mine, _SAME_ASKING)
    return _c.id.in_(on_items.correlate(None).union_all(on_documents.correlate(None)))


def opinions_beside(db: Connection, corpus_id: int, decision_ids: Iterable[int]) -> list[list[Opinion]]:
    """Like `opinions`, for just the questions of these decisions."""
    return _by_question(db, corpus_id, _beside(decision_ids), _IS_OPINION)


def decisions_beside(db: Connection, corpus_id: int, decision_ids: Iterable[int]) -> list[list[Opinion]]:
    """Like `opinions_beside`, with the decisions that are no opinions too."""
    return _by_question(db, corpus_id, _beside(decision_ids))


def reconcile(db: Connection, corpus_id: int, user_id: int | None, changed: Iterable[int]) -> None:
    """After these decisions were switched: the opinions on one question are active if they agree, and disputed if not.

    One stays overruled only while an opinion that differs from it is left.
    """
    due: dict[str, list[int]] = {ACTIVE: [], DISPUTED: []}
    for question in opinions_beside(db, corpus_id, changed):
        upheld = {opinion.verdict for opinion in question if opinion.state in due}
        live = [opinion for opinion in question if opinion.state in due or upheld <= {opinion.verdict}]
        state = DISPUTED if len({opinion.verdict for opinion in live}) > 1 else ACTIVE
        due[state] += [opinion.id for opinion in live if opinion.state != state]
    for state, ids in due.items():
        switch(db, corpus_id, user_id, ids, state)


def contested(db: Connection, corpus_id: int) -> list[AnyRow]:
    """Return the `id`, `item_id`, `action` and `state` of the decisions that are disputed or overruled.

    Those that became so last come first.
    """
    query = select(_c.id, _c.item_id, _c.action, STATE.label("state")).join_from(switches, decisions)
    states = [DISPUTED, OVERRULED]
    query = query.where(switches.c.corpus_id == corpus_id, switches.c.state.in_(states), STATE.in_(states))
    return list(db.execute(query.group_by(_c.id).order_by(func.max(switches.c.id).desc())))
