"""Runs every study on the papers' corpora, and fills in papers.md.jinja as a section of the page of figures."""

import json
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

from benchmarks.harness import ROOT, Lines, Scratch, case, prepared, read_rows, write_rows
from dechaff.studies.catalog import STUDIES
from dechaff.util.files import write_whole

DECISIONS = 250
HEADING = "## Beside the papers"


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
    found: dict[str, Any] = json.loads(scratch.run("study", on, name, *options, "--json").value)
    return found


RUNS: dict[str, Callable[[], dict[str, Any]]] = {
    **{name: partial(study, "polarity", name) for name in STUDIES if name not in ("lsa", "models")},
    "reuters": partial(study, "reuters", "models"),
}


def section(found: dict[str, Any]) -> str:
    def figure(name: str, *path: str | int, form: str = "") -> str:
        return format(reduce(getitem, path, found[name]["figures"]), form) if name in found else "not run"

    def scores(name: str, setting: str, *values: object) -> str:
        """One setting has its interval. `values` fill in several."""
        if name not in found:
            return "not run"
        first, *others = [found[name]["figures"]["results"][setting.format(value)] for value in values or [""]]
        shown = ", ".join(f"{100 * result['score']:.1f}" for result in (first, *others))
        return shown if others else f"{shown} ± {50 * (first['high'] - first['low']):.1f}"

    def wrapped(text: str) -> str:
        return text if text[0] == "|" else textwrap.fill(text, width=120, break_on_hyphens=False)

    jinja = Environment(line_statement_prefix="%%", undefined=StrictUndefined)
    jinja.tests["ending"] = str.endswith
    jinja.globals.update(figure=figure, scores=scores)
    template = jinja.from_string(Path(__file__).with_suffix(".md.jinja").read_text("utf-8"))
    text = template.render(found=found, heading=HEADING, decisions=DECISIONS)
    # Jinja drops the empty line after the loop that ends a table.
    return "\n\n".join(map(wrapped, re.split(r"\n\n|(?<=\|)\n(?!\|)", text.strip()))) + "\n"


@case(choices=RUNS)
@click.option("--folder", type=Path, default=Path(tempfile.gettempdir()) / "dechaff-papers", help="Keeps the results.")
@click.option("--page", "written", type=Path, default=ROOT / "docs" / "figures.md")
@click.option("--run/--no-run", default=True, help="Or else only write the section.")
def papers(names: Sequence[str], folder: Path, written: Path, run: bool) -> Lines:
    """Run the studies, and rewrite the section that compares them with the papers. Results in the folder are kept."""
    for name in names:
        if run and not (path := folder / f"{name}.json").exists():
            yield f"Running {name}"
            write_whole(path, [json.dumps(RUNS[name]()).encode()])
    found = {path.stem: json.loads(path.read_bytes()) for path in folder.glob("*.json")}
    before, _, old = written.read_text("utf-8").partition(HEADING)
    _, following, after = old.partition("\n## ")
    write_whole(written, [(before + section(found) + following + after).encode()])
    yield f"Wrote {written}"
