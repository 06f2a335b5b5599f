"""One fold: fit the features and the classifier to what they may see, and score the test documents."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from sklearn import config_context

from dechaff.learn.classifiers.encoder_ensemble import fit_head
from dechaff.learn.evaluation.folds import Split
from dechaff.learn.features.counts import Features
from dechaff.learn.features.selection import idle_details
from dechaff.learn.features.vectors import first_rows
from dechaff.learn.features.weighting import Basis
from dechaff.learn.pipeline import FittedPipeline
from dechaff.learn.recipe import Recipe
from dechaff.util.arrays import Bools, Floats, Ints

WEIGHTS_KEPT = 100
"""A fit hands back this many of each class's highest weights."""


@dataclass(frozen=True)
class Fold:
    """What a trial's `extra` function gets. Rows are those of `features`: the split's documents, then the pool."""

    number: int
    features: Features
    seen: Ints
    """The rows whose text may be learnt from: training, unlabelled and, if the recipe is transductive, test."""
    rows: Ints
    """The rows that need vectors: training, then test."""
    basis: Basis
    memo: dict[Any, Any] = field(default_factory=dict)
    """Shared by the trials that share this basis."""


@dataclass(frozen=True)
class Trial:
    recipe: Recipe
    share: float = 1.0
    """Of the training labels, by class. With one seed, a smaller share is part of a larger one."""
    seed: int = 0
    extra: Callable[[Fold], Floats] | None = None
    """Makes more features, shape (len(fold.rows), k), which are scaled like components. Must pickle and hash."""
    extra_only: bool = False
    """The classifier gets those features alone."""


@dataclass(frozen=True)
class Result:
    scores: Floats
    highest: dict[int, dict[int, float]]
    """By class: the columns of the counts that argue most for it, with their weights."""
    details: dict[str, Any]


def fit_fold(
    split: Split,
    features: Features,
    number: int,
    parts: Sequence[Ints],
    trials: Sequence[Trial],
    encodings: Floats | None = None,
) -> list[Result]:
    """Run trials whose resolved recipes share a `Basis`. `parts` are the training, test and unlabelled rows.

    `encodings` are for the encoder model, with a row for each document of the split.
    """
    started = time.perf_counter()
    training, test, pool = parts
    widest = max((trial.recipe for trial in trials), key=lambda recipe: recipe.dimensions or 0)
    rows = np.concatenate([training, test])
    visible = len(rows) if widest.transductive else len(training)
    seen = np.concatenate([rows[:visible], pool])
    results = []
    with config_context(assume_finite=True, skip_parameter_validation=True):
        counts, Y = features.matrix[rows], split.truth[training].astype(bool).toarray()
        known = features.matrix[seen] if widest.dimensions else first_rows(counts, visible)
        basis = Basis(widest, known, len(split.classes), idle_details(features, training, Y))
        fold = Fold(number, features, seen, rows, basis)
        words = basis.words(counts)
        del counts, known
        components = basis.components(words)
        shared = time.perf_counter() - started
        for trial in trials:
            started = time.perf_counter()
            labelled, extra = _labelled(Y, trial, number), trial.extra(fold) if trial.extra else None
            own = (words[:, :0], components[:, :0]) if trial.extra_only else (words, components)
            fitted = FittedPipeline(trial.recipe, basis, *own, Y, split.multilabel, extra, labelled)
            model = fitted.classifier
            scores = model.class_scores(fitted.X_test).astype(np.float32)
            if encodings is not None:
                encoded = encodings[training if labelled is None else training[labelled]]
                head = fit_head(fitted.X_train, encoded, fitted.Y_train, multilabel=split.multilabel)
                scores = head.scores(scores, encodings[test], split.multilabel)
                model.details_["encoder_share"] = 1 - head.mix
            highest = {} if trial.extra_only else _highest(fitted, Y)
            details = model.details_ | {
                "fold": number,
                "training_documents": len(fitted.Y_train),
                "unlabelled_documents": len(pool),
                "features": fitted.space.vectors.shape[1],
                "dimensions": fitted.dimensions,
                "seconds": shared + time.perf_counter() - started,
            }
            results.append(Result(scores, highest, details))
            del fitted, model  # Or the next trial would need room for two.
    return results


def resolved(trial: Trial | Recipe) -> Trial:
    trial = Trial(trial) if isinstance(trial, Recipe) else trial
    return replace(trial, recipe=trial.recipe.resolved())


def _labelled(Y: Bools, trial: Trial, fold: int) -> Ints | None:
    """Draw the trial's share of each class, and at least one document of it. None stands for all."""
    if trial.share >= 1 or not len(Y):
        return None
    order = np.random.default_rng([trial.seed, fold]).permutation(len(Y))
    rarest_first = np.argsort(Y.sum(axis=0), kind="stable")
    stratum = Y[np.ix_(order, rarest_first)].argmax(axis=1)
    strata = (order[stratum == label] for label in np.unique(stratum))
    return np.sort(np.concatenate([rows[: max(1, round(trial.share * len(rows)))] for rows in strata]))


def _highest(fitted: FittedPipeline, Y: Bools) -> dict[int, dict[int, float]]:
    """Find a linear model's best words, among those that a class has more than its share of.

    A fit also gives high weights to a rival class's phrases, to take back what their words together overdid.
    """
    if (weights := fitted.classifier.weights()) is None:
        return {}
    highest, words = {}, first_rows(fitted.words, len(Y))
    inside, overall = csr_matrix(Y.T, dtype=np.float32) @ words, words.T @ np.ones(len(Y), np.float32)
    for label, weighed in zip(fitted.classifier.learnt_.tolist(), fitted.on_words(weights), strict=True):
        row = weighed * (inside[label].toarray()[0] > Y[:, label].mean() * overall)
        least = np.partition(row, -WEIGHTS_KEPT)[-WEIGHTS_KEPT] if len(row) > WEIGHTS_KEPT else 0
        positive = np.flatnonzero((row > 0) & (row >= least))
        best = positive[np.argsort(-row[positive], kind="stable")[:WEIGHTS_KEPT]]
        highest[label] = dict(zip(fitted.basis.columns[best].tolist(), row[best].tolist(), strict=True))
    return highest
