"""From a classifier's outputs to a score for each class, and on to answers and probabilities. Light to import."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, softmax

from dechaff.learn.features.vectors import Matrix
from dechaff.util.arrays import Bools, Floats, Ints

NEVER = -1e9
"""The score of a class that no training document has."""

MAX_CELLS = 2_000_000
BINS = 10
RIVALRY = 0.15
"""Part of the model format."""


@dataclass(frozen=True)
class Outputs:
    """What a training part can teach. A class with no member there, or with no others, gets a constant score."""

    learnt: Ints
    fitted: Ints
    """The same classes, but only the first of two that exclude each other."""
    constant: Floats

    @classmethod
    def of(cls, members: Ints, documents: int, *, multilabel: bool, informative: bool) -> "Outputs":
        learnt = np.flatnonzero((members > 0) & (members < documents) & informative)
        constant = np.where(members > 0, 2 * members / max(documents, 1) - 1, NEVER)
        return cls(learnt, learnt[:1] if not multilabel and len(learnt) == 2 else learnt, constant)

    @property
    def mirrored(self) -> bool:
        return len(self.fitted) < len(self.learnt)


def by_class(found: Floats, learnt: Ints, constant: Floats) -> Floats:
    """Give each class a column: its own of `found`, the negative of the one for two classes, or else its constant."""
    scores = np.tile(constant, (len(found), 1))
    scores[:, learnt] = np.hstack([found, -found]) if found.shape[1] < len(learnt) else found
    return scores


def bayes_odds(logs: Floats, vectors: Matrix, multilabel: bool) -> Floats:
    """Turn joint log probabilities into log odds against the likeliest other; for one of several labels, per word."""
    second, first = np.hsplit(np.partition(logs, -2, axis=1)[:, -2:], 2)
    odds = logs - np.where(logs == first, second, first)
    return odds / np.asarray(vectors.sum(axis=1)).clip(1) if multilabel else odds


def at_least_one(scores: Floats) -> Floats:
    """Lift each document's best score just above zero, in place: every training document had a label."""
    best = np.arange(len(scores)), scores.argmax(axis=1)
    scores[best] = scores[best].clip(1e-6)
    return scores


def beside_best(scores: Floats) -> Floats:
    """Judge labels more strictly where a document's best is clear, and more kindly where it is not. In place."""
    scores -= RIVALRY * (scores.max(axis=1, keepdims=True) - 1)
    return at_least_one(scores)


def choose(scores: Floats, multilabel: bool) -> Bools:
    """Give every label that scores above zero, or else the one best class."""
    return scores > 0 if multilabel else np.arange(scores.shape[1]) == scores.argmax(axis=1)[:, None]


def margin(scores: Floats, multilabel: bool) -> Floats:
    """Return the lead of the best class over the next or, with several labels, the least distance of a score from 0."""
    return np.abs(scores).min(axis=1) if multilabel else np.ptp(np.partition(scores, -2, axis=1)[:, -2:], axis=1)


def micro_f1(given: Bools, truth: Bools) -> float:
    """For exclusive classes this is accuracy."""
    return float(2 * (given & truth).sum() / max(given.sum() + truth.sum(), 1))


@dataclass(frozen=True)
class Head:
    weights: Floats
    """Shape (n_classes, n_encoded). All zero where the encoder did not help."""
    intercepts: Floats
    mix: float
    """The word model's share of the score: 1 where the encoder did not help."""

    def scores(self, word_scores: Floats, encodings: Floats, multilabel: bool = False) -> Floats:
        """Take the word model's scores, shape (n_documents, n_classes), and return better ones of the same kind."""
        mixed = (self.mix * word_scores + encodings @ self.weights.T + self.intercepts).astype(np.float32)
        return at_least_one(mixed) if multilabel and self.mix < 1 else mixed


@dataclass(frozen=True)
class Calibration:
    """One slope for all classes, and no offset: so the likeliest label is always the one that the model gives."""

    slope: float
    multilabel: bool

    @classmethod
    def fit(cls, scores: Floats, truth: Bools, *, multilabel: bool) -> "Calibration":
        """Learn from the scores of documents that the model did not see. Both have shape (n_documents, n_classes)."""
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

        aimed, low, high, slope = (target * scaled).sum(), 1e-3, 1e3, 1.0
        # The loss is convex, so Newton's method serves. Where it overshoots what is known, that is halved instead.
        for _ in range(100):
            weighed = softmax(np.where(known, slope * scaled, NEVER), axis=1) * scaled
            means = weighed.sum(axis=1)
            excess, bend = means.sum() - aimed, (weighed * scaled).sum() - np.square(means).sum()
            low, high = (low, slope) if excess > 0 else (slope, high)
            last, slope = slope, slope - excess / max(bend, 1e-12)
            slope = slope if low <= slope <= high else (low * high) ** 0.5
            if abs(slope - last) < 1e-4 * slope:
                break
        return cls(float(slope) / spread, multilabel)

    def probabilities(self, scores: Floats) -> Floats:
        """Return the same shape. Rows sum to 1, unless a document may have several labels."""
        scaled = np.where(scores > NEVER, self.slope * scores.astype(np.float64), NEVER)
        return expit(scaled) if self.multilabel else softmax(scaled, axis=1)


def calibration_error(confidence: Floats, right: Bools) -> float:
    """Return the mean gap between confidence and accuracy, over ten groups of documents of like confidence."""
    groups = np.array_split(np.argsort(confidence, kind="stable"), BINS)
    return float(sum(abs((confidence[group] - right[group]).sum()) for group in groups) / len(right))
