"""Keep users' text from running as a formula when a spreadsheet opens a CSV of ours."""

import re
from typing import TypeVar

Cell = TypeVar("Cell")

# The full-width signs start a formula too, in East Asian locales.
_FORMULA = re.compile(r"[\t\r]|[\s\x00-\x1f]*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?")


def inert(cell: Cell) -> Cell | str:
    """Put an apostrophe before text that would run as a formula. Numbers stay, even those given as text."""
    if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell
