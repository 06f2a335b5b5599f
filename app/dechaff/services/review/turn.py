"""One turn of review: an item's card, with the action that earlier decisions suggest for it."""

from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from dechaff.cleaning.actions import RULE_ACTIONS, Action
from dechaff.cleaning.kinds import kind_named
from dechaff.cleaning.queue.hints import FEWEST, Described, Describer, Hint, hint
from dechaff.cleaning.resolve import ResolvedDecision
from dechaff.services.corpus.status import status
from dechaff.services.instance import Instance
from dechaff.services.review.card import context
from dechaff.services.review.copy_diff import Group, SafeGroups, compare, safe_groups
from dechaff.services.review.history import last_decision
from dechaff.services.review.progress import Prospect, prospect
from dechaff.services.review.queue import lease_next
from dechaff.services.shapes import Choice, Context, Decision, Offer, Status
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.store.database import Connection
from dechaff.store.policies import policy_of
from dechaff.text.spans import without_stray_punctuation
from dechaff.util.arrays import Ints

REMEMBERED = 500
"""How many of the latest decisions on each kind of item are learnt from."""
SPELLINGS = 6

_CODES = {action: code for code, action in enumerate(RULE_ACTIONS)}


@dataclass(frozen=True)
class Suggestion:
    action: str
    reason: str


class _Memory:
    """Decided items, each described once."""

    def __init__(self, view: View) -> None:
        self.describer = Describer(view.text)
        self._kinds: dict[str, tuple[list[int], Described]] = {}

    def recall(self, view: View, kind: str, ids: list[int], item_index: int) -> tuple[Described, Described]:
        """Describe these decisions, and an item. Each call to the describer costs more than an item in it does."""
        known, described = self._kinds.get(kind, ([], None))
        rows = {n: row for row, n in enumerate(known)}
        new = [n for n in ids if n not in rows]
        added = self.describer.describe([*(_spans(view, view.active[n]) for n in new), view.items.spans(item_index)])
        described = added if described is None else described.followed_by(added)
        rows |= {n: row for row, n in enumerate(new, len(known))}
        self._kinds[kind] = ids, described.take(np.array([rows[n] for n in ids]))
        return self._kinds[kind][1], added.take(np.array([-1]))


_memories: WeakKeyDictionary[View, _Memory] = WeakKeyDictionary()


def _spans(view: View, placed: ResolvedDecision) -> tuple[Ints, Ints]:
    return (placed.ruling.starts, placed.ruling.stops) if placed.closes is None else view.items.spans(placed.closes)


def _examples(view: View, kind: str, item_index: int) -> list[int]:
    ids = []
    for n in sorted(view.active, reverse=True):
        placed = view.active[n]
        usable = placed.kind == kind and placed.ruling.action in _CODES and placed.closes != item_index
        if usable and (placed.closes is not None or len(placed.ruling.starts)):
            ids.append(n)
            if len(ids) == REMEMBERED:
                break
    return ids[::-1]


def _is_doubled(view: View, db: Connection, item_id: int) -> bool:
    """Tell whether two people decide an item: it is drawn now, or was when it got its first opinion."""
    return policy_of(db, view.corpus.id).doubles(item_id) or view.awaiting_on(db, item_id) is not None


def suggest(instance: Instance, corpus: str, item_id: int) -> Suggestion | None:
    """Return None when unsure, and for an item that two people decide, whose opinions must be their own."""
    with viewing(instance, corpus) as (view, db):
        return None if _is_doubled(view, db, item_id) else _suggestion(view, item_id)


def _suggestion(view: View, item_id: int) -> Suggestion | None:
    item_index = view.items.find(item_id)
    if item_index is None or len(ids := _examples(view, kind := view.items.kind(item_index), item_index)) < FEWEST:
        return None
    memory = _memories.get(view) or _memories.setdefault(view, _Memory(view))
    decided, item = memory.recall(view, kind, ids, item_index)
    actions = np.array([_CODES[view.active[n].ruling.action] for n in ids])
    traits = decided.traits(view.coverage.noise, actions == _CODES[Action.NOISE])
    (own,) = item.traits(view.coverage.noise, np.zeros(1, bool))
    found = hint(own, traits, memory.describer.likeness(item.words[0], decided.words), actions)
    return Suggestion(RULE_ACTIONS[found.action], _reason(found, kind)) if found else None


def _reason(found: Hint, kind: str) -> str:
    count = f"all {found.total}" if found.agreeing == found.total else f"{found.agreeing} of {found.total}"
    shared = f" that, like this one, {' and '.join(found.shared)}" if found.shared else ""
    return f"Chosen for {count} recent {kind_named(kind).plural}{shared}."


@dataclass(frozen=True)
class Spelling:
    text: str
    label: str
    """The commonest among its documents."""
    with_label: int
    documents: int


def _spellings(view: View, item_id: int) -> list[Spelling]:
    """Return the commonest of a short pattern. They show its tie to the labels, which its documents together hide."""
    if (item_index := view.items.find(item_id)) is None or item_index not in view.items.short:
        return []
    found, (variants, documents), shown = view.variants, view.variants.holders, []
    counts = np.bincount(variants[found.items[variants] == item_index])
    for variant in np.argsort(-counts, kind="stable")[:SPELLINGS].tolist():
        if counts[variant] and (labels := view.current_labels.count(documents[variants == variant])):
            label = max(labels, key=labels.__getitem__)
            shown.append(Spelling(found.spellings[variant], label, labels[label], int(counts[variant])))
    return sorted(shown, key=lambda spelling: spelling.text)


@dataclass(frozen=True)
class Turn:
    context: Context
    adjustable: bool
    """Whether it has a choice of extents. One that two people decide has none: they must judge the same text."""
    trimmed: tuple[int, int] | None
    """The passage's tokens less its stray punctuation, if it has any."""
    suggestion: Suggestion | None
    copies: Group | None
    """For a group of copies: its members beside the keeper."""
    spellings: list[Spelling]
    safe: SafeGroups | None = None
    """If it is one of several safe groups: those, which then share the card and its actions."""


@dataclass(frozen=True)
class Stage:
    """All that changes on the review page from one item to the next."""

    choice: Choice | None
    turn: Turn | None
    offer: Offer | None
    """Why there is no item, if there is none."""
    status: Status
    prospect: Prospect
    last: Decision | None
    """This person's latest decision, which one key undoes."""


def next_stage(
    instance: Instance, corpus: str, user_id: int, order: str, *, fresh: bool, prefer: int | None, kind: str | None
) -> Stage:
    """Lease the next item, as `lease_next` does, and show it."""
    with viewing(instance, corpus, write=True, durable=False):
        leased = lease_next(instance, corpus, user_id, order, fresh=fresh, prefer=prefer, kind=kind)
        if isinstance(leased, Offer):
            return stage(instance, corpus, user_id, None, leased)
        shown = stage(instance, corpus, user_id, Choice(leased))
        # Whoever asks for copies, or follows a link to one group, wants to look at each.
        gathers = order == "gain" and kind is None and not (fresh and prefer)
        if gathers and shown.turn and shown.turn.copies:
            return replace(shown, turn=_with_safe_groups(instance, corpus, user_id, shown.turn))
        return shown


def _with_safe_groups(instance: Instance, corpus: str, user_id: int, single: Turn) -> Turn:
    if (safe := safe_groups(instance, corpus, user_id, single.context.item.id)) is None:
        return single
    whole = replace(single.context, item=replace(single.context.item, documents=safe.documents), effects=safe.effects)
    return replace(single, context=whole, suggestion=None, safe=safe)


def stage(instance: Instance, corpus: str, user_id: int, choice: Choice | None, offer: Offer | None = None) -> Stage:
    with viewing(instance, corpus):
        shown = turn(instance, corpus, choice) if choice else None
        last = last_decision(instance, corpus, user_id)
        return Stage(choice, shown, offer, status(instance, corpus), prospect(instance, corpus), last)


def turn(instance: Instance, corpus: str, choice: Choice) -> Turn:
    with viewing(instance, corpus) as (view, db):
        found, item = context(instance, corpus, choice), choice.item
        doubled = item is not None and _is_doubled(view, db, item)
        adjustable = len(kind_named(found.item.kind).extents) > 1 and not doubled
        if adjustable and choice.extent is None and found.extent != (likeliest := found.item.extents[0]):
            found = context(instance, corpus, replace(choice, extent=likeliest))
        movable = adjustable and found.item.kind == "passage"
        trimmed = without_stray_punctuation(view.text, *found.tokens) if movable else found.tokens
        suggestion = None if item is None or doubled else _suggestion(view, item)
        copies = compare(instance, corpus, found.item.id) if found.item.kind == "copies" else None
        spellings = _spellings(view, found.item.id)
    return Turn(found, adjustable, None if trimmed == found.tokens else trimmed, suggestion, copies, spellings)
