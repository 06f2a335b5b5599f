"""The labelling page, and the calls of the JSON API that it and other programs label with."""

from typing import Annotated, Any

from flask import Blueprint, jsonify, render_template
from flask.typing import ResponseReturnValue
from msgspec import Struct, structs

from dechaff.services.labelling import active_learning, assign
from dechaff.services.review import history, policies
from dechaff.services.shapes import ASKED
from dechaff.web.params import Key, one_of
from dechaff.web.responses import nothing_now
from dechaff.web.security import current_instance, current_user

bp = Blueprint("labelling", __name__)

SHOWN_CHARACTERS = 50_000


class DocumentWanted(Struct):
    fresh: bool = False
    prefer: str | None = None


class NewLabels(Struct):
    document: str
    labels: list[str]
    asked: Annotated[str, one_of(ASKED)] = "free"
    was: list[str] | None = None
    key: Key | None = None


def _next(corpus: str, body: DocumentWanted) -> active_learning.Asking:
    return active_learning.next_document(current_instance(), corpus, current_user().id, **structs.asdict(body))


@bp.get("/corpora/<corpus>/label")
def page(corpus: str) -> str:
    return render_template("labelling/page.html", corpus=corpus, policy=policies.get_policy(current_instance(), corpus))


@bp.post("/corpora/<corpus>/label/next")
def stage(corpus: str, body: DocumentWanted) -> ResponseReturnValue:
    """The next document as HTML, with what the page's script needs to know of it."""
    found = _next(corpus, body)
    question, progress = found.question, found.labelling
    last = history.last_answer(current_instance(), corpus, current_user().id)
    return {
        "html": render_template("labelling/stage.html", corpus=corpus, last=last, most=SHOWN_CHARACTERS, **vars(found)),
        "question": question and {"document": question.id, "asked": question.asked},
        "labels": found.keyed,
        "multi": progress.multi,
        "allows_several": progress.allows_several,
        "last": last and {"id": last.id, "document": last.document},
    }


@bp.get("/api/corpora/<corpus>/labels")
def progress(corpus: str) -> ResponseReturnValue:
    return jsonify(active_learning.labelling(current_instance(), corpus, current_user().id))


@bp.post("/api/corpora/<corpus>/labels/next")
def next_document(corpus: str, body: DocumentWanted) -> ResponseReturnValue:
    found = _next(corpus, body)
    if found.question is not None:
        return jsonify(found.question)
    return nothing_now(found.retry_after)


@bp.post("/api/corpora/<corpus>/labels")
def give(corpus: str, body: NewLabels) -> ResponseReturnValue:
    terms: dict[str, Any] = {"asked": body.asked, "was": body.was, "key": body.key, "user_id": current_user().id}
    receipt = assign.give_label(current_instance(), corpus, body.document, body.labels, **terms)
    return {"id": receipt.id}, 201 if receipt.created else 200
