"""Stored runs and their reports. Training itself is in `training`, which is slow to import."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, Row, select

from dechaff import reports
from dechaff.errors import NotFoundError
from dechaff.learn.catalog import MODELS, check_model
from dechaff.reports import FORMATS
from dechaff.services import corpora, jobs
from dechaff.services.instance import Instance
from dechaff.services.shapes import COMMAND_LINE
from dechaff.store.decisions import count_switched_since
from dechaff.store.tables import runs, users

__all__ = ["FORMATS", "MODELS", "Run", "get_run", "list_runs", "render", "start"]


@dataclass(frozen=True)
class Run:
    id: int
    model: str
    user: str
    created_at: float
    finding: str
    metric: str
    """What the finding compares: `accuracy`, or `micro-F1` where documents have several labels."""
    scores: dict[str, float]
    """That figure, by condition."""
    decisions: int
    """How many were active when it ran."""
    decisions_since: int
    """How many have been made or undone since."""
    report: dict[str, Any]
    documents_since: int = 0
    """How many have been imported since."""


def start(instance: Instance, corpus: str, *, model: str = "default", user_id: int | None = None) -> jobs.Job:
    """Have the worker train. While the same job is waiting or running, return that one."""
    check_model(model)
    return jobs.enqueue(instance, "train", corpora.get_corpus(instance, corpus).name, {"model": model}, user_id)


def list_runs(instance: Instance, corpus: str) -> list[Run]:
    """Return a corpus's runs, newest first."""
    return _load(instance, corpus)


def get_run(instance: Instance, corpus: str, run_id: int) -> Run:
    found = _load(instance, corpus, runs.c.id == run_id) if 0 < run_id < 2**63 else []
    if not found:
        raise NotFoundError(f"The corpus {corpus!r} has no run {run_id}.")
    return found[0]


def render(run: Run, format: str) -> bytes:
    """Write a run's report in one of `FORMATS`."""
    return reports.render(run.report, format)


def _load(instance: Instance, name: str, *where: ColumnElement[bool]) -> list[Run]:
    query = select(runs, users.c.name).outerjoin(users).order_by(runs.c.id.desc())
    with instance.db.read() as db:
        corpus = corpora.find(db, name)
        rows = db.execute(query.where(runs.c.corpus_id == corpus.id, *where)).all()
        return [_run(row, count_switched_since(db, corpus.id, row.revision), corpus.size - row.size) for row in rows]


def _run(row: Row[Any], decisions_since: int, documents_since: int) -> Run:
    user, report = row.name or COMMAND_LINE, row.report
    time = datetime.fromtimestamp(row.created_at, UTC).strftime("%Y-%m-%d %H:%M UTC")
    return Run(
        id=row.id,
        model=row.model,
        user=user,
        created_at=row.created_at,
        finding=report["finding"],
        metric="micro-F1" if report["multilabel"] else "accuracy",
        scores={condition: figures[report["metric"]] for condition, figures in report["conditions"].items()},
        decisions=len(report["decisions"]),
        decisions_since=decisions_since,
        report=report | {"run": {"id": row.id, "user": user, "time": time} | report["run"]},
        documents_since=documents_since,
    )
