"""What the cases share: public corpora, timing, turns with a peer, and a scratch instance of any checkout.

It loads dechaff only when asked: a command's peak memory is never below that of the process that started it.
"""

import compileall
import http.client
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import click

if TYPE_CHECKING:
    from dechaff.formats.document import Document
    from dechaff.services.instance import Instance

ROOT = Path(__file__).resolve().parents[1]
TOOLS = ROOT.parent / "shared" / "tools"
CORPORA = Path(tempfile.gettempdir()) / "dechaff-corpora"
ORDERS = ("longest", "frequent", "gain", "leak")

Lines = Iterator[str]
K = TypeVar("K")
T = TypeVar("T")

with_peer = click.option("--peer/--no-peer", default=True, help="Measure the peer too.")


def case(*default: str, choices: Iterable[str] = ()) -> Callable[[Callable[..., Lines]], click.Command]:
    """Make a command whose `names` are corpora, or some of `choices`. With none given, they are `default`, or all."""
    choices = tuple(choices)
    default = default or choices
    names = click.Argument(
        ["names"],
        nargs=-1,
        type=click.Choice(choices) if choices else str,
        metavar="[NAME]..." if choices else "[CORPUS]...",
        callback=lambda _context, _parameter, given: given or default,
    )
    return click.command(params=[names], epilog=f"With none named: {', '.join(default)}.")


def table(head: Sequence[str], rows: Iterable[Sequence[object]], figures: bool = False) -> Lines:
    """Yield a Markdown table. Figures are set right."""
    yield f"| {' | '.join(head)} |"
    yield "|---|" + "--:|" * (len(head) - 1) if figures else "|" + " --- |" * len(head)
    for row in rows:
        yield f"| {' | '.join(map(str, row))} |"


@cache
def prepared(name: str) -> Path:
    """Return a public corpus by name, or the path itself if `name` is one."""
    if Path(name).exists():
        return Path(name)
    if not TOOLS.exists():
        print("Skipped: the public corpora are not beside this checkout.")
        sys.exit()
    return Path(python(TOOLS / "prepare", name, CORPORA).value.strip())


def read_corpus(name: str) -> list["Document"]:
    from dechaff.formats.options import ReadOptions
    from dechaff.formats.reading import read_documents
    from dechaff.formats.summary import ReadSummary

    return list(read_documents([prepared(name)], ReadOptions(), ReadSummary()))


def read_rows(path: Path) -> Iterator[dict[str, Any]]:
    with path.open("rb") as lines:
        yield from map(json.loads, lines)


def write_rows(path: Path, rows: Iterable[object]) -> Path:
    """Write JSON Lines, whole or not at all."""
    with (part := path.with_suffix(".part")).open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)
    return part.replace(path)


@dataclass(frozen=True)
class Timed(Generic[T]):
    value: T
    """What a function returned, or a process printed."""
    seconds: float
    processor: float
    """Seconds of all threads, and of the children that a process waited for."""
    peak_gb: float = 0
    """A process's largest resident size."""


def timed(work: Callable[..., T], *arguments: object) -> Timed[T]:
    clock, processor = time.perf_counter(), time.process_time()
    value = work(*arguments)
    return Timed(value, time.perf_counter() - clock, time.process_time() - processor)


def seconds(work: Callable[[], object], times: int = 1) -> float:
    """Return the median time of so many calls."""
    return median(timed(work).seconds for _ in range(times))


def in_turns(entrants: Mapping[K, Callable[[], T]], rounds: int = 1) -> dict[K, list[T]]:
    """Call each once a round, so that a slow spell of the machine falls on all alike."""
    results: dict[K, list[T]] = {key: [] for key in entrants}
    for key, entrant in [*entrants.items()] * rounds:
        results[key].append(entrant())
    return results


@cache
def _compiled(folder: Path) -> str:
    """An installed package has its bytecode, but a checkout may not."""
    compileall.compile_dir(folder, quiet=2)
    return str(folder)


def _environment(checkout: Path) -> dict[str, str]:
    paths = [_compiled(checkout / "app"), str(ROOT), os.environ.get("PYTHONPATH")]
    # The libraries may be installed without bytecode too, and must not be compiled again at every start.
    return os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths)), "PYTHONDONTWRITEBYTECODE": ""}


def python(*arguments: object, checkout: Path = ROOT) -> Timed[str]:
    """Time a whole process of this interpreter, in which `dechaff` is the checkout's."""
    command, environment = [sys.executable, *map(str, arguments)], _environment(checkout)
    with tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True, env=environment) as child:
            output = child.stdout.read()
            _, status, usage = os.wait4(child.pid, 0)
        if status:
            errors.seek(0)
            sys.exit(errors.read())
    peak_gb = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9
    return Timed(output, time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak_gb)


class Client:
    """One annotator's connection to the server. Calling it asks the API about the corpus."""

    def __init__(self, port: int, token: str, corpus: str = "c") -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port)
        self._headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self._corpus, self._used = corpus, time.monotonic()

    def __call__(self, method: str, path: str, body: object = None, allow: int | None = None) -> Any:
        return self.request(method, f"/api/corpora/{self._corpus}{path}", body, allow)

    def request(self, method: str, path: str, body: object = None, allow: int | None = None) -> Any:
        """Return the answer's JSON, or else its bytes. `allow` is an error status that may come."""
        if time.monotonic() > self._used + 60:
            self._connection.close()  # The server drops one that has long been idle. The request opens another.
        self._used = time.monotonic()
        payload = None if body is None else json.dumps(body).encode()
        self._connection.request(method, path, payload, self._headers)
        answer = self._connection.getresponse()
        data = answer.read()
        if answer.status >= 400 and answer.status != allow:
            raise RuntimeError(f"{method} {path}: {answer.status} {data.decode()}")
        return json.loads(data) if answer.getheader("Content-Type") == "application/json" else data or None

    def answer_noise(self, order: str, count: int) -> list[tuple[dict[str, Any], int]]:
        """Answer up to so many items `noise`. Return each with its decision's id."""
        made = []
        while len(made) < count and (item := self("POST", "/next", {"order": order})):
            decision = self("POST", "/decisions", {"item": item["id"], "action": "noise", "confirm": True})
            made.append((item, decision["id"]))
        return made


class Scratch:
    """An empty instance, driven through a checkout's command. It goes when this object does."""

    def __init__(self, checkout: Path = ROOT, corpus: str = "c") -> None:
        self._folder = tempfile.TemporaryDirectory()
        self.folder, self.checkout, self.corpus = Path(self._folder.name), checkout, corpus
        self._command = ["-m", "dechaff", "--instance", str(self.folder / "instance")]

    @classmethod
    def holding(cls, name: str, checkout: Path = ROOT, corpus: str = "c") -> "Scratch":
        scratch = cls(checkout, corpus)
        scratch.run("import", corpus, prepared(name))
        return scratch

    def run(self, *arguments: object) -> Timed[str]:
        return python(*self._command, *arguments, checkout=self.checkout)

    def json(self, *arguments: object) -> Any:
        return json.loads(self.run(*arguments, "--json").value)

    def exported(self) -> Path:
        self.run("export", self.corpus, path := self.folder / "exported.jsonl")
        return path

    def rows(self) -> list[dict[str, Any]]:
        return list(read_rows(self.exported()))

    def token(self, name: str = "simulated", admin: bool = False) -> str:
        self.run("user", "add", name, *["--admin"] * admin)
        return self.json("token", name)

    def answer_noise(self, order: str, count: int) -> None:
        if count:
            with self.serving() as port:
                Client(port, self.token(), self.corpus).answer_noise(order, count)

    @contextmanager
    def serving(self) -> Iterator[int]:
        """Run the server, and give its port."""
        command, environment = (
            [sys.executable, *self._command, "serve", "--port", "0", "--json"],
            _environment(self.checkout),
        )
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment) as server:
            try:
                yield int(json.loads(server.stdout.readline())["url"].rpartition(":")[2])
            finally:
                server.terminate()

    @contextmanager
    def opened(self) -> Iterator["Instance"]:
        """Give the instance to this process, for calling services."""
        from dechaff.services.instance import Instance

        instance = Instance(self.folder / "instance")
        with closing(instance.db):
            yield instance
