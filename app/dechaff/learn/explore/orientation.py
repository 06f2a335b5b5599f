"""Semantic orientation: how words and documents lean towards positive or negative seed words.

By pointwise mutual information (Turney and Littman, 2003), or by cosines in a concept space (Berendsen, 2010). No label
is used here.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_matrix

from dechaff.learn.evaluation.folds import truth_of
from dechaff.learn.explore.concept_space import directions
from dechaff.learn.features.counts import Features, only_documents
from dechaff.learn.features.weighting import Basis
from dechaff.learn.recipe import Recipe
from dechaff.text.tokens import Tokenized
from dechaff.util.arrays import Floats, Ints, distinct, join, ranges

WINDOW = 10
"""Tokens to either side that count as near."""
PRIOR = 10.0
"""Neutral sightings that every word starts with, so that one chance meeting does not make a rare word extreme."""

Phrase = Sequence[str]


def pseudo_documents(sets: Sequence[Sequence[Phrase]], names: Sequence[str]) -> csr_matrix:
    """Return a binary row for each set, shape (len(sets), len(names)), with the words of all its phrases."""
    return truth_of([[word for phrase in each for word in phrase] for each in sets], names).astype(np.float32)


class Finder:
    """Finds seeds in some documents of a text. `names` are the words that occur in those."""

    def __init__(self, text: Tokenized, documents: Ints, names: Sequence[str]) -> None:
        self._column = {name: at for at, name in enumerate(names)}
        text = only_documents(text, documents)
        columns = np.array([self._column.get(word, -1) for word in text.words], np.int32)
        self._tokens, self._bounds = columns[text.tokens], text.bounds

    def find(self, phrase: Phrase) -> Ints:
        """Return where a phrase starts."""
        if not phrase or any(word not in self._column for word in phrase):
            return np.zeros(0, np.int64)
        starts = np.flatnonzero(self._tokens == self._column[phrase[0]])
        starts = starts[starts + len(phrase) <= self._bounds[self.rows(starts) + 1]]
        for step, word in enumerate(phrase[1:], 1):
            starts = starts[self._tokens[starts + step] == self._column[word]]
        return starts

    def rows(self, positions: Ints) -> Ints:
        return self._bounds.searchsorted(positions, "right") - 1

    def near(self, phrases: Sequence[Phrase]) -> csr_matrix:
        """Count, shape (n_documents, n_names), the tokens within `WINDOW` of any of the phrases, theirs included."""
        found = []
        for phrase in phrases:
            starts = self.find(phrase)
            rows = self.rows(starts)
            first = np.maximum(starts - WINDOW, self._bounds[rows])
            found.append(ranges(first, np.minimum(starts + len(phrase) + WINDOW, self._bounds[rows + 1]) - first))
        at = distinct(join(found))
        shape = len(self._bounds) - 1, len(self._column)
        return csr_matrix((np.ones(len(at), np.float32), (self.rows(at), self._tokens[at])), shape=shape)


@dataclass(frozen=True, eq=False)
class Anchors:
    """What documents are compared with. All have the columns of the counts."""

    seeds: csr_matrix
    """Two pseudo-documents: positive, then negative."""
    near: Sequence[csr_matrix]
    """`Finder.near` of the same two."""
    categories: csr_matrix
    recipe: Recipe
    """Resolved. It says how the concept space is made."""


class Orientation:
    """Learns from the text of the `seen` rows of the counts, and describes the `rows`."""

    def __init__(self, anchors: Anchors, counts: Features, seen: Ints, rows: Ints) -> None:
        self._anchors, self._seen = anchors, seen
        self.basis = Basis(anchors.recipe, counts.matrix[seen])
        self._words = self.basis.words(counts.matrix[rows])
        self.points = self.basis.components(self._words)
        self._seeds = directions(self._fold_in(anchors.seeds))

    @cached_property
    def word_pmi(self) -> Floats:
        """PMI with the positive seeds less that with the negative, in bits, for each of `basis.columns`."""
        positive, negative = (np.asarray(near[self._seen].sum(axis=0)).ravel() for near in self._anchors.near)
        if not positive.any() or not negative.any():
            return np.zeros(len(self.basis.columns))
        share = positive.sum() / (positive.sum() + negative.sum())
        return np.log2((positive / share + PRIOR) / (negative / (1 - share) + PRIOR))[self.basis.columns]

    def word_lsa(self) -> Floats:
        """Each word's mean cosine with the positive seeds less that with the negative, between rows of US."""
        vectors = directions(self.basis.directions.T * self.basis.lsa.singular_values_)
        seeds = self._anchors.seeds[:, self.basis.columns]
        positive, negative = (seeds @ vectors) / np.maximum(seeds.getnnz(axis=1), 1)[:, None]
        return vectors @ (positive - negative)

    def pmi(self) -> Floats:
        """The mean of `word_pmi` over each document's different words."""
        return self._words @ self.word_pmi / np.maximum(self._words.getnnz(axis=1), 1)

    def stretch(self, power: float) -> Floats:
        """Weigh each axis by how far apart the two sets of seeds lie along it, to this power."""
        return np.abs(self._seeds[0] - self._seeds[1]) ** power

    def to_seeds(self, power: float = 0) -> Floats:
        """Cosines, shape (len(rows), 2), with the positive and the negative seeds, after stretching."""
        weights = self.stretch(power)
        return _cosines(self.points * weights, self._seeds * weights)

    def lsa(self, power: float = 0) -> Floats:
        return self.to_seeds(power) @ np.array([1, -1], np.float32)

    def to_categories(self) -> Floats:
        return _cosines(self.points, self._fold_in(self._anchors.categories))

    def to_documents(self, chosen: Ints) -> Floats:
        """`chosen` counts within `rows`."""
        return _cosines(self.points, self.points[chosen])

    def _fold_in(self, sets: csr_matrix) -> Floats:
        # Without the mean: a few words less a whole average document would all lie in one place, opposites included.
        return sets[:, self.basis.columns] @ self.basis.directions.T


def _cosines(first: Floats, second: Floats) -> Floats:
    return directions(first) @ directions(second).T
