"""How a delimited file separates and quotes its cells."""

import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import duckdb

from dechaff.errors import InputError
from dechaff.formats.decoding import TextFile
from dechaff.formats.options import ReadOptions
from dechaff.formats.registry import WHOLE_FILE
from dechaff.formats.tables.columns import TEXT_WORDS, name_ends_in, role_names
from dechaff.formats.tables.header import HEAD, TITLE_ROWS

DELIMITERS = "\t;,|"
ONE_COLUMN = "\udfff"
"""The delimiter of a table that has one column: a lone surrogate, which no text that reaches the parser holds."""
_SPELLED = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "space": " ", "none": ONE_COLUMN}
_R_TABLE = re.compile(r'"[^"]+"(?:([ \t,;])"[^"]+")*\n"\d+"([ \t,;])|"[^"]+"(?:( )"[^"]+")+\n')
"""The start of what R's `write.table` writes: quoted names, then quoted row numbers. Its delimiter is a space."""


@dataclass(frozen=True, slots=True)
class Dialect:
    delimiter: str
    quote: str | None = '"'
    escape: str | None = None
    """Stands before a quote inside quotes. None where the quote is doubled."""
    escapes_all: bool = False
    """The escape is never text by itself: where it is meant, it is doubled."""
    spaced: bool = False
    """A space follows each delimiter, and is no part of the cell."""
    stated: bool = False
    """The user or the file said which the delimiter is."""


def likely_dialects(file: TextFile, options: ReadOptions) -> Iterator[Dialect]:
    """Yield the dialects in which the file may be written, the likeliest first."""
    lines = [line.rstrip("\r\n") for line in islice(file.lines(), HEAD) if line.strip()]
    top = lines[: TITLE_ROWS + 1]
    given = options.delimiter if (options.delimiter or "").lower() != WHOLE_FILE else None
    stated = _given(given) if given else _stated(top, options)
    sniffed = Dialect(stated) if stated == ONE_COLUMN else _sniff(lines, stated)
    for delimiter in [stated] if stated else _delimiters(lines, sniffed.delimiter):
        spaced = delimiter in ",;|" and _spaced_header(top, delimiter, options)
        standard = Dialect(delimiter, spaced=spaced, stated=bool(stated))
        unquoted = replace(standard, quote=None)
        dialects = [standard, unquoted]
        if delimiter == "\t" and _quotes_are_text(file, lines):
            dialects.reverse()
        if sniffed.quote is not None and delimiter == sniffed.delimiter:
            # Apostrophes are quotes only if they stand round a cell of most lines, or if nothing else reads the file.
            quoted = sum(line.startswith("'") or line.endswith("'") for line in lines)
            place = 1 if sniffed.quote == '"' else 0 if quoted > 0.8 * len(lines) else 2
            escapes_all = bool(sniffed.escape) and _escapes_all(file, delimiter + sniffed.quote)
            dialects.insert(
                place, replace(standard, quote=sniffed.quote, escape=sniffed.escape, escapes_all=escapes_all)
            )
        if delimiter != ONE_COLUMN and _escapes_in_place_of_quotes(file, lines, delimiter):
            dialects.insert(0, replace(unquoted, escape="\\", escapes_all=True))
        # With neither delimiters nor quotes, any broken table would pass as a list of lines.
        yield from dict.fromkeys(dialects) if stated or delimiter != ONE_COLUMN else [standard]


def _delimiters(lines: list[str], sniffed: str) -> list[str]:
    """Rank the delimiters by the lines that they are on. In prose, duckdb's choice is too often a comma to go first."""
    counts = {delimiter: sum(delimiter in line for line in lines) for delimiter in DELIMITERS}
    ranked = sorted(DELIMITERS, key=lambda each: (counts[each], each == "\t", each == sniffed), reverse=True)
    return [*filter(counts.get, ranked), ONE_COLUMN]


def _escapes_in_place_of_quotes(file: TextFile, lines: list[str], delimiter: str) -> bool:
    escaped = any("\\" + delimiter in line + delimiter for line in lines)
    return escaped and not any('"' in line.replace('\\"', "") for line in lines) and _escapes_all(file, delimiter + '"')


def _escapes_all(file: TextFile, marks: str) -> bool:
    escaped = re.compile(rf"\\[\\\r\n{re.escape(marks)}]")
    return not any("\\" in escaped.sub("", line) for line in file.lines() if "\\" in line)


def _quotes_are_text(file: TextFile, lines: list[str]) -> bool:
    """Tell whether a TSV is unquoted, as most are. A writer that quotes doubles inner quotes, or quotes by a rule."""
    with_quotes = islice((line.rstrip("\r\n") for line in file.lines() if '"' in line), HEAD)
    if any(is_quoted(cell) and '""' in cell for line in with_quotes for cell in line.split("\t")):
        return False
    rows = [line.split("\t") for line in lines]
    with_commas = [cell for cells in rows for cell in cells if "," in cell]
    as_excel_does = bool(with_commas) and all(map(is_quoted, with_commas))
    return not as_excel_does and sum(any(map(is_quoted, cells)) for cells in rows) <= len(rows) / 2


def is_quoted(cell: str) -> bool:
    return len(cell) > 1 and cell[0] == cell[-1] == '"'


def _given(delimiter: str) -> str:
    delimiter = _SPELLED.get(delimiter.lower(), delimiter)
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise InputError("--delimiter takes one character, such as “;”, or the word tab, none or file.")
    return delimiter


def _stated(top: list[str], options: ReadOptions) -> str | None:
    """Return the delimiter that a file states, by Excel's `sep=` line or by a header that names a role."""
    if top and (found := re.fullmatch(r'"?sep=([^"])"?', top[0])):
        return found[1]
    if found := _R_TABLE.match("\n".join(top[:2])):
        return found[1] or found[2] or found[3]
    for line in top:
        for delimiter in DELIMITERS:
            if delimiter in line and _is_named_header(line, delimiter, options):
                return delimiter
    return ONE_COLUMN if top and (_is_named_header(top[0], ONE_COLUMN, options) or _heads_prose(top)) else None


def _heads_prose(top: list[str]) -> bool:
    """Tell whether a name such as `review` stands alone over lines whose commas are all spaced, as in sentences."""
    below = "\n".join(top[1:]).replace(", ", "").replace("; ", "")
    return name_ends_in(top[0], TEXT_WORDS) and not any(each in top[0] + below for each in DELIMITERS)


def _is_named_header(line: str, delimiter: str, options: ReadOptions) -> bool:
    cells = [cell.strip(" \"'").casefold() for cell in line.split(delimiter)]
    return not role_names(options).isdisjoint(cells) and not line.endswith((".", "!"))


def _spaced_header(top: list[str], delimiter: str, options: ReadOptions) -> bool:
    """Go by the header that names a role, else by the first row if all those below it are spaced too."""
    rows = [line for line in top if delimiter in line]
    first = rows[0] if len(rows) > 1 and all(delimiter + " " in row for row in rows) else ""
    header = next((line for line in top if _is_named_header(line, delimiter, options)), first)
    return 0 < header.count(delimiter) == header.count(delimiter + " ")


def _sniff(lines: list[str], delimiter: str | None) -> Dialect:
    stated = "" if delimiter is None else ", sep = $delimiter"
    with tempfile.TemporaryDirectory() as folder, duckdb.connect(config={"autoinstall_known_extensions": False}) as con:
        # A copy, because duckdb takes a path as a glob, and refuses mixed line ends and most encodings.
        path = Path(folder, "sample.csv")
        path.write_bytes("\n".join(lines).encode())
        try:
            [(found, quote, escape)] = con.execute(
                "SELECT Delimiter, Quote, Escape FROM sniff_csv($path, all_varchar = true, comment = '', "
                f"ignore_errors = true, sample_size = -1{stated})",
                {"path": str(path)} | ({} if delimiter is None else {"delimiter": delimiter}),
            ).fetchall()
        except duckdb.Error:
            return Dialect(delimiter or ",")
    return Dialect(found, quote if quote in ("'", '"') else None, escape if escape == "\\" else None)
