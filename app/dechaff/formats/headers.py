"""Whether a first row that names no role is a header, or the first document, and how many rows a header has."""

import re

from dechaff.formats.columns import LABEL_WORDS, TEXT_WORDS, fits_as_label, name_ends_in
from dechaff.formats.labels import MISSING
from dechaff.formats.layout import VERDICTS

NUMBER = re.compile(r"\s*[-+]?\d[\d.,:/ -]*")
_FULL_STOPS = (".", "!", "。", "！")
_NAME_WORDS = TEXT_WORDS | LABEL_WORDS
_ANSWERS = frozenset({"yes", "no", "y", "n", "true", "false"})
_SUBHEADERS = 3
_UNIT = re.compile(r"-?|%|\(\S{1,8}\)")
_TOTALS = frozenset({"total", "totals", "grand total", "sum"})
_Column = tuple[str, list[str]]
"""A cell of the first row, and the filled cells under it."""


def filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def is_header(cells: list[str], below: list[list[str]]) -> bool | None:
    """Return None for a row that could well be either."""
    columns = [(cell.strip(), [row[i].strip() for row in below if i < len(row)]) for i, cell in enumerate(cells)]
    columns = [(cell, list(filter(None, values))) for cell, values in columns if cell]
    if len(columns) > 2 * max(map(filled, below), default=len(columns)):
        return True  # A sparse table of tags, whose cells may well repeat their column's name.
    if _are_positions(columns):
        return True
    if any(len(cell) > 100 or cell in values for cell, values in columns):
        return False
    worded = [values for cell, values in columns if not NUMBER.fullmatch(cell)]
    if any(map(are_numbers, worded)):
        return True
    if len(worded) < len(columns) or any(cell.endswith(_FULL_STOPS) for cell, _ in columns):
        return False
    if any(name_ends_in(cell, _NAME_WORDS) for cell, _ in columns):
        return True
    if _reads_as_data(columns):
        return False
    if any(map(fits_as_label, worded)):
        return None if _capitalised_as_data(columns) else True
    # With nothing else to go by, a name is short, and shorter than what stands under it.
    return all(len(cell.split()) <= 2 and len(cell) <= 30 for cell, _ in columns) and any(
        2 * len(cell) * len(values) < sum(map(len, values)) for cell, values in columns
    )


def count_subheaders(header: list[str], below: list[list[str]]) -> int:
    """Count the rows under a header that are more of it: questions, units or types, as survey tools write them.

    Such a row repeats the columns' names, or fits none of the columns that hold only numbers or a few known values.
    A row of settings, a JSON object in each cell, ends them.
    """
    for count, cells in enumerate(below[:_SUBHEADERS], 1):
        if _are_objects(cells) and below[count:] and not _are_objects(below[count]) and len(cells) > 1:
            return count
    for count, cells in enumerate(below[:_SUBHEADERS]):
        if not (_echoes(header, cells) or _are_units(cells) or _fits_nowhere(cells, below[_SUBHEADERS:])):
            return count
    return _SUBHEADERS if len(below) > _SUBHEADERS else 0


def _are_objects(cells: list[str]) -> bool:
    return all(cell.startswith('{"') and cell.endswith("}") for cell in cells)


def _are_units(cells: list[str]) -> bool:
    return len(cells) > 1 and "" in cells and all(map(_UNIT.fullmatch, cells))


def is_total(cells: list[str]) -> bool:
    """Tell whether a table's last row adds up the others."""
    return cells[0].strip(" :").casefold() in _TOTALS and are_numbers([cell for cell in cells[1:] if cell.strip()])


def _echoes(header: list[str], cells: list[str]) -> bool:
    pairs = [(_letters(name), _letters(cell)) for name, cell in zip(header, cells, strict=False) if len(name) > 1]
    same = sum(len(name) > 1 and name in cell and len(cell) < len(name) + 12 for name, cell in pairs)
    return same >= 2 and 2 * same > len(header) and cells != header


def _letters(cell: str) -> str:
    return "".join(filter(str.isalnum, cell[:100].casefold()))


def _fits_nowhere(cells: list[str], data: list[list[str]]) -> bool:
    if len(data) < 5:
        return False
    words = blanks = classes = 0
    for i, cell in enumerate(cell.strip() for cell in cells):
        values = [value for row in data if i < len(row) and (value := row[i].strip())]
        if are_numbers(values):
            if NUMBER.fullmatch(cell) or cell.casefold() in MISSING:
                return False
            words += bool(cell)
        elif len(set(values)) <= len(values) / 4 and not any(len(value) > 60 for value in values):
            if cell in values or cell.casefold() in MISSING:
                return False
            classes += bool(cell)
        else:
            continue
        blanks += not cell and len(values) == len(data)
    # A rare class, or a cell left empty, is not sign enough.
    return words >= 2 or (words > 0 and classes > 0) or (classes > 0 and blanks > 2)


def lacks_corner(cells: list[str], below: list[list[str]]) -> bool:
    """Tell whether a header has no cell over a first column of row numbers, as R's `write.table` leaves it."""
    return (
        all(len(row) == len(cells) + 1 and row[0].isdecimal() for row in below)
        and len({row[0] for row in below}) == len(below) > 1
        and any(row[-1].strip() for row in below)
    )


def are_numbers(values: list[str]) -> bool:
    return bool(values) and all(map(NUMBER.fullmatch, values))


def _are_positions(columns: list[_Column]) -> bool:
    """pandas names columns 0, 1, 2 when it is given no names."""
    return all(cell == str(i) for i, (cell, _) in enumerate(columns)) and not all(are_numbers(v) for _, v in columns)


def _reads_as_data(columns: list[_Column]) -> bool:
    """Tell whether a row with a label of its own is still a document: it holds a sentence or a verdict."""
    if any(len(cell.split()) > 4 and not cell.endswith(("?", ":", ")")) for cell, _ in columns):
        return True
    return any(
        cell.casefold() in VERDICTS and fits_as_label(values) and values[0].casefold() not in _ANSWERS
        for cell, values in columns
    )


def _capitalised_as_data(columns: list[_Column]) -> bool:
    """Names are usually capitalised all alike, and a row as its columns are."""
    return len({cell[0].isupper() for cell, _ in columns}) > 1 and all(
        2 * sum(value[0].isupper() == cell[0].isupper() for value in values) > len(values) for cell, values in columns
    )
