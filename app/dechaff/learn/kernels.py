"""Kernels, as products with the training vectors. One matrix of them serves every class and every C."""

import numpy as np

from dechaff.learn.vectors import Matrix, Products, blocks, lengths
from dechaff.text.tokenized import Floats

DEGREE = 2
GAMMA = 0.8
"""For vectors of unit length, in the middle of Joachims's (1998) range."""


class Kernel:
    """`poly` is (1 + x·z)² and `rbf` is exp(-0.8 |x - z|²), with vectors measured in units of `length`."""

    def __init__(self, kind: str, vectors: Matrix, length: float) -> None:
        self._kind, self._unit = kind, length**2
        self._products, self._squares = Products(vectors), lengths(vectors) ** 2

    def __call__(self, others: Matrix) -> Floats:
        """Return shape (n_others, n_training_vectors)."""
        result = np.empty((others.shape[0], self._products.size))
        for rows in blocks(*result.shape):
            products = self._products(others[rows])
            if self._kind == "poly":
                products = (1 + products / self._unit) ** DEGREE
            elif self._kind == "rbf":
                distances = lengths(others[rows])[:, None] ** 2 + self._squares - 2 * products
                products = np.exp(-GAMMA / self._unit * distances.clip(0))
            result[rows] = products
        return result
