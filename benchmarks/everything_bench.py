"""One corpus on the bench. Each stage is reached when a row first needs it, so any row can be timed alone."""

import json
import random
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import median
from typing import Any

from common import Client, Scratch, Timed, prepared
from dechaff.services.instance import Instance
from dechaff.services.review.decisions import decide_many
from dechaff.services.view.session import viewing

DECISIONS = 10_000
LARGEST_TRAINED = 10_000_000
"""Characters. report_speed.py times training on more, which would take most of this run."""
_INSIDE = {"sms-spam": "SMSSpamCollection", "big9-2013": "pages"}


def seconds(work: Callable[[], object], times: int = 1) -> float:
    """Return the median time of so many calls."""
    taken = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        taken.append(time.perf_counter() - start)
    return median(taken)


class Bench(ExitStack):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.source = prepared(name) / _INSIDE.get(name, "")
        self.scratch, self.random = Scratch(), random.Random(0)
        self.folder = self.scratch.folder
        self.imported = self.run("import", "c", self.source)
        self.plain = self.folder / "plain.jsonl"
        """The corpus as imported, for the peers."""
        self.run("export", "c", self.plain)
        self.rows = [json.loads(line) for line in self.plain.read_bytes().splitlines()]
        self.texts = [row["text"] for row in self.rows]
        self.run("user", "add", "simulated", "--admin")
        self._token = self.scratch.json("token", "simulated")
        self._server = self.enter_context(ExitStack())
        self._client: Client | None = None
        self.decisions = self._decide_many()

    def run(self, *arguments: object) -> Timed:
        return self.scratch.run(*arguments)

    def restart(self) -> Client:
        self._server.close()
        self._client = Client(self._server.enter_context(self.scratch.serving()), self._token)
        return self._client

    def api(self, method: str, path: str, body: object = None, allow: int | None = None) -> Any:
        return (self._client or self.restart())(method, f"c{path}", body, allow)

    def page(self, path: str, body: object = None) -> Any:
        return (self._client or self.restart()).request("GET" if body is None else "POST", f"/corpora/c{path}", body)

    def status(self) -> dict[str, Any]:
        return self.api("GET", "")

    def _decide_many(self) -> int:
        """Decide on seeded, random passages: 10,000, or a tenth of those that there are."""
        instance = Instance(self.folder / "instance")
        self.callback(instance.db.close)
        for action in ["noise", "relevant", "noise", "ignore", "noise"] * 2:
            with viewing(instance, "c") as (view, _):
                passages = view.items.of_kind("passage")
                ids = view.items.ids[passages]
                count, ids = min(DECISIONS // 10, len(ids) // 100), ids[view.open()[passages]].tolist()
            if chosen := self.random.sample(ids, min(count, len(ids))):
                decide_many(instance, "c", action, chosen)
        with viewing(instance, "c") as (view, _):
            return len(view.active)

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
    def trained(self) -> Timed:
        return self.run("train", "c")

    @cached_property
    def suspected(self) -> Timed:
        return self.run("suspects", "c")

    @cached_property
    def rules(self) -> Path:
        self.run("rules", "c", self.folder / "rules.json")
        return self.folder / "rules.json"

    def written(self, name: str, texts: list[str]) -> Path:
        path = self.folder / f"{name}.jsonl"
        rows = ({"id": f"{name}-{number}", "text": text} for number, text in enumerate(texts))
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        return path


@dataclass(frozen=True)
class Row:
    """`measure` and `peer` return seconds. The peer's docstring says what it is."""

    name: str
    measure: Callable[[Bench], float]
    peer: Callable[[Bench], float] | None = None
    applies: Callable[[Bench], bool] = lambda _: True
    slow_on: tuple[str, ...] = ()
    """The corpora on which it takes a minute or more, and is timed only when chosen by name."""
