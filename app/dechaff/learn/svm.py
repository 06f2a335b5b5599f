"""The thesis's classifier: a linear SVM on whether each word is present."""

import warnings
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn import config_context
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from dechaff.text.tokenized import Bools


class BinaryWordSVM(BaseEstimator):  # type: ignore[misc]
    """One hinge-loss SVM for each class against the rest, with SVMlight's default C: 1 / (mean row length)².

    A word that no training document holds keeps a weight of zero, so the vocabulary is the training part's.
    At liblinear's own `tol` of 0.1 the seed alone moves accuracy by a tenth of a point; below 0.01 only time grows.
    """

    def __init__(self, *, tol: float = 0.01, random_state: int = 0) -> None:
        self.tol = tol
        self.random_state = random_state

    def fit(self, counts: csr_matrix, truth: csr_matrix) -> Self:
        """Learn from `counts`, shape (n_documents, n_words), and 0/1 `truth`, shape (n_documents, n_classes)."""
        present = _present(counts)
        length = float(np.sqrt(np.diff(present.indptr)).mean()) if present.nnz else 1.0
        self.cost_ = length**-2
        self.coef_ = np.zeros((truth.shape[1], counts.shape[1]), dtype=np.float32)
        self.intercept_ = np.zeros(truth.shape[1])
        by_class = truth.T.tocsr()
        mirrored = truth.shape[1] == 2 and bool((truth.getnnz(axis=1) == 1).all())
        for label in range(1 if mirrored else truth.shape[1]):
            self._separate(present, by_class[label].toarray().ravel() > 0, label)
        if mirrored:
            self.coef_[1], self.intercept_[1] = -self.coef_[0], -self.intercept_[0]
        return self

    def decision_function(self, counts: csr_matrix) -> NDArray[np.float64]:
        """Return scores, shape (n_documents, n_classes); one above zero argues for its class."""
        return _present(counts).astype(np.float32) @ self.coef_.T + self.intercept_

    def _separate(self, present: csr_matrix, members: Bools, label: int) -> None:
        if not members.any():
            self.intercept_[label] = -np.inf
        elif members.all() or not present.nnz:
            self.intercept_[label] = 2 * members.mean() - 1
        else:
            # SVMlight leaves the intercept free and liblinear penalises it; scaled to a row's length, it costs little.
            svm = LinearSVC(
                C=self.cost_,
                loss="hinge",
                dual=True,
                intercept_scaling=self.cost_**-0.5,
                tol=self.tol,
                random_state=self.random_state,
            )
            with warnings.catch_warnings(), config_context(assume_finite=True, skip_parameter_validation=True):
                # Copies with opposite labels can keep the solver circling close to its optimum.
                warnings.simplefilter("ignore", ConvergenceWarning)
                svm.fit(present, members)
            self.coef_[label], self.intercept_[label] = svm.coef_[0], svm.intercept_[0]


def _present(counts: csr_matrix) -> csr_matrix:
    return csr_matrix((np.ones(counts.nnz), counts.indices, counts.indptr), shape=counts.shape)
