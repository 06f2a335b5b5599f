"""The default model as an estimator, for one training part. `nb_solver` says what it is."""

import numpy as np
from scipy.sparse import csr_matrix

from dechaff.learn.classifiers.base import Classifier
from dechaff.learn.features.design import Design
from dechaff.learn.features.vectors import Matrix
from dechaff.learn.features.weighting import Basis
from dechaff.learn.joint import JointFit
from dechaff.learn.recipe import Recipe
from dechaff.learn.scores import beside_best
from dechaff.util.arrays import Bools, Floats

RECIPE = Recipe("default").resolved()


class NBSVMClassifier(Classifier):
    """Takes sparse tf-idf vectors of unit length."""

    def _fit(self, X: Matrix, Y: Bools) -> None:
        self._weights = np.zeros((Y.shape[1], X.shape[1]), np.float32)
        self.intercepts_ = np.zeros(Y.shape[1], np.float32)
        joint = JointFit(Design.of(X, [np.arange(len(Y))]), csr_matrix(Y), multilabel=self.multilabel_)
        for lot in joint.lots():
            self._weights[lot.classes] = np.vstack(lot.solution.weights).T
            self.intercepts_[lot.classes] = lot.solution.intercepts

    def _scores(self, X: Matrix) -> Floats:
        assert self._weights is not None
        scores = X @ self._weights.T + self.intercepts_
        return beside_best(scores) if self.multilabel_ else scores


class DefaultModel:
    """The default model on rows of `features.counts_for(RECIPE, …)`, for work outside a report."""

    def __init__(self, counts: csr_matrix, Y: Bools, *, multilabel: bool = False) -> None:
        """Fit. `Y` has shape (n_documents, n_classes)."""
        self.basis = Basis(RECIPE, counts, Y.shape[1])
        self.classifier = NBSVMClassifier().fit_memberships(self.basis.words(counts), Y, multilabel=multilabel)

    def scores(self, counts: csr_matrix) -> Floats:
        """Return shape (n_documents, n_classes). `calibration` turns these into probabilities."""
        return self.classifier.class_scores(self.basis.words(counts))
