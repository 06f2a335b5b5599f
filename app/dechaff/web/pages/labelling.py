"""The pages that give labels and rename them, and the calls of the JSON API that they and other programs use."""

from typing import Annotated, Any

from flask import Blueprint, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from msgspec import Meta, Struct, structs

from dechaff.cleaning.actions import Action
from dechaff.services.labelling import active_learning, assign, renaming
from dechaff.services.review import history, policies
from dechaff.services.shapes import ASKED
from dechaff.web.params import Count, Key, current_page, one_of
from dechaff.web.responses import nothing_now
from dechaff.web.security import current_instance, current_user

bp = Blueprint("labelling", __name__)

SHOWN_CHARACTERS = 50_000
LABELS_A_PAGE = 200
RENAMES_SHOWN = 10

Renamed = Annotated[Count, Meta(description="As you were told it. The call is refused if labels were renamed since.")]


class DocumentWanted(Struct):
    fresh: bool = False
    prefer: str | None = None


class NewLabels(Struct):
    document: str
    labels: list[str]
    asked: Annotated[str, one_of(ASKED)] = "free"
    was: list[str] | None = None
    renamed: Renamed | None = None
    key: Key | None = None


class Renames(Struct):
    renames: Annotated[dict[str, str | None], Meta(description="Each label's new name, or null to drop it.")]


class NewRename(Renames):
    renamed: Renamed | None = None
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
        "question": question and {"document": question.id, "asked": question.asked, "renamed": progress.renamed},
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
    receipt = assign.give_label(current_instance(), corpus, body.document, body.labels, renamed=body.renamed, **terms)
    return {"id": receipt.id}, 201 if receipt.created else 200


@bp.get("/corpora/<corpus>/labels")
def names(corpus: str) -> str:
    instance, page, contains = current_instance(), current_page(LABELS_A_PAGE), request.args.get("contains", "")
    labelling = active_learning.labelling(instance, corpus, current_user().id)
    rows = sorted(row for row in labelling.labels.items() if contains.casefold() in row[0].casefold())
    _, earlier = history.list_decisions(instance, corpus, action=Action.RENAME, limit=RENAMES_SHOWN, newest_first=True)
    return render_template(
        "labelling/names.html",
        corpus=corpus,
        labelling=labelling,
        contains=contains,
        rows=rows[page.offset : page.offset + page.size],
        total=len(rows),
        page=page,
        earlier=earlier,
    )


@bp.post("/api/corpora/<corpus>/labels/rename/preview")
def preview_rename(corpus: str, body: Renames) -> ResponseReturnValue:
    return jsonify(renaming.preview_rename(current_instance(), corpus, body.renames, current_user().id))


@bp.post("/api/corpora/<corpus>/labels/rename")
def rename(corpus: str, body: NewRename) -> ResponseReturnValue:
    terms: dict[str, Any] = {"renamed": body.renamed, "key": body.key, "user_id": current_user().id}
    receipt = renaming.rename_labels(current_instance(), corpus, body.renames, **terms)
    return {"id": receipt.id, "message": receipt.message}, 201 if receipt.created else 200
