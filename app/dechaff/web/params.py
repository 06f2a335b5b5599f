"""Reading values from a request, so that a view gets the type it asked for or the caller gets a refusal."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

import orjson
from flask import Flask, request
from flask.json.provider import JSONProvider
from werkzeug.routing import IntegerConverter, Map

from dechaff.errors import InputError
from dechaff.services.shapes import Choice, Filter

LARGEST = 2**63 - 1
"""The largest integer that SQLite takes."""
_DIGITS = "[0-9]{1,19}"


class _Json(JSONProvider):
    """orjson writes dataclasses and NumPy numbers directly, and refuses text that could not be stored."""

    def dumps(self, obj: Any, **kwargs: Any) -> str:
        return orjson.dumps(obj, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS).decode()

    def loads(self, s: str | bytes, **kwargs: Any) -> Any:
        return orjson.loads(s)


class _StorableInteger(IntegerConverter):
    regex = _DIGITS

    def __init__(self, map: Map, min: int | None = None, max: int = LARGEST) -> None:
        super().__init__(map, min=min, max=max)


def install(app: Flask) -> None:
    app.json = _Json(app)
    app.url_map.converters["int"] = _StorableInteger


class Values:
    """The fields of a query, a form or a JSON object. A null or empty field counts as left out."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self._fields = {name: value for name, value in fields.items() if value not in (None, "")}

    def text(self, name: str) -> str | None:
        value = self._fields.get(name)
        if value is not None and not isinstance(value, str):
            raise InputError(f"{name!r} must be text.")
        return value

    def number(self, name: str, default: int | None = None, most: int = LARGEST) -> Any:
        """Return a whole number from 0 to `most`, which may have come as a string of digits."""
        value = self._fields.get(name)
        if value is None:
            return default
        if isinstance(value, str) and re.fullmatch(_DIGITS, value):
            value = int(value)
        if type(value) is not int or not 0 <= value <= most:
            raise InputError(f"{name!r} must be a whole number from 0 to {most:,}.")
        return value

    def numbers(self, name: str) -> list[int]:
        some = self._fields.get(name, [])
        if not isinstance(some, list) or None in some or "" in some:
            raise InputError(f"{name!r} must be a list of whole numbers.")
        return [Values({name: value}).number(name) for value in some]

    def texts(self, name: str) -> list[str] | None:
        some = self._fields.get(name)
        if some is not None and not (isinstance(some, list) and all(isinstance(value, str) for value in some)):
            raise InputError(f"{name!r} must be a list of strings.")
        return some

    def unchecked(self, name: str) -> object:
        """Return a field as it came, for a service that checks it."""
        return self._fields.get(name)

    def ticked(self, name: str) -> bool:
        """Read a checkbox of a form or a switch in a query. `flag` is for JSON."""
        return (self.text(name) or "").lower() in ("1", "true", "yes", "on")

    def fields(self, name: str) -> dict[str, Any]:
        value = self._fields.get(name, {})
        if not isinstance(value, dict):
            raise InputError(f"{name!r} must be a JSON object.")
        return value

    def choice(self) -> Choice:
        """Read `item` or `text`, the tokens from `start` to before `stop`, and `extent`."""
        tokens = None if "start" not in self._fields else (self.number("start"), self.number("stop", 0))
        return Choice(self.number("item"), self.text("text"), tokens, self.text("extent") or "passage")

    def item_filter(self) -> Filter:
        sizes = self.number("min_length"), self.number("min_count")
        return Filter(self.text("kind"), self.text("contains"), self.text("label"), *sizes)

    def flag(self, name: str) -> bool:
        value = self._fields.get(name, False)
        if not isinstance(value, bool):
            raise InputError(f"{name!r} must be true or false.")
        return value


def query() -> Values:
    return Values(request.args)


def body() -> Values:
    """Read the body as a JSON object, whatever type it claims. No body is an empty object."""
    try:
        fields = orjson.loads(request.get_data() or b"{}")
    except orjson.JSONDecodeError as error:
        raise InputError(f"The request's body is not valid JSON: {error}.") from None
    if not isinstance(fields, dict):
        raise InputError("The request's body must be a JSON object.")
    return Values(fields)


_LAST_NUMBER = 10**9


@dataclass(frozen=True)
class Page:
    number: int
    size: int

    @property
    def offset(self) -> int:
        return (self.number - 1) * self.size

    def last(self, total: int) -> int:
        return max(1, -(-total // self.size))

    def kept(self) -> list[tuple[str, str]]:
        """The filters of this list, which every page of it shares."""
        return [(name, value) for name, value in request.args.items() if name != "page"]

    def url(self, number: int) -> str:
        """Link to another page of the same list."""
        return "?" + urlencode([*self.kept(), ("page", number)])


def current_page(size: int = 50) -> Page:
    return Page(min(max(1, request.args.get("page", 1, type=int)), _LAST_NUMBER), size)
