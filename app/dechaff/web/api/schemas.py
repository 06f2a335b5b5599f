"""What each call of the JSON API takes and answers, beyond what its route says. `openapi` makes the description."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, get_type_hints

from msgspec import UNSET, Meta, defstruct

from dechaff.cleaning.actions import ACTIONS
from dechaff.cleaning.effect import Effect
from dechaff.cleaning.kinds import KINDS
from dechaff.formats.writing import TABLES
from dechaff.learn.recipe import OPTIONS
from dechaff.learn.registry import MODELS
from dechaff.model.prediction import Prediction
from dechaff.model.shares import Share as LabelShare
from dechaff.services import shapes
from dechaff.services.jobs.jobs import Job
from dechaff.services.labelling.active_learning import Labelling, Question
from dechaff.services.review.decisions import LONGEST_KEY
from dechaff.services.shapes import Context, Decision, Excerpt, Item, Occurrence, Status
from dechaff.services.training.models import SavedModelInfo
from dechaff.services.training.runs import Run

File = Annotated[str, Meta(extra_json_schema={"contentMediaType": "application/octet-stream"})]


@dataclass(frozen=True)
class Call:
    summary: str
    answers: dict[int, Any]
    """By status: a type that comes as JSON, `File`, or None for no content."""
    query: dict[str, Any] = field(default_factory=dict)
    """Parameters with their types. All are optional."""
    body: Any = None
    form: Any = None
    waits: bool = False
    """Whether its 204 may come with Retry-After."""


def _object(name: str, /, optional: dict[str, Any] | None = None, **required: Any) -> Any:
    return defstruct(name, [*required.items(), *((key, kind, UNSET) for key, kind in (optional or {}).items())])


def _fields(shape: type, *left_out: str) -> dict[str, Any]:
    return {name: kind for name, kind in get_type_hints(shape).items() if name not in left_out}


def _one_of(*choices: str) -> Any:
    return Literal[choices]


def _list(of: Any) -> Any:
    return list[of]


def _page(name: str, of: Any) -> Any:
    return _object(f"{of.__name__}Page", total=int, **{name: _list(of)})


_Count = Annotated[int, Meta(ge=0)]
_Order, _Kind = _one_of(*shapes.ORDERS), _one_of(*KINDS)
_Key = Annotated[
    str, Meta(max_length=LONGEST_KEY, description="Unique among your decisions. With it, a call is safe to send again.")
]
_Labels = str | list[str]

_PAGING = {"limit": _Count, "offset": _Count}
_PASSAGE = {"text": str, "start": _Count, "stop": _Count, "extent": _one_of("passage", "line", "document")}
_FILTER = {"kind": _Kind, "contains": str, "label": str, "min_length": _Count, "min_count": _Count}
_TERMS = {"keeper": str, "key": _Key, "confirm": bool, "at_most": _Count, "explain": bool}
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
_ABOUT: dict[str, Any] = {
    "model": str,
    "asked_for": str,
    "documents": int,
    "metric": str,
    "score": float,
    "notes": list[str],
}
_Condition = _object(
    "Condition",
    documents=int,
    accuracy=float,
    interval=tuple[float, float],
    micro_f1=float,
    macro_f1=float,
    fold_accuracies=list[float],
)
_Conditions = _object("Conditions", imported=_Condition, deduplicated=_Condition, cleaned=_Condition)
_Report = _object("Report", model=str, folds=int, finding=str, conditions=_Conditions)
_BATCH: dict[str, Any] = {"format": _one_of(*TABLES), "min_confidence": float, "words": bool}
_BATCH |= dict.fromkeys(("text_column", "id_column", "encoding", "delimiter"), str)

CALLS = {
    "api.health": Call("Check that the server answers", {200: _object("Health", status=str)}),
    "api.description": Call("Get this description", {200: dict[str, Any]}),
    "api.list_corpora": Call("List the corpora that you may see", {200: _list(_Corpus)}),
    "api.status": Call("Get a corpus's counts", {200: Status}),
    "api.next_item": Call(
        "Lease the next item",
        {200: Item, 204: None},
        body=_object("ItemWanted", {"order": _Order, "kind": _Kind, "fresh": bool, "prefer": int | str}),
        waits=True,
    ),
    "api.items": Call("List open items", {200: _page("items", Item)}, {"order": _Order} | _FILTER | _PAGING),
    "api.occurrences": Call("List an item's occurrences", {200: _page("occurrences", Occurrence)}, _PAGING),
    "api.item_context": Call(
        "Get what the review page shows of an item",
        {200: Context},
        {name: _PASSAGE[name] for name in ("start", "stop", "extent")},
    ),
    "api.search": Call("Find any phrase", {200: _page("excerpts", Excerpt)}, _PASSAGE | _PAGING),
    "api.decide": Call(
        "Decide an item, several items or any passage",
        _MADE,
        body=_object(
            "NewDecision",
            {"item": int | str, "items": list[int | str], **_PASSAGE, **_TERMS},
            action=_one_of(*map(str, ACTIONS)),
        ),
    ),
    "api.keep_one_of_each": Call("Keep one of every set of exact copies", _MADE, body=_object("Terms", _TERMS)),
    "api.spare": Call(
        "Leave a document out of a decision", _MADE, body=_object("Spared", {"explain": bool}, document=str)
    ),
    "api.decisions": Call("List everyone's decisions, oldest first", {200: _page("decisions", Decision)}, _PAGING),
    "api.undo": Call(
        "Undo a decision, with the rest of its batch",
        _SWITCHED,
        {"explain": bool},
    ),
    "api.redo": Call("Make a decision apply again", _SWITCHED, {"explain": bool}),
    "api.job": Call("Follow a job", {200: _object("Job", **_fields(Job, "arguments"))}),
    "api.cancel_job": Call("Cancel a job, unless it has ended", {204: None}),
    "labelling.progress": Call("Get the labels, and how far labelling has come", {200: Labelling}),
    "labelling.next_document": Call(
        "Lease the next document to label",
        {200: Question, 204: None},
        body=_object("DocumentWanted", {"fresh": bool, "prefer": str}),
        waits=True,
    ),
    "labelling.give": Call(
        "Give a document its labels",
        _MADE,
        body=_object(
            "NewLabels",
            {"asked": _one_of(*shapes.ASKED), "key": _Key, "was": list[str]},
            document=str,
            labels=list[str],
        ),
    ),
    "suspects.listed": Call("List the likely wrong labels", {200: _Suspects}, _PAGING),
    "suspects.refresh": Call("Find the likely wrong labels again", {202: _object("Refreshing", job=_Progress)}),
    "suspects.next_suspect": Call(
        "Lease the next likely wrong label",
        {200: _object("SuspectCase", **_SUSPECT, text=str, marks=list[tuple[int, int]]), 204: None},
        body=_object("SuspectWanted", {"skip": list[str], "prefer": str}),
        waits=True,
    ),
    "reports.retrain_from_api": Call(
        "Start a retrain",
        {202: _Started},
        body=_object(
            "Retrain",
            {"model": _one_of(*MODELS), "options": _object("Options", dict.fromkeys(OPTIONS, str | float | bool))},
        ),
    ),
    "reports.listed": Call("List the runs, newest first", {200: _list(_object("Run", **_fields(Run, "report")))}),
    "reports.report": Call("Get a run's report, which has more fields than are described here", {200: _Report}),
    "predicting.predict": Call(
        "Label texts with a saved model",
        {
            200: _object(
                "Predictions",
                {"shares": list[LabelShare]},
                run=int,
                model=str,
                notes=list[str],
                predictions=list[Prediction],
            )
        },
        body=_object("Texts", {"min_confidence": float, "explain": bool, "shares": bool, "run": int}, texts=list[str]),
    ),
    "predicting.about": Call(
        "Describe a saved model",
        {200: _object("Model", {"interval": tuple[float, float]}, **_fields(SavedModelInfo, "about") | _ABOUT)},
        {"run": int},
    ),
    "predicting.model_file": Call("Download a saved model", {200: File}, {"run": int}),
    "predicting.batch_from_api": Call(
        "Have files labelled", {202: _Started}, form=_object("Batch", _BATCH, file=list[File])
    ),
    "predicting.batch_file": Call("Download the predictions for those files", {200: File}),
}
