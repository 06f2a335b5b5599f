"""Everyone's decisions, with undo and redo."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dechaff.cleaning.actions import Action
from dechaff.services.review import history, undo
from dechaff.web.params import current_page
from dechaff.web.security import current_instance, current_user

bp = Blueprint("history", __name__, url_prefix="/corpora/<corpus>/history")


@bp.get("")
def index(corpus: str) -> str:
    page = current_page()
    action = request.args.get("action") or None
    mine = "mine" in request.args
    total, decisions = history.list_decisions(
        current_instance(),
        corpus,
        limit=page.size,
        offset=page.offset,
        newest_first=True,
        action=action,
        viewer=current_user().id,
        user_id=current_user().id if mine else None,
    )
    return render_template(
        "history/index.html",
        corpus=corpus,
        decisions=decisions,
        total=total,
        effects=history.effects_of(current_instance(), corpus, decisions),
        withheld=0 if mine else history.count_withheld(current_instance(), corpus, current_user().id),
        page=page,
        actions=tuple(Action),
        action=action,
        mine=mine,
    )


@bp.get("/<int:decision_id>")
def show(corpus: str, decision_id: int) -> str:
    decision = history.get_decision(current_instance(), corpus, decision_id, current_user().id)
    changes = history.changes_to(current_instance(), decision)
    effects = history.effects_of(current_instance(), corpus, [decision])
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
