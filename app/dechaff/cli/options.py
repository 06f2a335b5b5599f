"""Options and argument types that several commands take."""

from collections.abc import Callable
from pathlib import Path

import click

IN_PATH = click.Path(exists=True, path_type=Path)
IN_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
OUT_FILE = click.Path(dir_okay=False, path_type=Path)

exact_option = click.option(
    "--exact", is_flag=True, help="In a CSV, do not mark text that a spreadsheet would run as a formula."
)
report_option = click.option("--report", type=OUT_FILE, help="Write it to .html, .json or .csv.")
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on the workers of this Dask scheduler, such as tcp://10.0.0.1:8786."
)

_READ_OPTIONS = {
    "--text-column": "The column that holds the text.",
    "--label-column": "The column that holds the label.",
    "--id-column": "The column that holds the id.",
    "--fold-column": "The column that names folds, or train and test.",
    "--encoding": "The files' encoding, where the detected one is wrong.",
    "--delimiter": "What separates a table's columns. For plain text, none makes each line a document, file each file.",
}


def read_options(function: Callable[..., None]) -> Callable[..., None]:
    """Give a command the fields of `ReadOptions`."""
    for name, description in reversed(_READ_OPTIONS.items()):
        function = click.option(name, help=description)(function)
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
