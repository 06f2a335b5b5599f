"""The queue of long work."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, case, delete, insert, select, update

from dechaff.store.database import AnyRow, listed
from dechaff.store.tables import jobs

UNFINISHED = ("waiting", "running")

_c = jobs.c
_UNFINISHED = _c.state.in_(UNFINISHED)


def add(db: Connection, kind: str, corpus: str, arguments: dict[str, Any], user_id: int | None) -> AnyRow:
    values = {"kind": kind, "corpus": corpus, "arguments": arguments, "user_id": user_id, "state": "waiting"}
    return db.execute(insert(jobs).values(**values, message="Waiting to start").returning(jobs)).one()


def find(db: Connection, job_id: int) -> AnyRow | None:
    return db.execute(select(jobs).where(_c.id == job_id)).first()


def latest(db: Connection, kind: str, corpus: str, limit: int | None) -> Sequence[AnyRow]:
    query = select(jobs).where(_c.kind == kind, _c.corpus == corpus)
    return db.execute(query.order_by(_c.id.desc()).limit(limit)).all()


def unfinished(db: Connection) -> Sequence[AnyRow]:
    """Return them oldest first."""
    return db.execute(select(jobs).where(_UNFINISHED).order_by(_c.id)).all()


def states(db: Connection, kind: str, job_ids: Sequence[int]) -> dict[int, str]:
    return dict(db.execute(select(_c.id, _c.state).where(_c.kind == kind, _c.id.in_(listed(job_ids)))).all())


def states_by_upload(db: Connection, uploads: Sequence[str]) -> dict[str, str]:
    """Return the state of the latest job of each upload that has one."""
    upload = _c.arguments["upload"].as_string()
    return dict(db.execute(select(upload, _c.state).where(upload.in_(uploads)).order_by(_c.id)).all())


def advance(db: Connection, job_id: int, message: str | None, state: str | None, progress: float | None) -> bool:
    """Change an unfinished job; None leaves a value as it is. Return False if it had already ended."""
    stated = {"message": message, "state": state, "share": progress}
    values = {name: value for name, value in stated.items() if value is not None}
    return db.execute(update(jobs).where(_c.id == job_id, _UNFINISHED).values(values)).rowcount > 0


def set_findings(db: Connection, job_id: int, findings: list[dict[str, str]]) -> None:
    db.execute(update(jobs).where(_c.id == job_id).values(findings=findings))


def complete(db: Connection, job_id: int, result: dict[str, Any]) -> None:
    db.execute(update(jobs).where(_c.id == job_id).values(state="done", share=1, message="Done", result=result))


def fail_all(db: Connection, states: Sequence[str], message: str, if_saving: str | None = None) -> None:
    """Fail the jobs in these states. `if_saving` is another message for those whose progress has reached 1."""
    chosen = case((_c.share < 1, message), else_=if_saving or message)
    db.execute(update(jobs).where(_c.state.in_(states)).values(state="failed", message=chosen))


def remove_all(db: Connection, kind: str, corpus: str) -> None:
    db.execute(delete(jobs).where(_c.kind == kind, _c.corpus == corpus))
