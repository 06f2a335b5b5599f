"""The report of a corpus with no labels."""

import numpy as np

from dechaff.cleaning.coverage import documents_of
from dechaff.cleaning.queue.boilerplate import Boilerplate
from dechaff.learn.dataset import Dataset
from dechaff.learn.evaluation import removals
from dechaff.learn.evaluation.report import Leftover, Removals
from dechaff.reports.inventory import Inventory, Repeats
from dechaff.services.corpus.snapshot import Snapshot
from dechaff.services.training.datasets import describe_item
from dechaff.util.plural import counted

LARGEST = 10


def take_inventory(snapshot: Snapshot, data: Dataset, boilerplate: Boilerplate) -> Inventory:
    removed, repeats = removals.removed(data), _repeats(snapshot, boilerplate)
    return Inventory(
        finding=_finding(removed, repeats),
        notes=["No document has a label, so no model was trained."],
        repeats=repeats,
        removed=removed,
        decisions=[removals.describe(decision) for decision in data.decisions],
        leak_used=data.leak_used,
        model="none",
        options={},
        recipe="none",
        settings={},
        transductive=False,
        folds=0,
        split="none",
        metric="accuracy",
        multilabel=False,
        labels=[],
        conditions={},
        comparisons=[],
        set_aside={},
        left_out={},
        tied_passages=[],
    )


def _repeats(snapshot: Snapshot, boilerplate: Boilerplate) -> Repeats:
    taken = np.flatnonzero(boilerplate.taken)
    owners, homes = boilerplate.owners, documents_of(snapshot.text.bounds, taken)
    tokens = np.bincount(owners)
    largest = [
        Leftover(*describe_item(snapshot, boilerplate, at), len(np.unique(homes[owners == at])), int(tokens[at]))
        for at in np.argsort(-tokens, kind="stable")[:LARGEST].tolist()
        if tokens[at]
    ]
    keepers = snapshot.copies.keepers()
    copies, copies_left = (len(some) - len(np.unique(some)) for some in (keepers, keepers[snapshot.remains]))
    status = snapshot.status
    return Repeats(copies, copies_left, status.items, status.open_items, len(taken), len(np.unique(homes)), largest)


def _finding(removed: Removals, repeats: Repeats) -> str:
    cut = "Nothing has been cut"
    if removed.tokens_removed:
        cut = f"Cleaning has taken {removed.tokens_removed / removed.tokens:.1%} of the text"
    share = repeats.boilerplate_tokens / max(removed.tokens - removed.tokens_removed, 1)
    documents = counted(removed.documents - removed.documents_removed, "document")
    copies = {0: "none is a copy", 1: "1 is a copy"}.get(repeats.copies_left, f"{repeats.copies_left:,} are copies")
    boilerplate = f"{share:.1%} of the text looks like boilerplate" if share else "no boilerplate was found"
    return f"{cut}. Of the {documents}{' left' if removed.documents_removed else ''}, {copies}, and {boilerplate}."
