"""Lexicons: a row for each word and category, or a column for each category, as the General Inquirer has."""

import csv
import re
from collections import defaultdict
from io import BytesIO, StringIO

from python_calamine import CalamineError, CalamineWorkbook

from dechaff.errors import InputError
from dechaff.formats.decoding import NotTextError, decode
from dechaff.formats.summary import ReadSummary
from dechaff.formats.tables.dialect import DELIMITERS
from dechaff.formats.tables.header import TITLE_ROWS

MAX_CATEGORIES = 2000
_WORD = {"word", "words", "entry", "term", "token"}
_CATEGORY = {"category", "categories", "label", "class", "tag", "sentiment", "polarity", "emotion"}
_YES = {"1", "1.0", "x", "yes", "true"}
_NO = {"", "0", "0.0", "no", "false"}
_SENSE = re.compile(r"(?<=.)#\d+$")
_SCORE = re.compile(r"[-+]?[\d.]+")
_CURE = "Give it the columns word and category, or word and then one column for each category, marked 1 or x."

_Rows = list[list[str]]


def read_lexicon(data: bytes, name: str) -> dict[str, list[str]]:
    """Return each category's words, in lower case. The senses of a word, as in ABOUT#1, count as one."""
    rows = [[cell.strip() for cell in row] for row in _cells(data, name)]
    found: dict[str, dict[str, None]] = defaultdict(dict)
    for word, category in _pairs([row for row in rows if sum(map(bool, row)) > 1], name):
        if word and category:
            found[category][_SENSE.sub("", word).lower()] = None
    if not found:
        raise InputError(f"{name} holds no word with a category. {_CURE}")
    if all(_SCORE.fullmatch(category) for category in found) and any("." in category for category in found):
        raise InputError(f"{name} gives its words scores, not categories. {_CURE}")
    if len(found) > MAX_CATEGORIES:
        raise InputError(f"{name} has {len(found):,} categories, and the limit is {MAX_CATEGORIES:,}. {_CURE}")
    return {category: list(words) for category, words in found.items()}


def _cells(data: bytes, name: str) -> _Rows:
    try:
        if name.lower().endswith((".xls", ".xlsx", ".ods")):
            with CalamineWorkbook.from_filelike(BytesIO(data)) as book:
                sheet = book.get_sheet_by_index(0, load_merged_cells=False)
                return [list(map(str, row)) for row in sheet.to_python()]
        text = decode(data, None, ReadSummary())
        lines = text.splitlines()
        delimiter = max(DELIMITERS, key=lambda each: sum(each in line for line in lines))
        quote = None if delimiter == "\t" and '"\t' not in text else '"'
        return list(csv.reader(StringIO(text, newline=""), delimiter=delimiter, quotechar=quote, strict=True))
    except (CalamineError, NotTextError, csv.Error) as error:
        raise InputError(f"{name} cannot be read as a table: {error}. Save it as CSV in UTF-8.") from None


def _pairs(rows: _Rows, name: str) -> list[tuple[str, str]]:
    width = max(map(len, rows), default=0)
    if len(rows) * width > 50_000_000:
        raise InputError(f"{name} has more than 50 million cells. {_CURE}")
    columns = [list(cells) for cells in zip(*(row + [""] * (width - len(row)) for row in rows), strict=True)]
    columns = [cells for cells in columns if any(cells)]
    if len(columns) < 2:
        return []
    top = ([cell.casefold() for cell in row] for row in zip(*(cells[:TITLE_ROWS] for cells in columns), strict=True))
    start, header = next(((at, row) for at, row in enumerate(top) if _is_header(row, at)), (-1, []))
    if not header:
        return _row_pairs(columns[0], columns[1], columns[2:], name)
    heads, columns = [cells[start] for cells in columns], [cells[start + 1 :] for cells in columns]
    words = columns[next((at for at, cell in enumerate(header) if cell in _WORD), 0)]
    named = [at for at, cell in enumerate(header) if cell in _CATEGORY and not _are_marks(columns[at])]
    marked = [at for at, cells in enumerate(columns) if cells is not words and _are_marks(cells, header[at])]
    if named or (len(columns) == 2 and not marked):
        categories = columns[named[0]] if named else next(cells for cells in columns if cells is not words)
        return _row_pairs(words, categories, [columns[at] for at in marked if len(columns) == 3], name)
    return [(w, heads[at]) for at in marked for w, cell in zip(words, columns[at], strict=True) if _is_set(cell)]


def _is_header(row: list[str], at: int) -> bool:
    """Further down, `term` may be a word of the lexicon."""
    return not _WORD.isdisjoint(row) and (at == 0 or len(row) > 3 or not _CATEGORY.isdisjoint(row))


def _is_set(cell: str) -> bool:
    return bool(cell) and cell.casefold() not in _NO


def _are_marks(cells: list[str], head: str = "") -> bool:
    """Tell whether a column says yes or no. Its own name is a yes, and the General Inquirer misspells a few."""
    filled = [cell.casefold() for cell in cells if _is_set(cell)]
    return sum(cell in _YES or cell == head for cell in filled) >= 0.9 * len(filled)


def _row_pairs(words: list[str], categories: list[str], others: _Rows, name: str) -> list[tuple[str, str]]:
    """A third column of 0 and 1, as in the NRC lexicon, says which rows hold."""
    if len(others) > 1 or (others and not _are_marks(others[0])):
        raise InputError(f"{name} has several columns, and no header that names the word's. {_CURE}")
    spellings = {category.casefold(): category for category in reversed(categories)}
    holds = map(_is_set, others[0]) if others else [True] * len(words)
    return [(w, spellings[c.casefold()]) for w, c, held in zip(words, categories, holds, strict=True) if held]
