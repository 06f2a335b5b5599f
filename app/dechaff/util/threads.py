"""Threads, for work in NumPy and SciPy, which let other threads run."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

MOST_AT_ONCE = 8
"""Each needs room of its own, and a process its own copy of the counts."""


@cache
def cores() -> int:
    """Count those that one piece of work may use."""
    from joblib import cpu_count  # Slow to import, but it knows a container's limit.

    return min(int(cpu_count()), MOST_AT_ONCE)


def in_threads(
    work: Callable[[Task], Result], tasks: Sequence[Task], most: int = MOST_AT_ONCE
) -> Generator[Result, None, None]:
    """Like `map`, in order, with up to `most` tasks at work at a time."""
    if len(tasks) < 2:
        yield from map(work, tasks)
        return
    pool = ThreadPoolExecutor(min(most, cores()))
    try:
        yield from pool.map(work, tasks)
    finally:
        pool.shutdown(cancel_futures=True)
