"""Passwords and sessions. Nobody has a password until they choose one; a session can be ended from anywhere."""

import math
import secrets
import threading
from functools import cache
from time import monotonic

from werkzeug.security import check_password_hash, generate_password_hash

from dechaff.errors import DechaffError, InputError
from dechaff.services.accounts.users import MAX_NAME, User, find_named, name_key
from dechaff.services.instance import Instance
from dechaff.store import credentials, users

MIN_LENGTH = 10
SESSION_DAYS = 30


class TooManyAttemptsError(DechaffError):
    """The caller has to wait before trying again."""

    status = 429


class Throttle:
    """Allows each key `attempts` failures in any `seconds`.

    An attempt is charged before it is tried and refunded if it succeeds, so that many at once cannot slip past.
    """

    def __init__(self, *, attempts: int, seconds: float) -> None:
        self._attempts = attempts
        self._seconds = seconds
        self._lapses: dict[str, list[float]] = {}
        self._lock = threading.Lock()

    def charge(self, key: str) -> None:
        now = monotonic()
        with self._lock:
            self._lapses = {
                other: live for other, times in self._lapses.items() if (live := [at for at in times if at > now])
            }
            lapses = self._lapses.setdefault(key, [])
            if len(lapses) >= self._attempts:
                wait = math.ceil((lapses[0] - now) / 60)
                raise TooManyAttemptsError(
                    f"Too many wrong passwords. Try again in {wait} min, or ask an admin for a sign-in link."
                )
            lapses.append(now + self._seconds)

    def refund(self, key: str) -> None:
        with self._lock:
            del self._lapses.get(key, [])[-1:]


def choose_password(instance: Instance, user: User, password: str) -> str:
    """Set a password, end the person's sessions and unused links, and return a new session's secret."""
    if len(password) < MIN_LENGTH:
        raise InputError(f"A password needs at least {MIN_LENGTH} characters. A few unrelated words make a good one.")
    hashed = generate_password_hash(password)
    with instance.db.write() as db:
        users.set_password_hash(db, user.id, hashed)
        credentials.revoke_all(db, user.id, "session", "link")
        return credentials.issue(db, user.id, "session", SESSION_DAYS)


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
        key = name_key(name)[: 4 * MAX_NAME]
        self._by_address.charge(address)
        self._by_name.charge(key)
        with self._instance.db.read() as db:
            row = find_named(db, name)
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
            return credentials.issue(db, user.id, "session", SESSION_DAYS)


def identify(instance: Instance, kind: credentials.Kind, secret: str) -> User | None:
    """Return the person whom a secret stands for, or None if it is unknown, expired or revoked."""
    with instance.db.read() as db:
        row = credentials.holder(db, kind, secret)
    return User.from_row(row) if row else None


def redeem_link(instance: Instance, secret: str) -> str | None:
    """Use up a sign-in link and return a new session's secret, or None if the link does not work."""
    with instance.db.write() as db:
        row = credentials.holder(db, "link", secret)
        if row is None:
            return None
        credentials.revoke_secret(db, secret)
        return credentials.issue(db, row.id, "session", SESSION_DAYS)


def end_session(instance: Instance, secret: str) -> None:
    with instance.db.write() as db:
        credentials.revoke_secret(db, secret)
