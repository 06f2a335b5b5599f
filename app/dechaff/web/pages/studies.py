"""Starting studies, and their reports."""

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from dechaff.errors import InputError
from dechaff.services import studies
from dechaff.studies import catalog
from dechaff.web.responses import report_file, report_page
from dechaff.web.security import admin_only, current_instance, current_user, takes_files

bp = Blueprint("studies", __name__, url_prefix="/corpora/<corpus>/studies")


@bp.get("")
def index(corpus: str, refusal: InputError | None = None) -> str:
    with (instance := current_instance()).db.sharing():
        started, runs = studies.list_jobs(instance, corpus), studies.list_studies(instance, corpus)
    return render_template(
        "studies/index.html",
        corpus=corpus,
        studies=catalog.STUDIES,
        running=[job for job in started if job.unfinished],
        latest={job.arguments["name"]: job for job in started},
        runs=runs,
        refusal=refusal,
    )


@bp.post("")
@admin_only
@takes_files
def start(corpus: str) -> Response | tuple[str, int]:
    name, positive, negative = (request.form.get(field, "").strip() for field in ("name", "positive", "negative"))
    file = request.files.get("lexicon")
    try:
        studies.start(
            current_instance(),
            corpus,
            name,
            positive=positive,
            negative=negative,
            lexicon=(file.filename, file.stream) if file and file.filename else None,
            user_id=current_user().id,
        )
    except InputError as refusal:
        return index(corpus, refusal), refusal.status
    return redirect(url_for(".index", corpus=corpus), 303)


@bp.get("/<int:run_id>")
def show(corpus: str, run_id: int) -> Response:
    return report_page(studies.get_study(current_instance(), corpus, run_id))


@bp.get("/<int:run_id>.<suffix>")
def file(corpus: str, run_id: int, suffix: str) -> Response:
    run = studies.get_study(current_instance(), corpus, run_id)
    return report_file(run, f"{corpus}-{run.report['study']}", suffix)
