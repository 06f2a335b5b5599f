"""A group of copies, each beside the one that would be kept."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from dechaff.detect.copies.diff import Side, Spelling, differences
from dechaff.services.instance import Instance
from dechaff.services.review.card import looking_at
from dechaff.services.review.keeper import choose_keeper, exact_copies
from dechaff.services.shapes import Choice
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.store import documents
from dechaff.util.arrays import Ints

MAX_MEMBERS = 12
MAX_DIFFERENCES = 6
_MAX_TOKENS = 200_000


@dataclass(frozen=True)
class Member:
    id: str
    labels: list[str]
    fold: str | None
    exact: bool
    """Whether it has the keeper's text, spacing aside."""
    differences: list[tuple[Side, Side]]
    """The first few: the keeper's side, then its own."""
    more_differences: bool


@dataclass(frozen=True)
class Group:
    members: list[Member]
    """Some of the remaining ones, the keeper first."""
    size: int
    exact: bool
    labels: list[tuple[list[str], int]]
    """Each set of labels with its number of members, commonest first."""
    exact_groups: int
    exact_documents: int
    """In the whole corpus: the sets of remaining documents with one text, and how many documents they hold."""

    @property
    def conflicting(self) -> bool:
        return sum(1 for names, _ in self.labels if names) > 1


def compare(instance: Instance, corpus: str, item_id: int) -> Group:
    with looking_at(instance, corpus, Choice(item_id)) as (view, db, whole):
        holders = view.holders(whole.remaining(view).starts)
        keeper = choose_keeper(view, db, whole) if view.coverage.remains[holders].any() else int(holders[0])
        shown = _varied(view, holders, keeper).tolist()
        rows = documents.fetch(db, view.corpus.id, shown, "name", "fold", "text")
        # A first opinion on a label must not reach whoever may give the second.
        labels = view.labels if view.assigned.doubled[holders].any() else view.current_labels
        same = view.items.copies.same
        exact, exact_groups = exact_copies(view)

    kept, members = Spelling(rows[keeper].text), []
    for at in shown:
        twin = bool(same[at] == same[keeper])
        found = [] if twin else list(islice(differences(kept, Spelling(rows[at].text)), MAX_DIFFERENCES + 1))
        shortened = found[:MAX_DIFFERENCES], bool(found[MAX_DIFFERENCES:])
        members.append(Member(rows[at].name, labels.of(at), rows[at].fold, twin, *shortened))
    codes, counts = np.unique(labels.codes[holders], return_counts=True)
    return Group(
        members=members,
        size=len(holders),
        exact=bool((same[holders] == same[keeper]).all()),
        labels=[(labels.sets[codes[at]], int(counts[at])) for at in np.argsort(-counts, kind="stable")],
        exact_groups=exact_groups,
        exact_documents=int(exact.sum()),
    )


def count_exact_groups(instance: Instance, corpus: str) -> int:
    with viewing(instance, corpus) as (view, _):
        return exact_copies(view)[1]


def _varied(view: View, holders: Ints, keeper: int) -> Ints:
    """Choose the keeper, then one member for each other set of labels, then one for each other text, then any."""
    holders = np.append(keeper, holders[holders != keeper])
    novelty = np.zeros(len(holders), np.int64)
    novelty[np.unique(view.current_labels.codes[holders], return_index=True)[1]] += 2
    novelty[np.unique(view.items.copies.same[holders], return_index=True)[1]] += 1
    most = np.clip(_MAX_TOKENS // view.coverage.sizes[keeper], 2, MAX_MEMBERS)
    return holders[np.argsort(-novelty, kind="stable")[:most]]
