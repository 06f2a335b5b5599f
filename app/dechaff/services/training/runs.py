"""Retrain: evaluate a model on a corpus as it stands, fit it on everything, and store both as a run."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from importlib.metadata import version
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakKeyDictionary

from sqlalchemy import ColumnElement, Connection, Row, insert, select

from dechaff import reports
from dechaff.errors import NotFoundError
from dechaff.learn.evaluation.report import METRICS, Report
from dechaff.learn.recipe import Recipe
from dechaff.learn.registry import check_model
from dechaff.services.corpus import corpora
from dechaff.services.corpus.rules import redact_report, rules_of
from dechaff.services.corpus.snapshot import snapshot_of
from dechaff.services.instance import Instance
from dechaff.services.jobs import jobs
from dechaff.services.shapes import COMMAND_LINE
from dechaff.services.view.session import viewing
from dechaff.store import reverts, tables
from dechaff.store.corpora import Corpus
from dechaff.store.database import AnyRow, is_id
from dechaff.store.decisions import count_changed_since
from dechaff.store.runs import add_model
from dechaff.store.tables import runs, users
from dechaff.util.progress import Progress, silent, stage

if TYPE_CHECKING:
    from dechaff.services.corpus.snapshot import Snapshot


STUDY = "study:"
"""What the `model` of a study's run starts with."""
IS_STUDY = runs.c.model.startswith(STUDY)
_RUNS = select(runs, users.c.name).outerjoin(users)


@dataclass(frozen=True)
class Stored:
    """A training run or a study."""

    id: int
    model: str
    user: str
    created_at: float
    finding: str
    report: Any
    """A `Report`, or a study's as JSON values."""
    decisions_since: int
    """How many have been made or undone since."""
    documents_since: int
    """How many have been imported since."""
    documents_removed_since: int
    """How many of those that it saw are gone, because their import was taken back."""


@dataclass(frozen=True)
class Run(Stored):
    report: Report
    metric: str
    """What the finding compares: `accuracy`, or `micro-F1` where documents have several labels."""
    scores: dict[str, float]
    """That figure, by condition."""
    decisions: int
    """How many were active when it ran."""
    intervals: dict[str, list[float]]
    """The 95% interval of each of `scores`."""


Kind = TypeVar("Kind", bound=Stored)

_listed: WeakKeyDictionary[Instance, dict[int, Any]] = WeakKeyDictionary()


def start(
    instance: Instance,
    corpus: str,
    *,
    model: str = "default",
    options: dict[str, Any] | None = None,
    user_id: int | None = None,
) -> jobs.Job:
    """Have the worker train. While the same job is waiting or running, return that one."""
    check_model(model)
    arguments = {"model": model} | ({"options": options} if options else {})
    return jobs.enqueue(instance, "train", corpora.get_corpus(instance, corpus).name, arguments, user_id)


def save(
    snapshot: "Snapshot",
    model: str,
    report: dict[str, Any],
    user_id: int | None,
    fitted: tuple[dict[str, Any], bytes] | None = None,
    **about: object,
) -> Stored:
    """Store a report with what it was made from. `fitted` is a model's `about` and file.

    The corpus may have been renamed since the snapshot, so its name is not looked up.
    """
    seen = snapshot.corpus
    software = ", ".join(f"{name} {version(name)}" for name in ("dechaff", "scikit-learn"))
    report = report | {"run": {"corpus": seen.name, "tokenizer": seen.tokenizer, **about, "software": software}}
    row = insert(runs).values(
        corpus_id=seen.id, user_id=user_id, model=model, revision=snapshot.revision, size=seen.size, report=report
    )
    with snapshot.instance.db.write() as db:
        corpora.require(db, seen)
        run_id = int(db.execute(row.returning(runs.c.id)).scalar_one())
        if fitted:
            add_model(db, seen.id, run_id, *fitted)
        return _stored(db, seen, db.execute(_RUNS.where(runs.c.id == run_id)).one())


def list_runs(instance: Instance, corpus: str, limit: int | None = None) -> list[Run]:
    """Return a corpus's training runs as `listed` does."""
    return listed(instance, corpus, ~IS_STUDY, get_run, limit)


def listed(
    instance: Instance,
    name: str,
    among: ColumnElement[bool],
    get: Callable[[Instance, str, int], Kind],
    limit: int | None = None,
) -> list[Kind]:
    """Return runs, newest first, each with its report in brief.

    A report can have megabytes and never changes, so a process reads it once.
    """
    c, known = runs.c, _listed.setdefault(instance, {})
    with instance.db.read() as db:
        corpus = corpora.find(db, name)
        query = select(c.id, c.corpus_id, c.revision, c.size).where(c.corpus_id == corpus.id, among)
        rows = db.execute(query.order_by(c.id.desc()).limit(limit)).all()
        since = {row.id: changes_since(db, row) for row in rows}
    for row in rows:
        if row.id not in known:
            run = get(instance, name, row.id)
            brief = run.report.brief() if isinstance(run, Run) else {key: run.report[key] for key in ("study", "run")}
            known[row.id] = replace(run, report=brief)
    return [replace(known[row.id], **since[row.id]) for row in rows]


def get_run(instance: Instance, corpus: str, run_id: int) -> Run:
    return as_run(load_one(instance, corpus, run_id, ~IS_STUDY, "run"))


def render(run: Stored, format: str) -> bytes:
    """Write a run's report in one of `FORMATS`."""
    return reports.render(run.report, format)


def load_one(instance: Instance, name: str, run_id: int, among: ColumnElement[bool], what: str) -> Stored:
    query = _RUNS.where(runs.c.id == run_id, among)
    with instance.db.read() as db:
        corpus = corpora.find(db, name)
        row = db.execute(query.where(runs.c.corpus_id == corpus.id)).first() if is_id(run_id) else None
        if row is None:
            raise NotFoundError(f"The corpus {name!r} has no {what} {run_id}.")
        return _stored(db, corpus, row)


def changes_since(db: Connection, run: AnyRow) -> dict[str, int]:
    """Count what a run has not seen. `run` has the `id`, `corpus_id`, `revision` and `size` of its table."""
    size = db.execute(select(tables.corpora.c.size).filter_by(id=run.corpus_id)).scalar_one()
    added, removed = reverts.documents_since(db, run.corpus_id, run.id, run.size, size)
    decided = count_changed_since(db, run.corpus_id, run.revision)
    return {"decisions_since": decided, "documents_since": added, "documents_removed_since": removed}


def _stored(db: Connection, corpus: Corpus, row: Row[Any]) -> Stored:
    user = row.name or COMMAND_LINE
    time = datetime.fromtimestamp(row.created_at, UTC).strftime("%Y-%m-%d %H:%M UTC")
    report = row.report | {"run": {"id": row.id, "user": user, "time": time} | row.report["run"]}
    redact_report(db, corpus, report)
    return Stored(row.id, row.model, user, row.created_at, report["finding"], report, **changes_since(db, row))


def as_run(stored: Stored) -> Run:
    report = Report.from_dict(stored.report)
    return Run(
        **vars(stored) | {"report": report},
        metric=METRICS[report.metric],
        scores={name: figures.score(report.metric) for name, figures in report.conditions.items()},
        decisions=len(report.decisions),
        intervals={name: figures.bounds(report.metric) for name, figures in report.conditions.items()},
    )


def train(
    instance: Instance,
    corpus: str,
    *,
    model: str = "default",
    options: dict[str, Any] | None = None,
    user_id: int | None = None,
    progress: Progress = silent,
) -> Run:
    """`options` are those of a `Recipe`."""
    from dechaff.learn.evaluation.evaluate import evaluate
    from dechaff.model import io
    from dechaff.model.build import make_model
    from dechaff.model.preprocess import rules_on_text
    from dechaff.services.training.datasets import dataset_of

    recipe = Recipe.from_options(model, options)
    progress(0, "Reading the corpus")
    with viewing(instance, corpus) as (view, db):
        snapshot, rules = snapshot_of(instance, view, db), rules_of(view, db)
    seen, data = snapshot.corpus, dataset_of(snapshot)
    evaluation = evaluate(data, recipe, stage(progress, 0.05, 0.92))
    bundle = make_model(data, recipe, evaluation, rules_on_text(rules), stage(progress, 0.92, 0.97))
    report = evaluation.report(bundle.about["notes"]).to_dict()
    progress(1, "Saving the report")
    fitted = bundle.about, io.dumps(bundle)
    return as_run(save(snapshot, model, report, user_id, fitted, min_length=seen.min_length, min_count=seen.min_count))
