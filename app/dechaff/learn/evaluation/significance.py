"""Tests between two sets of answers (Yang and Liu 1999), and a run's answers packed so that runs can be compared."""

import base64
import io
import lzma
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components
from scipy.special import bdtr, stdtr

from dechaff.errors import InputError
from dechaff.learn.evaluation import metrics
from dechaff.learn.evaluation.folds import FOLDS
from dechaff.learn.evaluation.metrics import DIGITS, SIGNIFICANCE, Answers, sum_by
from dechaff.learn.evaluation.report import FIGURES, interval_key
from dechaff.util.arrays import Floats, Ints

TESTS = {
    "micro_sign": "micro sign test (s)",
    "macro_sign": "macro sign test (S)",
    "macro_t": "macro t-test (T)",
    "macro_rank_t": "macro t-test on ranks (T′)",
}
STRONG = 0.01


def yang_liu(first: Answers, second: Answers) -> dict[str, dict[str, Any]]:
    """Return each of `TESTS`: what it pairs (`over`), how often each side is better, and the two-sided `p_value`.

    `mark` is the paper's: `>>` or `>` where the first is better at 0.01 or 0.05, `<<` or `<` where worse, else `~`.
    Pairs that tie are left out, as in the paper. Invariant: swapping the sides keeps each p-value.
    """
    decisions, leads = _micro_leads(first, second)
    over, scores = _macro_scores(first, second)
    differences = (scores[0] - scores[1]).round(DIGITS)
    ranks = _ranks(scores.round(DIGITS))
    return {
        "micro_sign": _result("micro_sign", decisions, leads, *_sign_test(leads)),
        "macro_sign": _result("macro_sign", over, differences, *_sign_test(differences)),
        "macro_t": _result("macro_t", over, differences, *_t_test(differences)),
        "macro_rank_t": _result("macro_rank_t", over, differences, *_t_test(ranks[0] - ranks[1])),
    }


def _micro_leads(first: Answers, second: Answers) -> tuple[str, NDArray[Any]]:
    """Return by how many right answers the first leads. A group of copies is one observation.

    With one label a document, a mistake is a miss and a false alarm at once, and must not count as two observations.
    """
    if all((matrix.getnnz(axis=1) == 1).all() for matrix in (first.truth, first.predicted, second.predicted)):
        lead = csr_matrix(first.fraction("accuracy")[:, :1] - second.fraction("accuracy")[:, :1])
        return "documents", sum_by(first.unit, lead).data
    lead = abs(second.truth - second.predicted) - abs(first.truth - first.predicted)
    return "document-class pairs", sum_by(first.unit, lead).data


def _macro_scores(first: Answers, second: Answers) -> tuple[str, Floats]:
    """Return what is paired, and both sides' F1 for each, shape (2, n).

    The F1 of two classes rise and fall together, so a t-test on them calls nearly any difference significant.
    There the pairs are the macro-F1 of the folds, or of equal parts of a single test set.
    """
    if first.truth.shape[1] > 2:
        whole = np.zeros_like(first.fold)
        return "classes", np.array([_f1(side, whole)[0][0] for side in (first, second)])
    folded = len(np.unique(first.fold)) > 1
    part = first.fold if folded else np.unique(first.unit, return_inverse=True)[1] % FOLDS
    sides = [_f1(side, part) for side in (first, second)]
    macro = [f1.sum(axis=1) / np.maximum(came_up.sum(axis=1), 1) for f1, came_up in sides]
    return "folds" if folded else "parts of the test set", np.array(macro)


def _f1(answers: Answers, part: NDArray[Any]) -> tuple[Floats, NDArray[np.bool_]]:
    """Return F1, and whether the class came up at all, both of shape (n_parts, n_classes)."""
    hits, named = (sum_by(part, rows).toarray() for rows in (answers.hits(), answers.truth + answers.predicted))
    return 2 * hits / np.maximum(named, 1), named > 0


def _ranks(scores: Floats) -> Floats:
    """Rank both sides together. Equal scores share their mean rank."""
    _, place, equal = np.unique(scores, return_inverse=True, return_counts=True)
    return (equal.cumsum() - (equal - 1) / 2)[place].reshape(scores.shape)


def _sign_test(leads: NDArray[Any]) -> tuple[float, float]:
    """Return the first's lead and the exact binomial p-value."""
    wins, losses = int((leads > 0).sum()), int((leads < 0).sum())
    return wins - losses, min(1.0, 2 * float(bdtr(min(wins, losses), wins + losses, 0.5)))


def _t_test(leads: Floats) -> tuple[float, float]:
    """Return the first's mean lead and its p-value. Leads that are all equal have no spread: only their signs tell."""
    leads = leads[leads != 0]
    if len(np.unique(leads)) < 2:
        return _sign_test(leads)
    t = leads.mean() / leads.std(ddof=1) * np.sqrt(len(leads))
    return float(leads.mean()), 2 * float(stdtr(len(leads) - 1, -abs(t)))


def _result(test: str, over: str, leads: NDArray[Any], lead: float, p_value: float) -> dict[str, Any]:
    strength = (p_value <= SIGNIFICANCE) + (p_value <= STRONG)
    return {
        "name": TESTS[test],
        "over": over,
        "first_better": int((leads > 0).sum()),
        "second_better": int((leads < 0).sum()),
        "p_value": p_value,
        "mark": (">" if lead > 0 else "<") * strength or "~",
    }


@dataclass(frozen=True)
class Predictions:
    documents: Ints
    """The numbers in the corpus of the tested documents, ascending. A later import does not change them."""
    classes: list[str]
    answers: Answers


def pack(by_condition: Mapping[str, Predictions]) -> str:
    """Return text of about a byte a document. What the conditions have in common is compressed away."""
    raw = io.BytesIO()
    arrays: dict[str, Any] = {}
    for name, tested in by_condition.items():
        answers = tested.answers
        _, first, group = np.unique(answers.unit, return_index=True, return_inverse=True)
        mistakes = answers.truth != answers.predicted
        parts = {
            "gaps": np.diff(tested.documents, prepend=0),
            "fold": answers.fold,
            "back_to_first_copy": np.arange(len(group)) - first[group],
            "truth_sizes": answers.truth.getnnz(axis=1),
            "truth": answers.truth.indices,
            "mistakes_sizes": mistakes.getnnz(axis=1),
            "mistakes": mistakes.indices,
        }
        arrays |= {f"{name}.{key}": part.astype(np.min_scalar_type(part.max(initial=0))) for key, part in parts.items()}
    np.savez(raw, **arrays)
    return base64.b64encode(lzma.compress(raw.getvalue(), preset=2)).decode()


def unpack(packed: str, condition: str, classes: list[str]) -> Predictions:
    """Undo `pack` for one condition. Groups of copies come back under other numbers."""
    with np.load(io.BytesIO(lzma.decompress(base64.b64decode(packed)))) as arrays:

        def part(key: str) -> Ints:
            return arrays[f"{condition}.{key}"].astype(np.int64)

        def matrix(key: str) -> csr_matrix:
            columns, bounds = part(key), np.concatenate([[0], part(f"{key}_sizes").cumsum()])
            return csr_matrix((np.ones_like(columns), columns, bounds), shape=(len(bounds) - 1, len(classes)))

        truth, back = matrix("truth"), part("back_to_first_copy")
        answers = Answers(truth, abs(truth - matrix("mistakes")), part("fold"), np.arange(len(back)) - back)
        return Predictions(part("gaps").cumsum(), classes, answers)


def side_by_side(first: Predictions, second: Predictions) -> dict[str, Any]:
    """Return both sides' figures, and Yang and Liu's tests, on the documents that both tested, in the first's folds."""
    one, other = _shared(first, second)
    summaries = [metrics.summarise(side) for side in (one, other)]
    return {
        "documents": len(one.fold),
        "not_shared": [len(side.documents) - len(one.fold) for side in (first, second)],
        "figures": {
            name: [{"value": side[name], "interval": side[interval_key(name)]} for side in summaries]
            for name in FIGURES
        },
        "tests": yang_liu(one, other),
    }


def _shared(first: Predictions, second: Predictions) -> tuple[Answers, Answers]:
    """Align rows and classes. A class that one run set aside is left out if shared documents have it."""
    _, rows, other_rows = np.intersect1d(first.documents, second.documents, return_indices=True)
    column = {name: number for number, name in enumerate(dict.fromkeys(first.classes + second.classes))}

    def aligned(side: Predictions, rows: Ints) -> tuple[csr_matrix, csr_matrix]:
        size, places = len(side.classes), [column[name] for name in side.classes]
        move = csr_matrix((np.ones(size, np.int64), (np.arange(size), places)), shape=(size, len(column)))
        return side.answers.truth[rows] @ move, side.answers.predicted[rows] @ move

    (truth, predicted), (other_truth, other_predicted) = aligned(first, rows), aligned(second, other_rows)
    agreed = (truth != other_truth).getnnz(axis=0) == 0
    kept = truth[:, agreed].getnnz(axis=1) > 0
    if not kept.any():
        raise InputError("These two runs tested no document in common, so they cannot be compared.")
    unit = _joined(first.answers.unit[rows], second.answers.unit[other_rows])[kept]
    truth, predicted, other_predicted = (side[kept][:, agreed] for side in (truth, predicted, other_predicted))
    fold = first.answers.fold[rows][kept]
    return Answers(truth, predicted, fold, unit), Answers(truth, other_predicted, fold, unit)


def _joined(unit: Ints, other_unit: Ints) -> Ints:
    """Number the groups of documents that are copies by either run."""
    apart = other_unit + unit.max() + 1
    links = csr_matrix((np.ones(len(unit)), (unit, apart)), shape=(apart.max() + 1,) * 2)
    return connected_components(links, directed=False)[1][unit]
