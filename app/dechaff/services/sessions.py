"""Signing in and out. A session is a stored credential, so it can be ended from anywhere."""

from dechaff.services import credentials
from dechaff.services.accounts import User
from dechaff.services.instance import Instance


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
        return credentials.issue(db, row.id, "session")


def end_session(instance: Instance, secret: str) -> None:
    with instance.db.write() as db:
        credentials.revoke_secret(db, secret)
