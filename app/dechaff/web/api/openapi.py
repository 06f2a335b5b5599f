"""The OpenAPI description. What a call takes, and who may make it, comes from its route; what it answers is here."""

import re
from collections.abc import Callable
from http import HTTPStatus
from importlib.metadata import version
from typing import Any, get_type_hints

from flask import Flask
from msgspec import UNSET, defstruct, structs
from msgspec.json import schema_components
from werkzeug.routing import Rule

from dechaff.cleaning.effect import Effect
from dechaff.model import shares
from dechaff.model.prediction import Prediction
from dechaff.services.corpus.findings import Finding
from dechaff.services.jobs.jobs import Job
from dechaff.services.labelling.active_learning import Labelling, Question
from dechaff.services.labelling.renaming import RenamePreview
from dechaff.services.overlap.corpus import Listing
from dechaff.services.shapes import Context, Decision, Excerpt, Item, Occurrence, Status
from dechaff.services.training.models import SavedModelInfo
from dechaff.services.training.runs import Run
from dechaff.web.params import File, shapes_of

Json = dict[str, Any]

_ARGUMENT = re.compile(r"<(?:(\w+):)?(\w+)>")
_RETRY_AFTER = {"description": "Seconds after which one may be free.", "schema": {"type": "integer"}}
_WAIT = object()
"""No content, perhaps with Retry-After."""


def _object(name: str, /, optional: dict[str, Any] | None = None, **required: Any) -> Any:
    return defstruct(name, [*required.items(), *((key, kind, UNSET) for key, kind in (optional or {}).items())])


def _fields(shape: type, *left_out: str) -> dict[str, Any]:
    return {name: kind for name, kind in get_type_hints(shape).items() if name not in left_out}


def _list(of: Any) -> Any:
    return list[of]


def _page(name: str, of: Any) -> Any:
    return _object(f"{of.__name__}Page", total=int, **{name: _list(of)})


_Labels = str | list[str]
_SUSPECT: dict[str, Any] = {"id": str, "label": _Labels, "suggested": _Labels, "score": float, "words": list[str]}

Error = _object("Error", {"confirm": bool}, error=str)
_Made = _object("Made", {"count": int, "effect": Effect, "message": str}, id=int)
_MADE = {201: _Made, 200: _Made}
_SWITCHED = {204: None, 200: _object("Switched", message=str)}
_Started = _object("Started", job=int)
_Progress = _object("JobProgress", state=str, share=float, message=str)
_Corpus = _object("Corpus", name=str, documents=int, tokenizer=str, min_length=int, min_count=int)
_Suspects = _object(
    "Suspects",
    total=int,
    suspects=_list(_object("Suspect", **_SUSPECT)) | None,
    reviewed=int,
    decisions_since=int,
    job=_Progress | None,
)
_About = _object("About", model=str, asked_for=str, documents=int, metric=str, score=float, notes=list[str])
_Condition = _object(
    "Condition",
    documents=int,
    accuracy=float,
    interval=tuple[float, float],
    micro_f1=float,
    macro_f1=float,
    fold_accuracies=list[float],
)
_Conditions = _object("Conditions", dict.fromkeys(("imported", "deduplicated", "cleaned", "stripped"), _Condition))
_HeldOut = _object("HeldOut", column=str, accuracy=float)
_Report = _object("Report", model=str, folds=int, finding=str, conditions=_Conditions, groups=_list(_HeldOut))
_Predictions = _object(
    "Predictions", {"shares": list[shares.Share]}, run=int, model=str, notes=list[str], predictions=list[Prediction]
)

# By endpoint: a summary, and for each status a type that comes as JSON, `File`, `_WAIT`, or None for no content.
CALLS: dict[str, tuple[str, dict[int, Any]]] = {
    "api.health": ("Check that the server answers", {200: _object("Health", status=str)}),
    "api.description": ("Get this description", {200: dict[str, Any]}),
    "api.list_corpora": ("List the corpora that you may see", {200: _list(_Corpus)}),
    "api.status": ("Get a corpus's counts", {200: Status}),
    "api.findings": ("Say what was found and is not decided yet", {200: _list(Finding)}),
    "api.next_item": ("Lease the next item", {200: Item, 204: _WAIT}),
    "api.items": ("List open items", {200: _page("items", Item)}),
    "api.occurrences": ("List an item's occurrences", {200: _page("occurrences", Occurrence)}),
    "api.item_context": ("Get what the review page shows of an item", {200: Context}),
    "api.search": ("Find any phrase", {200: _page("excerpts", Excerpt)}),
    "api.decide": ("Decide an item, several items or any passage", _MADE),
    "api.keep_one_of_each": ("Keep one of every set of exact copies", _MADE),
    "api.overlap": ("List the test documents that occur in training documents", {200: Listing}),
    "api.remove_overlap": ("Remove the training documents that hold a test document", _MADE),
    "api.spare": ("Leave a document out of a decision", _MADE),
    "api.decisions": ("List everyone's decisions, oldest first", {200: _page("decisions", Decision)}),
    "api.undo": ("Undo a decision, with the rest of its batch", _SWITCHED),
    "api.redo": ("Make a decision apply again", _SWITCHED),
    "api.job": ("Follow a job", {200: _object("Job", **_fields(Job, "arguments", "progress"), share=float)}),
    "api.cancel_job": ("Cancel a job, unless it has ended", {204: None}),
    "labelling.progress": ("Get the labels, and how far labelling has come", {200: Labelling}),
    "labelling.next_document": ("Lease the next document to label", {200: Question, 204: _WAIT}),
    "labelling.give": ("Give a document its labels", _MADE),
    "labelling.preview_rename": ("Say what renaming, merging or dropping labels would do", {200: RenamePreview}),
    "labelling.rename": ("Rename, merge or drop labels in all documents", _MADE),
    "suspects.listed": ("List the likely wrong labels", {200: _Suspects}),
    "suspects.refresh": ("Find the likely wrong labels again", {202: _object("Refreshing", job=_Progress)}),
    "suspects.next_suspect": (
        "Lease the next likely wrong label",
        {200: _object("SuspectCase", **_SUSPECT, text=str, marks=list[tuple[int, int]]), 204: _WAIT},
    ),
    "reports.retrain_from_api": ("Start a retrain", {202: _Started}),
    "reports.listed": ("List the runs, newest first", {200: _list(_object("Run", **_fields(Run, "report")))}),
    "reports.report": ("Get a run's report, which has more fields than are described here", {200: _Report}),
    "predicting.predict": ("Label texts with a saved model", {200: _Predictions}),
    "predicting.about": (
        "Describe a saved model",
        {
            200: _object(
                "Model", {"interval": tuple[float, float]}, **_fields(SavedModelInfo, "about") | _fields(_About)
            )
        },
    ),
    "predicting.model_file": ("Download a saved model", {200: File}),
    "predicting.batch_from_api": ("Have files labelled", {202: _Started}),
    "predicting.batch_file": ("Download the predictions for those files", {200: File}),
}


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
            operation = _operation(rule, app.view_functions[rule.endpoint], schemas)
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


def _operation(rule: Rule, view: Callable[..., Any], schemas: _Schemas) -> Json:
    in_path = [
        {"name": name, "in": "path", "required": True, "schema": schemas.of(int if converter == "int" else str)}
        for converter, name in _ARGUMENT.findall(rule.rule)
    ]
    shapes = shapes_of(view)
    asked = [field for _, part, shape in shapes if part == "query" for field in structs.fields(shape)]
    in_query = [{"name": field.name, "in": "query", "schema": schemas.of(field.type)} for field in asked]
    summary, kinds = CALLS[rule.endpoint]
    answers: Json = {str(status): {"description": HTTPStatus(status).phrase} for status in kinds}
    for status, kind in kinds.items():
        if kind:
            answers[str(status)] |= (
                {"headers": {"Retry-After": _RETRY_AFTER}} if kind is _WAIT else schemas.content(kind)
            )
    operation = {
        "operationId": rule.endpoint.replace(".", "_"),
        "summary": summary + (" (admins only)" if hasattr(view, "admin_only") else ""),
        "parameters": in_path + in_query,
        "responses": answers | {"default": {"$ref": "#/components/responses/Error"}},
    }
    if sent := [shape for _, part, shape in shapes if part != "query"]:
        media = "multipart/form-data" if any(part == "form" for _, part, _ in shapes) else "application/json"
        # Where a view reads its body as several types, the first takes in the fields of the others.
        more = [(field.name, field.type, field.default) for shape in sent[1:] for field in structs.fields(shape)]
        whole = defstruct(sent[0].__name__, more, bases=(sent[0],), kw_only=True)
        needed = any(field.required for field in structs.fields(whole))
        operation["requestBody"] = {"required": needed, **schemas.content(whole, media)}
    return operation | ({"security": []} if hasattr(view, "public") else {})
