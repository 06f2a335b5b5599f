"""A crowded server under a limit of 1,024 open files: many corpora, idle connections and paused downloads.

Usage: python benchmarks/serving.py [CORPORA]
"""

import http.client
import json
import random
import resource
import sys
import time
from contextlib import ExitStack, closing

import psutil

from common import Client, Scratch
from dechaff.formats.document import Document
from dechaff.services.accounts import users
from dechaff.services.corpus.importing import import_documents
from dechaff.services.instance import Instance

OPEN_FILES, CONNECTIONS, DOWNLOADS = 1024, 600, 30


def fill(instance: Instance, corpora: int) -> None:
    small = [Document(f"d{n}", f"note {n} sent from my pocket telephone on the way home") for n in range(20)]
    for number in range(corpora):
        import_documents(instance, f"c{number}", lambda *_: small)
    rng, words = random.Random(0), [f"word{n:05}" for n in range(10_000)]
    large = (Document(f"d{n}", " ".join(rng.choices(words, k=1000))) for n in range(3000))
    import_documents(instance, "large", lambda *_: large)


def main(corpora: int) -> None:
    scratch = Scratch()
    instance = Instance(scratch.folder / "instance")
    fill(instance, corpora)
    token = users.new_token(instance, users.add_user(instance, "simulated", admin=True))
    resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, OPEN_FILES))
    with scratch.serving() as port, ExitStack() as stack:
        server = next(child for child in psutil.Process().children() if "serve" in child.cmdline())

        def measure(what: str, *paths: str) -> None:
            client, start = Client(port, token), time.perf_counter()
            for path in paths:
                client.request("GET", path)
            each = (time.perf_counter() - start) / len(paths) * 1000
            figures = {"ms": round(each), "files": server.num_fds(), "MB": server.memory_info().rss >> 20}
            print(what, json.dumps(figures), flush=True)

        def leave_open(path: str, count: int) -> None:
            for _ in range(count):
                connection = stack.enter_context(closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)))
                connection.request("GET", path, headers={"Authorization": f"Bearer {token}"})
                stack.enter_context(connection.getresponse()).read(1000)

        measure("home page, first visit", "/")
        measure("home page", *["/"] * 10)
        measure("each corpus once", *(f"/api/corpora/c{number}" for number in range(corpora)))
        leave_open("/health", CONNECTIONS)
        measure(f"home page beside {CONNECTIONS} idle connections", *["/"] * 10)
        leave_open("/corpora/large/export.jsonl", DOWNLOADS)
        measure(f"and beside {DOWNLOADS} paused downloads of 30 MB", *["/"] * 10)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
