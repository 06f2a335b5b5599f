"""A limit on failed attempts, kept in the server's memory."""

import math
import threading
from time import monotonic

from dechaff.errors import DechaffError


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
