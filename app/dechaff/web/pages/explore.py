"""The concept space of a corpus."""

from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from dechaff.services import explore
from dechaff.services.jobs import jobs
from dechaff.web.params import Passage
from dechaff.web.responses import latest_progress
from dechaff.web.security import current_instance, current_user

bp = Blueprint("explore", __name__, url_prefix="/corpora/<corpus>/explore")


@bp.get("")
def index(corpus: str) -> str:
    # The job first: if it ends between the two reads, its map is still shown.
    latest = jobs.latest_job(current_instance(), explore.JOB, corpus)
    space = explore.overview(current_instance(), corpus)
    return render_template("explore/index.html", corpus=corpus, job=latest, space=space, most=explore.MAX_CHARACTERS)


@bp.post("")
def build(corpus: str) -> Response:
    explore.start(current_instance(), corpus, current_user().id)
    return redirect(url_for(".index", corpus=corpus), 303)


@bp.get("/job")
def job(corpus: str) -> dict[str, Any]:
    """Annotators may follow this job."""
    return latest_progress(explore.JOB, corpus)


@bp.get("/points")
def points(corpus: str) -> dict[str, Any]:
    return vars(explore.get_map(current_instance(), corpus, current_user().id))


@bp.get("/document")
def document(corpus: str) -> dict[str, Any]:
    asked = request.args.get("id", "")
    return _panel(corpus, explore.near_document(current_instance(), corpus, asked, current_user().id))


@bp.get("/word")
def word(corpus: str) -> dict[str, Any]:
    asked = request.args.get("word", "")
    return _panel(corpus, explore.near_word(current_instance(), corpus, asked, current_user().id), asked)


@bp.post("/text")
def text(corpus: str, body: Passage) -> dict[str, Any]:
    return _panel(corpus, explore.near_text(current_instance(), corpus, body.text or "", current_user().id))


def _panel(corpus: str, found: explore.Found, asked: str | None = None) -> dict[str, Any]:
    return {
        "panel": render_template("explore/found.html", corpus=corpus, found=found, word=asked),
        "dipped": render_template("explore/dipped.html", found=found),
        "point": found.point,
        "neighbours": [shown.id for shown, _ in found.neighbours],
    }
