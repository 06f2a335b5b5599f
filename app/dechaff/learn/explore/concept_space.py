"""A fitted concept space, and the questions that it answers. It needs NumPy alone, so a server loads it quickly."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from dechaff.util.arrays import Bools, Floats, Ints

Weighted = list[tuple[str, float]]


@dataclass(frozen=True)
class Topic:
    """A component, by the words at its two ends."""

    share: float
    """Of the variance."""
    high: Weighted
    low: Weighted


@dataclass(frozen=True)
class Dipped:
    """A word of a text that was projected on the space and back (Berendsen, 2010)."""

    word: str
    weight: float
    own: bool
    """Whether the text has it."""

    @property
    def level(self) -> int:
        """The nearest of 0, 1/3, 2/3 and 1, in thirds."""
        return min(max(round(3 * self.weight), 0), 3)


def directions(vectors: Floats) -> Floats:
    """Scale along the last axis to length 1. Zeros stay zeros."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)


def strongest(words: Sequence[str], weights: Floats, count: int) -> Weighted:
    """Return the words with the largest weights, of those above zero."""
    order = np.argsort(-weights, kind="stable")[:count].tolist()
    return [(words[at], float(weights[at])) for at in order if weights[at] > 1e-6]


def ends(words: Sequence[str], weights: Floats, count: int) -> tuple[Weighted, Weighted]:
    """Return the most positive words, and the most negative."""
    return strongest(words, weights, count), [(word, -weight) for word, weight in strongest(words, -weights, count)]


def topics(words: Sequence[str], components: Floats, shares: Floats, count: int = 8) -> list[Topic]:
    """components: shape (k, n_words); shares: shape (k,)."""
    return [Topic(float(share), *ends(words, row, count)) for row, share in zip(components, shares, strict=True)]


def dip(words: Sequence[str], components: Floats, mean: Floats, columns: Ints) -> list[Dipped]:
    """Dip a text, given as its columns, in a space of binary features. Returns its words and those that it gains.

    To dip is to project on the concepts and back (Berendsen 2010, 5.7). A text gains the words that go with its own,
    and loses its rare ones.
    """
    own = np.zeros(len(words), bool)
    own[columns] = True
    weights = (components @ (own - mean)) @ components + mean
    shown = np.flatnonzero(own | (weights > 1 / 6)).tolist()
    return sorted((Dipped(words[at], float(weights[at]), bool(own[at])) for at in shown), key=lambda each: each.word)


@dataclass(frozen=True)
class ConceptSpace:
    """Two centred analyses of the same words: of tf-idf, which places and compares, and of binary features, to dip."""

    words: list[str]
    documents: Ints
    """Positions in the corpus, shape (n,)."""
    points: Floats
    """Shape (n, k)."""
    idf: Floats
    components: Floats
    """Shape (k, n_words)."""
    mean: Floats
    shares: Floats
    binary_components: Floats
    binary_mean: Floats

    def counts(self, tokens: Iterable[str]) -> tuple[Ints, Floats]:
        """Return the columns of the known words among these, and how often each occurs."""
        tally = Counter(tokens)
        columns = [at for at, word in enumerate(self.words) if word in tally]
        return np.array(columns, np.int64), np.array([tally[self.words[at]] for at in columns], np.float32)

    def fold_in(self, columns: Ints, counts: Floats) -> Floats:
        weights = directions((1 + np.log(counts)) * self.idf[columns])
        return self.components[:, columns] @ weights - self.components @ self.mean

    def near_documents(self, point: Floats, among: Bools, count: int) -> list[tuple[int, float]]:
        """Return positions and cosines, nearest first. among: shape (n,)."""
        cosines = np.where(among, directions(self.points) @ directions(point), 0)
        order = np.argsort(-cosines, kind="stable")[:count].tolist()
        return [(int(self.documents[at]), float(cosines[at])) for at in order if cosines[at] > 1e-6]

    def near_words(self, column: int, count: int) -> Weighted:
        """Compare words as rows of US (Deerwester et al., 1990)."""
        vectors = directions(self.components.T * np.sqrt(self.shares))
        cosines = vectors @ vectors[column]
        cosines[column] = 0
        return strongest(self.words, cosines, count)
