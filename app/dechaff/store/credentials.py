"""Secrets that stand for a person: sign-in links, browser sessions and API tokens. Only their hashes are stored."""

import hashlib
import secrets
import time
from typing import Literal

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, or_, select

from dechaff.store.database import AnyRow
from dechaff.store.tables import credentials, users

Kind = Literal["link", "session", "token"]

_c = credentials.c
_HOLDER = (
    select(users)
    .join(credentials)
    .where(_c.digest == bindparam("digest"), _c.kind == bindparam("kind"), users.c.removed_at.is_(None))
    .where(or_(_c.expires_at.is_(None), _c.expires_at > bindparam("now")))
)


def _digest(secret: str) -> str:
    # A secret is 192 random bits, so unlike a password it needs neither salt nor a slow hash.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue(db: Connection, user_id: int, kind: Kind, days: int | None = None) -> str:
    """Store a new credential, for good or for some `days`, and return its secret, which cannot be found again."""
    # Hexadecimal, so that a double click selects all of it and no command takes it for an option.
    secret = secrets.token_hex(24)
    now = time.time()
    expires_at = None if days is None else now + days * 86400
    _revoke(db, _c.expires_at <= now)
    db.execute(insert(credentials).values(user_id=user_id, kind=kind, digest=_digest(secret), expires_at=expires_at))
    return secret


def holder(db: Connection, kind: Kind, secret: str) -> AnyRow | None:
    """Return the row of the person whom this secret stands for, if it still does."""
    return db.execute(_HOLDER, {"digest": _digest(secret), "kind": kind, "now": time.time()}).first()


def held(db: Connection, user_id: int, kind: Kind) -> list[AnyRow]:
    """Return the id and date of each of a person's credentials of one kind, oldest first."""
    return list(db.execute(select(_c.id, _c.created_at).where(_c.user_id == user_id, _c.kind == kind).order_by(_c.id)))


def revoke_secret(db: Connection, secret: str) -> None:
    _revoke(db, _c.digest == _digest(secret))


def revoke_one(db: Connection, user_id: int, kind: Kind, credential_id: int) -> bool:
    """Return False if the person has no such credential."""
    return _revoke(db, _c.user_id == user_id, _c.kind == kind, _c.id == credential_id)


def revoke_all(db: Connection, user_id: int, *kinds: Kind) -> None:
    _revoke(db, _c.user_id == user_id, _c.kind.in_(kinds))


def _revoke(db: Connection, *conditions: ColumnElement[bool]) -> bool:
    return db.execute(delete(credentials).where(*conditions)).rowcount > 0
