"""The OpenAPI description. Paths, methods and who may call come from the routes, and schemas from types."""

import re
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from flask import Flask
from msgspec import NODEFAULT, structs
from msgspec.json import schema_components
from werkzeug.routing import Rule

from dechaff.web.api.schemas import CALLS, Call, Error, File

Json = dict[str, Any]

_ARGUMENT = re.compile(r"<(?:(\w+):)?(\w+)>")
_RETRY_AFTER = {"description": "Seconds after which one may be free.", "schema": {"type": "integer"}}


class _Schemas:
    """Hands out empty schemas and fills them all at the end, so that those of one type are one component."""

    def __init__(self) -> None:
        self._wanted: list[tuple[Any, Json]] = []

    def of(self, kind: Any) -> Json:
        self._wanted.append((kind, {}))
        return self._wanted[-1][1]

    def content(self, kind: Any, media: str = "application/json") -> Json:
        return {"content": {"*/*" if kind is File else media: {"schema": self.of(kind)}}}

    def fill(self) -> Json:
        kinds = [kind for kind, _ in self._wanted]
        made, components = schema_components(kinds, ref_template="#/components/schemas/{name}")
        for (_, empty), schema in zip(self._wanted, made, strict=True):
            empty.update(schema)
        return components


def describe(app: Flask, base_url: str) -> Json:
    schemas, paths = _Schemas(), dict[str, Json]()
    for rule in app.url_map.iter_rules():
        if rule.endpoint in CALLS:
            (method,) = set(rule.methods or ()) - {"HEAD", "OPTIONS"}
            operation = _operation(rule, CALLS[rule.endpoint], app.view_functions[rule.endpoint], schemas)
            paths.setdefault(_ARGUMENT.sub(r"{\2}", rule.rule), {})[method.lower()] = operation
    error = {"description": "A refusal, with a message for a person.", **schemas.content(Error)}
    return {
        "openapi": "3.1.0",
        "info": {"title": "dechaff", "version": version("dechaff")},
        "servers": [{"url": base_url}],
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "schemas": schemas.fill(),
            "responses": {"Error": error},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(rule: Rule, call: Call, view: object, schemas: _Schemas) -> Json:
    in_path = [
        {"name": name, "in": "path", "required": True, "schema": schemas.of(int if converter == "int" else str)}
        for converter, name in _ARGUMENT.findall(rule.rule)
    ]
    in_query = [{"name": name, "in": "query", "schema": schemas.of(kind)} for name, kind in call.query.items()]
    answers: Json = {
        str(status): {"description": HTTPStatus(status).phrase} | (schemas.content(kind) if kind else {})
        for status, kind in call.answers.items()
    }
    if call.waits:
        answers["204"]["headers"] = {"Retry-After": _RETRY_AFTER}
    operation = {
        "operationId": rule.endpoint.replace(".", "_"),
        "summary": call.summary + (" (admins only)" if hasattr(view, "admin_only") else ""),
        "parameters": in_path + in_query,
        "responses": answers | {"default": {"$ref": "#/components/responses/Error"}},
    }
    if sent := call.body or call.form:
        media = "application/json" if call.body else "multipart/form-data"
        needed = any(field.default is NODEFAULT for field in structs.fields(sent))
        operation["requestBody"] = {"required": needed, **schemas.content(sent, media)}
    return operation | ({"security": []} if hasattr(view, "public") else {})
