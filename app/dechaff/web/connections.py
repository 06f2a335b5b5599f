"""Waitress, extended so that no idle or slow client keeps others waiting. Only this module knows its internals."""

import socket
import sys
import time
from contextlib import suppress
from io import BytesIO
from typing import Any, cast
from wsgiref.types import WSGIApplication

from waitress.adjustments import Adjustments
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import TcpWSGIServer

from dechaff.errors import StorageError, explain
from dechaff.web.security import MAX_BODY

THREADS = 8
"""For quick requests. A slow one has a thread of its own."""
SLOW_SECONDS = 0.25
MAX_CONNECTIONS = 700
"""A browser opens up to six."""
IDLE_SECONDS = 120
PAUSE_SECONDS = 3600
"""How long a client may take none of an answer."""
_WANTED_FILES = 8192


class _Refusal(BytesIO):
    """A body that says, when it is read, why it is not there."""

    def __init__(self, error: OSError) -> None:
        self._message = f"The server could not store what was sent. {explain(error)}"

    def read(self, *_: Any) -> Any:
        raise StorageError(self._message)

    readinto = read


class _Spool(OverflowableBuffer):
    """Waitress puts a large request on disk before we see it, and if the disk is full it hangs up without a word.

    After a fault this lets the rest go by, since a browser reads no answer until it has sent all.
    """

    _error: OSError | None = None

    def append(self, s: bytes) -> None:
        if self._error is None:
            try:
                super().append(s)
            except OSError as error:
                self._error = error
                self.close()

    def getfile(self) -> Any:
        return _Refusal(self._error) if self._error else super().getfile()

    def close(self) -> None:
        with suppress(OSError):
            super().close()


class _Parser(HTTPRequestParser):
    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = _Spool(self.adj.inbuf_overflow)


class _Channel(HTTPChannel):
    parser_class = _Parser
    serving_since: float | None = None

    def service(self) -> None:
        self.serving_since = time.time()
        try:
            super().service()
        finally:
            self.serving_since = None

    def writable(self) -> bool:
        """Wait while a request's thread is sending. Waitress would spin meanwhile, and keep the interpreter from it."""
        with self.outbuf_lock:
            return super().writable()

    @property
    def is_idle(self) -> bool:
        """Whether it rests between two requests, where a browser does not notice its closing."""
        busy = self.request or self.requests or self.total_outbufs_len or self.will_close
        return not busy and time.time() - self.last_activity > SLOW_SECONDS

    def hang_up(self) -> None:
        """Waitress heeds `will_close` only once the client takes more, which one that has paused may never do."""
        if self.socket:
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_RDWR)


class Server(TcpWSGIServer):
    channel_class = _Channel

    def __init__(self, app: WSGIApplication, listener: socket.socket, **settings: Any) -> None:
        # The other files are the database's, the views' and the downloads'.
        self._max_connections = min(MAX_CONNECTIONS, _claim_open_files() * 7 // 10)
        adjustments = Adjustments(
            ident="dechaff",
            threads=THREADS,
            asyncore_use_poll=True,  # `select` fails on a descriptor above 1,023.
            connection_limit=self._max_connections + 4,  # It counts its own sockets, and those that are closing.
            channel_timeout=IDLE_SECONDS,
            max_request_body_size=MAX_BODY,
            outbuf_overflow=MAX_BODY,  # Answers stay off the disk, so that a full one does not stop an export.
            outbuf_high_watermark=1 << 20,
            **settings,
        )
        # Its parser of settings takes whole seconds only.
        adjustments.asyncore_loop_timeout = adjustments.cleanup_interval = cast(int, SLOW_SECONDS / 2)
        about = listener.family, listener.type, listener.proto, listener.getsockname()
        super().__init__(app, _sock=listener, adj=adjustments, sockinfo=about, bind_socket=False)

    def _channels(self) -> list[_Channel]:
        return list(cast(dict[int, _Channel], self.active_channels).values())

    def handle_accept(self) -> None:
        self._make_room()
        super().handle_accept()

    def _make_room(self) -> None:
        """At the limit, close the connection that has been idle longest."""
        staying = [channel for channel in self._channels() if not channel.will_close]
        if len(staying) >= self._max_connections and (idle := [channel for channel in staying if channel.is_idle]):
            min(idle, key=lambda channel: channel.last_activity).will_close = True

    def maintenance(self, now: float) -> None:
        """Close what has been silent for too long, and replace each thread that a slow request has taken."""
        slow = 0
        for channel in self._channels():
            silence = now - channel.last_activity
            if channel.total_outbufs_len:
                if silence > PAUSE_SECONDS:
                    channel.hang_up()
            elif not channel.requests and silence > IDLE_SECONDS:
                channel.will_close = True
            slow += now - (channel.serving_since or now) > SLOW_SECONDS
        self.task_dispatcher.set_thread_count(THREADS + slow)
        if self.in_connection_overflow:
            self._make_room()


def _claim_open_files() -> int:
    """Raise this process's limit on open files if the system allows it, and return the limit."""
    if sys.platform == "win32":
        return 512  # Windows has no `poll`, and its `select` takes this many sockets.
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = _WANTED_FILES if hard == resource.RLIM_INFINITY else min(hard, _WANTED_FILES)
    if 0 <= soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed
