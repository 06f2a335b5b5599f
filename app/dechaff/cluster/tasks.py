"""What runs on a worker, round the work itself."""

import threading
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from typing import Any

from dechaff.errors import DechaffError

_turn = threading.Lock()
"""A process runs one task at a time: liblinear has one random generator for all its threads."""


class ClusterError(DechaffError):
    """The cluster is at fault, not the request."""


@cache
def own_version() -> str:
    return version("dechaff")


def other_version(who: str, theirs: object, ours: str, package: str = "dechaff") -> ClusterError:
    has = f"{package} {theirs}" if isinstance(theirs, str) else f"no {package}"
    return ClusterError(
        f"{who} has {has}, and this command has {package} {ours}. Install the same one on every machine."
    )


def run(work: Callable[[Any], Any], task: Callable[[], Any], wanted: str) -> Any:
    if own_version() != wanted:  # It joined after the others were checked.
        raise other_version("A worker", own_version(), wanted)
    with _turn:
        return work(task())
