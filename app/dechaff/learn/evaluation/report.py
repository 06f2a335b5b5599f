"""The record of a training run, and the names of its conditions and figures. Light to import.

A field's name is its key in the JSON. A field that an earlier release did not store has a default.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import msgspec
from msgspec import Struct, field

if TYPE_CHECKING:
    from dechaff.detect.copies.detect import Copies
    from dechaff.learn.dataset import Dataset
    from dechaff.text.tokens import Tokenized
    from dechaff.util.arrays import Bools


@dataclass(frozen=True)
class ConditionSpec:
    description: str
    text: Callable[["Dataset"], "Tokenized"] = lambda data: data.imported
    remaining: Callable[["Dataset"], "Bools"] | None = None
    """The documents that take part, if not all."""
    copies: Callable[["Dataset"], list["Copies"]] = lambda _: []
    """A copy of a test document, by any of these, is not trained on."""
    baselines: tuple[str, ...] = ()
    """The conditions that it is tested against."""


CONDITIONS = {
    "imported": ConditionSpec("The text as imported: what a plain evaluation would have said."),
    "deduplicated": ConditionSpec(
        "As imported, but copies of a test document are left out of its training set.",
        copies=lambda data: [data.imported_copies],
        baselines=("imported",),
    ),
    "cleaned": ConditionSpec(
        "The same with the decisions applied. Documents that cleaning made into copies are left out too.",
        text=lambda data: data.cleaned,
        remaining=lambda data: data.remaining,
        copies=lambda data: [data.imported_copies, data.cleaned_copies],
        baselines=("deduplicated", "imported"),
    ),
    "stripped": ConditionSpec(
        "The cleaned text, less every open item that looks like structure or boilerplate, chosen without the labels.",
        text=lambda data: data.undecided.stripped() if data.undecided else data.cleaned,
        remaining=lambda data: data.remaining,
        copies=lambda data: [data.imported_copies, data.cleaned_copies],
        baselines=("cleaned", "imported"),
    ),
}

METRICS = {"accuracy": "accuracy", "micro_f1": "micro-F1"}

FIGURES = {
    "accuracy": "Accuracy",
    "error": "Error",
    "micro_precision": "Micro-precision",
    "micro_recall": "Micro-recall",
    "micro_f1": "Micro-F1",
    "macro_precision": "Macro-precision",
    "macro_recall": "Macro-recall",
    "macro_f1": "Macro-F1",
    "pair_error": "Error over document-class pairs",
}
"""Over all tested documents together, each with an interval."""

RANKING_FIGURES = {
    "micro_break_even": "Micro break-even",
    "macro_break_even": "Macro break-even",
    "macro_roc_auc": "Mean area under ROC",
    "macro_average_precision": "Mean average precision",
}
"""From the scores of all tested documents together."""

CAPACITY = [
    ("training_documents", "Training documents", "{:,.0f}"),
    ("support_vectors", "Support vectors", "{:,.0f}"),
    ("cost", "Cost C", "{:.3g}"),
    ("margin", "Margin, from side to side", "{:.3g}"),
    ("diameter", "Diameter of the training vectors", "{:.3g}"),
    ("vc_dimension", "VC dimension, at most", "{:,.0f}"),
    ("training_error", "Training error", "{:.1%}"),
    ("risk_bound", "Risk bound", "{:.0%}"),
]
"""What is known of a support vector machine: key, title and format."""


def interval_key(figure: str) -> str:
    """Return the key under which a report holds the interval of one of `FIGURES`."""
    return "interval" if figure == "accuracy" else f"{figure}_interval"


class Score(Struct):
    """A condition's main figure, for those who wait for the rest of the report."""

    condition: str
    metric: str
    score: float
    interval: list[float]


class Ranking(Struct):
    """How well scores put a class's members first. Without members and others, figures are None and curves empty."""

    roc_auc: float | None
    average_precision: float | None
    break_even: float | None
    """Precision where it equals recall: when as many documents are called as there are members."""
    roc: list[list[float]]
    """[false positive rate, recall] pairs."""
    precision_recall: list[list[float]]
    """[recall, precision] pairs."""


class ClassFigures(Ranking):
    """Over all folds together. None stands for 0 out of 0."""

    label: str
    documents: int
    precision: float | None
    recall: float | None
    f1: float | None


class TopWord(Struct):
    word: str
    weight: float


class Figures(Struct):
    """One condition's results: `FIGURES` with their 95% intervals, `RANKING_FIGURES`, and the details."""

    documents: int
    accuracy: float
    interval: list[float]
    error: float
    error_interval: list[float]
    micro_precision: float
    micro_precision_interval: list[float]
    micro_recall: float
    micro_recall_interval: list[float]
    micro_f1: float
    micro_f1_interval: list[float]
    macro_precision: float
    macro_precision_interval: list[float]
    macro_recall: float
    macro_recall_interval: list[float]
    macro_f1: float
    macro_f1_interval: list[float]
    pair_error: float
    pair_error_interval: list[float]
    fold_accuracies: list[float]
    fold_micro_f1: list[float]
    micro_break_even: float | None
    macro_break_even: float | None
    macro_roc_auc: float | None
    macro_average_precision: float | None
    tested: int
    fold_names: list[str]
    copies_left_out: int
    capacity: dict[str, float]
    """The keys of `CAPACITY` for a support vector machine, else none."""
    coverage: list[list[float]]
    """[share answered, accuracy on that share] pairs."""
    classes: list[ClassFigures]
    confusion: list[list[int]]
    top_words: dict[str, list[TopWord]]

    def score(self, figure: str) -> float:
        return getattr(self, figure)

    def bounds(self, figure: str) -> list[float]:
        return getattr(self, interval_key(figure))


class PairedTest(Struct):
    """Two sets of answers for the same documents, which fall into `units` groups of copies."""

    documents: int
    units: int
    before: float
    after: float
    difference: float
    p_value: float
    significant: bool


class Comparison(PairedTest):
    baseline: str = field(name="from")
    condition: str = field(name="to")
    changed: bool
    """Whether the two conditions differ in their data at all."""
    removed: int
    """How many documents only the baseline tests."""


class GroupFigure(Struct):
    """One value of a column, tested by a model that saw none of its documents."""

    value: str
    documents: int
    score: float
    """The report's `metric`."""
    interval: list[float]
    random_score: float
    """On the same documents, in random folds."""


class HeldOut(Struct):
    """Cross-validation with whole groups held out, beside random folds of the same sizes."""

    column: str
    kind: str
    """As in a `Source`."""
    chosen: bool
    """By hand."""
    tie: float
    """The share of the label's entropy that the column explains, beyond chance."""
    values: int
    folds: int
    untested: int
    """Documents that the conditions test and this does not: they have no value, or their label lies in one fold."""
    accuracy: float
    score: float
    """The report's `metric`."""
    interval: list[float]
    """Of `score`, for these groups."""
    new_groups_interval: list[float]
    """Of `score`, for other groups like them: each group is one observation."""
    random_score: float
    random_interval: list[float]
    comparison: PairedTest
    """From the random folds to the held-out groups."""
    by_group: list[GroupFigure]
    """The largest groups."""


class LabelChange(Struct):
    old: list[str] = field(name="from")
    new: list[str] = field(name="to")
    documents: int
    counted: bool = False
    """Whether the conditions are scored on the new labels."""


class Relabelling(Struct):
    changed: int
    left_out: int
    changes: list[LabelChange]
    against: dict[str, PairedTest]
    """Training on the imported and on the corrected labels, by the labels that both are scored against."""
    counted: int = 0


class Sampling(Struct):
    """Documents that were picked for labelling, and so are no fair sample."""

    picked: int
    tested: bool


class ReliabilityBin(Struct):
    answers: int
    confidence: float
    accuracy: float


class Reliability(Struct):
    answers: int
    mean_gap: float
    groups: list[ReliabilityBin]


class DecisionSummary(Struct, kw_only=True):
    id: int
    action: str
    kind: str = "passage"
    user: str
    text: str
    extent: str = "passage"
    documents: int
    tokens: int


class TiedPassage(DecisionSummary, kw_only=True):
    label: str
    share: float
    """The label's, of the documents that held the passage."""
    usual_share: float


class UserTotals(Struct):
    user: str
    decisions: int
    actions: dict[str, int]
    tokens: int


class Removals(Struct):
    documents: int
    documents_removed: int
    documents_cut: int
    documents_emptied: int
    tokens: int
    tokens_removed: int
    by_user: list[UserTotals]


class Leftover(Struct):
    """An open item that looks like structure or boilerplate."""

    item: int
    """Its id."""
    kind: str
    text: str
    extent: str
    documents: int
    tokens: int


class Culprit(Leftover):
    """One whose text the `cleaned` model leant on."""

    share: float
    """Its part, from 0 to 1, in the fall from `cleaned` to `stripped`."""


class Stripping(Struct):
    """What `stripped` takes from the remaining documents, beyond the decisions."""

    items: int
    documents: int
    emptied: int
    """The documents that it leaves no text, so that a model can only guess at them."""
    tokens: int
    token_share: float
    """Of the cleaned text."""
    alone: float
    """The report's `metric` for the default model on only the text that was stripped away."""
    alone_interval: list[float]
    majority: float
    """That for always answering the commonest class of the training part."""
    culprits: list[Culprit]
    """The greatest share first. Empty unless `stripped` is lower than `cleaned`, beyond noise."""


class FieldFigure(Struct):
    """The default model on the cleaned text of one field alone, with the folds and documents of `cleaned`."""

    name: str
    token_share: float
    """Of the cleaned text."""
    score: float
    """The report's `metric`."""
    interval: list[float]
    majority: float
    """That for always answering the commonest class of the training part."""


class Overlap(Struct):
    """Of the `tests`, `test_documents` occur in `train_documents`. All are counted as imported, labelled or not."""

    tests: int
    test_documents: int
    train_documents: int
    test_documents_left: int
    """Those that still do after the decisions."""


class Report(Struct, kw_only=True, frozen=True):
    finding: str
    model: str
    options: dict[str, Any]
    recipe: str
    transductive: bool
    folds: int
    split: str
    metric: str
    """The key in `METRICS` of what the finding compares."""
    multilabel: bool
    labels: list[str]
    conditions: dict[str, Figures]
    comparisons: list[Comparison]
    notes: list[str]
    relabelling: Relabelling | None = None
    sampling: Sampling | None = None
    calibration: Reliability | None = None
    stripping: Stripping | None = None
    """None if nothing was there to strip."""
    groups: list[HeldOut] = []
    """The greatest fall first."""
    fields: list[FieldFigure] = []
    """Where the model reads several."""
    restating_columns: list[str] = []
    """Those that only say the label again, and so are not held out."""
    overlap: Overlap | None = None
    """None if the corpus has no training and test side."""
    leak_used: bool
    set_aside: dict[str, int]
    left_out: dict[str, int]
    tied_passages: list[TiedPassage]
    removed: Removals
    decisions: list[DecisionSummary]
    settings: dict[str, Any]
    predictions: str = ""
    """Every condition's answers, by `significance.pack`."""
    run: dict[str, Any] = {}
    """Who ran it, when, on what corpus and with what software. Empty until it is stored."""

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Self:
        return msgspec.convert(stored, cls)

    def to_dict(self) -> dict[str, Any]:
        """Return plain JSON values."""
        return msgspec.to_builtins(self)

    def brief(self) -> Self:
        """Leave out what grows with the corpus."""
        return msgspec.structs.replace(self, conditions={}, decisions=[], predictions="")
