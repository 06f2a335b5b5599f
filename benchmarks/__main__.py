"""The table of cases. Each is a command that yields the lines to print."""

import pkgutil
import sys
from collections.abc import Iterable

import click

from benchmarks.harness import ROOT

CASES = {
    "import": ("speed:importing", "`import` and a first `queue`, beside a plain suffix array"),
    "turn": ("speed:turn", "a review turn over HTTP, alone and in a team"),
    "report": ("speed:report", "`train`, beside a scikit-learn cross-validation"),
}


class Cases(click.Group):
    """Loads only the case that runs: a command's peak memory is never below that of the process that started it."""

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
