"""Copies on a card: one group, each member beside the keeper, or all the groups that are safe to reduce."""

from dataclasses import dataclass
from itertools import compress, islice

import numpy as np

from dechaff.cleaning.actions import TAKING, Action
from dechaff.cleaning.effect import Effect
from dechaff.cleaning.rule import Ruling
from dechaff.detect.copies.diff import Side, Spelling, differences
from dechaff.formats.sides import side_of
from dechaff.services.instance import Instance
from dechaff.services.review import effects
from dechaff.services.review.card import looking_at
from dechaff.services.review.decisions import MAX_AT_ONCE
from dechaff.services.review.keeper import are_safe, choose_keeper, exact_copies, rule_on
from dechaff.services.review.queue import free_for
from dechaff.services.review.targets import Target, of_item, to_item
from dechaff.services.shapes import Choice, Item
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.store import documents
from dechaff.store.policies import policy_of
from dechaff.util.arrays import Ints

MAX_MEMBERS = 12
MAX_DIFFERENCES = 6
MAX_EXAMPLES = 8
_MAX_TOKENS = 200_000


@dataclass(frozen=True)
class Member:
    id: str
    labels: list[str]
    fold: str
    """As `side_of` spells it."""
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

    kept, members = Spelling(rows[keeper].text), []
    for at in shown:
        twin = bool(same[at] == same[keeper])
        found = [] if twin else list(islice(differences(kept, Spelling(rows[at].text)), MAX_DIFFERENCES + 1))
        shortened = found[:MAX_DIFFERENCES], bool(found[MAX_DIFFERENCES:])
        members.append(Member(rows[at].name, labels.of(at), side_of(rows[at].fold), twin, *shortened))
    codes, counts = np.unique(labels.codes[holders], return_counts=True)
    return Group(
        members=members,
        size=len(holders),
        exact=bool((same[holders] == same[keeper]).all()),
        labels=[(labels.sets[codes[at]], int(counts[at])) for at in np.argsort(-counts, kind="stable")],
    )


@dataclass(frozen=True)
class SafeGroups:
    """Groups that `keep-one` would take with no second yes. They share one card, and are decided as one batch."""

    ids: list[int]
    exact: int
    """How many of them are of exact copies."""
    documents: int
    examples: list[Item]
    effects: dict[str, Effect]
    """By action: what it would do to them all."""


def safe_groups(instance: Instance, corpus: str, user_id: int, item_id: int) -> SafeGroups | None:
    """Gather the safe groups that this person may decide, largest first. None unless this item is one of several."""
    with viewing(instance, corpus) as (view, db):
        items, free, policy = view.items, free_for(view, db, user_id), policy_of(db, view.corpus.id)

        def safe(item_indices: list[int]) -> list[tuple[Target, Ruling]]:
            # A group that two people decide needs each one's own look.
            groups = [of_item(view, at) for at in item_indices if free[at] and not policy.doubles(int(items.ids[at]))]
            rulings = [rule_on(view, db, Action.KEEP_ONE, group) for group in groups]
            return list(compress(zip(groups, rulings, strict=True), are_safe(view, db, rulings))) if groups else []

        if not safe([view.index_of(item_id)]):
            return None
        copies = np.flatnonzero(free[items.of_kind("copies")])
        found = safe(copies[np.argsort(-items.tallies.gains[copies], kind="stable")][:MAX_AT_ONCE].tolist())
        if len(found) < 2:
            return None
        groups, remains, same = [group for group, _ in found], view.coverage.remains, items.copies.same
        members = [group.holders[remains[group.holders]] for group in groups]
        batches = {
            action: [kept if action == kept.action else effects.ruling_on(view, group, action) for group, kept in found]
            for action in TAKING
        }
        return SafeGroups(
            ids=[group.id for group in groups],
            exact=sum(bool((same[own] == same[own[0]]).all()) for own in members),
            documents=sum(map(len, members)),
            examples=[to_item(view, db, group) for group in groups[:MAX_EXAMPLES]],
            effects={action.value: effects.preview(view, batch) for action, batch in batches.items()},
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
