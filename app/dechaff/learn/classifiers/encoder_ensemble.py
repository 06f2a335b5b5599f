"""Fits the encoder model's head, and learns inside the training part how far to trust it beside the words."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_softmax
from sklearn.linear_model import Ridge, RidgeCV

from dechaff.learn.classifiers.nb_svm import NBSVMClassifier
from dechaff.learn.encoders.encoder import VIEWS
from dechaff.learn.evaluation.folds import inner_folds
from dechaff.learn.features.vectors import Matrix
from dechaff.learn.scores import Head, at_least_one, choose, micro_f1
from dechaff.util.arrays import Bools, Floats, Ints

Parts = Sequence[tuple[Ints, Ints]]
"""The training and the test documents of each fold."""

PENALTIES = np.logspace(-1.5, 2.5, 9)
"""Tried by leave-one-out, as multiples of the encodings' total variance."""
FEWEST_DOCUMENTS = 12
EVIDENCE = 2.0
"""The encoder is used if it lowers the held-out loss by this many standard errors."""
ENOUGH_ODDS = 0.4 / 0.6
"""One of several labels is given at these odds, since F1 gains from less than an even chance."""


def fit_head(words: Matrix, encodings: Floats, Y: Bools, *, multilabel: bool = False) -> Head:
    """`words` are the default model's vectors of the training documents, `Y` has shape (n_documents, n_classes).

    Each view of the encodings gets a ridge regression of its own, so a view that tells nothing adds no noise.
    Where held-out documents show no clear gain, the head returns the default model's scores unchanged.
    """
    classes = Y.shape[1]
    idle = Head(np.zeros((classes, encodings.shape[1])), np.zeros(classes), 1.0)
    if not (ridges := _ridges(encodings, Y)):
        return idle
    parts, by_words = list(inner_folds(Y)), np.zeros(Y.shape)
    for train, test in parts:
        word_model = NBSVMClassifier().fit_memberships(words[train], Y[train], multilabel=multilabel)
        by_words[test] = word_model.class_scores(words[test]).clip(-3, 3)  # A class may be missing from a part.
    held_out = _beside(by_words, ridges, encodings, Y, parts)

    trust, offsets, losses = _stack(held_out, Y, multilabel)
    # A ridge regression knows how common each class is even from noise. That gain is not the encoder's.
    blind = np.stack([by_words, np.broadcast_to(_targets(Y).mean(axis=0), Y.shape)])
    gains = _stack(blind, Y, multilabel)[2] - losses
    offsets = offsets - np.log(ENOUGH_ODDS) * multilabel
    mixed = np.tensordot(trust, held_out, 1) + offsets
    clear = gains.mean() > EVIDENCE * gains.std() / len(gains) ** 0.5
    if not clear or _f1(mixed, Y, multilabel) < _f1(by_words, Y, multilabel):
        return idle
    mix, *shares = trust / trust.sum()  # Shares keep the scores on the default model's scale.
    weights = np.hstack([share * ridge.coef_ for share, ridge in zip(shares, ridges, strict=True)])
    return Head(weights, np.dot(shares, [ridge.intercept_ for ridge in ridges]) + offsets / trust.sum(), float(mix))


class Mixer:
    """Adds what the encodings tell to held-out scores of the words. The scale stays theirs."""

    def __init__(self, encodings: Floats, Y: Bools, *, multilabel: bool) -> None:
        self._encodings, self._Y, self._multilabel = encodings, Y, multilabel
        self._ridges = _ridges(encodings, Y)

    def __call__(self, by_words: Floats, parts: Parts) -> Floats:
        """The scores were held out by these `parts`."""
        if not self._ridges or not all(len(train) for train, _ in parts):
            return by_words
        held_out = _beside(by_words, self._ridges, self._encodings, self._Y, parts)
        trust, offsets, _ = _stack(held_out, self._Y, self._multilabel)
        return (np.tensordot(trust, held_out, 1) + offsets) / trust.sum()


def _targets(Y: Bools) -> Floats:
    return np.where(Y, np.float32(1), np.float32(-1))


def _ridges(encodings: Floats, Y: Bools) -> list[RidgeCV]:
    """Fit one to each view, or none where there is too little to learn from."""
    views = np.split(encodings, VIEWS, axis=1)
    variances = [float(view.var(axis=0).sum()) for view in views] if len(Y) >= FEWEST_DOCUMENTS else [0.0]
    if min(variances) < 1e-8:
        return []
    return [RidgeCV(size * PENALTIES).fit(view, _targets(Y)) for view, size in zip(views, variances, strict=True)]


def _beside(by_words: Floats, ridges: list[RidgeCV], encodings: Floats, Y: Bools, parts: Parts) -> Floats:
    """Return the words' held-out scores and then each view's, shape (1 + VIEWS, n_documents, n_classes)."""
    held_out = np.stack([by_words] * (1 + VIEWS))
    for scores, view, ridge in zip(held_out[1:], np.split(encodings, VIEWS, axis=1), ridges, strict=True):
        for train, test in parts:
            scores[test] = Ridge(ridge.alpha_).fit(view[train], _targets(Y[train])).predict(view[test])
    return held_out


def _stack(scores: Floats, Y: Bools, multilabel: bool) -> tuple[Floats, Floats, Floats]:
    """Weigh some models' scores by logistic regression. Return their weights, the offsets, and each document's loss.

    Exclusive classes have an offset each. Labels that are not share one, as most of them tend to be rare.
    """
    models = len(scores)

    def fit_of(values: Floats) -> tuple[Floats, Floats]:
        logits = np.tensordot(values[:models], scores, 1) + values[models:]
        if multilabel:
            return np.logaddexp(0, np.where(Y, -logits, logits)).sum(axis=1), expit(logits) - Y
        logs = log_softmax(logits, axis=1)
        return -(logs * Y).sum(axis=1), np.exp(logs) - Y

    def objective(values: Floats) -> tuple[float, Floats]:
        losses, errors = fit_of(values)
        slope = np.r_[np.tensordot(scores, errors, 2), errors.sum(axis=None if multilabel else 0)]
        return losses.sum() + (prior * values) @ values / 2, slope + prior * values

    start = np.r_[np.ones(models), np.zeros(1 if multilabel else Y.shape[1])]
    prior = np.where(start, 0.01, 4.0)
    # The words always keep some weight, so that a class that no training document has stays out of reach.
    bounds = [(0.01, None)] + [(0, None)] * (models - 1) + [(None, None)] * (len(start) - models)
    best = minimize(objective, start, jac=True, method="L-BFGS-B", bounds=bounds).x
    return best[:models], best[models:], fit_of(best)[0]


def _f1(scores: Floats, Y: Bools, multilabel: bool) -> float:
    return micro_f1(choose(at_least_one(scores.copy()), multilabel), Y)
