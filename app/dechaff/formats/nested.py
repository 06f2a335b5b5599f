"""Values inside a record's objects, which are columns under a path such as `data.text`.

A path goes through a list of objects as through each of them. It gives a list where it finds several values.
"""

from collections.abc import Collection, Sequence
from typing import Any

_DEPTH = 6
_PATHS = 200
"""An object with more keys than this maps data to data, and its keys are not names."""


def with_paths(sample: Sequence[dict[str, Any]]) -> Sequence[dict[str, Any]]:
    """Return the records with a column more for each path. The records themselves are not changed."""
    if {type(value) for record in sample for value in record.values()}.isdisjoint((dict, list)):
        return sample
    known: set[str] = set()

    def gather(value: Any, path: str, depth: int, found: dict[str, list[Any]]) -> None:
        if _holds_objects(value) and depth < _DEPTH:
            for inner in value if type(value) is list else [value]:
                for key, item in inner.items() if type(inner) is dict else ():
                    name = f"{path}.{key}"
                    if "." not in key and (name in known or len(known) < _PATHS):
                        known.add(name)
                        found.setdefault(name, []).append(item)
                        gather(item, name, depth + 1, found)

    def widened(record: dict[str, Any]) -> dict[str, Any]:
        found: dict[str, list[Any]] = {}
        for name, value in record.items():
            if type(value) is not str and "." not in name:
                gather(value, name, 0, found)
        return (
            record | {path: _one(values) for path, values in found.items() if path not in record} if found else record
        )

    return [widened(record) for record in sample]


def is_path(name: str, columns: Collection[str]) -> bool:
    return "." in name and name.partition(".")[0] in columns


def take(record: dict[str, Any], path: str) -> Any:
    """Remove the value at a path and return it, or None."""
    values: list[Any] = [record]
    *above, last = path.split(".")
    for key in above:
        values = [value[key] for value in _flat(values) if type(value) is dict and key in value]
    found = [value.pop(last) for value in _flat(values) if type(value) is dict and last in value]
    return _one(found) if found else None


def _holds_objects(value: Any) -> bool:
    return type(value) is dict or (type(value) is list and bool(value) and type(value[0]) is dict)


def _flat(values: list[Any]) -> list[Any]:
    return [item for value in values for item in (value if type(value) is list else [value])]


def _one(values: list[Any]) -> Any:
    flat = _flat(values)
    return flat[0] if len(flat) == 1 else flat
