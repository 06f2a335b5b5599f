"""Rows of cells as people lay them out, with a title, a header or none, and blank rows, to records."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, takewhile

from dechaff.errors import InputError
from dechaff.formats.options import ReadOptions
from dechaff.formats.sources.layout import VERDICTS
from dechaff.formats.tables.columns import (
    LABEL_WORDS,
    TEXT_WORDS,
    Record,
    fits_as_label,
    name_ends_in,
    quoted_names,
    role_names,
)
from dechaff.formats.tables.labels import MISSING
from dechaff.formats.tables.schema import Peers
from dechaff.util.plural import counted

Row = tuple[int, list[str]]
"""The line on which a row starts, and its cells. Never a blank row."""

HEAD = 1000
"""The rows that show a table's layout."""
TITLE_ROWS = 20
"""The most rows that may stand above the table."""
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


def is_total(cells: list[str], above: list[list[str]]) -> bool:
    """Tell whether a table's last row adds up the others. One whose numbers are all usual values is a document."""
    numbers = {i: cell for i, cell in enumerate(cells) if i and cell.strip()}
    if cells[0].strip(" :").casefold() not in _TOTALS or not are_numbers(list(numbers.values())):
        return False
    return not all(sum(row[i : i + 1] == [cell] for row in above) > 1 for i, cell in numbers.items())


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


class UnevenRowError(InputError):
    """A row with more or fewer cells than the table has columns."""

    def __init__(self, line: int, cells: int, columns: int) -> None:
        super().__init__(f"this row has {counted(cells, 'cell')} where the table has {columns}")
        self.line = line


@dataclass(frozen=True, slots=True)
class Layout:
    titles: Sequence[Row]
    header: list[str] | None
    names: list[str]
    width: int
    """The cells in a usual row. Any beyond `names` are empty."""
    spare: list[str]
    """Columns that a delimiter at the line's end may have made. Their empty cells are left out."""
    subheaders: Sequence[Row] = ()

    def body(self, rows: Iterable[Row], on_total: Callable[[Row], None] | None = None) -> Iterator[Row]:
        """Yield the rows of the table proper, from all of the file's. Raises UnevenRowError."""
        columns, last = len(self.names), None
        # Files that were joined repeat their header, perhaps after a byte order mark or in another order.
        header = self.header if self.header and columns > 1 else []
        starts, order = {*header, *("\ufeff" + name for name in header)}, None
        rows = islice(rows, len(self.titles) + bool(self.header) + len(self.subheaders), None)
        head = list(islice(rows, HEAD))
        for row in chain(head, rows):
            line, cells = row
            if len(cells) != columns and (len(cells) != self.width or "".join(cells[columns:]).strip()):
                raise UnevenRowError(line, len(cells), columns)
            if cells[0] in starts and sorted(again := [cells[0].lstrip("\ufeff"), *cells[1:]]) == sorted(header):
                order = None if again == header else _order(header, again)
                continue
            if last:
                yield last
            last = (line, [cells[i] for i in order]) if order else row
        if last and not (self.header and is_total(last[1], [row[1] for row in head if row[0] != last[0]])):
            yield last
        elif last and on_total:
            on_total(last)

    def records(self, body: Iterable[Row]) -> Iterator[tuple[int, Record]]:
        names, spare = self.names, self.spare
        for line, cells in body:
            record = dict(zip(names, cells))  # noqa: B905 (rows may be longer, and a keyword slows every row)
            for name in spare:
                if record.get(name) == "":
                    del record[name]
            yield line, record


def _order(header: list[str], again: list[str]) -> list[int]:
    """Return where each of a header's cells stands in the same header in another order."""
    places = dict(zip(*(sorted(range(len(row)), key=row.__getitem__) for row in (header, again)), strict=True))
    return [places[i] for i in range(len(header))]


def find_layout(file: str, head: Sequence[Row], options: ReadOptions, peers: Peers) -> Layout:
    """Work out a table's layout from its first rows."""
    rows = [cells for _, cells in head]
    width = _usual(len(cells) for cells in rows[1:] or rows)
    start = _named_header(rows, options)
    if lacks_corner(rows[start or 0], rows[(start or 0) + 1 :]):
        start = start or 0
        rows[start] = ["", *rows[start]]
    elif start is None:
        start = _first_full(rows, width)
        below = [cells for cells in rows[start + 1 :] if cells != rows[start]]
        verdict = is_header(rows[start], below[count_subheaders(rows[start], below) :])
        if not verdict and not peers.has_header(rows[start]):
            if verdict is None and not options.text_column:
                raise InputError(
                    f"{file}: it is unclear whether the first row ({quoted_names(rows[start])}) is a header or a "
                    "document. If it is a header, give the text's name as --text-column. If not, add a header above it."
                )
            return _headless_layout(head, width)
    header = rows[start]
    names = _names(header)
    spare = [name for name, cell in zip(names, header, strict=True) if not cell.strip()]
    named = max(i for i, cell in enumerate(header, 1) if cell.strip())
    below = rows[start + 1 :]
    subheaders = head[start + 1 : start + 1 + count_subheaders(header, below)]
    return Layout(head[:start], header, names, max(_usual(map(len, below)), named), spare, subheaders)


def _headless_layout(head: Sequence[Row], width: int) -> Layout:
    columns = [[cells[i] for _, cells in head if len(cells) == width and cells[i].strip()] for i in range(width)]

    def is_title(cells: list[str]) -> bool:
        # A lone cell in a padded row may be a text without a label. It is a title only where labels or numbers stand.
        if width == 1 or filled(cells) > 1 or not cells[0].strip():
            return False
        others = [cell for cell in columns[0] if cell != cells[0]]
        return len(cells) == 1 or fits_as_label(others) or are_numbers(others)

    titles = list(takewhile(lambda row: is_title(row[1]), head[:TITLE_ROWS]))
    names = _names([""] * width)
    return Layout(titles, None, names, width, [name for name, cells in zip(names, columns, strict=True) if not cells])


def _usual(counts: Iterable[int]) -> int:
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count), default=0)


def _named_header(rows: list[list[str]], options: ReadOptions) -> int | None:
    """Find the row that names a role. Under rows as full as itself, a lone "id" is somebody's text."""
    wanted = role_names(options)
    for index, cells in enumerate(rows[: TITLE_ROWS + 1]):
        roles = len(wanted & {cell.strip().casefold() for cell in cells})
        if roles > 1 or (roles and all(filled(above) < max(filled(cells), len(cells)) for above in rows[:index])):
            return index
    return None


def _first_full(rows: list[list[str]], width: int) -> int:
    """Find the first row that is as full as most, its corner cell aside."""
    usual = _usual(map(filled, rows[1:] or rows))
    for index, cells in enumerate(rows[: TITLE_ROWS + 1]):
        if filled(cells[1:]) + 1 >= usual and (width == 1 or filled(cells[1:]) or usual == 1 < len(cells)):
            return index
    return 0


def _names(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = cell.strip() or f"column{number}"
        while name in names:
            name = f"{name}_{number}"
        names[name] = None
    return list(names)
