"""The encoder model's head: a linear model on the encodings, added to the word model's scores. See `mixing`."""

from dataclasses import dataclass

import numpy as np

from dechaff.learn.scores import at_least_one
from dechaff.text.tokenized import Floats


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
