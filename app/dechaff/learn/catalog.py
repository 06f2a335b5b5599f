"""The names of the models and conditions, for commands and pages that must start quickly."""

from dechaff.errors import check_choice

MODELS = {
    "default": "The recommended model: binary words and a linear SVM.",
    "thesis": "Binary words and a linear SVM with hinge loss and SVMlight's default C, as in Berendsen (2010).",
}

METRICS = {"accuracy": "accuracy", "micro_f1": "micro-F1"}

CONDITIONS = {
    "imported": "The text as imported: what a plain evaluation would have said.",
    "deduplicated": "As imported, but copies of a test document are left out of its training set.",
    "cleaned": "The same with the decisions applied. Documents that cleaning made into copies are left out too.",
}


def check_model(name: str) -> None:
    """Refuse a name that is not in `MODELS`."""
    check_choice("model", name, MODELS)
