"""What the decisions took away, who made them, and which of them give a label away."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from msgspec.structs import asdict

from dechaff.cleaning.actions import Action
from dechaff.cleaning.queue.leaks import g_statistic
from dechaff.learn.dataset import Dataset, Decision
from dechaff.learn.evaluation.folds import Split
from dechaff.learn.evaluation.report import DecisionSummary, Removals, TiedPassage, UserTotals
from dechaff.util.arrays import Ints

TEXT_KEPT = 400
"""Characters of a passage that a report keeps."""
TIED_G = 6.63
"""The G statistic that chance passes once in a hundred times."""


def removed(data: Dataset) -> Removals:
    """Count, over the whole corpus, what is gone, and each person's decisions."""
    before, after = np.diff(data.imported.bounds), np.diff(data.cleaned.bounds)
    actions: dict[str, Counter[str]] = {}
    tokens: Counter[str] = Counter()
    for decision in data.decisions:
        actions.setdefault(decision.user, Counter())[decision.action] += 1
        tokens[decision.user] += decision.tokens
    return Removals(
        documents=len(before),
        documents_removed=int((~data.remaining).sum()),
        documents_cut=int((data.remaining & (after < before)).sum()),
        documents_emptied=int((data.remaining & (after == 0) & (before > 0)).sum()),
        tokens=int(before.sum()),
        tokens_removed=int(before.sum() - after[data.remaining].sum()),
        by_user=[
            UserTotals(user, actions[user].total(), dict(actions[user]), taken) for user, taken in tokens.most_common()
        ],
    )


def shortened(text: str) -> str:
    half = TEXT_KEPT // 2
    return text if len(text) <= TEXT_KEPT else f"{text[:half]} […] {text[-half:]}"


def describe(decision: Decision) -> DecisionSummary:
    return DecisionSummary(
        id=decision.id,
        action=decision.action,
        kind=decision.kind,
        user=decision.user,
        text=shortened(decision.text),
        extent=decision.extent,
        documents=len(decision.documents),
        tokens=decision.tokens,
    )


def tied_to_a_label(decisions: Sequence[Decision], split: Split, n_documents: int) -> list[TiedPassage]:
    """Rank the cut passages by how unlikely it is that chance gave so many of their documents one label (a G-test).

    One in much the same documents as a stronger one comes last, so that variants do not fill the list.
    """
    row_of = np.full(n_documents, -1)
    row_of[split.documents] = np.arange(len(split.documents))
    usual = split.truth.getnnz(axis=0) / len(split.documents)
    tied: list[tuple[float, Ints, TiedPassage]] = []
    for decision in decisions:
        rows = row_of[decision.documents]
        rows = rows[rows >= 0]
        if decision.action not in (Action.NOISE, Action.REMOVE) or not len(rows):
            continue
        share = split.truth[rows].getnnz(axis=0) / len(rows)
        strength = g_statistic(len(rows), share, usual)
        label = int(strength.argmax())
        if strength[label] >= TIED_G:
            passage = TiedPassage(
                **asdict(describe(decision)),
                label=split.classes[label],
                share=float(share[label]),
                usual_share=float(usual[label]),
            )
            passage.documents = len(rows)
            tied.append((strength[label], rows, passage))
    # By document: the size of the smallest stronger passage that holds it.
    held_by = np.full(len(split.documents), np.inf)
    distinct: list[TiedPassage] = []
    variants: list[TiedPassage] = []
    for _, rows, passage in sorted(tied, key=lambda entry: -entry[0]):
        (variants if (held_by[rows] <= 2 * len(rows)).mean() > 0.9 else distinct).append(passage)
        held_by[rows] = np.minimum(held_by[rows], len(rows))
    return distinct + variants
