"""Parquet, whose values arrive as the JSON values nearest to them."""

import glob
from collections.abc import Iterator
from typing import Any

import duckdb

from dechaff.errors import InputError
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.readers.jsonl import parse_lines
from dechaff.formats.sources.source import Source
from dechaff.formats.summary import ReadSummary
from dechaff.formats.tables.columns import SAMPLE
from dechaff.formats.tables.labels import class_names
from dechaff.formats.tables.records import to_documents
from dechaff.formats.template import Form
from dechaff.util.progress import Progress, silent

_FILE = "read_parquet($path, hive_partitioning = false)"
_CONFIG: dict[str, str | bool | int | float | list[str]] = {"autoinstall_known_extensions": False, "threads": 1}
_FLOAT_DIGITS = 15


def read(source: Source, options: ReadOptions, summary: ReadSummary, progress: Progress) -> Iterator[Document]:
    path = {"path": glob.escape(str(source.path.absolute()))}
    try:
        with duckdb.connect(config=_CONFIG) as con:
            [(total,)] = con.execute(f"SELECT count(*) FROM {_FILE}", path).fetchall()
            if not total:
                summary.skip(source.name, "it has no rows")
                return
            types = [column[1] for column in con.execute(f"FROM {_FILE} LIMIT 0", path).description]
            stored = _stored_types(con, path)
            columns = dict(zip(stored, types, strict=False))
            if any("TIME ZONE" in str(kind) for kind in types):
                con.execute("SET TimeZone = 'UTC'")
            row = _object([(name, f"#{at}", kind) for at, (name, kind) in enumerate(columns.items(), 1)])
            con.execute(f"SELECT {row} FROM (FROM {_FILE} USING SAMPLE reservoir({SAMPLE} ROWS) REPEATABLE (0))", path)
            sample = [record for _, record in parse_lines(source.name, _lines(con, total, silent), ReadSummary())]
            table = source.peers.choose(source.name, sample, options)
            metadata = dict(con.execute("SELECT key, value FROM parquet_kv_metadata($path)", path).fetchall())
            table.unit, table.class_names = "row", class_names(metadata.values())
            table.form |= _form(columns, stored, metadata)
            for text in (name for name in table.texts if str(columns.get(name)) == "BLOB"):
                _check_utf8(con, path, list(columns).index(text) + 1, f"{source.name}: “{text}”")
            con.execute(f"SELECT {row} FROM {_FILE}", path)
            lines = _lines(con, total, lambda share, _: progress(share, f"Reading {source.name}"))
            yield from to_documents(table, parse_lines(source.name, lines, summary), summary)
    except duckdb.Error:
        raise InputError(f"{source.name} cannot be read as Parquet: it is damaged, cut off or encrypted.") from None


def _form(columns: dict[str, Any], stored: dict[str, str | None], metadata: dict[bytes, bytes]) -> Form:
    """The metadata has what Parquet itself cannot say, such as time zones and the names of classes."""
    texts = {key.decode(errors="replace"): value.decode(errors="replace") for key, value in metadata.items()}
    # duckdb reads milliseconds as microseconds.
    narrow = [name for name, kind in columns.items() if (str(kind), stored[name]) == ("TIMESTAMP", "TIMESTAMP_MILLIS")]
    types = {name: "TIMESTAMP_MS" if name in narrow else str(kind) for name, kind in columns.items()}
    return Form(format="parquet", types=types, metadata=texts)


def _stored_types(con: duckdb.DuckDBPyConnection, path: dict[str, str]) -> dict[str, str | None]:
    """By the columns' names as stored. In a query, duckdb renames those that differ only in letter case."""
    names: dict[str, str | None] = {}
    nested = 0
    schema = con.execute("SELECT name, num_children, converted_type FROM parquet_schema($path)", path).fetchall()
    for name, children, kind in schema[1:]:
        if not nested:
            names[f"{name}_{len(names) + 1}" if name in names else name] = kind
        nested += (children or 0) - bool(nested)
    return names


def is_text(blob: str) -> str:
    """Return SQL that tells whether bytes are read as text. Others are read with escapes."""
    return f"coalesce(NOT contains(try(decode({blob})), chr(0)), false)"


def _object(fields: list[tuple[str, str, Any]]) -> str:
    """Return SQL for a JSON object, from each field's name, SQL and type."""
    pairs = (f"{duckdb.ConstantExpression(name)}, {_as_stored(value, kind)}" for name, value, kind in fields)
    return f"json_object({', '.join(pairs)})"


def _as_stored(value: str, kind: Any) -> str:
    """Return SQL for a value that JSON would otherwise escape, round or lengthen."""
    if kind.id == "blob":
        return f"CASE WHEN {is_text(value)} THEN decode({value}) ELSE {value}::VARCHAR END"
    if kind.id == "float":
        return f"{value}::VARCHAR::DOUBLE"
    if kind.id == "decimal" and dict(kind.children)["precision"] > _FLOAT_DIGITS:
        return f"{value}::VARCHAR"
    if kind.id == "list":
        return f"list_transform({value}, lambda item: {_as_stored('item', kind.children[0][1])})"
    if kind.id == "struct":
        fields = [(name, f"struct_extract_at({value}, {at})", of) for at, (name, of) in enumerate(kind.children, 1)]
        return f"CASE WHEN {value} IS NOT NULL THEN {_object(fields)} END"
    return value


def _check_utf8(con: duckdb.DuckDBPyConnection, path: dict[str, str], position: int, column: str) -> None:
    bad = f"#{position} IS NOT NULL AND NOT {is_text(f'#{position}')}"
    if con.execute(f"SELECT 1 FROM {_FILE} WHERE {bad} LIMIT 1", path).fetchall():
        raise InputError(f"{column} holds bytes that are not UTF-8. Save it as text, or choose another --text-column.")


def _lines(con: duckdb.DuckDBPyConnection, total: int, progress: Progress) -> Iterator[tuple[int, str]]:
    done = 0
    while batch := con.fetchmany(2048):
        yield from enumerate([line for (line,) in batch], done + 1)
        done += len(batch)
        progress(done / total, "")
