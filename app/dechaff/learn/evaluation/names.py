"""The names of a report's conditions and figures, for code that shows them and must start quickly."""

METRICS = {"accuracy": "accuracy", "micro_f1": "micro-F1"}

CONDITIONS = {
    "imported": "The text as imported: what a plain evaluation would have said.",
    "deduplicated": "As imported, but copies of a test document are left out of its training set.",
    "cleaned": "The same with the decisions applied. Documents that cleaning made into copies are left out too.",
}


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
