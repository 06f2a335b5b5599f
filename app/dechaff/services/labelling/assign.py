"""Assigning a document its labels, with their counts and keys. A label is a decision, and is undone like one."""

import math
import re
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dechaff.errors import ConflictError, InputError, check_choice
from dechaff.services.corpus.documents import labels_of, position_of
from dechaff.services.instance import Instance
from dechaff.services.review.decisions import record, sent_before
from dechaff.services.shapes import ASKED, Receipt
from dechaff.services.view.assigned_labels import SUSPECT
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.store import documents, double_review, leases
from dechaff.store.database import Connection
from dechaff.store.decisions import NewDecision
from dechaff.store.policies import policy_of
from dechaff.text.standard import fold

LONGEST_LABEL = 200
MAX_LABELS = 1000
_OPENING = 200
_FEW = 30
_GOLDEN = 0x9E3779B97F4A7C15
LETTERS = "abcdefhijklnopqrtvwxyz"
"""G, M, S and U belong to the page."""
KEYS = "1234567890" + LETTERS

Keyed = list[tuple[str, str | None]]
"""Labels in the order of their buttons, each with its key if it has one."""


@dataclass(frozen=True)
class Lease:
    """With no document, `retry_after` is the seconds until another's lease lapses, if any."""

    position: int | None
    retry_after: int | None = None


def give_label(
    instance: Instance,
    corpus: str,
    document: str,
    labels: Sequence[str],
    *,
    asked: str,
    was: Sequence[str] | None = None,
    renamed: int | None = None,
    user_id: int | None = None,
    key: str | None = None,
) -> Receipt:
    """Give the document with this id these labels in place of those it has. None at all means "cannot tell".

    `was` are the labels that the person saw on it. If it has others by now, the answer is refused.
    """
    check_choice("way of asking", asked, ASKED)
    with viewing(instance, corpus, write=True) as (view, db):
        if receipt := sent_before(view, db, user_id, key):
            return receipt
        check_names_current(view, renamed)
        at = position_of(view, db, document)
        names = _spelt(view, labels)
        leases.release_document(db, view.corpus.id, user_id, at)
        first = double_review.awaiting_label(db, view.corpus.id, at)
        second = first.first if first and user_id not in (None, first.user_id) else None
        outdated = was is not None and set(was) != set(labels_of(view, db, [at], user_id)[at][0])
        if outdated or (second is None and _settled(view, at, asked, user_id)):
            raise ConflictError(f"{document} has been labelled meanwhile.")
        # Multiplying by the golden ratio spreads the documents that two people label evenly through the corpus.
        chosen = asked != "free" and policy_of(db, view.corpus.id).doubles((at + 1) * _GOLDEN % (1 << 64) >> 11)
        opening = documents.fetch(db, view.corpus.id, [at], "text")[at].text[:_OPENING]
        new = NewDecision.label(at, names, asked, opening)
        return record(
            view,
            db,
            user_id,
            key,
            [replace(new, double=user_id is not None and (chosen or first is not None), about=second)],
        )


def check_names_current(view: View, renamed: int | None) -> None:
    """Refuse names from before a rename. `renamed` is the `Renames.revision` that they were shown with, if known."""
    if renamed not in (None, view.renames.revision):
        raise ConflictError("Labels have been renamed meanwhile. Look at them again.")


def _settled(view: View, at: int, asked: str, user_id: int | None) -> bool:
    """Tell whether the question that was asked has had its answer."""
    if asked == SUSPECT and (assigned := view.assigned.current.get(at)):
        return assigned.user_id != user_id and assigned.is_review(view.labels.of(at))
    return asked != "free" and bool(view.assigned.answered[at])


def imported_labels(view: View) -> list[str]:
    """Return them the commonest first, if they are many."""
    counts = view.label_counts
    return sorted(counts, key=lambda name: -counts[name]) if len(counts) > _FEW else list(counts)


def known_labels(view: View) -> list[str]:
    """Return the labels that some document has now: the imported ones, then those that only people have given."""
    counts = view.assigned.counts.copy()
    counts.update(view.label_counts)
    # A label that vanished would give a first opinion away.
    counts.subtract(view.labels.count(np.flatnonzero(view.assigned.holds & ~view.assigned.doubled)))
    return [name for name in dict.fromkeys([*imported_labels(view), *view.assigned.ever_used()]) if counts[name]]


def allows_several(view: View) -> bool:
    """A corpus that was imported with one label a document stays so."""
    return view.labels.multi or not any(view.imported_labels.sets)


def _spelt(view: View, labels: Sequence[str]) -> list[str]:
    """As on import, labels that differ only in case or Unicode form are one, spelt as it was first met."""
    if not isinstance(labels, list | tuple) or not all(isinstance(name, str) for name in labels):
        raise InputError("The labels must be a list of names.")
    if len(labels) > MAX_LABELS:
        raise InputError(f"A document can have up to {MAX_LABELS:,} labels.")
    spellings, names = {fold(name): name for name in [*view.label_counts, *known_labels(view)]}, set()
    for name in labels:
        if fold(name) not in spellings:
            name = checked_name(name)
        names.add(spellings.setdefault(fold(name), name))
    if len(names) > 1 and not allows_several(view):
        raise InputError(f"The documents of {view.corpus.name} have one label each. Give one.")
    return sorted(names)


def checked_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not 0 < len(name) <= LONGEST_LABEL or any("\ud800" <= letter <= "\udfff" for letter in name):
        raise InputError(f"A label is a name of 1 to {LONGEST_LABEL} characters.")
    return name


def lease_among(view: View, db: Connection, user_id: int, positions: Iterable[int]) -> Lease:
    """Lease the first of these documents that remains and that nobody else holds, and read no further."""
    now, waits = time.time(), []
    taken = leases.documents_of_others(db, view.corpus.id, user_id, now)
    leases.release(db, view.corpus.id, user_id)
    for at in map(int, positions):
        if view.coverage.remains[at]:
            if at not in taken:
                leases.take_document(db, view.corpus.id, user_id, at, now)
                return Lease(at)
            waits.append(taken[at] - now)
    return Lease(None, math.ceil(min(waits)) if waits else None)


def counts_in(view: View, db: Connection, viewer: int | None) -> dict[str, int]:
    """A document counts as imported while the viewer may yet be asked for a second opinion on it."""
    assigned = view.assigned
    shown = assigned.holds & view.coverage.remains
    if viewer is not None and (hidden := double_review.withheld_from(db, view.corpus.id, viewer)):
        shown[[at for at, one in assigned.current.items() if one.decision in hidden]] = False
    counts = assigned.counts.copy()
    for at in np.flatnonzero(assigned.holds & ~shown).tolist():
        counts.subtract(assigned.current[at].labels)
    counts.update(view.remaining_label_counts())
    counts.subtract(view.labels.count(np.flatnonzero(shown)))
    return {name: counts[name] for name in known_labels(view)}


def label_counts(instance: Instance, corpus: str, viewer: int | None = None) -> dict[str, int]:
    with viewing(instance, corpus) as (view, db):
        return counts_in(view, db, viewer)


def deal_keys(names: Iterable[str]) -> dict[str, str]:
    """Give each name the first free key. A name that is one digit takes that digit, and no other number gets one."""
    holders: dict[str, str] = {}
    for name in dict.fromkeys(names):
        waiting: str | None = name
        if re.fullmatch("[0-9]", name):
            waiting, holders[name] = holders.get(name), name
        if waiting is not None and len(holders) < len(KEYS):
            usable = LETTERS if re.fullmatch(r"[-+\N{MINUS SIGN}]?[\d.,]+", waiting) else KEYS
            if free := next((key for key in usable if key not in holders), None):
                holders[free] = waiting
    return {name: key for key, name in holders.items()}


def keyed_labels(view: View) -> Keyed:
    """A label that no document has any more is not offered, but its key is kept for it."""
    keys = deal_keys(map(fold, [*imported_labels(view), *view.assigned.ever_used()]))

    def place(label: tuple[str, str | None]) -> int:
        name, key = label
        return -1 if name == "0" else len(KEYS) if key is None else KEYS.index(key)

    return sorted(((name, keys.get(fold(name))) for name in known_labels(view)), key=place)
