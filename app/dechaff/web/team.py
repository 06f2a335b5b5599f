"""Agreement, conflicts and each person's progress."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dechaff.errors import ConflictError
from dechaff.services import agreement, policies, sweeping, team
from dechaff.web.access import admin_only, current_instance, current_user
from dechaff.web.paging import current_page
from dechaff.web.values import Values, query

bp = Blueprint("team", __name__, url_prefix="/corpora/<corpus>/team")


@bp.get("")
def index(corpus: str) -> str:
    instance, user, page = current_instance(), current_user(), current_page(20)
    return render_template(
        "team/index.html",
        corpus=corpus,
        people=team.progress(instance, corpus, user.id),
        policy=policies.get_policy(instance, corpus),
        agreement=agreement.agreement(instance, corpus, page.size, page.offset) if user.admin else None,
        sweeps=sweeping.list_sweeps(instance, corpus) if user.admin else [],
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
    return _back(corpus, agreement.settle(current_instance(), corpus, decision_id, current_user().id))


@bp.post("/conflicts/<int:decision_id>/reopen")
@admin_only
def reopen(corpus: str, decision_id: int) -> ResponseReturnValue:
    return _back(corpus, agreement.reopen(current_instance(), corpus, decision_id, current_user().id))


@bp.get("/undo")
@admin_only
def plan_undo(corpus: str) -> str:
    asked = query()
    # The browser's script adds its zone; without the script, the form says UTC.
    since = sweeping.read_time(asked.text("since") or "", asked.text("zone") or "Z")
    plan = sweeping.plan(current_instance(), corpus, asked.text("person") or "", since)
    return render_template("team/undo.html", corpus=corpus, plan=plan)


@bp.post("/undo")
@admin_only
def undo(corpus: str) -> ResponseReturnValue:
    form = Values(request.form)
    person, since = form.text("person") or "", sweeping.read_time(form.text("since") or "")
    through = form.number("through", 0)
    _, message = sweeping.undo_since(current_instance(), corpus, person, since, through, current_user().id)
    return _back(corpus, message)


@bp.post("/undo/<int:sweep_id>/take-back")
@admin_only
def take_back(corpus: str, sweep_id: int) -> ResponseReturnValue:
    return _back(corpus, sweeping.take_back(current_instance(), corpus, sweep_id, current_user().id).message)
