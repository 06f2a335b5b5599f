"""Cross-validation of one model under several conditions, all on the same folds."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.sparse import csr_matrix, vstack

from dechaff.copies.finding import Copies
from dechaff.learn.features import Features
from dechaff.learn.folds import NEVER_TESTED, Split
from dechaff.learn.models import Estimator
from dechaff.learn.parallel import run_all
from dechaff.progress import Progress, silent
from dechaff.text.tokenized import Bools, Ints

WEIGHTS_KEPT = 100
"""A fit hands back this many of each class's highest weights."""


@dataclass(frozen=True)
class Condition:
    """`features` and `present` have an entry for each document of the split."""

    features: Features
    present: Bools
    copies: Sequence[Copies] = ()
    """A copy of a test document, by any of these, is not trained on. They cover the whole corpus."""

    def training_part(self, in_fold: Bools, documents: Ints) -> Bools:
        """`documents` gives the number in the corpus of each document of the split."""
        part = self.present & ~in_fold
        for copies in self.copies:
            tested = np.zeros(len(copies.same), bool)
            tested[documents[in_fold & self.present]] = True
            part &= ~copies.near(tested)[documents]
        return part


@dataclass(frozen=True)
class Outcome:
    tested: Bools
    predicted: csr_matrix
    """0 or 1, shape (n_documents, n_classes). Only the rows of tested documents count."""
    top_words: list[list[tuple[str, float]]]
    """For each class, the features that argue most for it, with their mean weight over the folds."""
    copies_left_out: int
    """From the training parts, summed over the folds."""
    thin_folds: int
    """How many training parts held fewer than two classes."""


@dataclass(frozen=True)
class _Fit:
    """Equal fits have equal results, so each is done once, whichever conditions ask for it."""

    features: int
    fold: int
    training_bits: bytes


def cross_validate(
    estimator: Callable[[], Estimator], split: Split, conditions: Mapping[str, Condition], progress: Progress = silent
) -> dict[str, Outcome]:
    """Predict each tested document, in each condition, with a model that did not see it."""
    matrices = {id(condition.features): condition.features.matrix for condition in conditions.values()}
    plans = {name: _plan(split, condition) for name, condition in conditions.items()}
    fits = list(dict.fromkeys(fit for plan in plans.values() for fit in plan))
    progress(0, f"Training model 1 of {len(fits)}")
    results = run_all(
        partial(_fit, estimator, matrices, split),
        fits,
        lambda done: progress(done / len(fits), f"Training model {min(done + 1, len(fits))} of {len(fits)}"),
    )
    result_of = dict(zip(fits, results, strict=True))
    return {name: _gather(split, conditions[name], {fit: result_of[fit] for fit in plans[name]}) for name in plans}


def _plan(split: Split, condition: Condition) -> list[_Fit]:
    folds = np.unique(split.fold[condition.present & (split.fold != NEVER_TESTED)]).tolist()
    parts = {fold: condition.training_part(split.fold == fold, split.documents) for fold in folds}
    return [_Fit(id(condition.features), fold, np.packbits(part).tobytes()) for fold, part in parts.items()]


def _training_rows(split: Split, fit: _Fit) -> Ints:
    return np.flatnonzero(np.unpackbits(np.frombuffer(fit.training_bits, np.uint8), count=len(split.fold)))


_Result = tuple[csr_matrix, list[dict[int, float]]]


def _fit(estimator: Callable[[], Estimator], matrices: dict[int, csr_matrix], split: Split, fit: _Fit) -> _Result:
    """Return the predictions for the whole fold, and each class's highest weights."""
    matrix, training = matrices[fit.features], _training_rows(split, fit)
    model = estimator().fit(matrix[training], split.truth[training])
    scores = model.decision_function(matrix[split.fold == fit.fold])
    chosen = scores > 0 if split.multilabel else np.arange(scores.shape[1]) == scores.argmax(axis=1)[:, None]
    highest = []
    for weights in getattr(model, "coef_", ()):
        positive = np.flatnonzero(weights > 0)
        best = positive[np.argsort(-weights[positive], kind="stable")[:WEIGHTS_KEPT]]
        highest.append(dict(zip(best.tolist(), weights[best].tolist(), strict=True)))
    return csr_matrix(chosen, dtype=np.int64), highest


def _gather(split: Split, condition: Condition, results: dict[_Fit, _Result]) -> Outcome:
    rows = np.concatenate([np.flatnonzero(split.fold == fit.fold) for fit in results])
    stacked = vstack([chosen for chosen, _ in results.values()]).tocoo()
    means: list[defaultdict[str, float]] = [defaultdict(float) for _ in split.classes]
    copies_left_out = thin_folds = 0
    for fit, (_, highest) in results.items():
        training = _training_rows(split, fit)
        copies_left_out += int((condition.present & (split.fold != fit.fold)).sum()) - len(training)
        thin_folds += len(np.unique(split.truth[training].indices)) < 2
        for mean, weights in zip(means, highest, strict=False):
            for feature, weight in weights.items():
                mean[condition.features.names[feature]] += weight / len(results)
    return Outcome(
        tested=condition.present & (split.fold != NEVER_TESTED),
        predicted=csr_matrix((stacked.data, (rows[stacked.row], stacked.col)), shape=split.truth.shape),
        top_words=[sorted(mean.items(), key=lambda pair: (-pair[1], pair[0])) for mean in means],
        copies_left_out=copies_left_out,
        thin_folds=thin_folds,
    )
