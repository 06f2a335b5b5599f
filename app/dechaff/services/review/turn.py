"""One turn of review: an item's card, with the action that earlier decisions suggest for it."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from dechaff.cleaning.queue.hints import FEWEST, Described, Describer, Hint, hint
from dechaff.cleaning.resolve import ResolvedDecision
from dechaff.services.corpus.view import View, viewing
from dechaff.services.instance import Instance
from dechaff.services.review.card import context
from dechaff.services.review.policies import is_doubled
from dechaff.services.shapes import ACTIONS, Choice, Context
from dechaff.text.spans import without_stray_punctuation
from dechaff.util.arrays import Ints

REMEMBERED = 500
"""How many of the latest decisions on each kind of item are learnt from."""

_CODES = {action: code for code, action in enumerate(ACTIONS) if action != "skip"}
_NOUNS = {"passage": "passages", "copies": "groups of copies", "region": "regions"}


@dataclass(frozen=True)
class Suggestion:
    action: str
    reason: str


class _Memory:
    """Decided items, each described once."""

    def __init__(self, view: View) -> None:
        self.describer = Describer(view.text)
        self._kinds: dict[str, tuple[list[int], Described]] = {}

    def recall(self, view: View, kind: str, ids: list[int]) -> Described:
        known, described = self._kinds.get(kind, ([], None))
        rows = {n: row for row, n in enumerate(known)}
        new = [n for n in ids if n not in rows]
        if new or described is None:
            added = self.describer.describe([_spans(view, view.active[n]) for n in new])
            described = added if described is None else described.followed_by(added)
            rows |= {n: row for row, n in enumerate(new, len(known))}
        described = described.take(np.array([rows[n] for n in ids]))
        self._kinds[kind] = ids, described
        return described


_memories: WeakKeyDictionary[View, _Memory] = WeakKeyDictionary()


def _spans(view: View, placed: ResolvedDecision) -> tuple[Ints, Ints]:
    return (placed.ruling.starts, placed.ruling.stops) if placed.closes is None else view.items.spans(placed.closes)


def _examples(view: View, kind: str, rank: int) -> list[int]:
    ids = []
    for n in sorted(view.active, reverse=True):
        placed = view.active[n]
        usable = placed.kind == kind and placed.ruling.action in _CODES and placed.closes != rank
        if usable and (placed.closes is not None or len(placed.ruling.starts)):
            ids.append(n)
            if len(ids) == REMEMBERED:
                break
    return ids[::-1]


def suggest(instance: Instance, corpus: str, item_id: int) -> Suggestion | None:
    """Return None when unsure, and for an item that two people decide, whose opinions must be their own."""
    with viewing(instance, corpus) as (view, db):
        rank = view.items.find(item_id)
        if rank is None or len(ids := _examples(view, kind := view.items.kind(rank), rank)) < FEWEST:
            return None
        if is_doubled(db, view.corpus.id, item_id):
            return None
        memory = _memories.get(view) or _memories.setdefault(view, _Memory(view))
        decided, item = memory.recall(view, kind, ids), memory.describer.describe([view.items.spans(rank)])
        actions = np.array([_CODES[view.active[n].ruling.action] for n in ids])
        traits = decided.traits(view.coverage.noise, actions == _CODES["noise"])
        (own,) = item.traits(view.coverage.noise, np.zeros(1, bool))
    found = hint(own, traits, memory.describer.likeness(item.words[0], decided.words), actions)
    return Suggestion(ACTIONS[found.action], _reason(found, kind)) if found else None


def _reason(found: Hint, kind: str) -> str:
    count = f"all {found.total}" if found.agreeing == found.total else f"{found.agreeing} of {found.total}"
    shared = f" that, like this one, {' and '.join(found.shared)}" if found.shared else ""
    return f"Chosen for {count} recent {_NOUNS[kind]}{shared}."


@dataclass(frozen=True)
class Turn:
    context: Context
    adjustable: bool
    """Only a passage is, and not one that two people decide: they must judge the same text."""
    trimmed: tuple[int, int] | None
    """The passage's tokens less its stray punctuation, if it has any."""
    suggestion: Suggestion | None


def turn(instance: Instance, corpus: str, choice: Choice) -> Turn:
    found, item = context(instance, corpus, choice), choice.item
    with viewing(instance, corpus) as (view, db):
        doubled = item is not None and is_doubled(db, view.corpus.id, item)
        adjustable = found.item.kind == "passage" and not doubled
        trimmed = without_stray_punctuation(view.text, *found.tokens) if adjustable else found.tokens
    suggestion = None if item is None else suggest(instance, corpus, item)
    return Turn(found, adjustable, None if trimmed == found.tokens else trimmed, suggestion)
