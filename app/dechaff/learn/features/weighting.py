"""The feature steps that need no labels and that many recipes can share: vocabulary, weights and projection."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from dechaff.errors import InputError
from dechaff.learn.evaluation.folds import SEED
from dechaff.learn.recipe import Recipe
from dechaff.util.arrays import Floats, Ints

MAX_PROJECTION_CELLS = 250_000_000
FEW_FEATURES = 100_000
"""Up to this many, the default model keeps even those that only one document holds."""
MAX_FEATURES = 1_000_000
MAX_CELLS = 30_000_000
"""Of the default model's weights, unless that would leave under `FEW_FEATURES`."""


def idf(document_frequency: Ints | Floats, documents: int | Floats) -> Floats:
    return (np.log((1 + documents) / (1 + document_frequency)) + 1).astype(np.float32)


def sublinear(counts: Floats) -> None:
    """Make each into 1 + its logarithm."""
    np.log(counts, out=counts)
    counts += 1


def weigh(counts: csr_matrix, weighting: str, idfs: Floats, unit_length: bool) -> csr_matrix:
    """Turn counts into a model's vectors, in place."""
    if not counts.nnz:
        return counts
    if weighting == "binary":
        counts.data[:] = 1
    elif weighting == "log":
        np.log1p(counts.data, out=counts.data)
    elif weighting == "tfidf":
        sublinear(counts.data)
        counts.data *= idfs[counts.indices]
    if unit_length:
        sizes = np.diff(counts.indptr)
        squares = np.add.reduceat(np.square(counts.data), counts.indptr[:-1][sizes > 0])
        counts.data /= np.repeat(np.sqrt(squares), sizes[sizes > 0])
    return counts


def least_holders(histogram: Ints, classes: int) -> int:
    """Say how many documents must hold a feature of the default model. `histogram[n]` features are held by `n`."""
    most = np.clip(MAX_CELLS // classes, FEW_FEATURES, MAX_FEATURES)
    held_by_at_least = np.trim_zeros(histogram[:0:-1].cumsum(), "f")[::-1]
    return 1 if histogram[1:].sum() <= FEW_FEATURES else 2 + int((held_by_at_least[1:-1] > most).sum())


class Basis:
    """Fitted to `counts`, the text that a resolved recipe may see. The `idle` columns are left out."""

    def __init__(self, recipe: Recipe, counts: csr_matrix, classes: int = 2, idle: Ints | None = None) -> None:
        self.recipe = recipe
        document_frequency = counts.getnnz(axis=0)
        if idle is not None:
            document_frequency[idle] = 0
        least = least_holders(np.bincount(document_frequency), classes) if recipe.is_nb_svm else recipe.min_df
        self.columns = np.flatnonzero(document_frequency >= least)
        """The columns of the counts that are features."""
        self.lsa: Any = None
        self.directions: Floats = np.zeros((0, len(self.columns)), np.float32)
        """Shape (n_components, n_columns). Fewer dimensions are a prefix."""
        self.idf = idf(document_frequency[self.columns], counts.shape[0])
        if recipe.dimensions and len(self.columns):
            self._project(counts, recipe.dimensions)

    @staticmethod
    def key(recipe: Recipe) -> Recipe:
        """Return a value that is equal for resolved recipes that can share a basis."""
        return replace(
            recipe,
            model="default" if recipe.is_nb_svm else "svm",
            scaling=None,
            dimensions=None,
            keep_words=None,
            cost=None,
        )

    def words(self, counts: csr_matrix) -> csr_matrix:
        """Weigh counts. Returns shape (n_documents, n_columns)."""
        return weigh(counts[:, self.columns], str(self.recipe.weighting), self.idf, bool(self.recipe.unit_length))

    def components(self, words: csr_matrix) -> Floats:
        """Project weighted words. Returns shape (n_documents, n_components)."""
        return self.lsa.transform(words) if self.lsa else words @ self.directions.T

    def _project(self, counts: csr_matrix, dimensions: int) -> None:
        is_random = self.recipe.projection == "random"
        dimensions = dimensions if is_random else min(dimensions, counts.shape[0], len(self.columns))
        size = max(counts.shape[0], len(self.columns))
        if dimensions * size > MAX_PROJECTION_CELLS:
            raise InputError(
                f"With {counts.shape[0]:,} documents and {len(self.columns):,} features, a projection can have "
                f"{MAX_PROJECTION_CELLS // size:,} dimensions. Ask for fewer, or raise the minimum document frequency."
            )
        if is_random:
            # Drawn row by row, so that the first directions do not depend on how many follow.
            self.directions = np.random.default_rng(SEED).standard_normal((dimensions, len(self.columns)), np.float32)
        else:
            from dechaff.learn.features.lsa import LSA

            self.lsa = LSA(dimensions, centre=self.recipe.projection == "pca").fit(self.words(counts))
            self.directions = self.lsa.components_
