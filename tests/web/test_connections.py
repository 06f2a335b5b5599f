"""The real server on a thread of the test, with clients that are idle or have paused."""

import http.client
import json
import os
import socket
import sqlite3
import threading
import time
from contextlib import ExitStack, closing

import pytest

from dechaff.services.accounts import users
from dechaff.web import connections

PATIENCE = 30


@pytest.fixture
def connect(app, instance):
    """Give a function that sends a request on a new connection, and returns that with nothing read."""
    headers = {"Authorization": f"Bearer {users.new_token(instance, users.add_user(instance, 'ada', True))}"}
    with ExitStack() as stack:
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1 << 16)
        server = connections.Server(app, listener)
        thread = threading.Thread(target=server.run, daemon=True)
        thread.start()

        def connect(path="/health"):
            connection = http.client.HTTPConnection(*listener.getsockname(), timeout=PATIENCE)
            stack.callback(connection.close)
            connection.request("GET", path, headers=headers)
            return connection

        connect.server = server
        yield connect
        server.trigger.pull_trigger(lambda: [each.handle_close() for each in list(server._map.values())])
        thread.join(PATIENCE)
    server.task_dispatcher.shutdown()


def answered(connection):
    answer = connection.getresponse()
    answer.read()
    return answer.status == 200


def soon(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.02)
    return holds()


@pytest.fixture
def large(make_corpus):
    """Far more than the buffers between the server and a client hold, in few tokens."""
    make_corpus([f"{'x' * 20_000}{number}" for number in range(200)])


def test_a_hundred_browsers_keep_their_six_connections(connect):
    kept = [connect() for _ in range(600)]
    assert all(map(answered, kept))
    kept[0].request("GET", "/health")
    assert answered(kept[0])


def test_at_the_limit_the_longest_idle_connection_makes_room(monkeypatch, request):
    monkeypatch.setattr(connections, "MAX_CONNECTIONS", 10)
    connect, kept = request.getfixturevalue("connect"), []
    for _ in range(25):
        kept.append(connect())
        assert answered(kept[-1])
    assert kept[0].sock.recv(1) == b""
    kept[-1].request("GET", "/health")
    assert answered(kept[-1])


@pytest.mark.skipif(os.name != "posix", reason="descriptors are not numbered so")
def test_a_connection_with_a_high_descriptor_is_answered(connect):
    with ExitStack() as files:
        for _ in range(1100):
            files.callback(os.close, os.open(os.devnull, os.O_RDONLY))
        assert answered(connect())


@pytest.mark.parametrize("format", ["jsonl", "csv"])
def test_paused_downloads_keep_nobody_waiting_and_hold_no_transaction(connect, large, instance, format):
    paused = [connect(f"/corpora/c/export.{format}") for _ in range(connections.THREADS + 2)]
    paused = [connection.getresponse() for connection in paused]
    assert answered(connect("/api/corpora/c"))
    users.add_user(instance, "bo")
    with closing(sqlite3.connect(instance.db.path)) as db:
        assert db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone() == (0, 0, 0)
    assert len(paused[0].read().splitlines()) == 200 + (format == "csv")
    for answer in paused:
        answer.close()


def test_a_download_that_goes_on_after_a_pause_is_of_the_moment_it_began(connect, large, make_corpus):
    answer = connect("/corpora/c/export.jsonl").getresponse()
    make_corpus(["one more"], first=200)
    assert [json.loads(line)["id"] for line in answer.read().splitlines()] == [f"d{n}" for n in range(200)]


def test_a_download_paused_for_too_long_fails_visibly_and_frees_its_thread(connect, large, monkeypatch):
    monkeypatch.setattr(connections, "PAUSE_SECONDS", 0.5)
    answer, server = connect("/corpora/c/export.jsonl").getresponse(), connect.server
    assert soon(lambda: not server.active_channels and len(server.task_dispatcher.threads) == connections.THREADS)
    with pytest.raises((http.client.IncompleteRead, ConnectionError)):
        answer.read()
