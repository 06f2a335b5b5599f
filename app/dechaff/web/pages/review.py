"""The review page. Its script sends a decision and gets the next item, as HTML, in one request."""

from contextlib import suppress

from flask import Blueprint, render_template

from dechaff.cleaning.kinds import KINDS
from dechaff.errors import DechaffError
from dechaff.services.labelling.assign import label_counts
from dechaff.services.review import policies, undo
from dechaff.services.review.turn import Stage, next_stage, stage
from dechaff.services.shapes import ORDERS
from dechaff.services.view.session import viewing
from dechaff.text.extents import EXTENTS
from dechaff.web.api.routes import NewDecision
from dechaff.web.params import Id, ItemWanted, Passage
from dechaff.web.security import current_instance, current_user

bp = Blueprint("review", __name__, url_prefix="/corpora/<corpus>/review")
bp.record_once(lambda state: state.app.jinja_env.globals.update(EXTENTS=EXTENTS))


@bp.get("")
def page(corpus: str) -> str:
    with viewing(instance := current_instance(), corpus):
        order = policies.preferred_order(instance, corpus, current_user().id)
        policy, labelled = policies.get_policy(instance, corpus), len(label_counts(instance, corpus)) > 1
    return render_template(
        "review/page.html", corpus=corpus, orders=ORDERS, kinds=KINDS, order=order, policy=policy, labelled=labelled
    )


class Next(ItemWanted):
    remember: bool = False


class Adjusted(Passage):
    item: Id | None = None
    order: str | None = None


@bp.post("/next")
def next_item(corpus: str, body: Next) -> dict[str, object]:
    instance, user_id = current_instance(), current_user().id
    if body.remember:
        policies.remember_order(instance, corpus, user_id, body.order)
    shown = next_stage(instance, corpus, user_id, body.order, fresh=body.fresh, prefer=body.prefer, kind=body.kind)
    return _answer(corpus, shown, order=body.order, kind=body.kind)


@bp.post("/decisions")
def decide(corpus: str, body: NewDecision, passage: Passage, wanted: Next) -> tuple[dict[str, object], int]:
    """The decision is on disk before the next item is chosen, and stands even if that cannot be shown."""
    with current_instance().views.hold(corpus):  # So that a person queues for it once, and not twice.
        receipt = body.make(corpus, passage)
        answer: dict[str, object] = {"id": receipt.id, "message": receipt.message or None}
        with suppress(DechaffError):
            answer["next"] = next_item(corpus, wanted)
    return answer, 201 if receipt.created else 200


@bp.post("/adjust")
def adjust(corpus: str, body: Adjusted) -> dict[str, object]:
    """Show the item again, shortened, extended or with another extent."""
    shown = stage(current_instance(), corpus, current_user().id, body.choice(body.item))
    return _answer(corpus, shown, order=body.order)


def _answer(corpus: str, now: Stage, **shown: object) -> dict[str, object]:
    choice, turn, offer, last = now.choice, now.turn, now.offer, now.last
    context = turn.context if turn else None
    html = render_template(
        "review/stage.html",
        corpus=corpus,
        offer=offer,
        turn=turn,
        context=context,
        adjusted=bool(
            choice and context and (context.item.id, context.item.extents[0]) != (choice.item, context.extent)
        ),
        status=now.status,
        prospect=now.prospect,
        last=last,
        **shown,
    )
    span = None
    if turn and turn.adjustable:
        movable = turn.context.within if turn.context.item.kind == "passage" else None
        span = {"tokens": turn.context.tokens, "within": movable, "extent": turn.context.extent}
    return {
        "html": html,
        "item": choice.item if choice else None,
        "items": turn.safe.ids if turn and turn.safe else [],
        "span": span,
        "trimmed": turn.trimmed if turn else None,
        "retry_after": offer.retry_after if offer else None,
        "last": {"id": last.id, "item": last.item, "action": last.action} if last else None,
    }


@bp.post("/unskip")
def unskip(corpus: str) -> tuple[str, int]:
    undo.undo_skips(current_instance(), corpus, current_user().id)
    return "", 204
