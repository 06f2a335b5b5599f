"""The feature steps that need no labels and that many recipes can share: vocabulary, weights and projection."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

from dechaff.errors import InputError
from dechaff.learn.folds import SEED
from dechaff.learn.recipe import Recipe
from dechaff.learn.vectors import Floats

MAX_PROJECTION_CELLS = 250_000_000


class Basis:
    """Fitted to `counts`, the text that a resolved recipe may see."""

    def __init__(self, recipe: Recipe, counts: csr_matrix) -> None:
        self.recipe = recipe
        self.columns = np.flatnonzero(counts.getnnz(axis=0) >= recipe.min_df)
        """The columns of the counts that are features."""
        self.lsa: Any = None
        self.directions: Floats = np.zeros((0, len(self.columns)), np.float32)
        """Shape (n_components, n_columns). Fewer dimensions are a prefix."""
        if not len(self.columns):
            return
        if recipe.weighting == "tfidf":
            self._idf = TfidfTransformer(norm=None, sublinear_tf=True).fit(counts[:, self.columns])
        if recipe.dimensions:
            self._project(counts, recipe.dimensions)

    @staticmethod
    def key(recipe: Recipe) -> Recipe:
        """Return a value that is equal for resolved recipes that can share a basis."""
        return replace(recipe, model="default", scaling=None, dimensions=None, keep_words=None, cost=None)

    def words(self, counts: csr_matrix) -> csr_matrix:
        """Weigh counts. Returns shape (n_documents, n_columns)."""
        words = counts[:, self.columns]
        if not words.nnz:
            return words
        if self.recipe.weighting == "binary":
            words.data[:] = 1
        elif self.recipe.weighting == "log":
            words = words.log1p()
        elif self.recipe.weighting == "tfidf":
            words = self._idf.transform(words, copy=False)
        return normalize(words, copy=False) if self.recipe.unit_length else words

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
            from dechaff.learn.lsa import LSA

            self.lsa = LSA(dimensions, centre=self.recipe.projection == "pca").fit(self.words(counts))
            self.directions = self.lsa.components_
