"""Who is asking, and whether they may. A route needs sign-in unless it is marked `public`.

A route about a corpus calls that argument `corpus`, which is how a restricted one is guarded here.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import Flask, current_app, g, request, session
from flask_wtf.csrf import CSRFProtect

from dechaff.errors import DechaffError, ForbiddenError
from dechaff.services import restricting, sessions
from dechaff.services.accounts import User
from dechaff.services.instance import Instance
from dechaff.web.protection import MAX_BODY

View = TypeVar("View", bound=Callable[..., Any])

# With a token that could make tokens, links or people, revoking it would not end its holder's access.
_SESSION_ONLY = ("accounts", "people")


class NotSignedInError(DechaffError):
    """The request carries no session or token that works."""

    status = 401


def _mark(name: str) -> Callable[[View], View]:
    def mark(view: View) -> View:
        setattr(view, name, True)
        return view

    return mark


public = _mark("public")
"""Lets a stranger call a view."""
admin_only = _mark("admin_only")
"""Refuses a view to annotators."""
takes_files = _mark("takes_files")
"""Lets a view receive a large body."""


def install(app: Flask, instance: Instance) -> None:
    app.extensions["instance"] = instance
    app.config.update(WTF_CSRF_CHECK_DEFAULT=False, WTF_CSRF_TIME_LIMIT=None)
    CSRFProtect(app)
    app.before_request(_guard)
    app.context_processor(lambda: {"user": visitor()})


def current_instance() -> Instance:
    return current_app.extensions["instance"]


def visitor() -> User | None:
    """Return the person who is asking, or None for a stranger."""
    return g.get("user")


def current_user() -> User:
    """Return the person who is asking, in a view that is not public."""
    return g.user


def begin_session(secret: str, *, by_link: bool = False) -> None:
    """Sign this browser in, in place of whoever was. Pages left open work again only if they are this person's."""
    if "secret" in session:
        sessions.end_session(current_instance(), session["secret"])
    user = sessions.identify(current_instance(), "session", secret)
    if user is None or session.get("user") != user.id:
        session.clear()  # With it goes the CSRF token that those pages hold.
    session.update(secret=secret, by_link=by_link, user=user and user.id)
    session.permanent = True


def end_session() -> None:
    sessions.end_session(current_instance(), session["secret"])
    session.clear()


def came_by_link() -> bool:
    return session.get("by_link", False)


def _bearer_token() -> str | None:
    header = request.authorization
    if header is None or header.type != "bearer" or request.blueprint in _SESSION_ONLY:
        return None
    return header.token or ""


def _guard() -> None:
    if request.endpoint == "static":
        return
    token = _bearer_token()
    if token is not None:
        g.user = sessions.identify(current_instance(), "token", token)
    elif "secret" in session:
        g.user = sessions.identify(current_instance(), "session", session["secret"])
    if request.endpoint is None:
        return  # Flask is about to answer that there is no such page.

    view = current_app.view_functions[request.endpoint]
    user = visitor()
    if user is None and not hasattr(view, "public"):
        if token is not None:
            raise NotSignedInError("This API token is unknown or has been revoked.")
        if "secret" in session:
            raise NotSignedInError("Your sign-in has ended. Sign in again.")
        if "X-CSRFToken" in request.headers or "text/html" in request.accept_mimetypes.values():
            raise NotSignedInError("You are not signed in. Sign in, and try again.")
        raise NotSignedInError("Sign in, or send an API token as 'Authorization: Bearer TOKEN'.")
    if hasattr(view, "admin_only") and not (user and user.admin):
        raise ForbiddenError("Only an admin can do this.")
    if hasattr(view, "takes_files"):
        request.max_content_length = MAX_BODY
    # Another site can make a browser send its cookie, but not a token.
    if token is None:
        current_app.extensions["csrf"].protect()
    if user and not user.admin and (corpus := (request.view_args or {}).get("corpus")) is not None:
        restricting.require_visible(current_instance(), corpus, user)
