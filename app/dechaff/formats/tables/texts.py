"""Takes the texts out of a record, and leaves the template from which it can be written again."""

from dataclasses import dataclass, field
from typing import Any

import orjson

from dechaff.errors import InputError
from dechaff.formats.summary import Table
from dechaff.formats.tables.columns import Record, named, quoted_names
from dechaff.formats.tables.paths import listed_in, take
from dechaff.formats.template import FIELD_LIST, FIELDS, SPELLINGS, SPELT, WHOLE, Converted
from dechaff.text.fields import FieldPath, Fields, join_fields

_INNER = ("text", "content", "value")
"""Where a path ends at an object, such as a turn or a part of one, the first of these is its text."""
_Found = tuple[str, FieldPath, str]


@dataclass(slots=True)
class _Step:
    """A place in a record on the way to its texts. A list is gone through as each of its items."""

    further: dict[str, "_Step"] = field(default_factory=dict)
    column: str | None = None
    """Set where a path ends."""
    speaker: str | None = None
    """The key that says who speaks, where the objects here are turns."""
    prefix: str = ""

    def at(self, keys: list[str]) -> "_Step":
        step = self
        for key in keys:
            step = step.further.setdefault(key, _Step())
        return step

    def gather(self, value: Any, path: FieldPath, speaker: str | None, found: list[_Found]) -> None:
        if type(value) is str:
            if value and self.column:
                found.append((speaker or self.column, path, value))
        elif type(value) is list:
            for at, item in enumerate(value):
                self.gather(item, (*path, at), speaker, found)
        elif isinstance(value, dict):
            if self.speaker and type(name := value.get(self.speaker)) is str and name.strip():
                speaker = self.prefix + name.strip()
            for key, step in self.further.items():
                if key in value:
                    step.gather(value[key], (*path, key), speaker, found)
            inner = next((key for key in _INNER if key in value), None) if self.column else None
            if inner and not (inner in self.further and self.further[inner].column):
                self.gather(value[inner], (*path, inner), speaker, found)

    def is_spent(self, value: Any) -> bool:
        """Tell whether what is left here without the texts is only brackets, and the speakers that name the fields."""
        if type(value) is list:
            return all(map(self.is_spent, value))
        if isinstance(value, dict):
            return all(key == self.speaker or self.further.get(key, _END).is_spent(value[key]) for key in value)
        return value in (None, "")


_END = _Step()


def _steps(columns: list[str], speakers: list[str]) -> _Step:
    start = _Step()
    for column in columns:
        # A flat table may have a dot in a column's name.
        start.at(column.split(".")).column = start.at([column]).column = column
    for speaker in speakers:
        *keys, key = speaker.split(".")
        turn = start.at(keys)
        turn.speaker, turn.prefix = key, f"{keys[-1]}: " * (len(speakers) > 1)
    return start


class TextTaker:
    """Its refusals go on from the place of the record."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._start = _steps(table.texts, table.speakers)
        self._with_roles = {name.partition(".")[0] for name in (table.label, table.fold) if name}
        self._whole = _steps([table.whole_text], []) if table.whole_text else None

    def take(self, record: Record) -> tuple[str, Fields, str]:
        """Return the record's text, fields and template. What is left of the record is its other columns."""
        table, written = self._table, record.written if isinstance(record, Converted) else record
        spellings = {name: how for name in table.spelt if (how := _unpack(record, written, name))}
        found = self._find(record)
        if table.fields or len(found) > 1:
            text, fields = join_fields(found)
            holes = {path: f"{WHOLE}{at}" for at, (_, path, _) in enumerate(found)}
        else:
            text, holes = (found[0][2], {found[0][1]: WHOLE}) if found else ("", {})
            if fields := _listed_fields(text, record.get(FIELDS)):
                holes[(FIELDS,)] = FIELD_LIST
        for path, hole in holes.items():
            _holder(written, path)[path[-1]] = hole
        spelt = {name: {SPELT: [how, written[name]]} for name, how in spellings.items()}
        template = orjson.dumps(written | spelt if spelt else written).decode()
        for path in reversed(holes):
            del _holder(record, path)[path[-1]]
        if not table.fields:
            value = record.pop(table.text) if table.text in record else take(record, table.text)
            text = text or as_text(value, table.text)
        for name, step in self._start.further.items():
            if name in record and name not in self._with_roles and step.is_spent(record[name]):
                del record[name]
        return text, fields, template

    def _find(self, record: Record) -> list[_Found]:
        table, start = self._table, self._start
        if start.further.keys().isdisjoint(record):
            others = (name for name in record if name not in (table.label, table.id, table.fold))
            start.further |= {name: start.further[own] for name in others if (own := named(name, start.further))}
            if start.further.keys().isdisjoint(record):
                raise InputError(
                    f"there is no {quoted_names(table.texts)}, only {quoted_names(record)}. "
                    "Mend or delete it, or choose another --text-column."
                )
        if not table.fields:
            as_text(record.get(table.text), table.text)
        found: list[_Found] = []
        for steps in filter(None, (self._whole, start)):
            if not found:
                steps.gather(record, (), None, found)
        return found


def as_text(value: Any, column: str | None) -> str:
    if isinstance(value, dict | list):
        keys = [key for key, item in value.items() if type(item) is str] if isinstance(value, dict) else []
        path = f", or a path such as “{column}.{keys[0][:40]}”" if keys else ""
        raise InputError(
            f"“{column}” holds a list or an object where one value is needed. Mend it, or choose another column{path}."
        )
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _holder(record: Any, path: FieldPath) -> Any:
    for key in path[:-1]:
        record = record[key]
    return record


def _unpack(record: Record, written: Record, name: str) -> str | None:
    """Put in a cell's place the list that it spells out, and return how that was spelt."""
    cell = record.get(name)
    if (items := listed_in(cell)) is None:
        return None
    record[name], written[name] = items, items if written is record else listed_in(cell)
    return next((how for how, spell in SPELLINGS.items() if spell(items) == cell), "unicode")


def _listed_fields(text: str, listed: Any) -> Fields:
    """Return the fields that an export's row lists, or none if the list is something else or the text was edited."""
    listed = listed_in(listed) or listed
    try:
        parts = [(each["name"], tuple(each["path"]), text[each["start"] : each["end"]]) for each in listed or ()]
    except (TypeError, LookupError):
        return ()
    joined, fields = join_fields(parts)
    is_sound = all(type(name) is str and set(map(type, path)) <= {str, int} for name, path, _ in parts)
    return fields if is_sound and joined == text else ()
