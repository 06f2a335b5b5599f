"""What users' programs rely on. To pin a release, run it with that release installed: `python interface.py FILE`."""

import inspect
import json
import re
import sys
import tempfile
from pathlib import Path

import dechaff
from dechaff.cli import cli
from dechaff.services.accounts import users
from dechaff.services.instance import Instance
from dechaff.web import create_app

METHODS = {
    "Cleaner": ["load", "fit", "transform"],
    "Model": ["load", "predict", "predict_proba", "decision_function", "explain", "shares"],
}
"""Those in docs/python.md."""


def commands(command=cli, path="dechaff"):
    options = [param for param in command.params if param.param_type_name == "option"]
    arguments = range(1, len(command.params) - len(options) + 1)
    yield (
        path,
        [name for option in options for name in option.opts + option.secondary_opts] + [f"#{n}" for n in arguments],
    )
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{path} {name}")


def addresses(app):
    for rule in app.url_map.iter_rules():
        yield re.sub("<.*?>", "*", rule.rule), rule.methods - {"HEAD", "OPTIONS"}


def operations(described):
    def fields(schema, path=""):
        """Yield the path of each field, and of each value that a field may be chosen from."""
        if "$ref" in schema:
            schema = described["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        yield from (f"{path}={choice}" for choice in schema.get("enum", ()))
        for name, inner in schema.get("properties", {}).items():
            yield f"{path}.{name}"
            yield from fields(inner, f"{path}.{name}")
        for inner in (*schema.get("anyOf", ()), schema.get("items"), schema.get("additionalProperties")):
            if isinstance(inner, dict):
                yield from fields(inner, path)

    def content(part):
        return [field.lstrip(".") for media in part.get("content", {}).values() for field in fields(media["schema"])]

    for path, methods in described["paths"].items():
        for method, operation in methods.items():
            name = operation["operationId"]
            yield f"{name} {method.upper()} {path}", [parameter["name"] for parameter in operation["parameters"]]
            if body := operation.get("requestBody"):
                yield f"{name} body", content(body)
            for status, answer in operation["responses"].items():
                if status != "default":
                    yield f"{name} {status}", content(answer)


def python_names():
    yield "dechaff", dechaff.__all__
    yield "dechaff.errors", {"DechaffError"} & set(dir(dechaff.errors))
    functions = {"find_repeats": dechaff.find_repeats}
    for owner, names in METHODS.items():
        functions |= {f"{owner}.{name}": getattr(getattr(dechaff, owner), name) for name in names}
    for name, function in functions.items():
        yield f"dechaff.{name}()", [f"{at}:{word}" for at, word in enumerate(inspect.signature(function).parameters)]


def interface(instance):
    """Give each command, address, part of an API call and Python name, with the set of what it has."""
    app, found = create_app(instance), {}
    token = users.new_token(instance, users.add_user(instance, "ada"))
    described = app.test_client().get("/api/openapi.json", headers={"Authorization": f"Bearer {token}"}).json
    for name, parts in (*commands(), *addresses(app), *operations(described), *python_names()):
        found.setdefault(name, set()).update(parts)
    return found


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        pinned = interface(Instance(Path(folder)))
    lines = [f"{json.dumps(name)}: {json.dumps(sorted(parts))}" for name, parts in sorted(pinned.items())]
    Path(sys.argv[1]).write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
