"""Turns scores into probabilities that are right as often as they say."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, log_softmax, softmax

from dechaff.learn.scores import NEVER
from dechaff.util.arrays import Bools, Floats

MAX_CELLS = 2_000_000
BINS = 10


@dataclass(frozen=True)
class Calibration:
    """One slope for all classes, and no offset: so the likeliest label is always the one that the model gives."""

    slope: float
    multilabel: bool

    @classmethod
    def fit(cls, scores: Floats, truth: Bools, *, multilabel: bool) -> "Calibration":
        """Learn from the scores of documents that the model did not see. Both have shape (n_documents, n_classes)."""
        from scipy.optimize import minimize  # Slow to import, and predicting does not need it.

        stride = 1 + scores.size // MAX_CELLS
        scores, truth = scores[::stride].astype(np.float64), truth[::stride]
        if multilabel:
            scores, truth = scores[scores > NEVER], truth[scores > NEVER]
            scores, truth = np.column_stack([scores, np.zeros_like(scores)]), np.column_stack([truth, ~truth])
        learnt = ((scores > NEVER) & truth).any(axis=1)
        scores, truth = scores[learnt], truth[learnt]
        if not len(scores):
            return cls(0.0, multilabel)
        known = scores > NEVER
        spread = float(scores[known].std()) or 1.0
        # As in Platt (1999), no answer is taken as certain: a few documents that are all right prove little.
        doubt = 1 / (len(scores) + 2)
        target = (1 - doubt) * truth + doubt * known / known.sum(axis=1, keepdims=True)
        scaled = np.where(known, scores / spread, 0)

        def loss(slope: Floats) -> tuple[float, Floats]:
            logs = log_softmax(np.where(known, slope * scaled, NEVER), axis=1)
            return -(target * logs).sum() / len(logs), np.array([((np.exp(logs) - target) * scaled).sum() / len(logs)])

        return cls(float(minimize(loss, [1.0], jac=True, bounds=[(1e-3, 1e3)]).x[0]) / spread, multilabel)

    def probabilities(self, scores: Floats) -> Floats:
        """Return the same shape. Rows sum to 1, unless a document may have several labels."""
        scaled = np.where(scores > NEVER, self.slope * scores.astype(np.float64), NEVER)
        return expit(scaled) if self.multilabel else softmax(scaled, axis=1)


def calibration_error(confidence: Floats, right: Bools) -> float:
    """Return the mean gap between confidence and accuracy, over ten groups of documents of like confidence."""
    groups = np.array_split(np.argsort(confidence, kind="stable"), BINS)
    return float(sum(abs((confidence[group] - right[group]).sum()) for group in groups) / len(right))
