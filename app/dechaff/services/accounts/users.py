"""The people of an instance, and the sign-in links and API tokens that are handed to them."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Self

from dechaff.errors import ConflictError, InputError, NeedsConfirmationError, NotFoundError
from dechaff.services.instance import Instance
from dechaff.services.shapes import COMMAND_LINE
from dechaff.store import credentials, users
from dechaff.store.database import AnyRow, Connection

MAX_NAME = 80
LINK_DAYS = 7
_JOINERS = re.compile("[\u200c\u200d\u034f\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
"""Invisible, but part of the spelling in some scripts and in emoji."""
_FILLERS = "\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0"
"""Letters and signs that are drawn as nothing."""


@dataclass(frozen=True)
class User:
    id: int
    name: str
    admin: bool
    has_password: bool
    created_at: float

    @classmethod
    def from_row(cls, row: AnyRow) -> Self:
        return cls(row.id, row.name, row.admin, row.password_hash is not None, row.created_at)


@dataclass(frozen=True)
class Token:
    id: int
    created_at: float


def _spaced(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _tidy(name: str) -> str:
    """Drop the invisible characters that pasting brings along."""
    shown = (c for c in name if _JOINERS.match(c) or not (unicodedata.category(c) == "Cf" or c in _FILLERS))
    return _spaced("".join(shown))


def name_key(name: str) -> str:
    """Names with the same key are one person's: letter case, spacing and invisible characters do not count."""
    return _tidy(_JOINERS.sub("", name)).casefold()


def find_named(db: Connection, name: str) -> AnyRow | None:
    """Return the row of the person with this name, removed or not."""
    # Compared here because SQLite folds the case of ASCII only.
    key, spelt = name_key(name), _spaced(name).casefold()
    alike = [row for row in users.everyone(db) if name_key(row.name) == key]
    # Stored names may differ by an invisible character alone.
    return min(alike, key=lambda row: _spaced(row.name).casefold() != spelt, default=None)


def find(db: Connection, user_id: int) -> User:
    row = users.find_present(db, user_id)
    if row is None:
        raise NotFoundError("There is no such person. They may have been removed.")
    return User.from_row(row)


def add_user(instance: Instance, name: str, admin: bool = False, *, confirmed: bool = False) -> User:
    """Add a person, with no password. Once `confirmed`, a removed person's name brings them back."""
    name = _tidy(name)
    categories = {unicodedata.category(letter) for letter in name}
    if len(name) > MAX_NAME or categories & {"Cc", "Cs"} or not any(each[0] in "LNPS" for each in categories):
        raise InputError(f"A person's name needs 1 to {MAX_NAME} visible characters.")
    if name_key(name) == COMMAND_LINE:
        raise InputError(f"History uses the name {COMMAND_LINE!r} for decisions made by command. Choose another.")
    with instance.db.write() as db:
        known = find_named(db, name)
        if known is not None and known.removed_at is None:
            raise ConflictError(f"There is already someone named {known.name!r}.")
        if known is not None and not confirmed:
            raise NeedsConfirmationError(
                f"Someone named {known.name!r} was removed. Adding the name again brings them back, "
                "with their earlier decisions. For a different person, choose another name."
            )
        return User.from_row(users.add(db, name, admin, known.id if known else None))


def get_user(instance: Instance, name: str) -> User:
    with instance.db.read() as db:
        row = find_named(db, name)
    if row is None or row.removed_at is not None:
        raise NotFoundError(f"There is nobody named {name!r}.")
    return User.from_row(row)


def get_user_by_id(instance: Instance, user_id: int) -> User:
    with instance.db.read() as db:
        return find(db, user_id)


def list_users(instance: Instance) -> list[User]:
    """Return everyone who has not been removed, by name."""
    with instance.db.read() as db:
        return sorted(map(User.from_row, users.present(db)), key=lambda user: name_key(user.name))


def set_admin(instance: Instance, user: User, admin: bool) -> None:
    with instance.db.write() as db:
        if not admin:
            _keep_an_admin(db, user)
        users.set_admin(db, user.id, admin)


def remove_user(instance: Instance, user: User) -> None:
    """End every way that a person can sign in. Their decisions stay, under their name."""
    with instance.db.write() as db:
        _keep_an_admin(db, user)
        users.remove(db, user.id)
        credentials.revoke_all(db, user.id, "link", "session", "token")


def _keep_an_admin(db: Connection, leaving: User) -> None:
    if [row.id for row in users.present(db) if row.admin] == [leaving.id]:
        raise ConflictError(f"{leaving.name} is the only admin. Make someone else an admin first.")


def sign_in_secret(instance: Instance, user: User) -> str:
    """Return the SECRET of a new link `/sign-in/SECRET`, which works once and expires. Any earlier one is void."""
    with instance.db.write() as db:
        credentials.revoke_all(db, user.id, "link")
        return credentials.issue(db, find(db, user.id).id, "link", LINK_DAYS)


def new_token(instance: Instance, user: User) -> str:
    """Return a new API token, which works until it is revoked."""
    with instance.db.write() as db:
        return credentials.issue(db, find(db, user.id).id, "token")


def list_tokens(instance: Instance, user: User) -> list[Token]:
    with instance.db.read() as db:
        return [Token(row.id, row.created_at) for row in credentials.held(db, user.id, "token")]


def revoke_token(instance: Instance, user: User, token_id: int) -> None:
    with instance.db.write() as db:
        if not credentials.revoke_one(db, user.id, "token", token_id):
            raise NotFoundError(f"You have no token {token_id}.")
