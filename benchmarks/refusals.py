"""Counts the decisions that are refused because a colleague settled the item first.

usage: refusals.py [CORPUS...] [--orders ORDER...] [--seeds N] [--double-share SHARE]
       (default: demo sms-spam bbc-news)

Three simulated annotators take 2, 5 and 15 seconds an item on average, on a simulated clock. They work until the queue
is empty, or for 600 decisions. Each draws an action that suits the item: see `MIX`. One who is told to wait asks again
after 3 seconds; "waits" counts such spells, and "waiting" is their share of the annotators' time.
"""

import argparse
import heapq
import random
import shutil
from collections import Counter

from common import Scratch, prepared
from dechaff.errors import ConflictError
from dechaff.services import demo
from dechaff.services.accounts import users
from dechaff.services.instance import Instance
from dechaff.services.review.decisions import decide
from dechaff.services.review.policies import set_policy
from dechaff.services.review.queue import next_item
from dechaff.services.shapes import ORDERS

SECONDS = (2, 5, 15)
POLL_SECONDS = 3
MAX_DECISIONS = 600
MIX = {
    "copies": {"keep-one": 75, "remove": 10, "relevant": 5, "ignore": 10},
    "passage": {"noise": 45, "relevant": 35, "remove": 5, "keep-one": 5, "ignore": 10},
    "region": {"noise": 70, "relevant": 25, "ignore": 5},
}


def simulate(instance: Instance, corpus: str, order: str, seed: int, most: int = MAX_DECISIONS) -> Counter[str]:
    rng, tally = random.Random(seed), Counter[str]()
    people = [users.add_user(instance, f"simulated-{pace}").id for pace in SECONDS]
    due = sorted((rng.random(), user, pace, None, False) for user, pace in zip(people, SECONDS, strict=True))
    while due and tally["decisions"] < most:
        now, user, pace, item, waited = heapq.heappop(due)
        if item:
            (action,) = rng.choices(*zip(*MIX[item.kind].items(), strict=True))
            tally["decisions"] += 1
            try:
                decide(instance, corpus, action, item=item.id, user_id=user, confirm=True)
            except ConflictError:
                tally.update(["refused", f"refused {pace}"])
            tally[f"decisions {pace}"] += 1
        offer = next_item(instance, corpus, user, order)
        if offer.item or offer.retry_after is not None:
            seconds = pace * rng.uniform(0.5, 1.5) if offer.item else POLL_SECONDS
            tally["working" if offer.item else "waiting"] += seconds
            tally["waits"] += not offer.item and not waited
            heapq.heappush(due, (now + seconds, user, pace, offer.item, not offer.item))
    return tally


def in_words(tally: Counter[str]) -> str:
    slowest = tally[f"refused {SECONDS[-1]}"] / max(tally[f"decisions {SECONDS[-1]}"], 1)
    return (
        f"{tally['refused']} of {tally['decisions']} refused, {tally['refused'] / tally['decisions']:.1%} "
        f"({slowest:.1%} of the slowest's); {tally['waits']} waits, "
        f"waiting {tally['waiting'] / (tally['waiting'] + tally['working']):.1%}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", nargs="*", default=["demo", "sms-spam", "bbc-news"])
    parser.add_argument("--orders", nargs="+", choices=ORDERS, default=ORDERS)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--double-share", type=float, default=0.0)
    asked = parser.parse_args()
    for name in asked.corpora:
        scratch, everything = Scratch(), Counter[str]()
        if name == "demo":
            demo.set_up(imported := Instance(scratch.folder / "instance"))
            imported.db.close()
        else:
            scratch.run("import", demo.CORPUS, prepared(name))
        for order in asked.orders:
            tally = Counter[str]()
            for seed in range(asked.seeds):
                instance = Instance(shutil.copytree(scratch.folder / "instance", scratch.folder / f"{order}-{seed}"))
                set_policy(instance, demo.CORPUS, double_share=asked.double_share)
                tally += simulate(instance, demo.CORPUS, order, seed)
                instance.db.close()
            print(f"{name}, {order}: {in_words(tally)}", flush=True)
            everything += tally
        print(f"{name}, all: {in_words(everything)}", flush=True)
