"""Ranks labelled documents by how strongly models that never saw them, or a copy, argue for other labels."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import expit

from dechaff.errors import InputError
from dechaff.learn.classifiers.nb_solver import Prior
from dechaff.learn.classifiers.nb_svm import RECIPE
from dechaff.learn.dataset import Dataset
from dechaff.learn.evaluation.conditions import copy_units
from dechaff.learn.evaluation.folds import SEED, check_class_count, deal, truth_of
from dechaff.learn.features.counts import counts_for, plain_name
from dechaff.learn.features.design import Design
from dechaff.learn.features.weighting import Basis
from dechaff.learn.joint import JointFit
from dechaff.learn.scores import NEVER, Calibration
from dechaff.util.arrays import Bools, Floats, Ints, distinct
from dechaff.util.progress import Progress, silent, stage

ROUNDS, WEIGHTS = (5, 10), (0.2, 0.8)
"""The folds of each, and its weight in the scores."""
MOST_FITS, FEWEST_FOLDS = 300, 3
"""A fit is one class in one fold. Many classes get fewer folds, and words without their pairs."""
CLEAR_DOUBT = 0.6
"""A label is left out of the second round above this many standard deviations. Borderline ones teach most."""
MAX_LEFT_OUT = 0.5
"""Of a class. With no limit, a class that is merely hard would vanish from training, and all of it be suspected."""
LEAST_RECALL = 0.5
"""One of several labels is disputed only if the model finds it this often. It misses a rare one nearly everywhere."""
SHORT, SHORT_STRICTNESS = 100, 3
"""Documents with few features let a model learn a wrong label by heart, so it is held back."""
SMOOTHING = 2.0
"""Less than the default model's, so that rare words speak louder."""
WORDS = 8
FAINT = 0.15
"""A word is not shown if it argues less than this share of what the strongest does."""
_ENCODING = 0.5
"""The share of the progress that encoding takes, if there is any."""


@dataclass(frozen=True)
class Suspect:
    position: int
    labels: list[str]
    suggested: list[str]
    """Never the same as `labels`: where the model agrees with those, its second choice."""
    score: float
    """From 0 to 1: the model's confidence that `labels` is not right."""
    disputed: bool
    """Whether the model prefers the suggestion."""
    words: list[str]
    """The words and pairs that argue most for the change, the strongest first."""


def find_suspects(
    data: Dataset, trusted: Sequence[int] = (), progress: Progress = silent, encoder: str | None = None
) -> Iterator[Suspect]:
    """Fit, and return every remaining document that has a label now, the likeliest wrong first.

    A second round deals new folds, and trains without the labels that the first doubts, unless they are `trusted`.
    An `encoder` has a say beside the words, as far as it proves right.
    """
    labels = data.current_labels()
    documents = np.flatnonzero(data.remaining & np.array([bool(names) for names in labels], bool))
    given = [labels[at] for at in documents.tolist()]
    classes, multi = _classes(given), data.multilabel or any(len(names) > 1 for names in given)
    truth = truth_of(given, classes).astype(bool).toarray()
    unit = np.unique(copy_units(data)[documents], return_inverse=True)[1]

    encodings = None
    if encoder and data.encode:
        encodings = data.encode("cleaned", documents, encoder, stage(progress, 0, _ENCODING))
        progress = stage(progress, _ENCODING, 1)
    progress(0, "Counting words")
    features = counts_for(RECIPE, data.cleaned, documents)
    # The vocabulary and its weights owe nothing to the labels, so all folds share them. A word that only one
    # document holds cannot speak about another.
    shared = np.flatnonzero(features.matrix.getnnz(axis=0) > 1)
    if len(classes) * max(ROUNDS) > MOST_FITS:
        shared = shared[shared < features.singles]
    counts = features.matrix[:, shared]
    basis = Basis(RECIPE, counts, len(classes))
    vectors, columns = basis.words(counts), shared[basis.columns]
    scores, weights = _score(vectors, encodings, truth, unit, np.isin(documents, trusted), multi, progress)

    rival, own, doubt = _contest(scores, truth, multi)
    calibration = Calibration.fit(scores, truth, multilabel=multi)
    score = expit(calibration.slope * doubt) if multi else 1 - calibration.probabilities(scores)[truth]
    score *= vectors.getnnz(axis=1) > 0 if encodings is None else encodings.any(axis=1)  # An empty text tells nothing.

    def suspect(row: int) -> Suspect:
        cells, argued = slice(*vectors.indptr[row : row + 2]), Counter[str]()
        held = vectors.indices[cells]
        # Of several labels, only one that would change has anything to explain.
        gained = not multi or scores[row, rival[row]] >= min(doubt[row], 0)
        lost = not multi or -scores[row, own[row]] >= min(doubt[row], 0)
        evidence = vectors.data[cells] * (gained * weights[rival[row], held] - lost * weights[own[row], held])
        for cell in np.argsort(-evidence)[: 3 * WORDS]:
            argued[plain_name(features.names[columns[held[cell]]])] += evidence[cell]
        least = FAINT * max([0, *argued.values()])
        suggested = _suggestion(scores[row], truth[row], rival[row], own[row]) if multi else [rival[row]]
        return Suspect(
            position=int(documents[row]),
            labels=list(given[row]),
            suggested=[classes[column] for column in suggested],
            score=round(float(score[row]), 4),
            disputed=bool(doubt[row] > 0 and score[row] > 0),
            words=[word for word, weight in argued.most_common(WORDS) if weight > least],
        )

    return map(suspect, np.lexsort((-doubt, -score)).tolist())


def _classes(given: Sequence[Sequence[str]]) -> list[str]:
    classes = sorted({name for names in given for name in names})
    if len(classes) < 2:
        found = f"Every labelled document has the label {classes[0]!r}" if classes else "No document has a label"
        raise InputError(f"{found}. Finding wrong labels needs two different ones.")
    check_class_count(len(classes))
    return classes


def _score(
    vectors: csr_matrix,
    encodings: Floats | None,
    truth: Bools,
    unit: Ints,
    trusted: Bools,
    multi: bool,
    progress: Progress,
) -> tuple[Floats, Floats]:
    """Return the scores, shaped as `truth`, and the last round's summed weights, shape (n_classes, n_features)."""
    total, spared = np.zeros(truth.shape, np.float32), np.zeros_like(truth)
    generator, usable = np.random.default_rng(SEED), np.ones(len(truth), bool)
    strata = truth.argmax(axis=1)[np.unique(unit, return_index=True)[1]]  # Groups of copies are dealt whole.
    mix = None
    if encodings is not None:
        from dechaff.learn.classifiers.encoder_ensemble import Mixer  # Slow to import.

        mix = Mixer(encodings, truth, multilabel=multi)
    for turn, (count, weight) in enumerate(zip(ROUNDS, WEIGHTS, strict=True)):
        folds = deal(strata, max(min(count, MOST_FITS // truth.shape[1]), FEWEST_FOLDS), generator)[unit]
        tell = stage(progress, 0.1 + 0.4 * turn, 0.5 + 0.5 * turn)
        parts = [(np.flatnonzero(usable & (folds != fold)), np.flatnonzero(folds == fold)) for fold in distinct(folds)]
        scores, weights = _held_out(vectors, truth, parts, multi, tell)
        if mix:
            scores = mix(scores, parts)
        if multi and not turn:
            spared = truth & ((truth & (scores > 0)).sum(axis=0) < LEAST_RECALL * truth.sum(axis=0))
        total += weight * np.where(spared, np.abs(scores), scores)
        usable = trusted | ~_doubted(_contest(total, truth, multi)[2], truth)
    return total, weights


def _held_out(
    vectors: csr_matrix, truth: Bools, parts: Sequence[tuple[Ints, Ints]], multi: bool, progress: Progress
) -> tuple[Floats, Floats]:
    """Score each part's test documents by a model of its training documents."""
    trainings, tests = zip(*parts, strict=True)
    design = Design.of(vectors, trainings)
    prior = Prior(SHORT_STRICTNESS if vectors.nnz < SHORT * len(truth) else 1, SMOOTHING)
    joint = JointFit(design, csr_matrix(truth), multilabel=multi, prior=prior)
    scores, weights = np.zeros(truth.shape, np.float32), np.zeros((truth.shape[1], vectors.shape[1]), np.float32)
    for lot in joint.lots(progress):
        fitted = zip(lot.parts, lot.classes, lot.solution.outputs.T, np.vstack(lot.solution.weights).T, strict=True)
        for part, label, outputs, own in fitted:
            scores[tests[part], label] = outputs[tests[part]]
            weights[label] += own
    for part, test in enumerate(tests):
        scores[test] = joint.scores(part, scores[np.ix_(test, joint.outputs[part].fitted)])
    # A label that no training document has may be a misspelling, or just rare: it scores as any absent one.
    return np.where(scores > NEVER, scores, -1), weights


def _contest(scores: Floats, truth: Bools, multi: bool) -> tuple[Ints, Ints, Floats]:
    """Return each document's best class that it lacks, its worst that it has, and the doubt that they raise.

    The doubt is above zero where the model would give other labels.
    """
    lacking, had = np.where(truth, -np.inf, scores), np.where(truth, scores, np.inf)
    best, worst = lacking.max(axis=1), had.min(axis=1)
    return lacking.argmax(axis=1), had.argmin(axis=1), np.maximum(best, -worst) if multi else best - worst


def _doubted(doubt: Floats, truth: Bools) -> Bools:
    doubted = doubt > CLEAR_DOUBT * doubt.std()
    for members in map(np.flatnonzero, truth.T):
        doubted[members[np.argsort(-doubt[members], kind="stable")[int(MAX_LEFT_OUT * len(members)) :]]] = False
    return doubted


def _suggestion(scores: Floats, truth: Bools, rival: int, own: int) -> list[int]:
    """Return the labels that the model gives or, if the document has just those, the nearest other set."""
    chosen = scores > 0
    if (chosen == truth).all():
        chosen[rival if not truth[rival] and scores[rival] > -scores[own] else own] ^= True
    return np.flatnonzero(chosen).tolist() or [rival]
