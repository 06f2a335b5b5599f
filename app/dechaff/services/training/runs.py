"""Retrain: evaluate a model on a corpus as it stands, fit it on everything, and store both as a run."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from importlib.metadata import version
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakKeyDictionary

from msgspec import to_builtins

from dechaff import reports
from dechaff.errors import NotFoundError
from dechaff.learn.evaluation.report import METRICS, Report, Score
from dechaff.learn.recipe import Recipe
from dechaff.learn.registry import check_model
from dechaff.reports.inventory import Inventory
from dechaff.services.corpus import corpora
from dechaff.services.corpus.field_names import check_fields
from dechaff.services.corpus.snapshot import snapshot_of
from dechaff.services.instance import Instance
from dechaff.services.jobs import jobs
from dechaff.services.rules.rules import redact_report, rules_of
from dechaff.services.shapes import COMMAND_LINE
from dechaff.services.view.session import viewing
from dechaff.store import runs
from dechaff.store.corpora import Corpus
from dechaff.store.database import AnyRow, Connection
from dechaff.util.memory import give_back
from dechaff.util.progress import Progress, silent, stage

if TYPE_CHECKING:
    from dechaff.services.corpus.snapshot import Snapshot

JOB = "train"
KEPT_VIEW_TOKENS = 10_000_000
"""A larger view makes room for the training."""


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
    """That figure, by condition. Empty for a corpus with no labels."""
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
    group_column: str | None = None,
    user_id: int | None = None,
) -> jobs.Job:
    """Have the worker train. While the same job is waiting or running, return that one."""
    check_model(model)
    arguments = {"model": model} | ({"options": options} if options else {})
    arguments |= {"group_column": group_column} if group_column else {}
    return jobs.enqueue(instance, JOB, corpora.get_corpus(instance, corpus).name, arguments, user_id)


def run_job(instance: Instance, job: jobs.Job, progress: Progress) -> dict[str, Any]:
    def announce(done: Score) -> None:
        note = f"{done.metric}, {done.interval[0]:.1%} to {done.interval[1]:.1%}"
        jobs.announce(instance, job.id, title=done.condition.capitalize(), value=f"{done.score:.1%}", note=note)

    run = train(instance, job.corpus, **job.arguments, user_id=job.user_id, progress=progress, on_score=announce)
    return {"run": run.id}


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
    if renames := snapshot.renames.active:
        about["renamed_labels"] = "; then ".join(rename.in_words() for rename in renames)
    report = report | {"run": {"corpus": seen.name, "tokenizer": seen.tokenizer, **about, "software": software}}
    with snapshot.instance.db.write() as db:
        corpora.require(db, seen)
        row = runs.add_run(db, seen.id, user_id, model, snapshot.revision, seen.size, report)
        if fitted:
            runs.add_model(db, seen.id, row.id, *fitted)
        return _stored(db, seen, row)


def list_runs(instance: Instance, corpus: str, limit: int | None = None) -> list[Run]:
    """Return a corpus's training runs as `listed` does."""
    return listed(instance, corpus, get_run, limit, study=False)


def listed(
    instance: Instance,
    name: str,
    get: Callable[[Instance, str, int], Kind],
    limit: int | None = None,
    *,
    study: bool,
) -> list[Kind]:
    """Return runs, newest first, each with its report in brief.

    A report can have megabytes and never changes, so a process reads it once.
    """
    known = _listed.setdefault(instance, {})
    with instance.db.read() as db:
        corpus = corpora.find(db, name)
        rows = runs.latest(db, corpus.id, limit, study=study)
        since = {row.id: runs.changes_since(db, row) for row in rows}
    for row in rows:
        if row.id not in known:
            run = get(instance, name, row.id)
            brief = run.report.brief() if isinstance(run, Run) else {key: run.report[key] for key in ("study", "run")}
            known[row.id] = replace(run, report=brief)
    return [replace(known[row.id], **since[row.id]) for row in rows]


def get_run(instance: Instance, corpus: str, run_id: int) -> Run:
    return as_run(load_one(instance, corpus, run_id, study=False))


def render(run: Stored, format: str) -> bytes:
    """Write a run's report in one of `FORMATS`."""
    return reports.render(run.report, format)


def load_one(instance: Instance, name: str, run_id: int, *, study: bool) -> Stored:
    with instance.db.read() as db:
        corpus = corpora.find(db, name)
        row = runs.find(db, corpus.id, run_id, study=study)
        if row is None:
            raise NotFoundError(f"The corpus {name!r} has no {'study' if study else 'run'} {run_id}.")
        return _stored(db, corpus, row)


def _stored(db: Connection, corpus: Corpus, row: AnyRow) -> Stored:
    user = row.name or COMMAND_LINE
    time = datetime.fromtimestamp(row.created_at, UTC).strftime("%Y-%m-%d %H:%M UTC")
    report = row.report | {"run": {"id": row.id, "user": user, "time": time} | row.report["run"]}
    redact_report(db, corpus, report)
    return Stored(row.id, row.model, user, row.created_at, report["finding"], report, **runs.changes_since(db, row))


def as_run(stored: Stored) -> Run:
    report = (Inventory if "repeats" in stored.report else Report).from_dict(stored.report)
    return Run(
        **vars(replace(stored, report=report)),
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
    group_column: str | None = None,
    user_id: int | None = None,
    progress: Progress = silent,
    on_score: Callable[[Score], None] = lambda _: None,
) -> Run:
    """`options` are those of a `Recipe`. A corpus with no labels gets an `Inventory`, and no model."""
    from dechaff.learn.evaluation.evaluate import evaluate
    from dechaff.model import io
    from dechaff.model.build import make_model
    from dechaff.services.training.datasets import boilerplate_of, cache_of, dataset_of, overlap_of
    from dechaff.services.training.inventory import take_inventory
    from dechaff.services.training.room import check_room

    recipe = Recipe.from_options(model, options)
    check_fields(instance, corpus, recipe.fields)
    progress(0, "Reading the corpus")
    with viewing(instance, corpus) as (view, db):
        check_room(recipe, len(view.text.tokens), view.corpus.size, len(view.current_labels.count(slice(None))))
        snapshot, rules = snapshot_of(instance, view, db), rules_of(view, db)
        give_back(*vars(view.text).values())
        boilerplate = boilerplate_of(view)
        if len(view.text.tokens) > KEPT_VIEW_TOKENS:
            del instance.views[corpus]
    del view
    seen, data = snapshot.corpus, dataset_of(snapshot, boilerplate, recipe.fields or ())
    about: dict[str, Any] = {"min_length": seen.min_length, "min_count": seen.min_count}
    overlap = {"overlap": to_builtins(overlap_of(snapshot))}
    if not any(data.labels) and not group_column and not recipe.fields:
        report = take_inventory(snapshot, data, boilerplate).to_dict()
        return as_run(save(snapshot, model, report | overlap, user_id, **about))
    evaluation = evaluate(data, recipe, stage(progress, 0.05, 0.92), group_column, cache_of(snapshot), on_score)
    bundle = make_model(data, recipe, evaluation, rules, stage(progress, 0.92, 0.97))
    report = evaluation.report(bundle.about["notes"]).to_dict()
    progress(1, "Saving the report")
    fitted = bundle.about, io.dumps(bundle)
    return as_run(save(snapshot, model, report | overlap, user_id, fitted, **about))
