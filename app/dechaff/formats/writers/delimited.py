"""CSV as RFC 4180 has it, in UTF-8."""

import csv
from collections.abc import Iterable
from itertools import chain

from dechaff.formats.spreadsheet import inert
from dechaff.formats.writers import Output
from dechaff.formats.writers.rows import Row, to_text
from dechaff.formats.writers.spool import Spool


def write(rows: Iterable[Row], output: Output) -> int:
    spool = Spool(rows, output)
    table = chain([spool.columns], ([to_text(row.get(name)) for name in spool.columns] for row in spool))
    marked = 0
    with output.path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        for cells in table:
            safe = cells if output.exact else [inert(cell) for cell in cells]
            if safe != cells:
                marked += sum(map(str.__ne__, safe, cells))
            writer.writerow(safe)
    if marked:
        output.notes.append(
            f"Marked {marked:,} {'cell' if marked == 1 else 'cells'} as text with a leading apostrophe, so that a "
            "spreadsheet runs no formula. For a program, export an exact CSV (--exact) or another format."
        )
    return spool.count
