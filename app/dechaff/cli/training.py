"""Commands that train, compare runs and run studies."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from dechaff.cli.common import IN_FILE, answer, command, open_instance, report_option, run_and_report, scheduler_option
from dechaff.learn.encoders.catalog import DEFAULT, VARIABLE, check_installed
from dechaff.learn.evaluation.report import CONDITIONS, FIGURES
from dechaff.learn.recipe import COSTS, DIMENSIONS, PROJECTIONS, SCALINGS, WEIGHTINGS
from dechaff.learn.registry import ENCODER, MODELS
from dechaff.studies.catalog import STUDIES


@command("train")
@click.argument("corpus")
@click.option("--model", help=f"One of {', '.join(MODELS)}.")
@click.option("--encoder", metavar="ID|FOLDER", help=f"For the model encoder; ${VARIABLE} or {DEFAULT} if not given.")
@click.option("--field", "fields", metavar="NAME", multiple=True, help="Read only this field or speaker. Repeatable.")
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
@click.option(
    "--group-column", metavar="NAME", help="Hold out this column's groups; else those most tied to the label."
)
@report_option
@scheduler_option
def train(
    corpus: str, model: str | None, group_column: str | None, report: Path | None, scheduler: str | None, **options: Any
) -> None:
    """Find what a classifier's accuracy owes to copies, boilerplate and groups; with no labels, say what repeats.

    An option left out is the model's own choice.
    """
    chosen = model or (ENCODER if options["encoder"] else "default")
    if chosen == ENCODER:
        check_installed()
    from dechaff.services.training import runs

    run = run_and_report(
        corpus,
        report,
        scheduler,
        lambda instance, progress: runs.train(
            instance, corpus, model=chosen, options=options, group_column=group_column, progress=progress
        ),
    )
    scores = [
        f"{name:<13}{score:.1%} {run.metric} ({_span(run.intervals[name])})" for name, score in run.scores.items()
    ]
    scores += [
        f"unseen {held.column!r}: {held.score:.1%} {run.metric} ({_span(held.interval)}), "
        f"against {held.random_score:.1%} in random folds"
        for held in run.report.groups
    ]
    scores += [f"{one.name!r} alone: {one.score:.1%} {run.metric} ({_span(one.interval)})" for one in run.report.fields]
    settings = run.report.settings
    notes = [f"Transductive: {settings['transductive']}."] if "transductive" in settings else []
    if "encoder" in settings:
        notes += [f"Encoder: {settings['encoder']}.", f"Trained on: {settings['encoder trained on']}"]
    answer(run.report.to_dict(), run.finding, *scores, *notes, *run.report.notes)


def _span(interval: list[float]) -> str:
    return " to ".join(f"{bound:.1%}" for bound in interval)


@command("compare")
@click.argument("corpus")
@click.argument("first", metavar="RUN", type=int)
@click.argument("second", metavar="RUN", type=int)
@click.option("--condition", type=click.Choice(list(CONDITIONS)), default="cleaned", help="Which predictions to take.")
def compare(corpus: str, first: int, second: int, condition: str) -> None:
    """Test whether two runs differ, on the documents that both tested."""
    from dechaff.services.training.compare import compare_runs

    comparison = compare_runs(open_instance(), corpus, first, second, condition)
    answer(comparison, comparison["finding"], *comparison["notes"], *_tables(comparison))


def _tables(comparison: dict[str, Any]) -> Iterator[str]:
    heads = "".join(f"{'run ' + str(run['id']):>9}" for run in comparison["runs"])
    yield f"\n{comparison['condition']:<32}{heads}"
    for name, sides in comparison["figures"].items():
        yield f"{FIGURES[name]:<32}" + "".join(f"{side['value']:>9.2%}" for side in sides)
    yield f"\n{'times better':<32}{heads}{'p':>9}"
    for test in comparison["tests"].values():
        counts = f"{test['first_better']:>9,}{test['second_better']:>9,}"
        p_value = "< 0.001" if test["p_value"] < 0.001 else f"{test['p_value']:.3f}"
        yield f"{test['name']:<32}{counts}{p_value:>9}  {test['mark']:<3}over {test['over']}"


_LISTED = "\b\nStudies:\n" + "\n".join(f"  {name:<18}{study.question}" for name, study in STUDIES.items())


@command("study")
@click.argument("corpus")
@click.argument("name")
@report_option
@scheduler_option
@click.option("--lexicon", type=IN_FILE, help="For orientation: a file of words in categories.")
@click.option("--positive", metavar="WORDS", help="For orientation: seed words, parted by commas.")
@click.option("--negative", metavar="WORDS", help="For orientation: their opposites.")
def study(
    corpus: str,
    name: str,
    report: Path | None,
    scheduler: str | None,
    lexicon: Path | None,
    positive: str | None,
    negative: str | None,
) -> None:
    """Run one of the papers' experiments on a corpus."""
    from dechaff.services import studies

    words = studies.Words(positive or "", negative or "", lexicon)
    run = run_and_report(
        corpus,
        report,
        scheduler,
        lambda instance, progress: studies.study(instance, corpus, name, words, progress=progress),
    )
    answer(run.report, run.finding, *(f"Transductive: {step}" for step in run.report["transductive"]))


study.epilog = _LISTED
