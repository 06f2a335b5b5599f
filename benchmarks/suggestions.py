"""How often a hint is given, and how often it is right, for simulated annotators working in `gain` order.

usage: suggestions.py [CORPUS...]        (default: three sets of web pages, 20news and scale)

Before each decision the hint is asked for, and so is the commonest action so far. No annotator sees either.

On web pages, the annotator compares up to 20 occurrences with the published gold text: `noise` if at most a fifth of
their words are in it, `relevant` if nine tenths are, and otherwise `ignore`. On other corpora it goes by the labels,
which hints never see: `noise` for a passage in five or more documents of which nine tenths share a label, else
`relevant`. It keeps one of every group of copies.
"""

import json
import re
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from difflib import SequenceMatcher
from pathlib import Path
from statistics import mean, median

from common import prepared
from dechaff.services.accounts.users import add_user
from dechaff.services.corpus.export import cleaned_documents
from dechaff.services.corpus.importing import import_files
from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.instance import Instance
from dechaff.services.review.card import occurrences
from dechaff.services.review.decisions import decide
from dechaff.services.review.queue import next_item
from dechaff.services.review.turn import suggest
from dechaff.services.shapes import Item

DECISIONS = 200
CORPORA = ["cleanportaleval-paired", "big9-2005-paired", "big9-2013-paired", "20news", "scale"]
WORD = re.compile(r"\w+")

Annotator = Callable[[Item], str]


def by_gold_text(instance: Instance, gold: dict[str, str]) -> Annotator:
    wanted = {}
    for page in cleaned_documents(take_snapshot(instance, "c")):
        ours, theirs = ([word.lower() for word in WORD.findall(text)] for text in (page.text, gold[page.id]))
        runs = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
        inside = {at for run in runs if run.size >= 3 for at in range(run.a, run.a + run.size)}
        wanted[page.id] = [(word.start(), at in inside) for at, word in enumerate(WORD.finditer(page.text))]

    def annotator(item: Item) -> str:
        places = occurrences(instance, "c", item.id, limit=20)[1]
        share = mean([kept for o in places for at, kept in wanted[o.document] if o.start <= at < o.end] or [0])
        return "ignore" if item.kind == "copies" or 0.2 < share < 0.9 else "noise" if share <= 0.2 else "relevant"

    return annotator


def by_labels(item: Item) -> str:
    if item.kind == "copies":
        return "keep-one"
    return (
        "noise" if item.documents >= 5 and max(item.labels.values(), default=0) >= 0.9 * item.documents else "relevant"
    )


def measure(path: Path, instance: Instance) -> str:
    paired = (path / "gold.json").exists()
    import_files(instance, "c", [path / "pages" if paired else path])
    annotator = by_gold_text(instance, json.loads((path / "gold.json").read_text())) if paired else by_labels
    user, made, seconds = add_user(instance, "simulated").id, Counter[str](), []
    hinted = right = commonest_there = commonest = 0
    while made.total() < DECISIONS and (item := next_item(instance, "c", user, "gain").item):
        start = time.perf_counter()
        hint = suggest(instance, "c", item.id)
        seconds.append(time.perf_counter() - start)
        action = annotator(item)
        guessed = action == max(made, key=made.__getitem__, default=None)
        commonest += guessed
        if hint:
            hinted, right, commonest_there = hinted + 1, right + (hint.action == action), commonest_there + guessed
        decide(instance, "c", action, item=item.id, user_id=user, confirm=True)
        made[action] += 1
    shares = hinted / made.total(), right / max(hinted, 1), commonest_there / max(hinted, 1), commonest / made.total()
    figures = "".join(f"{share:12.0%}" for share in shares)
    answers = ", ".join(f"{count} {action}" for action, count in made.most_common())
    return f"{made.total():9}{figures}{median(seconds) * 1000:11.1f}  {answers}"


if __name__ == "__main__":
    print(f"{'':57}commonest action is right")
    print(f"{'':24}decisions      hinted       right   on hinted      on all  median ms  answers")
    for name in sys.argv[1:] or CORPORA:
        with tempfile.TemporaryDirectory() as folder:
            print(f"{Path(name).stem:24}{measure(prepared(name), Instance(Path(folder)))}", flush=True)
