"""What every request and response is held to: the Host header, sizes, the cookie and the browser's policies."""

import hashlib
import os
import re
import secrets
from collections.abc import Sequence
from datetime import timedelta
from pathlib import PurePath

from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSessionInterface
from werkzeug.exceptions import SecurityError
from werkzeug.routing import MapAdapter

from dechaff.services.address import host_name
from dechaff.services.credentials import SESSION_DAYS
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


def install(app: Flask, instance: Instance, hosts: Sequence[str]) -> None:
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
