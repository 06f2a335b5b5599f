"""Keep users' text from running as a formula when a spreadsheet opens a CSV of ours."""

import re
from typing import TypeVar

Cell = TypeVar("Cell")

# The full-width signs start a formula too, in East Asian locales.
_FORMULA = re.compile(r"[\t\r]|[\s\x00-\x1f]*[=+\-@＝＋－＠]")
_CURRENCY = r"[$¢£¤¥\u20a0-\u20c0]"
_GAP = r"[ \xa0\u2009\u202f]"
# No letter but the exponent's, no operator and no bracket, so nothing that a formula could use.
_NUMBER = re.compile(
    rf"""{_GAP}* [+\-＋－] (?:{_CURRENCY}{_GAP}?)?
    (?=[.,٫]?\d) \d*+ (?:(?:[.,'’٬]|{_GAP}) \d{{3}}(?!\d) | ,\d\d(?=,))*+  # in groups of three, or of two as in India
    (?:[.,٫]\d*+)? (?:[eE][+-]?\d++)? (?:{_GAP}?(?:[%‰]|{_CURRENCY}))? {_GAP}*""",
    re.VERBOSE,
)


def inert(cell: Cell) -> Cell | str:
    """Put an apostrophe before text that would run as a formula. Numbers stay, in any locale's spelling."""
    if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell
