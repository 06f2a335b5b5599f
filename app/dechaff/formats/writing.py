"""The one way out: documents to a file, in the format that its name asks for."""

from collections.abc import Iterable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from dechaff.errors import InputError
from dechaff.formats.document import Document
from dechaff.formats.writers import Output
from dechaff.formats.writers.rows import COLUMNS, Row, document_rows
from dechaff.util.files import replacing


@dataclass(frozen=True)
class Format:
    writer: str
    """A module of `writers`, loaded only when it is needed."""
    mimetype: str


FORMATS = {
    "jsonl": Format("jsonl", "application/x-ndjson"),
    "csv": Format("delimited", "text/csv"),
    "xlsx": Format("workbook", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "parquet": Format("parquet", "application/vnd.apache.parquet"),
    "zip": Format("archive", "application/zip"),
}
TABLES = ("jsonl", "csv", "xlsx", "parquet")


@dataclass(frozen=True)
class Written:
    documents: int
    notes: list[str]
    """Whatever the file holds differently from how it was given, in sentences for the user."""


def format_of(path: Path, choices: Iterable[str] = FORMATS) -> str:
    name = path.suffix[1:].lower() or "jsonl"
    if name not in choices:
        endings = ", ".join(f".{choice}" for choice in choices)
        raise InputError(f"{path.name} cannot be written as {path.suffix}. End its name in one of: {endings}.")
    return name


def write_documents(documents: Iterable[Document], path: Path, *, exact: bool = False) -> Written:
    """Write the file whole or not at all, in one pass over `documents`. With `exact`, a CSV marks no formulas."""
    return write_rows(document_rows(documents), COLUMNS, path, exact=exact)


def write_rows(rows: Iterable[Row], columns: tuple[str, ...], path: Path, *, exact: bool = False) -> Written:
    """Write rows that start with `columns`, the first of which is `id`, and may each have any others."""
    writer = import_module(f"dechaff.formats.writers.{FORMATS[format_of(path)].writer}")
    # Scratch files go beside the result: the system's folder for them is often small, or held in memory.
    with replacing(path) as part, TemporaryDirectory(prefix=".", suffix=".part", dir=path.parent) as scratch:
        output = Output(part, Path(scratch), columns, exact)
        return Written(writer.write(rows, output), output.notes)
