"""The admin's page of people."""

from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dechaff.errors import DechaffError, NeedsConfirmationError
from dechaff.services.accounts import users
from dechaff.services.accounts.users import LINK_DAYS
from dechaff.services.address import host_name
from dechaff.web.security import LOOPBACK, admin_only, current_instance, current_user

bp = Blueprint("people", __name__, url_prefix="/people")


@bp.get("")
@admin_only
def index(**shown: Any) -> str:
    people = users.list_users(current_instance())
    return render_template("people/index.html", people=people, max_name=users.MAX_NAME, **shown)


@bp.post("")
@admin_only
def add() -> ResponseReturnValue:
    name, admin = request.form.get("name", ""), request.form.get("role") == "admin"
    try:
        # The yes carries the name that it was asked about, since the form may be edited meanwhile.
        person = users.add_user(current_instance(), name, admin, confirmed=request.form.get("bring_back") == name)
    except DechaffError as error:
        return index(error=error, name=name, removed=isinstance(error, NeedsConfirmationError)), error.status
    return new_link(person.id)


@bp.post("/<int:user_id>/link")
@admin_only
def new_link(user_id: int) -> str:
    person = users.get_user_by_id(current_instance(), user_id)
    link = url_for("accounts.follow_link", secret=users.sign_in_secret(current_instance(), person), _external=True)
    local = host_name(request.host) in LOOPBACK
    return index(invited=person, link=link, link_days=LINK_DAYS, local=local)


@bp.post("/<int:user_id>/role")
@admin_only
def set_role(user_id: int) -> ResponseReturnValue:
    person = users.get_user_by_id(current_instance(), user_id)
    admin = request.form.get("role") == "admin"
    users.set_admin(current_instance(), person, admin)
    flash(f"{person.name} is now an {'admin' if admin else 'annotator'}.")
    return _back(person)


@bp.post("/<int:user_id>/remove")
@admin_only
def remove(user_id: int) -> ResponseReturnValue:
    person = users.get_user_by_id(current_instance(), user_id)
    users.remove_user(current_instance(), person)
    flash(f"{person.name} is removed. Their decisions are kept.")
    return _back(person)


def _back(changed: users.User) -> ResponseReturnValue:
    """An admin who has just stepped down can no longer see this page."""
    return redirect(url_for("accounts.account" if changed.id == current_user().id else ".index"), 303)
