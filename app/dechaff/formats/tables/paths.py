"""The values inside a record's objects, each named by its path, such as `data.text`.

A path goes through a list of objects as through each of them. It gives a list where it finds several values.
"""

import ast
import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

import orjson

from dechaff.formats.tables.answers import question_of
from dechaff.formats.tables.columns import Record

_DEPTH = 6
_PATHS = 200
"""An object with more keys than this maps data to data, and its keys are not names."""


def with_paths(sample: Sequence[Record]) -> Sequence[Record]:
    """Return the records with a column more for each path. The records themselves are not changed."""
    spelt = spelt_columns(sample)
    if not spelt and {type(value) for record in sample for value in record.values()}.isdisjoint((dict, list)):
        return sample
    known: set[str] = set()
    questions: defaultdict[str, set[str]] = defaultdict(set)

    def gather(value: Any, path: str, depth: int, found: dict[str, list[Any]]) -> None:
        if _holds_objects(value) and depth < _DEPTH:
            for inner in value if type(value) is list else [value]:
                if type(inner) is dict and (question := question_of(inner)):
                    questions[path].add(name := f"{path}.{question}.choices")
                    found.setdefault(name, []).append(inner["value"]["choices"])
                for key, item in inner.items() if type(inner) is dict else ():
                    name = f"{path}.{key}"
                    if "." not in key and (name in known or len(known) < _PATHS):
                        known.add(name)
                        found.setdefault(name, []).append(item)
                        gather(item, name, depth + 1, found)

    def widened(record: Record) -> Record:
        found: dict[str, list[Any]] = {}
        record = record | {name: items for name in spelt if (items := listed_in(record.get(name)))} if spelt else record
        for name, value in record.items():
            if type(value) is not str and "." not in name:
                gather(value, name, 0, found)
        return (
            record | {path: _one(values) for path, values in found.items() if path not in record} if found else record
        )

    records = [widened(record) for record in sample]
    # A question needs a path of its own only beside another.
    lone = {name for names in questions.values() if len(names) == 1 for name in names}
    return [{name: record[name] for name in record if name not in lone} for record in records] if lone else records


def is_path(name: str, columns: Collection[str]) -> bool:
    return "." in name and name.partition(".")[0] in columns


def take(record: Record, path: str) -> Any:
    """Remove the value at a path and return it, or None."""
    values: list[Any] = [record]
    *above, last = path.split(".")
    for key in above:
        values = [value[key] for value in leaves(values) if type(value) is dict and key in value]
    found = [value.pop(last) for value in leaves(values) if type(value) is dict and last in value]
    return _one(found) if found else None


def _holds_objects(value: Any) -> bool:
    return type(value) is dict or (type(value) is list and bool(value) and type(value[0]) is dict)


def leaves(values: list[Any]) -> list[Any]:
    return [item for value in values for item in (value if type(value) is list else [value])]


def _one(values: list[Any]) -> Any:
    flat = leaves(values)
    return flat[0] if len(flat) == 1 else flat


def lift(record: Record, name: str) -> None:
    """Move the value at a path, or those of several columns, into a column of that name."""
    if name in record:
        return
    if "," in name:
        record[name] = {part: record.pop(part, None) for part in name.split(",")}
    elif is_path(name, record):
        record[name] = take(record, name)


def spelt_columns(sample: Sequence[Record]) -> list[str]:
    """Return the columns whose cells may spell out a list of objects, as a table holds the turns of a chat."""
    found = (name for record in sample for name, cell in record.items() if type(cell) is str and cell[:2] == "[{")
    return [name for name in dict.fromkeys(found) if name.strip().casefold() != "text"]


def listed_in(cell: Any) -> list[Any] | None:
    """Return the list of objects that a cell spells out as JSON, Python or NumPy does, if it can be stored."""
    if type(cell) is str and cell.startswith("[{"):
        for parse in (json.loads, lambda text: ast.literal_eval(text.replace("}\n {", "}, {"))):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                # Nested as deeply as a template will have it.
                stored = orjson.dumps([[[parse(cell)]]])
                [[[items]]] = orjson.loads(stored)
                return items if type(items) is list and b"\\u0000" not in stored else None
    return None
