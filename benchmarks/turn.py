"""A review turn, alone and in a team. It uses only the command and HTTP, so it can time any checkout."""

import random
import shutil
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import chain, islice, product
from statistics import median, quantiles
from urllib.parse import urlsplit

import click

from benchmarks.harness import ORDERS, Client, Lines, Scratch, case, in_turns, timed
from benchmarks.speed import Checkouts, against

TURNS_AT_A_TIME = 25
# From the key to the next card laid out. The screen shows that at its next frame.
PRESS = """async () => {
  const root = document.getElementById("review"), pause = () => new Promise((done) => setTimeout(done, 20));
  while (root.ariaBusy === "true") await pause();
  if (!document.getElementById("action-noise")) return null;
  const shown = new Promise((done) => new MutationObserver((_, observer) => done(observer.disconnect()))
    .observe(document.getElementById("item"), { childList: true }));
  const start = performance.now();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "n", bubbles: true }));
  document.querySelector("dialog[open] #confirm-yes")?.click();
  await shown;
  root.offsetHeight;
  return performance.now() - start;
}"""

Turns = Iterator[float]
"""The milliseconds of the first request, and then of each turn."""


def _by_api(call: Client, order: str) -> Turns:
    def take_turn(item: dict[str, object]) -> object:
        # In a team, another's decision may have settled the item meanwhile.
        call("POST", "/decisions", {"item": item["id"], "action": "noise"}, allow=409)
        if item := call("POST", "/next", {"order": order}):
            call("GET", f"/items/{item['id']}/occurrences?limit=5")
        return item

    last = timed(call, "POST", "/next", {"order": order})
    yield last.seconds * 1000
    while last.value:
        last = timed(take_turn, last.value)
        yield last.seconds * 1000


def _by_page(call: Client, order: str) -> Turns:
    """Send what the page's script sends. That of version 0.2 made two requests a turn."""
    ask = partial(call.request, "POST", "/corpora/c/review/next", {"order": order})
    at_once = b"/review/decisions" in call.request("GET", "/corpora/c/review")
    path = "/corpora/c/review/decisions" if at_once else "/api/corpora/c/decisions"

    def take_turn(card: dict[str, object]) -> object:
        body = {"item": card["item"], "items": card.get("items"), "action": "noise", "order": order}
        return (card["item"] and call.request("POST", path, body, allow=409).get("next")) or ask()

    last = timed(ask)
    yield last.seconds * 1000
    while last.value["item"] or last.value["retry_after"]:
        last = timed(take_turn, last.value)
        yield last.seconds * 1000


def _in_chromium(scratch: Scratch, port: int, token: str, order: str, stack: ExitStack) -> Turns:
    from playwright.sync_api import sync_playwright

    Client(port, token).request("POST", "/corpora/c/review/next", {"order": order, "remember": True})
    link = urlsplit(scratch.run("user", "link", "simulated-0").value.strip())
    browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page()
    first = timed(page.goto, f"http://127.0.0.1:{port}{link.path}?next=/corpora/c/review")
    yield (first.seconds + timed(page.wait_for_selector, "#action-noise").seconds) * 1000
    yield from iter(partial(page.evaluate, PRESS), None)


CLIENTS = {"page": _by_page, "api": _by_api}


def _summary(taken: list[float]) -> str:
    if len(taken) < 2:
        return "too few turns"
    return (
        f"median {median(taken):.1f} ms, 95th percentile {quantiles(taken, n=20)[-1]:.1f} ms, worst {max(taken):.0f} ms"
    )


class Imported:
    """A corpus with its people's tokens, the admin's first. Each trial gets a copy."""

    def __init__(self, scratch: Scratch, annotators: int) -> None:
        self._scratch = scratch
        self.tokens = [scratch.token(f"simulated-{number}", admin=not number) for number in range(annotators + 1)]

    def copy(self) -> Scratch:
        shutil.copytree(self._scratch.folder, (copy := Scratch(self._scratch.checkout)).folder, dirs_exist_ok=True)
        return copy


def _alone(entrants: dict[str, Imported], order: str, via: str, turns: int) -> Lines:
    """The checkouts' servers run side by side, and are asked for a few turns at a time."""
    scratches, first, spells = {who: imported.copy() for who, imported in entrants.items()}, {}, {}
    with ExitStack() as stack:
        for who, scratch in scratches.items():
            port, token = stack.enter_context(scratch.serving()), entrants[who].tokens[0]
            if via == "chromium":
                own = islice(_in_chromium(scratch, port, token, order, stack), turns + 1)
            else:
                own = islice(CLIENTS[via](Client(port, token), order), turns + 1)
            first[who], spells[who] = next(own), lambda own=own: list(islice(own, TURNS_AT_A_TIME))
        for who, taken in in_turns(spells, turns // TURNS_AT_A_TIME + 1).items():
            yield f"alone, {who}: {_summary([*chain(*taken)])}; first request {first[who]:.0f} ms"


def _annotate(own: Turns, seed: int, pace: float, seconds: float) -> list[float]:
    """Turns start `pace` seconds apart on average, and never before the last has ended."""
    rng, taken = random.Random(seed), []
    end, due = time.monotonic() + seconds, time.monotonic() + rng.uniform(0, pace)
    while (due := max(due, time.monotonic())) < end:
        time.sleep(max(0, due - time.monotonic()))
        if (took := next(own, None)) is None:
            break
        taken.append(took)
        due += rng.uniform(0.5, 1.5) * pace
    return taken


def _team(entrants: dict[str, Imported], order: str, via: str, pace: float, seconds: float) -> Lines:
    """A retrain takes the cores, so each checkout has the machine to itself."""
    for who, imported in entrants.items():
        scratch, size = imported.copy(), len(imported.tokens) - 1
        with scratch.serving() as port, ThreadPoolExecutor(size) as pool:
            admin, *clients = (Client(port, token) for token in imported.tokens)
            everyone = [CLIENTS[via](client, order) for client in clients]
            for own in everyone:
                next(own)
            job = f"/api/jobs/{admin('POST', '/runs', {})['job']}"
            taken = [*chain(*pool.map(partial(_annotate, pace=pace, seconds=seconds), everyone, range(size)))]
            retrain = admin.request("GET", job)
        yield (
            f"{size} annotators, {who}: {_summary(taken)}; {len(taken) / seconds:.0f} turns a second; "
            f"the retrain was then {retrain['state']}, at {retrain['share']:.0%}"
        )


@case("mixed")
@against
@click.option("--order", "orders", type=click.Choice(ORDERS), multiple=True, default=ORDERS)
@click.option("--via", "ways", type=click.Choice([*CLIENTS, "chromium"]), multiple=True, default=list(CLIENTS))
@click.option("--only", type=click.Choice(["alone", "team"]))
@click.option("--turns", default=300, help="Alone.")
@click.option("--annotators", default=20, help="In a team.")
@click.option("--pace", default=1.0, help="In a team: the seconds from one of a person's decisions to the next.")
@click.option("--seconds", default=20.0, help="In a team.")
def turn(
    names: Sequence[str],
    checkouts: Checkouts,
    orders: Sequence[str],
    ways: Sequence[str],
    only: str | None,
    turns: int,
    annotators: int,
    pace: float,
    seconds: float,
) -> Lines:
    """Time a review turn over HTTP, from the first decision after an import. Every answer is `noise`.

    On the `page` a turn is a decision and the next card with its previews. By the `api` it is a decision, the next item
    and five of its occurrences. In `chromium`, for one annotator and one checkout, it runs from the key to the next
    card laid out.

    Alone, a simulated annotator works with no pause. A team starts together with a retrain.
    """
    for name in names:
        size = 0 if only == "alone" else annotators
        entrants = {who: Imported(Scratch.holding(name, checkout), size) for who, checkout in checkouts.items()}
        for via, order in product(ways, orders):
            alone = _alone(entrants, order, via, turns) if only != "team" else ()
            team = _team(entrants, order, via, pace, seconds) if only != "alone" and via in CLIENTS else ()
            yield from (f"{name}, {order}, {via}, {line}" for line in chain(alone, team))
