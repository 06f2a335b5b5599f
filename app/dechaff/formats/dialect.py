"""How a delimited file separates and quotes its cells."""

import re
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import duckdb

from dechaff.errors import InputError
from dechaff.formats.columns import role_names
from dechaff.formats.grid import TITLE_ROWS
from dechaff.formats.options import ReadOptions

DELIMITERS = "\t;,|"
ONE_COLUMN = "\udfff"
"""The delimiter of a table that has one column: a lone surrogate, which no text that reaches the parser holds."""
_SPELLED = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "space": " ", "none": ONE_COLUMN}


@dataclass(frozen=True, slots=True)
class Dialect:
    delimiter: str
    quote: str | None = '"'
    escape: str | None = None
    """Stands before a quote inside quotes. None where the quote is doubled."""
    spaced: bool = False
    """A space follows each delimiter, and is no part of the cell."""


def likely_dialects(lines: list[str], suffix: str, options: ReadOptions) -> list[Dialect]:
    """Return the dialects to try, from a file's first lines: the standard quoting, duckdb's guess, and no quoting."""
    lines = [line.rstrip("\r\n") for line in lines if line.strip()]
    top = lines[: TITLE_ROWS + 1]
    stated = _given(options.delimiter) if options.delimiter else _stated(top, options)
    if stated is None and _is_tabbed(lines, suffix):
        stated = "\t"
    sniffed = Dialect(stated) if stated == ONE_COLUMN else _sniff(lines, stated)
    delimiter = stated or sniffed.delimiter
    spaced = delimiter in ",;|" and _spaced_header(top, delimiter, options)
    standard = Dialect(delimiter, spaced=spaced)
    dialects = [standard, replace(standard, quote=None)]
    if sniffed.quote is not None:
        # Apostrophes are quotes only if they stand round a cell of most lines, or if nothing else reads the file.
        quoted = sum(line.startswith("'") or line.endswith("'") for line in lines)
        place = 1 if sniffed.quote == '"' else 0 if quoted > 0.8 * len(lines) else 2
        dialects.insert(place, replace(standard, quote=sniffed.quote, escape=sniffed.escape))
    return list(dict.fromkeys(dialects))


def _given(delimiter: str) -> str:
    delimiter = _SPELLED.get(delimiter.lower(), delimiter)
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise InputError("--delimiter takes one character, such as “;”, or the word tab or none.")
    return delimiter


def _stated(top: list[str], options: ReadOptions) -> str | None:
    """Return the delimiter that a file states, by Excel's `sep=` line or by a header that names a role."""
    if top and (found := re.fullmatch(r'"?sep=([^"])"?', top[0])):
        return found[1]
    for line in top:
        for delimiter in DELIMITERS:
            if delimiter in line and _is_named_header(line, delimiter, options):
                return delimiter
    return ONE_COLUMN if any(_is_named_header(line, ONE_COLUMN, options) for line in top[:1]) else None


def _is_tabbed(lines: list[str], suffix: str) -> bool:
    """Prose has commas but hardly any tabs, so tabs on most lines are delimiters."""
    return sum("\t" in line for line in lines) > (0 if suffix in (".tsv", ".tab") else 0.8 * len(lines))


def _is_named_header(line: str, delimiter: str, options: ReadOptions) -> bool:
    cells = [cell.strip(" \"'").casefold() for cell in line.split(delimiter)]
    return not role_names(options).isdisjoint(cells) and not line.endswith((".", "!"))


def _spaced_header(top: list[str], delimiter: str, options: ReadOptions) -> bool:
    header = next((line for line in top if _is_named_header(line, delimiter, options)), "")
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
