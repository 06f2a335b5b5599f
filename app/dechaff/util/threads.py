"""Threads, for work in NumPy and SciPy, which let other threads run."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from threading import local
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

MOST_AT_ONCE = 8
"""Each needs room of its own, and a process its own copy of the counts."""

_thread = local()


@cache
def cores() -> int:
    """Count those that one piece of work may use."""
    from joblib import cpu_count  # Slow to import, but it knows a container's limit.

    return min(int(cpu_count()), MOST_AT_ONCE)


def in_threads(
    work: Callable[[Task], Result], tasks: Sequence[Task], most: int = MOST_AT_ONCE
) -> Generator[Result, None, None]:
    """Like `map`, in order, with up to `most` tasks at work at a time.

    They share out the cores, so a task that calls this in its turn starts threads only if there are some to spare.
    """
    own = (getattr(_thread, "cores", 0) or cores()) if len(tasks) > 1 else 1
    if (count := min(most, own, len(tasks))) < 2:
        yield from map(work, tasks)
        return
    pool = ThreadPoolExecutor(count, initializer=partial(setattr, _thread, "cores", own // count))
    try:
        yield from pool.map(work, tasks)
    finally:
        pool.shutdown(cancel_futures=True)
