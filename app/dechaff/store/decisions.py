"""The log of decisions, and of their being switched on and off.

Each answers a question: an item, or one asking of a document's labels.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    FromClause,
    Row,
    ScalarSelect,
    and_,
    bindparam,
    case,
    exists,
    false,
    func,
    insert,
    or_,
    select,
    update,
)

from dechaff.cleaning.actions import ON_LABELS, Action
from dechaff.cleaning.renames import Changes, Renames
from dechaff.store.database import AnyRow, is_id, listed, named
from dechaff.store.tables import bulk_undos, decision_events, decisions, users

ACTIVE, UNDONE = "active", "undone"
DISPUTED, OVERRULED = "disputed", "overruled"
"""Of an item that two people decide: while they disagree, and after an admin has chosen otherwise."""
NO_ITEM = -1
"""The `item_id` of a decision that is about no item: a label, a rename or a spare."""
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
_c, OTHER = decisions.c, decisions.alias()
_Number = ColumnElement[int]


def first_of(table: FromClause) -> _Number:
    return func.coalesce(table.c.about, table.c.id)


def item_of(table: FromClause) -> _Number:
    """The item that was decided on, even if its passage was shortened or extended first."""
    return func.coalesce(table.c.settles, table.c.item_id)


def on_item(table: FromClause, corpus_id: _Number, item_id: _Number) -> list[ColumnElement[bool]]:
    """Return the two ways in which `item_of` can be this one, each in terms that an index serves."""
    c = table.c
    ways = and_(c.double.in_([False, True]), c.item_id == item_id, item_of(table) == item_id), c.settles == item_id
    return [and_(c.corpus_id == corpus_id, item_id >= 0, c.action != Action.SKIP, way) for way in ways]


SAME_DOCUMENT = and_(OTHER.c.corpus_id == _c.corpus_id, OTHER.c.document == _c.document)
SAME_QUESTION = [
    *(and_(_c.action != Action.SKIP, way) for way in on_item(OTHER, _c.corpus_id, item_of(decisions))),
    and_(SAME_DOCUMENT, first_of(OTHER) == first_of(decisions)),
]
QUESTION = item_of(decisions), case((_c.document.is_not(None), first_of(decisions)))

SETTLED = or_(*(exists().where(same, state_of(OTHER) == OVERRULED) for same in SAME_QUESTION))
"""For a query of `decisions`: whether an admin has settled a conflict over this decision's question."""


MADE_AT = (
    select(func.min(decision_events.c.id))
    .where(decision_events.c.decision_id == _c.id)
    .correlate(decisions)
    .scalar_subquery()
)
"""For a query of `decisions`: the revision at which one was made."""

_CLEANS = and_(_c.document.is_(None), _c.action != Action.RENAME)
_STANDING = STATE.in_([ACTIVE, DISPUTED])
# As people read them, with the number of their `events`.
_DESCRIBED = (
    select(
        *(column for column in _c if column.name != "words"),
        USER_NAME.label("user"),
        STATE.label("state"),
        SETTLED.label("settled"),
        select(func.count()).where(decision_events.c.decision_id == _c.id).scalar_subquery().label("events"),
    )
    .outerjoin_from(decisions, users)
    .where(_c.corpus_id == bindparam("corpus"))
)
# Pages offer to undo it, so one in a conflict that an admin has settled is passed over.
_LATEST = _DESCRIBED.where(_c.user_id == bindparam("user"), _STANDING, ~SETTLED).order_by(_c.id.desc()).limit(1)
_LATEST_CLEANING = _LATEST.where(_CLEANS)
_LATEST_LABEL = _LATEST.where(_c.asked.in_(bindparam("asked", expanding=True)))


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

_WITH_KEY = select(_c.id).where(
    _c.corpus_id == bindparam("corpus"),
    _c.key == bindparam("key"),
    _c.user_id.is_(bindparam("user")),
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
    labels: Sequence[str] | Changes | None = None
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

    @classmethod
    def rename(cls, changes: Changes, in_words: str, key: str | None) -> "NewDecision":
        return cls(Action.RENAME, "labels", NO_ITEM, 0, in_words, labels=changes, key=key)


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
    ids = sorted(db.scalars(insert(decisions).returning(_c.id), rows))
    if len(ids) > 1:
        join_batch(db, ids)
    switch(db, corpus_id, user_id, ids, ACTIVE)
    return ids


def join_batch(db: Connection, ids: Sequence[int]) -> None:
    """Make one batch of decisions that were stored one after another."""
    db.execute(update(decisions).where(_c.id.between(ids[0], ids[-1])).values(batch=ids[0]))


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


def switched_by(db: Connection, corpus_id: int, user_id: int | None, since: float) -> Sequence[int]:
    """Return the decisions that a person made or switched since a time."""
    e = decision_events.c
    query = select(e.decision_id).where(e.corpus_id == corpus_id, e.user_id.is_(user_id), e.created_at >= since)
    return db.scalars(query).all()


def find(db: Connection, corpus_id: int, decision_id: int) -> AnyRow | None:
    """Return a decision's `id` and `batch`, if the corpus has it."""
    query = select(*_c["id", "batch"]).filter_by(corpus_id=corpus_id, id=decision_id)
    return db.execute(query).first() if is_id(decision_id) else None


def switchable(db: Connection, decision_id: int, batch: int | None, user_id: int | None) -> dict[int, str]:
    """Return the states of a batch, or else of one decision. Only an admin gets those in a settled conflict."""
    chosen = select(_c.id, STATE).where(_c.id == decision_id if batch is None else _c.batch == batch)
    if user_id is not None and not db.scalar(select(users.c.admin).where(users.c.id == user_id)):
        chosen = chosen.where(~SETTLED)
    return dict(db.execute(chosen.order_by(_c.id)).all())


def described(db: Connection, corpus_id: int, decision_id: int) -> list[Any]:
    return (
        named(db.execute(_DESCRIBED.where(_c.id == decision_id), {"corpus": corpus_id})) if is_id(decision_id) else []
    )


def described_active(db: Connection, corpus_id: int) -> list[Any]:
    """Return those that clean: not the labels."""
    return named(db.execute(_DESCRIBED.where(_CLEANS, STATE == ACTIVE).order_by(_c.id), {"corpus": corpus_id}))


def latest(db: Connection, corpus_id: int, user_id: int, asked: Sequence[str]) -> list[Any]:
    """Return a person's latest standing decision: a label `asked` in one of these ways, or else one that cleans."""
    query = _LATEST_LABEL if asked else _LATEST_CLEANING
    return named(db.execute(query, {"corpus": corpus_id, "user": user_id, "asked": list(asked)}))


def page(
    db: Connection,
    corpus_id: int,
    limit: int,
    offset: int,
    *,
    newest_first: bool,
    only_standing: bool,
    hidden: Iterable[int],
    **columns: object,
) -> tuple[int, list[Any]]:
    """Return how many have the values in `columns`, where `None` is any value, and one page of them."""
    wanted = (_c[name] == value for name, value in columns.items() if value is not None)
    query = _DESCRIBED.where(*wanted, _c.id.not_in(listed(hidden)), *((_CLEANS, _STANDING) if only_standing else ()))
    total = db.execute(query.with_only_columns(func.count()), {"corpus": corpus_id}).scalar_one()
    query = query.order_by(_c.id.desc() if newest_first else _c.id).limit(limit).offset(offset)
    return total, named(db.execute(query, {"corpus": corpus_id}))


def active_cleaning(db: Connection, corpus_id: int) -> list[Any]:
    """Return the active decisions but for skips and labels, oldest first."""
    query = select(decisions).where(_c.corpus_id == corpus_id, _c.action.not_in([Action.SKIP, *ON_LABELS]))
    return named(db.execute(query.where(STATE == ACTIVE).order_by(_c.id)))


def active_labels(db: Connection, corpus_id: int) -> list[Any]:
    """Return the `id`, `document`, `labels`, `asked` and `MADE_AT` of each active label, oldest first."""
    query = select(_c.id, _c.document, _c.labels, _c.asked, MADE_AT.label("made_at"))
    query = query.where(_c.corpus_id == corpus_id, _c.action == Action.LABEL, STATE == ACTIVE)
    return named(db.execute(query.order_by(_c.id)))


def renames_of(db: Connection, corpus_id: int) -> Renames:
    e = decision_events.c
    query = select(e.id, _c.id, _c.labels, e.state == ACTIVE).join_from(decisions, decision_events)
    query = query.where(_c.corpus_id == corpus_id, _c.document.is_(None), _c.action == Action.RENAME)
    return Renames(db.execute(query.order_by(e.id)))


def words_with_placeholders(db: Connection, corpus_id: int) -> dict[int, list[str]]:
    """Return the tokens of the passages whose placeholder is pinned to a literal, by decision.

    A `keep-one` is left out: it is on documents, and its passage only found them.
    """
    query = select(_c.id, _c.words).where(_c.corpus_id == corpus_id, _c.kind == "passage", _c.words.contains(">="))
    return {number: written.split("\n") for number, written in db.execute(query.where(_c.action != Action.KEEP_ONE))}


def skips_of(db: Connection, corpus_id: int, user_id: int) -> Sequence[int]:
    skips = select(_c.id).filter_by(corpus_id=corpus_id, user_id=user_id, action=Action.SKIP)
    return db.scalars(skips.where(STATE == ACTIVE)).all()


def work_done(db: Connection, corpus_id: int) -> Sequence[AnyRow]:
    """Return every decision's `user_id`, `id`, `action`, `created_at` and state."""
    query = select(*_c["user_id", "id", "action", "created_at"], STATE)
    return db.execute(query.where(_c.corpus_id == corpus_id)).all()


def makers(db: Connection) -> Sequence[AnyRow]:
    """Return the `id`, `name` and `removed_at` of everyone who has had an account."""
    return db.execute(select(*users.c["id", "name", "removed_at"])).all()


def fetch(db: Connection, decision_ids: Iterable[int]) -> list[Any]:
    """Return decisions without their text, as they would apply if they were active."""
    query = select(*(column for column in _c if column.name != "text"), false().label("disputed"))
    return named(db.execute(query.where(_c.id.in_(listed(decision_ids))).order_by(_c.id)))


def items_of(db: Connection, decision_ids: Iterable[int]) -> list[Row[Any]]:
    """Return who did what to which item, without the long columns."""
    query = select(_c.id, _c.user_id, _c.action, _c.item_id, _c.kind, _c.length)
    return named(db.execute(query.where(_c.id.in_(listed(decision_ids))).order_by(_c.id)))


def events_since(db: Connection, corpus_id: int, revision: int) -> list[Row[Any]]:
    """Return each switch after `revision`, oldest first, with its decision."""
    return named(db.execute(_SINCE, {"corpus_id": corpus_id, "revision": revision}))


def time_of_latest(db: Connection, count: int) -> float:
    """Return when the last so many events of all corpora began, or 0 if there are fewer."""
    e = decision_events.c
    return db.scalar(select(e.created_at).order_by(e.id.desc()).offset(count - 1).limit(1)) or 0


def count_changed_since(db: Connection, corpus_id: int, revision: int, actions: Sequence[str] = ()) -> int:
    """Count the decisions made, undone or redone after `revision`: all, or those with one of `actions`."""
    query = select(func.count(decision_events.c.decision_id.distinct()))
    if actions:
        query = query.join_from(decision_events, decisions).where(_c.action.in_(actions))
    return db.execute(
        query.where(decision_events.c.corpus_id == corpus_id, decision_events.c.id > revision)
    ).scalar_one()


def add_bulk_undo(db: Connection, corpus_id: int, user_id: int | None, person_id: int | None) -> AnyRow:
    """Return its `id` and `created_at`."""
    row = insert(bulk_undos).values(corpus_id=corpus_id, user_id=user_id, person_id=person_id)
    return db.execute(row.returning(bulk_undos.c.id, bulk_undos.c.created_at)).one()


def list_bulk_undos(db: Connection, corpus_id: int) -> Sequence[AnyRow]:
    """Return, newest first, each one's id, the person whose work it undid, and its time."""
    b = bulk_undos.c
    query = select(b.id, USER_NAME, b.created_at).outerjoin_from(bulk_undos, users, users.c.id == b.person_id)
    return db.execute(query.where(b.corpus_id == corpus_id).order_by(b.id.desc())).all()


def switched_in(db: Connection, corpus_id: int, bulk_undo_id: int) -> Sequence[int]:
    """Return the decisions that a bulk undo switched."""
    query = select(decision_events.c.decision_id).filter_by(corpus_id=corpus_id, bulk_undo_id=bulk_undo_id)
    return db.scalars(query).all() if is_id(bulk_undo_id) else []
