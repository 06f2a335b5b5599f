"""Import and the report. They use only the command and the API, so they can time any checkout."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import median

import click

from benchmarks import peers
from benchmarks.harness import ROOT, Lines, Scratch, Timed, case, in_turns, prepared, with_peer

Checkouts = dict[str, Path]
OURS = "this checkout"


def _checkouts(_context: click.Context, _parameter: click.Parameter, others: Sequence[Path]) -> Checkouts:
    for path in others:
        if not (path / "app" / "dechaff").is_dir():
            raise click.BadParameter(f"{path} has no app/dechaff.")
    return {OURS: ROOT} | {str(path): path.resolve() for path in others}


against = click.option(
    "--against", "checkouts", type=Path, multiple=True, callback=_checkouts, help="Time this other checkout too."
)


def _compared(name: str, runs: dict[str, list[list[Timed[str]]]]) -> Lines:
    """An entrant's run is one or more commands. Times are the medians of their sums, and memory is the first's peak."""
    clock = {who: median(sum(step.seconds for step in run) for run in own) for who, own in runs.items()}
    for who, own in runs.items():
        processor = median(sum(step.processor for step in run) for run in own)
        queue = f"queue {median(run[1].seconds for run in own):.2f} s, " if own[0][1:] else ""
        ratio = f"; {OURS} is {clock[who] / clock[OURS]:.2f} times as fast" * (who != OURS)
        peak = max(run[0].peak_gb for run in own)
        yield f"{name}, {who}: {clock[who]:.2f} s ({queue}processor {processor:.2f} s), {peak:.2f} GB{ratio}"


@case("mixed")
@against
@with_peer
@click.option("--rounds", default=3)
def importing(names: Sequence[str], checkouts: Checkouts, peer: bool, rounds: int) -> Lines:
    """Time `import` and a first `queue` of JSON Lines, in turns with the plain way to a suffix array."""

    def run(checkout: Path, path: Path) -> list[Timed[str]]:
        scratch = Scratch(checkout)
        return [scratch.run("import", "c", path), scratch.run("queue", "c", "--kind", "passage", "--limit", 1)]

    for name in names:
        entrants = {who: partial(run, checkout, prepared(name)) for who, checkout in checkouts.items()}
        if peer:
            entrants["plain-repeats"] = lambda name=name: [peers.suffix_array(prepared(name))]
        yield from _compared(name, in_turns(entrants, rounds))


@case("scale")
@against
@with_peer
@click.option("--rounds", default=1)
@click.option("--decisions", default=25, help="Simulated `noise` decisions, which give the cleaned condition its text.")
def report(names: Sequence[str], checkouts: Checkouts, peer: bool, rounds: int, decisions: int) -> Lines:
    """Time the default model's whole report and the saved model, beside one scikit-learn cross-validation."""

    def run(checkout: Path, name: str) -> list[Timed[str]]:
        scratch = Scratch.holding(name, checkout)
        scratch.answer_noise("gain", decisions)
        return [scratch.run("train", "c")]

    for name in names:
        entrants = {who: partial(run, checkout, name) for who, checkout in checkouts.items()}
        if peer:
            entrants["the pipeline"] = lambda name=name: [peers.cross_validation(prepared(name))]
        yield from _compared(name, in_turns(entrants, rounds))
