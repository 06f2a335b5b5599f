"""CSV as RFC 4180 has it, in UTF-8, with users' text kept from running as a formula."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import TypeVar

from dechaff.formats.writers import Output
from dechaff.formats.writers.rows import Row, Spool, to_text
from dechaff.util.plural import counted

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


def write(rows: Iterable[Row], output: Output) -> int:
    spool = Spool(rows, output)
    marked = 0
    # Without a byte order mark, Excel garbles all but ASCII.
    is_plain = output.exact or all(cell.isascii() for cells in _table(spool) for cell in cells)
    with output.path.open("w", encoding="utf-8" if is_plain else "utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        for cells in _table(spool):
            safe = cells if output.exact else [inert(cell) for cell in cells]
            if safe != cells:
                marked += sum(map(str.__ne__, safe, cells))
            writer.writerow(safe)
    if marked:
        output.notes.append(
            f"Marked {counted(marked, 'cell')} as text with a leading apostrophe, so that a "
            "spreadsheet runs no formula. For a program, export an exact CSV (--exact) or another format."
        )
    return spool.count


def _table(spool: Spool) -> Iterator[list[str]]:
    yield spool.columns
    for row in spool:
        yield [to_text(row.get(name)) for name in spool.columns]
