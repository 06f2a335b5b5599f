"""Compares 25 decisions in `gain` order with 250 in `longest`, all `noise`, and lists the first ten `leak` items.

usage: orders.py [CORPUS...]        (default: scale)

Each `leak` item is answered `noise` before the next is taken, as it would be in review.
"""

import sys
import textwrap

from common import Scratch, prepared

for name in sys.argv[1:] or ["scale"]:
    scratch = Scratch()
    scratch.run("import", "c", prepared(name))
    with scratch.serving() as port:
        call = scratch.client(port)
        for order, count in (("longest", 250), ("gain", 25), ("leak", 10)):
            made = []
            while len(made) < count and (item := call("POST", "c/next", {"order": order})):
                made.append(call("POST", "c/decisions", {"item": item["id"], "action": "noise"})["id"])
                if order == "leak" and item["labels"]:
                    label = max(item["labels"], key=item["labels"].get)
                    text = textwrap.shorten(item["text"], 90)
                    print(f"  {item['labels'][label]} of {item['documents']} {label}: {text}")
            status = call("GET", "c")
            print(f"{name}, {order}: {len(made)} decisions remove {status['tokens_removed'] / status['tokens']:.2%}")
            for decision in made:
                call("DELETE", f"c/decisions/{decision}")
