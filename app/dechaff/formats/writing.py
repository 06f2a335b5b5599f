"""The one way out: documents to a file, in the format that its name asks for."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from dechaff.errors import InputError
from dechaff.formats.document import Document
from dechaff.formats.template import Form, shared_form
from dechaff.formats.writers import Output
from dechaff.formats.writers.json import write_lines, write_value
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
AS_IMPORTED = {name: FORMATS[name] for name in TABLES} | {
    "json": Format("json", "application/json"),
    "tsv": Format("delimited", "text/tab-separated-values"),
}


@dataclass(frozen=True)
class Written:
    documents: int
    notes: list[str]
    """Whatever the file holds differently from how it was given, in sentences for the user."""


def format_of(path: Path, choices: Iterable[str] = FORMATS) -> str:
    name = path.suffix[1:].lower() or "jsonl"
    if name not in choices:
        endings = ", ".join(f".{choice}" for choice in choices)
        other = ", or add --as-imported" * (choices is FORMATS and name in AS_IMPORTED)
        raise InputError(f"{path.name} cannot be written as {path.suffix}. End its name in one of: {endings}{other}.")
    return name


def write_documents(documents: Iterable[Document], path: Path, *, exact: bool = False) -> Written:
    """Write the file whole or not at all, in one pass over `documents`. With `exact`, a CSV marks no formulas."""
    return write_rows(document_rows(documents), COLUMNS, path, exact=exact)


def write_rows(rows: Iterable[Row], columns: tuple[str, ...], path: Path, *, exact: bool = False) -> Written:
    """Write rows that start with `columns`, the first of which is `id`, and may each have any others."""
    name = format_of(path)
    with _output(path, name, columns, exact, Form()) as output:
        return Written(_writer(FORMATS[name].writer).write(rows, output), output.notes)


def write_records(records: Iterable[str], forms: Sequence[Form], path: Path, *, exact: bool = False) -> Written:
    """Write records as imported, each given as JSON. `forms` are those of the files that they came from."""
    name = format_of(path, AS_IMPORTED)
    form = shared_form(forms, name)
    with _output(path, name, tuple(form.get("types") or form.get("header") or ()), exact, form) as output:
        if name in ("jsonl", "json"):
            count = (write_value if name == "json" else write_lines)(records, output)
        else:
            loads = json.JSONDecoder(parse_constant=float if form.get("types") else lambda _: None).decode
            count = _writer(AS_IMPORTED[name].writer).write(map(loads, records), output)
        return Written(count, output.notes)


def _writer(module: str) -> ModuleType:
    return import_module(f"dechaff.formats.writers.{module}")


@contextmanager
def _output(path: Path, format: str, columns: tuple[str, ...], exact: bool, form: Form) -> Iterator[Output]:
    # Scratch files go beside the result: the system's folder for them is often small, or held in memory.
    with replacing(path) as part, TemporaryDirectory(prefix=".", suffix=".part", dir=path.parent) as scratch:
        yield Output(part, format, Path(scratch), columns, exact, form)
