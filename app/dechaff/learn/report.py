"""The three-condition report, as plain JSON values."""

from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components

from dechaff.errors import InputError
from dechaff.learn import metrics, removals
from dechaff.learn.catalog import check_model
from dechaff.learn.dataset import Dataset
from dechaff.learn.finding import finding, notes
from dechaff.learn.folds import NEVER_TESTED, SEED, Split, make_split
from dechaff.learn.models import RECIPES, Model
from dechaff.learn.validation import Condition, cross_validate
from dechaff.progress import Progress, silent, stage
from dechaff.text.tokenized import Bools, Ints

TOP_WORDS = 12
TIED_PASSAGES = 15
COMPARED = (("imported", "deduplicated"), ("deduplicated", "cleaned"), ("imported", "cleaned"))


def build_report(data: Dataset, model: str = "default", progress: Progress = silent) -> dict[str, Any]:
    """Evaluate a model as imported, deduplicated and cleaned. The same data always gives the same report."""
    check_model(model)
    split = make_split(data.labels, data.folds, multilabel=data.multilabel)
    _check_remaining(split, data.remaining[split.documents])
    progress(0, "Counting words")
    conditions = _conditions(data, split, RECIPES[model])
    outcomes = cross_validate(RECIPES[model].estimator, split, conditions, stage(progress, 0.05, 0.95))
    progress(0.95, "Comparing the conditions")
    unit = _units(data)[split.documents]

    def answers(name: str, rows: Bools) -> metrics.Answers:
        return metrics.Answers(split.truth[rows], outcomes[name].predicted[rows], split.fold[rows], unit[rows])

    figures = {}
    for name, outcome in outcomes.items():
        tested = answers(name, outcome.tested)
        figures[name] = metrics.summarise(tested) | {
            "documents": int(conditions[name].present.sum()),
            "tested": len(tested.fold),
            "fold_names": [split.fold_names[fold] for fold in np.unique(tested.fold)],
            "copies_left_out": outcome.copies_left_out,
            "classes": metrics.per_class(tested, split.classes),
            "confusion": metrics.confusion(tested),
            "top_words": {
                label: [{"word": word, "weight": weight} for word, weight in words[:TOP_WORDS]]
                for label, words in zip(split.classes, outcome.top_words, strict=True)
            },
        }

    metric = "micro_f1" if split.multilabel else "accuracy"
    comparisons = []
    for first, second in COMPARED:
        shared = outcomes[first].tested & outcomes[second].tested
        changed = (
            conditions[first].features is not conditions[second].features
            or not conditions[second].present.all()
            or outcomes[first].copies_left_out != outcomes[second].copies_left_out
        )
        comparisons.append(
            {"from": first, "to": second, "changed": changed, "removed": int((outcomes[first].tested & ~shared).sum())}
            | metrics.compare(answers(first, shared), answers(second, shared), metric)
        )

    tied = removals.tied_to_a_label(data.decisions, split, len(data.imported))
    return {
        "finding": finding(metric, comparisons, len(tied)),
        "model": model,
        "folds": len(split.fold_names),
        "split": split.kind,
        "metric": metric,
        "multilabel": split.multilabel,
        "labels": split.classes,
        "conditions": figures,
        "comparisons": comparisons,
        "notes": notes(split, {name: outcome.thin_folds for name, outcome in outcomes.items()}, data.leak_used),
        "leak_used": data.leak_used,
        "set_aside": split.set_aside,
        "left_out": split.left_out,
        "tied_passages": tied[:TIED_PASSAGES],
        "removed": removals.removed(data),
        "decisions": [removals.describe(decision) for decision in data.decisions],
        "settings": RECIPES[model].settings
        | {"seed": SEED, "permutations": metrics.PERMUTATIONS, "bootstraps": metrics.BOOTSTRAPS},
    }


def _check_remaining(split: Split, remaining: Bools) -> None:
    left = [split.classes[label] for label in np.unique(split.truth[remaining].indices)]
    cure = "Undo a decision that removes documents."
    if len(left) < 2:
        what = f"only the label {left[0]!r} is" if left else "no labelled document is"
        raise InputError(f"After the removals, {what} left, and training needs two labels. {cure}")
    tested = split.fold != NEVER_TESTED
    if not tested.any():
        raise InputError("No document of the test part has a label that the training part has.")
    if not tested[remaining].any():
        raise InputError(f"After the removals, no document of the test part is left. {cure}")
    if len(np.unique(split.fold[remaining])) < 2:
        raise InputError(f"After the removals, only test documents of one fold are left, and none to train on. {cure}")


def _conditions(data: Dataset, split: Split, model: Model) -> dict[str, Condition]:
    rows = split.documents
    remaining, everything = data.remaining[rows], np.ones(len(rows), dtype=bool)
    was_cut = (np.diff(data.imported.bounds) != np.diff(data.cleaned.bounds))[rows]
    imported = model.count(data.imported, rows)
    cleaned = model.count(data.cleaned, rows) if was_cut[remaining].any() else imported
    return {
        "imported": Condition(imported, everything),
        "deduplicated": Condition(imported, everything, [data.imported_copies]),
        "cleaned": Condition(cleaned, remaining, [data.imported_copies, data.cleaned_copies]),
    }


def _units(data: Dataset) -> Ints:
    """Number the sets of documents that are copies of each other, before cleaning or after."""
    count = len(data.remaining)
    before, after = data.imported_copies, data.cleaned_copies
    grouped = [np.stack([np.arange(count), copies.keepers()]) for copies in (before, after)]
    pairs = np.hstack([*grouped, before.links, after.links])
    links = csr_matrix((np.ones(pairs.shape[1]), tuple(pairs)), shape=(count, count))
    return connected_components(links, directed=False)[1]
