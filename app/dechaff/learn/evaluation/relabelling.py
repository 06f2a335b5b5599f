"""What correcting labels did, kept apart from what cleaning did."""

from collections import Counter
from dataclasses import replace

import numpy as np

from dechaff.learn.dataset import Dataset
from dechaff.learn.evaluation import metrics
from dechaff.learn.evaluation.conditions import Condition
from dechaff.learn.evaluation.cross_validation import Outcome, run_trials
from dechaff.learn.evaluation.folds import Split, foldable_classes, truth_of
from dechaff.learn.evaluation.report import LabelChange, Relabelling
from dechaff.learn.recipe import Recipe
from dechaff.util.arrays import Ints
from dechaff.util.cache import Cache
from dechaff.util.progress import Progress

CHANGES_NAMED = 15


def with_current_classes(data: Dataset) -> Dataset:
    """Take in the corrections that rename, merge, add or rescue a class, so that the report has today's classes.

    Other corrections stay apart. They are mostly made where a model disagreed, so scoring on them would flatter it.
    """
    if not data.corrected:
        return data
    current = [names if remains else () for names, remains in zip(data.current_labels(), data.remaining, strict=True)]
    now = foldable_classes(current, data.folds)
    # One that is taken in can leave another class too small.
    while True:
        lasting = now & foldable_classes(data.labels, data.folds)
        due = {at for at, names in data.corrected.items() if not (set(names) ^ set(data.labels[at])) <= lasting}
        if not due:
            return data
        data = data.with_corrections(due)


def changes(first: Dataset, scored: Dataset) -> list[LabelChange]:
    """Count the remaining documents by the labels that they had and have, the commonest change first.

    A change is `counted` if it is in the labels of `scored`.
    """
    counts = Counter(
        (tuple(first.labels[at]), tuple(now), at not in scored.corrected)
        for at, now in first.corrected.items()
        if first.remaining[at]
    )
    return [LabelChange(list(was), list(now), count, counted) for (was, now, counted), count in counts.most_common()]


def relabelling(
    data: Dataset,
    changed: list[LabelChange],
    recipe: Recipe,
    split: Split,
    cleaned: Condition,
    before: Outcome,
    unit: Ints,
    progress: Progress,
    cache: Cache,
) -> Relabelling:
    """Train the cleaned condition again, in the same folds, on the corrected labels. `before` is its first outcome.

    Both models are scored against both sets of labels, on the documents that have one of the classes in both.
    """
    current = data.current_labels()
    truth = truth_of([current[at] for at in split.documents.tolist()], split.classes)
    present = cleaned.present & (truth.getnnz(axis=1) > 0)
    rows = before.tested & present
    section = Relabelling(
        changed=sum(change.documents for change in changed),
        counted=sum(change.documents for change in changed if change.counted),
        left_out=int(np.count_nonzero(cleaned.present & ~present)),
        changes=changed[:CHANGES_NAMED],
        against={},
    )
    if section.counted == section.changed or not rows.any() or len(np.unique(split.fold[present])) < 2:
        return section
    corrected = replace(split, truth=truth)
    (after,) = run_trials(corrected, [(recipe, replace(cleaned, present=present))], progress, cache)
    for name, labels in (("imported", split), ("corrected", corrected)):
        was, now = (outcome.answers(labels, unit, rows) for outcome in (before, after))
        section.against[name] = metrics.compare(was, now, split.metric)
    return section
