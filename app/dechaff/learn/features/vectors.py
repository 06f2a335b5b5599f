"""Lengths and inner products of document vectors, sparse or dense."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.sparse import issparse

from dechaff.util.arrays import Floats

Matrix = Any
"""A `csr_matrix` or an array, with a row for each document."""

BLOCK_CELLS = 2**23
DENSE_CELLS = 2**25
FEW_VECTORS = 3
COMMON = 0.03
"""A column that this share of the rows has is multiplied sooner as a dense one."""


def lengths(vectors: Matrix, origin: Floats | None = None) -> Floats:
    """Return each row's distance from `origin`."""
    from sklearn.utils.extmath import row_norms  # Slow to import, and predicting does not need it.

    squares = row_norms(vectors, squared=True).astype(np.float64)
    if origin is not None:
        squares += float(origin @ origin) - 2 * (vectors @ origin)
    return np.sqrt(squares.clip(0))


def first_rows(vectors: Matrix, count: int) -> Matrix:
    """`vectors[:count]`, but without the copy that SciPy would make."""
    if not issparse(vectors):
        return vectors[:count]
    arrays = vectors.data, vectors.indices, vectors.indptr[: count + 1]
    return type(vectors)(arrays, shape=(count, vectors.shape[1]))


def with_values(matrix: Matrix, values: Floats | float) -> Matrix:
    """Return a sparse matrix with the same cells, and these values in them."""
    data = values if isinstance(values, np.ndarray) else np.full(matrix.nnz, values, np.float32)
    return type(matrix)((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def product(matrix: Matrix, vectors: Floats) -> Floats:
    """`matrix @ vectors`. SciPy takes a few sooner one by one."""
    if vectors.shape[1] > FEW_VECTORS:
        return matrix @ vectors
    return np.column_stack([matrix @ vector for vector in vectors.T])


def blocks(rows: int, width: int) -> Iterator[slice]:
    """Split the rows so that a dense result of this width stays small."""
    step = max(1, BLOCK_CELLS // max(width, 1))
    return (slice(start, start + step) for start in range(0, rows, step))


class Products:
    """Inner products with the rows of one matrix, as float32."""

    def __init__(self, vectors: Matrix) -> None:
        self.size = vectors.shape[0]
        self._common: Any = slice(None)
        self._dense, self._sparse = vectors, None
        if issparse(vectors):
            document_frequency = vectors.getnnz(axis=0)
            order = np.argsort(-document_frequency, kind="stable")
            count = min(int((document_frequency > COMMON * self.size).sum()), DENSE_CELLS // self.size)
            self._common, self._rare = np.sort(order[:count]), np.sort(order[count:])
            self._dense, self._sparse = vectors[:, self._common].toarray(), vectors[:, self._rare].T.tocsr()

    def __call__(self, others: Matrix) -> Floats:
        """Return shape (n_others, size)."""
        if self._sparse is None:
            return others @ self._dense.T
        result = np.empty((others.shape[0], self.size), np.float32)
        for rows in blocks(others.shape[0], max(self._dense.shape)):
            block = others[rows]
            result[rows] = block[:, self._common].toarray() @ self._dense.T
            result[rows] += (block[:, self._rare] @ self._sparse).toarray()
        return result
