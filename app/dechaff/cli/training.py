"""Commands that train and report."""

from pathlib import Path

import click

from dechaff.cli.common import answer, command, open_instance, progress_line
from dechaff.errors import check_choice
from dechaff.files import write_whole


@command("train")
@click.argument("corpus")
@click.option("--model", default="default", help="The model's name.")
@click.option("--report", type=click.Path(dir_okay=False, path_type=Path), help="Write it to .html, .json or .csv.")
def train(corpus: str, model: str, report: Path | None) -> None:
    """Cross-validate a model before and after cleaning."""
    from dechaff.services import runs, training

    suffix = report.suffix.lower().lstrip(".") if report else "json"
    check_choice("report format", suffix, runs.FORMATS)
    with progress_line() as progress:
        run = training.train(open_instance(), corpus, model=model, progress=progress)
    if report:
        write_whole(report, [runs.render(run, suffix)])
    answer(run.report, run.finding, *(f"{name:<13}{score:.1%} {run.metric}" for name, score in run.scores.items()))
