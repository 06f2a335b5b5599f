"""A linear classifier as arrays."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from dechaff.learn.scores import at_least_one, bayes_odds, by_class
from dechaff.text.tokenized import Floats, Ints

LINKS = ("plain", "at-least-one", "bayes")


@dataclass(frozen=True)
class Scorer:
    weights: Floats
    """Shape (n_features, n_outputs)."""
    intercepts: Floats
    link: str
    """How outputs become scores: one of `LINKS`."""
    thresholds: Floats
    """One for each score: that is each learnt class, but one for two that exclude each other."""
    learnt: Ints
    constant: Floats
    """By class: its score if it is not learnt."""

    def scores(self, vectors: csr_matrix, multilabel: bool) -> Floats:
        """Return shape (n_documents, n_classes)."""
        found = vectors @ self.weights + self.intercepts
        if self.link == "bayes":
            found = bayes_odds(found, vectors, multilabel)[:, : len(self.thresholds)]
        elif self.link == "at-least-one":
            found = at_least_one(found)
        return by_class(found - self.thresholds, self.learnt, self.constant)

    def leanings(self, features: Ints) -> Floats:
        """Return how each feature argues for each class, shape (len(features), n_classes)."""
        return by_class(self.weights[features, : len(self.thresholds)], self.learnt, np.zeros_like(self.constant))
