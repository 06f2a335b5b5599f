"""Where a document may have several labels, a model that only ranks needs a threshold for each."""

import numpy as np
from sklearn.base import clone

from dechaff.learn.classifiers.base import Classifier
from dechaff.learn.evaluation.folds import inner_folds
from dechaff.learn.features.vectors import Matrix
from dechaff.learn.scores import NEVER, micro_f1
from dechaff.util.arrays import Bools, Floats

OWN_THRESHOLD = 10
"""A label with fewer training documents shares one threshold with the others like it."""
ROUNDS = 3


class ThresholdedClassifier(Classifier):
    """Tunes a threshold for each label on held-out training documents (Yang and Liu 1999), for the best micro-F1."""

    def __init__(self, estimator: Classifier) -> None:
        self.estimator = estimator

    def _fit(self, X: Matrix, Y: Bools) -> None:
        scores = np.empty(Y.shape, np.float32)
        for train, test in inner_folds(Y):
            scores[test] = self._fit_clone(X[train], Y[train]).class_scores(X[test])
        self.thresholds_ = best_thresholds(scores, Y)
        self.estimator_ = self._fit_clone(X, Y)
        self._weights, self.details_ = self.estimator_.weights(), self.estimator_.details_

    def _fit_clone(self, X: Matrix, Y: Bools) -> Classifier:
        return clone(self.estimator).fit_memberships(X, Y, multilabel=True, origin=self._origin)

    def affine(self) -> tuple[Floats, Floats]:
        return self.estimator_.affine()

    def _scores(self, X: Matrix) -> Floats:
        return self.estimator_.class_scores(X) - self.thresholds_


def best_thresholds(scores: Floats, Y: Bools) -> Floats:
    """Return a threshold for each column. Giving a label raises F1 if its chance to be right is above half that F1."""
    rare = Y.sum(axis=0) < OWN_THRESHOLD
    shared = rare if Y[:, rare].sum() >= OWN_THRESHOLD else np.ones_like(rare)
    thresholds, price = np.zeros(Y.shape[1]), 0.25
    for _ in range(ROUNDS):
        if rare.any():
            thresholds[rare] = _best_cut(scores[:, shared].ravel(), Y[:, shared].ravel(), price)
        for label in np.flatnonzero(~rare):
            thresholds[label] = _best_cut(scores[:, label], Y[:, label], price)
        price = micro_f1(scores > thresholds, Y) / 2
    return thresholds


def _best_cut(scores: Floats, members: Bools, price: float) -> float:
    """Cut midway between two scores so that those above hold the most members, less `price` for each of them."""
    order = np.argsort(-scores)[: (scores > NEVER).sum()]
    if not len(order):
        return 0.0
    ranked = scores[order].astype(np.float64)
    edges = np.concatenate([ranked[:1] + 1e-4, ranked, ranked[-1:] - 1e-4])
    gains = np.concatenate([[0], np.cumsum(members[order] - price)])
    best = np.where(edges[:-1] > edges[1:], gains, -np.inf).argmax()
    return float(edges[best : best + 2].mean())
