"""The list view of the queue, and search. Their scripts send decisions to the JSON API."""

from flask import Blueprint, render_template
from msgspec import Struct

from dechaff.cleaning.kinds import KINDS
from dechaff.errors import InputError
from dechaff.services.corpus.status import status
from dechaff.services.labelling.assign import label_counts
from dechaff.services.review import copy_diff, decisions, queue, targets
from dechaff.services.review.card import concordance, context
from dechaff.services.shapes import ORDERS, Choice
from dechaff.services.view.session import viewing
from dechaff.web.params import Id, ItemFilter, Passage, Search, current_page
from dechaff.web.security import current_instance

bp = Blueprint("browsing", __name__, url_prefix="/corpora/<corpus>")


@bp.get("/queue")
def index(corpus: str, query: ItemFilter) -> str:
    instance, page, order, only = current_instance(), current_page(), query.order or "gain", query.only()
    # That the order of leaks was used is written down.
    with viewing(instance, corpus, write=order == "leak"):
        total, items = queue.list_items(instance, corpus, order, only, limit=page.size, offset=page.offset)
        labels, exact_groups = label_counts(instance, corpus), copy_diff.count_exact_groups(instance, corpus)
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
        labels=[name for name, count in sorted(labels.items()) if count],
        exact_groups=exact_groups,
    )


class Bulk(Struct):
    action: str = ""
    items: list[Id] = []
    exact: bool = False
    keeper: str | None = None


@bp.post("/queue/toll")
def preview(corpus: str, body: Bulk) -> dict[str, object]:
    """Say what a bulk decision would take: on these items, or with `exact` on every set of exact copies."""
    if body.exact:
        found = decisions.preview_exact_copies(current_instance(), corpus, body.keeper)
    else:
        found = decisions.preview_many(current_instance(), corpus, body.action, body.items)
    return {"text": found.message, "documents": found.effect.documents}


def _panel(corpus: str, choice: Choice) -> dict[str, object]:
    """What `browsing/phrase.html` shows."""
    with viewing(instance := current_instance(), corpus):
        return {
            "context": context(instance, corpus, choice),
            "wording": decisions.wording_of(instance, corpus, choice),
            "status": status(instance, corpus),
        }


@bp.get("/search")
def search(corpus: str, query: Search) -> str:
    instance, page, choice = current_instance(), current_page(), query.choice()
    shown: dict[str, object] = {}
    if choice.text or choice.tokens:
        try:
            targets.search_ahead(instance, corpus, choice)
            with viewing(instance, corpus):
                total, excerpts = concordance(instance, corpus, choice, page.size, page.offset)
                shown = _panel(corpus, choice) | {"total": total, "excerpts": excerpts}
        except InputError as error:
            shown["refusal"] = str(error)
    return render_template("browsing/search.html", corpus=corpus, page=page, choice=choice, **shown)


@bp.get("/phrase")
def phrase(corpus: str, query: Passage) -> dict[str, str]:
    """Give the counts and actions for the text selected in a document."""
    choice = query.choice()
    return {"html": render_template("browsing/phrase.html", corpus=corpus, choice=choice, **_panel(corpus, choice))}
