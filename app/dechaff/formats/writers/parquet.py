"""Parquet, by duckdb. Each column gets the type that holds all its values unchanged, or else JSON."""

import errno
import glob
import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import reduce
from typing import Any

import duckdb

from dechaff.formats.readers.parquet import is_text
from dechaff.formats.writers import Output
from dechaff.formats.writers.rows import Row, Spool, to_json

Shape = str | list[Any] | dict[str, Any] | None
"""A type's name, `[shape]` for a list, `{key: shape}` for an object, or None while all values were null."""

_SCALARS: dict[type, Shape] = {str: "VARCHAR", bool: "BOOLEAN", float: "DOUBLE", type(None): None}
_SMALL = "INT8"
"""A 64-bit whole number that a DOUBLE holds too."""
_WIDER = {frozenset({_SMALL, "BIGINT"}): "BIGINT", frozenset({_SMALL, "DOUBLE"}): "DOUBLE"}
_GROUP_BYTES = 1 << 24


@contextmanager
def _system_errors() -> Iterator[None]:
    """duckdb gives the system's error only in words."""
    try:
        yield
    except duckdb.IOException as error:
        code = next((code for code in (errno.ENOSPC, errno.EDQUOT) if os.strerror(code) in str(error)), errno.EIO)
        raise OSError(code, os.strerror(code)) from error


def write(rows: Iterable[Row], output: Output) -> int:
    """Go through JSONL, whose keys are the columns' places: duckdb takes no rows from Python at any speed."""
    spool, source = Spool(rows, output), output.scratch / "rows.jsonl"
    keys = {name: str(place) for place, name in enumerate(spool.columns or ["text"])}
    shapes: dict[str, Shape] = dict.fromkeys(keys.values())
    own = {keys[name]: kind for name, kind in output.form.get("types", {}).items() if name in keys}
    # Only the standard library writes NaN, which a column of that type may hold.
    dumps: Callable[[Row], bytes] = (lambda row: json.dumps(row).encode()) if own else to_json
    count, longest = spool.count, 0
    with source.open("wb") as file:
        for row in spool:
            placed = {keys[name]: value for name, value in row.items()}
            for key in placed.keys() - own.keys():
                shapes[key] = _join(shapes[key], _shape(placed[key]))
            longest = max(longest, file.write(dumps(placed) + b"\n"))
    # One thread gives the same bytes every time.
    config: dict[str, Any] = {"autoinstall_known_extensions": False, "threads": 1, "temp_directory": ""}
    group = max(1, min(100_000, count * _GROUP_BYTES // (source.stat().st_size or 1)))
    with _system_errors(), duckdb.connect(config=config) as db:
        db.execute("SET enable_progress_bar = false")
        read = {key: _restored(f'"{key}"', db.sqltype(kind)) for key, kind in own.items()}
        read = {key: read.get(key) or (_type(shape), f'"{key}"') for key, shape in shapes.items()}
        names = _names(keys, output)
        selected = ", ".join(
            f"{value} AS {_quoted(name)}" for (_, value), name in zip(read.values(), names, strict=True)
        )
        metadata = ", ".join(
            f"{duckdb.ConstantExpression(key)}: {duckdb.ConstantExpression(value)}"
            for key, value in output.form.get("metadata", {}).items()
        )
        metadata = metadata and f", KV_METADATA {{{metadata}}}"
        db.execute(
            f"COPY (SELECT {selected} FROM read_json($source, format = 'newline_delimited', columns = $columns, "
            f"hive_partitioning = false, maximum_object_size = {max(longest + 1, 1 << 20)})) "
            f"TO $target (FORMAT parquet, ROW_GROUP_SIZE {group}, USE_TMP_FILE false{metadata})",
            {
                "source": glob.escape(str(source.absolute())),
                "columns": {key: kind for key, (kind, _) in read.items()},
                "target": str(output.path.absolute()),
            },
        )
    return count


def _restored(value: str, kind: Any) -> tuple[str, str]:
    """Return the type to read a value's JSON as, and SQL for the value. Bytes were read as text or with escapes."""
    if "BLOB" not in str(kind):
        return str(kind), value
    if kind.id == "blob":
        escaped = f"try_cast({value} AS BLOB)"
        return "VARCHAR", f"CASE WHEN {escaped} IS NULL OR {is_text(escaped)} THEN encode({value}) ELSE {escaped} END"
    if kind.id == "list":
        inner, item = _restored("item", kind.children[0][1])
        return f"{inner}[]", f"list_transform({value}, lambda item: {item})"
    if kind.id == "struct":
        fields = {
            _quoted(name): _restored(f"struct_extract_at({value}, {at})", of)
            for at, (name, of) in enumerate(kind.children, 1)
        }
        types = ", ".join(f"{name} {inner}" for name, (inner, _) in fields.items())
        values = ", ".join(f"{name} := {item}" for name, (_, item) in fields.items())
        return f"STRUCT({types})", f"CASE WHEN {value} IS NOT NULL THEN struct_pack({values}) END"
    return str(kind), value


def _shape(value: Any) -> Shape:
    if type(value) in _SCALARS:
        return _SCALARS[type(value)]
    if isinstance(value, int):
        return _SMALL if abs(value) <= 2**53 else "BIGINT" if -(2**63) <= value < 2**63 else "JSON"
    if isinstance(value, list):
        return [reduce(_join, map(_shape, value), None)]
    # A struct needs fields, with names that differ by more than letter case.
    if value and "" not in value and len({key.lower() for key in value}) == len(value):
        return {key: _shape(item) for key, item in value.items()}
    return "JSON"


def _join(one: Shape, other: Shape) -> Shape:
    """Return the shape that holds the values of both."""
    if one == other or other is None:
        return one
    if one is None:
        return other
    if isinstance(one, list) and isinstance(other, list):
        return [_join(one[0], other[0])]
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        return {key: _join(one[key], other[key]) for key in one}
    if isinstance(one, str) and isinstance(other, str):
        return _WIDER.get(frozenset({one, other}), "JSON")
    return "JSON"


def _type(shape: Shape) -> str:
    if isinstance(shape, list):
        inner = _type(shape[0])
        return inner if inner == "JSON" else f"{inner}[]"
    if isinstance(shape, dict):
        types = {key: _type(field) for key, field in shape.items()}
        fields = ", ".join(f"{_quoted(key)} {name}" for key, name in types.items())
        return "JSON" if "JSON" in types.values() else f"STRUCT({fields})"
    return shape or "VARCHAR"


def _names(columns: Iterable[str], output: Output) -> Iterator[str]:
    """duckdb needs every column named, and by more than letter case."""
    used = {""}
    for column in columns:
        name = column
        while name.lower() in used:
            name += "_imported"
        used.add(name.lower())
        if name != column:
            output.notes.append(f"The column “{column}” is named “{name}”, to tell it from the others.")
        yield name


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
