"""Everyone's decisions, with undo and redo."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dechaff.cleaning.actions import Action
from dechaff.services.review import history, undo
from dechaff.services.view.session import viewing
from dechaff.web.params import current_page
from dechaff.web.security import current_instance, current_user

bp = Blueprint("history", __name__, url_prefix="/corpora/<corpus>/history")


@bp.get("")
def index(corpus: str) -> str:
    instance, page, viewer = current_instance(), current_page(), current_user().id
    action, mine = request.args.get("action") or None, "mine" in request.args
    with viewing(instance, corpus):
        total, decisions = history.list_decisions(
            instance,
            corpus,
            limit=page.size,
            offset=page.offset,
            newest_first=True,
            action=action,
            viewer=viewer,
            user_id=viewer if mine else None,
        )
        withheld = 0 if mine else history.count_withheld(instance, corpus, viewer)
        pages = history.pages_of(instance, corpus, decisions)
    return render_template(
        "history/index.html",
        corpus=corpus,
        decisions=decisions,
        total=total,
        effects=history.effects_of(instance, corpus, decisions),
        pages=pages,
        withheld=withheld,
        page=page,
        actions=tuple(Action),
        action=action,
        mine=mine,
    )


@bp.get("/<int:decision_id>")
def show(corpus: str, decision_id: int) -> str:
    with viewing(instance := current_instance(), corpus):
        decision = history.get_decision(instance, corpus, decision_id, current_user().id)
        changes = history.changes_to(instance, decision)
    effects = history.effects_of(instance, corpus, [decision])
    return render_template("history/show.html", corpus=corpus, decision=decision, changes=changes, effects=effects)


@bp.post("/<int:decision_id>/<any(undo, redo):change>")
def change(corpus: str, decision_id: int, change: str) -> ResponseReturnValue:
    apply = undo.undo if change == "undo" else undo.redo
    outcome = apply(current_instance(), corpus, decision_id, current_user().id, alone="alone" in request.form)
    flash(outcome.message)
    if "list" in request.form:
        # Back to the same row of the same list, whose filters the form sent along as its query.
        place = f"?{request.query_string.decode(errors='replace')}#decision-{decision_id}"
        return redirect(url_for(".index", corpus=corpus) + place, 303)
    return redirect(url_for(".show", corpus=corpus, decision_id=decision_id), 303)
