"""The table of cases. Each is a command that yields the lines to print."""

import pkgutil
import sys
from collections.abc import Iterable

import click

from benchmarks.harness import ROOT

CASES = {
    "import": ("speed:importing", "`import` and a first `queue`, beside a plain suffix array"),
    "turn": ("turn:turn", "a review turn over HTTP, alone and in a team"),
    "report": ("speed:report", "`train`, beside a scikit-learn cross-validation"),
    "again": ("retrain:again", "the next Retrain after a few decisions, beside the first"),
    "classes": ("retrain:classes", "`train` with 200 and 1,000 classes, beside one scikit-learn fit"),
    "memory": ("retrain:memory", "the peak memory of `train` on ten times `mixed`"),
    "everything": ("everything:everything", "every feature through each interface, on unlike corpora"),
    "scale": ("scale:scale", "`import` of large and awkward corpora, beside ordinary ones"),
    "generate": ("scale:generate", "nothing: it writes those corpora, for other cases"),
    "readers": ("formats:readers", "documents a second for each reader"),
    "writers": ("formats:writers", "documents a second for each writer"),
    "wide": ("records:wide", "each writer's time and memory for rows with columns of their own"),
    "as-imported": ("records:as_imported", "`import`, `export` and `apply` of chats"),
    "apply": ("formats:apply", "`apply` with 1,000 rules, alone and on Dask workers"),
    "copies": ("copies:copies", "planted near copies that are grouped, and false ones"),
    "crowds": ("copies:crowds", "the time to find copies where most documents share text"),
    "overlap": ("overlap:planted", "test rows planted in training that are found, and others"),
    "overlap-speed": ("overlap:speed", "`overlap` beside a Python set of 13-grams, and on ten times the training side"),
    "orders": ("review:orders", "the noise removed for each decision, by order"),
    "patterns": ("patterns:patterns", "what patterns remove from posts and reviews, and offer in prose"),
    "suggestions": ("review:suggestions", "how often a hint is given, and is right"),
    "refusals": ("review:refusals", "decisions refused because a colleague came first"),
    "overview": ("review:overview", "the time of the overview, team progress and a hint"),
    "serving": ("server:serving", "time, open files and memory of a crowded server"),
    "corpora": ("corpora:corpora", "the memory of commands and pages for many corpora, beside one"),
    "faults": ("server:faults", "what is lost when the server and its worker are killed"),
    "accuracy": ("models:accuracy", "a model's accuracy, beside scikit-learn and NBSVM"),
    "leaks": ("leaks:leaks", "the fall to `stripped` with no decision made, beside scikit-learn's stripping"),
    "tsvm": ("models:tsvm", "the transductive SVM's gain and time"),
    "lsa": ("models:lsa", "LSA's time and variance, beside `TruncatedSVD`"),
    "intervals": ("intervals:intervals", "how often the 95% intervals hold the true figure"),
    "labelling": ("labels:labelling", "accuracy from chosen labels, beside random ones"),
    "suspects": ("labels:suspects", "wrong labels that are missed, beside cleanlab"),
    "renaming": ("labels:renaming", "merging labels in a large corpus, by API and by command"),
    "shares": ("labels:shares", "the error of a batch's estimated label shares"),
    "predict": ("labels:predict", "a saved model's speed, beside scikit-learn's"),
    "papers": ("papers:papers", "the studies beside the papers; writes that section of docs/figures.md"),
}


class Cases(click.Group):
    """Loads only the case that runs, so that another's libraries add nothing to the memory measured."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return pkgutil.resolve_name(f"benchmarks.{CASES[cmd_name][0]}") if cmd_name in CASES else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Cases"):
            formatter.write_dl([(name, measures) for name, (_, measures) in CASES.items()])


@click.group(
    cls=Cases,
    invoke_without_command=True,
    subcommand_metavar="CASE [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 120},
)
@click.pass_context
def main(context: click.Context) -> list[str]:
    """Measure this checkout. A corpus is the name of a public one in ../shared, or a path."""
    return [context.get_help()]


@main.result_callback()
def show(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(line)


if __name__ == "__main__":
    sys.path.insert(0, str(ROOT / "app"))
    main()
