"""What a model's scores say beyond its answers: ROC, precision-recall, break-even, abstaining and calibration."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from dechaff.learn.evaluation.metrics import Answers
from dechaff.learn.evaluation.report import Ranking, Reliability, ReliabilityBin
from dechaff.learn.scores import BINS, MAX_CELLS, Calibration, calibration_error, margin
from dechaff.util.arrays import Bools, Floats

POINTS = 60
"""A curve is thinned to about this many points, or half as many with over `FEW_CLASSES`. Areas use every point."""
FEW_CLASSES = 10
COVERAGES = np.arange(1, 21) / 20
FEWEST_ANSWERS = 50


def class_curves(truth: csr_matrix, scores: NDArray[Any]) -> list[Ranking]:
    """Return `ranking` for each class. `truth` and `scores` have shape (n_documents, n_classes)."""
    members, points = truth.T.tocsr(), POINTS if truth.shape[1] <= FEW_CLASSES else POINTS // 2
    return [ranking(members[n].toarray().ravel() > 0, scores[:, n], points) for n in range(truth.shape[1])]


def ranking(members: Bools, scores: NDArray[Any], points: int = POINTS) -> Ranking:
    """Judge how well `scores` put the members first. Ties share their hits."""
    size = int(members.sum())
    if size in (0, len(members)):
        return Ranking(None, None, None, [], [])
    called, hits = _descend(scores, members)
    recall, alarms, precision = hits / size, (called - hits) / (len(members) - size), hits[1:] / called[1:]
    return Ranking(
        roc_auc=float(np.trapezoid(recall, alarms)),
        average_precision=float(np.diff(recall) @ precision),
        break_even=float(np.interp(size, called, recall)),
        roc=_thin(alarms, recall, points),
        precision_recall=_thin(recall, np.concatenate([precision[:1], precision]), points),
    )


def averages(truth: csr_matrix, curves: list[Ranking]) -> dict[str, float | None]:
    """Average `class_curves` over the classes that have them. Micro break-even weighs a class by its size."""
    ranked = [(size, curve) for size, curve in zip(truth.getnnz(axis=0), curves, strict=True) if curve.roc]

    def mean(figure: str, weights: list[int] | None = None) -> float | None:
        return float(np.average([getattr(curve, figure) for _, curve in ranked], weights=weights)) if ranked else None

    return {
        "micro_break_even": mean("break_even", [size for size, _ in ranked]),
        "macro_break_even": mean("break_even"),
        "macro_roc_auc": mean("roc_auc"),
        "macro_average_precision": mean("average_precision"),
    }


def coverage(answers: Answers, scores: NDArray[Any], *, multilabel: bool) -> list[list[float]]:
    """Return [share answered, accuracy on that share] as the model abstains on the documents it is least sure of.

    Sureness is the best class's lead over the next or, with several labels, the least distance from a threshold.
    """
    finite = (np.nan_to_num(some.astype(float), posinf=1e30, neginf=-1e30) for some in _in_blocks(scores))
    sureness = np.concatenate([margin(some, multilabel) for some in finite])
    answered, right = _descend(sureness, answers.fraction("accuracy")[:, 0] > 0)
    counts = COVERAGES * len(scores)
    return np.column_stack([COVERAGES, np.interp(counts, answered, right) / counts]).round(6).tolist()


def _in_blocks(scores: NDArray[Any]) -> list[NDArray[Any]]:
    """Part the rows, since work in double precision on all of them would take gigabytes."""
    return np.array_split(scores, 1 + scores.size // MAX_CELLS)


def _descend(scores: NDArray[Any], good: Bools) -> tuple[NDArray[Any], NDArray[Any]]:
    """Lower a threshold past each distinct score. Return how many pass and how many of them are good, from 0 and 0."""
    order = np.argsort(-scores)
    ordered = scores[order]
    passed = np.concatenate([[0], np.flatnonzero(ordered[1:] != ordered[:-1]) + 1, [len(order)]])
    return passed, np.concatenate([[0], good[order].cumsum()])[passed]


def _thin(x: Floats, y: Floats, points: int) -> list[list[float]]:
    """Keep points that are evenly spaced along the curve, with both ends of any long stride, and no idle ones."""
    travelled = np.concatenate([[0], (np.abs(np.diff(x)) + np.abs(np.diff(y))).cumsum()])
    spacing = travelled[-1] / points
    kept = np.concatenate([[True], np.diff(travelled // spacing) > 0])
    kept[:-1] |= np.diff(travelled) > spacing
    kept[-1] = True
    chosen = np.column_stack([x, y])[kept].round(3)
    on_a_straight = ((chosen[:-2] == chosen[1:-1]) & (chosen[1:-1] == chosen[2:])).any(axis=1)
    return np.delete(chosen, np.flatnonzero(on_a_straight) + 1, axis=0).tolist()


def reliability(tested: Answers, scores: Floats, *, multilabel: bool) -> Reliability | None:
    """Calibrate on every other fold and measure on the rest, and then the reverse. Each label given is one answer.

    A single test part is halved, with copies kept together. Returns None for too few answers to say anything.
    """
    parts = tested.fold if len(np.unique(tested.fold)) > 1 else tested.unit
    odd = np.unique(parts, return_inverse=True)[1] % 2 == 1
    truth, given = tested.truth.astype(bool).toarray(), tested.predicted.nonzero()
    if len(given[0]) < FEWEST_ANSWERS or not odd.any():
        return None
    chances = np.empty(scores.shape, np.float32)
    for half in (odd, ~odd):
        learnt = Calibration.fit(scores[~half], truth[~half], multilabel=multilabel)
        chances[half] = np.vstack([learnt.probabilities(some) for some in _in_blocks(scores[half])], dtype=np.float32)
    confidence, right = chances[given].astype(np.float64), truth[given]
    groups = np.array_split(np.argsort(confidence, kind="stable"), BINS)
    bins = [ReliabilityBin(len(group), float(confidence[group].mean()), float(right[group].mean())) for group in groups]
    return Reliability(len(right), calibration_error(confidence, right), bins)
