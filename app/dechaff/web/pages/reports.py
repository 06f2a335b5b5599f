"""Retraining, the reports that it makes, and two runs side by side."""

from typing import Annotated, Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import Meta, Struct
from werkzeug.wrappers import Response

from dechaff.errors import InputError
from dechaff.learn import recipe
from dechaff.learn.encoders import catalog
from dechaff.learn.evaluation.report import CONDITIONS, FIGURES
from dechaff.learn.registry import ENCODER, MODELS
from dechaff.services.corpus.field_names import check_fields, list_fields
from dechaff.services.jobs import jobs
from dechaff.services.training import compare, runs
from dechaff.web.params import Count, one_of
from dechaff.web.responses import report_file, report_page
from dechaff.web.security import admin_only, current_instance, current_user

bp = Blueprint("reports", __name__)

_OPTIONS: dict[str, dict[str, Any]] = {name: {"type": ["string", "number", "boolean"]} for name in recipe.OPTIONS}
_OPTIONS["group_column"] = {"type": ["string"]}
_OPTIONS["fields"] = {"type": ["array"], "items": {"type": "string"}}


class Retrain(Struct):
    model: Annotated[str, one_of(MODELS)] = "default"
    options: Annotated[dict[str, Any], Meta(extra_json_schema={"properties": _OPTIONS})] = {}


class Compared(Struct):
    first: Count | None = None
    second: Count | None = None
    condition: str = "cleaned"


@bp.get("/corpora/<corpus>/reports")
def index(corpus: str, refusal: InputError | None = None) -> str:
    with (instance := current_instance()).db.sharing():
        job, listed = jobs.latest_job(instance, "train", corpus), runs.list_runs(instance, corpus)
        fields = list_fields(instance, corpus)
    asked = job.arguments if job else {}
    return render_template(
        "runs/index.html",
        corpus=corpus,
        job=job,
        runs=listed,
        models={name: spec.description for name, spec in MODELS.items()},
        encoders=catalog.offered(),
        recipe=recipe,
        fields=fields,
        chosen=request.form.to_dict() | _ticked() if refusal else asked | asked.get("options", {}),
        refusal=refusal,
    )


def _ticked() -> dict[str, Any]:
    return {"fields": request.form.getlist("fields")}


def _start(corpus: str, model: str, options: dict[str, Any]) -> jobs.Job:
    column = options.pop("group_column", None)
    if not isinstance(column, str | None):
        raise InputError(f"The option group_column is the name of a column, not {column!r}.")
    if model == ENCODER:
        options = options | {"encoder": options.get("encoder") or catalog.default_encoder()}
    wanted, user_id = recipe.Recipe.from_options(model, options), current_user().id
    if wanted.encoder:
        catalog.check_offered(wanted.encoder)
        catalog.check_installed()
    check_fields(current_instance(), corpus, wanted.fields)
    return runs.start(
        current_instance(),
        corpus,
        model=wanted.model,
        options=wanted.options(),
        group_column=(column or "").strip() or None,
        user_id=user_id,
    )


@bp.post("/corpora/<corpus>/reports")
@admin_only
def retrain(corpus: str) -> Response | tuple[str, int]:
    model = request.form.get("model", "default")
    # The form sends its encoder whichever model is chosen.
    options = {name: request.form.get(name) for name in _OPTIONS if name != "encoder" or model == ENCODER}
    try:
        _start(corpus, model, options | _ticked())
    except InputError as refusal:
        return index(corpus, refusal), refusal.status
    return redirect(url_for(".index", corpus=corpus), 303)


@bp.get("/corpora/<corpus>/reports/<int:run_id>")
def show(corpus: str, run_id: int) -> Response:
    return report_page(runs.get_run(current_instance(), corpus, run_id))


@bp.get("/corpora/<corpus>/reports/<int:run_id>.<suffix>")
def file(corpus: str, run_id: int, suffix: str) -> Response:
    run = runs.get_run(current_instance(), corpus, run_id)
    return report_file(run, f"{corpus}-report", suffix)


@bp.post("/api/corpora/<corpus>/runs")
@admin_only
def retrain_from_api(corpus: str, body: Retrain) -> ResponseReturnValue:
    job = _start(corpus, body.model, body.options)
    return {"job": job.id}, 202, {"Location": url_for("api.job", job_id=job.id)}


@bp.get("/api/corpora/<corpus>/runs")
def listed(corpus: str) -> ResponseReturnValue:
    found = runs.list_runs(current_instance(), corpus)
    return [{name: value for name, value in vars(run).items() if name != "report"} for run in found]


@bp.get("/api/corpora/<corpus>/runs/<int:run_id>")
def report(corpus: str, run_id: int) -> ResponseReturnValue:
    return runs.get_run(current_instance(), corpus, run_id).report.to_dict()


@bp.get("/corpora/<corpus>/comparison")
def comparison(corpus: str, query: Compared) -> tuple[str, int]:
    """Compare the runs that the query names, or else the latest two."""
    instance, condition = current_instance(), query.condition
    listed = [run for run in runs.list_runs(instance, corpus) if run.scores]
    second = listed[0].id if query.second is None and listed else query.second
    first = next((run.id for run in listed if run.id != second), None) if query.first is None else query.first
    comparison, refusal = None, None
    if first is not None and second is not None and len(listed) > 1:
        try:
            comparison = compare.compare_runs(instance, corpus, first, second, condition)
        except InputError as error:
            refusal = error
    page = render_template(
        "comparisons/index.html",
        corpus=corpus,
        runs=listed,
        chosen={"first": first, "second": second, "condition": condition},
        comparison=comparison,
        refusal=refusal,
        conditions=CONDITIONS,
        figures=FIGURES,
    )
    return page, refusal.status if refusal else 200
