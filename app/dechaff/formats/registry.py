"""Which reader a file goes to. A known extension decides; plain text may show by its start that it holds records."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from dechaff.formats.decoding import first_lines
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.sources.layout import PAGE_SUFFIXES
from dechaff.formats.summary import ReadSummary
from dechaff.util.progress import Progress

if TYPE_CHECKING:
    from dechaff.formats.sources.source import Source


Reader = Callable[["Source", ReadOptions, ReadSummary, Progress], Iterator[Document]]


@dataclass(frozen=True, slots=True)
class Format:
    module: str
    """Holds the reader, as `read`. It is loaded, with its libraries, when such a file is first met."""
    many_records: bool

    @property
    def read(self) -> Reader:
        return _reader(self.module)


@cache
def _reader(module: str) -> Reader:
    return import_module(f"dechaff.formats.readers.{module}").read


FILE = Format("files", many_records=False)
JSONL = Format("jsonl", many_records=True)
DELIMITED = Format("delimited", many_records=True)
JSON = Format("json", many_records=True)
MAILBOX = Format("mail", many_records=True)
LINES = Format("lines", many_records=True)
WARC = Format("warc", many_records=True)
WORKBOOK = Format("workbooks", many_records=True)
PARQUET = Format("parquet", many_records=True)

TEXT_SUFFIXES = frozenset({".txt", ".text", ".md", ".rst"})
WHOLE_FILE = "file"
"""The delimiter that makes each plain text file one document."""
JSONL_SUFFIXES = (".jsonl", ".ndjson", ".jsonlines")
BY_SUFFIX: dict[str, Format | None] = {
    **dict.fromkeys(PAGE_SUFFIXES | {".md", ".rst"}, FILE),
    **dict.fromkeys(JSONL_SUFFIXES, JSONL),
    ".json": JSON,
    **dict.fromkeys((".csv", ".tsv", ".tab", ".psv"), DELIMITED),
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), WORKBOOK),
    **dict.fromkeys((".parquet", ".pq"), PARQUET),
    **dict.fromkeys((".xml", ".sgm", ".sgml"), Format("markup", many_records=True)),
    **dict.fromkeys((".mbox", ".mbx"), MAILBOX),
    **dict.fromkeys((".warc", ".wet"), WARC),
    ".eml": Format("mail", many_records=False),
    # Read as plain text, these would be one document of markup or of noise.
    **dict.fromkeys((".dtd", ".xsd", ".7z", ".rar", ".zst", ".msg", ".pst", ".pdf", ".doc", ".docx", ".odt", ".rtf")),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".ico", ".css", ".js")),
}

MAILBOX_LINE = re.compile(rb"From .{0,200} \w{3} +\w{3} +\d+ +\d+:\d\d.{0,20}\d{4}.{0,40}$|From (?:-|\S+@\S+)\s*$")
"""The usual line before each message: a sender and a date."""
FASTTEXT_LABEL = "__label__"
FEW_FILES = 50
MIN_RECORDS = 10
_LONG_BYTES = 1 << 16
_HUGE_BYTES = 1 << 20
_DATA_NAME = re.compile(r"(?:^|[/.])(?:train|test|dev|valid|val)(?:\.txt)?$", re.IGNORECASE)
_ARRAY_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*\[\s*\{")
_OBJECT_LINE = re.compile(r'\{\s*".*\}\s*')


def kind_of(source: Source, options: ReadOptions) -> Format | None:
    """Return how to read a file, or None for a format that dechaff does not read."""
    if source.listed is not None:
        return Format("manifest", many_records=False)
    if source.suffix in JSONL_SUFFIXES and _starts_array(source):
        return JSON
    if source.suffix == ".json" and _are_objects(_filled(first_lines(source.path, options.encoding))):
        return JSONL
    if source.suffix in BY_SUFFIX and not (options.delimiter and source.suffix in TEXT_SUFFIXES):
        return BY_SUFFIX[source.suffix]
    if source.name.rpartition("/")[2] == "mbox":
        return MAILBOX
    return _kind_of_plain_text(source, options)


def _kind_of_plain_text(source: Source, options: ReadOptions) -> Format:
    """Among many files, one of ordinary size is a document, whatever it looks like."""
    delimiter = (options.delimiter or "").lower()
    unknown = source.top and source.suffix not in TEXT_SUFFIXES
    few = source.named or source.neighbours.total <= FEW_FILES
    if delimiter == WHOLE_FILE or not (delimiter or unknown or few or source.size > _LONG_BYTES):
        return FILE
    start = first_lines(source.path, options.encoding)
    if not (lines := _filled(start)[:50]):
        return FILE
    if source.named and MAILBOX_LINE.match(lines[0].encode()):
        return MAILBOX
    if re.fullmatch(r"WARC/[\d.]+", lines[0]):
        return WARC
    prefixed = sum(line.lstrip().startswith(FASTTEXT_LABEL) or FASTTEXT_LABEL in line.split()[-1] for line in lines)
    if delimiter == "none" or (not delimiter and 2 * prefixed > len(lines)):
        return LINES
    if delimiter:
        return DELIMITED
    if source.name in source.neighbours.label_lists.values():
        return LINES
    if (kind := table_kind(lines, options.text_column)) and (
        source.named or unknown or source.size > _LONG_BYTES or source.neighbours.mostly_tables
    ):
        return kind
    return LINES if _may_be_records(source, start) else FILE


def table_kind(lines: list[str], text_column: str | None = None) -> Format | None:
    """Go by JSON objects, a header that names the text column, or equally many tabs that are no indentation."""
    if _are_objects(lines):
        return JSONL
    if len(lines) < 2:
        return None
    names = [cell.strip('" ').casefold() for cell in re.split(r"[,;|\t]", lines[0][:1000])]
    headed = len(names) > 1 and (text_column or "text").casefold() in names and lines[0].rstrip()[-1] not in ".!?"
    even = len(lines) > 2 and len({line.count("\t") for line in lines}) == 1
    return DELIMITED if headed or (even and 2 * sum("\t" in line.strip() for line in lines) > len(lines)) else None


def _may_be_records(source: Source, start: list[str]) -> bool:
    """Tell whether a file has too many lines, with no paragraphs or margin, to pass for one document unasked.

    The more plain files there are, the likelier that each is a document with a sentence on each line.
    """
    lines = _filled(start)
    longest = max(map(len, lines))
    wrapped = longest <= 100 and 4 * sum(
        len(line) > longest - 15 and line[-1] not in ".!?" for line in lines
    ) > 3 * len(lines)
    if wrapped or 5 * len(lines) < 4 * len(start):
        return False
    neighbours = source.neighbours
    files = len(neighbours.plain) - len(neighbours.label_lists) if neighbours.plain else neighbours.total
    least = MIN_RECORDS * (1 if _DATA_NAME.search(source.name) else files**3)
    read = sum(len(line.encode()) + 1 for line in start)
    return len(lines) * max(source.size // read, 1) >= least or (source.size > _HUGE_BYTES and len(lines) > 1)


def _filled(lines: list[str]) -> list[str]:
    return [line for line in lines if line.strip()]


def _starts_array(source: Source) -> bool:
    with source.path.open("rb") as file:
        return bool(_ARRAY_START.match(file.read(256)))


def _are_objects(lines: list[str]) -> bool:
    return len(lines) > 1 and bool(_OBJECT_LINE.fullmatch(lines[0].strip())) and lines[1].lstrip().startswith("{")
