"""Lets one step of a stream run beside the others."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def one_ahead(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Like `map`, but a thread works on one item while the caller uses the last result and makes the next item."""
    with ThreadPoolExecutor(1) as pool:
        waiting = None
        for item in items:
            done, waiting = waiting, pool.submit(work, item)
            if done:
                yield done.result()
        if waiting:
            yield waiting.result()
