"""The labelling page, and the calls of the JSON API that it and other programs label with."""

from flask import Blueprint, jsonify, render_template
from flask.typing import ResponseReturnValue

from dechaff.errors import InputError
from dechaff.services.labelling import active_learning, assign
from dechaff.services.review import history, policies
from dechaff.web import params
from dechaff.web.responses import nothing_now
from dechaff.web.security import current_instance, current_user

bp = Blueprint("labelling", __name__)

SHOWN_CHARACTERS = 50_000


def _next(corpus: str) -> active_learning.Asking:
    body = params.body()
    return active_learning.next_document(
        current_instance(), corpus, current_user().id, fresh=body.flag("fresh"), prefer=body.text("prefer")
    )


@bp.get("/corpora/<corpus>/label")
def page(corpus: str) -> str:
    return render_template("labelling/page.html", corpus=corpus, policy=policies.get_policy(current_instance(), corpus))


@bp.post("/corpora/<corpus>/label/next")
def stage(corpus: str) -> ResponseReturnValue:
    """The next document as HTML, with what the page's script needs to know of it."""
    found = _next(corpus)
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
def next_document(corpus: str) -> ResponseReturnValue:
    found = _next(corpus)
    if found.question is not None:
        return jsonify(found.question)
    return nothing_now(found.retry_after)


@bp.post("/api/corpora/<corpus>/labels")
def give(corpus: str) -> ResponseReturnValue:
    body = params.body()
    document, labels = body.text("document"), body.texts("labels")
    if document is None or labels is None:
        raise InputError("Send the id of a 'document' and the list of its 'labels'.")
    asked, user_id = body.text("asked") or "free", current_user().id
    receipt = assign.give_label(
        current_instance(),
        corpus,
        document,
        labels,
        asked=asked,
        was=body.texts("was"),
        user_id=user_id,
        key=body.text("key"),
    )
    return {"id": receipt.id}, 201 if receipt.created else 200
