"""A run's out-of-fold answers, packed into its report so that any two runs can be compared later."""

import base64
import io
import lzma
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components

from dechaff.errors import InputError
from dechaff.learn import metrics
from dechaff.learn.figures import FIGURES, interval_key
from dechaff.learn.metrics import Answers
from dechaff.learn.significance import yang_liu
from dechaff.text.tokenized import Ints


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
