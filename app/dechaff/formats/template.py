"""A record as its file had it, with a hole for each text, from which it is written again with other texts.

A template is JSON. A hole is a string that starts with NUL, which no imported value holds.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TypedDict

import orjson

from dechaff.errors import InputError
from dechaff.formats.document import Document

WHOLE = "\0"
"""The hole for all of a document's text. That for one field has the field's number after it."""
FIELDS = "fields"
"""The column in which an ordinary export lists where each field stands in `text`."""
FIELD_LIST = "\0fields"
"""The hole for that list."""
SPELT = "\0spelt"
"""The only key of an object that stands for a list written out in a string. It holds the spelling and the list."""
UNWRITTEN = "other"
"""The format of a file that has records, and no writer."""

SPELLINGS: dict[str, Callable[[Any], str]] = {
    "json": json.dumps,
    "unicode": partial(json.dumps, ensure_ascii=False),
    "compact": partial(json.dumps, ensure_ascii=False, separators=(",", ":")),
    "python": repr,
    "numpy": lambda items: "[" + "\n ".join(map(repr, items)) + "]",
}
_HOLE = re.compile(r'"\\u0000(\d*|fields)"')
_SPELT = json.dumps(SPELT)


class Form(TypedDict, total=False):
    """What a file has round its records. An import stores this as JSON."""

    format: str
    header: dict[str, str] | None
    """The header's cell for each column. None for a table with no header."""
    encoding: str
    delimiter: str
    quote: str | None
    line_end: str
    sheet: str
    dates: list[str]
    """The columns of a sheet that hold dates, which a record has as text."""
    types: dict[str, str]
    """Of a Parquet file's columns, as duckdb names them."""
    metadata: dict[str, str]
    wrapper: str
    """The template of a JSON file, with a hole for its records."""
    layout: str
    """What fills that hole: an `array` of records or of `texts`, `one` record, records `keyed` by id, or a `table`."""
    offsets: str
    """A column that may count characters in a text."""
    side: str
    """The side of the split that the whole file is on."""
    tables: int
    """How many of an import's tables have this form."""


class Converted(dict[str, Any]):
    """A record with values that were changed to be stored, as a sheet's numbers and JSON's NaN are."""

    __slots__ = ("written",)

    def __init__(self, record: dict[str, Any], written: dict[str, Any]) -> None:
        super().__init__(record)
        self.written = written


def shared_form(forms: Sequence[Form], format: str) -> Form:
    """Return what some files agree on, if they all have this format."""
    if any(form.get("format") != format for form in forms):
        return Form()
    shared: Any = _agreed(forms)
    return shared


def _agreed(some: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    values = defaultdict(list)
    for each in some:
        for key, value in each.items():
            values[key].append(value)
    return {
        key: _agreed(own) if nested else own[0]
        for key, own in values.items()
        if (nested := all(isinstance(value, dict) for value in own)) or own.count(own[0]) == len(own)
    }


def form_notes(forms: Sequence[Form], *, was_cut: bool) -> Iterator[str]:
    """Yield what records from these files cannot have as it was."""
    if any(form.get("format") == UNWRITTEN for form in forms):
        yield "dechaff does not write XML, mail, crawls or lines, so their records have the columns that it read."
    for name in dict.fromkeys(form["offsets"] for form in forms if "offsets" in form and was_cut):
        yield f"If “{name}” counts characters, it still counts those of the text as imported: cuts do not move it."


def field_list(document: Document) -> list[dict[str, Any]]:
    return [
        {"name": name, "path": list(path), "start": start, "end": end} for name, path, start, end in document.fields
    ]


def no_template(name: str) -> InputError:
    return InputError(
        f"“{name[:200]}” is a whole file or a message, not a record of a table, so it has no shape to be given back "
        "in. An ordinary export as a .zip has such documents as files in their folders."
    )


def filled(document: Document) -> str:
    """Return a document's record as JSON, with the texts that the document has now."""
    if document.template is None:
        raise no_template(document.id)
    parts = _HOLE.split(document.template)
    for at in range(1, len(parts), 2):
        value: object = document.text
        if parts[at] == "fields":
            value = field_list(document)
        elif parts[at]:
            if int(parts[at]) >= len(document.fields):
                raise InputError(f"“{document.id[:200]}” was imported twice, in other fields. Import it afresh.")
            field = document.fields[int(parts[at])]
            value = document.text[field.start : field.end]
        parts[at] = orjson.dumps(value).decode()
    record = "".join(parts)
    return SPELLINGS["compact"](json.loads(record, object_hook=_spell)) if _SPELT in document.template else record


def _spell(value: dict[str, Any]) -> Any:
    return SPELLINGS[value[SPELT][0]](value[SPELT][1]) if SPELT in value else value
