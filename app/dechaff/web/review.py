"""The review page. Its script asks here for each item as HTML, and sends decisions to the JSON API."""

from flask import Blueprint, render_template

from dechaff.services import corpora, history, queue, undoing
from dechaff.services.context import context
from dechaff.services.shapes import ORDERS, Decision
from dechaff.services.status import status
from dechaff.web import values
from dechaff.web.access import current_instance, current_user

bp = Blueprint("review", __name__, url_prefix="/corpora/<corpus>/review")

_MOST_SKIPS = 100_000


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
    last = next(iter(_own_decisions(corpus, 1)), None)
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
    for skip in _own_decisions(corpus, _MOST_SKIPS, "skip"):
        undoing.undo(current_instance(), corpus, skip.id, current_user().id)
    return "", 204


def _own_decisions(corpus: str, limit: int, action: str | None = None) -> list[Decision]:
    """Return the annotator's active decisions, newest first."""
    return history.list_decisions(
        current_instance(),
        corpus,
        limit=limit,
        newest_first=True,
        action=action,
        user_id=current_user().id,
        only_standing=True,
    )[1]
