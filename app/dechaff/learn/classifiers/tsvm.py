"""The transductive SVM of Joachims (1999), written from the method's description.

Its solver has a free intercept and resumes from its last solution, which liblinear cannot do.
"""

from collections import deque
from typing import Any, Self

import numpy as np
from scipy.sparse import issparse, vstack
from sklearn.base import BaseEstimator
from sklearn.utils.extmath import row_norms

from dechaff.util.arrays import Bools, Floats

MAX_STEPS = 500
MEMORY = 10
"""A step may lower the dual objective, so long as it stays above the lowest of this many recent values."""


class HingeSolver:
    """Spectral projected gradient (Birgin, Martínez and Raydan 2000) on the dual, with the intercept as multiplier.

    `dual` holds each row's label times its alpha, and sums to zero. `rows` is sparse or dense, shape (n, n_features).
    """

    def __init__(self, rows: Any) -> None:
        self._rows, self._columns = rows, rows.T
        self._step = 0.0
        self.dual = np.zeros(rows.shape[0])
        self.products = np.zeros(rows.shape[0])
        """Each row's score before the intercept is added."""
        self.intercept = 0.0

    def weights(self) -> Floats:
        return self._columns @ self.dual

    def solve(self, signs: Floats, costs: Floats, gap: float) -> None:
        """Go on until the duality gap is at most the share `gap` of the objective. Both signs must have a cost."""
        low, high = np.minimum(signs * costs, 0), np.maximum(signs * costs, 0)
        self.dual = _project(self.dual, low, high)
        self.products = self._rows @ self.weights()
        self._step = self._step or float(costs.max())
        recent: deque[float] = deque(maxlen=MEMORY)
        for _ in range(MAX_STEPS):
            slope = signs - self.products
            squared_length = self.dual @ self.products
            value = signs @ self.dual - squared_length / 2
            self.intercept = _best_intercept(slope, signs, costs)
            loss = costs @ np.maximum(signs * (slope - self.intercept), 0)
            if squared_length / 2 + loss - value <= gap * value:
                return
            recent.append(value)
            move = _project(self.dual + self._step * (slope - self.intercept), low, high) - self.dual
            change = self._rows @ (self._columns @ move)
            rise, curvature = slope @ move, move @ change
            if rise <= 0:
                return
            share = 1.0 if value + rise - curvature / 2 > min(recent) else min(1.0, rise / curvature)
            self.dual += share * move
            self.products += share * change
            longest = 1e4 * float(costs.max())
            self._step = min(move @ move / curvature, longest) if curvature > 0 else longest


def _project(point: Floats, low: Floats, high: Floats) -> Floats:
    """Return the nearest point between the bounds that sums to zero: `point`, shifted and clipped."""
    bends = np.concatenate([point - high, point - low])
    order = np.argsort(bends)
    bends = bends[order]
    sliding = np.where(order < len(point), 1, -1).cumsum()[:-1]
    fallen = np.concatenate([[0], (sliding * np.diff(bends)).cumsum()])
    shift = float(np.interp(high.sum(), fallen, bends))
    return (point - shift).clip(low, high)


def _best_intercept(slope: Floats, signs: Floats, costs: Floats) -> float:
    """Return the intercept with the least loss, a weighted quantile; the middle one where several are as good."""
    order = np.argsort(slope)
    passed, needed = costs[order].cumsum(), costs[signs > 0].sum()
    ends = np.searchsorted(passed, [needed * (1 - 1e-12), needed * (1 + 1e-12)]).clip(max=len(order) - 1)
    return float(slope[order[ends]].mean())


FIRST_SHARE = 1e-5
GROWTH = 1.5
"""The cost of an unlabelled row starts at `FIRST_SHARE` of a labelled one's, and grows by this until they are equal."""
MAX_SWAP_ROUNDS = 20
ROUGH_GAP, FINAL_GAP = 1e-2, 1e-3


class TransductiveSVM(BaseEstimator):  # type: ignore[misc]
    """Seek the labels of the unlabelled rows, and the hyperplane, that give the widest soft margin.

    The unlabelled rows with the highest inductive scores start positive, in the share that the labelled rows have.
    Pairs then swap labels while that lowers the objective, so the share never changes. All such pairs swap at once
    (Sindhwani and Keerthi 2006). `cost` None is SVMlight's default, 1 / (mean length of the labelled rows)².
    """

    def __init__(self, cost: float | None = None) -> None:
        self.cost = cost

    def fit(self, X: Any, y: Bools, X_unlabelled: Any) -> Self:
        """Learn from sparse or dense rows. `coef_` has shape (n_features,); `transduction_` is the labels found.

        `dual_coef_` is label times alpha, for the labelled rows and then the unlabelled: not zero for a support vector.
        """
        y = np.asarray(y, dtype=bool)
        known, unknown = len(y), X_unlabelled.shape[0]
        length = float(row_norms(X.astype(float)).mean()) if known else 0.0
        self.cost_ = self.cost or (length or 1.0) ** -2
        if y.all() or not y.any():
            self.coef_, self.intercept_ = np.zeros(X.shape[1]), 1.0 if y.any() else -1.0
            self.dual_coef_, self.transduction_ = np.zeros(known + unknown), np.full(unknown, y.any())
            return self

        rows = vstack([X, X_unlabelled], "csr", float) if issparse(X) else np.vstack([X, X_unlabelled], dtype=float)
        solver = HingeSolver(rows)
        signs = np.concatenate([np.where(y, 1.0, -1.0), np.full(unknown, -1.0)])
        costs = np.concatenate([np.full(known, self.cost_), np.zeros(unknown)])
        solver.solve(signs, costs, FINAL_GAP)
        guessed = signs[known:]
        guessed[np.argsort(-solver.products[known:], kind="stable")[: round(unknown * y.mean())]] = 1
        for share in _shares() if unknown else ():
            solver.dual[known:] *= GROWTH
            costs[known:] = share * self.cost_
            for _ in range(MAX_SWAP_ROUNDS):
                solver.solve(signs, costs, FINAL_GAP if share == 1 else ROUGH_GAP)
                if not _swap(guessed, solver.products[known:] + solver.intercept):
                    break
        solver.solve(signs, costs, FINAL_GAP)
        self.coef_, self.intercept_ = solver.weights(), solver.intercept
        self.dual_coef_, self.transduction_ = solver.dual, guessed > 0
        return self

    def decision_function(self, X: Any) -> Floats:
        """Return a score for each row; one above zero argues for the positive class."""
        return X @ self.coef_ + self.intercept_


def _shares() -> list[float]:
    stages = int(np.ceil(np.log(1 / FIRST_SHARE) / np.log(GROWTH)))
    return [GROWTH**-stage for stage in range(stages, -1, -1)]


def _swap(signs: Floats, scores: Floats) -> int:
    """Swap, in place, the labels of opposite pairs that both have slack, over 2 in all. Return how many pairs."""
    slack = 1 - signs * scores
    worst_first = np.argsort(-slack, kind="stable")[: (slack > 0).sum()]
    positive, negative = (worst_first[signs[worst_first] == sign] for sign in (1, -1))
    pairs = min(len(positive), len(negative))
    swaps = int((slack[positive[:pairs]] + slack[negative[:pairs]] > 2 + 1e-6).sum())
    signs[positive[:swaps]], signs[negative[:swaps]] = -1, 1
    return swaps
