"""Times a review turn over HTTP: decide, take the next item, load its context and occurrences.

usage: review_speed.py [CORPUS...]        (default: mixed)

A simulated annotator answers `noise` 300 times in each order, on a fresh import.
"""

import sys
import time
from statistics import median, quantiles

from common import Scratch, prepared
from dechaff.services.shapes import ORDERS

TURNS = 300

for name in sys.argv[1:] or ["mixed"]:
    for order in ORDERS:
        scratch = Scratch()
        scratch.run("import", "c", prepared(name))
        with scratch.serving() as port:
            call = scratch.client(port)
            start = time.perf_counter()
            item = call("POST", "c/next", {"order": order})
            first, turns = time.perf_counter() - start, []
            while item and len(turns) < TURNS:
                start = time.perf_counter()
                call("POST", "c/decisions", {"item": item["id"], "action": "noise"})
                if item := call("POST", "c/next", {"order": order}):
                    call("GET", f"c/items/{item['id']}/context")
                    call("GET", f"c/items/{item['id']}/occurrences?limit=5")
                turns.append((time.perf_counter() - start) * 1000)
        print(
            f"{name}, {order}: median {median(turns):.1f} ms, 95th percentile {quantiles(turns, n=20)[-1]:.1f} ms, "
            f"worst {max(turns):.0f} ms; first request {first * 1000:.0f} ms"
        )
