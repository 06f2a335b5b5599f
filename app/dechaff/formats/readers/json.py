"""A JSON file that is one value: an array of records, an object that wraps one, or a table as pandas saves it."""

import json
from collections.abc import Iterator
from typing import Any

import orjson

from dechaff.errors import InputError
from dechaff.formats import limits
from dechaff.formats.decoding import TextFile
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.readers.jsonl import parse_json, too_deep
from dechaff.formats.sources.source import Source
from dechaff.formats.summary import ReadSummary
from dechaff.formats.tables.columns import Record, named, spread, text_named
from dechaff.formats.tables.header import HEAD, UnevenRowError, find_layout
from dechaff.formats.tables.records import to_documents
from dechaff.formats.template import WHOLE, Converted, Form
from dechaff.util.progress import Progress


def read(source: Source, options: ReadOptions, summary: ReadSummary, progress: Progress) -> Iterator[Document]:
    if source.size > limits.JSON_BYTES:
        limit = f"{limits.JSON_BYTES // 2**30} GiB"
        raise limits.LimitError(f"{source.name}: one JSON value may take {limit}. Save it as JSON Lines.")
    text = "".join(TextFile(source.path, source.name, options.encoding, summary).lines(progress, summary))
    try:
        text = "[]" if not text or text.isspace() else text
        value, written = parse_json(text, summary)
        rows, layout, wrapper = _rows(value, source.name, options)
        if written and _all(rows, dict):
            exact, _, wrapper = _rows(written, source.name, options)
            rows = list(map(Converted, rows, exact))
        if _all(rows, list):
            rows, layout, wrapper = _from_arrays(source, rows, options, summary), "table", WHOLE
    except json.JSONDecodeError as error:
        problem = (
            f"this is not valid JSON at character {error.colno:,}. Look for a stray comma, a comment or a cut-off end"
        )
        raise InputError(f"{source.name}, line {error.lineno}: {problem}.") from None
    except RecursionError:
        raise too_deep(source.name) from None
    del text
    records = [(number, _record(row, source.name, number)) for number, row in enumerate(rows, 1) if row]
    if not records:
        summary.skip(source.name, "it holds no array of records and no “text”")
        return
    table = source.peers.choose(source.name, [record for _, record in spread(records)], options)
    table.unit = "record"
    layout = "texts" if _all(rows, str) else layout
    table.form |= Form(format="json", layout=layout, wrapper=orjson.dumps(wrapper).decode())
    yield from to_documents(table, records, summary)


def _rows(value: Any, file: str, options: ReadOptions) -> tuple[list[Any], str, Any]:
    """Return the rows, their `Form.layout`, and the value with a hole in their place."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [], "array", WHOLE
    if isinstance(value.get(text_named(options, value) or ""), str):
        return [value], "one", WHOLE
    if _all(value.get("columns"), str) and _all(value.get("data"), list):
        return _named(value["columns"], value["data"], file), "table", WHOLE
    arrays = {name: item for name, item in value.items() if isinstance(item, list) and item}
    of_records = [name for name, item in arrays.items() if isinstance(item[0], dict)]
    if len(of_records) > 1:
        raise InputError(
            f"{file} holds several arrays of records (“{of_records[0]}”, “{of_records[1]}”). "
            "Save each that you want as a file of its own."
        )
    if of_records:
        return arrays[of_records[0]], "array", value | {of_records[0]: WHOLE}
    items = list(value.values())
    if _all(items, list) and len(set(map(len, items))) == 1:
        return [dict(zip(value, row, strict=True)) for row in zip(*items, strict=True)], "table", WHOLE
    if _all(items, dict) and len(items) > 1:
        return *_keyed_rows(value), WHOLE
    inner = [name for name, item in value.items() if isinstance(item, dict)]
    if len(inner) != 1:
        return [], "array", WHOLE
    rows, layout, wrapper = _rows(value[inner[0]], file, options)
    return rows, layout, value | {inner[0]: wrapper}


def _from_arrays(source: Source, rows: list[list[Any]], options: ReadOptions, summary: ReadSummary) -> list[Record]:
    """Read arrays of values as the rows of a table, which may have a title and a header."""
    rows = [row for row in rows if any(cell not in (None, "") for cell in row)]
    head = [(number, ["" if cell is None else str(cell) for cell in row]) for number, row in enumerate(rows[:HEAD], 1)]
    if not (head := [(number, cells) for number, cells in head if "".join(cells).strip()]):
        return []
    layout = find_layout(source.name, head, options, source.peers)
    for number, _ in layout.titles:
        summary.skip(source.name, f"array {number} stands above the table")
    return _named(layout.names, rows[len(layout.titles) + bool(layout.header) :], source.name)


def _named(names: list[str], rows: list[list[Any]], file: str) -> list[Record]:
    for number, row in enumerate(rows, 1):
        if row and len(row) != len(names):
            raise InputError(f"{file}, record {number}: {UnevenRowError(number, len(row), len(names))}. Mend it.")
    return [dict(zip(names, row, strict=False)) for row in rows]


def _keyed_rows(value: dict[str, Record]) -> tuple[list[Record], str]:
    """Read columns keyed by row number, which is pandas's default, or records keyed by id."""
    first = next(iter(value.values()))
    if all(item.keys() == first.keys() for item in value.values()) and all(map(str.isdecimal, first)):
        return [{name: column[row] for name, column in value.items()} for row in first], "table"
    if any(item.keys().isdisjoint(first) for item in value.values()):
        return [], "keyed"
    return [{"key" if named("id", first) else "id": key} | record for key, record in value.items()], "keyed"


def _all(items: Any, kind: type) -> bool:
    return isinstance(items, list) and bool(items) and all(isinstance(item, kind) for item in items)


def _record(row: Any, file: str, number: int) -> Record:
    if isinstance(row, dict):
        return row
    if isinstance(row, str):
        return {"text": row}
    raise InputError(f'{file}, record {number}: each must be a text or an object, such as {{"text": "…"}}.')
