"""CSV as RFC 4180 has it, in UTF-8, with users' text kept from running as a formula."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from types import SimpleNamespace
from typing import TextIO, TypeVar

from dechaff.formats.writers import Output
from dechaff.formats.writers.rows import Row, Spool, header_of, to_text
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
    """Rows that came from such a table go back as they were, in its dialect."""
    spool, form = Spool(rows, output), output.form
    is_exact, formulas = output.exact or bool(form), 0
    # Without a byte order mark, Excel garbles all but ASCII.
    is_plain = is_exact or all(cell.isascii() for cells in _table(spool, output) for cell in cells)
    encoding = form.get("encoding", "utf-8" if is_plain else "utf-8-sig").replace("ascii", "utf-8")
    with output.path.open("w", encoding=encoding, errors="replace", newline="") as file:
        write_row = _row_writer(file, output)
        for cells in _table(spool, output):
            safe = cells if output.exact else [inert(cell) for cell in cells]
            if safe != cells:
                formulas += sum(map(str.__ne__, safe, cells))
            write_row(cells if is_exact else safe)
    if formulas and is_exact:
        output.notes.append(
            f"A spreadsheet would run {counted(formulas, 'cell')} as a formula. Nothing is added to a table as it was "
            "imported, so open an .xlsx there."
        )
    elif formulas:
        output.notes.append(
            f"Marked {counted(formulas, 'cell')} as text with a leading apostrophe, so that a "
            "spreadsheet runs no formula. For a program, export an exact CSV (--exact) or another format."
        )
    return spool.count


def _row_writer(file: TextIO, output: Output) -> Callable[[list[str]], object]:
    form, line_end = output.form, output.form.get("line_end", "\r\n")
    delimiter = form.get("delimiter", "\t" if output.format == "tsv" else ",")
    quote = form.get("quote", '"') if "delimiter" in form else '"'
    if quote is None:
        return lambda cells: file.write(delimiter.join(cells) + line_end)
    # The library quotes a line break only if its own line end holds that character.
    lines = SimpleNamespace(write=lambda line: file.write(line[:-2] + line_end))
    return csv.writer(file if line_end == "\r\n" else lines, delimiter=delimiter or "\x1f", quotechar=quote).writerow


def _table(spool: Spool, output: Output) -> Iterator[list[str]]:
    if header := header_of(spool.columns, output):
        yield header
    for row in spool:
        yield [to_text(row.get(name)) for name in spool.columns]
