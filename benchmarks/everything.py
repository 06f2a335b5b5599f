"""Every feature through each interface, on unlike corpora."""

import random
import re
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path
from statistics import median, mode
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
    timed,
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
LARGEST_TRAINED = 40_000_000
"""Characters. The case `report` times training on more, which would take most of this run."""
_INSIDE = {"sms-spam": "SMSSpamCollection", "big9-2013": "pages"}
_FIND = "import dechaff, json, sys; dechaff.find_repeats(json.loads(line)['text'] for line in open(sys.argv[1], 'rb'))"
_OUT = "{0.folder}/out.jsonl"
_PATTERN = {"kind": "pattern", "fresh": True}
_TURNS = 10
_PREDICTED = 2000

Measure = Callable[["Bench"], float]


class Bench(ExitStack):
    """One corpus. Each stage is reached when a row first needs it, so any row can be timed alone."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.source = prepared(name) / _INSIDE.get(name, "")
        self.scratch, self.random, self._uses = Scratch(), random.Random(0), count()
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

    def fetch(self, path: str, body: object = None) -> Any:
        return (self._client or self.restart()).request("GET" if body is None else "POST", path, body)

    def page(self, path: str, body: object = None) -> Any:
        return self.fetch(f"/corpora/c{path}", body)

    def answer_noise(self, count: int) -> None:
        (self._client or self.restart()).answer_noise("gain", count)

    def status(self) -> dict[str, Any]:
        return self.api("GET", "")

    @cached_property
    def frequent(self) -> dict[str, Any]:
        return self.api("GET", "/items?order=frequent&kind=passage&limit=1")["items"][0]

    @cached_property
    def phrase(self) -> str:
        return " ".join(self.frequent["text"].split()[:3])

    @cached_property
    def opening(self) -> str:
        """The word with which most texts start."""
        return mode(word for text in self.texts for word in text[:100].split()[:1])

    @property
    def quoted(self) -> str:
        return quote(self.phrase)

    @property
    def expression(self) -> str:
        """The phrase as a regular expression, spelt anew each time, since an expression's matches are kept on disk."""
        words = r"\s+".join(map(re.escape, self.phrase.split()))
        return f"(?i)(?P<use{next(self._uses)}>{words})"

    @cached_property
    def patterns(self) -> list[dict[str, Any]]:
        return self.api("GET", "/items?order=gain&kind=pattern&limit=1")["items"]

    @cached_property
    def labels(self) -> list[str]:
        return list(self.api("GET", "/labels")["labels"])

    @cached_property
    def learnable(self) -> bool:
        return len(self.labels) > 1 and sum(map(len, self.texts)) <= LARGEST_TRAINED

    @cached_property
    def sides(self) -> tuple[list[str], list[str]]:
        """Training and test texts. A fifth are for testing, and one in 50 of those is on both sides."""
        return [text for n, text in enumerate(self.texts) if n % 5 or not n % 250], self.texts[::5]

    @cached_property
    def records(self) -> Timed[str]:
        """The corpus `r`, which holds the `sides`, with each text cut into a title and a body."""
        for name, texts in zip(("train", "test"), self.sides, strict=True):
            rows = ({"title": text[: len(text) // 3], "body": text[len(text) // 3 :]} for text in texts)
            write_rows(self.folder / f"{name}.jsonl", rows)
        files = (self.folder / "train.jsonl", self.folder / "test.jsonl")
        return self.run("import", "r", *files, "--test-file=test.jsonl", "--text-column=title", "--text-column=body")

    @cached_property
    def added(self) -> Timed[str]:
        texts = [f"{text} New {number}." for number, text in enumerate(self.random.sample(self.texts, 10))]
        return self.run("import", "c", self.written("ten", texts))

    @cached_property
    def addition(self) -> int:
        return self.added and max(each["id"] for each in self.scratch.json("imports", "c"))

    @cached_property
    def trained(self) -> Timed[str]:
        return self.run("train", "c")

    @cached_property
    def report(self) -> int:
        return self.trained and self.api("GET", "/runs")[0]["id"]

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
    pattern = re.compile(bench.expression)
    return seconds(lambda: [match.span() for text in bench.texts for match in pattern.finditer(text)])


def json_loop(bench: Bench) -> float:
    """a script that reads and writes each row with `json`, and cleans nothing."""
    return peers.json_loop(bench.plain, bench.folder / "copy.jsonl").seconds


def pipeline(bench: Bench) -> float:
    """`TfidfVectorizer` (words and pairs) and `LinearSVC`, which cleans nothing and splits no Chinese clause."""
    texts, labels = _some(bench.texts), [row["label"] for row in _some(bench.rows)]
    fitted = peers.pipeline(**peers.PAIRS)
    fitted.fit(texts, [str(label[:1] if isinstance(label, list) else label) for label in labels])
    return seconds(lambda: fitted.predict(texts))


def _some(rows: list[Any]) -> list[Any]:
    return random.Random(0).sample(rows, min(len(rows), _PREDICTED))


def command(name: str, *arguments: str) -> Measure:
    """In an argument, `{0}` is the bench."""
    return lambda bench: bench.run(name, *(argument.format(bench) for argument in arguments)).seconds


def once(path: str, body: object = None) -> Measure:
    """A first visit. In the path, `{0}` is the bench."""

    def measure(bench: Bench) -> float:
        filled = path.format(bench)
        bench.status()
        return seconds(lambda: bench.fetch(filled, body))

    return measure


def page(path: str) -> Measure:
    return lambda bench: median(once(f"/corpora/c{path}")(bench) for _ in range(3))


def after_a_decision(path: str) -> Measure:
    """So that nothing kept from the last visit serves."""

    def measure(bench: Bench) -> float:
        bench.api("DELETE", f"/decisions/{_decide(bench)}")
        return once(path)(bench)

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


def by_api(bench: Bench, path: str) -> object:
    return bench.api("GET", path)


def searching(request: Callable[[Bench, str], object], match: str = "") -> Measure:
    def afresh(bench: Bench) -> float:
        """The server keeps its latest answers, so other things are sought first."""
        text = {"regex": bench.expression, "line-start": bench.opening}.get(match, bench.phrase)
        query = f"/search?limit=20&match={match}&text={quote(text)}"
        for other in ("text=unfindable", *(f"match=line&text=unfindable+{letter}" for letter in "abcd")):
            bench.api("GET", f"/search?{other}", allow=400)
        return seconds(lambda: request(bench, query))

    return lambda bench: median(afresh(bench) for _ in range(3))


def preview_many(bench: Bench) -> float:
    items = [item["id"] for item in bench.api("GET", "/items?order=frequent&kind=passage&limit=50")["items"]]
    return once("/corpora/c/queue/toll", {"action": "noise", "items": items})(bench)


def decide_pattern(bench: Bench) -> float:
    body = {"item": bench.patterns[0]["id"], "action": "noise", "confirm": True}
    return once("/api/corpora/c/decisions", body)(bench)


def clean_in_python(bench: Bench) -> float:
    load, rules = dechaff.Cleaner.load, bench.rules
    return seconds(lambda: load(rules).transform(bench.texts))


def apply_rules(bench: Bench) -> float:
    return bench.run("apply", bench.rules, bench.plain, bench.folder / "applied.jsonl").seconds


def with_model(measure: Measure) -> Measure:
    return lambda bench: bench.trained and measure(bench)


def retrain(start: Measure) -> Measure:
    """After a first run and three more decisions."""
    return with_model(lambda bench: (bench.answer_noise(3), start(bench))[1])


def train_by_api(bench: Bench) -> float:
    """The page's button starts the same job."""

    def wait() -> None:
        path = f"/api/jobs/{bench.api('POST', '/runs', {})['job']}"
        while (job := bench.fetch(path))["state"] in ("waiting", "running"):
            time.sleep(0.05)
        if job["state"] != "done":
            raise RuntimeError(job["message"])

    return seconds(wait)


def predict_in_python(bench: Bench) -> float:
    bench.run("model", "c", bench.folder / "model.zip")
    model, texts = dechaff.Model.load(bench.folder / "model.zip"), _some(bench.texts)
    return seconds(lambda: model.predict(texts))


def predict_by_api(bench: Bench) -> float:
    return seconds(lambda: bench.api("POST", "/predict", {"texts": bench.texts[:1], "explain": True}), 5)


def next_suspect(bench: Bench) -> float:
    return bench.suspected and seconds(lambda: bench.page("/suspects/next", {"fresh": True}), 3)


def with_records(measure: Measure) -> Measure:
    return lambda bench: bench.records and measure(bench)


def apply_to_records(bench: Bench) -> float:
    files = bench.rules, bench.folder / "train.jsonl", bench.folder / "applied-records.jsonl"
    return bench.run("apply", *files, "--as-imported", "--text-column=title", "--text-column=body").seconds


def clean_records(bench: Bench) -> float:
    cleaner, records = dechaff.Cleaner.load(bench.rules), list(read_rows(bench.folder / "train.jsonl"))
    return seconds(lambda: cleaner.transform(records))


def overlap_in_python(bench: Bench) -> float:
    overlap, sides = dechaff.overlap, bench.sides
    return seconds(lambda: overlap(*sides))


def remove_overlap(bench: Bench) -> float:
    """It is undone, which leaves the same work for the command."""
    made = timed(bench.fetch, "/api/corpora/r/remove-overlap", {})
    bench.run("undo", "r", made.value["id"])
    return made.seconds


def renaming(path: str) -> Measure:
    def measure(bench: Bench) -> float:
        body = {"renames": {bench.labels[0]: "renamed"}}
        made = timed(bench.api, "POST", path, body)
        if "id" in made.value:
            bench.api("DELETE", f"/decisions/{made.value['id']}")
        return made.seconds

    return measure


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


def labelled(bench: Bench) -> bool:
    return len(bench.labels) > 1


def has_patterns(bench: Bench) -> bool:
    return bool(bench.patterns)


def has_copies(bench: Bench) -> bool:
    return len(set(bench.texts)) < len(bench.texts)


# A name ends with its interface.
ROWS = [
    Row("`import`, command", lambda bench: bench.imported.seconds, suffix_array),
    Row("`find_repeats`, Python", lambda b: python("-c", _FIND, b.plain).seconds, suffix_array),
    Row("start-up (`corpora`), command", command("corpora")),
    Row("`queue`, command", command("queue", "c")),
    Row("first request after a restart, API", first_request),
    # These come before the turns, which might decide all that they need.
    Row("preview of keeping one of each, page", once("/corpora/c/queue/toll", {"exact": True}), applies=has_copies),
    Row("list patterns, API", once("/api/corpora/c/items?order=gain&kind=pattern")),
    Row("list patterns, command", command("queue", "c", "--order=gain", "--kind=pattern")),
    Row("a pattern's card, page", once("/corpora/c/review/next", _PATTERN), applies=has_patterns),
    Row("decide a pattern, API", decide_pattern, applies=has_patterns),
    Row("review turn, `longest`, API", turn_by_api),
    Row("review turn, `gain`, page", turn_on_page),
    Row("`decide`, command", command("decide", "c", "relevant", "--text={0.phrase}")),
    Row("undo, API", undo_by_api),
    Row("`undo`, command", lambda bench: bench.run("undo", "c", _decide(bench)).seconds),
    Row("search, API", searching(by_api), scan),
    Row("search, page", searching(Bench.page)),
    Row("`search`, command", command("search", "c", "--", "{0.phrase}")),
    Row("search at a line's start, API", searching(by_api, "line-start")),
    Row("search at a line's start, page", searching(Bench.page, "line-start")),
    Row("search by regex, API", searching(by_api, "regex"), scan),
    Row("search by regex, page", searching(Bench.page, "regex")),
    Row("`search --match regex`, command", command("search", "c", "--match=regex", "--", "{0.expression}")),
    Row("preview of a cut to the end, API", once("/api/corpora/c/items/{0.frequent[id]}/context?extent=document")),
    Row("preview of a cut to the end, page", once("/corpora/c/phrase?text={0.quoted}&extent=document")),
    Row("preview of 50 items, page", preview_many),
    Row("queue by `leak`, page", after_a_decision("/corpora/c/queue?order=leak"), applies=labelled),
    Row("overview, first visit, page", once("/corpora/c")),
    Row("overview, page", after_a_decision("/corpora/c")),
    Row("findings, API", after_a_decision("/api/corpora/c/findings")),
    Row("queue, page", after_a_decision("/corpora/c/queue")),
    Row("documents, page", page("/documents")),
    Row("documents by share cut, page", page("/documents?sort=cut")),
    Row("one document, page", lambda bench: page(f"/document?id={quote(bench.rows[0]['id'])}")(bench)),
    Row("history, page", page("/history")),
    Row("`history`, command", command("history", "c")),
    Row("team, page", page("/team")),
    Row("choices of export, page", once("/corpora/c/export")),
    Row("`export`, command", command("export", "c", _OUT), json_loop),
    Row("export, page", lambda bench: seconds(lambda: bench.page("/export.jsonl")), json_loop),
    Row("appendix, page", lambda bench: seconds(lambda: bench.page("/appendix.html"))),
    Row("`rules`, command", command("rules", "c", "{0.folder}/saved.json")),
    Row("`apply`, command", apply_rules),
    Row("`Cleaner`, Python", clean_in_python),
    Row("`backup`, command", command("backup", "{0.folder}/backup.zip")),
    Row("`train`, command", lambda bench: bench.trained.seconds, applies=learnable),
    Row("next Retrain, command", retrain(command("train", "c")), applies=learnable),
    Row("next Retrain, API", retrain(train_by_api), applies=learnable),
    Row("reports, page", with_model(page("/reports")), applies=learnable),
    Row("a report, page", once("/corpora/c/reports/{0.report}"), applies=learnable),
    Row("a report, API", once("/api/corpora/c/runs/{0.report}"), applies=learnable),
    Row("`predict` all, command", with_model(command("predict", "c", "{0.plain}")), applies=learnable),
    Row(f"predict {_PREDICTED:,}, Python", with_model(predict_in_python), pipeline, learnable),
    Row("predict one, API", with_model(predict_by_api), applies=learnable),
    Row("`suspects`, command", lambda bench: bench.suspected.seconds, applies=learnable, slow_on=("reuters",)),
    Row("next of the suspects, page", next_suspect, applies=learnable, slow_on=("reuters",)),
    Row("`import` records, command", lambda bench: bench.records.seconds),
    Row("overview of records, first visit, page", with_records(once("/corpora/r"))),
    Row("its line on overlap, page", with_records(once("/corpora/r/overlap/line"))),
    Row("a card of records, page", with_records(once("/corpora/r/review/next", {"order": "gain"}))),
    Row("`export --as-imported` records, command", with_records(command("export", "r", _OUT, "--as-imported"))),
    Row("export records as imported, page", with_records(once("/corpora/r/export.jsonl?as_imported=1"))),
    Row("`apply --as-imported` to records, command", with_records(apply_to_records)),
    Row("`Cleaner` on records, Python", with_records(clean_records)),
    Row("`overlap`, command", with_records(command("overlap", "{0.folder}/train.jsonl", "{0.folder}/test.jsonl"))),
    Row("`overlap`, Python", overlap_in_python),
    Row("overlap, page", with_records(once("/corpora/r/overlap"))),
    Row("overlap, API", with_records(once("/api/corpora/r/overlap"))),
    Row("remove overlap, API", with_records(remove_overlap)),
    Row("`remove-overlap`, command", with_records(command("remove-overlap", "r"))),
    Row("names of labels, page", page("/labels"), applies=labelled),
    Row("preview a rename, API", renaming("/labels/rename/preview"), applies=labelled),
    Row("rename a label, API", renaming("/labels/rename"), applies=labelled),
    Row("`relabel`, command", command("relabel", "c", "--rename", "{0.labels[0]}", "other name"), applies=labelled),
    Row("add ten documents, command", lambda bench: bench.added.seconds),
    Row("preview of `undo-import`, page", once("/corpora/c/settings/imports/{0.addition}/undo")),
    Row("`undo-import` of the ten, command", command("undo-import", "c", "{0.addition}", "--yes")),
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
