"""Times a review turn over HTTP: decide, take the next item, load its context and occurrences.

usage: review_speed.py [CORPUS...] [--orders ORDER...] [--only alone|team]        (default: mixed)

Alone, a simulated annotator answers `noise` 300 times in each order, on a fresh import, with no pause.
In a team, 20 do so while the worker retrains: each at a practised person's pace of 1,000 decisions an hour, then at
a decision a second, and then with no pause at all, when a turn is mostly the wait for the 19 others.
"""

import argparse
import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice
from statistics import median, quantiles

from common import Client, Scratch, prepared
from dechaff.services.accounts import users
from dechaff.services.instance import Instance
from dechaff.services.jobs import jobs
from dechaff.services.shapes import ORDERS
from dechaff.services.training import runs

TURNS = 300
ANNOTATORS = 20
TEAM_SECONDS = 20
PACES = {"1,000 decisions an hour": 3.6, "a decision a second": 1, "no pause": 0}


def turns(call: Client, order: str) -> Iterator[float]:
    """Yield the milliseconds of the first request, and then of each turn."""
    start = time.perf_counter()
    item = call("POST", "c/next", {"order": order})
    yield (time.perf_counter() - start) * 1000
    while item:
        start = time.perf_counter()
        # In a team, another's decision may have settled the item meanwhile.
        call("POST", "c/decisions", {"item": item["id"], "action": "noise"}, allow=409)
        if item := call("POST", "c/next", {"order": order}):
            call("GET", f"c/items/{item['id']}/context")
            call("GET", f"c/items/{item['id']}/occurrences?limit=5")
        yield (time.perf_counter() - start) * 1000


def summary(taken: list[float]) -> str:
    return (
        f"median {median(taken):.1f} ms, 95th percentile {quantiles(taken, n=20)[-1]:.1f} ms, worst {max(taken):.0f} ms"
    )


def alone(scratch: Scratch, port: int, order: str) -> Iterator[str]:
    first, *taken = islice(turns(scratch.client(port), order), TURNS + 1)
    yield f"alone: {summary(taken)}; first request {first:.0f} ms"


def annotate(mine: Iterator[float], pace: float, seed: int) -> list[float]:
    """Turns start `pace` seconds apart on average, and never before the last has ended."""
    rng, taken = random.Random(seed), []
    end, due = time.monotonic() + TEAM_SECONDS, time.monotonic() + rng.uniform(0, pace)
    while (due := max(due, time.monotonic())) < end:
        time.sleep(max(0, due - time.monotonic()))
        if (turn := next(mine, None)) is None:
            break
        taken.append(turn)
        due += rng.uniform(0.5, 1.5) * pace
    return taken


def team(scratch: Scratch, port: int, order: str) -> Iterator[str]:
    instance, everyone = Instance(scratch.folder / "instance"), []
    for number in range(ANNOTATORS):
        token = users.new_token(instance, users.add_user(instance, f"simulated-{number}"))
        everyone.append(turns(Client(port, token), order))
        next(everyone[-1])
    for name, pace in PACES.items():
        job = runs.start(instance, "c")
        while jobs.get_job(instance, job.id).state == "waiting":
            time.sleep(0.1)
        with ThreadPoolExecutor(ANNOTATORS) as pool:
            taken = list(chain(*pool.map(annotate, everyone, [pace] * ANNOTATORS, range(ANNOTATORS))))
        state = jobs.get_job(instance, job.id).state
        yield (
            f"{ANNOTATORS} annotators, {name}: {summary(taken)}; "
            f"{len(taken) / TEAM_SECONDS:.0f} turns a second; "
            f"the retrain {'ran throughout' if state == 'running' else f'was {state} before the end'}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", nargs="*", default=["mixed"])
    parser.add_argument("--orders", nargs="+", choices=ORDERS, help="default: all alone, longest and gain in a team")
    parser.add_argument("--only", choices=["alone", "team"])
    asked = parser.parse_args()
    for name in asked.corpora:
        for measure, orders in ((alone, ORDERS), (team, ("longest", "gain"))):
            for order in asked.orders or orders if asked.only in (None, measure.__name__) else ():
                scratch = Scratch()
                scratch.run("import", "c", prepared(name))
                with scratch.serving() as port:
                    for line in measure(scratch, port, order):
                        print(f"{name}, {order}, {line}", flush=True)
