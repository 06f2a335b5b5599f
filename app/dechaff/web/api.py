"""The JSON API, which the pages use too. docs/api.md describes it."""

from dataclasses import asdict

from flask import Blueprint, jsonify
from flask.typing import ResponseReturnValue

from dechaff.errors import InputError
from dechaff.services import context, corpora, deciding, history, jobs, queue, undoing
from dechaff.services.status import status as corpus_status
from dechaff.web import values
from dechaff.web.access import admin_only, current_instance, current_user, public

bp = Blueprint("api", __name__)

PAGE = 100
MAX_PAGE = 10_000


def _page() -> tuple[int, int]:
    """Return the limit and offset that the query asks for."""
    query = values.query()
    return min(query.number("limit", PAGE), MAX_PAGE), query.number("offset", 0)


@bp.get("/health")
@public
def health() -> ResponseReturnValue:
    return {"status": "ok"}


@bp.get("/api/corpora")
def list_corpora() -> ResponseReturnValue:
    return [
        {
            "name": corpus.name,
            "documents": corpus.size,
            "tokenizer": corpus.tokenizer,
            "min_length": corpus.min_length,
            "min_count": corpus.min_count,
        }
        for corpus in corpora.list_corpora(current_instance())
    ]


@bp.get("/api/corpora/<corpus>")
def status(corpus: str) -> ResponseReturnValue:
    return jsonify(corpus_status(current_instance(), corpus))


@bp.post("/api/corpora/<corpus>/next")
def next_item(corpus: str) -> ResponseReturnValue:
    body = values.body()
    offer = queue.next_item(
        current_instance(),
        corpus,
        current_user().id,
        body.text("order") or "longest",
        fresh=body.flag("fresh"),
        prefer=body.number("prefer"),
    )
    if offer.item is not None:
        return jsonify(offer.item)
    return "", 204, {} if offer.retry_after is None else {"Retry-After": str(offer.retry_after)}


@bp.get("/api/corpora/<corpus>/items/<int:item_id>/occurrences")
def occurrences(corpus: str, item_id: int) -> ResponseReturnValue:
    total, found = context.occurrences(current_instance(), corpus, item_id, *_page())
    return {"total": total, "occurrences": found}


@bp.get("/api/corpora/<corpus>/items/<int:item_id>/context")
def item_context(corpus: str, item_id: int) -> ResponseReturnValue:
    return jsonify(context.context(current_instance(), corpus, item_id))


@bp.post("/api/corpora/<corpus>/decisions")
def decide(corpus: str) -> ResponseReturnValue:
    body = values.body()
    item, action = body.number("item"), body.text("action")
    if item is None or action is None:
        raise InputError("A decision needs an 'item' and an 'action'.")
    receipt = deciding.decide(
        current_instance(),
        corpus,
        action,
        item=item,
        user_id=current_user().id,
        key=body.text("key"),
        confirm=body.flag("confirm"),
    )
    return {"id": receipt.id}, 201 if receipt.created else 200


@bp.get("/api/corpora/<corpus>/decisions")
def decisions(corpus: str) -> ResponseReturnValue:
    limit, offset = _page()
    total, found = history.list_decisions(current_instance(), corpus, limit=limit, offset=offset)
    return {"total": total, "decisions": found}


@bp.delete("/api/corpora/<corpus>/decisions/<int:decision_id>")
def undo(corpus: str, decision_id: int) -> ResponseReturnValue:
    undoing.undo(current_instance(), corpus, decision_id, current_user().id)
    return "", 204


@bp.post("/api/corpora/<corpus>/decisions/<int:decision_id>/redo")
def redo(corpus: str, decision_id: int) -> ResponseReturnValue:
    undoing.redo(current_instance(), corpus, decision_id, current_user().id)
    return "", 204


@bp.get("/api/jobs/<int:job_id>")
@admin_only
def job(job_id: int) -> ResponseReturnValue:
    fields = asdict(jobs.get_job(current_instance(), job_id))
    del fields["arguments"]
    return fields


@bp.delete("/api/jobs/<int:job_id>")
@admin_only
def cancel_job(job_id: int) -> ResponseReturnValue:
    jobs.cancel(current_instance(), jobs.get_job(current_instance(), job_id).id)
    return "", 204
