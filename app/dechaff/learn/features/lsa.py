"""Latent semantic analysis: the leading singular vectors of a document-word matrix. Centred, it is PCA.

All the dense algebra is done on the matrix's shorter side; the longer one is reached by sparse products alone.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from joblib import cpu_count
from scipy import linalg, sparse
from sklearn.base import BaseEstimator, TransformerMixin

from dechaff.util.arrays import Floats

_SMALL = 800
"""A side this short is solved exactly, in double precision."""
_BLOCK = 64
"""Columns multiplied at a time, so that they stay in the cache."""
_THREADS = min(cpu_count(), 8)


class LSA(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Project documents, shape (n_documents, n_words), sparse or dense, on their leading directions.

    After `fit`: `components_`, float32, shape (k, n_words), orthonormal rows, each with its largest entry positive;
    `singular_values_`, shape (k,), falling; `mean_`, shape (n_words,), zeros unless centred; `total_`, the sum of all
    squared singular values. k is `n_components` or the rank of the data, whichever is less, and may be 0.
    """

    def __init__(self, n_components: int = 100, centre: bool = False, random_state: int = 0) -> None:
        self.n_components = n_components
        self.centre = centre
        self.random_state = random_state

    def fit(self, X: Any, y: None = None) -> Self:
        X = _single(X)
        n, words = X.shape
        mean = X.T @ np.full(n, 1 / max(n, 1)) if self.centre else np.zeros(words)
        self.mean_: Floats = mean.astype(np.float32)
        squares = float(np.square(X.data if sparse.issparse(X) else X, dtype=np.float64).sum())
        self.total_ = max(squares - n * float(mean @ mean), 0.0)
        if self.total_ <= squares * 1e-10 or self.n_components < 1:
            self.components_: Floats = np.zeros((0, words), np.float32)
            self.singular_values_: Floats = np.zeros(0, np.float32)
            return self
        # Stored along the longer side, a product jumps about only in the shorter one, which fits the cache.
        centred = _Shifted(X.tocsc() if sparse.issparse(X) and n <= words else X, np.ones(n), mean)
        short = centred if n <= words else centred.transposed()
        values, vectors = _leading(short, min(self.n_components, n, words), self.random_state)
        self.singular_values_ = np.sqrt(values).astype(np.float32)
        if n <= words:
            vectors = centred.transposed().times(vectors / self.singular_values_)
        vectors *= np.where(vectors.max(axis=0) >= -vectors.min(axis=0), np.float32(1), np.float32(-1))
        self.components_ = vectors.T
        return self

    def transform(self, X: Any) -> Floats:
        """Fold documents in. Returns shape (n_documents, k)."""
        return _Shifted(_single(X), np.ones(X.shape[0]), self.mean_).times(self.components_.T)

    def inverse_transform(self, Z: Any) -> Floats:
        """Return points of the concept space, shape (n_documents, k), as weights of words."""
        return np.asarray(np.asarray(Z, np.float32) @ self.components_ + self.mean_)


def _single(X: Any) -> Any:
    return sparse.csr_matrix(X, dtype=np.float32) if sparse.issparse(X) else np.asarray(X, np.float32)


@dataclass(frozen=True)
class _Shifted:
    """`matrix - outer(left, right)`, which is never formed."""

    matrix: Any
    left: Floats
    right: Floats

    def transposed(self) -> "_Shifted":
        return _Shifted(self.matrix.T, self.right, self.left)

    def times(self, dense: Floats) -> Floats:
        return self._by_blocks(self._times, dense)

    def gram_times(self, dense: Floats) -> Floats:
        """Return `self @ self.T @ dense`, of whose long middle term only a block is ever held."""
        across = self.transposed()
        return self._by_blocks(lambda columns: self._times(across._times(columns)), dense)

    def _times(self, columns: Floats) -> Floats:
        block = self.matrix @ columns
        if self.left.any() and self.right.any():
            left, right = self.left.astype(np.float32), self.right.astype(np.float32)
            along = np.einsum("i,ij->j", right, columns)
            block -= along if (left == 1).all() else np.outer(left, along)
        return block

    def _by_blocks(self, multiply: Callable[[Floats], Floats], dense: Floats) -> Floats:
        product = np.empty((self.matrix.shape[0], dense.shape[1]), np.float32)
        step = _BLOCK if sparse.issparse(self.matrix) else max(dense.shape[1], 1)

        def fill(start: int) -> None:
            block = slice(start, start + step)
            product[:, block] = multiply(np.ascontiguousarray(dense[:, block], np.float32))

        with ThreadPoolExecutor(_THREADS) as threads:
            list(threads.map(fill, range(0, dense.shape[1], step)))
        return product

    def gram(self, dtype: type) -> Floats:
        """Return the products of all pairs of rows."""
        matrix = self.matrix.astype(dtype)
        if sparse.issparse(matrix):
            # A column costs a sparse product the square of its entries, so the few full ones go through BLAS.
            full = matrix.getnnz(axis=0) > matrix.shape[0] / 25
            head, tail = matrix[:, full].toarray(), matrix[:, ~full]
            gram = head @ head.T + (tail @ tail.T).toarray()
        else:
            gram = matrix @ matrix.T
        along = matrix @ self.right - self.left * (self.right @ self.right) / 2
        if along.any():
            gram -= np.outer(along, self.left)
            gram -= np.outer(self.left, along)
        return np.asarray(gram)


def _leading(short: _Shifted, k: int, seed: int) -> tuple[Floats, Floats]:
    """Return at most k eigenvalues of `short @ short.T`, falling and clear of rounding error, and their vectors."""
    side = short.matrix.shape[0]
    basis = None
    if side <= max(_SMALL, 2.5 * k):
        gram = short.gram(np.float64 if side <= _SMALL else np.float32)
    else:
        basis = _subspace(short, k, seed)
        gram = basis.T @ short.gram_times(basis)
    values, vectors = linalg.eigh(gram, driver="evd", overwrite_a=True, check_finite=False)
    values, vectors = values[::-1][:k], vectors[:, ::-1][:, :k]
    real = values > values[0] * (1e-9 if side <= _SMALL else 1e-6)
    vectors = np.ascontiguousarray(vectors[:, real], np.float32)
    return values[real], vectors if basis is None else basis @ vectors


def _subspace(short: _Shifted, k: int, seed: int) -> Floats:
    """Return an orthonormal basis that nearly holds the k leading vectors, by power iteration from a random start."""
    shape = (short.matrix.shape[0], k + max(20, k // 20))
    basis: Floats = np.random.default_rng(seed).standard_normal(shape, np.float32)
    # Up to one block, more rounds cost little.
    for _ in range(6 if shape[1] <= _BLOCK else 3):
        # LU keeps the columns apart for a fraction of the cost of QR.
        basis = linalg.lu(short.gram_times(basis), permute_l=True, overwrite_a=True, check_finite=False)[0]
    double = basis.astype(np.float64)
    triangle = linalg.cholesky(double.T @ double, check_finite=False)
    return np.asarray(basis @ linalg.inv(triangle).astype(np.float32))
