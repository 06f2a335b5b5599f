"""Run every study on the papers' corpora, and write docs/papers.md. Results already in the folder are kept."""

import argparse
import json
import os
import re
import resource
import sys
import tempfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from common import Scratch, prepared, timed
from dechaff.learn.recipe import Recipe
from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.instance import Instance
from dechaff.services.training.datasets import dataset_of
from dechaff.studies.catalog import STUDIES
from dechaff.studies.models import YANG_LIU
from dechaff.studies.runner import StudyRunner
from dechaff.util.files import write_whole
from dechaff.util.progress import silent
from papers_page import page

PAGE = Path(__file__).resolve().parents[1] / "docs" / "papers.md"
DECISIONS = 250


@cache
def corpus(name: str, pool: bool, decisions: int) -> Scratch:
    """Import a corpus. The pool is `scale` less its labels; the decisions are simulated, and all `noise`."""
    scratch = Scratch()
    scratch.run("import", name, prepared(name))
    if pool:
        rows = map(json.loads, prepared("scale").read_bytes().splitlines())
        unlabelled = scratch.folder / "scale.jsonl"
        unlabelled.write_text("".join(json.dumps({"id": row["id"], "text": row["text"]}) + "\n" for row in rows))
        scratch.run("import", name, unlabelled)
    if decisions:
        with scratch.serving() as port:
            call = scratch.client(port)
            for _ in range(decisions):
                if item := call("POST", f"{name}/next", {"order": "longest"}):
                    call("POST", f"{name}/decisions", {"item": item["id"], "action": "noise", "confirm": True})
    return scratch


def study(on: str, name: str) -> dict[str, Any]:
    cleaning = name == "cleaning"
    scratch = corpus(on, on == "polarity" and not cleaning, DECISIONS * cleaning)
    options = ["--lexicon", next(prepared("general-inquirer").glob("*.csv"))] if STUDIES[name].takes_words else []
    before = processor_seconds()
    done = scratch.run("study", on, name, *options, "--json")
    used = {"seconds": done.seconds, "processor": processor_seconds() - before, "peak_gb": done.peak_gb}
    return json.loads(done.output) | {"used": used | {"cores": os.cpu_count()}}


def reuters_as_imported() -> dict[str, Any]:
    """Published figures leave copies in, so the targets are measured that way. Studies leave them out."""
    data = dataset_of(take_snapshot(Instance(corpus("reuters", False, 0).folder / "instance"), "reuters"))
    trials = {name: Recipe(name) for name in YANG_LIU}
    return {name: result.figures for name, result in StudyRunner(data, "imported").run(trials, silent).items()}


def few_labels() -> dict[str, Any]:
    """Return the accuracies of `thesis` and `tsvm` that `tsvm.py` prints, by kind of draw."""
    printed = timed(sys.executable, Path(__file__).with_name("tsvm.py")).output
    at_random, by_class, _ = re.findall(r"thesis ([\d.]+)%, tsvm ([\d.]+)%", printed)
    return {"at random": list(map(float, at_random)), "by class": list(map(float, by_class))}


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


RUNS: dict[str, Callable[[], dict[str, Any]]] = {name: partial(study, "polarity", name) for name in STUDIES} | {
    "reuters": partial(study, "reuters", "models"),
    "few-labels": few_labels,
    "reuters-imported": reuters_as_imported,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir()) / "dechaff-papers")
    parser.add_argument("--only", nargs="*", choices=RUNS, default=RUNS, help="run just these; with none, only write")
    arguments = parser.parse_args()
    for name in arguments.only:
        if not (path := arguments.folder / f"{name}.json").exists():
            print(f"Running {name}", flush=True)
            write_whole(path, [json.dumps(RUNS[name]()).encode()])
    found = {path.stem: json.loads(path.read_bytes()) for path in arguments.folder.glob("*.json")}
    write_whole(PAGE, [page(found, DECISIONS).encode()])
    print(f"Wrote {PAGE}")
