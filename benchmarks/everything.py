"""Every feature through each interface, on unlike corpora."""

import random
import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import quote

import click

import dechaff
from benchmarks import peers
from benchmarks.harness import (
    Client,
    Lines,
    Scratch,
    Timed,
    case,
    prepared,
    python,
    read_rows,
    seconds,
    table,
    write_rows,
)
from benchmarks.review import decide_at_random

KINDS = {
    "sms-spam": "very short",
    "waimai": "Chinese",
    "big9-2013": "HTML",
    "bbc-news": "small files",
    "reuters": "many labels",
    "mixed": "large",
}
LARGEST_TRAINED = 10_000_000
"""Characters. The case `report` times training on more, which would take most of this run."""
_INSIDE = {"sms-spam": "SMSSpamCollection", "big9-2013": "pages"}
_FIND = "import dechaff, json, sys; dechaff.find_repeats(json.loads(line)['text'] for line in open(sys.argv[1], 'rb'))"
_TURNS = 10

Measure = Callable[["Bench"], float]


class Bench(ExitStack):
    """One corpus. Each stage is reached when a row first needs it, so any row can be timed alone."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.source = prepared(name) / _INSIDE.get(name, "")
        self.scratch, self.random = Scratch(), random.Random(0)
        self.folder, self.run = self.scratch.folder, self.scratch.run
        self.imported = self.run("import", "c", self.source)
        self.plain = self.scratch.exported()
        """The corpus as imported, for the peers."""
        self.rows = list(read_rows(self.plain))
        self.texts = [row["text"] for row in self.rows]
        self._token = self.scratch.token(admin=True)
        self._server = self.enter_context(ExitStack())
        self._client: Client | None = None
        self.decisions = decide_at_random(self.enter_context(self.scratch.opened()), self.random, one_in=100)

    def restart(self) -> Client:
        self._server.close()
        self._client = Client(self._server.enter_context(self.scratch.serving()), self._token)
        return self._client

    def api(self, method: str, path: str, body: object = None, allow: int | None = None) -> Any:
        return (self._client or self.restart())(method, path, body, allow)

    def page(self, path: str, body: object = None) -> Any:
        return (self._client or self.restart()).request("GET" if body is None else "POST", f"/corpora/c{path}", body)

    def status(self) -> dict[str, Any]:
        return self.api("GET", "")

    @cached_property
    def phrase(self) -> str:
        """The opening words of a frequent passage."""
        text = self.api("GET", "/items?order=frequent&kind=passage&limit=1")["items"][0]["text"]
        return " ".join(text.split()[:3])

    @cached_property
    def learnable(self) -> bool:
        labels = {str(row["label"]) for row in self.rows}
        return len(labels) > 1 and sum(map(len, self.texts)) <= LARGEST_TRAINED

    @cached_property
    def trained(self) -> Timed[str]:
        return self.run("train", "c")

    @cached_property
    def suspected(self) -> Timed[str]:
        return self.run("suspects", "c")

    @cached_property
    def rules(self) -> Path:
        self.run("rules", "c", self.folder / "rules.json")
        return self.folder / "rules.json"

    def written(self, name: str, texts: list[str]) -> Path:
        rows = ({"id": f"{name}-{number}", "text": text} for number, text in enumerate(texts))
        return write_rows(self.folder / f"{name}.jsonl", rows)


@dataclass(frozen=True)
class Row:
    """`measure` and `peer` return seconds. The peer's docstring says what it is."""

    name: str
    measure: Measure
    peer: Measure | None = None
    applies: Callable[[Bench], bool] = lambda _: True
    slow_on: tuple[str, ...] = ()
    """The corpora on which it takes a minute or more, and is timed only when chosen by name."""


def suffix_array(bench: Bench) -> float:
    """a script that tokenises the texts, given as JSONL, by regular expression, and builds only a suffix array."""
    return peers.suffix_array(bench.plain).seconds


def scan(bench: Bench) -> float:
    """a regular expression that ignores case and spacing, over texts already in memory."""
    pattern = re.compile(r"\s+".join(map(re.escape, bench.phrase.split())), re.IGNORECASE)
    return seconds(lambda: [match.span() for text in bench.texts for match in pattern.finditer(text)])


def json_loop(bench: Bench) -> float:
    """a script that reads and writes each row with `json`, and cleans nothing."""
    return peers.json_loop(bench.plain, bench.folder / "copy.jsonl").seconds


def pipeline(bench: Bench) -> float:
    """`TfidfVectorizer` (words and pairs) and `LinearSVC`, which cleans nothing and splits no Chinese clause."""
    labels = [row["label"] for row in bench.rows]
    fitted = peers.pipeline(**peers.PAIRS)
    fitted.fit(bench.texts, [str(label[:1] if isinstance(label, list) else label) for label in labels])
    return seconds(lambda: fitted.predict(bench.texts))


def command(name: str, *arguments: str) -> Measure:
    """In an argument, `{0}` is the bench."""
    return lambda bench: bench.run(name, *(argument.format(bench) for argument in arguments)).seconds


def page(path: str) -> Measure:
    return lambda bench: seconds(lambda: bench.page(path), 3)


def after_a_decision(path: str) -> Measure:
    """So that nothing kept from the last visit serves."""

    def measure(bench: Bench) -> float:
        bench.api("DELETE", f"/decisions/{_decide(bench)}")
        bench.status()
        return seconds(lambda: bench.page(path))

    return measure


def _decide(bench: Bench) -> int:
    return bench.api("POST", "/decisions", {"text": bench.phrase, "action": "noise"})["id"]


def first_request(bench: Bench) -> float:
    bench.restart()
    return seconds(lambda: bench.api("POST", "/next", {"order": "longest"}))


def turn_by_api(bench: Bench) -> float:
    held = bench.api("POST", "/next", {"order": "longest", "fresh": True})

    def turn() -> None:
        bench.api("POST", "/decisions", {"item": held["id"], "action": "noise"})
        held.update(bench.api("POST", "/next", {"order": "longest"}))
        bench.api("GET", f"/items/{held['id']}/context")

    return seconds(turn, _TURNS)


def turn_on_page(bench: Bench) -> float:
    held = bench.page("/review/next", {"order": "gain", "fresh": True})

    def turn() -> None:
        bench.api("POST", "/decisions", {"item": held["item"], "action": "noise"})
        held.update(bench.page("/review/next", {"order": "gain"}))

    return seconds(turn, _TURNS)


def undo_by_api(bench: Bench) -> float:
    made = _decide(bench)
    bench.status()
    return seconds(lambda: (bench.api("DELETE", f"/decisions/{made}"), bench.status()))


def searching(request: Callable[[Bench, str], object]) -> Measure:
    def afresh(bench: Bench) -> float:
        """The server keeps its latest answer, so something else is sought first."""
        query = f"/search?limit=20&text={quote(bench.phrase)}"
        bench.api("GET", "/search?text=unfindable", allow=400)
        return seconds(lambda: request(bench, query))

    return lambda bench: median(afresh(bench) for _ in range(3))


def clean_in_python(bench: Bench) -> float:
    load, rules = dechaff.Cleaner.load, bench.rules
    return seconds(lambda: load(rules).transform(bench.texts))


def apply_rules(bench: Bench) -> float:
    return bench.run("apply", bench.rules, bench.plain, bench.folder / "applied.jsonl").seconds


def with_model(measure: Measure) -> Measure:
    return lambda bench: bench.trained and measure(bench)


def predict_in_python(bench: Bench) -> float:
    bench.run("model", "c", bench.folder / "model.zip")
    model = dechaff.Model.load(bench.folder / "model.zip")
    return seconds(lambda: model.predict(bench.texts))


def predict_by_api(bench: Bench) -> float:
    return seconds(lambda: bench.api("POST", "/predict", {"texts": bench.texts[:1], "explain": True}), 5)


def next_suspect(bench: Bench) -> float:
    return bench.suspected and seconds(lambda: bench.page("/suspects/next", {"fresh": True}), 3)


def add_ten(bench: Bench) -> float:
    texts = [f"{text} New {number}." for number, text in enumerate(bench.random.sample(bench.texts, 10))]
    return bench.run("import", "c", bench.written("ten", texts)).seconds


def labelling_turn(bench: Bench) -> float:
    """Unlabelled documents are added first. The worker fits meanwhile, so this row comes last."""
    texts = [" ".join(bench.random.sample(bench.texts, 2)) for _ in range(2 * _TURNS)]
    bench.run("import", "c", bench.written("unlabelled", texts))
    held, turns = bench.page("/label/next", {}), count()
    labels = list(bench.api("GET", "/labels")["labels"]) or ["one", "other"]

    def turn() -> None:
        bench.api("POST", "/labels", held["question"] | {"labels": [labels[next(turns) % len(labels)]]})
        held.update(bench.page("/label/next", {}))

    return seconds(turn, _TURNS)


def learnable(bench: Bench) -> bool:
    return bench.learnable


# A name ends with its interface.
ROWS = [
    Row("`import`, command", lambda bench: bench.imported.seconds, suffix_array),
    Row("`find_repeats`, Python", lambda b: python("-c", _FIND, b.plain).seconds, suffix_array),
    Row("start-up (`corpora`), command", command("corpora")),
    Row("`queue`, command", command("queue", "c")),
    Row("first request after a restart, API", first_request),
    Row("review turn, `longest`, API", turn_by_api),
    Row("review turn, `gain`, page", turn_on_page),
    Row("`decide`, command", command("decide", "c", "relevant", "--text={0.phrase}")),
    Row("undo, API", undo_by_api),
    Row("`undo`, command", lambda bench: bench.run("undo", "c", _decide(bench)).seconds),
    Row("search, API", searching(lambda bench, query: bench.api("GET", query)), scan),
    Row("search, page", searching(Bench.page)),
    Row("`search`, command", command("search", "c", "--", "{0.phrase}")),
    Row("overview, page", after_a_decision("")),
    Row("queue, page", after_a_decision("/queue")),
    Row("documents, page", page("/documents")),
    Row("one document, page", lambda bench: page(f"/document?id={quote(bench.rows[0]['id'])}")(bench)),
    Row("history, page", page("/history")),
    Row("`history`, command", command("history", "c")),
    Row("team, page", page("/team")),
    Row("`export`, command", command("export", "c", "{0.folder}/out.jsonl"), json_loop),
    Row("export, page", lambda bench: seconds(lambda: bench.page("/export.jsonl")), json_loop),
    Row("appendix, page", lambda bench: seconds(lambda: bench.page("/appendix.html"))),
    Row("`rules`, command", command("rules", "c", "{0.folder}/saved.json")),
    Row("`apply`, command", apply_rules),
    Row("`Cleaner`, Python", clean_in_python),
    Row("`backup`, command", command("backup", "{0.folder}/backup.zip")),
    Row("`train`, command", lambda bench: bench.trained.seconds, applies=learnable),
    Row("reports, page", with_model(page("/reports")), applies=learnable),
    Row("`predict` all, command", with_model(command("predict", "c", "{0.plain}")), applies=learnable),
    Row("predict all, Python", with_model(predict_in_python), pipeline, learnable),
    Row("predict one, API", with_model(predict_by_api), applies=learnable),
    Row("`suspects`, command", lambda bench: bench.suspected.seconds, applies=learnable, slow_on=("reuters",)),
    Row("next of the suspects, page", next_suspect, applies=learnable, slow_on=("reuters",)),
    Row("add ten documents, command", add_ten),
    Row("labelling turn, page", labelling_turn),
]


def shown(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"


def cell(row: Row, bench: Bench, chosen: bool) -> str:
    if not row.applies(bench):
        return "–"
    if bench.name in row.slow_on and not chosen:
        return "slow"
    seconds = row.measure(bench)
    return shown(seconds) + (f" ({row.peer(bench) / seconds:.1f}×)" if row.peer else "")


@case(*KINDS)
@click.option("--row", "words", multiple=True, metavar="WORD", help="Only rows whose name holds it, such as `search`.")
def everything(names: Sequence[str], words: Sequence[str]) -> Lines:
    """Time every feature through each interface, and print a Markdown table.

    Times are wall times, of whole processes for commands; a request's is a median. A cell that says `slow` takes a
    minute or more, and is timed only when its row is chosen.
    """
    rows = [row for row in ROWS if not words or any(word.lower() in row.name.lower() for word in words)]
    if not rows:
        raise click.UsageError("No row's name holds any of these words.")
    columns = [["", "documents", "decisions", *(row.name for row in rows)]]
    for name in names:
        with Bench(name) as bench:
            heading = f"`{name}`, {KINDS[name]}" if name in KINDS else f"`{Path(name).stem}`"
            columns.append(cells := [heading, f"{len(bench.rows):,}", f"{bench.decisions:,}"])
            for row in rows:
                cells.append(cell(row, bench, bool(words)))
                click.echo(f"{name}: {row.name}: {cells[-1]}", err=True)
    head, *lines = zip(*columns, strict=True)
    yield from table(head, lines, figures=True)
    if compared := [f"- {row.name}: {row.peer.__doc__}" for row in rows if row.peer]:
        yield from ["\nIn brackets, how many times as fast as a peer:\n", *compared]
