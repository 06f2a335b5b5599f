"""What the stripped-away text tells of the labels, and which of its items account for the fall."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_matrix

from dechaff.learn.dataset import Dataset, Undecided
from dechaff.learn.evaluation import metrics
from dechaff.learn.evaluation.alone import score_alone
from dechaff.learn.evaluation.conditions import Condition
from dechaff.learn.evaluation.cross_validation import Outcome
from dechaff.learn.evaluation.folds import Split
from dechaff.learn.evaluation.report import Culprit, Stripping
from dechaff.learn.features.counts import counts_for
from dechaff.learn.features.design import Design
from dechaff.learn.features.weighting import Basis, weigh
from dechaff.learn.joint import JointFit
from dechaff.learn.recipe import Recipe
from dechaff.text.tokens import Tokenized
from dechaff.util.arrays import Floats, Ints, distinct, run_starts
from dechaff.util.cache import Cache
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
    cache: Cache,
) -> Stripping:
    """`outcomes` are those of `cleaned` and `stripped`."""
    away, owners = data.imported.without(~undecided.taken), undecided.owners
    lengths, sizes = np.diff(data.cleaned.bounds), np.diff(away.bounds)
    homes = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    alone, interval, majority = score_alone(away, split, cleaned, units, progress, cache)

    before, after = (side.answers(split, units) for side in outcomes)
    fall = metrics.compare(before, after, split.metric)
    mistakes: Floats = np.zeros(0)
    if fall.significant and fall.difference < 0:
        mistakes = _mistakes(split, *outcomes, away, homes, owners)
    least = max(FEWEST_MISTAKES, LEAST_SHARE * mistakes.sum())
    named = [at for at in np.argsort(-mistakes, kind="stable")[:MOST_CULPRITS].tolist() if mistakes[at] >= least]
    culprits = []
    for at in named:
        item, own = undecided.describe(at), homes[owners == at]
        share = float(mistakes[at] / mistakes.sum())
        culprits.append(Culprit(item.id, item.kind, item.text, item.extent, len(distinct(own)), len(own), share))
    return Stripping(
        items=len(distinct(owners)),
        documents=int(np.count_nonzero(sizes)),
        emptied=int(((sizes == lengths) & (sizes > 0)).sum()),
        tokens=len(owners),
        token_share=len(owners) / int(lengths[data.remaining].sum()),
        alone=alone,
        alone_interval=interval,
        majority=majority,
        culprits=culprits,
    )


def _mistakes(split: Split, before: Outcome, after: Outcome, away: Tokenized, homes: Ints, owners: Ints) -> Floats:
    """Count the mistakes that each item accounts for. `homes` and `owners` have an entry for each token of `away`.

    Each mistake that stripping makes or mends is shared among the items that its document lost, by how far they speak
    for the earlier answer against the later. One fit of the default model to the other documents weighs their words.
    """
    wrong_before, wrong_after = ((side.predicted != split.truth).getnnz(axis=1) for side in (before, after))
    lost = (wrong_after - wrong_before) * after.tested
    row_of = np.full(len(away), -1)
    row_of[split.documents] = np.arange(len(split.documents))

    # A piece is a stretch that one item takes from one document.
    firsts = np.flatnonzero(run_starts(homes) | run_starts(owners))
    pieces = np.flatnonzero(row_of[homes[firsts]] >= 0)
    text = replace(away, bounds=np.append(firsts, len(homes)), fields=None)
    counts = counts_for(Recipe(), text, pieces).matrix
    rows, owners = row_of[homes[firsts[pieces]]], owners[firsts[pieces]]
    others = np.flatnonzero((lost == 0) & (np.bincount(rows, minlength=len(lost)) > 0))
    known = _summed(counts, rows, len(lost))[others]
    basis = Basis(Recipe().resolved(), known, len(split.classes))
    design = Design.of(basis.words(known), [np.arange(len(others))])
    joint = JointFit(design, split.truth[others], multilabel=split.multilabel)

    changed, items = np.flatnonzero(lost[rows]), int(owners.max(initial=0)) + 1
    parts, part = np.unique(rows[changed] * items + owners[changed], return_inverse=True)
    rows, owners = np.divmod(parts, items)
    counts = _summed(counts[changed], part, len(parts))
    evidence = _BY_SIZE * (1 + counts.getnnz(axis=1))
    vectors = weigh(counts[:, basis.columns], "tfidf", basis.idf, unit_length=False)
    turns, (outputs,), speaking = (before.predicted - after.predicted)[rows].tocsc(), joint.outputs, np.zeros(len(rows))
    for lot in joint.lots():
        own = turns[:, lot.classes] - (turns[:, outputs.learnt[1:]] if outputs.mirrored else 0)
        speaking += np.asarray(own.multiply(vectors @ np.vstack(lot.solution.weights)).sum(axis=1)).ravel()
    evidence += speaking.clip(0)
    return np.bincount(owners, lost[rows] * evidence / np.bincount(rows, evidence)[rows]).clip(0)


def _summed(counts: csr_matrix, into: Ints, size: int) -> csr_matrix:
    """Add each row to the one that `into` names."""
    return csr_matrix((np.ones(len(into), np.float32), (into, np.arange(len(into)))), (size, len(into))) @ counts
