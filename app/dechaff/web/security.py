"""What every request and response is held to, who is asking, and whether they may.

A route about a corpus calls that argument `corpus`, which is how a restricted one is guarded here.
"""

import hashlib
import os
import re
import secrets
from collections.abc import Callable, Sequence
from datetime import timedelta
from pathlib import PurePath
from typing import Any, TypeVar

from flask import Flask, Request, Response, current_app, flash, g, request, session
from flask.sessions import SecureCookieSessionInterface
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFProtect
from werkzeug.exceptions import SecurityError
from werkzeug.routing import MapAdapter

from dechaff.errors import ConflictError, DechaffError, ForbiddenError, NotFoundError
from dechaff.services.accounts import permissions, sign_in
from dechaff.services.accounts.sign_in import SESSION_DAYS
from dechaff.services.accounts.users import User
from dechaff.services.address import host_name
from dechaff.services.corpus.admin import count_reverts
from dechaff.services.instance import Instance

LOOPBACK = ("localhost", "127.0.0.1", "::1")
MAX_BODY = 4 * 2**30
"""Bytes in one request that carries files."""
MAX_SMALL_BODY = 4 * 2**20
"""Bytes in any other request. These are read into memory."""

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # Pages hold private text, which must not stay on disk in a shared browser or a proxy.
    "Cache-Control": "no-store",
}

_HOST = re.compile(r"([a-z0-9._-]+|\[[0-9a-f:.]+])(:[0-9]{1,5})?")
# Python asks the system for a file's type. Windows may call a script plain text, which a browser will not run.
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def allowed_hosts(hosts: Sequence[str]) -> set[str]:
    return {*LOOPBACK, *filter(None, map(host_name, hosts))}


class App(Flask):
    """Checks the Host header itself: Werkzeug compares by letter case, and takes no `_` and no IPv6 address."""

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        adapter = super().create_url_adapter(request)
        if request is not None and adapter is not None:
            host = request.headers.get("Host", "").lower().removesuffix(":443" if request.is_secure else ":80")
            if not _HOST.fullmatch(host) or host_name(host) not in self.config["ALLOWED_HOSTS"]:
                raise SecurityError(f"Host {host!r} is not trusted.")
            request.host = adapter.server_name = host
        return adapter

    def send_static_file(self, filename: str) -> Response:
        response = super().send_static_file(filename)
        if known := _STATIC_TYPES.get(PurePath(filename).suffix):
            response.mimetype = known
        return response


class _Cookie(SecureCookieSessionInterface):
    """Follows the address that the browser used, so that a path prefix or HTTPS needs no setting."""

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


def install_protection(app: Flask, instance: Instance, hosts: Sequence[str]) -> None:
    key = _secret_key(instance)
    app.config.update(
        SECRET_KEY=key,
        ALLOWED_HOSTS=allowed_hosts(hosts),
        MAX_CONTENT_LENGTH=MAX_SMALL_BODY,
        MAX_FORM_MEMORY_SIZE=MAX_SMALL_BODY,
        # Browsers share cookies between ports, so two instances on one machine need two names.
        SESSION_COOKIE_NAME="dechaff-" + hashlib.sha256(f"{key}{instance.folder}".encode()).hexdigest()[:12],
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=SESSION_DAYS),
    )
    app.session_interface = _Cookie()
    app.after_request(_add_headers)


def _secret_key(instance: Instance) -> str:
    """Return the key that signs cookies, making it on first use."""
    path = instance.folder / "secret-key"
    with instance.lock("secret-key"):
        if not path.exists() or not path.stat().st_size:
            with open(path, "w", encoding="ascii", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(secrets.token_hex(32))
        return path.read_text("ascii")


def _add_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response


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


def install_sign_in(app: Flask, instance: Instance) -> None:
    app.extensions["instance"] = instance
    app.config.update(WTF_CSRF_CHECK_DEFAULT=False, WTF_CSRF_TIME_LIMIT=None)
    CSRFProtect(app)
    app.before_request(_guard)
    app.context_processor(lambda: {"user": visitor(), "reverts_seen": g.get("reverts", 0)})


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
        sign_in.end_session(current_instance(), session["secret"])
    user = sign_in.identify(current_instance(), "session", secret)
    if user is None or session.get("user") != user.id:
        session.clear()  # With it goes the CSRF token that those pages hold.
    session.update(secret=secret, by_link=by_link, user=user and user.id)
    session.permanent = True


def end_session() -> None:
    sign_in.end_session(current_instance(), session["secret"])
    session.clear()


def came_by_link() -> bool:
    return session.get("by_link", False)


def _bearer_token() -> str | None:
    header = request.authorization
    if header is None or header.type != "bearer" or request.blueprint in _SESSION_ONLY:
        return None
    return header.token or ""


def _look_up(token: str | None, corpus: str | None) -> NotFoundError | None:
    """Find in one transaction who is asking, and how they stand to the corpus. Return the refusal if it is hidden."""
    with (instance := current_instance()).db.sharing():
        if token is not None:
            g.user = sign_in.identify(instance, "token", token)
        elif "secret" in session:
            g.user = sign_in.identify(instance, "session", session["secret"])
        if (user := visitor()) is None or corpus is None:
            return None
        if "X-Reverts" in request.headers or not request.path.startswith("/api/"):
            g.reverts = count_reverts(instance, corpus)
        try:
            if not user.admin:
                permissions.require_visible(instance, corpus, user)
        except NotFoundError as refusal:
            return refusal
    return None


def _guard() -> ResponseReturnValue | None:
    if request.endpoint == "static":
        return None
    token = _bearer_token()
    hidden = _look_up(token, (request.view_args or {}).get("corpus"))
    if request.endpoint is None:
        return None  # Flask is about to answer that there is no such page.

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
    if hidden:
        raise hidden
    return _refuse_outdated_page()


def _refuse_outdated_page() -> ResponseReturnValue | None:
    """A page names tokens and groups of copies by their place, which changes when an import is taken back."""
    seen = request.headers.get("X-Reverts", type=int)
    if request.method == "GET" or seen in (None, g.get("reverts", seen)):
        return None
    message = "An import was taken back while this page was open, so your last step was not saved."
    flash(message, "error")
    return {"error": message, "reload": True}, ConflictError.status
