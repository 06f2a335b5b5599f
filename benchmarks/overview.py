"""Times the overview's plot and forecast, the team's progress and a hint, after 10,000 decisions.

usage: overview.py [CORPUS]        (default: mixed)

The simulated decisions fall on seeded, random open passages.
"""

import random
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from common import prepared
from dechaff.services.corpus.importing import import_files
from dechaff.services.instance import Instance
from dechaff.services.review.decisions import MAX_AT_ONCE, decide_many
from dechaff.services.review.progress import outlook, progress
from dechaff.services.review.queue import list_items
from dechaff.services.review.turn import suggest
from dechaff.services.shapes import Filter
from dechaff.services.view.session import viewing


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


with tempfile.TemporaryDirectory() as folder:
    instance, rng = Instance(Path(folder)), random.Random(0)
    import_files(instance, "c", [prepared(sys.argv[1] if sys.argv[1:] else "mixed")])
    for action in ["noise", "relevant", "noise", "ignore", "noise"] * 2:
        with viewing(instance, "c") as (view, _):
            passages = view.items.of_kind("passage")
            ids = view.items.ids[passages][view.open()[passages]].tolist()
        decide_many(instance, "c", action, rng.sample(ids, min(len(ids), MAX_AT_ONCE)))
    items = list_items(instance, "c", "gain", Filter("passage"), limit=100)[1]
    hints = [milliseconds(suggest, instance, "c", item.id) for item in items]
    print(
        f"overview {milliseconds(outlook, instance, 'c'):.0f} ms, team {milliseconds(progress, instance, 'c'):.0f} ms"
    )
    print(f"hint: median {median(hints):.1f} ms, first {hints[0]:.0f} ms")
    print(f"after {outlook(instance, 'c').status.decisions:,} decisions")
