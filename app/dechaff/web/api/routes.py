"""The JSON API, which the pages use too. docs/api.md and `openapi` describe it."""

from dataclasses import asdict
from typing import Annotated, Any

from flask import Blueprint, current_app, jsonify, request
from flask.typing import ResponseReturnValue
from msgspec import Struct, structs

from dechaff.cleaning.actions import ACTIONS
from dechaff.services.accounts import permissions
from dechaff.services.corpus.findings import findings
from dechaff.services.corpus.status import status
from dechaff.services.jobs import jobs
from dechaff.services.overlap.corpus import list_pairs, remove_holders
from dechaff.services.review import card, decisions, history, queue, targets, undo
from dechaff.services.shapes import Receipt
from dechaff.web.filters import in_page_words
from dechaff.web.params import Count, Id, ItemFilter, ItemWanted, Key, Paging, Passage, Search, one_of
from dechaff.web.responses import nothing_now
from dechaff.web.security import admin_only, current_instance, current_user, public

bp = Blueprint("api", __name__)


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


@bp.get("/api/corpora/<corpus>", endpoint="status")
def get_status(corpus: str) -> ResponseReturnValue:
    return jsonify(status(current_instance(), corpus))


@bp.get("/api/corpora/<corpus>/findings", endpoint="findings")
def get_findings(corpus: str) -> ResponseReturnValue:
    return jsonify(findings(current_instance(), corpus))


@bp.post("/api/corpora/<corpus>/next")
def next_item(corpus: str, body: ItemWanted) -> ResponseReturnValue:
    offer = queue.next_item(current_instance(), corpus, current_user().id, **structs.asdict(body))
    if offer.item is not None:
        return jsonify(offer.item)
    return nothing_now(offer.retry_after)


@bp.get("/api/corpora/<corpus>/items/<int:item_id>/occurrences")
def occurrences(corpus: str, item_id: int, paging: Paging) -> ResponseReturnValue:
    total, found = card.occurrences(current_instance(), corpus, item_id, paging.limit, paging.offset)
    return {"total": total, "occurrences": found}


@bp.get("/api/corpora/<corpus>/items")
def items(corpus: str, query: ItemFilter, paging: Paging) -> ResponseReturnValue:
    order = query.order or "longest"
    total, found = queue.list_items(current_instance(), corpus, order, query.only(), **structs.asdict(paging))
    return {"total": total, "items": found}


@bp.get("/api/corpora/<corpus>/items/<int:item_id>/context")
def item_context(corpus: str, item_id: int, query: Passage) -> ResponseReturnValue:
    return jsonify(card.context(current_instance(), corpus, query.choice(item_id)))


@bp.get("/api/corpora/<corpus>/search")
def search(corpus: str, query: Search, paging: Paging) -> ResponseReturnValue:
    targets.search_ahead(current_instance(), corpus, query.choice())
    total, found = card.concordance(current_instance(), corpus, query.choice(), paging.limit, paging.offset)
    return {"total": total, "excerpts": found}


def _made(receipt: Receipt, explain: bool = False) -> ResponseReturnValue:
    explained = {"count": receipt.count, "effect": receipt.effect, "message": receipt.message}
    shown = explained if receipt.created and explain else {}
    return {"id": receipt.id, **shown}, 201 if receipt.created else 200


class Explain(Struct):
    explain: bool = False


class Terms(Explain):
    keeper: str | None = None
    key: Key | None = None
    confirm: bool = False
    at_most: Count | None = None

    def agreed(self) -> dict[str, Any]:
        """Return who decides, and what they have agreed to."""
        return {"user_id": current_user().id, "key": self.key, "confirm": self.confirm, "at_most": self.at_most}


class NewDecision(Terms, kw_only=True):
    action: Annotated[str, one_of(ACTIONS)]
    item: Id | None = None
    items: list[Id] = []

    def make(self, corpus: str, passage: Passage) -> Receipt:
        if self.items:
            return decisions.decide_many(current_instance(), corpus, self.action, self.items, **self.agreed())
        chosen: dict[str, Any] = vars(passage.choice(self.item)) | {"keeper": self.keeper}
        return decisions.decide(current_instance(), corpus, self.action, **chosen, **self.agreed())


class Spared(Explain, kw_only=True):
    document: str


@bp.post("/api/corpora/<corpus>/decisions")
def decide(corpus: str, body: NewDecision, passage: Search) -> ResponseReturnValue:
    return _made(body.make(corpus, passage), body.explain)


@bp.post("/api/corpora/<corpus>/keep-one-of-each")
def keep_one_of_each(corpus: str, body: Terms) -> ResponseReturnValue:
    receipt = decisions.keep_one_of_exact_copies(current_instance(), corpus, keeper=body.keeper, **body.agreed())
    return _made(receipt, body.explain)


@bp.get("/api/corpora/<corpus>/overlap")
def overlap(corpus: str, paging: Paging) -> ResponseReturnValue:
    return jsonify(list_pairs(current_instance(), corpus, paging.limit, paging.offset))


class Removal(Explain):
    key: Key | None = None
    at_most: Count | None = None


@bp.post("/api/corpora/<corpus>/remove-overlap")
def remove_overlap(corpus: str, body: Removal) -> ResponseReturnValue:
    receipt = remove_holders(current_instance(), corpus, user_id=current_user().id, key=body.key, at_most=body.at_most)
    return _made(receipt, body.explain)


@bp.post("/api/corpora/<corpus>/decisions/<int:decision_id>/spare")
def spare(corpus: str, decision_id: int, body: Spared) -> ResponseReturnValue:
    receipt = decisions.spare(current_instance(), corpus, decision_id, body.document, current_user().id)
    return _made(receipt, body.explain)


@bp.get("/api/corpora/<corpus>/decisions", endpoint="decisions")
def list_decisions(corpus: str, paging: Paging) -> ResponseReturnValue:
    viewer = current_user().id
    total, found = history.list_decisions(current_instance(), corpus, viewer=viewer, **structs.asdict(paging))
    return {"total": total, "decisions": found}


@bp.delete("/api/corpora/<corpus>/decisions/<int:decision_id>", endpoint="undo")
def undo_decision(corpus: str, decision_id: int, query: Explain) -> ResponseReturnValue:
    outcome = undo.undo(current_instance(), corpus, decision_id, current_user().id)
    return {"message": outcome.message} if query.explain else ("", 204)


@bp.post("/api/corpora/<corpus>/decisions/<int:decision_id>/redo")
def redo(corpus: str, decision_id: int, query: Explain) -> ResponseReturnValue:
    outcome = undo.redo(current_instance(), corpus, decision_id, current_user().id)
    return {"message": outcome.message} if query.explain else ("", 204)


@bp.get("/api/jobs/<int:job_id>")
@admin_only
def job(job_id: int) -> ResponseReturnValue:
    fields = asdict(jobs.get_job(current_instance(), job_id))
    del fields["arguments"]
    fields["share"] = fields.pop("progress")
    return fields | {"message": in_page_words(fields["message"])}


@bp.delete("/api/jobs/<int:job_id>")
@admin_only
def cancel_job(job_id: int) -> ResponseReturnValue:
    jobs.cancel(current_instance(), jobs.get_job(current_instance(), job_id).id)
    return "", 204
