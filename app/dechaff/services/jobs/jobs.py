"""The table of long work. The worker takes jobs from it, oldest first."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import case, delete, insert, select, update

from dechaff.errors import NotFoundError
from dechaff.services.instance import Instance
from dechaff.store.tables import jobs

UNFINISHED = ("waiting", "running")
_UNFINISHED = jobs.c.state.in_(UNFINISHED)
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
    share: float
    message: str
    """What the job is doing, or why it failed."""
    result: dict[str, Any] | None
    """`{"run": id}` from `train`; `{"added", "notes"}` from `import`."""


def enqueue(instance: Instance, kind: str, corpus: str, arguments: dict[str, Any], user_id: int | None) -> Job:
    """Add a job, or return the unfinished one that already does the same."""
    with instance.db.write() as db:
        for row in db.execute(select(jobs).where(_UNFINISHED, jobs.c.kind == kind, jobs.c.corpus == corpus)).all():
            if row.arguments == arguments:
                return Job(*row)
        if kind == REFIT_JOB:
            db.execute(delete(jobs).where(jobs.c.kind == kind, jobs.c.corpus == corpus))
        values = {"kind": kind, "corpus": corpus, "arguments": arguments, "user_id": user_id, "state": "waiting"}
        added = db.execute(insert(jobs).values(**values, message="Waiting to start").returning(jobs)).one()
        return Job(**added._asdict())


def get_job(instance: Instance, job_id: int) -> Job:
    with instance.db.read() as db:
        row = db.execute(select(jobs).where(jobs.c.id == job_id)).first()
    if row is None:
        raise NotFoundError(f"There is no job {job_id}.")
    return Job(*row)


def list_jobs(instance: Instance, kind: str, corpus: str, limit: int | None = None) -> list[Job]:
    """Return a corpus's jobs of one kind, ended or not, newest first."""
    query = select(jobs).where(jobs.c.kind == kind, jobs.c.corpus == corpus).order_by(jobs.c.id.desc()).limit(limit)
    with instance.db.read() as db:
        return [Job(*row) for row in db.execute(query)]


def latest_job(instance: Instance, kind: str, corpus: str) -> Job | None:
    return next(iter(list_jobs(instance, kind, corpus, 1)), None)


def unfinished_jobs(instance: Instance, *, quiet: bool = False) -> list[Job]:
    """Return those that people started, and with `quiet` also the rest."""
    query = select(jobs).where(_UNFINISHED, jobs.c.kind.not_in([] if quiet else [REFIT_JOB])).order_by(jobs.c.id)
    with instance.db.read() as db:
        return [Job(*row) for row in db.execute(query)]


def advance(instance: Instance, job_id: int, **values: Any) -> bool:
    """Change an unfinished job. Return False if it had already ended."""
    with instance.db.write() as db:
        return db.execute(update(jobs).where(jobs.c.id == job_id, _UNFINISHED).values(**values)).rowcount > 0


def complete(instance: Instance, job_id: int, result: dict[str, Any]) -> None:
    """Mark a job as done, even one that was cancelled too late to stop it."""
    with instance.db.write() as db:
        db.execute(update(jobs).where(jobs.c.id == job_id).values(state="done", share=1, message="Done", result=result))


def cancel(instance: Instance, job_id: int) -> None:
    """End a job. One that is running stops when it next reports progress, or else is stopped with its worker."""
    advance(instance, job_id, state="cancelled", message="Cancelled.")


def interrupt_running(instance: Instance) -> None:
    """Fail the jobs of a worker that died. They are not tried again, since one may be what killed it."""
    stopped = "Interrupted: the server or its worker stopped"
    # A job reports that it is through just before the one transaction that stores its result.
    message = case(
        (jobs.c.share < 1, f"{stopped}. Nothing was changed; start it again."),
        else_=f"{stopped} while saving. All of the result is there or none; if none, start it again.",
    )
    with instance.db.write() as db:
        db.execute(update(jobs).where(jobs.c.state == "running").values(state="failed", message=message))


def fail_waiting(instance: Instance, message: str) -> None:
    with instance.db.write() as db:
        db.execute(update(jobs).where(jobs.c.state == "waiting").values(state="failed", message=message))
