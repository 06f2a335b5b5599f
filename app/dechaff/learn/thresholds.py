"""Where a document may have several labels, a model that only ranks needs a threshold for each."""

import numpy as np

from dechaff.learn.classifier import NEVER, Classifier, inner_folds
from dechaff.learn.vectors import Floats, Matrix
from dechaff.text.tokenized import Bools

OWN_THRESHOLD = 10
"""A label with fewer training documents shares one threshold with the others like it."""


class Thresholded(Classifier):
    """Tunes each label's threshold for F1 on held-out parts of the training documents, as Yang and Liu (1999) do."""

    def __init__(self, inner: Classifier) -> None:
        super().__init__(inner.setting)
        self._inner = inner

    def _fit(self, vectors: Matrix, truth: Bools) -> None:
        scores = np.empty(truth.shape, np.float32)
        for fitted, held in inner_folds(truth):
            model = type(self._inner)(self.setting).fit(vectors[fitted], truth[fitted])
            scores[held] = model.decision_function(vectors[held])
        common = truth.sum(axis=0) >= OWN_THRESHOLD
        shared = np.ones_like(common) if truth[:, ~common].sum() < OWN_THRESHOLD else ~common
        self._thresholds = np.full(truth.shape[1], best_threshold(scores[:, shared].ravel(), truth[:, shared].ravel()))
        for label in np.flatnonzero(common):
            self._thresholds[label] = best_threshold(scores[:, label], truth[:, label])
        self._weights = self._inner.fit(vectors, truth).weights()

    def _scores(self, vectors: Matrix) -> Floats:
        return self._inner.decision_function(vectors) - self._thresholds


def best_threshold(scores: Floats, members: Bools) -> float:
    """Return the cut, midway between two scores, above which F1 is highest; zero if the scores tell nothing."""
    order = np.argsort(-scores)
    ranked = scores[order]
    cuts = np.flatnonzero((ranked[:-1] > ranked[1:]) & (ranked[1:] > NEVER))
    f1 = np.cumsum(members[order])[cuts] / (cuts + 1 + members.sum())
    if not f1.any():
        return 0.0
    best = cuts[f1.argmax()]
    return (float(ranked[best]) + float(ranked[best + 1])) / 2
