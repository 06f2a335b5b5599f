"""The memory that the same text takes as many small corpora, and as one."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import click
import psutil

from benchmarks.harness import Client, Lines, Scratch, case, prepared, python, read_rows, table, write_rows
from benchmarks.speed import Checkouts, against

# In a process of its own, since a command's peak memory is never below that of the process that started it.
FILL = """
import sys
from pathlib import Path
from dechaff.services.corpus.importing import import_files
from dechaff.services.instance import Instance
instance = Instance(Path(sys.argv[1], "instance"))
for path in Path(sys.argv[1]).glob("*.jsonl"):
    import_files(instance, path.stem, [path])
"""


def _filled(checkout: Path, name: str, count: int, documents: int) -> Scratch:
    scratch, rows = Scratch(checkout), read_rows(prepared(name))
    for number in range(count):
        write_rows(scratch.folder / f"c{number}.jsonl", islice(rows, documents))
    python("-c", FILL, scratch.folder, checkout=checkout)
    return scratch


def _gigabytes(checkout: Path, name: str, count: int, documents: int) -> list[str]:
    filled, restored = _filled(checkout, name, count, documents), Scratch(checkout)
    backup = filled.folder / "backup.zip"
    peaks = [filled.run("backup", backup).peak_gb, restored.run("restore", backup).peak_gb]
    token = restored.token(admin=True)
    with restored.serving() as port:
        server = next(child for child in psutil.Process().children() if "serve" in child.cmdline())
        Client(port, token).request("GET", "/")
        for number in range(count):
            Client(port, token, f"c{number}").answer_noise("gain", 1)
        peaks.append(server.memory_info().rss / 1e9)
    return [f"{peak:.2f}" for peak in peaks]


@case("20news")
@against
@click.option("--count", default=200)
@click.option("--documents", default=25, help="In each small corpus.")
def corpora(names: Sequence[str], checkouts: Checkouts, count: int, documents: int) -> Lines:
    """GB for `backup`, `restore`, and a server that has shown the home page and taken a decision in every corpus."""
    rows = (
        (f"{who}, as {parts}", *_gigabytes(checkout, name, parts, count * documents // parts))
        for name in names
        for who, checkout in checkouts.items()
        for parts in (count, 1)
    )
    return table(("Corpora", "backup", "restore", "serve"), rows, figures=True)
