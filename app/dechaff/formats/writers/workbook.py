"""An xlsx workbook of one sheet. Text is always a string cell, and nothing is cut to fit."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.packager import Packager
from xlsxwriter.worksheet import Worksheet

from dechaff.errors import InputError
from dechaff.formats.writers import Output
from dechaff.formats.writers.rows import Row, Spool, header_of, to_text

MAX_ROWS = 1_048_575
MAX_COLUMNS = 16_384
LONGEST_CELL = 32_767
_LARGEST_WHOLE = 10**15 - 1
_ESCAPED = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff_](?:(?<!_)|(?=x[0-9A-Fa-f]{4}))")
"""A character that XML cannot hold, or an underscore that would seem to start an escape."""
_CURE = "Export as JSONL, Parquet or CSV, which have no such limit."


class _Unrounded(float):
    """xlsxwriter formats a number to 16 digits, and some need 17."""

    def __format__(self, _: str) -> str:
        return repr(self)


class _Sheet(Worksheet):  # type: ignore[misc]
    """xlsxwriter's own escaping changes text such as `_x0041_x0042_`."""

    @staticmethod
    def _escape_control_characters(data: object) -> str:
        return _ESCAPED.sub(lambda found: f"_x{ord(found[0]):04X}_", str(data))


class _Packager(Packager):  # type: ignore[misc]
    """Zips the workbook's parts itself, lightly: xlsxwriter's fixed compression took most of the time."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path

    def _create_package(self) -> list[object]:
        with ZipFile(self._path, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            for part, name, _ in super()._create_package():
                os.utime(part, (0, 0))
                archive.write(part, name)
        return []


@contextmanager
def _system_errors() -> Iterator[None]:
    """xlsxwriter wraps the error of a full disk in one of its own."""
    try:
        yield
    except FileCreateError as error:
        raise error.args[0] from None


def write(rows: Iterable[Row], output: Output) -> int:
    spool = Spool(_fitting(rows), output)
    if len(spool.columns) > MAX_COLUMNS:
        raise InputError(f"There are {len(spool.columns):,} columns, and a sheet holds {MAX_COLUMNS:,}. {_CURE}")
    options = {"constant_memory": True, "tmpdir": str(output.scratch)}
    with _system_errors(), xlsxwriter.Workbook(output.scratch / "unused.xlsx", options) as book:
        book._get_packager = lambda: _Packager(output.path)
        book.set_properties({"created": datetime(1980, 1, 1)})  # Not today: the same export gives the same bytes.
        sheet = book.add_worksheet(_title(output), _Sheet)
        places = {name: place for place, name in enumerate(spool.columns)}
        for name, place in places.items():
            sheet.set_column(place, place, 100 if name == "text" else 18)
        if header := header_of(spool.columns, output):
            sheet.freeze_panes(1, 0)
            sheet.set_row(0, None, book.add_format({"bold": True}))
            for place, name in enumerate(header):
                sheet.write_string(0, place, name)
        dates = set(output.form.get("dates", ()))
        day, moment = (book.add_format({"num_format": f"yyyy-mm-dd{time}"}) for time in ("", " hh:mm:ss"))
        for line, row in enumerate(_fitting(spool) if spool.rare else spool, int(bool(header))):
            for name, value in zip(row, map(_cell, row.values()), strict=True):
                if value == "":
                    continue
                if name in dates and (date := _date(value)):
                    sheet.write_datetime(line, places[name], date, moment if " " in str(value) else day)
                elif isinstance(value, str):
                    sheet.write_string(line, places[name], value)
                elif isinstance(value, bool):
                    sheet.write_boolean(line, places[name], value)
                else:
                    sheet.write_number(line, places[name], _Unrounded(value) if isinstance(value, float) else value)
    return spool.count


def _title(output: Output) -> str:
    """Other kinds of workbook allow names that this one does not."""
    return re.sub(r"[][:*?/\\']", " ", output.form.get("sheet", ""))[:31].strip() or "documents"


def _date(value: Any) -> datetime | None:
    with suppress(ValueError, TypeError):
        date = datetime.fromisoformat(value)
        return date if value in (str(date), str(date.date())) and not date.tzinfo else None
    return None


def _called(row: Row, number: int) -> str:
    return f"“{str(row['id'])[:200]}”" if "id" in row else f"{number:,}"


def _fitting(rows: Iterable[Row]) -> Iterator[Row]:
    """Yield the rows, and refuse at the first that a sheet cannot hold."""
    for number, row in enumerate(rows, 1):
        if number > MAX_ROWS:
            raise InputError(
                f"Document {_called(row, number)} is past the {MAX_ROWS:,} rows that a sheet holds. {_CURE}"
            )
        for name, value in row.items():
            if (length := max(_length(_cell(value)), _length(name))) > LONGEST_CELL:
                raise InputError(
                    f"Document {_called(row, number)} has {length:,} characters in “{name[:40]}”, and a "
                    f"workbook's cell holds {LONGEST_CELL:,}. {_CURE}"
                )
        yield row


def _cell(value: Any) -> str | float:
    """A spreadsheet keeps 15 digits of a whole number, so a longer one, such as an id, goes in as text."""
    is_number = isinstance(value, float) or (isinstance(value, int) and abs(value) <= _LARGEST_WHOLE)
    return value if is_number else to_text(value)


def _length(cell: object) -> int:
    """Count as a spreadsheet does, in UTF-16 units, where that could pass the limit."""
    return len(cell.encode("utf-16-le")) // 2 if isinstance(cell, str) and len(cell) > LONGEST_CELL // 2 else 0
