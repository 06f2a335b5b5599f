"""The worker's priority. Annotators come first, but a busy machine must not starve the jobs.

So it is only a little below the server's, until a team is deciding during a job. A process cannot raise its own again.
"""

import os
import sys
import time
from contextlib import suppress
from threading import Event

import psutil

from dechaff.errors import StorageError
from dechaff.services.instance import Instance
from dechaff.store import decisions

USUAL, BESIDE_A_TEAM = 3, 12
"""How much nicer than the server."""
BUSY_DECISIONS, BUSY_SECONDS = 8, 3
"""One person is not that quick."""
_POLL_SECONDS = 0.1


class Priority:
    def __init__(self, instance: Instance) -> None:
        self._instance, self._lowered = instance, False
        self._server = os.nice(0) if hasattr(os, "nice") else None
        self._lower(USUAL)

    def follow(self, ended: Event) -> None:
        """Watch the pace of decisions until a job has ended. Those that stopped before it began do not count."""
        started = time.time()
        while self._server is not None and not self._lowered and not ended.is_set():
            with suppress(StorageError):
                if self._team_is_busy() and self._latest(1) > started:
                    self._lowered = True
                    self._lower(BESIDE_A_TEAM)
            ended.wait(_POLL_SECONDS)

    def is_outdated(self) -> bool:
        """Tell whether the team has paused, so that a new worker should take over."""
        with suppress(StorageError):
            return self._lowered and not self._team_is_busy()
        return False

    def _team_is_busy(self) -> bool:
        return self._latest(BUSY_DECISIONS) > time.time() - BUSY_SECONDS

    def _latest(self, count: int) -> float:
        with self._instance.db.read() as db:
            return decisions.time_of_latest(db, count)

    def _lower(self, by: int) -> None:
        if self._server is None:
            return
        for process in (own := psutil.Process(), *own.children(recursive=True)):
            with suppress(psutil.Error):
                # On Linux each thread has a priority of its own.
                for number in [thread.id for thread in process.threads()] if sys.platform == "linux" else [process.pid]:
                    with suppress(OSError):
                        os.setpriority(os.PRIO_PROCESS, number, self._server + by)
