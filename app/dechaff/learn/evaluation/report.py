"""The three-condition report, as plain JSON values."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from dechaff.learn.dataset import Dataset
from dechaff.learn.evaluation import curves, margin_bounds, metrics, removals, significance
from dechaff.learn.evaluation.conditions import Condition, check_remaining, copy_units, make_conditions
from dechaff.learn.evaluation.cross_validation import Outcome, cross_validate
from dechaff.learn.evaluation.curves import reliability
from dechaff.learn.evaluation.folds import SEED, Split, make_split
from dechaff.learn.evaluation.headline import finding, notes
from dechaff.learn.evaluation.relabelling import changes, relabelling, with_current_classes
from dechaff.learn.recipe import Recipe
from dechaff.util.arrays import Ints
from dechaff.util.progress import Progress, silent, stage

TOP_WORDS = 12
TIED_PASSAGES = 15
COMPARED = (("imported", "deduplicated"), ("deduplicated", "cleaned"), ("imported", "cleaned"))


@dataclass(frozen=True)
class Evaluation:
    """A report, and what it was computed from."""

    report: dict[str, Any]
    split: Split
    conditions: dict[str, Condition]
    outcomes: dict[str, Outcome]
    units: Ints
    """Numbers the groups of copies among the documents of the split."""


def evaluate(dataset: Dataset, recipe: Recipe | None = None, progress: Progress = silent) -> Evaluation:
    """Evaluate a recipe as imported, deduplicated and cleaned. The same data always gives the same report."""
    recipe, data = recipe or Recipe(), with_current_classes(dataset)
    split = make_split(data.labels, data.folds, multilabel=data.multilabel, asked=data.asked)
    check_remaining(split, data.remaining[split.documents])
    progress(0, "Counting words")
    conditions = make_conditions(data, split, recipe)
    trained = 0.7 if data.corrected else 0.95
    outcomes = cross_validate(recipe, split, conditions, stage(progress, 0.05, trained))
    unit, cleaned, relabelled = copy_units(data)[split.documents], outcomes["cleaned"], None
    if corrected := changes(dataset, data):
        again = stage(progress, trained, 0.95)
        relabelled = relabelling(data, corrected, recipe, split, conditions["cleaned"], cleaned, unit, again)
    progress(0.95, "Comparing the conditions")

    figures, kept = {}, {}
    for name, outcome in outcomes.items():
        tested = outcome.answers(split, unit)
        figures[name] = _figures(split, recipe, outcome, tested) | {"documents": int(conditions[name].present.sum())}
        kept[name] = significance.Predictions(split.documents[outcome.tested], split.classes, tested)

    metric, comparisons = split.metric, []
    for first, second in COMPARED:
        shared = outcomes[first].tested & outcomes[second].tested
        before, after = (outcomes[name].answers(split, unit, shared) for name in (first, second))
        changed = (
            conditions[first].features is not conditions[second].features
            or not conditions[second].present.all()
            or _left_out(outcomes[first]) != _left_out(outcomes[second])
        )
        comparisons.append(
            {"from": first, "to": second, "changed": changed, "removed": int((outcomes[first].tested & ~shared).sum())}
            | metrics.compare(before, after, metric)
        )

    tied = removals.tied_to_a_label(data.decisions, split, len(data.imported))
    thin_folds = {name: outcome.thin_folds for name, outcome in outcomes.items()}
    report = {
        "finding": finding(split, comparisons, len(tied)),
        "model": recipe.model,
        "options": recipe.options(),
        "recipe": recipe.describe(),
        "transductive": recipe.sees_test_text,
        "folds": len(split.fold_names),
        "split": split.kind,
        "metric": metric,
        "multilabel": split.multilabel,
        "labels": split.classes,
        "conditions": figures,
        "comparisons": comparisons,
        "notes": notes(
            split,
            conditions["cleaned"].present,
            thin_folds,
            leak_used=data.leak_used,
            transductive=recipe.sees_test_text,
            relabelling=relabelled,
        ),
        "relabelling": relabelled,
        "sampling": {"picked": split.picked, "tested": split.picked_tested} if split.picked else None,
        "calibration": reliability(
            kept["cleaned"].answers, cleaned.scores[cleaned.tested], multilabel=split.multilabel
        ),
        "leak_used": data.leak_used,
        "set_aside": split.set_aside,
        "left_out": split.left_out,
        "tied_passages": tied[:TIED_PASSAGES],
        "removed": removals.removed(data),
        "decisions": [removals.describe(decision) for decision in data.decisions],
        "settings": recipe.settings() | {"seed": SEED, "permutations": metrics.PERMUTATIONS, "bootstraps": 0},
        "predictions": significance.pack(kept),
    }
    return Evaluation(report, split, conditions, outcomes, unit)


def _figures(split: Split, recipe: Recipe, outcome: Outcome, tested: metrics.Answers) -> dict[str, Any]:
    """Return the figures of one condition."""
    scores = outcome.scores[outcome.tested]
    ranked = curves.class_curves(tested.truth, scores)
    counted = metrics.per_class(tested, split.classes)
    return {
        **metrics.summarise(tested),
        **curves.averages(tested.truth, ranked),
        "tested": len(tested.fold),
        "fold_names": [split.fold_names[fold] for fold in np.unique(tested.fold)],
        "copies_left_out": outcome.copies_left_out,
        "capacity": margin_bounds.summarise(outcome.details, linear=not recipe.spec.has_kernel),
        "coverage": curves.coverage(tested, scores, multilabel=split.multilabel),
        "classes": [counts | curve for counts, curve in zip(counted, ranked, strict=True)],
        "confusion": metrics.confusion(tested),
        "top_words": {
            label: [{"word": word, "weight": weight} for word, weight in words[:TOP_WORDS]]
            for label, words in zip(split.classes, outcome.top_words, strict=True)
        },
    }


def _left_out(outcome: Outcome) -> tuple[int, list[int]]:
    """What tells two conditions on the same text apart: the labelled and unlabelled documents that they learn from."""
    return outcome.copies_left_out, [fold["unlabelled_documents"] for fold in outcome.details]
