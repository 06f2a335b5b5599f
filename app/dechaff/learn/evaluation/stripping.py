"""What the stripped-away text tells of the labels, and which of its items account for the fall."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_matrix

from dechaff.learn.dataset import Dataset, Undecided
from dechaff.learn.evaluation import metrics
from dechaff.learn.evaluation.conditions import Condition
from dechaff.learn.evaluation.cross_validation import Outcome, cross_validate
from dechaff.learn.evaluation.folds import Split
from dechaff.learn.evaluation.report import Culprit, Stripping, interval_key
from dechaff.learn.features.counts import counts_for
from dechaff.learn.recipe import Recipe
from dechaff.text.details import Detailed
from dechaff.text.tokens import Tokenized
from dechaff.util.arrays import Floats, Ints, distinct, locate
from dechaff.util.progress import Progress

MOST_CULPRITS, LEAST_SHARE, FEWEST_MISTAKES = 5, 0.05, 5
"""An item is named if it accounts for this share of the fall, and for more mistakes than a few by chance."""
_BY_SIZE = 1e-6
"""The evidence that any word has, so that a document's change is shared out even if no word explains it."""


def stripping(
    data: Dataset,
    undecided: Undecided,
    split: Split,
    cleaned: Condition,
    outcomes: tuple[Outcome, Outcome],
    units: Ints,
    progress: Progress,
) -> Stripping:
    """`outcomes` are those of `cleaned` and `stripped`."""
    taken, bounds = np.flatnonzero(undecided.owners >= 0), data.imported.bounds
    owners, homes = undecided.owners[taken], locate(bounds, taken, "right") - 1
    away, recipe = data.imported.without(undecided.owners < 0), Recipe()
    condition = Condition(counts_for(recipe, away, split.documents), cleaned.present, cleaned.copies)
    alone = metrics.summarise(cross_validate(recipe, split, {"": condition}, progress)[""].answers(split, units))

    fall, mistakes = metrics.compare(*(side.answers(split, units) for side in outcomes), split.metric), np.zeros(0)
    if fall.significant and fall.difference < 0:
        mistakes = _mistakes(split, *outcomes, homes, _finest_words(away), owners)
    least = max(FEWEST_MISTAKES, LEAST_SHARE * mistakes.sum())
    named = [at for at in np.argsort(-mistakes, kind="stable")[:MOST_CULPRITS].tolist() if mistakes[at] >= least]
    culprits = []
    for at in named:
        item, own = undecided.describe(at), homes[owners == at]
        share = float(mistakes[at] / mistakes.sum())
        culprits.append(Culprit(item.id, item.kind, item.text, item.extent, len(distinct(own)), len(own), share))
    return Stripping(
        items=len(distinct(owners)),
        documents=len(distinct(homes)),
        tokens=len(taken),
        token_share=len(taken) / int(np.diff(data.cleaned.bounds)[data.remaining].sum()),
        alone=alone[split.metric],
        alone_interval=alone[interval_key(split.metric)],
        majority=_majority(split, cleaned, outcomes[0].answers(split, units)),
        culprits=culprits,
    )


def _finest_words(text: Tokenized) -> Ints:
    words = text.tokens.copy()
    if isinstance(text, Detailed):
        words[text.places] = text.details
    return words


def _majority(split: Split, condition: Condition, tested: metrics.Answers) -> float:
    """Score the commonest class of each training part as the answer for its test documents."""
    commonest = np.zeros(len(split.fold_names), np.int64)
    for fold in np.unique(tested.fold).tolist():
        commonest[fold] = split.truth[condition.present & (split.fold != fold)].getnnz(axis=0).argmax()
    count = len(tested.fold)
    answers = csr_matrix((np.ones(count, np.int64), commonest[tested.fold], np.arange(count + 1)), tested.truth.shape)
    return metrics.summarise(replace(tested, predicted=answers))[split.metric]


def _mistakes(split: Split, before: Outcome, after: Outcome, homes: Ints, words: Ints, owners: Ints) -> Floats:
    """Count the mistakes that each item accounts for. The three arrays have an entry for each stripped token.

    Each mistake that stripping makes or mends is shared among the items that its document lost, by how far their words
    speak for the earlier answer against the later. A word speaks for a class by its pointwise mutual information with
    it in the other documents. That needs no fit, and so serves every model.
    """
    row_of = np.full(max(homes.max(), split.documents.max()) + 1, -1)
    row_of[split.documents] = np.arange(len(split.documents))
    rows, words, owners = (side[row_of[homes] >= 0] for side in (row_of[homes], words, owners))
    shape = len(split.documents), int(words.max()) + 1
    holds = csr_matrix((np.ones(len(rows), bool), (rows, words)), shape).astype(np.int32)
    together, uses = (split.truth.T @ holds).tocsr(), holds.getnnz(axis=0)
    usual = split.truth.getnnz(axis=0) / shape[0]
    mistakes = [(side.predicted != split.truth).getnnz(axis=1) for side in (before, after)]
    lost = (mistakes[1] - mistakes[0]) * after.tested

    # A group is what one item took from one changed document. A word counts once in it.
    changed, items = lost[rows] != 0, int(owners.max()) + 1
    groups, group = np.unique(rows[changed] * items + owners[changed], return_inverse=True)
    group, words = np.divmod(distinct(group * shape[1] + words[changed]), shape[1])
    rows, owners = np.divmod(groups, items)
    turns = (before.predicted - after.predicted)[rows[group]].tocoo()
    at, labels = turns.row, turns.col
    others = _cells(together, labels, words[at]) - _cells(split.truth, rows[group[at]], labels)
    information = np.log((others / usual[labels] + 1) / uses[words[at]])
    evidence = np.bincount(group[at], turns.data * information, len(groups)).clip(0) + _BY_SIZE * np.bincount(group)
    return np.bincount(owners, lost[rows] * evidence / np.bincount(rows, evidence)[rows]).clip(0)


def _cells(matrix: csr_matrix, rows: Ints, columns: Ints) -> Ints:
    return np.asarray(matrix[rows, columns]).ravel() if len(rows) else rows
