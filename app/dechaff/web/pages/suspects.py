"""The page on which likely wrong labels are reviewed, and its calls in the JSON API."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue
from msgspec import Struct

from dechaff.services.labelling import suspects
from dechaff.services.review import policies
from dechaff.services.view.assigned_labels import SUSPECT
from dechaff.web.params import Paging
from dechaff.web.responses import latest_progress, nothing_now, progress_of
from dechaff.web.security import current_instance, current_user

bp = Blueprint("suspects", __name__)


class SuspectWanted(Struct):
    skip: list[str] = []
    prefer: str | None = None


def _next(corpus: str, body: SuspectWanted) -> suspects.Turn:
    user_id = current_user().id
    return suspects.next_suspect(current_instance(), corpus, user_id, prefer=body.prefer, skipped=set(body.skip))


@bp.get("/corpora/<corpus>/suspects")
def page(corpus: str) -> str:
    return render_template("suspects/page.html", corpus=corpus, policy=policies.get_policy(current_instance(), corpus))


@bp.post("/corpora/<corpus>/suspects/next")
def stage(corpus: str, body: SuspectWanted) -> ResponseReturnValue:
    """The next suspect as HTML, with what the page's script needs to know of it."""
    turn = _next(corpus, body)
    suspect, job = turn.case.suspect if turn.case else None, turn.listing.job
    running = job is not None and job.unfinished
    last = suspects.last_review(current_instance(), corpus, current_user().id)
    question = suspect and {"document": suspect.id, "asked": SUSPECT, "was": suspect.labels, "renamed": turn.renamed}
    return {
        "html": render_template("suspects/stage.html", corpus=corpus, last=last, running=running, **vars(turn)),
        "question": question,
        "suspect": suspect,
        "labels": turn.labels,
        "multi": bool(suspect and suspect.multi),
        "running": running,
        "last": last and {"id": last.id, "document": last.document},
    }


@bp.get("/corpora/<corpus>/suspects/job")
def job(corpus: str) -> ResponseReturnValue:
    """Annotators may follow this job."""
    return latest_progress(suspects.JOB, corpus)


@bp.get("/api/corpora/<corpus>/suspects")
def listed(corpus: str, paging: Paging) -> ResponseReturnValue:
    now = suspects.suspect_list(current_instance(), corpus, current_user().id)
    return {
        "total": len(now.suspects or ()),
        "suspects": now.suspects and [one.shown() for one in now.suspects[paging.offset :][: paging.limit]],
        "reviewed": now.reviewed,
        "decisions_since": now.decisions_since,
        "job": now.job and progress_of(now.job),
    }


@bp.post("/api/corpora/<corpus>/suspects")
def refresh(corpus: str) -> ResponseReturnValue:
    return {"job": progress_of(suspects.start(current_instance(), corpus, current_user().id))}, 202


@bp.post("/api/corpora/<corpus>/suspects/next")
def next_suspect(corpus: str, body: SuspectWanted) -> ResponseReturnValue:
    turn = _next(corpus, body)
    if turn.case is not None:
        return turn.case.suspect.shown() | {"text": turn.case.text, "marks": turn.case.marks.spans}
    job = turn.listing.job
    return nothing_now(1 if job and job.unfinished else turn.retry_after)
