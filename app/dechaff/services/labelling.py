"""Giving a document its labels, and leasing a document for that. A label is a decision, and is undone like one."""

import math
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from sqlalchemy import Connection

from dechaff.errors import ConflictError, InputError, check_choice
from dechaff.services.deciding import record
from dechaff.services.documents import labels_of, position_of
from dechaff.services.given import SUSPECT
from dechaff.services.instance import Instance
from dechaff.services.policies import policy_of
from dechaff.services.shapes import ASKED, Receipt
from dechaff.services.view import View
from dechaff.store import documents, doubles, leases
from dechaff.store.decisions import New
from dechaff.text.standard import fold

LONGEST_LABEL = 200
MOST_LABELS = 1000
_OPENING = 200
_FEW = 30
_GOLDEN = 0x9E3779B97F4A7C15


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
    user_id: int | None = None,
    key: str | None = None,
) -> Receipt:
    """Give the document with this id these labels in place of those it has. None at all means "cannot tell".

    `was` are the labels that the person saw on it. If it has others by now, the answer is refused.
    """
    check_choice("way of asking", asked, ASKED)

    def make(view: View, db: Connection) -> list[New]:
        at = position_of(view, db, document)
        names = _spelt(view, labels)
        leases.release_document(db, view.corpus.id, user_id, at)
        first = doubles.awaiting_label(db, view.corpus.id, at)
        second = first.first if first and user_id not in (None, first.user_id) else None
        outdated = was is not None and set(was) != set(labels_of(view, db, [at], user_id)[at][0])
        if outdated or (second is None and _settled(view, at, asked, user_id)):
            raise ConflictError(f"{document} has been labelled meanwhile.")
        # Multiplying by the golden ratio spreads the documents that two people label evenly through the corpus.
        chosen = asked != "free" and policy_of(db, view.corpus.id).doubles((at + 1) * _GOLDEN % (1 << 64) >> 11)
        opening = documents.fetch(db, view.corpus.id, [at], "text")[at].text[:_OPENING]
        new = New.label(at, names, asked, opening)
        return [replace(new, double=user_id is not None and (chosen or first is not None), about=second)]

    return record(instance, corpus, user_id, key, make)


def _settled(view: View, at: int, asked: str, user_id: int | None) -> bool:
    """Tell whether the question that was asked has had its answer."""
    if asked == SUSPECT and (given := view.given.current.get(at)):
        return given.user_id != user_id and given.is_review(view.labels.of(at))
    return asked != "free" and bool(view.given.answered[at])


def imported_labels(view: View) -> list[str]:
    """Return them the commonest first, if they are many."""
    counts = view.label_counts
    return sorted(counts, key=lambda name: -counts[name]) if len(counts) > _FEW else list(counts)


def known_labels(view: View) -> list[str]:
    """Return the labels that some document has now: the imported ones, then those that only people have given."""
    counts = view.given.counts.copy()
    counts.update(view.label_counts)
    # A label that vanished would give a first opinion away.
    counts.subtract(view.labels.count(np.flatnonzero(view.given.holds & ~view.given.doubled)))
    return [name for name in dict.fromkeys([*imported_labels(view), *view.given.ever_used()]) if counts[name]]


def allows_several(view: View) -> bool:
    """A corpus that was imported with one label a document stays so."""
    return view.labels.multi or not any(view.labels.sets)


def _spelt(view: View, labels: Sequence[str]) -> list[str]:
    """As on import, labels that differ only in case or Unicode form are one, spelt as it was first met."""
    if not isinstance(labels, list | tuple) or not all(isinstance(name, str) for name in labels):
        raise InputError("The labels must be a list of names.")
    if len(labels) > MOST_LABELS:
        raise InputError(f"A document can have up to {MOST_LABELS:,} labels.")
    spellings, names = {fold(name): name for name in [*view.label_counts, *known_labels(view)]}, set()
    for name in labels:
        if fold(name) not in spellings:
            name = " ".join(name.split())
            if not 0 < len(name) <= LONGEST_LABEL or any("\ud800" <= letter <= "\udfff" for letter in name):
                raise InputError(f"A label is a name of 1 to {LONGEST_LABEL} characters.")
        names.add(spellings.setdefault(fold(name), name))
    if len(names) > 1 and not allows_several(view):
        raise InputError(f"The documents of {view.corpus.name} have one label each. Give one.")
    return sorted(names)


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
