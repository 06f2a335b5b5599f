"""Records that are already JSON, as JSON Lines or as one JSON value in the layout that their file had."""

import json
from collections.abc import Iterable

from dechaff.formats.template import SPELLINGS, WHOLE
from dechaff.formats.writers import Output

_BRACKETS = {"keyed": ("{\n", "\n}"), "one": ("", "")}


def write_lines(records: Iterable[str], output: Output) -> int:
    return _write(records, output, "", "\n", "\n")


def write_value(records: Iterable[str], output: Output) -> int:
    layout = output.form.get("layout", "array")
    if "wrapper" not in output.form or (layout == "one" and len(records := list(records)) != 1):
        layout = "array"
    if layout == "table":
        output.notes.append("The file had its values in columns or rows. Here each record is an object in an array.")
    if layout in ("keyed", "texts"):
        records = (_member(record, layout) for record in records)
    before, _, after = output.form.get("wrapper", "").partition(json.dumps(WHOLE))
    opening, closing = _BRACKETS.get(layout, ("[\n", "\n]"))
    return _write(records, output, before + opening, ",\n", f"{closing}{after}\n")


def _member(record: str, layout: str) -> str:
    """Undo what reading did to make a record: it put a key first among the values, or a text under a name."""
    values, spell = json.loads(record), SPELLINGS["compact"]
    first = spell(values.pop(next(iter(values))))
    return f"{first}:{spell(values)}" if layout == "keyed" else first


def _write(records: Iterable[str], output: Output, start: str, between: str, end: str) -> int:
    count = 0
    with output.path.open("w", encoding="utf-8", newline="") as file:
        file.write(start)
        for count, record in enumerate(records, 1):
            file.write(between + record if count > 1 else record)
        file.write(end if count or start else "")
    return count
