"""A recipe's last feature steps and its classifier, fitted: the same for a fold and for the model that is saved."""

import warnings

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.exceptions import ConvergenceWarning

from dechaff.learn.features.scaling import Space
from dechaff.learn.features.vectors import Matrix, first_rows
from dechaff.learn.features.weighting import Basis
from dechaff.learn.recipe import Recipe
from dechaff.learn.registry import check_width, make_classifier
from dechaff.util.arrays import Bools, Floats, Ints


class FittedPipeline:
    """`words` and `components` come from `basis`. They have a row for each of `Y`, and then the rows of
    `X_test`, whose labels are not given: a fold's test documents, or a corpus's unlabelled ones.

    `extra` has more features for all those rows. With `labelled`, only those rows of `Y` teach the classifier.
    """

    def __init__(
        self,
        recipe: Recipe,
        basis: Basis,
        words: csr_matrix,
        components: Floats,
        Y: Bools,
        multilabel: bool,
        extra: Floats | None = None,
        labelled: Ints | None = None,
    ) -> None:
        self.recipe, self.basis, self.words, known = recipe, basis, words, len(Y)
        dense = components[:, : recipe.dimensions]
        self.dimensions: int = dense.shape[1]
        self._stretch = self.dimensions**-0.5 if recipe.projection == "random" and self.dimensions else 1.0
        self.space = Space(
            recipe,
            words if recipe.keep_words or not recipe.dimensions else words[:, :0],
            np.hstack([dense * self._stretch, *([] if extra is None else [extra])]),
            slice(None if recipe.transductive else known),
        )
        X = self.space.vectors
        check_width(recipe.model, Y.shape[1], X.shape[1])
        self.X_test: Matrix = X[known:]
        X_train = first_rows(X, known) if recipe.is_nb_svm or not self.X_test.shape[0] else X[:known]
        self.X_train: Matrix = X_train if labelled is None else X_train[labelled]
        self.Y_train = Y if labelled is None else Y[labelled]
        self.classifier = make_classifier(recipe.model, recipe.options(), multilabel=multilabel)
        with warnings.catch_warnings():
            # Copies with opposite labels can keep a solver circling close to its optimum.
            warnings.simplefilter("ignore", ConvergenceWarning)
            self.classifier.fit_memberships(
                self.X_train, self.Y_train, multilabel=multilabel, origin=self.space.origin, X_unlabelled=self.X_test
            )

    @classmethod
    def on_counts(
        cls, recipe: Recipe, counts: csr_matrix, Y: Bools, multilabel: bool, idle: Ints | None = None
    ) -> "FittedPipeline":
        """Fit a resolved recipe with a basis of its own. Rows beyond `Y` are unlabelled, so a projection sees them."""
        seen = counts if recipe.dimensions or recipe.transductive else first_rows(counts, len(Y))
        basis = Basis(recipe, seen, Y.shape[1], idle)
        words = basis.words(counts)
        return cls(recipe, basis, words, basis.components(words), Y, multilabel)

    def on_words(self, weights: Floats) -> Floats:
        """Undo the scaling of a linear model's weights, and hand those of components back to their words."""
        by_word, by_component = self.space.unscaled(weights)
        if not self.dimensions:
            return by_word
        stretched = (self._stretch * by_component[:, : self.dimensions]).astype(np.float32)
        back = stretched @ self.basis.directions[: self.dimensions]
        return back + by_word if by_word.shape[1] else back
