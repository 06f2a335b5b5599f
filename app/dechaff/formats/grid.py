"""Rows of cells as people lay them out (a title, a header or none, blank rows) to records."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile

from dechaff.counting import counted
from dechaff.errors import InputError
from dechaff.formats.columns import Record, fits_as_label, quoted_names, role_names
from dechaff.formats.headers import are_numbers, count_subheaders, filled, is_header, is_total, lacks_corner
from dechaff.formats.options import ReadOptions
from dechaff.formats.peers import Peers

Row = tuple[int, list[str]]
"""The line on which a row starts, and its cells. Never a blank row."""

HEAD = 1000
"""The rows that show a table's layout."""
TITLE_ROWS = 20
"""The most rows that may stand above the table."""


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
        # Files that were joined repeat their header, perhaps after a byte order mark.
        headers = [self.header, ["\ufeff" + self.header[0], *self.header[1:]]] if self.header and columns > 1 else []
        for row in islice(rows, len(self.titles) + bool(self.header) + len(self.subheaders), None):
            line, cells = row
            if len(cells) != columns and (len(cells) != self.width or "".join(cells[columns:]).strip()):
                raise UnevenRowError(line, len(cells), columns)
            if cells not in headers:
                if last:
                    yield last
                last = row
        if last and not (self.header and is_total(last[1])):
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
