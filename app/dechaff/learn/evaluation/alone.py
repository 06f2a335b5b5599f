"""How well one part of the text predicts the label by itself: a field, or what was stripped away."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_matrix

from dechaff.learn.dataset import Dataset
from dechaff.learn.evaluation import metrics
from dechaff.learn.evaluation.conditions import Condition
from dechaff.learn.evaluation.cross_validation import cross_validate
from dechaff.learn.evaluation.folds import Split
from dechaff.learn.evaluation.report import METRICS, FieldFigure, interval_key
from dechaff.learn.evaluation.verdict import goes_half_way
from dechaff.learn.features.counts import Counts
from dechaff.learn.recipe import Recipe
from dechaff.text.tokens import Tokenized
from dechaff.util.arrays import Ints
from dechaff.util.cache import Cache
from dechaff.util.progress import Progress, about, stage

MOST_FIELDS = 6
"""A conversation may have any number of speakers."""
MOST_OF_THE_TEXT = 2 / 3
"""It is no surprise if a field with more than this share predicts the label."""


def score_alone(
    part: Tokenized, split: Split, cleaned: Condition, units: Ints, progress: Progress, cache: Cache
) -> tuple[float, list[float], float]:
    """Return the default model's score on a part of the text, its interval, and the score of guessing."""
    recipe = Recipe()
    condition = Condition(Counts(recipe, part, split.documents), cleaned.present, cleaned.copies)
    answers = cross_validate(recipe, split, {"": condition}, progress, cache)[""].answers(split, units)
    figures = metrics.summarise(answers)
    return figures[split.metric], figures[interval_key(split.metric)], _majority(split, cleaned, answers)


def _majority(split: Split, condition: Condition, tested: metrics.Answers) -> float:
    """Score the commonest class of each training part as the answer for its test documents."""
    commonest = np.zeros(len(split.fold_names), np.int64)
    for fold in np.unique(tested.fold).tolist():
        commonest[fold] = split.truth[condition.present & (split.fold != fold)].getnnz(axis=0).argmax()
    count = len(tested.fold)
    answers = csr_matrix((np.ones(count, np.int64), commonest[tested.fold], np.arange(count + 1)), tested.truth.shape)
    return metrics.summarise(replace(tested, predicted=answers))[split.metric]


def fields_to_score(data: Dataset, documents: Ints) -> dict[str, float]:
    """Return the largest fields, with their shares of these documents' cleaned text. One by itself needs no score."""
    if not data.imported.fields or not (table := data.cleaned.fields) or not table.several:
        return {}
    table = table.take(documents)
    sizes = table.sizes()
    largest = sorted(sizes, key=lambda name: -sizes[name])[:MOST_FIELDS] if len(sizes) > 1 else []
    return {name: size / int(table.bounds[-1]) for name, size in sizes.items() if name in largest}


def each_field(
    shares: dict[str, float],
    data: Dataset,
    split: Split,
    cleaned: Condition,
    units: Ints,
    progress: Progress,
    cache: Cache,
) -> Iterator[FieldFigure]:
    for done, (name, share) in enumerate(shares.items()):
        text = data.cleaned
        assert text.fields
        own = about(stage(progress, done / len(shares), (done + 1) / len(shares)), f"“{name}” alone")
        yield FieldFigure(
            name, share, *score_alone(text.without(~text.fields.under(name)), split, cleaned, units, own, cache)
        )


def field_notes(fields: Sequence[FieldFigure], metric: str, cleaned: float) -> Iterator[str]:
    """Only a person knows whether a field should be enough, so the note says what follows if it should not."""
    for field in sorted(fields, key=lambda field: -field.score):
        if field.token_share <= MOST_OF_THE_TEXT and goes_half_way(
            field.score, field.interval, field.majority, cleaned
        ):
            yield (
                f"With “{field.name}” alone, {METRICS[metric]} is {field.score:.1%}, against {field.majority:.1%} by "
                f"guessing and {cleaned:.1%} with the other fields too. If the label is meant to need those, "
                f"“{field.name}” gives it away."
            )
