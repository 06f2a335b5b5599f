"""Nearest neighbours, decision trees and a neural net, and the feature selection that the last two need."""

from math import ceil, isqrt

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import normalize
from sklearn.tree import DecisionTreeClassifier

from dechaff.learn.classifiers.base import Classifier
from dechaff.learn.evaluation.folds import SEED
from dechaff.learn.features.vectors import Matrix, Products, blocks
from dechaff.util.arrays import Bools, Floats, Ints


def select_features(X: Matrix, Y: Bools, count: int) -> Ints:
    """Return, in order, the `count` columns whose χ² with the classes, weighted by their sizes, is highest.

    χ² is taken as the squared correlation, which for 0/1 columns it is in proportion to, and which suits any others.
    """
    if X.shape[1] <= count:
        return np.arange(X.shape[1])
    X = csr_matrix(X, dtype=np.float64)
    mean = np.asarray(X.mean(axis=0)).ravel()
    variance = np.asarray(X.power(2).mean(axis=0)).ravel() - mean**2
    merit = np.zeros(X.shape[1])
    for members in Y.T:
        share = members.mean()
        covariance = np.asarray(X[members].sum(axis=0)).ravel() / len(members) - share * mean
        merit += covariance**2 / (1 - share)
    return np.sort(np.argsort(-merit / variance.clip(1e-12), kind="stable")[:count])


NEIGHBOURS = 45
TREE_FEATURES = 1000
NET_FEATURES = 4000
HIDDEN_UNITS = 64
NET_BATCH = 128
NET_STEPS = 200
NET_EPOCHS = 20


class KNNClassifier(Classifier):
    """A class scores the share of the neighbours' squared cosines that its members have, less a half."""

    def _fit(self, X: Matrix, Y: Bools) -> None:
        self._products, self._truth = Products(normalize(X)), csr_matrix(Y, dtype=np.float32)
        self._prior = Y.mean(axis=0)

    def _scores(self, X: Matrix) -> Floats:
        size = self._products.size
        count = min(NEIGHBOURS, 2 * isqrt(size) - 1)  # A small corpus would otherwise vote as a whole.
        scores = np.empty((X.shape[0], len(self._prior)))
        for rows in blocks(X.shape[0], size):
            cosines = self._products(normalize(X[rows]))
            nearest = np.argpartition(cosines, -count, axis=1)[:, -count:]
            votes = np.take_along_axis(cosines, nearest, axis=1).clip(0) ** 2
            ballots = csr_matrix((votes.ravel(), nearest.ravel(), np.arange(0, votes.size + 1, count)), cosines.shape)
            # The prior decides for a document that is like no other.
            scores[rows] = ((ballots @ self._truth).toarray() + 1e-9 * self._prior) / (
                votes.sum(axis=1)[:, None] + 1e-9
            )
        return scores - 0.5


class TreeClassifier(Classifier):
    """Splits by information gain. One tree for exclusive classes, else one for each label on its own features."""

    def _fit(self, X: Matrix, Y: Bools) -> None:
        self._trees = []
        for target in [Y] if self.exclusive_ else np.hsplit(Y, Y.shape[1]):
            columns = select_features(X, target, TREE_FEATURES * min(target.shape[1], 5))
            tree = DecisionTreeClassifier(
                criterion="entropy",
                min_samples_leaf=2,
                # A split must gain four bits over all its documents: about what chance gives the best of some words.
                min_impurity_decrease=4 / len(Y),
                random_state=SEED,
            )
            tree.fit(X[:, columns], target.argmax(axis=1) if self.exclusive_ else target[:, 0])
            self._trees.append((columns, tree))

    def _scores(self, X: Matrix) -> Floats:
        shares = [tree.predict_proba(X[:, columns]) for columns, tree in self._trees]
        return (shares[0] if self.exclusive_ else np.column_stack([share[:, 1] for share in shares])) - 0.5


class NeuralNetClassifier(Classifier):
    """One net for all classes, as in Yang and Liu (1999). A class scores its probability, less a half."""

    def _fit(self, X: Matrix, Y: Bools) -> None:
        self._columns = select_features(X, Y, NET_FEATURES)
        self._outputs, batch = Y.shape[1], min(NET_BATCH, len(Y))
        self._net = MLPClassifier(
            (HIDDEN_UNITS,),
            batch_size=batch,
            learning_rate_init=0.01,
            max_iter=max(NET_EPOCHS, ceil(NET_STEPS * batch / len(Y))),
            random_state=SEED,
        )
        target = Y.argmax(axis=1) if self.exclusive_ else Y if Y.shape[1] > 1 else Y[:, 0]
        self._net.fit(self._inputs(X), target)

    def _scores(self, X: Matrix) -> Floats:
        return self._net.predict_proba(self._inputs(X))[:, -self._outputs :] - 0.5

    def _inputs(self, X: Matrix) -> Matrix:
        return (X[:, self._columns] / self._length).astype(np.float32)
