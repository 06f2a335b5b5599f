"""Signing in and out, and a person's own password and API tokens."""

import re
from typing import Any

from flask import Blueprint, current_app, flash, redirect, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from dechaff.errors import DechaffError, InputError
from dechaff.services.accounts import users
from dechaff.services.accounts.sign_in import MIN_LENGTH, PasswordGate, choose_password, identify, redeem_link
from dechaff.services.accounts.users import LINK_DAYS
from dechaff.web import security
from dechaff.web.security import current_instance, current_user, public

bp = Blueprint("accounts", __name__)


@bp.record_once
def _open_gate(state: BlueprintSetupState) -> None:
    state.app.extensions["passwords"] = PasswordGate(state.app.extensions["instance"])


def _gate() -> PasswordGate:
    return current_app.extensions["passwords"]


def _onward() -> ResponseReturnValue:
    """Go to `next`, a path inside this application; anything that a browser could take for another site is dropped."""
    path = request.args.get("next", "")
    local = re.fullmatch(r"/(?!/)[^\\\x00-\x1f\x7f]*", path)
    return redirect(request.script_root + (path if local else "/"), 303)


@bp.route("/sign-in", methods=["GET", "POST"])
@public
def sign_in() -> ResponseReturnValue:
    if request.method != "POST":
        return _onward() if security.visitor() else render_template("accounts/sign_in.html")
    name = request.form.get("name", "")
    try:
        security.begin_session(_gate().sign_in(name, request.form.get("password", ""), request.remote_addr or ""))
    except DechaffError as error:
        return render_template("accounts/sign_in.html", error=error, name=name), error.status
    return _onward()


@bp.route("/sign-in/<secret>", methods=["GET", "POST"])
@public
def follow_link(secret: str) -> ResponseReturnValue:
    if request.method == "HEAD":
        return ""  # A link checker must not use the link up.
    user, invited = security.visitor(), identify(current_instance(), "link", secret)
    if user and invited and user.id != invited.id and request.method == "GET":
        return render_template("accounts/switch.html", invited=invited, secret=secret)
    if invited and (session := redeem_link(current_instance(), secret)):
        security.begin_session(session, by_link=True)
        if not invited.has_password and "next" not in request.args:
            return redirect(url_for(".welcome"), 303)
    elif user:
        flash(f"That sign-in link no longer works. You are still signed in as {user.name}.")
    else:
        error = (
            f"This sign-in link has been used or replaced, or is over {LINK_DAYS} days old. "
            "Use your password or a new link."
        )
        return render_template("accounts/sign_in.html", error=error), 400
    return _onward()


@bp.route("/welcome", methods=["GET", "POST"])
def welcome() -> ResponseReturnValue:
    """Ask for a first password, on arriving by a link and before signing out. Without one there is no way back in."""
    if current_user().has_password:
        return _onward()
    shown = {"min_length": MIN_LENGTH, "leaving": "leaving" in request.args}
    if request.method != "POST":
        return render_template("accounts/welcome.html", **shown)
    try:
        secret = choose_password(current_instance(), current_user(), request.form.get("password", ""))
    except DechaffError as error:
        return render_template("accounts/welcome.html", error=error, **shown), error.status
    security.begin_session(secret)
    if shown["leaving"]:
        return sign_out()
    flash(f"Your password is saved. Next time, sign in with it as {current_user().name}.")
    return _onward()


@bp.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    security.end_session()
    return redirect(url_for(".sign_in"), 303)


def _must_give_password() -> bool:
    """A sign-in link is how a forgotten password is replaced, so it stands in for that password."""
    return current_user().has_password and not security.came_by_link()


@bp.get("/account")
def account(**shown: Any) -> str:
    return render_template(
        "accounts/account.html",
        tokens=users.list_tokens(current_instance(), current_user()),
        ask_current=_must_give_password(),
        min_length=MIN_LENGTH,
        **shown,
    )


@bp.post("/account/password")
def set_password() -> ResponseReturnValue:
    user, form = current_user(), request.form
    try:
        if _must_give_password() and not _gate().check(user.name, form.get("current", ""), request.remote_addr or ""):
            raise InputError("That is not your current password.")
        security.begin_session(choose_password(current_instance(), user, form.get("password", "")))
    except DechaffError as error:
        return account(error=error), error.status
    flash("Your password is saved. Any other browser of yours is signed out.")
    return redirect(url_for(".account"), 303)


@bp.post("/account/tokens")
def new_token() -> str:
    # Shown in the answer itself: a redirect would have to carry the secret in a cookie or an address.
    return account(token=users.new_token(current_instance(), current_user()))


@bp.post("/account/tokens/<int:token_id>/revoke")
def revoke_token(token_id: int) -> ResponseReturnValue:
    users.revoke_token(current_instance(), current_user(), token_id)
    flash(f"Token {token_id} is revoked.")
    return redirect(url_for(".account"), 303)
