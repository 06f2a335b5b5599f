"""CSV, TSV and their kin.

Of the dialects that duckdb and the header suggest, the first is taken in which the whole file reads evenly. Rows come
from the standard library's strict parser: duckdb's reader can drop all that follows an unclosed quote, and the quotes
in `"a" "b"`, without an error, and it refuses mixed line ends.
"""

import csv
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from dechaff.errors import InputError
from dechaff.formats.decoding import TextFile
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.sources.source import Source
from dechaff.formats.summary import ReadSummary
from dechaff.formats.tables.columns import LABEL_WORDS, Record, fits_as_label, name_ends_in, spread
from dechaff.formats.tables.dialect import DELIMITERS, ONE_COLUMN, Dialect, is_quoted, likely_dialects
from dechaff.formats.tables.header import HEAD, Layout, Row, UnevenRowError, are_numbers, find_layout
from dechaff.formats.tables.records import cells_to_documents
from dechaff.formats.tables.schema import Peers
from dechaff.formats.template import Form
from dechaff.util.progress import Progress, stage

_BAD_QUOTE = 'a quoted cell is not closed where it ends. Close it, and write any quote inside it twice ("").'

csv.field_size_limit(2**31 - 1)


class _MisfitError(Exception):
    """The file does not read in one dialect."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


@dataclass(frozen=True, slots=True)
class _Fit:
    dialect: Dialect
    layout: Layout
    sample: list[Record]


def read(source: Source, options: ReadOptions, summary: ReadSummary, progress: Progress) -> Iterator[Document]:
    file = TextFile(source.path, source.name, options.encoding, summary, source.neighbours.evidence)
    fit = _first_fit(file, options, source.peers, stage(progress, 0, 0.3))
    if fit is None or not fit.sample:
        summary.skip(source.name, "it has no rows")
        return
    if fit.layout.header:
        source.peers.add_header(fit.layout.header)
    table = source.peers.choose(source.name, fit.sample, options)
    table.form |= _form(source, file, fit.dialect)
    rows = _rows(file.lines(stage(progress, 0.3, 1), summary), fit.dialect)
    yield from cells_to_documents(table, fit.layout, rows, summary)


def _form(source: Source, file: TextFile, dialect: Dialect) -> Form:
    first = next(file.lines())
    with file.path.open("rb") as raw:
        is_marked = raw.read(len(BOM_UTF8)) == BOM_UTF8
    return Form(
        format="tsv" if dialect.delimiter == "\t" and source.suffix != ".csv" else "csv",
        encoding="utf-8-sig" if is_marked else file.encoding,
        delimiter="" if dialect.delimiter == ONE_COLUMN else dialect.delimiter,
        quote=dialect.quote or ('"' if dialect.escape else None),
        line_end=first[len(first.rstrip("\r\n")) :] or "\n",
    )


def _first_fit(file: TextFile, options: ReadOptions, peers: Peers, progress: Progress) -> _Fit | None:
    misfits = []
    for dialect in likely_dialects(file, options):
        try:
            return _fit(file.name, file.lines(progress), dialect, options, peers)
        except _MisfitError as misfit:
            misfits.append(misfit)
    raise InputError(f"{file.name}, {misfits[0]}")


def _fit(name: str, lines: Iterable[str], dialect: Dialect, options: ReadOptions, peers: Peers) -> _Fit | None:
    """Read the whole file in one dialect, so that a broken table is refused before its first document."""
    rows = _rows(lines, dialect)
    head = list(islice(rows, HEAD))
    if not head:
        return None
    layout = find_layout(name, head, options, peers)
    try:
        sample = [record for _, record in layout.records(spread(layout.body(chain(head, rows))))]
    except UnevenRowError as error:
        raise _MisfitError(error.line, f"{error}. {_cure(dialect)}") from None
    body = head[len(layout.titles) :]
    if len(layout.names) == 1 and not dialect.stated:
        _check_one_column(body, dialect)
    elif not dialect.stated and _may_be_prose(layout, body, sample, dialect):
        raise _unclear(body[0][0], dialect.delimiter)
    if dialect.quote is None and not dialect.escape:
        _check_unquoted(body, dialect)
    return _Fit(dialect, layout, sample)


def _rows(lines: Iterable[str], dialect: Dialect) -> Iterator[Row]:
    if dialect.escape and not dialect.escapes_all:
        # The parser would drop every backslash, so those that are text are doubled for it.
        lines = (line.replace("\\", "\\\\").replace(f"\\\\{dialect.quote}", f"\\{dialect.quote}") for line in lines)
    reader = csv.reader(
        lines,
        delimiter=dialect.delimiter,
        quotechar=dialect.quote,
        quoting=csv.QUOTE_MINIMAL if dialect.quote else csv.QUOTE_NONE,
        escapechar=dialect.escape,
        skipinitialspace=dialect.spaced,
        strict=True,
    )
    line = 1
    try:
        for cells in reader:
            if cells and (cells[0].strip() or "".join(cells).strip()):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise _MisfitError(line, _BAD_QUOTE) from None


def _check_unquoted(rows: list[Row], dialect: Dialect) -> None:
    """A file that quotes its cells and has one bad quote is broken. It is not a file without quoting."""
    quoted = [line for line, cells in rows if any(map(is_quoted, cells))]
    if len(quoted) > (len(rows) / 2 if dialect.delimiter in ("\t", ONE_COLUMN) else 0):
        raise _MisfitError(quoted[0], _BAD_QUOTE)


def _check_one_column(rows: list[Row], dialect: Dialect) -> None:
    """One column with a separator in most rows, or one that is not spaced as in prose, may be an unsplit table."""
    texts = [cells[0] for _, cells in rows]
    if any(dialect.delimiter in text for text in texts):
        return  # It was quoted, so it is the delimiter.
    for other in DELIMITERS:
        tight = any(other in text.replace(other + " ", "") for text in texts[:2])
        if tight or sum(other in text for text in texts) > len(texts) / 2:
            raise _unclear(rows[0][0], other)


def _may_be_prose(layout: Layout, body: list[Row], sample: list[Record], dialect: Dialect) -> bool:
    """Tell whether the cells may be the clauses of sentences that happen to have equally many commas."""
    if dialect.delimiter not in ",;" or any(name_ends_in(name, LABEL_WORDS) for name in layout.names):
        return False
    # A lone cell right above the rows may be the name of their one column.
    headed = any(len(cells) == 1 and line + 1 == body[0][0] for line, cells in layout.titles)
    if headed and dialect.spaced and layout.header is None:
        return True
    columns = ([record[name] for record in sample if record.get(name)] for name in layout.names)
    doubtful = dialect.spaced or (headed and layout.header is None)
    return doubtful and not any(fits_as_label(values) or are_numbers(values) for values in columns)


def _unclear(line: int, delimiter: str) -> _MisfitError:
    problem = f"it is unclear whether {_shown(delimiter)} separates cells. Say so with --delimiter, or give "
    return _MisfitError(line, problem + "--delimiter none if each line is one text.")


def _cure(dialect: Dialect) -> str:
    shown = _shown(dialect.delimiter)
    return (
        f"Give every row all its cells, and put double quotes round any that holds {shown} or a line break. "
        f"If {shown} does not separate the cells, give the right --delimiter (none, if each line is one text)."
    )


def _shown(delimiter: str) -> str:
    return "a tab" if delimiter == "\t" else f"“{delimiter}”"
