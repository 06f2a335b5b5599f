"""Runs every study on the papers' corpora, and fills in papers.md.jinja."""

import json
import os
import re
import tempfile
import textwrap
from collections.abc import Callable, Sequence
from functools import cache, partial, reduce
from operator import getitem
from pathlib import Path
from typing import Any

import click
from jinja2 import Environment, StrictUndefined

from benchmarks.harness import ROOT, Lines, Scratch, case, prepared, read_rows, table, write_rows
from benchmarks.models import transduction
from dechaff.learn.recipe import Recipe
from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.training.datasets import dataset_of
from dechaff.studies.catalog import STUDIES
from dechaff.studies.models import YANG_LIU
from dechaff.studies.runner import StudyRunner
from dechaff.util.files import write_whole
from dechaff.util.progress import silent

DECISIONS = 250


@cache
def corpus(name: str, pool: bool, decisions: int) -> Scratch:
    """Import a corpus. The pool is `scale` less its labels; the decisions are simulated, and all `noise`."""
    scratch = Scratch.holding(name, corpus=name)
    if pool:
        rows = ({"id": row["id"], "text": row["text"]} for row in read_rows(prepared("scale")))
        scratch.run("import", name, write_rows(scratch.folder / "scale.jsonl", rows))
    scratch.answer_noise("longest", decisions)
    return scratch


def study(on: str, name: str) -> dict[str, Any]:
    cleaning = name == "cleaning"
    scratch = corpus(on, on == "polarity" and not cleaning, DECISIONS * cleaning)
    options = ["--lexicon", next(prepared("general-inquirer").glob("*.csv"))] if STUDIES[name].takes_words else []
    done = scratch.run("study", on, name, *options, "--json")
    used = {"seconds": done.seconds, "processor": done.processor, "peak_gb": done.peak_gb}
    return json.loads(done.value) | {"used": used | {"cores": os.cpu_count()}}


def reuters_as_imported() -> dict[str, Any]:
    """Published figures leave copies in, so the targets are measured that way. Studies leave them out."""
    with corpus("reuters", False, 0).opened() as instance:
        runner = StudyRunner(dataset_of(take_snapshot(instance, "reuters")), "imported")
        results = runner.run({name: Recipe(name) for name in YANG_LIU}, silent)
    return {name: result.figures for name, result in results.items()}


def few_labels() -> dict[str, Any]:
    """Return the mean accuracies of `thesis` and `tsvm` in percent, by kind of draw."""
    draws = zip(("at random", "by class"), transduction("polarity", 10), strict=False)
    return {draw: [round(100 * row.mean().item(), 1) for row in rows[:2]] for draw, (_, _, rows) in draws}


RUNS: dict[str, Callable[[], dict[str, Any]]] = {name: partial(study, "polarity", name) for name in STUDIES} | {
    "reuters": partial(study, "reuters", "models"),
    "few-labels": few_labels,
    "reuters-imported": reuters_as_imported,
}


def page(found: dict[str, Any]) -> str:
    def figure(name: str, *path: str | int, form: str = "") -> str:
        return format(reduce(getitem, path, found[name]["figures"]), form) if name in found else "not run"

    def scores(name: str, setting: str, *values: object) -> str:
        """One setting has its interval. `values` fill in several."""
        if name not in found:
            return "not run"
        first, *others = [found[name]["figures"]["results"][setting.format(value)] for value in values or [""]]
        shown = ", ".join(f"{100 * result['score']:.1f}" for result in (first, *others))
        return shown if others else f"{shown} ± {50 * (first['high'] - first['low']):.1f}"

    def shared_words(at: int, **theirs: str) -> int:
        groups = [block["groups"] for block in found["learning-curve"]["blocks"] if block["type"] == "words"][at]
        return sum(word["word"] in theirs[group["name"]].split() for group in groups for word in group["words"])

    def wrapped(text: str) -> str:
        fill = partial(textwrap.fill, width=120, subsequent_indent="> " * (text[0] == ">"), break_on_hyphens=False)
        return text if text[0] in "|-" else fill(text)

    jinja = Environment(line_statement_prefix="%%", undefined=StrictUndefined)
    jinja.tests["ending"] = str.endswith
    jinja.globals.update(
        figure=figure, scores=scores, shared_words=shared_words, head=lambda *h: "\n".join(table(h, []))
    )
    template = jinja.from_string(Path(__file__).with_suffix(".md.jinja").read_text("utf-8"))
    text = template.render(found=found, studies=list(STUDIES), decisions=DECISIONS)
    # Jinja drops the empty line after the loop that ends a table.
    return "\n\n".join(map(wrapped, re.split(r"\n\n|(?<=\|)\n(?!\|)", text.strip()))) + "\n"


@case(choices=RUNS)
@click.option("--folder", type=Path, default=Path(tempfile.gettempdir()) / "dechaff-papers", help="Keeps the results.")
@click.option("--page", "written", type=Path, default=ROOT / "docs" / "papers.md")
@click.option("--run/--no-run", default=True, help="Or else only write the page.")
def papers(names: Sequence[str], folder: Path, written: Path, run: bool) -> Lines:
    """Run the studies, and write the page that compares them with the papers. Results in the folder are kept."""
    for name in names:
        if run and not (path := folder / f"{name}.json").exists():
            yield f"Running {name}"
            write_whole(path, [json.dumps(RUNS[name]()).encode()])
    found = {path.stem: json.loads(path.read_bytes()) for path in folder.glob("*.json")}
    write_whole(written, [page(found).encode()])
    yield f"Wrote {written}"
