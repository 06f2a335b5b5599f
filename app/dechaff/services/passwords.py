"""Passwords. Nobody has one until they choose it."""

import secrets
from functools import cache

from sqlalchemy import update
from werkzeug.security import check_password_hash, generate_password_hash

from dechaff.errors import InputError
from dechaff.services import accounts, credentials
from dechaff.services.accounts import User
from dechaff.services.instance import Instance
from dechaff.services.throttle import Throttle
from dechaff.store.tables import users

MIN_LENGTH = 10


def set_password(instance: Instance, user: User, password: str) -> str:
    """Set a password, end the person's sessions and unused links, and return a new session's secret."""
    if len(password) < MIN_LENGTH:
        raise InputError(f"A password needs at least {MIN_LENGTH} characters. A few unrelated words make a good one.")
    hashed = generate_password_hash(password)
    with instance.db.write() as db:
        db.execute(update(users).where(users.c.id == user.id).values(password_hash=hashed))
        credentials.revoke_all(db, user.id, "session", "link")
        return credentials.issue(db, user.id, "session")


@cache
def _decoy() -> str:
    """A hash to check when there is no real one, so that the time taken does not tell which names exist."""
    return generate_password_hash(secrets.token_hex())


class PasswordGate:
    """Checks passwords, and turns away a name or an address that has had too many wrong ones."""

    def __init__(self, instance: Instance) -> None:
        self._instance = instance
        self._by_name = Throttle(attempts=5, seconds=300)
        # A whole team may come from one address.
        self._by_address = Throttle(attempts=30, seconds=300)

    def check(self, name: str, password: str, address: str) -> User | None:
        """Return the person if this is their password."""
        key = accounts.name_key(name)[: 4 * accounts.MAX_NAME]
        self._by_address.charge(address)
        self._by_name.charge(key)
        with self._instance.db.read() as db:
            row = accounts.find_named(db, name)
        stored = row.password_hash if row and row.removed_at is None else None
        if not check_password_hash(stored or _decoy(), password) or row is None:
            return None
        self._by_address.refund(address)
        self._by_name.refund(key)
        return User.from_row(row)

    def sign_in(self, name: str, password: str, address: str) -> str:
        """Return a new session's secret."""
        user = self.check(name, password, address)
        if user is None:
            raise InputError("That name and password do not match.")
        with self._instance.db.write() as db:
            return credentials.issue(db, user.id, "session")
