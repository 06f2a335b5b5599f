"""From a classifier's outputs to a score for each class, and from scores to answers. A saved model needs only this."""

from dataclasses import dataclass

import numpy as np

from dechaff.learn.features.vectors import Matrix
from dechaff.util.arrays import Bools, Floats, Ints

NEVER = -1e9
"""The score of a class that no training document has."""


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
