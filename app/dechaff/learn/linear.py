"""Linear classifiers other than the SVM: naive Bayes, Rocchio and the least-squares fit."""

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import log_softmax
from sklearn.linear_model import Ridge
from sklearn.naive_bayes import MultinomialNB
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import safe_sparse_dot

from dechaff.learn.classifier import Classifier
from dechaff.learn.selection import telling_features
from dechaff.learn.vectors import Floats, Matrix, lengths
from dechaff.text.tokenized import Bools

BAYES_FEATURES = 2000


class Linear(Classifier):
    _weights: Floats
    _intercepts: Floats

    def _scores(self, vectors: Matrix) -> Floats:
        return vectors @ self._weights.T + self._intercepts


class NaiveBayes(Linear):
    """Multinomial, with Laplace's smoothing. Scores are log odds, or log probabilities among many classes."""

    def _fit(self, vectors: Matrix, truth: Bools) -> None:
        if self.exclusive:
            bayes = MultinomialNB().fit(vectors, truth.argmax(axis=1))
            self._weights = bayes.feature_log_prob_ - bayes.feature_log_prob_.mean(axis=0)
            self._intercepts = bayes.class_log_prior_
            return
        # Against a far larger rest, smoothing over all words would drown a small label's own.
        columns = telling_features(vectors, truth, BAYES_FEATURES) if self.setting.multilabel else slice(None)
        self._weights = np.zeros((truth.shape[1], vectors.shape[1]), np.float32)
        self._intercepts = np.zeros(truth.shape[1])
        vectors = vectors[:, columns]
        for label, members in enumerate(truth.T):
            bayes = MultinomialNB().fit(vectors, members)
            self._weights[label, columns] = np.diff(bayes.feature_log_prob_, axis=0)[0]
            self._intercepts[label] = np.diff(bayes.class_log_prior_)[0]

    def _scores(self, vectors: Matrix) -> Floats:
        scores = super()._scores(vectors)
        return log_softmax(scores, axis=1) if self.exclusive else scores


class Rocchio(Linear):
    """The cosine with a class's centroid; where the class stands against the rest, less that with the rest's."""

    def _fit(self, vectors: Matrix, truth: Bools) -> None:
        sums = safe_sparse_dot(csr_matrix(truth.T, dtype=np.float32), normalize(vectors), dense_output=True)
        self._weights = normalize(sums)
        if not self.exclusive:
            self._weights -= normalize(np.asarray(normalize(vectors).sum(axis=0)).ravel() - sums)

    def _scores(self, vectors: Matrix) -> Floats:
        return vectors @ self._weights.T / lengths(vectors).clip(1e-12)[:, None]


class LeastSquares(Linear):
    """A ridge stands in for the truncated SVD of Yang's LLSF: both damp the small singular values."""

    def _fit(self, vectors: Matrix, truth: Bools) -> None:
        ridge = Ridge(alpha=self.length**2, tol=1e-3).fit(vectors, np.where(truth, 1, -1).astype(np.float32))
        self._weights, self._intercepts = np.atleast_2d(ridge.coef_), ridge.intercept_
