"""What the workbook library does not tell before it loads a sheet: how far the cells reach, and the formulas."""

import html
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from xml.etree.ElementTree import fromstring

from dechaff.formats import limits

Formulas = dict[int, dict[int, str]]
"""Those with no result, by row number and then by column from 0."""

_BLOCK = 1 << 22
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3}+)(\d{1,9}+)"[^>]*+(?<!/)><(?!/)')
_OPEN_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)(?![\w-])([^<>]*+)")
_FORMULA = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^<>]*+><f[^<>]*+>([^<]++)</f>(?:<v>([^<]*+)</v>|<v ?/>)?</c>')


def scan(path: Path, name: str) -> dict[str, Formulas]:
    """Refuse a workbook that is too large to load. Return each sheet's formulas that have no result."""
    if not zipfile.is_zipfile(path):
        return {}
    with zipfile.ZipFile(path) as archive:
        budget = limits.Budget()
        budget.start_archive(path.stat().st_size)
        budget.check_room(name, sum(entry.file_size for entry in archive.infolist()))
        parts = set(archive.namelist())
        if "content.xml" in parts:
            with archive.open("content.xml") as file:
                _check_open_document(file, name)
        if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= parts:
            return {}
        book = fromstring(archive.read("xl/workbook.xml"))
        targets = {
            each.get("Id"): each.get("Target", "") for each in fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        }
        # Text that starts with - or + is taken for a formula, and gives #NAME?. Programs that do not calculate write 0.
        uncalculated = book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
        no_results = (b"", b"#NAME?", b"0") if uncalculated else (b"", b"#NAME?")
        formulas = {}
        for sheet in book.iterfind("{*}sheets/{*}sheet[@name]"):
            target = next((targets.get(value, "") for key, value in sheet.items() if key.endswith("}id")), "")
            part = "xl/" + target.removeprefix("/").removeprefix("xl/")
            if part in parts and sheet.get("state", "visible") == "visible":
                with archive.open(part) as file:
                    formulas[sheet.attrib["name"]] = _scan_sheet(file, name, no_results)
        return formulas


def _scan_sheet(file: IO[bytes], name: str, no_results: tuple[bytes, ...]) -> Formulas:
    formulas: Formulas = {}
    filled = rows = columns = 0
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
    return formulas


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


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
