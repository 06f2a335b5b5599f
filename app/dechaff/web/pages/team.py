"""Agreement, conflicts and each person's progress."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dechaff.errors import ConflictError
from dechaff.services.review import bulk_undo, double_review, policies, progress
from dechaff.web.params import Values, current_page, query
from dechaff.web.security import admin_only, current_instance, current_user

bp = Blueprint("team", __name__, url_prefix="/corpora/<corpus>/team")


@bp.get("")
def index(corpus: str) -> str:
    instance, user, page = current_instance(), current_user(), current_page(20)
    return render_template(
        "team/index.html",
        corpus=corpus,
        people=progress.progress(instance, corpus, user.id),
        policy=policies.get_policy(instance, corpus),
        agreement=double_review.agreement(instance, corpus, page.size, page.offset) if user.admin else None,
        sweeps=bulk_undo.list_sweeps(instance, corpus) if user.admin else [],
        page=page,
    )


def _back(corpus: str, message: str) -> ResponseReturnValue:
    flash(message)
    return redirect(url_for(".index", corpus=corpus), 303)


@bp.errorhandler(ConflictError)
def _overtaken(error: ConflictError) -> ResponseReturnValue:
    """Two admins may work on one list: show it as it is now, with the reason."""
    flash(str(error), "error")
    return index((request.view_args or {})["corpus"]), error.status


@bp.post("/conflicts/<int:decision_id>/settle")
@admin_only
def settle(corpus: str, decision_id: int) -> ResponseReturnValue:
    return _back(corpus, double_review.settle(current_instance(), corpus, decision_id, current_user().id))


@bp.post("/conflicts/<int:decision_id>/reopen")
@admin_only
def reopen(corpus: str, decision_id: int) -> ResponseReturnValue:
    return _back(corpus, double_review.reopen(current_instance(), corpus, decision_id, current_user().id))


@bp.get("/undo")
@admin_only
def plan_undo(corpus: str) -> str:
    asked = query()
    # The browser's script adds its zone; without the script, the form says UTC.
    since = bulk_undo.read_time(asked.text("since") or "", asked.text("zone") or "Z")
    plan = bulk_undo.plan(current_instance(), corpus, asked.text("person") or "", since)
    return render_template("team/undo.html", corpus=corpus, plan=plan)


@bp.post("/undo")
@admin_only
def undo(corpus: str) -> ResponseReturnValue:
    form = Values(request.form)
    person, since = form.text("person") or "", bulk_undo.read_time(form.text("since") or "")
    through = form.number("through", 0)
    _, message = bulk_undo.undo_since(current_instance(), corpus, person, since, through, current_user().id)
    return _back(corpus, message)


@bp.post("/undo/<int:sweep_id>/take-back")
@admin_only
def take_back(corpus: str, sweep_id: int) -> ResponseReturnValue:
    return _back(corpus, bulk_undo.take_back(current_instance(), corpus, sweep_id, current_user().id).message)
