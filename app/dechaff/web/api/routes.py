"""The JSON API, which the pages use too. docs/api.md and `calls` describe it."""

from dataclasses import asdict, replace
from typing import Any

from flask import Blueprint, current_app, jsonify, request
from flask.typing import ResponseReturnValue

from dechaff.errors import InputError
from dechaff.services.accounts import permissions
from dechaff.services.corpus.status import status as corpus_status
from dechaff.services.jobs import jobs
from dechaff.services.review import card, history, queue
from dechaff.services.review import decisions as review_decisions
from dechaff.services.review import undo as review_undo
from dechaff.services.review.decisions import decide_many, keep_one_of_exact_copies
from dechaff.services.review.undo import Outcome
from dechaff.services.shapes import Receipt
from dechaff.web import params
from dechaff.web.responses import nothing_now
from dechaff.web.security import admin_only, current_instance, current_user, public

bp = Blueprint("api", __name__)

PAGE = 100
MAX_PAGE = 10_000


def _page() -> tuple[int, int]:
    """Return the limit and offset that the query asks for."""
    query = params.query()
    return min(query.number("limit", PAGE), MAX_PAGE), query.number("offset", 0)


@bp.get("/health")
@public
def health() -> ResponseReturnValue:
    return {"status": "ok"}


@bp.get("/api/openapi.json")
def description() -> ResponseReturnValue:
    from dechaff.web.api.openapi import describe

    return describe(current_app, request.root_url.rstrip("/"))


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
        for corpus in permissions.visible_corpora(current_instance(), current_user())
    ]


@bp.get("/api/corpora/<corpus>")
def status(corpus: str) -> ResponseReturnValue:
    return jsonify(corpus_status(current_instance(), corpus))


@bp.post("/api/corpora/<corpus>/next")
def next_item(corpus: str) -> ResponseReturnValue:
    body = params.body()
    offer = queue.next_item(
        current_instance(),
        corpus,
        current_user().id,
        body.text("order") or "longest",
        fresh=body.flag("fresh"),
        prefer=body.number("prefer"),
        kind=body.text("kind"),
    )
    if offer.item is not None:
        return jsonify(offer.item)
    return nothing_now(offer.retry_after)


@bp.get("/api/corpora/<corpus>/items/<int:item_id>/occurrences")
def occurrences(corpus: str, item_id: int) -> ResponseReturnValue:
    total, found = card.occurrences(current_instance(), corpus, item_id, *_page())
    return {"total": total, "occurrences": found}


@bp.get("/api/corpora/<corpus>/items")
def items(corpus: str) -> ResponseReturnValue:
    query, (limit, offset) = params.query(), _page()
    order = query.text("order") or "longest"
    total, found = queue.list_items(current_instance(), corpus, order, query.item_filter(), limit=limit, offset=offset)
    return {"total": total, "items": found}


@bp.get("/api/corpora/<corpus>/items/<int:item_id>/context")
def item_context(corpus: str, item_id: int) -> ResponseReturnValue:
    return jsonify(card.context(current_instance(), corpus, replace(params.query().choice(), item=item_id)))


@bp.get("/api/corpora/<corpus>/search")
def search(corpus: str) -> ResponseReturnValue:
    total, found = card.concordance(current_instance(), corpus, params.query().choice(), *_page())
    return {"total": total, "excerpts": found}


def _made(receipt: Receipt, explain: bool = False) -> ResponseReturnValue:
    explained = {"count": receipt.count, "effect": receipt.effect, "message": receipt.message}
    shown = explained if receipt.created and explain else {}
    return {"id": receipt.id, **shown}, 201 if receipt.created else 200


def _terms() -> dict[str, Any]:
    """Return who decides, and what they have agreed to."""
    body = params.body()
    agreed = {"confirm": body.flag("confirm"), "at_most": body.number("at_most")}
    return {"user_id": current_user().id, "key": body.text("key"), **agreed}


@bp.post("/api/corpora/<corpus>/decisions")
def decide(corpus: str) -> ResponseReturnValue:
    instance, body = current_instance(), params.body()
    if (action := body.text("action")) is None:
        raise InputError("A decision needs an 'action'.")
    explain = body.flag("explain")
    if several := body.numbers("items"):
        return _made(decide_many(instance, corpus, action, several, **_terms()), explain)
    chosen: dict[str, Any] = vars(body.choice()) | {"keeper": body.text("keeper")}
    return _made(review_decisions.decide(instance, corpus, action, **chosen, **_terms()), explain)


@bp.post("/api/corpora/<corpus>/keep-one-of-each")
def keep_one_of_each(corpus: str) -> ResponseReturnValue:
    keeper, explain = params.body().text("keeper"), params.body().flag("explain")
    return _made(keep_one_of_exact_copies(current_instance(), corpus, keeper=keeper, **_terms()), explain)


@bp.post("/api/corpora/<corpus>/decisions/<int:decision_id>/spare")
def spare(corpus: str, decision_id: int) -> ResponseReturnValue:
    document, explain = params.body().text("document") or "", params.body().flag("explain")
    return _made(review_decisions.spare(current_instance(), corpus, decision_id, document, current_user().id), explain)


@bp.get("/api/corpora/<corpus>/decisions")
def decisions(corpus: str) -> ResponseReturnValue:
    limit, offset = _page()
    viewer = current_user().id
    total, found = history.list_decisions(current_instance(), corpus, limit=limit, offset=offset, viewer=viewer)
    return {"total": total, "decisions": found}


def _switched(outcome: Outcome) -> ResponseReturnValue:
    return {"message": outcome.message} if params.query().text("explain") == "true" else ("", 204)


@bp.delete("/api/corpora/<corpus>/decisions/<int:decision_id>")
def undo(corpus: str, decision_id: int) -> ResponseReturnValue:
    return _switched(review_undo.undo(current_instance(), corpus, decision_id, current_user().id))


@bp.post("/api/corpora/<corpus>/decisions/<int:decision_id>/redo")
def redo(corpus: str, decision_id: int) -> ResponseReturnValue:
    return _switched(review_undo.redo(current_instance(), corpus, decision_id, current_user().id))


@bp.get("/api/jobs/<int:job_id>")
@admin_only
def job(job_id: int) -> ResponseReturnValue:
    fields = asdict(jobs.get_job(current_instance(), job_id))
    del fields["arguments"]
    fields["share"] = fields.pop("progress")
    return fields


@bp.delete("/api/jobs/<int:job_id>")
@admin_only
def cancel_job(job_id: int) -> ResponseReturnValue:
    jobs.cancel(current_instance(), jobs.get_job(current_instance(), job_id).id)
    return "", 204
