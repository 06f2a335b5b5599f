"""Long work, which waits in a queue for the worker."""

from dataclasses import dataclass
from typing import Any

from dechaff.errors import NotFoundError
from dechaff.services.instance import Instance
from dechaff.store import jobs

REFIT_JOB = "ask"
"""The kind of job that labelling starts by itself, every few answers. Nobody waits for one, and one is kept."""


@dataclass(frozen=True)
class Job:
    id: int
    created_at: float
    user_id: int | None
    kind: str
    corpus: str
    arguments: dict[str, Any]
    state: str
    """`waiting`, `running`, `done`, `failed` or `cancelled`."""
    progress: float
    """From 0 to 1."""
    message: str
    """What the job is doing, or why it failed."""
    result: dict[str, Any] | None
    """`{"run": id}` from `train`; `{"added", "notes"}` from `import`."""
    findings: list[dict[str, str]]
    """What it has found so far, for people who wait: each has a `title`, a `value` and a `note`."""

    @property
    def unfinished(self) -> bool:
        return self.state in jobs.UNFINISHED


def enqueue(instance: Instance, kind: str, corpus: str, arguments: dict[str, Any], user_id: int | None) -> Job:
    """Add a job, or return the unfinished one that already does the same."""
    with instance.db.write() as db:
        for row in jobs.unfinished(db):
            if (row.kind, row.corpus, row.arguments) == (kind, corpus, arguments):
                return Job(*row)
        if kind == REFIT_JOB:
            jobs.remove_all(db, kind, corpus)
        return Job(*jobs.add(db, kind, corpus, arguments, user_id))


def get_job(instance: Instance, job_id: int) -> Job:
    with instance.db.read() as db:
        row = jobs.find(db, job_id)
    if row is None:
        raise NotFoundError(f"There is no job {job_id}.")
    return Job(*row)


def list_jobs(instance: Instance, kind: str, corpus: str, limit: int | None = None) -> list[Job]:
    """Return a corpus's jobs of one kind, ended or not, newest first."""
    with instance.db.read() as db:
        return [Job(*row) for row in jobs.latest(db, kind, corpus, limit)]


def latest_job(instance: Instance, kind: str, corpus: str) -> Job | None:
    return next(iter(list_jobs(instance, kind, corpus, 1)), None)


def unfinished_jobs(instance: Instance, *, background: bool = False) -> list[Job]:
    """Return those that people started, and with `background` also the rest."""
    with instance.db.read() as db:
        return [Job(*row) for row in jobs.unfinished(db) if background or row.kind != REFIT_JOB]


def advance(
    instance: Instance,
    job_id: int,
    *,
    message: str | None = None,
    state: str | None = None,
    progress: float | None = None,
) -> bool:
    """Change an unfinished job. Return False if it had already ended."""
    # Annotators would wait while the disk took in each step of progress.
    with instance.db.write(durable=state is not None or progress is None or progress >= 1) as db:
        return jobs.advance(db, job_id, message, state, progress)


def announce(instance: Instance, job_id: int, *, title: str, value: str, note: str) -> None:
    """Add to a job's findings."""
    with instance.db.write() as db:
        if row := jobs.find(db, job_id):
            jobs.set_findings(db, job_id, [*row.findings, {"title": title, "value": value, "note": note}])


def complete(instance: Instance, job_id: int, result: dict[str, Any]) -> None:
    """Mark a job as done, even one that was cancelled too late to stop it."""
    with instance.db.write() as db:
        jobs.complete(db, job_id, result)


def cancel(instance: Instance, job_id: int) -> None:
    """End a job. One that is running stops when it next reports progress, or else is stopped with its worker."""
    advance(instance, job_id, state="cancelled", message="Cancelled.")


def interrupt_running(instance: Instance) -> None:
    """Fail the jobs of a worker that died. They are not tried again, since one may be what killed it."""
    stopped = "Interrupted: the server or its worker stopped"
    # A job reports that it is through just before the one transaction that stores its result.
    if_saving = f"{stopped} while saving. All of the result is there or none; if none, start it again."
    with instance.db.write() as db:
        jobs.fail_all(db, ["running"], f"{stopped}. Nothing was changed; start it again.", if_saving)


def fail_waiting(instance: Instance, message: str) -> None:
    with instance.db.write() as db:
        jobs.fail_all(db, ["waiting"], message)
