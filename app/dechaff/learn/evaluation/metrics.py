"""Accuracy, precision, recall and F1 with their 95% intervals, the paired test, and an SVM's risk bound."""

import math
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import betaincinv

from dechaff.learn.evaluation.folds import SEED
from dechaff.learn.evaluation.report import PairedTest, interval_key
from dechaff.util.arrays import Floats, Ints

TAIL = 0.025
PERMUTATIONS = 10_000
SIGNIFICANCE = 0.05
DIGITS = 12
"""A figure is rounded, so that the order of its sum cannot show 87.05% as 87.0 in one place and 87.1 in another."""


def rounded_outward(low: float, high: float, digits: int = 3) -> tuple[float, float]:
    """Round to the digits that are shown, so that a narrow interval cannot read as a point."""
    scale = 10**digits
    return math.floor(round(low * scale, 6)) / scale, math.ceil(round(high * scale, 6)) / scale


def count_interval(counts: Floats, total: int) -> tuple[Floats, Floats]:
    """Return Clopper and Pearson's exact bounds for each count out of `total` independent documents."""
    low, rest = (np.where(some > 0, betaincinv(some, total - some + 1, TAIL), 0) for some in (counts, total - counts))
    return low, 1 - rest


def share_interval(parts: Floats, wholes: Floats, units: Ints, inflation: float = 1) -> tuple[float, float]:
    """Return the interval of `parts.sum() / wholes.sum()`. The arrays have an entry for each document.

    Documents with the same number in `units` were sampled together. `inflation` multiplies the variance.
    Where each is its own unit, and right or wrong as a whole, this is `count_interval`.
    Invariant: it holds the share, and is never a point.
    """
    if not wholes.any():
        return 0.0, 1.0
    right, sizes = (np.bincount(units, side).astype(float) for side in (parts, wholes))
    # Heavy units are what a sample most easily lacks: the heaviest document, or the unit of an average one.
    unseen = max(wholes.max(), np.square(sizes).sum() / sizes.sum())

    def lower_bound(counts: Floats) -> float:
        """Imagine one more unit that counts nothing, and fit a beta distribution to the share and its variance."""
        total = sizes.sum() + unseen
        if (share := counts.sum() / total) < 1e-12:
            return 0.0
        variance = inflation * (np.square(counts - share * sizes).sum() + (share * unseen) ** 2) / total**2
        effective_size = share * (1 - share) / variance
        return float(betaincinv(share * effective_size, (1 - share) * effective_size, TAIL))

    return lower_bound(right), 1 - lower_bound(sizes - right)


@dataclass(frozen=True)
class Answers:
    """Tested documents: their 0/1 classes, shape (n_documents, n_classes), their folds and their groups of copies."""

    truth: csr_matrix
    predicted: csr_matrix
    fold: Ints
    unit: Ints

    def hits(self) -> csr_matrix:
        return self.truth.multiply(self.predicted).tocsr()

    def fraction(self, metric: str) -> Ints:
        """Return what each document adds to the numerator and denominator of `accuracy` or `micro_f1`, shape (n, 2)."""
        twice_hits = 2 * self.hits().getnnz(axis=1)
        named = self.truth.getnnz(axis=1) + self.predicted.getnnz(axis=1)
        parts = (twice_hits == named, np.ones_like(named)) if metric == "accuracy" else (twice_hits, named)
        return np.column_stack(parts).astype(np.int64)

    def inflation(self) -> float:
        """Return how many times more a figure varies than it would on a separate test set: 2 less Cohen's kappa.

        In cross-validation any two documents train each other's model, so where it guesses they tend to be right or
        wrong together. That doubles the variance of a model that only guesses, and adds nothing to one that never does.
        """
        if np.ptp(self.fold) == 0:
            return 1.0
        members, called = (matrix.getnnz(axis=0) for matrix in (self.truth, self.predicted))
        by_chance = (members + called - 2 * called * (members / len(self.fold))).sum()
        return 1 + min((self.truth != self.predicted).nnz / (by_chance or 1), 1.0)


def summarise(answers: Answers) -> dict[str, Any]:
    """Return each of `FIGURES` over all the documents together, with its 95% interval. 0 out of 0 is 0."""
    summary: dict[str, Any] = {"documents": len(answers.fold)}
    unit, fold = (np.unique(keys, return_inverse=True)[1] for keys in (answers.unit, answers.fold))
    shares, inflation = _shares(answers), answers.inflation()
    for name, (parts, wholes) in shares.items():
        summary[name] = round(float(parts.sum() / (wholes.sum() or 1)), DIGITS)
        bounds = share_interval(parts, wholes, unit, inflation)
        summary[interval_key(name)] = list(rounded_outward(*bounds, digits=5 if name == "pair_error" else 3))
    for key, name in (("fold_accuracies", "accuracy"), ("fold_micro_f1", "micro_f1")):
        parts, wholes = shares[name]
        summary[key] = (np.bincount(fold, parts) / np.bincount(fold, wholes)).tolist()
    return summary


def _shares(answers: Answers) -> dict[str, tuple[Floats, Floats]]:
    """Return what each document adds to the numerator and the denominator of each of `FIGURES`.

    A macro mean weighs a document by one over the size of its class, and skips the classes that never came up.
    """
    hits, named = answers.hits(), answers.truth + answers.predicted
    right, one = answers.fraction("accuracy").T.astype(float)
    ratios = {"precision": (hits, answers.predicted), "recall": (hits, answers.truth), "f1": (2 * hits, named)}
    alike = np.ones(named.shape[1])
    shares = {"accuracy": (right, one), "error": (one - right, one)}
    shares |= {f"micro_{name}": (part @ alike, whole @ alike) for name, (part, whole) in ratios.items()}
    for name, (part, whole) in ratios.items():
        sizes = one @ whole
        weights = (sizes > 0) / sizes.clip(1)
        # A class that came up with nothing in this denominator scores 0, on no better evidence than one document.
        empty = named[:, sizes == 0].tocsc()
        zeros = np.bincount(empty.indices[empty.indptr[:-1][empty.getnnz(axis=0) > 0]], minlength=len(one))
        shares[f"macro_{name}"] = part @ weights, whole @ weights + zeros
    return shares | {"pair_error": ((named - 2 * hits) @ alike, one * len(alike))}


def per_class(answers: Answers, classes: list[str]) -> list[dict[str, Any]]:
    """Return each class's precision, recall and F1 over all folds together; None for a figure that is 0 out of 0."""
    columns = (matrix.getnnz(axis=0).tolist() for matrix in (answers.hits(), answers.truth, answers.predicted))
    return [
        {
            "label": label,
            "documents": members,
            "precision": hits / called if called else None,
            "recall": hits / members if members else None,
            "f1": 2 * hits / (members + called) if members + called else None,
        }
        for label, hits, members, called in zip(classes, *columns, strict=True)
    ]


def confusion(answers: Answers) -> list[list[int]]:
    """Return counts by true class (rows) and predicted class (columns).

    Where documents have several labels, a cell off the diagonal pairs a label that was missed with one wrongly given.
    """
    hits = answers.hits()
    mistakes = ((answers.truth - hits).T @ (answers.predicted - hits)).toarray()
    return (mistakes + np.diag(hits.getnnz(axis=0))).tolist()


def compare(before: Answers, after: Answers, metric: str) -> PairedTest:
    """Test, two-sided, whether two sets of answers for the same documents differ in `metric`.

    A permutation swaps the two answers for all of a group of copies or for none of it. Swapping treats the
    groups as independent, so the differences that it makes are widened by the answers' `inflation`, as intervals are.
    """
    first, second = (sum_by(before.unit, csr_matrix(side.fraction(metric))) for side in (before, after))
    first_sum, second_sum = (np.asarray(side.sum(axis=0)) for side in (first, second))
    was, now = (float(_ratio(sums).round(DIGITS)[0]) for sums in (first_sum, second_sum))
    change = second - first
    # Groups that change the sums alike are interchangeable, so one binomial draw says how many of them swap.
    changes, alike = np.unique(change[change.getnnz(axis=1) > 0].toarray(), axis=0, return_counts=True)
    swapped = np.random.default_rng(SEED).binomial(alike, 0.5, size=(PERMUTATIONS, len(alike))).astype(float) @ changes
    differences = _ratio(second_sum - swapped) - _ratio(first_sum + swapped)
    differences *= np.sqrt((before.inflation() + after.inflation()) / 2)
    p_value = (1 + int((np.abs(differences) >= abs(now - was) - 1e-10).sum())) / (1 + PERMUTATIONS)
    return PairedTest(
        len(before.fold), first.shape[0], was, now, round(now - was, DIGITS), p_value, p_value < SIGNIFICANCE
    )


def sum_by(keys: Ints, rows: csr_matrix) -> csr_matrix:
    """Add up the rows that share a key, in the order of the keys."""
    _, number = np.unique(keys, return_inverse=True)
    return csr_matrix((np.ones(len(keys), dtype=np.int64), (number, np.arange(len(keys))))) @ rows


def _ratio(sums: Floats) -> Floats:
    return sums[:, 0] / sums[:, 1]


def vc_dimension(diameter: float, margin: float, dimensions: float) -> int:
    """Bound the VC dimension of hyperplanes with this whole margin on vectors inside a sphere of this diameter."""
    return int(min(math.ceil((diameter / margin) ** 2), dimensions)) + 1


def risk_bound(training_error: float, documents: int, capacity: int) -> float:
    """Return the error that, with 95% confidence, is not exceeded on new documents. At 1 or more it says nothing."""
    # No set shatters more points than it has; past that, the formula would fall again and then turn negative.
    capacity = min(capacity, documents)
    doubt = capacity * (math.log(2 * documents / capacity) + 1) - math.log(SIGNIFICANCE / 4)
    return training_error + math.sqrt(doubt / documents)


def svm_capacity(details: list[dict[str, Any]], *, linear: bool) -> dict[str, float]:
    """Average what the margin promises (Vapnik 1998) over the SVMs in an outcome's `details`, if there are any.

    A kernel's space has more dimensions than there are features, so only the margin bounds its capacity.
    """
    machines = []
    for fold in details:
        for machine in fold.get("by_class", ()):
            diameter, documents = 2 * fold["radius"], fold["training_documents"]
            capacity = vc_dimension(diameter, machine["margin"], fold["features"] if linear else math.inf)
            machines.append(
                {name: machine[name] for name in ("support_vectors", "margin", "training_error")}
                | {"training_documents": documents, "cost": fold["cost"], "diameter": diameter}
                | {"vc_dimension": capacity, "risk_bound": risk_bound(machine["training_error"], documents, capacity)}
            )
    return {name: fmean(machine[name] for machine in machines) for name in machines[0]} if machines else {}
