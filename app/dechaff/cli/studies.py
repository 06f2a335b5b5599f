"""The command that runs a study."""

from pathlib import Path

import click

from dechaff.cli.common import answer, command, open_instance, progress_line
from dechaff.errors import check_choice
from dechaff.files import write_whole
from dechaff.studies.catalog import STUDIES

_LISTED = "\b\nStudies:\n" + "\n".join(f"  {name:<18}{study.question}" for name, study in STUDIES.items())


@command("study")
@click.argument("corpus")
@click.argument("name")
@click.option("--report", type=click.Path(dir_okay=False, path_type=Path), help="Write it to .html, .json or .csv.")
@click.option(
    "--lexicon",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="For orientation: a file of words in categories.",
)
@click.option("--positive", metavar="WORDS", help="For orientation: seed words, parted by commas.")
@click.option("--negative", metavar="WORDS", help="For orientation: their opposites.")
def study(
    corpus: str, name: str, report: Path | None, lexicon: Path | None, positive: str | None, negative: str | None
) -> None:
    """Run one of the papers' experiments on a corpus."""
    from dechaff.services import runs, studies, studying

    suffix = report.suffix.lower().lstrip(".") if report else "json"
    check_choice("report format", suffix, runs.FORMATS)
    words = studies.Words(positive or "", negative or "", lexicon)
    with progress_line() as progress:
        run = studying.study(open_instance(), corpus, name, words, progress=progress)
    if report:
        write_whole(report, [runs.render(run, suffix)])
    answer(run.report, run.finding, *(f"Transductive: {step}" for step in run.report["transductive"]))


study.epilog = _LISTED
