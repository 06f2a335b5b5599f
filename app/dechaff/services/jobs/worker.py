"""The process that runs jobs, and the thread of the server that keeps it alive."""

import logging
import multiprocessing
import os
import shutil
import signal
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from multiprocessing.process import BaseProcess
from pathlib import Path
from threading import Event, Thread

from filelock import Timeout

from dechaff.errors import DechaffError, NotFoundError, StorageError, explain
from dechaff.services.corpus import admin, indexing
from dechaff.services.instance import Instance
from dechaff.services.jobs import jobs
from dechaff.services.jobs.jobs import Job
from dechaff.services.jobs.priority import Priority
from dechaff.services.jobs.registry import JOBS
from dechaff.util import logs

_POLL_SECONDS = 0.1
_REPORT_SECONDS = 0.2
_TIDY_SECONDS = 1
_GRACE_SECONDS = 3
"""How long a cancelled job is given to stop by itself."""
_CRASHED, _STOPPED = 1, 3
"""Exit codes: Python's for an exception, and ours."""

log = logging.getLogger(__name__)


class _CancelledError(Exception):
    pass


def run_job(instance: Instance, job: Job) -> None:
    reported = 0.0

    def progress(share: float, message: str) -> None:
        nonlocal reported
        if share >= 1 or time.monotonic() - reported > _REPORT_SECONDS:
            reported = time.monotonic()
            if not jobs.advance(instance, job.id, message=message, progress=share):
                raise _CancelledError

    if not jobs.advance(instance, job.id, state="running", message="Starting"):
        return
    _note(job, "started")
    try:
        result = JOBS[job.kind](instance, job, progress)
    except _CancelledError:
        _note(job, "cancelled")
    except Exception as error:
        _retry_until_stored(partial(jobs.advance, instance, job.id, state="failed", message=_cause(job, error)))
        _note(job, "failed")
    else:
        _retry_until_stored(partial(jobs.complete, instance, job.id, result))
        _note(job, "done")
    finally:
        instance.views.clear()


def _cause(job: Job, error: Exception) -> str:
    if isinstance(error, DechaffError):
        return str(error)
    if isinstance(error, OSError) and error.errno:
        return explain(error)
    if isinstance(error, MemoryError):
        return "The server ran out of memory. Close other programs, or work on a sample."
    log.error("Job %s failed", job.id, exc_info=error)
    return f"{type(error).__name__}: {error}"


def _retry_until_stored(write: Callable[[], object]) -> None:
    """A job's last word waits for room on the disk, or the job would seem to run for ever."""
    while True:
        with suppress(StorageError):
            write()
            return
        time.sleep(_TIDY_SECONDS)


def _note(job: Job, event: str) -> None:
    level = logging.WARNING if event == "failed" else logging.DEBUG if job.kind == jobs.REFIT_JOB else logging.INFO
    log.log(level, "Job %s (%s, %s) %s", job.id, job.kind, job.corpus, event)


def _exit_with(parent: BaseProcess) -> None:
    parent.join()
    os._exit(_STOPPED)


def _exit_if_cancelled(instance: Instance, job: Job, ended: Event) -> None:
    """One step may take minutes and report nothing. Ending the process frees the queue, and is as safe as any kill."""
    with suppress(NotFoundError):  # It went with its corpus.
        while not ended.wait(0.5):
            with suppress(StorageError):
                if jobs.get_job(instance, job.id).state == "cancelled":
                    break
    if not ended.wait(_GRACE_SECONDS):
        _note(job, "cancelled")
        os._exit(_STOPPED)


def _take_job(instance: Instance, priority: Priority) -> None:
    waiting = [job for job in jobs.unfinished_jobs(instance, background=True) if job.state == "waiting"]
    if not waiting:
        time.sleep(_POLL_SECONDS)
        return
    ended = Event()
    Thread(target=_exit_if_cancelled, args=[instance, waiting[0], ended], daemon=True).start()
    Thread(target=priority.follow, args=[ended], daemon=True).start()
    try:
        run_job(instance, waiting[0])
    finally:
        ended.set()


def _work(folder: Path) -> None:
    # Ctrl-C reaches the whole process group; the server ends the worker itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent
    Thread(target=_exit_with, args=[parent], daemon=True).start()
    logs.start()
    instance = Instance(folder)
    priority = Priority(instance)
    with instance.lock("worker"):
        tempfile.tempdir = _emptied(instance, "scratch/worker")
        with suppress(StorageError):
            indexing.discard_abandoned(instance)
        while parent.is_alive() and not priority.is_outdated():
            _retry_until_stored(partial(_take_job, instance, priority))


def _emptied(instance: Instance, name: str) -> str:
    """Unpacked archives and downloads are private text: they stay in the instance, and go after a kill."""
    shutil.rmtree(instance.folder / name, ignore_errors=True)
    return str(instance.subfolder(name))


def _interrupt_running(instance: Instance) -> None:
    # The worker of a killed server may take a moment to follow it.
    with instance.lock("worker").acquire(timeout=_TIDY_SECONDS):
        jobs.interrupt_running(instance)


def _run_worker(instance: Instance, stopping: Event) -> bool:
    """Return whether it retired, as against dying."""
    _interrupt_running(instance)
    # Spawned, because a forked child hangs in OpenMP; not a daemon, because joblib would then use one core.
    worker = multiprocessing.get_context("spawn").Process(target=_work, args=[instance.folder])
    worker.start()
    for poll in count(1):
        if stopping.wait(_POLL_SECONDS) or not worker.is_alive():
            break
        if not poll % round(_TIDY_SECONDS / _POLL_SECONDS):
            with _surviving("Tidying the instance"):
                admin.tidy(instance)
    worker.kill()
    worker.join()
    _interrupt_running(instance)
    if worker.exitcode == _CRASHED:
        jobs.fail_waiting(instance, "The server's worker cannot run. The server's log says why.")
    return worker.exitcode == 0


@contextmanager
def _surviving(what: str) -> Iterator[None]:
    """Whatever goes wrong, the supervisor stays to try again."""
    try:
        yield
    except Timeout:
        pass
    except StorageError as error:
        log.error("%s failed: %s", what, error)
    except Exception:
        log.exception("%s failed", what)


def _supervise(instance: Instance, stopping: Event) -> None:
    while not stopping.is_set():
        with _surviving("Keeping a worker running"):
            if _run_worker(instance, stopping):
                continue
        stopping.wait(1)


@contextmanager
def working(instance: Instance) -> Iterator[None]:
    """Keep a worker running for as long as the block does. An instance has one at a time."""
    lock = instance.lock("server")
    try:
        lock.acquire(timeout=1)
    except Timeout:
        raise DechaffError("Another dechaff server is using this instance. Stop it, or choose another.") from None
    _emptied(instance, "exports")
    usual, tempfile.tempdir = tempfile.tempdir, _emptied(instance, "scratch")
    stopping = Event()
    supervisor = Thread(target=_supervise, args=[instance, stopping])
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()
        tempfile.tempdir = usual
        lock.release()
