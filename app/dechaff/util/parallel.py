"""Run independent fits on every core, but start no process for work that is over before one would be ready.

Processes, unless the work is safe in threads: liblinear has one random generator for a whole process, so its fits in
threads would not repeat.
"""

import multiprocessing
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from typing import Any, TypeVar

import psutil
from joblib.externals.loky import ProcessPoolExecutor

from dechaff import cluster
from dechaff.util.threads import cores, in_threads

Task = TypeVar("Task")
Result = TypeVar("Result")

WORTH_A_PROCESS = 3.0
"""Seconds of work for each process started. One takes over a second to load scikit-learn."""

_work: Callable[[Any], Any]


def run_all(
    work: Callable[[Task], Result],
    tasks: Sequence[Task],
    on_done: Callable[[int], None],
    task_bytes: int = 0,
    *,
    thread_safe: bool = False,
) -> list[Result]:
    """Return `[work(task) for task in tasks]`, telling `on_done`, in the caller's thread, how many are done.

    `work` must pickle; it is sent once to each process, with whatever data it holds. `task_bytes` is the most
    that a task needs besides: tasks that are large do not all run at once.
    """
    if machines := cluster.current():
        return machines.run_all(work, tasks, on_done)
    if thread_safe:
        return run_here(work, tasks, task_bytes, on_done)
    most = _at_once(task_bytes) - 1
    results: dict[int, Result] = {}
    waiting = deque(enumerate(tasks))

    def drain(run: Callable[[Task], Result]) -> Iterator[None]:
        while True:
            try:
                number, task = waiting.popleft()
            except IndexError:
                return
            results[number] = run(task)
            yield

    own_share = drain(work)
    started, count = time.perf_counter(), 0
    for _ in own_share:
        seconds_left = (time.perf_counter() - started) / len(results) * len(waiting)
        on_done(len(results))
        if (count := min(most, len(waiting) - 1, int(seconds_left / WORTH_A_PROCESS))) > 0:
            break
    with _processes(0 if multiprocessing.current_process().daemon else count, work, drain):
        for _ in own_share:
            on_done(len(results))
    return [results[number] for number in range(len(tasks))]


def _at_once(task_bytes: int) -> int:
    """Together the tasks may take two thirds of the free memory."""
    return max(1, min(cores(), psutil.virtual_memory().available * 2 // 3 // max(task_bytes, 1)))


def run_here(
    work: Callable[[Task], Result],
    tasks: Sequence[Task],
    task_bytes: int = 0,
    on_done: Callable[[int], None] = lambda _: None,
) -> list[Result]:
    """Like `run_all`, in threads of this process. For work in NumPy and SciPy, which let other threads run."""
    results = []
    with closing(in_threads(work, tasks, _at_once(task_bytes))) as found:
        for result in found:
            results.append(result)
            on_done(len(results))
    return results


@contextmanager
def _processes(
    count: int, work: Callable[[Task], Result], drain: Callable[[Callable[[Task], Result]], Iterator[None]]
) -> Iterator[None]:
    """Have `count` processes take tasks beside the caller. None outlives the block."""
    if count < 1:
        yield
        return
    pool = ProcessPoolExecutor(count, initializer=_start, initargs=(work, os.getpid()))

    def feed() -> None:
        pool.submit(os.getpid).result()  # A task is not handed over to wait for a process that is still starting.
        for _ in drain(lambda task: pool.submit(_run, task).result()):
            pass

    with ThreadPoolExecutor(count) as threads:
        feeders = [threads.submit(feed) for _ in range(count)]
        try:
            yield
            for feeder in feeders:
                feeder.result()
        finally:
            pool.shutdown(kill_workers=True)


def _start(work: Callable[[Any], Any], parent: int) -> None:
    global _work
    _work = work
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """Watch the parent itself: on Windows an orphan keeps its parent's id."""
    with suppress(psutil.NoSuchProcess):
        watched = psutil.Process(parent)
        while watched.is_running() and watched.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(1)


def _run(task: Any) -> Any:
    return _work(task)
