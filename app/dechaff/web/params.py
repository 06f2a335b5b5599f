"""Reading a request. A view's argument that is annotated with a `Struct` is filled from it, or the caller is refused.

The same types make the OpenAPI description. They check a value's type; the service checks its meaning.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, wraps
from typing import Annotated, Any, TypeVar
from urllib.parse import urlencode

import orjson
from flask import Flask, request
from flask.json.provider import JSONProvider
from msgspec import Meta, Struct, ValidationError, convert, inspect, structs
from werkzeug.datastructures import CombinedMultiDict, FileStorage, MultiDict
from werkzeug.routing import IntegerConverter, Map

from dechaff.cleaning.kinds import KINDS
from dechaff.errors import InputError
from dechaff.services.review.decisions import LONGEST_KEY
from dechaff.services.shapes import MATCHES, ORDERS, Choice, Filter
from dechaff.text.extents import EXTENTS

LARGEST = 2**63 - 1
"""The largest integer that SQLite takes."""
MAX_LIMIT = 10_000
_LAST_PAGE = 10**9
_IN_WORDS = {
    inspect.IntType: f"a whole number from 0 to {LARGEST:,}",
    inspect.FloatType: "a number",
    inspect.StrType: "text",
    inspect.BoolType: "true or false",
    inspect.DictType: "a JSON object",
    inspect.CustomType: "a file",
}

S = TypeVar("S", bound=Struct)


def one_of(choices: Iterable[str]) -> Meta:
    return Meta(extra_json_schema={"enum": list(map(str, choices))})


Count = Annotated[int, Meta(ge=0, le=LARGEST)]
Id = Annotated[Count, Meta(extra_json_schema={"type": ["integer", "string"]})]
Order = Annotated[str, one_of(ORDERS)]
Kind = Annotated[str, one_of(KINDS)]
Key = Annotated[
    str,
    Meta(description="Unique among your decisions. With it, a call is safe to send again."),
    Meta(extra_json_schema={"maxLength": LONGEST_KEY}),
]
File = Annotated[
    FileStorage, Meta(extra_json_schema={"type": "string", "contentMediaType": "application/octet-stream"})
]


class Paging(Struct):
    limit: Count = 100
    offset: Count = 0

    def __post_init__(self) -> None:
        self.limit = min(self.limit, MAX_LIMIT)


class Passage(Struct):
    """A text, or the tokens from `start` to before `stop`."""

    text: str | None = None
    start: Count | None = None
    stop: Count = 0
    extent: Annotated[str, one_of(EXTENTS)] | None = None

    def choice(self, item: int | None = None) -> Choice:
        return Choice(item, self.text, None if self.start is None else (self.start, self.stop), self.extent)


class Search(Passage):
    """A text that is read as `match` says, or the tokens from `start` to before `stop`."""

    match: Annotated[str, one_of(MATCHES)] | None = None

    def choice(self, item: int | None = None) -> Choice:
        return replace(super().choice(item), match=self.match)


class Sizes(Struct):
    min_length: Count | None = None
    min_count: Count | None = None


class ItemFilter(Sizes):
    order: Order | None = None
    kind: Kind | None = None
    contains: str | None = None
    label: str | None = None

    def only(self) -> Filter:
        return Filter(self.kind, self.contains, self.label, self.min_length, self.min_count)


class ItemWanted(Struct):
    order: Order = ORDERS[0]
    kind: Kind | None = None
    fresh: bool = False
    prefer: Id | None = None


class _Json(JSONProvider):
    """orjson writes dataclasses and NumPy numbers directly, and refuses text that could not be stored."""

    def dumps(self, obj: Any, **kwargs: Any) -> str:
        return orjson.dumps(obj, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS).decode()

    def loads(self, s: str | bytes, **kwargs: Any) -> Any:
        return orjson.loads(s)


class _StorableInteger(IntegerConverter):
    regex = "[0-9]{1,19}"

    def __init__(self, map: Map, min: int | None = None, max: int = LARGEST) -> None:
        super().__init__(map, min=min, max=max)


def install(app: Flask) -> None:
    app.json = _Json(app)
    app.url_map.converters["int"] = _StorableInteger


def shapes_of(view: Callable[..., Any]) -> list[tuple[str, str, type[Struct]]]:
    """Return a view's arguments that come from the request: the name, the part of the request, and the type."""
    return [
        (name, {"query": "query", "paging": "query", "form": "form"}.get(name, "body"), shape)
        for name, shape in view.__annotations__.items()
        if isinstance(shape, type) and issubclass(shape, Struct) and name != "return"
    ]


def with_arguments(view: Callable[..., Any]) -> Callable[..., Any]:
    shapes = shapes_of(view)

    @wraps(view)
    def call(**from_path: Any) -> Any:
        return view(**from_path, **{name: read(shape, sent(part)) for name, part, shape in shapes})

    return call


def sent(part: str) -> Mapping[str, Any]:
    """A body is read as a JSON object, whatever type it claims. No body is an empty object."""
    if part != "body":
        return request.args if part == "query" else CombinedMultiDict([request.form, request.files])
    try:
        fields = orjson.loads(request.get_data() or b"{}")
    except orjson.JSONDecodeError as error:
        raise InputError(f"The request's body is not valid JSON: {error}.") from None
    if not isinstance(fields, dict):
        raise InputError("The request's body must be a JSON object.")
    return fields


def read(shape: type[S], given: Mapping[str, Any]) -> S:
    """A null or empty field counts as left out, and a number may come as text."""
    values = {}
    for field, kind in _fields(shape):
        if (value := given.get(field.name)) in (None, ""):
            if field.required:
                raise InputError(f"Send {field.name!r}, which must be {_in_words(kind)}.")
            continue
        if isinstance(given, MultiDict) and isinstance(kind, inspect.ListType):
            value = given.getlist(field.name)
        elif isinstance(given, MultiDict) and isinstance(kind, inspect.BoolType):
            value = str(value).lower() in ("1", "true", "yes", "on")
        try:
            values[field.name] = convert(value, field.type, strict=False)
        except ValidationError:
            raise InputError(f"{field.name!r} must be {_in_words(kind)}.") from None
    return shape(**values)


@cache
def _fields(shape: type[Struct]) -> list[tuple[structs.FieldInfo, inspect.Type]]:
    return [(field, _bare(inspect.type_info(field.type))) for field in structs.fields(shape)]


def _bare(kind: inspect.Type) -> inspect.Type:
    """Strip a type of its annotations and of `| None`."""
    if isinstance(kind, inspect.UnionType):
        return _bare(kind.types[0])
    return _bare(kind.type) if isinstance(kind, inspect.Metadata) else kind


def _in_words(kind: inspect.Type) -> str:
    if isinstance(kind, inspect.ListType):
        return f"a list in which each is {_in_words(_bare(kind.item_type))}"
    return _IN_WORDS[type(kind)]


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
    return Page(min(max(1, request.args.get("page", 1, type=int)), _LAST_PAGE), size)
