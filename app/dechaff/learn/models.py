"""The table of models. Each name of `catalog.MODELS` is a way to count and an estimator."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from dechaff.learn.features import Features, word_counts
from dechaff.learn.svm import BinaryWordSVM
from dechaff.text.tokenized import Ints, Tokenized


class Estimator(Protocol):
    """Whatever is learnt from more than one document is learnt in `fit`, which sees a training part only.

    One that has `coef_`, shape (n_classes, n_features), gets its top words into the report.
    """

    def fit(self, counts: csr_matrix, truth: csr_matrix) -> Self: ...

    def decision_function(self, counts: csr_matrix) -> NDArray[np.float64]: ...


@dataclass(frozen=True)
class Model:
    count: Callable[[Tokenized, Ints], Features]
    estimator: Callable[[], Estimator]
    settings: dict[str, str]
    """For the report's reader."""


_THESIS = Model(
    word_counts,
    BinaryWordSVM,
    {
        "features": "whether each word of the training part is present",
        "classifier": "linear SVM with hinge loss, each class against the rest",
        "cost": "C = 1 / (mean length of the training vectors)²",
    },
)

RECIPES = {"default": _THESIS, "thesis": _THESIS}
