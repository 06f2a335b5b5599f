"""The default model: a least-squares fit whose penalty spares the features that naive Bayes finds telling.

Wang and Manning (2012) scale features by their log-count ratio before an SVM. That excels on sentiment, and plain
tf-idf on topics with rare classes. Here the two are one kernel, their sum, so one linear system serves both.
"""

import numpy as np
from scipy.sparse import csr_matrix

from dechaff.learn.classifiers.base import Classifier
from dechaff.learn.features.vectors import Matrix
from dechaff.learn.features.weighting import Basis, idf
from dechaff.learn.recipe import Recipe
from dechaff.learn.scores import at_least_one
from dechaff.util.arrays import Bools, Floats, Ints

PLAIN = 0.5
"""Tf-idf's share of the kernel. The rest is naive Bayes's."""
SMOOTHING = 10.0
"""Imagined documents for each feature, spread over the classes by their sizes."""
RIDGE = 0.5
BALANCE = 0.5
"""A class's members weigh its odds to this power, halfway between as they come and fully balanced."""
TOLERANCE = 0.004
"""A class is fitted when a step takes less than this share off its loss."""
MANY_DOCUMENTS, NEAR_PERFECT = 50_000, 0.15
"""Above that many, a loss counts as at least this share of the first: perfecting an easy class would take minutes."""
MAX_STEPS = 200
_DAMPING = 0.1
FEW_CLASSES, CLASSES_AT_ONCE = 4, 32

RECIPE = Recipe("default").resolved()


class NBRidgeClassifier(Classifier):
    """Takes sparse tf-idf vectors of unit length."""

    def __init__(self, *, ridge: float = RIDGE) -> None:
        self.ridge = ridge

    def _fit(self, X: Matrix, Y: Bools) -> None:
        self._weights = np.empty((Y.shape[1], X.shape[1]), np.float32)
        self.intercepts_ = np.empty(Y.shape[1], np.float32)
        # SciPy multiplies fastest by one vector, or by many where the matrix is stored by column.
        X, at_once = (X, 1) if Y.shape[1] <= FEW_CLASSES else (X.tocsc(), CLASSES_AT_ONCE)
        everyone = np.ones(len(Y), np.float32)
        present, squares = _with_values(X, np.ones_like(X.data)), _with_values(X, X.data**2)
        document_frequency, energy = present.T @ everyone, squares.T @ everyone / len(Y)
        for part in np.array_split(np.arange(Y.shape[1]), -(-Y.shape[1] // at_once)):
            variance = _prior_variance(present.T @ Y[:, part].astype(np.float32), document_frequency, energy, len(Y))
            weights, intercepts = _solve(X, squares, self.ridge / variance, Y[:, part])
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


def _solve(X: Matrix, squares: Matrix, penalty: Floats, Y: Bools) -> tuple[Floats, Floats]:
    """Fit several classes at once, by conjugate gradients. Returns weights, shaped as `penalty`, and intercepts.

    The intercepts are free, so outputs are centred. The steps are scaled feature by feature, which keeps their number
    about the same for a thousand documents and for a million.
    """
    share = Y.mean(axis=0)
    importance = np.where(Y, ((1 - share) / share) ** BALANCE, 1)
    importance = (importance / importance.mean(axis=0)).astype(np.float32)

    def mean(outputs: Floats) -> Floats:
        return (importance * outputs).mean(axis=0, dtype=np.float64).astype(np.float32)

    def dot(first: Floats, second: Floats) -> Floats:
        return np.einsum("ij,ij->j", first, second)

    targets = np.where(Y, 1, -1).astype(np.float32)
    centred = targets - mean(targets)
    loss, scale = len(Y) * mean(centred**2), 1 / (_DAMPING * (squares.T @ importance) + penalty)
    least_loss = NEAR_PERFECT * loss * (len(Y) > MANY_DOCUMENTS)
    residual = X.T @ (importance * centred)
    weights, direction = np.zeros_like(residual), residual * scale
    size, going = dot(residual, direction), np.ones(len(share), bool)
    for _ in range(MAX_STEPS):
        outputs = X @ direction
        image = X.T @ (importance * (outputs - mean(outputs)))
        image += penalty * direction
        step = going * size / dot(direction, image).clip(1e-30)
        weights += step * direction
        loss -= step * size
        going &= step * size > TOLERANCE * np.maximum(loss, least_loss)
        if not going.any():
            break
        image *= step
        residual -= image
        scaled = np.multiply(residual, scale, out=image)
        last, size = size, dot(residual, scaled)
        direction *= going * size / last.clip(1e-30)
        direction += scaled
    return weights, mean(targets - X @ weights)
