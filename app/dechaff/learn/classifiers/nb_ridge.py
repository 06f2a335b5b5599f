"""The default model: a linear SVM whose penalty spares the features that naive Bayes finds telling.

Wang and Manning (2012) scale features by their log-count ratio before an SVM. That excels on sentiment, and plain
tf-idf on topics with rare classes. Here the two are one kernel, their sum, so one fit serves both.
"""

import numpy as np
from scipy.sparse import csr_matrix

from dechaff.learn.classifiers.base import Classifier
from dechaff.learn.features.vectors import Matrix
from dechaff.learn.features.weighting import Basis, idf
from dechaff.learn.recipe import Recipe
from dechaff.learn.scores import at_least_one
from dechaff.util.arrays import Bools, Floats, Ints

PLAIN = 0.4
"""Tf-idf's share of the kernel. The rest is naive Bayes's."""
SMOOTHING = 10.0
"""Imagined documents for each feature, spread over the classes by their sizes."""
KEYWORD = 1000.0
"""More prior variance for a feature that a class's members hold and no others: its name, often."""
RIDGE, BEYOND = 0.6, 0.05
"""The penalty, and how much a document counts once it is beyond the margin: 0 is an SVM, and 1 least squares."""
MULTILABEL_RIDGE, MULTILABEL_BEYOND = 0.3, 0.0
"""Labels that are judged one by one need a closer fit than classes that are only compared."""
BALANCE = 0.3
"""A class's members weigh its odds to this power: 0 is as they come, and 1 fully balanced."""
TOLERANCE, PATIENCE = 0.004, 2
"""A class is fitted when that many steps in a row each change its loss by less than this share."""
MANY_DOCUMENTS, NEAR_PERFECT = 50_000, 0.15
"""Above that many, a loss counts as at least this share of the first: perfecting an easy class would take minutes."""
MAX_STEPS, LINE_STEPS = 200, 3
_DAMPING = 0.1
FEW_CLASSES, CLASSES_AT_ONCE = 4, 32

RECIPE = Recipe("default").resolved()


class NBRidgeClassifier(Classifier):
    """Takes sparse tf-idf vectors of unit length. `strictness` multiplies the penalty."""

    def __init__(self, *, strictness: float = 1.0) -> None:
        self.strictness = strictness

    def _fit(self, X: Matrix, Y: Bools) -> None:
        self._weights = np.empty((Y.shape[1], X.shape[1]), np.float32)
        self.intercepts_ = np.empty(Y.shape[1], np.float32)
        # SciPy multiplies fastest by one vector, or by many where the matrix is stored by column.
        X, at_once = (X, 1) if Y.shape[1] <= FEW_CLASSES else (X.tocsc(), CLASSES_AT_ONCE)
        everyone = np.ones(len(Y), np.float32)
        present, squares = _with_values(X, np.ones_like(X.data)), _with_values(X, X.data**2)
        document_frequency, energy = present.T @ everyone, squares.T @ everyone / len(Y)
        ridge, beyond = (MULTILABEL_RIDGE, MULTILABEL_BEYOND) if self.multilabel_ else (RIDGE, BEYOND)
        for part in np.array_split(np.arange(Y.shape[1]), -(-Y.shape[1] // at_once)):
            inside = present.T @ Y[:, part].astype(np.float32)
            variance = _prior_variance(inside, document_frequency, energy, len(Y))
            variance += KEYWORD * _correlation(inside, document_frequency, Y[:, part]) ** 3
            weights, intercepts = _solve(X, squares, self.strictness * ridge / variance, Y[:, part], beyond)
            self._weights[part], self.intercepts_[part] = weights.T, intercepts
        if self.multilabel_:
            self.intercepts_ += _rare_label_offset(Y.sum(axis=0))

    def _scores(self, X: Matrix) -> Floats:
        assert self._weights is not None
        scores = X @ self._weights.T + self.intercepts_
        return at_least_one(scores) if self.multilabel_ else scores


class DefaultModel:
    """The default model on rows of `features.counts_for(RECIPE, …)`, for work outside a report."""

    def __init__(self, counts: csr_matrix, Y: Bools, *, multilabel: bool = False) -> None:
        """Fit. `Y` has shape (n_documents, n_classes)."""
        self.basis = Basis(RECIPE, counts, Y.shape[1])
        self.classifier = NBRidgeClassifier().fit_memberships(self.basis.words(counts), Y, multilabel=multilabel)

    def scores(self, counts: csr_matrix) -> Floats:
        """Return shape (n_documents, n_classes). `calibration` turns these into probabilities."""
        return self.classifier.class_scores(self.basis.words(counts))


def _rare_label_offset(members: Ints) -> Floats:
    """How far below the boundary a label is given. The ridge shrinks a rare label's scores most."""
    return 0.05 + 0.4 / (1 + members / 20)


def _with_values(matrix: Matrix, values: Floats) -> Matrix:
    return type(matrix)((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def _prior_variance(inside: Floats, document_frequency: Floats, energy: Floats, documents: int) -> Floats:
    """Return each weight's prior variance, scaled so that the kernel's diagonal averages 1.

    `inside`, shape (n_features, n_classes), counts the `document_frequency` of each feature that are in each class.
    """
    share = (inside.sum(axis=0, dtype=np.float64) / document_frequency.sum(dtype=np.float64)).clip(1e-9, 1 - 1e-9)
    ratios = inside / share.astype(np.float32) + SMOOTHING
    ratios /= (document_frequency[:, None] - inside) / (1 - share).astype(np.float32) + SMOOTHING
    np.square(np.log(ratios, out=ratios), out=ratios)
    ratios /= idf(document_frequency, documents)[:, None]  # The ratio already favours rare features, as idf did.
    ratios *= (1 - PLAIN) / (energy @ ratios).clip(1e-12)
    ratios += PLAIN
    return ratios


def _correlation(inside: Floats, document_frequency: Floats, Y: Bools) -> Floats:
    """Return the squared correlation of holding each feature with being in each class, less where either is rare."""
    members, holders, documents = Y.sum(axis=0, dtype=np.float32), document_frequency[:, None], len(Y)
    squares = np.square(inside - holders * (members / documents))
    squares /= (holders + 1) * (1 - holders / (documents + 1))
    squares /= (members + 1) * (1 - members / documents)
    return squares


def _dot(first: Floats, second: Floats) -> Floats:
    return np.einsum("ij,ij->j", first, second)


def _solve(X: Matrix, squares: Matrix, penalty: Floats, Y: Bools, beyond: float) -> tuple[Floats, Floats]:
    """Minimise the squared hinge loss of several classes at once. Returns weights, shaped as `penalty`, and intercepts.

    These are conjugate gradients (Polak and Ribière), with Newton's method along each. The steps are scaled feature by
    feature, which keeps their number about the same for a thousand documents and for a million.
    """
    share = Y.mean(axis=0)
    importance = np.where(Y, ((1 - share) / share) ** BALANCE, 1)
    importance = (importance / importance.mean(axis=0)).astype(np.float32)
    targets = np.where(Y, np.float32(1), np.float32(-1))
    intercepts = (importance * targets).mean(axis=0, dtype=np.float64).astype(np.float32)
    errors, scale = targets - intercepts, 1 / (_DAMPING * (squares.T @ importance) + penalty)
    counted = np.where(targets * errors > 0, importance, beyond * importance)
    loss = _dot(counted * errors, errors)
    least_loss = NEAR_PERFECT * loss * (len(Y) > MANY_DOCUMENTS)
    weights, direction, descent = np.zeros((3, *penalty.shape), np.float32)
    size, calm = np.ones_like(loss), np.zeros(len(loss), int)
    for _ in range(MAX_STEPS):
        pull = penalty * weights
        before, descent = descent, X.T @ (counted * errors) - pull
        scaled = descent * scale
        last, size = size, _dot(descent, scaled)
        direction *= ((size - _dot(before, scaled)) / last.clip(1e-30)).clip(0)
        direction += scaled
        outputs, step = X @ direction, np.zeros_like(loss)
        slope, bend = _dot(pull, direction), _dot(penalty * direction, direction)
        for _ in range(LINE_STEPS):  # The intercepts are free, so they move with each.
            total, weighed = counted.sum(axis=0).clip(1e-6), counted * outputs
            error, output = _dot(counted, errors) / total, weighed.sum(axis=0)
            more = _dot(weighed, errors) - output * error - slope - step * bend
            more *= (calm < PATIENCE) / (_dot(weighed, outputs) - output**2 / total + bend).clip(1e-20)
            shift = (calm < PATIENCE) * (error - more * output / total)
            step += more
            intercepts += shift
            errors -= more * outputs + shift
            counted = np.where(targets * errors > 0, importance, beyond * importance)
        last, loss = loss, _dot(counted * errors, errors) + _dot(pull, weights) + step * (2 * slope + step * bend)
        weights += step * direction
        calm = np.where(np.abs(last - loss) > TOLERANCE * np.maximum(loss, least_loss), 0, calm + 1)
        if (calm >= PATIENCE).all():
            break
    return weights, intercepts
