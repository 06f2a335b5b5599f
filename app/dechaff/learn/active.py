"""Which documents the default model would learn most from, and how often it is right on those drawn at random."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import TfidfTransformer

from dechaff.learn.classifiers.nb_svm import RECIPE, DefaultModel
from dechaff.learn.evaluation.folds import SEED, truth_of
from dechaff.learn.evaluation.metrics import Answers
from dechaff.learn.features.counts import counts_for
from dechaff.learn.scores import choose, margin
from dechaff.text.tokens import Tokenized
from dechaff.util.arrays import Bools, Floats, Ints

MAX_KNOWN = 10_000
MAX_CANDIDATES = 20_000
"""A fit comes every few answers, so it learns from and ranks a sample of a large corpus."""
RANKED = 300
FOLDS = 5
FEWEST_OF_A_LABEL = 3
ALIKE = 0.3
"""A document waits until the others have been asked if its cosine to one that is ranked higher exceeds this."""


def affordable(labelled: Ints, answered: Bools, waiting: Ints, seed: int) -> tuple[Ints, Ints]:
    """Return the documents to learn from, with those that people `answered` first, and those to rank."""
    generator = np.random.default_rng([SEED, seed])
    shuffled = np.random.default_rng(SEED).permutation(labelled)
    known = shuffled[np.argsort(~answered[shuffled], kind="stable")[:MAX_KNOWN]]
    return np.sort(known), np.sort(generator.permutation(waiting)[:MAX_CANDIDATES])


class Asker:
    """Counts the words of `documents`, which are sorted, once. Its methods take some of those documents."""

    def __init__(self, text: Tokenized, documents: Ints, labels: Sequence[Sequence[str]], *, multi: bool) -> None:
        self._documents, self._labels, self._multi = documents, labels, multi
        self._counts = counts_for(RECIPE, text, documents).matrix

    def rank(self, known: Ints, candidates: Ints, drawn: Ints) -> list[int] | None:
        """Return the candidates that the model is least sure of, unlike ones first. None if there is no model.

        `drawn` are the known documents that were asked at random, in that order.
        """
        known = self._without_drawn(known, drawn)
        if len({tuple(self._labels[at]) for at in known.tolist()}) < 2:
            return None
        if not len(candidates):
            return []
        _, scores = self._score(known, candidates)
        return self._spread_out(candidates[np.argsort(margin(scores, self._multi), kind="stable")[:RANKED]])

    def cross_validate(self, known: Ints, tested: Ints, groups: Ints) -> Answers:
        """Predict each tested document by a model that has seen neither it nor a copy."""
        fold = np.arange(len(tested)) % FOLDS
        predicted: dict[int, list[str]] = {}
        for part in (tested[fold == number] for number in np.unique(fold)):
            training = known[~np.isin(groups[known], groups[part])]
            predicted.update(zip(part.tolist(), self.predict(training, part), strict=True))
        sides = [[labels[at] for at in tested.tolist()] for labels in (self._labels, predicted)]
        classes = sorted({name for side in sides for names in side for name in names})
        return Answers(truth_of(sides[0], classes), truth_of(sides[1], classes), fold, groups[tested])

    def predict(self, known: Ints, tested: Ints) -> list[list[str]]:
        classes, scores = self._score(known, tested)
        return [[classes[column] for column in np.flatnonzero(row)] for row in choose(scores, self._multi)]

    def _without_drawn(self, known: Ints, drawn: Ints) -> Ints:
        """Leave out the random documents, but for the first of a label that has too few others.

        A model that knew them would ask about nothing like them. Held out, they would then be harder than the rest of
        the corpus, and the accuracy would be points too low.
        """
        used = np.setdiff1d(known, drawn).tolist()
        counts = Counter(name for at in used for name in self._labels[at])
        for at in drawn.tolist():
            if any(counts[name] < FEWEST_OF_A_LABEL for name in self._labels[at]):
                used.append(at)
                counts.update(self._labels[at])
        return np.array(sorted(used), np.int64)

    def _score(self, known: Ints, tested: Ints) -> tuple[list[str], Floats]:
        """The model knows only the labels that the known documents have."""
        labels = [self._labels[at] for at in known.tolist()]
        classes = sorted({name for names in labels for name in names})
        truth = truth_of(labels, classes).astype(bool).toarray()
        return classes, DefaultModel(self._counts_of(known), truth, multilabel=self._multi).scores(
            self._counts_of(tested)
        )

    def _counts_of(self, some: Ints) -> csr_matrix:
        return self._counts[self._documents.searchsorted(some)]

    def _spread_out(self, ranked: Ints) -> list[int]:
        """Several are asked between two fits, and one answer settles documents that are alike."""
        counts = self._counts_of(ranked)
        vectors = TfidfTransformer(sublinear_tf=True).fit_transform(counts[:, np.unique(counts.indices)])
        alike = (vectors @ vectors.T).toarray() > ALIKE
        later = np.zeros(len(ranked), bool)
        for row in range(len(ranked)):
            if not later[row]:
                later[row + 1 :] |= alike[row, row + 1 :]
        return ranked[np.argsort(later, kind="stable")].tolist()
