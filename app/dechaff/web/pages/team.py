"""Agreement, conflicts and each person's progress."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct

from dechaff.errors import ConflictError
from dechaff.services.review import bulk_undo, double_review, policies, progress
from dechaff.web.params import Count, current_page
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


class Since(Struct):
    person: str = ""
    since: str = ""
    zone: str = "Z"
    """The browser's script adds its zone; without the script, the form says UTC."""
    through: Count = 0


@bp.get("/undo")
@admin_only
def plan_undo(corpus: str, query: Since) -> str:
    plan = bulk_undo.plan(current_instance(), corpus, query.person, bulk_undo.read_time(query.since, query.zone))
    return render_template("team/undo.html", corpus=corpus, plan=plan)


@bp.post("/undo")
@admin_only
def undo(corpus: str, form: Since) -> ResponseReturnValue:
    since, user_id = bulk_undo.read_time(form.since), current_user().id
    _, message = bulk_undo.undo_since(current_instance(), corpus, form.person, since, form.through, user_id)
    return _back(corpus, message)


@bp.post("/undo/<int:sweep_id>/take-back")
@admin_only
def take_back(corpus: str, sweep_id: int) -> ResponseReturnValue:
    return _back(corpus, bulk_undo.take_back(current_instance(), corpus, sweep_id, current_user().id).message)
