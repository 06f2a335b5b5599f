"""The real server under strain: crowded, and killed at random moments."""

import http.client
import random
import resource
import sys
from contextlib import ExitStack, closing
from statistics import mean

import click
import psutil

from benchmarks.harness import ROOT, Client, Lines, Scratch, timed
from dechaff.formats.document import Document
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


@click.command()
@click.option("--corpora", default=1000)
def serving(corpora: int) -> Lines:
    """A crowded server under a limit of 1,024 open files: many corpora, idle connections and paused downloads."""
    with (scratch := Scratch()).opened() as instance:
        fill(instance, corpora)
    token = scratch.token(admin=True)
    resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, OPEN_FILES))
    with scratch.serving() as port, ExitStack() as stack:
        server = next(child for child in psutil.Process().children() if "serve" in child.cmdline())

        def measure(what: str, *paths: str) -> str:
            client = Client(port, token)
            each = mean(timed(client.request, "GET", path).seconds for path in paths)
            return f"{what}: {each * 1000:.0f} ms, {server.num_fds()} files, {server.memory_info().rss >> 20} MB"

        def leave_open(path: str, count: int) -> None:
            for _ in range(count):
                connection = stack.enter_context(closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)))
                connection.request("GET", path, headers={"Authorization": f"Bearer {token}"})
                stack.enter_context(connection.getresponse()).read(1000)

        yield measure("home page, first visit", "/")
        yield measure("home page", *["/"] * 10)
        yield measure("each corpus once", *(f"/api/corpora/c{number}" for number in range(corpora)))
        leave_open("/health", CONNECTIONS)
        yield measure(f"home page beside {CONNECTIONS} idle connections", *["/"] * 10)
        leave_open("/corpora/large/export.jsonl", DOWNLOADS)
        yield measure(f"and beside {DOWNLOADS} paused downloads of 30 MB", *["/"] * 10)


@click.command()
@click.argument("count", default=36)
@click.option("--seed", default=0)
def faults(count: int, seed: int) -> Lines:
    """Kill the server and its worker in COUNT rounds while eight simulated annotators work, and count the harm."""
    sys.path.append(str(ROOT / "tests" / "support"))
    from chaos import HARMS, ROUNDS, Ordeal

    rounds, scratch = (ROUNDS * count)[:count], Scratch()
    random.Random(seed).shuffle(rounds)
    ordeal = Ordeal(scratch.folder, seed, items=400 * count + 200, batch=3000, pause=0.1, asks_model=True)
    run = timed(ordeal.run, rounds)
    counts = run.value
    counts["seconds"] = round(run.seconds)
    click.echo(ordeal.served.log.read_text("utf-8"), nl=False, err=True)
    yield from (f"{counts[name]:>8,}  {name}" for name in (*sorted(counts.keys() - HARMS), *HARMS))
    sys.exit(any(counts[harm] for harm in HARMS))
