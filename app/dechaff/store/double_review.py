"""Opinions: decisions that are compared with others on the same question, and apply only while they agree.

Decisions made under double review are opinions from the start, and are marked `double`. Any other decision becomes one
if it is ever disputed.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from sqlalchemy import (
    ColumnElement,
    Connection,
    Integer,
    Select,
    and_,
    bindparam,
    exists,
    func,
    or_,
    select,
    true,
    union_all,
)

from dechaff.store.database import AnyRow, listed, to_json, values_in
from dechaff.store.decisions import (
    ACTIVE,
    DISPUTED,
    MADE_AT,
    OTHER,
    OVERRULED,
    QUESTION,
    SAME_DOCUMENT,
    SAME_QUESTION,
    SETTLED,
    STATE,
    UNDONE,
    USER_NAME,
    first_of,
    item_of,
    on_item,
    renames_of,
    state_of,
    switch,
)
from dechaff.store.tables import decision_events, decisions, policies, users

_c = decisions.c


def _awaiting(among: ColumnElement[bool]) -> Select[int, int, int | None, int | None, int]:
    given = select(func.max(_c.id)).where(among, _c.double, STATE != UNDONE).group_by(*QUESTION)
    alone = given.having(func.min(_c.user_id) == func.max(_c.user_id)).correlate(None)
    relabelled = exists().where(SAME_DOCUMENT, OTHER.c.id > _c.id, state_of(OTHER).in_([ACTIVE, DISPUTED]))
    query = select(
        _c.id, item_of(decisions).label("item_id"), _c.document, _c.user_id, first_of(decisions).label("first")
    )
    return query.where(_c.id.in_(alone), STATE == ACTIVE, ~relabelled, ~SETTLED).order_by(_c.id)


_CORPUS = bindparam("corpus", type_=Integer)
_AWAITING_OF = {
    labels: _awaiting(and_(_c.corpus_id == _CORPUS, among))
    for labels, among in ((None, true()), (False, _c.item_id >= 0), (True, _c.item_id < 0))
}
_AWAITING_ITEM = _awaiting(or_(*on_item(decisions, _CORPUS, bindparam("item", type_=Integer))))
_AWAITING_LABEL = _awaiting(and_(_c.corpus_id == _CORPUS, _c.document == bindparam("document")))

_IS_OPINION = or_(
    _c.double, exists().where(decision_events.c.decision_id == _c.id, decision_events.c.state == DISPUTED)
)
_NOT_UNDONE = (
    select(*QUESTION, _c.corpus_id, MADE_AT, _c.id, _c.user_id, USER_NAME, _c.action, STATE, _c.labels, _c.double)
    .outerjoin_from(decisions, users)
    .where(STATE != UNDONE)
    .order_by(_c.id)
)
_NAMED = select(OTHER.c.id).where(_c.id.in_(values_in(bindparam("ids")))).correlate(None)
_BESIDE = _NOT_UNDONE.where(_c.id.in_(union_all(*map(_NAMED.where, SAME_QUESTION))))
_OPINIONS_BESIDE = _BESIDE.where(_IS_OPINION)


@dataclass(frozen=True)
class Opinion:
    id: int
    user_id: int | None
    user: str
    action: str
    state: str
    labels: list[str] | None
    """If the action is `label`: those given, as they are called now."""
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


def _by_question(db: Connection, rows: Iterable[AnyRow]) -> list[list[Opinion]]:
    questions: dict[tuple[int, int | None], list[Opinion]] = {}
    renames = cache(partial(renames_of, db))
    for item_id, first, corpus_id, made_at, *fields in list(rows):
        opinion = Opinion(*fields)
        if opinion.labels:
            opinion = replace(opinion, labels=renames(corpus_id).of(opinion.labels, made_at))
        questions.setdefault((item_id, first), []).append(opinion)
    return list(questions.values())


def opinions(db: Connection, corpus_id: int) -> list[list[Opinion]]:
    """Return, for each question, the opinions that are not undone, oldest first."""
    return _by_question(db, db.execute(_NOT_UNDONE.where(_c.corpus_id == corpus_id, _IS_OPINION)))


def opinions_beside(db: Connection, decision_ids: Iterable[int]) -> list[list[Opinion]]:
    """Like `opinions`, for just the questions of these decisions."""
    return _by_question(db, db.execute(_OPINIONS_BESIDE, {"ids": to_json(list(decision_ids))}))


def decisions_beside(db: Connection, decision_ids: Iterable[int]) -> list[list[Opinion]]:
    """Like `opinions_beside`, with the decisions that are no opinions too."""
    return _by_question(db, db.execute(_BESIDE, {"ids": to_json(list(decision_ids))}))


def reconcile(db: Connection, corpus_id: int, user_id: int | None, changed: Iterable[int]) -> None:
    """After these decisions were switched: the opinions on one question are active if they agree, and disputed if not.

    One stays overruled only while an opinion that differs from it is left.
    """
    _reconcile(db, corpus_id, user_id, opinions_beside(db, changed))


def reconcile_labels(db: Connection, corpus_id: int, user_id: int | None) -> None:
    """After a rename was switched: labels that differed may now agree, or the reverse. What is overruled stays so."""
    standing = _NOT_UNDONE.where(_c.corpus_id == corpus_id, _c.document.is_not(None), _IS_OPINION, STATE != OVERRULED)
    _reconcile(db, corpus_id, user_id, _by_question(db, db.execute(standing)))


def _reconcile(db: Connection, corpus_id: int, user_id: int | None, questions: list[list[Opinion]]) -> None:
    due: dict[str, list[int]] = {ACTIVE: [], DISPUTED: []}
    for question in questions:
        upheld = {opinion.verdict for opinion in question if opinion.state in due}
        live = [opinion for opinion in question if opinion.state in due or upheld <= {opinion.verdict}]
        state = DISPUTED if len({opinion.verdict for opinion in live}) > 1 else ACTIVE
        due[state] += [opinion.id for opinion in live if opinion.state != state]
    for state, ids in due.items():
        switch(db, corpus_id, user_id, ids, state)


def overruled(db: Connection, corpus_id: int) -> Sequence[int]:
    """Return the decisions that are overruled, those that became so last first."""
    events = decision_events.c
    query = select(_c.id).join_from(decision_events, decisions)
    query = query.where(events.corpus_id == corpus_id, events.state == OVERRULED, STATE == OVERRULED)
    return db.scalars(query.group_by(_c.id).order_by(func.max(events.id).desc())).all()


def question_of(db: Connection, decision_id: int) -> AnyRow:
    """Return a decision's item, kind and text."""
    return db.execute(select(_c.item_id, _c.kind, _c.text).where(_c.id == decision_id)).one()
