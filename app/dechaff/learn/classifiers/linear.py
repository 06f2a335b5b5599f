"""Linear classifiers other than the SVM: naive Bayes, Rocchio and the least-squares fit."""

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import Ridge
from sklearn.naive_bayes import MultinomialNB
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import safe_sparse_dot

from dechaff.learn.classifiers.base import Classifier
from dechaff.learn.evaluation.folds import inner_folds
from dechaff.learn.features.vectors import Matrix, lengths
from dechaff.learn.scores import bayes_odds
from dechaff.util.arrays import Bools, Floats

SMOOTHINGS = np.array([1, 0.1, 0.01])


class NaiveBayesClassifier(Classifier):
    """Multinomial. A class scores its log odds against the likeliest other; one of several labels, those per word.

    The smoothing is chosen on folds of the training part: with many classes, Laplace's drowns a small one's words.
    Set `unit_length` if the rows are scaled so, and are no longer counts.
    """

    def __init__(self, *, unit_length: bool = False) -> None:
        self.unit_length = unit_length

    def _fit(self, X: Matrix, Y: Bools) -> None:
        self._classes = Y.shape[1]
        if not Y.any(axis=1).all():
            Y = np.column_stack([Y, ~Y.any(axis=1)])
        smoothings = SMOOTHINGS * float(X.data.mean()) if self.unit_length else SMOOTHINGS
        right = np.zeros(len(smoothings))
        for fitted, held in inner_folds(Y):
            for at, smoothing in enumerate(smoothings if len(fitted) else ()):
                right[at] += Y[held, _bayes(X[fitted], Y[fitted], smoothing).predict(X[held])].sum()
        self.details_["smoothing"] = float(smoothings[right.argmax()])
        self._bayes = _bayes(X, Y, self.details_["smoothing"])
        self._weights = self.affine()[0][: self._classes]

    def affine(self) -> tuple[Floats, Floats]:
        """The outputs are the classes and then, if some documents have none of them, the rest."""
        logs = self._bayes.feature_log_prob_
        return logs - logs.mean(axis=0), self._bayes.class_log_prior_

    def _scores(self, X: Matrix) -> Floats:
        logs = self._bayes.predict_joint_log_proba(X)
        return bayes_odds(logs, X, self.multilabel_)[:, : self._classes]


def _bayes(X: Matrix, Y: Bools, smoothing: float) -> MultinomialNB:
    """A document counts once for each of its classes."""
    rows, classes = np.nonzero(Y)
    return MultinomialNB(alpha=smoothing).fit(X[rows], classes)


class RocchioClassifier(Classifier):
    """The cosine with a class's centroid; where the class stands against the rest, less that with the rest's."""

    def _fit(self, X: Matrix, Y: Bools) -> None:
        sums = safe_sparse_dot(csr_matrix(Y.T, dtype=np.float32), normalize(X), dense_output=True)
        self._weights = normalize(sums)
        if not self.exclusive_:
            self._weights -= normalize(np.asarray(normalize(X).sum(axis=0)).ravel() - sums)

    def _scores(self, X: Matrix) -> Floats:
        assert self._weights is not None
        return X @ self._weights.T / lengths(X).clip(1e-12)[:, None]


class LeastSquaresClassifier(Classifier):
    """A ridge stands in for the truncated SVD of Yang's LLSF: both damp the small singular values."""

    def _fit(self, X: Matrix, Y: Bools) -> None:
        self._ridge = Ridge(alpha=self._length**2, tol=1e-3).fit(X, np.where(Y, 1, -1).astype(np.float32))
        self._weights, self.intercepts_ = np.atleast_2d(self._ridge.coef_), np.atleast_1d(self._ridge.intercept_)

    def _scores(self, X: Matrix) -> Floats:
        return self._ridge.predict(X).reshape(X.shape[0], -1)
