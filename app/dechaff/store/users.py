"""The people of an instance, and who may see which corpus."""

import time
from collections.abc import Iterable, Sequence

from sqlalchemy import ColumnElement, Connection, delete, exists, insert, select, update

from dechaff.store.database import AnyRow
from dechaff.store.tables import leases, members, restrictions, users

_c = users.c
_PRESENT = select(users).where(_c.removed_at.is_(None))


def everyone(db: Connection) -> Sequence[AnyRow]:
    """Return the removed too."""
    return db.execute(select(users)).all()


def present(db: Connection) -> Sequence[AnyRow]:
    return db.execute(_PRESENT).all()


def find_present(db: Connection, user_id: int) -> AnyRow | None:
    return db.execute(_PRESENT.where(_c.id == user_id)).first()


def add(db: Connection, name: str, admin: bool, returning_id: int | None = None) -> AnyRow:
    """Add a person, or bring back the removed one with this id."""
    change = insert(users) if returning_id is None else update(users).where(_c.id == returning_id)
    return db.execute(change.values(name=name, admin=admin, removed_at=None).returning(users)).one()


def set_password_hash(db: Connection, user_id: int, password_hash: str) -> None:
    db.execute(update(users).where(_c.id == user_id).values(password_hash=password_hash))


def set_admin(db: Connection, user_id: int, admin: bool) -> None:
    db.execute(update(users).where(_c.id == user_id).values(admin=admin))
    _release_shut_out(db)


def remove(db: Connection, user_id: int) -> None:
    """The row stays, without its password, leases and memberships."""
    db.execute(update(users).where(_c.id == user_id).values(removed_at=time.time(), password_hash=None))
    for table in (leases, members):
        db.execute(delete(table).filter_by(user_id=user_id))


def members_of(db: Connection, corpus_id: int) -> Sequence[AnyRow] | None:
    """Return the people whom a corpus is restricted to, or None if it is open to all."""
    if not db.execute(select(restrictions).filter_by(corpus_id=corpus_id)).first():
        return None
    return db.execute(select(users).join(members).where(members.c.corpus_id == corpus_id)).all()


def with_access(db: Connection, corpus_id: int) -> Sequence[AnyRow]:
    """Return the people who can see a corpus."""
    rows, named = present(db), members_of(db, corpus_id)
    return rows if named is None else [row for row in rows if row.admin or row in named]


def set_members(db: Connection, corpus_id: int, user_ids: Iterable[int] | None) -> None:
    for table in (members, restrictions):
        db.execute(delete(table).filter_by(corpus_id=corpus_id))
    if user_ids is not None:
        db.execute(insert(restrictions).values(corpus_id=corpus_id))
        for user_id in user_ids:
            db.execute(insert(members).values(corpus_id=corpus_id, user_id=user_id))
        _release_shut_out(db)


def shut_out(corpus_id: ColumnElement[int], user_id: ColumnElement[int]) -> ColumnElement[bool]:
    """An admin sees every corpus; an annotator those that are not restricted, and those that name them."""
    named = exists().where(members.c.corpus_id == corpus_id, members.c.user_id == user_id).correlate_except(members)
    admin = exists().where(users.c.id == user_id, users.c.admin).correlate_except(users)
    return exists().where(restrictions.c.corpus_id == corpus_id).correlate_except(restrictions) & ~named & ~admin


def _release_shut_out(db: Connection) -> None:
    """End the leases that people hold in corpora which they can no longer see."""
    db.execute(delete(leases).where(shut_out(leases.c.corpus_id, leases.c.user_id)))
