"""The last feature steps: choosing among words and components, scaling, and unit length."""

import numpy as np
from scipy.sparse import csr_matrix, hstack

from dechaff.errors import InputError
from dechaff.learn.features.vectors import Matrix
from dechaff.learn.recipe import Recipe
from dechaff.util.arrays import Floats

MAX_DENSE_CELLS = 120_000_000


def stays_sparse(recipe: Recipe) -> bool:
    """Most models absorb a shift of all vectors, so the mean need not be subtracted. Angles do depend on it."""
    return not recipe.unit_length and recipe.model not in ("svm-poly", "rocchio", "knn")


class Space:
    """The vectors that a classifier gets: `words`, then `dense` (components and other features).

    Either may have no columns. Scaling is of the dense part if there is one, and is fitted to the `fitted` rows.
    """

    def __init__(self, recipe: Recipe, words: csr_matrix, dense: Floats, fitted: slice) -> None:
        self.origin: Floats | None = None
        """The mean, where it is not subtracted so that the vectors stay sparse."""
        self._words = words.shape[1]
        self._word_scale: Floats | None = None
        self._dense_scale: Floats | float = 1.0
        self._rotation: Floats | None = None
        scaled = recipe.scaling != "none"
        self.vectors: Matrix = words
        if dense.shape[1]:
            dense = (self._scale_dense(recipe, dense, fitted) if scaled else dense).astype(np.float32)
            self.vectors = hstack([words, csr_matrix(dense)], "csr") if self._words else dense
        elif scaled and self._words:
            self.vectors = self._scale_words(recipe, words, fitted)
        if recipe.unit_length and self.vectors is not words:
            from sklearn.preprocessing import normalize

            self.vectors = normalize(self.vectors, copy=False)

    def unscaled(self, weights: Floats) -> tuple[Floats, Floats]:
        """Turn a linear model's weights into weights for the words, and for the dense part, as they were given."""
        dense = weights[:, self._words :] / self._dense_scale
        dense = dense if self._rotation is None else dense @ self._rotation.T
        words = weights[:, : self._words]
        return words if self._word_scale is None else words / self._word_scale, dense

    def _scale_dense(self, recipe: Recipe, dense: Floats, fitted: slice) -> Floats:
        dense = dense - dense[fitted].mean(axis=0, dtype=np.float64)
        if recipe.scaling == "whiten":
            self._rotation = np.linalg.eigh(dense[fitted].T @ dense[fitted])[1]
            dense = dense @ self._rotation
        if recipe.scaling != "centre":
            # An axis along which only rounding varies is left as it is.
            spread = dense[fitted].std(axis=0)
            self._dense_scale = np.where(spread > 1e-5 * spread.max(), spread, 1)
        return dense / self._dense_scale

    def _scale_words(self, recipe: Recipe, words: csr_matrix, fitted: slice) -> Matrix:
        if recipe.scaling == "z-score":
            from sklearn.preprocessing import StandardScaler

            scaler = StandardScaler(with_mean=False).fit(words[fitted])
            words, self._word_scale = scaler.transform(words), scaler.scale_
        mean = np.asarray(words[fitted].mean(axis=0), np.float32).ravel()
        if stays_sparse(recipe):
            self.origin = mean
            return words
        if words.shape[0] * words.shape[1] > MAX_DENSE_CELLS:
            raise InputError(
                f"Centring {words.shape[1]:,} features of {words.shape[0]:,} documents takes too much memory "
                f"{'at unit length' if recipe.unit_length else f'for {recipe.model}'}. "
                "Add the projection pca, or raise the minimum document frequency."
            )
        dense = words.toarray()
        dense -= mean
        return dense
