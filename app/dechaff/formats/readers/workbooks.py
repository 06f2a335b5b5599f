"""Excel and OpenDocument workbooks. Each sheet is a table, and each cell the text that a CSV of it would hold."""

import datetime
import html
import re
import zipfile
import zlib
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, repeat
from operator import itemgetter
from pathlib import Path
from typing import IO, Any
from xml.etree.ElementTree import fromstring

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, PasswordError, SheetVisibleEnum

from dechaff.errors import InputError
from dechaff.formats import limits
from dechaff.formats.decoding import storable
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.sources.layout import split_sides
from dechaff.formats.sources.source import Source
from dechaff.formats.summary import ReadSummary
from dechaff.formats.tables.columns import Record, named, spread, text_named
from dechaff.formats.tables.header import HEAD, Layout, Row, find_layout
from dechaff.formats.tables.records import Typed, cells_to_documents
from dechaff.formats.tables.schema import NoTextError
from dechaff.formats.template import Form
from dechaff.util.progress import Progress

Formulas = dict[int, dict[int, str]]
"""Those with no result, by row number and then by column from 0."""

_BLOCK = 1 << 22
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3}+)(\d{1,9}+)"[^>]*+(?<!/)><(?!/)')
_OPEN_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)(?![\w-])([^<>]*+)")
_FORMULA = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^<>]*+><f[^<>]*+>([^<]++)</f>(?:<v>([^<]*+)</v>|<v ?/>)?</c>')


def scan(path: Path, name: str) -> tuple[dict[str, Formulas], bool]:
    """Refuse a workbook that is too large to load. Return each sheet's formulas that have no result.

    Also tell whether there may be merged cells to load, which takes a second pass over a sheet.
    """
    if not zipfile.is_zipfile(path):
        return {}, True
    with zipfile.ZipFile(path) as archive:
        budget = limits.Budget()
        budget.start_archive(path.stat().st_size)
        budget.check_room(name, sum(entry.file_size for entry in archive.infolist()))
        parts = set(archive.namelist())
        if "content.xml" in parts:
            with archive.open("content.xml") as file:
                _check_open_document(file, name)
        if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= parts:
            return {}, "content.xml" not in parts
        book = fromstring(archive.read("xl/workbook.xml"))
        targets = {
            each.get("Id"): each.get("Target", "") for each in fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        }
        # Text that starts with - or + is taken for a formula, and gives #NAME?. Programs that do not calculate write 0.
        uncalculated = book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
        no_results = (b"", b"#NAME?", b"0") if uncalculated else (b"", b"#NAME?")
        formulas, merges = {}, False
        for sheet in book.iterfind("{*}sheets/{*}sheet[@name]"):
            target = next((targets.get(value, "") for key, value in sheet.items() if key.endswith("}id")), "")
            part = "xl/" + target.removeprefix("/").removeprefix("xl/")
            if part in parts and sheet.get("state", "visible") == "visible":
                with archive.open(part) as file:
                    formulas[sheet.attrib["name"]], merged = _scan_sheet(file, name, no_results)
                merges |= merged
        return formulas, merges


def _scan_sheet(file: IO[bytes], name: str, no_results: tuple[bytes, ...]) -> tuple[Formulas, bool]:
    formulas: Formulas = {}
    filled = rows = columns = 0
    block = b""
    for block in _whole_rows(file):
        if cells := _FILLED_CELL.findall(block):
            filled, rows = filled + len(cells), max(rows, int(cells[-1][1]))
            columns = max(columns, *map(_column_number, dict(cells)))
        for found in _FORMULA.finditer(block) if b"</f>" in block else ():
            letters, row, formula, result = found.groups(b"")
            if result in no_results and (result or b't="str"' not in found[0]):
                typed = "=" + html.unescape(formula.decode(errors="replace"))
                formulas.setdefault(int(row), {})[_column_number(letters) - 1] = typed
    limits.check_span(name, rows, columns, filled)
    return formulas, b"mergeCell" in block


def _check_open_document(file: IO[bytes], name: str) -> None:
    """Its cells have no addresses. Like rows and like cells are stored once, with their number."""
    row = column = filled = rows = columns = 0
    for block in _whole_rows(file):
        if b"-repeated=" not in block:
            row, filled = row + block.count(b"</table:table-row>"), filled + block.count(b"office:value-type")
            continue
        for tag, attributes in _OPEN_TAG.findall(block):
            found = b"-repeated=" in attributes and re.search(rb'-repeated="(\d{1,9})"', attributes)
            count = int(found[1]) if found else 1
            if not tag:
                limits.check_span(name, rows, columns, filled)
                row = filled = rows = columns = 0
            elif tag == b"-row":
                row, column = row + count, 0
            else:
                column += count
                if b"value-type" in attributes:
                    filled, rows, columns = filled + 1, row, max(columns, column)
    limits.check_span(name, rows, columns, filled)


def _whole_rows(file: IO[bytes]) -> Iterator[bytes]:
    rest = b""
    while block := file.read(_BLOCK):
        rows, end, rest = (rest[-_BLOCK:] + block).rpartition(b"row>")
        yield rows + end
    yield rest


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


@dataclass(slots=True)
class _Sheet:
    name: str
    rows: list[Row]
    layout: Layout
    title: str
    typed: Typed

    def sample(self) -> list[Record]:
        return [record for _, record in self.layout.records(spread(self.layout.body(self.rows)))]

    def dates(self) -> list[str]:
        places = {at for values in self.typed.values() for at, value in values.items() if type(value) is str}
        return [name for at, name in enumerate(self.layout.names) if at in places]

    def characters(self) -> int:
        return sum(len(cell) for _, cells in self.rows for cell in cells)


def read(source: Source, options: ReadOptions, summary: ReadSummary, progress: Progress) -> Iterator[Document]:
    grids = _grids(source, summary)
    peers = source.peers
    if len(grids) > 1:
        for rows, _ in grids.values():
            if header := find_layout(source.name, rows[:HEAD], options, peers).header:
                peers.add_header(header)
    sheets = [
        _Sheet(
            source.name if len(grids) == 1 else f"{source.name}/{name}",
            rows,
            find_layout(source.name, rows[:HEAD], options, peers),
            name,
            typed,
        )
        for name, (rows, typed) in grids.items()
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
    text = text if named(text, main.layout.names) else text.partition(".")[0]
    kept = []
    for sheet in sheets:
        if named(text, sheet.layout.names) and (main.layout.header or sheet.layout.width == main.layout.width):
            kept.append(sheet)
        else:
            summary.skip(sheet.name, f"this sheet lacks the text column of {main.name}, “{text}”")
    if len(kept) == 1:
        main.name = source.name
    sides = split_sides(sheet.name.removeprefix(source.name) for sheet in kept)
    for number, sheet in enumerate(kept):
        progress(number / len(kept), f"Reading {sheet.name}")
        try:
            table = peers.choose(sheet.name, sheet.sample(), options)
        except NoTextError as error:
            summary.skip(sheet.name, str(error))
            continue
        table.unit = "row"
        table.form |= Form(format="xlsx", sheet=sheet.title, dates=sheet.dates())
        fold = None if table.fold or options.fold_column == "" else sides.get(sheet.name.removeprefix(source.name))
        for document in cells_to_documents(table, sheet.layout, sheet.rows, summary, sheet.typed):
            if fold:
                document.fold = fold
                document.columns.setdefault("fold", fold)
            yield document


def _grids(source: Source, summary: ReadSummary) -> dict[str, tuple[list[Row], Typed]]:
    grids = {}
    try:
        formulas, merges = scan(source.path, source.name)
        with source.path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            for about in book.sheets_metadata:
                if about.visible != SheetVisibleEnum.Visible:
                    summary.skip(f"{source.name}/{about.name}", "this sheet is hidden")
                    continue
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=merges)
                typed: Typed = {}
                if rows := list(
                    _rows(sheet, formulas.get(about.name, {}), f"{source.name}/{about.name}", summary, typed)
                ):
                    grids[about.name] = rows, typed
                    if merges:
                        _fill_merged(rows, typed, sheet)
    except PasswordError:
        raise InputError(f"{source.name} needs a password. Save a copy without one.") from None
    except (CalamineError, zipfile.BadZipFile, zlib.error, SyntaxError):
        raise InputError(
            f"{source.name} cannot be read as a workbook: it is damaged, or not what its name says. "
            "Open it in a spreadsheet and save it as .xlsx or .csv."
        ) from None
    return grids


def _fill_merged(rows: list[Row], typed: Typed, sheet: CalamineSheet) -> None:
    """Give each row the value of a cell that is merged down into it. One merged across, as a title is, stays one."""
    left = sheet.start[1] if sheet.start else 0
    for (top, column), (bottom, _) in sheet.merged_cell_ranges:
        first, stop = (bisect_right(rows, line, key=itemgetter(0)) for line in (top, bottom + 1))
        if first < stop and rows[first][0] == top + 1 and 0 <= (at := column - left) < len(rows[first][1]):
            for line, cells in rows[first + 1 : stop]:
                cells[at] = rows[first][1][at]
                if at in typed.get(top + 1, ()):
                    typed.setdefault(line, {})[at] = typed[top + 1][at]


def _rows(sheet: CalamineSheet, formulas: Formulas, name: str, summary: ReadSummary, typed: Typed) -> Iterator[Row]:
    """Yield the filled rows, and put in `typed` their numbers and booleans, and their dates as text."""
    left = sheet.start[1] if sheet.start else 0
    below = repeat([""] * sheet.width, max(formulas, default=0) - (sheet.end or (0, 0))[0] - 1)
    rows: Iterable[list[Any]] = chain(sheet.iter_rows(preserve_errors=True), below) if sheet.start else ()
    line = 0
    try:
        for line, row in enumerate(rows, 1):
            if row.count("") == len(row) and line not in formulas:
                continue
            cells = row.copy()
            values: dict[int, Any] = {}
            for at, cell in enumerate(row):
                if type(cell) is float and cell.is_integer() and abs(cell) < 2**63:
                    cells[at], values[at] = str(whole := int(cell)), whole
                elif type(cell) is not str:
                    cells[at] = _text(cell, name, line, summary)
                    if isinstance(cell, int | float | datetime.date):
                        values[at] = cells[at] if isinstance(cell, datetime.date) else cell
            if values:
                typed[line] = values
            for column, formula in formulas.get(line, {}).items():
                values.pop(column - left, None)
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
