"""Commands that train and report."""

from pathlib import Path
from typing import Any

import click

from dechaff.cli.common import answer, command
from dechaff.cli.options import report_option, scheduler_option
from dechaff.cli.reporting import run_and_report
from dechaff.encoding.catalog import DEFAULT, VARIABLE, check_installed
from dechaff.learn.recipe import COSTS, DIMENSIONS, PROJECTIONS, SCALINGS, WEIGHTINGS
from dechaff.learn.registry import ENCODER, MODELS


@command("train")
@click.argument("corpus")
@click.option("--model", help=f"One of {', '.join(MODELS)}.")
@click.option("--encoder", metavar="ID|FOLDER", help=f"For the model encoder; ${VARIABLE} or {DEFAULT} if not given.")
@click.option("--weighting", metavar="|".join(WEIGHTINGS), help="What a word's count becomes.")
@click.option("--min-df", metavar="N", help="Keep words that at least N documents hold.")
@click.option("--pairs/--no-pairs", default=None, help="Count pairs of neighbouring words too.")
@click.option("--negation/--no-negation", default=None, help="Mark the words after an English negation.")
@click.option("--projection", metavar="|".join(PROJECTIONS), help="Turn the words into components.")
@click.option("--dimensions", metavar="N", help=f"How many components; {DIMENSIONS} if not given.")
@click.option("--keep-words", is_flag=True, default=None, help="Add the components to the words.")
@click.option("--scaling", metavar="|".join(SCALINGS), help="Of the components, or else of the words.")
@click.option("--unit-length/--no-unit-length", default=None, help="Give every document's vector length 1.")
@click.option("--cost", metavar="|".join([*COSTS, "NUMBER"]), help="An SVM's C.")
@click.option("--transductive/--no-transductive", default=None, help="Let the feature steps see test text.")
@report_option
@scheduler_option
def train(corpus: str, model: str | None, report: Path | None, scheduler: str | None, **options: Any) -> None:
    """Cross-validate a model before and after cleaning. An option left out is the model's own choice."""
    chosen = model or (ENCODER if options["encoder"] else "default")
    if chosen == ENCODER:
        check_installed()
    from dechaff.services import training

    run = run_and_report(
        corpus,
        report,
        scheduler,
        lambda instance, progress: training.train(instance, corpus, model=chosen, options=options, progress=progress),
    )
    scores = [
        f"{name:<13}{score:.1%} {run.metric} ({' to '.join(f'{bound:.1%}' for bound in run.intervals[name])})"
        for name, score in run.scores.items()
    ]
    settings = run.report["settings"]
    notes = [f"Transductive: {settings['transductive']}."] if "transductive" in settings else []
    if "encoder" in settings:
        notes += [f"Encoder: {settings['encoder']}.", f"Trained on: {settings['encoder trained on']}"]
    answer(run.report, run.finding, *scores, *notes, *run.report["notes"])
