"""What commands share: the instance, options, `--json`, printing, the progress line and writing a report."""

import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click
import orjson

from dechaff.cli.help import GroupedByJob
from dechaff.cluster import on_cluster
from dechaff.errors import InputError, check_choice
from dechaff.util.files import write_whole
from dechaff.util.progress import Progress, silent

if TYPE_CHECKING:
    from dechaff.services.instance import Instance
    from dechaff.services.training.runs import Stored


_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def _note_json(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        context.meta["json"] = True


json_option = click.option(
    "--json", is_flag=True, expose_value=False, callback=_note_json, help="Print one JSON value."
)


@click.group(cls=GroupedByJob, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.option(
    "--instance",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="DECHAFF_INSTANCE",
    default="instance",
    show_envvar=True,
    help="The folder that holds corpora, decisions and accounts.",
)
@click.version_option(package_name="dechaff")
@json_option
def cli(instance: Path) -> None:
    """Find the footers, copies and give-aways in a text corpus, review them, and measure what cleaning did."""


def command(name: str, group: click.Group = cli) -> Callable[[Callable[..., None]], click.Command]:
    return lambda function: json_option(group.command(name)(function))


def instance_folder() -> Path:
    return click.get_current_context().find_root().params["instance"]


def open_instance() -> "Instance":
    from dechaff.services.instance import Instance

    instance = Instance(instance_folder())
    click.get_current_context().call_on_close(instance.db.close)
    return instance


def open_for_output(corpus: str, *paths: Path | None) -> "Instance":
    """Open the instance, unless one of these paths holds a file that the corpus was imported from."""
    from dechaff.services.corpus.importing import refuse_to_overwrite

    instance = open_instance()
    refuse_to_overwrite(instance, corpus, *paths)
    return instance


def check_ending(out: Path, suffix: str) -> None:
    if out.suffix.lower() != suffix:
        raise InputError(f"Give {out.name} a name that ends in {suffix}.")


def opening(text: str) -> str:
    """Return as much of a text as fits in a line of a list."""
    return textwrap.shorten(text[:400], 400)[:90]


def _printable(text: str) -> str:
    """A document must not be able to send commands to the terminal."""
    return _CONTROLS.sub("\ufffd", text)


def wants_json() -> bool:
    return "json" in click.get_current_context().meta


def answer(value: Any, *lines: str) -> None:
    """Print the result: `value` with `--json`, else the lines."""
    if wants_json():
        click.echo(orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY))
    else:
        for line in lines:
            click.echo(_printable(line))


def tell(*lines: str) -> None:
    """Print messages, which are not part of the result."""
    for line in lines:
        click.echo(_printable(line), err=True)


@contextmanager
def progress_line() -> Iterator[Progress]:
    """Show progress on a terminal, in one line that is gone afterwards."""
    if not sys.stderr.isatty():
        yield silent
        return
    width = shutil.get_terminal_size().columns - 1

    def show(share: float, message: str) -> None:
        line = f"[{'#' * round(share * 20):<20}] {share:4.0%} {_printable(message)}"
        click.echo(f"\r{line:<{width}.{width}}", nl=False, err=True)

    try:
        yield show
    finally:
        click.echo(f"\r{'':<{width}}\r", nl=False, err=True)


IN_PATH = click.Path(exists=True, path_type=Path)
IN_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
OUT_FILE = click.Path(dir_okay=False, path_type=Path)

exact_option = click.option(
    "--exact", is_flag=True, help="In a CSV, do not mark text that a spreadsheet would run as a formula."
)
as_imported_option = click.option(
    "--as-imported", is_flag=True, help="Give each record its own keys, nesting and types. Only its texts change."
)
report_option = click.option("--report", type=OUT_FILE, help="Write it to .html, .json or .csv.")
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on the workers of this Dask scheduler, such as tcp://10.0.0.1:8786."
)

_READ_OPTIONS = {
    "--text-column": "The column, or the path such as data.text, of a text. May be repeated.",
    "--label-column": "The column that holds the label.",
    "--id-column": "The column that holds the id.",
    "--fold-column": "The column that names folds, or train and test.",
    "--encoding": "The files' encoding, where the detected one is wrong.",
    "--delimiter": "What separates a table's columns. For plain text, none makes each line a document, file each file.",
}


def read_options(function: Callable[..., None]) -> Callable[..., None]:
    """Give a command the fields of `ReadOptions`."""
    for name, description in reversed(_READ_OPTIONS.items()):
        function = click.option(name, help=description, multiple=name == "--text-column")(function)
    return function


_LABEL_OPTIONS = (
    click.option("--label-separator", metavar="TEXT", help="What joins several labels in a cell, or space, or none."),
    click.option("--no-label", metavar="VALUE", multiple=True, help="A value that means no label. May be repeated."),
    click.option("--verdict-column", help="The column that says whether a row's label was accepted."),
    click.option("--label-level", type=int, metavar="N", help="Which folder is a file's label. The outermost is 1."),
)


def label_options(function: Callable[..., None]) -> Callable[..., None]:
    """Give a command the fields of `ReadOptions` that say what labels mean."""
    for option in reversed(_LABEL_OPTIONS):
        function = option(function)
    return function


Made = TypeVar("Made", bound="Stored")


def run_and_report(
    corpus: str, report: Path | None, scheduler: str | None, make: Callable[["Instance", Progress], Made]
) -> Made:
    """A file that cannot be written is refused before the work starts."""
    from dechaff import reports
    from dechaff.services.training import runs

    suffix = report.suffix.lower().lstrip(".") if report else "json"
    check_choice("report format", suffix, reports.FORMATS)
    instance = open_for_output(corpus, report)
    with on_cluster(scheduler), progress_line() as progress:
        run = make(instance, progress)
    if report:
        write_whole(report, [runs.render(run, suffix)])
    return run
