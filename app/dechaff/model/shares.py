"""Each label's share of a batch, corrected for the model's errors (Forman 2005; thesis, section 6.2.1).

Counting predictions drifts towards the shares that the model was trained on. Given how often each true label draws each
answer, the true shares are those that best explain the answers. The interval comes from solving that again for many
plausible error rates and batches, so it holds the chance in both.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from dechaff.learn.evaluation.metrics import TAIL, count_interval, rounded_outward
from dechaff.util.arrays import Bools, Floats, Ints

DRAWS, FEWEST_DRAWS = 4000, 100
CELLS = 100_000
"""With many kinds of error there are fewer draws, so that a step works on about this many numbers."""
DOUBT = 0.5
"""Jeffreys's imagined right answer, and wrong one: a label that was never missed may yet be."""
MAX_STEPS = 500
SETTLED = 1e-4
INFORMATIVE = 0.05
"""An answer says nothing of a label unless it is this much likelier with the label than without."""


@dataclass(frozen=True)
class Share:
    label: str
    share: float
    interval: tuple[float, float]
    counted: float
    """The share of the documents that the model gave this label, uncorrected."""


def tally_answers(truth: Bools, given: Bools, multilabel: bool) -> Ints:
    """Count documents by true class and answer, shape (n_classes, n_classes).

    Where a document may have several labels, each has its own table of no and yes: shape (n_classes, 2, 2).
    """
    classes = truth.shape[1]
    if multilabel:
        cells = [[((truth == has) & (given == got)).sum(axis=0) for got in (0, 1)] for has in (0, 1)]
        return np.moveaxis(np.array(cells, np.int64), 2, 0)
    return np.bincount(truth.argmax(axis=1) * classes + given.argmax(axis=1), minlength=classes**2).reshape(classes, -1)


def estimate_shares(classes: list[str], answers: Ints, given: Ints, documents: int) -> list[Share]:
    """`given` counts the batch's documents that got each label. The same numbers always give the same estimate."""
    if not documents:
        return []
    rng = np.random.default_rng(0)
    if answers.ndim == 3:
        best, draws = _each_alone(answers, given, documents, rng)
    elif len(classes) == 2:
        best, draws = (np.concatenate([1 - x, x]) for x in _each_alone(answers[None], given[1:], documents, rng))
    else:
        best, draws = _exclusive(answers, given, rng)
    low, high = np.quantile(draws, [TAIL, 1 - TAIL], axis=1)
    # Draws that all fall on 0 or 1 would give a point. No estimate is surer than true labels for the batch would be.
    least, most = count_interval(best * documents, documents)
    figures = np.column_stack([best, np.minimum(low, least), np.maximum(high, most), given / documents]).round(6)
    return [
        Share(name, s, rounded_outward(a, b), counted)
        for name, (s, a, b, counted) in zip(classes, figures.tolist(), strict=True)
    ]


def _each_alone(answers: Ints, given: Ints, documents: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Solve: counted = share * hits + (1 - share) * alarms. Returns shapes (n_labels,) and (n_labels, n_draws)."""

    def solve(counted: Floats, alarms: Floats, hits: Floats, otherwise: Floats) -> Floats:
        gap = hits - alarms
        return np.where(gap > INFORMATIVE, (counted - alarms) / gap.clip(INFORMATIVE), otherwise).clip(0, 1)

    def plausible(yes: Ints, no: Ints) -> Floats:
        return rng.beta(yes[:, None] + DOUBT, no[:, None] + DOUBT, (len(given), DRAWS))

    rates = (answers[:, :, 1] + DOUBT) / (answers.sum(axis=2) + 2 * DOUBT)
    best = solve(given / documents, rates[:, 0], rates[:, 1], given / documents)
    alarms, hits = (plausible(answers[:, has, 1], answers[:, has, 0]) for has in (0, 1))
    return best, solve(plausible(given, documents - given), alarms, hits, rng.random(hits.shape))


def _exclusive(answers: Ints, given: Ints, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Find the likeliest shares by expectation maximisation: in column 0 for the counts, in the others for draws."""
    classes = len(given)
    counts = answers + DOUBT * np.eye(classes)
    true, answer = np.nonzero(counts)
    draws = int(np.clip(CELLS // len(true), FEWEST_DRAWS, DRAWS))

    def plausible(seen: Floats) -> Floats:
        return np.column_stack([seen, rng.standard_gamma(seen[:, None], (len(seen), draws))])

    def summing(labels: Ints) -> csr_matrix:
        return csr_matrix((np.ones(len(labels)), (labels, np.arange(len(labels)))), (classes, len(labels)))

    by_true, by_answer = summing(true), summing(answer)
    # Errors that were never seen are one rate for each class, spread over all answers, so that the table stays sparse.
    rates, stray = plausible(counts[true, answer]), plausible(np.full(classes, DOUBT))
    totals = by_true @ rates + stray
    rates, stray = rates / totals[true], stray / totals / classes
    batch = plausible(given + DOUBT)
    batch[:, 0] = given
    batch /= batch.sum(axis=0)
    # Draws start anywhere: where the answers cannot tell labels apart, they stay spread and the interval is wide.
    shares = plausible(np.ones(classes))
    shares /= shares.sum(axis=0)
    for _ in range(MAX_STEPS):
        surprise = batch / (by_answer @ (rates * shares[true]) + (stray * shares).sum(axis=0))
        last, shares = shares, shares * (by_true @ (rates * surprise[answer]) + stray * surprise.sum(axis=0))
        if np.abs(shares - last).max() < SETTLED:
            break
    return shares[:, 0], shares[:, 1:]
