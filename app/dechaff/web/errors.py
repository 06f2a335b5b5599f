"""Turning any failure into an answer, JSON for a program or a page for a person, and a line in the log."""

import logging
import re

from flask import Flask, Response, current_app, jsonify, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, SecurityError

from dechaff.errors import DechaffError, NeedsConfirmationError, StorageError, explain
from dechaff.web.filters import in_page_words
from dechaff.web.security import NotSignedInError, visitor

log = logging.getLogger(__name__)

# Someone else was first, or a second yes is needed: both are part of ordinary work.
_ORDINARY = 409
_MESSAGES = {
    404: "There is nothing at this address.",
    413: "This request is larger than the server accepts.",
    500: "Something went wrong on the server. Its log has the details.",
}


def install(app: Flask) -> None:
    # Flask logs any other exception, and then hands it over as an HTTPException with status 500.
    app.register_error_handler(DechaffError, _answer)
    app.register_error_handler(HTTPException, _answer)
    app.register_error_handler(OSError, _answer_for_system)
    app.after_request(_note)


def _answer_for_system(error: OSError) -> ResponseReturnValue:
    """A full disk or a folder that cannot be written is no bug of ours, and has a cure."""
    current_app.logger.error("The system refused: %s", error.strerror or type(error).__name__)
    return _answer(StorageError(f"The server could not read or write a file. {explain(error)}"))


def _describe(error: DechaffError | HTTPException) -> tuple[int, str]:
    if isinstance(error, DechaffError):
        return error.status, in_page_words(str(error))
    if isinstance(error, CSRFError):
        who = f" This browser is now signed in as {user.name}." if (user := visitor()) else ""
        return 400, f"This page is out of date, so nothing was changed.{who} Reload the page and try again."
    if isinstance(error, SecurityError):
        return 400, f"{error.description} To allow it, start the server with --allow-host NAME."
    status = error.code or 500
    return status, _MESSAGES.get(status) or error.description or error.name


def _wants_json() -> bool:
    """Only a browser that is going to a page asks for HTML by name; `fetch` asks for anything, or for JSON."""
    return (
        request.path.startswith("/api/")
        or "X-CSRFToken" in request.headers
        or request.is_json
        or request.headers.get("Sec-Fetch-Dest") == "empty"
        or request.accept_mimetypes.best == "application/json"
        or (request.authorization is not None and request.authorization.type == "bearer")
    )


def _way_back() -> str | None:
    """Return the page of this site that led here, unless it would only fail again."""
    came_from = request.referrer or ""
    fails_again = request.method == "GET" and came_from == request.url
    return came_from if came_from.startswith(request.url_root) and not fails_again else None


def _answer(error: DechaffError | HTTPException) -> ResponseReturnValue:
    status, message = _describe(error)
    if _wants_json():
        asks = {"confirm": True} if isinstance(error, NeedsConfirmationError) else {}
        response = jsonify({"error": message, **asks})
    elif isinstance(error, NotSignedInError):
        back = request.full_path.removesuffix("?") if request.method == "GET" and request.path != "/" else None
        return redirect(url_for("accounts.sign_in", next=back), 303)
    elif isinstance(error, SecurityError):
        # No link can be built for a host that is not trusted, and so no page.
        response = Response(message, mimetype="text/plain")
    else:
        response = make_response(render_template("error.html", status=status, message=message, back=_way_back()))
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    response.allow.update(getattr(error, "valid_methods", None) or ())
    return response, status


def _note(response: Response) -> Response:
    status, user = response.status_code, visitor()
    if status >= 400 and status != _ORDINARY:
        # The route, not the address: that may hold a sign-in link, a document's id or what was searched for.
        route = f"{request.method} {request.url_rule}" if request.url_rule else "(no such route)"
        # Behind a proxy the client's address comes from a header.
        client = re.sub(r"[^\w.:]", "?", request.remote_addr or "")[:45]
        level = logging.ERROR if status >= 500 else logging.WARNING
        log.log(level, "%s %s from %s%s", status, route, client, f" by {user.name!r}" if user else "")
    return response
