"""Import, a review turn and the report. They use only the command and the API, so they can time any checkout."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import chain, islice, product
from pathlib import Path
from statistics import median, quantiles

import click

from benchmarks import peers
from benchmarks.harness import ORDERS, ROOT, Client, Lines, Scratch, Timed, case, in_turns, prepared, timed, with_peer

Checkouts = dict[str, Path]
OURS = "this checkout"
TURNS_AT_A_TIME = 25
PACES = {"1,000 decisions an hour": 3.6, "a decision a second": 1, "no pause": 0}


def _checkouts(_context: click.Context, _parameter: click.Parameter, others: Sequence[Path]) -> Checkouts:
    for path in others:
        if not (path / "app" / "dechaff").is_dir():
            raise click.BadParameter(f"{path} has no app/dechaff.")
    return {OURS: ROOT} | {str(path): path.resolve() for path in others}


against = click.option(
    "--against", "checkouts", type=Path, multiple=True, callback=_checkouts, help="Time this other checkout too."
)


def _compared(name: str, runs: dict[str, list[list[Timed[str]]]]) -> Lines:
    """An entrant's run is one or more commands. Times are the medians of their sums, and memory is the first's peak."""
    clock = {who: median(sum(step.seconds for step in run) for run in own) for who, own in runs.items()}
    for who, own in runs.items():
        processor = median(sum(step.processor for step in run) for run in own)
        queue = f"queue {median(run[1].seconds for run in own):.2f} s, " if own[0][1:] else ""
        ratio = f"; {OURS} is {clock[who] / clock[OURS]:.2f} times as fast" * (who != OURS)
        peak = max(run[0].peak_gb for run in own)
        yield f"{name}, {who}: {clock[who]:.2f} s ({queue}processor {processor:.2f} s), {peak:.2f} GB{ratio}"


@case("mixed")
@against
@with_peer
@click.option("--rounds", default=3)
def importing(names: Sequence[str], checkouts: Checkouts, peer: bool, rounds: int) -> Lines:
    """Time `import` and a first `queue` of JSON Lines, in turns with the plain way to a suffix array."""

    def run(checkout: Path, path: Path) -> list[Timed[str]]:
        scratch = Scratch(checkout)
        return [scratch.run("import", "c", path), scratch.run("queue", "c", "--kind", "passage", "--limit", 1)]

    for name in names:
        entrants = {who: partial(run, checkout, prepared(name)) for who, checkout in checkouts.items()}
        if peer:
            entrants["plain-repeats"] = lambda name=name: [peers.suffix_array(prepared(name))]
        yield from _compared(name, in_turns(entrants, rounds))


@case("scale")
@against
@with_peer
@click.option("--rounds", default=1)
@click.option("--decisions", default=25, help="Simulated `noise` decisions, which give the cleaned condition its text.")
def report(names: Sequence[str], checkouts: Checkouts, peer: bool, rounds: int, decisions: int) -> Lines:
    """Time the default model's whole report and the saved model, beside one scikit-learn cross-validation."""

    def run(checkout: Path, name: str) -> list[Timed[str]]:
        scratch = Scratch.holding(name, checkout)
        scratch.answer_noise("gain", decisions)
        return [scratch.run("train", "c")]

    for name in names:
        entrants = {who: partial(run, checkout, name) for who, checkout in checkouts.items()}
        if peer:
            entrants["the pipeline"] = lambda name=name: [peers.cross_validation(prepared(name))]
        yield from _compared(name, in_turns(entrants, rounds))


def _turns(call: Client, order: str) -> Iterator[float]:
    """Yield the milliseconds of the first request, and then of each turn."""

    def take_turn(item: dict[str, object]) -> object:
        # In a team, another's decision may have settled the item meanwhile.
        call("POST", "/decisions", {"item": item["id"], "action": "noise"}, allow=409)
        if item := call("POST", "/next", {"order": order}):
            call("GET", f"/items/{item['id']}/context")
            call("GET", f"/items/{item['id']}/occurrences?limit=5")
        return item

    last = timed(call, "POST", "/next", {"order": order})
    yield last.seconds * 1000
    while last.value:
        last = timed(take_turn, last.value)
        yield last.seconds * 1000


def _summary(taken: list[float]) -> str:
    if len(taken) < 2:
        return "too few turns"
    return (
        f"median {median(taken):.1f} ms, 95th percentile {quantiles(taken, n=20)[-1]:.1f} ms, worst {max(taken):.0f} ms"
    )


def _alone(name: str, order: str, checkouts: Checkouts, turns: int) -> Lines:
    """The checkouts' servers run side by side, and are asked for a few turns at a time."""
    entrants: dict[str, Callable[[], list[float]]] = {}
    scratches, first = {who: Scratch.holding(name, checkout) for who, checkout in checkouts.items()}, {}
    with ExitStack() as stack:
        for who, scratch in scratches.items():
            own = islice(_turns(Client(stack.enter_context(scratch.serving()), scratch.token()), order), turns + 1)
            first[who], entrants[who] = next(own), lambda own=own: list(islice(own, TURNS_AT_A_TIME))
        for who, spells in in_turns(entrants, turns // TURNS_AT_A_TIME + 1).items():
            yield f"{name}, {order}, alone, {who}: {_summary([*chain(*spells)])}; first request {first[who]:.0f} ms"


def _annotate(own: Iterator[float], seed: int, pace: float, seconds: float) -> list[float]:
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


def _team(name: str, order: str, checkouts: Checkouts, size: int, seconds: float) -> Lines:
    """A retrain takes the cores, so each checkout has the machine to itself."""
    for who, checkout in checkouts.items():
        scratch = Scratch.holding(name, checkout)
        tokens = [scratch.token(f"simulated-{number}") for number in range(size)]
        with scratch.serving() as port, ThreadPoolExecutor(size) as pool:
            admin = Client(port, scratch.token(admin=True))
            everyone = [_turns(Client(port, token), order) for token in tokens]
            for own in everyone:
                next(own)
            for how, pace in PACES.items():
                job = f"/api/jobs/{admin('POST', '/runs', {})['job']}"
                while admin.request("GET", job)["state"] == "waiting":
                    time.sleep(0.1)
                taken = [*chain(*pool.map(partial(_annotate, pace=pace, seconds=seconds), everyone, range(size)))]
                state = admin.request("GET", job)["state"]
                yield (
                    f"{name}, {order}, {size} annotators, {how}, {who}: {_summary(taken)}; "
                    f"{len(taken) / seconds:.0f} turns a second; "
                    f"the retrain {'ran throughout' if state == 'running' else f'was {state} before the end'}"
                )


@case("mixed")
@against
@click.option("--order", "orders", type=click.Choice(ORDERS), multiple=True, help="Else all alone, and two in a team.")
@click.option("--only", type=click.Choice(["alone", "team"]))
@click.option("--turns", default=300, help="Alone.")
@click.option("--annotators", default=20, help="In a team.")
@click.option("--seconds", default=20.0, help="At each pace of a team.")
def turn(
    names: Sequence[str],
    checkouts: Checkouts,
    orders: Sequence[str],
    only: str | None,
    turns: int,
    annotators: int,
    seconds: float,
) -> Lines:
    """Time a review turn over HTTP: decide, take the next item, load its context and occurrences.

    Alone, a simulated annotator answers `noise` in each order, on a fresh import, with no pause. A team does so while
    the worker retrains: each at a practised person's pace of 1,000 decisions an hour, then at a decision a second, and
    then with no pause at all, when a turn is mostly the wait for the others.
    """
    if only != "team":
        for name, order in product(names, orders or ORDERS):
            yield from _alone(name, order, checkouts, turns)
    if only != "alone":
        for name, order in product(names, orders or ("longest", "gain")):
            yield from _team(name, order, checkouts, annotators, seconds)
