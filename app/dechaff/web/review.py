"""The review page. Its script asks here for each item as HTML, and sends decisions to the JSON API."""

from collections.abc import Iterator

from flask import Blueprint, render_template

from dechaff.services import corpora, deciding, history, queue
from dechaff.services.context import context
from dechaff.services.shapes import ORDERS, Decision
from dechaff.services.status import status
from dechaff.web import values
from dechaff.web.access import current_instance, current_user

bp = Blueprint("review", __name__, url_prefix="/corpora/<corpus>/review")

_BATCH = 10


@bp.get("")
def page(corpus: str) -> str:
    corpora.get_corpus(current_instance(), corpus)
    return render_template("review/page.html", corpus=corpus, orders=ORDERS)


@bp.post("/next")
def next_item(corpus: str) -> dict[str, object]:
    instance, body = current_instance(), values.body()
    offer = queue.next_item(
        instance,
        corpus,
        current_user().id,
        body.text("order") or ORDERS[0],
        fresh=body.flag("fresh"),
        prefer=body.number("prefer"),
    )
    last = next(_own_active_decisions(corpus), None)
    html = render_template(
        "review/stage.html",
        corpus=corpus,
        offer=offer,
        context=context(instance, corpus, offer.item.id) if offer.item else None,
        status=status(instance, corpus),
        last=last,
    )
    return {
        "html": html,
        "item": offer.item.id if offer.item else None,
        "retry_after": offer.retry_after,
        "last": {"id": last.id, "item": last.item, "action": last.action} if last else None,
    }


@bp.post("/unskip")
def unskip(corpus: str) -> tuple[str, int]:
    for skip in list(_own_active_decisions(corpus, "skip")):
        deciding.undo(current_instance(), corpus, skip.id, current_user().id)
    return "", 204


def _own_active_decisions(corpus: str, action: str | None = None) -> Iterator[Decision]:
    """Newest first, fetched only as far as they are read."""
    offset, total = 0, 1
    while offset < total:
        limit = _BATCH + offset
        total, batch = history.list_decisions(
            current_instance(),
            corpus,
            limit=limit,
            offset=offset,
            newest_first=True,
            action=action,
            user_id=current_user().id,
        )
        yield from (decision for decision in batch if decision.active)
        offset += limit
