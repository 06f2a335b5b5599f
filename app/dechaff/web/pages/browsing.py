"""The list view of the queue, and search. Their scripts send decisions to the JSON API."""

from dataclasses import replace

from flask import Blueprint, render_template

from dechaff.cleaning.kinds import KINDS
from dechaff.errors import InputError
from dechaff.services.corpus.status import status
from dechaff.services.labelling.assign import label_counts
from dechaff.services.review import copy_diff, decisions, queue
from dechaff.services.review.card import concordance, context
from dechaff.services.shapes import ORDERS
from dechaff.web import params
from dechaff.web.params import current_page
from dechaff.web.security import current_instance

bp = Blueprint("browsing", __name__, url_prefix="/corpora/<corpus>")


@bp.get("/queue")
def index(corpus: str) -> str:
    instance, query, page = current_instance(), params.query(), current_page()
    order, only = query.text("order") or "gain", query.item_filter()
    total, items = queue.list_items(instance, corpus, order, only, limit=page.size, offset=page.offset)
    return render_template(
        "browsing/queue.html",
        corpus=corpus,
        items=items,
        total=total,
        page=page,
        order=order,
        only=only,
        orders=ORDERS,
        kinds=KINDS,
        labels=[name for name, count in sorted(label_counts(instance, corpus).items()) if count],
        exact_groups=copy_diff.count_exact_groups(instance, corpus),
    )


@bp.post("/queue/toll")
def preview(corpus: str) -> dict[str, object]:
    """Say what a bulk decision would take: on these items, or with `exact` on every set of exact copies."""
    instance, body = current_instance(), params.body()
    if body.flag("exact"):
        found = decisions.preview_exact_copies(instance, corpus, body.text("keeper"))
    else:
        found = decisions.preview_many(instance, corpus, body.text("action") or "", body.numbers("items"))
    return {"text": found.message, "documents": found.effect.documents}


@bp.get("/search")
def search(corpus: str) -> str:
    instance, page, choice = current_instance(), current_page(), replace(params.query().choice(), item=None)
    shown: dict[str, object] = {"corpus": corpus, "page": page, "choice": choice, "status": status(instance, corpus)}
    if choice.text or choice.tokens:
        try:
            shown["total"], shown["excerpts"] = concordance(instance, corpus, choice, page.size, page.offset)
            shown["context"] = context(instance, corpus, choice)
        except InputError as error:
            shown["refusal"] = str(error)
    return render_template("browsing/search.html", **shown)


@bp.get("/phrase")
def phrase(corpus: str) -> dict[str, str]:
    """Give the counts and actions for the text selected in a document."""
    instance = current_instance()
    found = context(instance, corpus, replace(params.query().choice(), item=None))
    html = render_template("browsing/phrase.html", corpus=corpus, context=found, status=status(instance, corpus))
    return {"html": html}
