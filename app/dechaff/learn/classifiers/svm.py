"""Support vector machines, each class against the rest: linear, with a kernel, or transductive."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.sparse import issparse
from sklearn.svm import SVC, LinearSVC

from dechaff.learn.classifiers.base import Classifier
from dechaff.learn.classifiers.tsvm import TransductiveSVM
from dechaff.learn.evaluation.folds import SEED, inner_folds
from dechaff.learn.features.vectors import Matrix, Products, blocks, lengths
from dechaff.learn.scores import choose, micro_f1
from dechaff.util.arrays import Bools, Floats

DEGREE = 2
GAMMA = 0.8
"""For vectors of unit length, in the middle of Joachims's (1998) range."""


class Kernel:
    """`poly` is (1 + x·z)² and `rbf` is exp(-0.8 |x - z|²), with vectors measured in units of `length`."""

    def __init__(self, kind: str, X: Matrix, length: float) -> None:
        self._kind, self._unit = kind, length**2
        self._products, self._squares = Products(X), lengths(X) ** 2

    def __call__(self, others: Matrix) -> Floats:
        """Return shape (n_others, n_training_vectors)."""
        result = np.empty((others.shape[0], self._products.size))
        for rows in blocks(*result.shape):
            products = self._products(others[rows])
            if self._kind == "poly":
                products = (1 + products / self._unit) ** DEGREE
            elif self._kind == "rbf":
                distances = lengths(others[rows])[:, None] ** 2 + self._squares - 2 * products
                products = np.exp(-GAMMA / self._unit * distances.clip(0))
            result[rows] = products
        return result


TOLERANCE = 0.01
"""At liblinear's own 0.1 the seed alone moves accuracy by a tenth of a point; below 0.01 only time grows."""
HARD = 1000.0
"""Times the default C. No separable text needs more, and copies with opposite labels still leave a solution."""
SEARCHED = 4.0 ** np.arange(-2, 6)
"""Times the default C."""
SMALL = 4000
"""Up to this many documents, the products of all pairs are cheap."""

Solver = Callable[[Matrix, Bools, float], tuple[Floats, float]]
"""Takes rows, their membership and C. Returns a weight for each column, and the intercept."""


class SVMClassifier(Classifier):
    """Hinge loss. The default C is SVMlight's: 1 / (mean length of the vectors in the kernel's space)².

    `kernel` is linear, poly or rbf. `cost` is C, or default, hard or search. With `transduce`, unlabelled rows count.
    """

    def __init__(self, *, kernel: str = "linear", cost: str | float = "default", transduce: bool = False) -> None:
        self.kernel, self.cost, self.transduce = kernel, cost, transduce

    def _fit(self, X: Matrix, Y: Bools) -> None:
        count, width = X.shape
        self._kernel = None
        if self.kernel != "linear":
            self._kernel = Kernel(self.kernel, X, self._length)
            gram = self._kernel(X)
            self._weights_of_rows, self.intercepts_ = self._solve(gram, Y, _libsvm, np.sqrt(gram.diagonal()).mean())
            self._describe_dual(gram, Y)
            return
        # A high C slows liblinear down, and so do wide, dense rows. Neither troubles libsvm once it has the products.
        by_products = count <= min(SMALL, width) and (self.cost != "default" or not issparse(X))
        if by_products and not self.transduce:
            gram = Kernel("linear", X, self._length)(X)
            of_rows, self.intercepts_ = self._solve(gram, Y, _libsvm, self._length)
            self._weights = (X.T @ of_rows.T.astype(np.float32)).T
        else:
            self._weights, self.intercepts_ = self._solve(X.astype(np.float64), Y, _liblinear, self._length)
        radius = lengths(X, np.asarray(X.mean(axis=0)).ravel()).max()
        self._describe(self._scores(X), Y, np.linalg.norm(self._weights, axis=1), radius)

    def _scores(self, X: Matrix) -> Floats:
        if self._weights is not None:
            return X @ self._weights.T + self.intercepts_
        assert self._kernel
        parts = blocks(X.shape[0], self._weights_of_rows.shape[1])
        return np.vstack([self._kernel(X[rows]) @ self._weights_of_rows.T for rows in parts]) + self.intercepts_

    def _solve(self, rows: Matrix, Y: Bools, solver: Solver, length: float) -> tuple[Floats, Floats]:
        cost, default = self.cost, float(length) ** -2
        if cost == "search":
            cost = self._search(rows, Y, solver, default)
        cost = float({"default": default, "hard": HARD * default}.get(str(cost), cost or default))
        self.details_ |= {"cost": cost, "default_cost": default}
        transduces = self.transduce and self._unlabelled is not None and self._unlabelled.shape[0]
        return _each_class(self._transduce if transduces else solver, rows, Y, cost)

    def _transduce(self, X: Matrix, members: Bools, cost: float) -> tuple[Floats, float]:
        svm = TransductiveSVM(cost=cost).fit(X, members, self._unlabelled.astype(np.float64))
        return np.ravel(svm.coef_), float(np.ravel(svm.intercept_)[0])

    def _search(self, rows: Matrix, Y: Bools, solver: Solver, default: float) -> float:
        """Return the C that does best on folds of the training part; of equals, the nearest to the default."""
        given = np.zeros((len(SEARCHED), *Y.shape), bool)
        for fitted, held in inner_folds(Y):
            inner, outer = (rows[np.ix_(at, fitted)] if solver is _libsvm else rows[at] for at in (fitted, held))
            for answers, multiple in zip(given, SEARCHED, strict=True):
                weights, intercepts = _each_class(solver, inner, Y[fitted], multiple * default)
                answers[held] = choose(outer @ weights.T + intercepts, not self.exclusive_)
        if self.multilabel_:
            scores = [micro_f1(answers, Y) for answers in given]
        else:
            scores = (given == Y).all(axis=2).mean(axis=1).tolist()
        self.details_["inner"] = [
            {"cost": multiple * default, "multiple": multiple, "score": score}
            for multiple, score in zip(SEARCHED.tolist(), scores, strict=True)
        ]
        return float(default * SEARCHED[np.lexsort((np.abs(np.log(SEARCHED)), -np.array(scores)))[0]])

    def _describe_dual(self, gram: Floats, Y: Bools) -> None:
        outputs = gram @ self._weights_of_rows.T
        norms = np.sqrt((outputs * self._weights_of_rows.T).sum(axis=0).clip(0))
        radius = np.sqrt((gram.diagonal() - 2 * gram.mean(axis=1) + gram.mean()).clip(0).max())
        self._describe(outputs + self.intercepts_, Y, norms, radius)

    def _describe(self, scores: Floats, Y: Bools, norms: Floats, radius: float) -> None:
        """`radius` is that of a sphere about the training vectors' mean; `margin` is the whole width, 2 / |w|."""
        reach = np.where(Y, scores, -scores)
        figures: dict[str, Any] = {
            "support_vectors": (reach <= 1 + TOLERANCE).sum(axis=0),
            "margin": np.minimum(2 / np.maximum(norms, 1e-12), 1e12),
            "training_error": (reach <= 0).mean(axis=0),
        }
        self.details_ |= {name: float(values.mean()) for name, values in figures.items()}
        self.details_["radius"] = float(radius)
        self.details_["by_class"] = [
            {"class": int(label)} | {name: values[at].item() for name, values in figures.items()}
            for at, label in enumerate(self.learnt_[: Y.shape[1]])
        ]


def _each_class(solver: Solver, rows: Matrix, Y: Bools, cost: float) -> tuple[Floats, Floats]:
    weights, intercepts = np.zeros((Y.shape[1], rows.shape[1]), np.float32), np.zeros(Y.shape[1])
    for label, members in enumerate(Y.T):
        if members.any() and not members.all():
            weights[label], intercepts[label] = solver(rows, members, cost)
        else:
            intercepts[label] = 1 if members.any() else -1
    return weights, intercepts


def _liblinear(X: Matrix, members: Bools, cost: float) -> tuple[Floats, float]:
    # SVMlight leaves the intercept free and liblinear penalises it; scaled to a row's length, it costs little.
    scaling = float(lengths(X).mean()) or 1.0
    svm = LinearSVC(C=cost, loss="hinge", dual=True, intercept_scaling=scaling, tol=TOLERANCE, random_state=SEED)
    svm.fit(X, members)
    return svm.coef_[0], svm.intercept_[0]


def _libsvm(gram: Floats, members: Bools, cost: float) -> tuple[Floats, float]:
    svm = SVC(C=cost, kernel="precomputed", tol=TOLERANCE / 2, max_iter=200 * len(members)).fit(gram, members)
    weights = np.zeros(len(members))
    weights[svm.support_] = svm.dual_coef_[0]
    return weights, svm.intercept_[0]
