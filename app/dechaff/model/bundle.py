"""All that a saved model holds: its vocabulary, a linear classifier as arrays, and its rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from unicodedata import category

import numpy as np
from scipy.sparse import csr_matrix

from dechaff.cleaning.rule import RuleSet
from dechaff.learn.features.counting import CLOSING, OPENING
from dechaff.learn.features.counts import NEGATED, mark_negation, word_counts
from dechaff.learn.features.weighting import weigh
from dechaff.learn.scores import Calibration, Head, at_least_one, bayes_odds, beside_best, by_class
from dechaff.text.details import DETAIL, Detailed
from dechaff.text.tokens import Tokenized
from dechaff.util.arrays import Bools, Floats, Ints

LINKS = ("plain", "at-least-one", "beside-best", "bayes")


@dataclass(frozen=True)
class Scorer:
    weights: Floats
    """Shape (n_features, n_outputs)."""
    intercepts: Floats
    link: str
    """How outputs become scores: one of `LINKS`."""
    thresholds: Floats
    """One for each score: that is each learnt class, but one for two that exclude each other."""
    learnt: Ints
    constant: Floats
    """By class: its score if it is not learnt."""

    def scores(self, vectors: csr_matrix, multilabel: bool) -> Floats:
        """Return shape (n_documents, n_classes)."""
        found = vectors @ self.weights + self.intercepts
        if self.link == "bayes":
            found = bayes_odds(found, vectors, multilabel)[:, : len(self.thresholds)]
        elif self.link == "at-least-one":
            found = at_least_one(found)
        elif self.link == "beside-best":
            found = beside_best(found)
        return by_class(found - self.thresholds, self.learnt, self.constant)

    def leanings(self, features: Ints) -> Floats:
        """Return how each feature argues for each class, shape (len(features), n_classes)."""
        return by_class(self.weights[features, : len(self.thresholds)], self.learnt, np.zeros_like(self.constant))


MARKS = ("", OPENING, CLOSING)
"""Numbered after the words. The first stands for every word that the model does not know."""


@dataclass(frozen=True)
class Counting:
    weighting: str
    unit_length: bool
    pairs: bool
    negation: bool
    ends: bool


@dataclass(frozen=True)
class Vocabulary:
    """The features are the words, and then the pairs."""

    counting: Counting
    words: list[str]
    pairs: Ints
    """Shape (n_pairs, 2), in order: a word's number, and that of a word or of one of `MARKS`."""
    idf: Floats

    @classmethod
    def of(cls, counting: Counting, names: Sequence[str], columns: Ints, idf: Floats) -> "Vocabulary":
        """Keep some columns of the counts. They must include the words of every pair among them."""
        singles, spelt, codes = _taken_apart(names)
        words = [singles[column] for column in columns[columns < len(singles)].tolist()]
        numbers = {word: number for number, word in enumerate([*words, *MARKS])}
        renumbered = np.array([numbers.get(word, len(words)) for word in spelt], np.int32)
        pairs = np.divmod(codes[columns[len(words) :] - len(singles)], max(len(spelt), 1))
        return cls(counting, words, renumbered[np.column_stack(pairs)], idf)

    @cached_property
    def codes(self) -> Ints:
        return self.pairs[:, 0].astype(np.int64) * (len(self.words) + len(MARKS)) + self.pairs[:, 1]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def _with_unknown(self) -> list[str]:
        return [*self.words, MARKS[0]]

    @cached_property
    def has_details(self) -> bool:
        return any(map(DETAIL.fullmatch, self.words))

    @cached_property
    def lettered(self) -> Bools:
        """By number, as `renumber` gives it."""
        return np.fromiter(map(is_lettered, self._with_unknown), bool)

    @cached_property
    def _punctuation(self) -> Bools:
        marks = (len(word) == 1 and category(word).startswith("P") for word in [*self.words, *MARKS])
        return np.fromiter(marks, bool)

    def renumber(self, text: Tokenized) -> Tokenized:
        """Number the tokens as the model does."""
        if self.counting.negation:
            text = mark_negation(text)
        details = text.details if isinstance(text, Detailed) else text.tokens[:0]
        occurring = np.flatnonzero(np.bincount(np.concatenate([text.tokens, details])))
        numbers, number, unknown = np.empty(len(text.words), np.int32), self._numbers.get, len(self.words)
        numbers[occurring] = [number(text.words[word], unknown) for word in occurring.tolist()]
        if isinstance(text, Detailed):
            return replace(text, words=self._with_unknown, tokens=numbers[text.tokens], details=numbers[details])
        return Tokenized(self._with_unknown, numbers[text.tokens], text.bounds, fields=text.fields)

    def vectors(self, renumbered: Tokenized) -> csr_matrix:
        """Return shape (n_documents, n_features)."""
        how = self.counting
        features = word_counts(renumbered, np.arange(len(renumbered)), pairs=how.pairs, ends=how.ends)
        singles, _, codes = _taken_apart(features.names)
        places = self.codes.searchsorted(codes)
        known = self.codes.take(places, mode="clip") == codes if len(self.codes) else False
        words = np.array([self._numbers.get(word, -1) for word in singles], np.int32)
        columns = np.concatenate([words, np.where(known, places + len(self.words), -1)], dtype=np.int32)
        found = features.matrix
        indices = columns[found.indices]
        kept = np.flatnonzero(indices >= 0)
        cells = found.data[kept], indices[kept], kept.searchsorted(found.indptr)
        return weigh(csr_matrix(cells, (len(renumbered), len(self.idf))), how.weighting, self.idf, how.unit_length)

    def words_of(self, features: Ints) -> tuple[Ints, Ints]:
        """Return the words that stand for each feature; the second is -1 if there is one.

        A word counts as itself wherever in a document it stands, and also as half of a pair with a punctuation mark.
        """
        first, second = features.astype(np.int64), np.full(len(features), -1)
        paired = features >= len(self.words)
        first[paired], second[paired] = self.pairs[features[paired] - len(self.words)].T
        paired &= second < len(self.words)
        before, after = self._punctuation[first], self._punctuation[second]
        return np.where(paired & before & ~after, second, first), np.where(paired & (before == after), second, -1)


def is_lettered(word: str) -> bool:
    """Tell a real word from a number, a symbol or punctuation."""
    return word.removeprefix(NEGATED)[:1].isalpha()


def _taken_apart(names: Any) -> tuple[list[str], list[str], Ints]:
    """Return the single words, the words that pairs are made of, and the pairs' codes: spelling them all is slow."""
    return (names, [], np.zeros(0, np.int64)) if isinstance(names, list) else (names.singles, names.words, names.codes)


@dataclass(frozen=True)
class Encoding:
    """The encoder is named, not embedded."""

    name: str
    revision: str
    head: Head


@dataclass(frozen=True)
class ModelBundle:
    about: dict[str, Any]
    """For people: `model`, `asked_for`, `documents`, `metric`, `score` and `notes`."""
    classes: list[str]
    rules: RuleSet
    vocabulary: Vocabulary
    scorer: Scorer
    calibration: Calibration
    answers: Ints
    """How the model answered documents that it had not seen: see `shares.tally_answers`."""
    encoding: Encoding | None = None
    fields: tuple[str, ...] = ()
    """The names of those that it reads of a record, if not all. The rules still see them all."""

    @property
    def multilabel(self) -> bool:
        return self.calibration.multilabel
