"""The base of every classifier: a scikit-learn estimator that copes with classes that cannot be learnt."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_matrix, issparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets, is_multilabel
from sklearn.utils.validation import check_is_fitted, validate_data

from dechaff.learn.features.vectors import Matrix, lengths
from dechaff.learn.scores import Outputs, by_class, choose
from dechaff.util.arrays import Bools, Floats


class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """`fit`, `predict` and `decision_function` are scikit-learn's. Folds use `fit_memberships` and `class_scores`,
    in which every class of the corpus has a column, whether or not the training part has a member of it.

    Subclasses write `_fit` and `_scores`, for the columns that have both members and others. Two exclusive classes
    reach them as one column. A score above zero then argues for it, as for one of several labels.
    """

    def fit(self, X: Matrix, y: ArrayLike) -> Self:
        """`y` is a label for each row or, where a row may have several, a 0/1 column for each label."""
        X, targets = self._validated(X), np.asarray(y)
        check_classification_targets(targets)
        if is_multilabel(targets):
            return self.fit_memberships(X, targets.astype(bool), multilabel=True)
        classes = np.unique(targets)
        self.fit_memberships(X, targets.reshape(X.shape[0], 1) == classes).classes_ = classes
        return self

    def predict(self, X: Matrix) -> NDArray[Any]:
        given = choose(self._validated_scores(X), self.multilabel_)
        return given.astype(int) if self.multilabel_ else self.classes_[given.argmax(axis=1)]

    def decision_function(self, X: Matrix) -> Floats:
        """Return a column for each class or, of two exclusive classes, just the second's scores."""
        scores = self._validated_scores(X)
        return scores[:, 1] if len(self.classes_) == 2 and not self.multilabel_ else scores

    def fit_memberships(
        self,
        X: Matrix,
        Y: Bools,
        *,
        multilabel: bool = False,
        origin: Floats | None = None,
        X_unlabelled: Matrix = None,
    ) -> Self:
        """Learn from `X`, shape (n_documents, n_features), and `Y`, shape (n_documents, n_classes).

        Lengths are measured from `origin`, if not from zero. Only a transductive model looks at `X_unlabelled`.
        """
        informative = bool(X.nnz if issparse(X) else X.any())
        outputs = Outputs.of(Y.sum(axis=0), len(Y), multilabel=multilabel, informative=informative)
        self.classes_: NDArray[Any] = np.arange(Y.shape[1])
        self.multilabel_, self._origin, self._unlabelled = multilabel, origin, X_unlabelled
        self.constant_, self.learnt_ = outputs.constant, outputs.learnt
        self._mirrored = outputs.mirrored
        self.exclusive_ = not multilabel and not self._mirrored
        self.details_: dict[str, Any] = {}
        self._weights: Floats | None = None
        self.intercepts_: Floats = np.zeros(1)
        self.thresholds_: Floats = np.zeros(1)
        if len(self.learnt_):
            self._length = float(lengths(X, origin).mean()) or 1.0
            self._fit(X, Y[:, outputs.fitted])
        return self

    def class_scores(self, X: Matrix) -> Floats:
        """Return shape (n_documents, n_classes)."""
        found = self._scores(X) if len(self.learnt_) else np.zeros((X.shape[0], 0))
        return by_class(found, self.learnt_, self.constant_)

    def weights(self) -> Floats | None:
        """Return a linear model's weights, shape (len(learnt_), n_features)."""
        if self._weights is not None and self._mirrored:
            return np.vstack([self._weights, -self._weights])
        return self._weights

    def affine(self) -> tuple[Floats, Floats]:
        """Return the weights, shape (n_outputs, n_features), and intercepts that a linear model's scores start from."""
        assert self._weights is not None
        return self._weights, self.intercepts_

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.classifier_tags.multi_label = True
        return tags

    def _validated(self, X: Matrix, *, reset: bool = True) -> Matrix:
        X = validate_data(self, X, accept_sparse="csr", dtype=np.float32, reset=reset)
        return csr_matrix(X) if issparse(X) else X

    def _validated_scores(self, X: Matrix) -> Floats:
        check_is_fitted(self)
        return self.class_scores(self._validated(X, reset=False))

    def _fit(self, X: Matrix, Y: Bools) -> None:
        raise NotImplementedError

    def _scores(self, X: Matrix) -> Floats:
        raise NotImplementedError
