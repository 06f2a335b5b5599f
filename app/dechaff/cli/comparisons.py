"""The command that compares two runs."""

from collections.abc import Iterator
from typing import Any

import click

from dechaff.cli.common import answer, command, open_instance
from dechaff.learn.figures import FIGURES
from dechaff.learn.registry import CONDITIONS


@command("compare")
@click.argument("corpus")
@click.argument("first", metavar="RUN", type=int)
@click.argument("second", metavar="RUN", type=int)
@click.option("--condition", type=click.Choice(list(CONDITIONS)), default="cleaned", help="Which predictions to take.")
def compare(corpus: str, first: int, second: int, condition: str) -> None:
    """Test whether two runs differ, on the documents that both tested."""
    from dechaff.services.comparing_runs import compare_runs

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
