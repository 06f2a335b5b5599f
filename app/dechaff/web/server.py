"""Serving the application on waitress."""

import errno
import gc
import ipaddress
import signal
import socket
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask

from dechaff.errors import DechaffError, InputError
from dechaff.services.address import Address, host_name
from dechaff.services.instance import Instance
from dechaff.services.view.session import warm_up
from dechaff.util import logs
from dechaff.web import create_app
from dechaff.web.connections import Server
from dechaff.web.security import allowed_hosts

_REACHED_AS = {"0.0.0.0": "127.0.0.1", "::": "localhost", "::1": "localhost"}


@dataclass(frozen=True)
class Proxying:
    """Where people reach the server, and the one peer that is believed about who they are."""

    public: Address | None = None
    proxy: str | None = None

    def __post_init__(self) -> None:
        if self.proxy is not None:
            try:
                ipaddress.ip_address(self.proxy)
            except ValueError:
                raise InputError(f"--proxy takes an IP address, such as 127.0.0.1, not {self.proxy!r}.") from None
        elif self.public and self.public.needs_proxy:
            # Everyone would seem to be the proxy, and one person's wrong passwords would hold up all.
            raise InputError(
                f"{self.public} needs a proxy in front of the server. Add --proxy with the address from which it "
                "connects: 127.0.0.1 if it is on this machine."
            )

    def settings(self) -> dict[str, Any]:
        """Return them as waitress takes them."""
        settings: dict[str, Any] = {}
        if self.public:
            settings |= {"url_scheme": self.public.scheme, "url_prefix": self.public.prefix}
        if self.proxy:
            trusted = str(ipaddress.ip_address(self.proxy))
            settings |= {"trusted_proxy": trusted, "trusted_proxy_headers": "x-forwarded-for"}
        return settings


def _reached_at(public: Address, aliases: set[str], app: WSGIApplication) -> WSGIApplication:
    """Put the public name and port in the Host header. A proxy may leave out the port, or send the server's own."""

    def reached(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if host_name(environ.get("HTTP_HOST", "")) in aliases:
            environ["HTTP_HOST"] = public.host
        return app(environ, start_response)

    return reached


_DIRECT = Proxying()


def serve(
    instance: Instance,
    *,
    host: str,
    port: int,
    hosts: Sequence[str],
    ready: Callable[[str], None],
    proxying: Proxying = _DIRECT,
) -> None:
    """Serve until Ctrl-C or SIGTERM. Port 0 takes any free one; `ready` gets the address once it is listening."""
    for name in hosts:
        if host_name(name) is None:
            raise InputError(f"--allow-host takes one whole name or address, such as lab.example, not {name!r}.")
    # On every interface, or over IPv6, colleagues come by the machine's name.
    own = socket.gethostname() if host == "0.0.0.0" or ":" in host else host
    public = proxying.public
    names = [own, public.name] if public else [own]
    pages = create_app(instance, hosts=[*names, *hosts])
    app: WSGIApplication = pages
    if public and public.needs_proxy:
        app = _reached_at(public, allowed_hosts(names), app)
    logs.start()
    gc.freeze()  # Or a turn now and then waits for the collector to walk through every library.
    with _listen(host, port) as listener, suppress(KeyboardInterrupt), _sigterm_interrupts():
        server = Server(app, listener, **proxying.settings())
        try:
            threading.Thread(target=_warm_up, args=[instance, pages], daemon=True).start()
            ready(f"http://{_REACHED_AS.get(host, own)}:{listener.getsockname()[1]}")
            server.run()
        finally:
            server.close()


def _warm_up(instance: Instance, pages: Flask) -> None:
    warm_up(instance)
    for name in pages.jinja_env.list_templates(filter_func=lambda name: name.startswith("review/")):
        pages.jinja_env.get_template(name)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OverflowError:
        raise DechaffError("A port is a number from 0 to 65535.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise DechaffError(f"Port {port} is in use. Stop what uses it, or choose another with --port.") from None
        raise DechaffError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


@contextmanager
def _sigterm_interrupts() -> Iterator[None]:
    """Make SIGTERM act as Ctrl-C does, on which waitress lets the requests in hand finish."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
