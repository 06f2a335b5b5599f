"""Excel and OpenDocument workbooks. Each sheet is a table, and each cell the text that a CSV of it would hold."""

import datetime
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, PasswordError, SheetVisibleEnum

from dechaff.errors import InputError
from dechaff.formats.columns import Record, named, spread, text_named
from dechaff.formats.decoding import storable
from dechaff.formats.document import Document
from dechaff.formats.grid import HEAD, Layout, Row, find_layout
from dechaff.formats.options import ReadOptions
from dechaff.formats.peers import NoTextError
from dechaff.formats.records import cells_to_documents
from dechaff.formats.sheets import Formulas, scan
from dechaff.formats.sources import Source
from dechaff.formats.summary import ReadSummary
from dechaff.progress import Progress


@dataclass(slots=True)
class _Sheet:
    name: str
    rows: list[Row]
    layout: Layout

    def sample(self) -> list[Record]:
        return [record for _, record in self.layout.records(spread(self.layout.body(self.rows)))]

    def characters(self) -> int:
        return sum(len(cell) for _, cells in self.rows for cell in cells)


def read(source: Source, options: ReadOptions, summary: ReadSummary, progress: Progress) -> Iterator[Document]:
    grids = _grids(source, summary)
    peers = source.peers
    if len(grids) > 1:
        for rows in grids.values():
            if header := find_layout(source.name, rows[:HEAD], options, peers).header:
                peers.add_header(header)
    sheets = [
        _Sheet(
            source.name if len(grids) == 1 else f"{source.name}/{name}",
            rows,
            find_layout(source.name, rows[:HEAD], options, peers),
        )
        for name, rows in grids.items()
    ]
    sheets = [sheet for sheet in sheets if any(sheet.layout.body(sheet.rows))]
    if not sheets:
        summary.skip(source.name, "it has no rows")
        return
    # Beside the data there are often notes, totals or a code book. They lack its text column.
    likely = [sheet for sheet in sheets if text_named(options, sheet.layout.names)] or sheets
    main = likely[0] if len(likely) == 1 else max(likely, key=_Sheet.characters)
    if main.layout.header:
        peers.add_header(main.layout.header)
    if len(sheets) > 1:
        for sheet in sheets:
            if sheet is main or (sheet.layout.header and sheet.layout.names == main.layout.names):
                peers.add_sample(sheet.name, sheet.sample(), options)
    text = peers.choose(main.name, main.sample(), options).text
    kept = []
    for sheet in sheets:
        if named(text, sheet.layout.names) and (main.layout.header or sheet.layout.width == main.layout.width):
            kept.append(sheet)
        else:
            summary.skip(sheet.name, f"this sheet lacks the text column of {main.name}, “{text}”")
    if len(kept) == 1:
        main.name = source.name
    for number, sheet in enumerate(kept):
        progress(number / len(kept), f"Reading {sheet.name}")
        try:
            table = peers.choose(sheet.name, sheet.sample(), options)
        except NoTextError as error:
            summary.skip(sheet.name, str(error))
            continue
        table.unit = "row"
        yield from cells_to_documents(table, sheet.layout, sheet.rows, summary)


def _grids(source: Source, summary: ReadSummary) -> dict[str, list[Row]]:
    grids = {}
    try:
        formulas = scan(source.path, source.name)
        with source.path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            for about in book.sheets_metadata:
                if about.visible != SheetVisibleEnum.Visible:
                    summary.skip(f"{source.name}/{about.name}", "this sheet is hidden")
                    continue
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                if rows := list(_rows(sheet, formulas.get(about.name, {}), f"{source.name}/{about.name}", summary)):
                    grids[about.name] = rows
    except PasswordError:
        raise InputError(f"{source.name} needs a password. Save a copy without one.") from None
    except (CalamineError, zipfile.BadZipFile, zlib.error, SyntaxError):
        raise InputError(
            f"{source.name} cannot be read as a workbook: it is damaged, or not what its name says. "
            "Open it in a spreadsheet and save it as .xlsx or .csv."
        ) from None
    return grids


def _rows(sheet: CalamineSheet, formulas: Formulas, name: str, summary: ReadSummary) -> Iterator[Row]:
    left = sheet.start[1] if sheet.start else 0
    below = repeat([""] * sheet.width, max(formulas, default=0) - (sheet.end or (0, 0))[0] - 1)
    rows: Iterable[list[Any]] = chain(sheet.iter_rows(preserve_errors=True), below) if sheet.start else ()
    line = 0
    try:
        for line, row in enumerate(rows, 1):
            if row.count("") == len(row) and line not in formulas:
                continue
            cells = [cell if type(cell) is str else _text(cell, name, line, summary) for cell in row]
            for column, formula in formulas.get(line, {}).items():
                if 0 <= column - left < len(cells):
                    cells[column - left] = formula
                summary.tally("Formulas with no result, kept as they were typed", f"{name}, row {line}")
            if (joined := "".join(cells)).strip():
                yield line, storable(cells, summary) if "\0" in joined else cells
    except OverflowError:
        raise InputError(
            f"{name}, row {line + 1}: a number is too large for the date or time format of its cell. "
            "Give the cell the format General."
        ) from None


def _text(cell: object, sheet: str, line: int, summary: ReadSummary) -> str:
    if isinstance(cell, CellError):
        summary.tally("Cells that show an error such as #N/A", f"{sheet}, row {line}")
        return cell.value
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e21:
        return str(int(cell))
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return str(cell)
