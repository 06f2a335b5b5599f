"""Refusals: their message is for the user, and says what to do where there is a cure."""

import errno
from collections.abc import Collection


class DechaffError(Exception):
    """A request that dechaff turns down. `status` is the HTTP status that says so."""

    status = 400


class InputError(DechaffError, ValueError):
    """A file, option or value that cannot be used."""


class ForbiddenError(DechaffError):
    """The caller may not do this."""

    status = 403


class NotFoundError(DechaffError):
    """No such corpus, item, document, decision, run or person."""

    status = 404


class ConflictError(DechaffError):
    """The state of the corpus no longer allows this."""

    status = 409


class StorageError(DechaffError):
    """The instance's disk or database is at fault, not the request."""

    status = 503


class NeedsConfirmationError(ConflictError):
    """The action would remove more than it seems to, and needs a second yes."""


def is_disk_full(error: Exception) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def explain(error: OSError) -> str:
    """Say what the system refused, and the cure. It names no path, so anyone may be shown it."""
    if is_disk_full(error):
        return "The disk is full. Free some space and try again."
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return f"{error.strerror}. Check the owner and permissions of the folder and its files."
    return f"{error.strerror or error}."


def check_choice(what: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"There is no {what} {value!r}. Choose one of: {', '.join(choices)}.")


def how_to_install(extra: str) -> str:
    return (
        f"In your clone of dechaff, run: pip install '.[{extra}]'. "
        f"Without a clone: pip install 'dechaff[{extra}] @ git+URL', with the repository's address for URL."
    )
