"""Fits the features and the classifier to what a fold may see, and scores its test documents."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.sparse import csr_matrix

from dechaff.learn.evaluation.folds import Split
from dechaff.learn.features.counting import spelt
from dechaff.learn.features.counts import Features, plain_name
from dechaff.learn.features.design import Design
from dechaff.learn.features.vectors import first_rows
from dechaff.learn.features.weighting import Basis
from dechaff.learn.joint import JointFit
from dechaff.learn.recipe import Recipe
from dechaff.util.arrays import Bools, Floats, Ints
from dechaff.util.progress import Progress, silent

if TYPE_CHECKING:
    from dechaff.learn.pipeline import FittedPipeline

WEIGHTS_KEPT, FEWEST_KEPT, KEPT_IN_ALL = 100, 24, 10_000
"""A fit hands back this many of each class's highest weights; with many classes, fewer."""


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

    @property
    def is_joint(self) -> bool:
        """Whether `fit_folds` can run it."""
        return self == Trial(self.recipe, seed=self.seed) and self.recipe.is_nb_svm and not self.recipe.encoder


@dataclass(frozen=True)
class Result:
    scores: Floats
    highest: dict[int, dict[str, float]]
    """By class: the words that argue most for it, with their weights."""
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
    # These are slow to import, and the default model needs none of them.
    from sklearn import config_context

    from dechaff.learn.classifiers.encoder_ensemble import fit_head
    from dechaff.learn.pipeline import FittedPipeline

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
        basis = Basis(widest, known, len(split.classes), features.idle(training, Y))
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
            highest = {} if trial.extra_only else _highest(fitted, Y, features.names)
            sizes = len(fitted.Y_train), len(pool), fitted.space.vectors.shape[1], fitted.dimensions
            details = model.details_ | _details(number, *sizes, shared + time.perf_counter() - started)
            results.append(Result(scores, highest, details))
            del fitted, model  # Or the next trial would need room for two.
    return results


def fit_folds(
    split: Split,
    make_design: Callable[[csr_matrix, Sequence[Ints]], Design],
    folds: Sequence[tuple[int, Sequence[Ints]]],
    progress: Progress = silent,
) -> list[Result]:
    """Do what `fit_fold` does with the default model, for several folds at once. Each has its number and `parts`."""
    started = time.perf_counter()
    design = make_design(split.truth, [training for _, (training, _, _) in folds])
    joint = JointFit(design, split.truth, multilabel=split.multilabel)
    tests, codes = [test for _, (_, test, _) in folds], design.codes
    found: list[list[Floats]] = [[np.zeros((len(test), 0), np.float32)] for test in tests]
    highest: list[dict[int, dict[str, float]]] = [{} for _ in folds]

    def best(weights: Floats) -> list[dict[str, float]]:
        return _best(weights, len(split.classes), lambda column: spelt(int(codes[column]), design.words))

    for lot in joint.lots(progress):
        for part in np.unique(lot.parts).tolist():
            found[part].append(lot.solution.outputs[np.ix_(tests[part], lot.parts == part)])
        telling = np.vstack(joint.telling(lot))
        for part, label, words in zip(lot.parts.tolist(), lot.classes.tolist(), best(telling), strict=True):
            highest[part][label] = words
        mirrored = [joint.outputs[part].mirrored for part in lot.parts]
        for part, words in zip(lot.parts[mirrored].tolist(), best(-telling[:, mirrored]), strict=True):
            highest[part][int(joint.outputs[part].learnt[1])] = words
        del lot, telling  # Or the next would need room for two.
    results, seconds = [], (time.perf_counter() - started) / len(folds)
    for part, (number, (training, _, pool)) in enumerate(folds):
        details = _details(number, len(training), len(pool), int(design.features[part]), 0, seconds)
        scores = joint.scores(part, np.hstack(found[part])).astype(np.float32)
        results.append(Result(scores, highest[part], details))
    return results


def _details(fold: int, training: int, pool: int, features: int, dimensions: int, seconds: float) -> dict[str, Any]:
    sizes = {"training_documents": training, "unlabelled_documents": pool, "features": features}
    return {"fold": fold, **sizes, "dimensions": dimensions, "seconds": seconds}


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


def _highest(fitted: "FittedPipeline", Y: Bools, names: Sequence[str]) -> dict[int, dict[str, float]]:
    """Find a linear model's best words, among those that a class has more than its share of.

    A fit also gives high weights to a rival class's phrases, to take back what their words together overdid.
    """
    if (weights := fitted.classifier.weights()) is None:
        return {}
    highest, words = {}, first_rows(fitted.words, len(Y))
    inside, overall = csr_matrix(Y.T, dtype=np.float32) @ words, words.T @ np.ones(len(Y), np.float32)
    for label, weighed in zip(fitted.classifier.learnt_.tolist(), fitted.on_words(weights), strict=True):
        row = weighed * (inside[label].toarray()[0] > Y[:, label].mean() * overall)
        (highest[label],) = _best(row[:, None], Y.shape[1], lambda column: names[fitted.basis.columns[column]])
    return highest


def _best(weights: Floats, classes: int, name: Callable[[int], str]) -> list[dict[str, float]]:
    """Name the highest positive weights in each column. Those of one word, wherever it was counted, are added up."""
    kept, count = min(max(KEPT_IN_ALL // classes, FEWEST_KEPT), WEIGHTS_KEPT), weights.shape[1]
    # As many weights as are kept reach the least of so many groups' highest, which is soon found.
    stride = len(weights) // (4 * kept)
    tops = weights[: 4 * kept * stride].reshape(stride, 4 * kept, count).max(axis=0, initial=0)
    rows, columns = np.divmod(np.flatnonzero(weights >= np.sort(tops, axis=0)[-kept].clip(1e-30)), max(count, 1))
    best: list[dict[str, float]] = []
    for column in range(count):
        own, words = rows[columns == column], defaultdict[str, float](float)
        for row in own[np.argsort(-weights[own, column], kind="stable")[:kept]].tolist():
            words[plain_name(name(row))] += float(weights[row, column])
        best.append(dict(words))
    return best
