"""Which document a person labels next, and how far labelling has come. No request here waits for a model."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from sqlalchemy import Connection

from dechaff.learn.drawing import Draw, in_turn
from dechaff.services import rankings
from dechaff.services.documents import cleaned_document, position_of
from dechaff.services.instance import Instance
from dechaff.services.label_counts import counts_in
from dechaff.services.label_keys import Keyed, keyed_labels
from dechaff.services.labelling import MOST_LABELS, allows_several, lease_among
from dechaff.services.policies import policy_of
from dechaff.services.rankings import Accuracy, Ranking
from dechaff.services.view import View, viewing
from dechaff.store import doubles, leases
from dechaff.text.tokenized import Bools, Ints


@dataclass(frozen=True)
class Question:
    id: str
    text: str
    """As cleaned."""
    asked: str


@dataclass(frozen=True)
class Labelling:
    """How far it has come. Counts are of remaining documents."""

    labels: dict[str, int]
    """Every label that can be given, with the documents that have it now."""
    multi: bool
    allows_several: bool
    answered: int
    """The documents that people have labelled, or could not tell."""
    waiting: int
    """The documents that can still be asked, a group of copies being one."""
    accuracy: Accuracy | None
    fitted_on: int | None
    """How many labelled documents the model had at its last fit. None until there is one."""


@dataclass(frozen=True)
class Asking:
    """With no question, `retry_after` is the seconds until another's lease lapses, if any."""

    question: Question | None
    retry_after: int | None
    labelling: Labelling
    keyed: Keyed


@dataclass(frozen=True)
class Pool:
    """A corpus as the choice of documents sees it. Masks are by position."""

    draw: Draw
    usable: Bools
    """Remaining, with some text."""
    answered: Bools
    """Usable, imported without a label, and since labelled or found impossible to tell."""
    drawn: Bools
    waiting: Ints


class _Unlabelled:
    """What of a pool only cleaning changes. It is kept, since giving a label must not cost a pass over the corpus."""

    def __init__(self, view: View, draw: Draw) -> None:
        self.draw, self.changes = draw, view.changes
        self.usable = view.coverage.remains & (view.coverage.sizes > view.coverage.cut)
        self.waiting = draw.waiting(self.usable, view.labelled)
        self.groups = draw.groups[self.waiting]


_unlabelled: WeakKeyDictionary[View, _Unlabelled] = WeakKeyDictionary()


def pool_of(view: View) -> Pool:
    kept, given = _unlabelled.get(view), view.given
    if kept is None or kept.changes != view.changes:
        kept = _unlabelled[view] = _Unlabelled(view, kept.draw if kept else Draw(view.items.copies.keepers()))
    answered, unasked = given.answered & kept.usable & ~view.labelled, np.ones(view.corpus.size, bool)
    unasked[kept.draw.groups[answered]] = False
    return Pool(kept.draw, kept.usable, answered, given.drawn & answered, kept.waiting[unasked.take(kept.groups)])


def next_document(
    instance: Instance, corpus: str, user_id: int, *, fresh: bool = False, prefer: str | None = None
) -> Asking:
    """Lease a document to an annotator, and have the worker fit again if enough has changed.

    It is `prefer` if that is free; else the one they hold, unless `fresh`; else one that awaits a second opinion; else
    the draw's or the model's next, by turns.
    """
    with viewing(instance, corpus, write=True, durable=False) as (view, db):
        pool, ranking = pool_of(view), rankings.load(instance, view.corpus)
        wanted = [] if prefer is None else [position_of(view, db, prefer)]
        if not fresh and (held := leases.document_held_by(db, view.corpus.id, user_id)) is not None:
            wanted.append(held)
        asked: dict[int, str] = {}
        offered = _offered(view, db, user_id, pool, ranking, wanted)
        lease = lease_among(view, db, user_id, (at for at, how in offered if asked.setdefault(at, how)))
        at = lease.position
        question = None if at is None else Question(*cleaned_document(view, db, at), asked[at])
        progress, keyed = _labelling(view, db, user_id, pool, ranking), keyed_labels(view)
        worthwhile = 1 < len(progress.labels) <= MOST_LABELS and bool(len(pool.waiting) or pool.answered.any())
        due = worthwhile and rankings.is_outdated(db, view, ranking, finished=question is None)
    if due:
        rankings.start(instance, corpus)
    return Asking(question, lease.retry_after, progress, keyed)


def _offered(
    view: View, db: Connection, user_id: int, pool: Pool, ranking: Ranking | None, wanted: list[int]
) -> Iterator[tuple[int, str]]:
    """Yield the documents that this person could be asked, best first, each with one of `ASKED`."""
    doubling = policy_of(db, view.corpus.id).double_share
    awaiting = doubles.awaiting(db, view.corpus.id, labels=True) if doubling else []
    others = (first.document for first in awaiting if first.user_id != user_id)
    seconds = {at: view.given.current[at].asked for at in others}
    for at in wanted:
        if at in seconds:
            yield at, seconds[at]
        elif len(places := np.flatnonzero(pool.waiting == at)):
            # It is the draw's next if others hold all that come before it.
            taken = leases.documents_of_others(db, view.corpus.id, user_id, time.time())
            drawn = all(int(earlier) in taken for earlier in pool.waiting[: places[0]])
            yield at, "random" if drawn else "chosen"
    yield from seconds.items()
    counts = (int(np.count_nonzero(mask)) for mask in (pool.answered, pool.drawn))
    yield from in_turn(pool.waiting, ranking.ranked if ranking else [], *counts)


def _labelling(view: View, db: Connection, viewer: int | None, pool: Pool, ranking: Ranking | None) -> Labelling:
    given, remains = view.given, view.coverage.remains
    return Labelling(
        labels=counts_in(view, db, viewer),
        multi=view.labels.multi or given.several > 0,
        allows_several=allows_several(view),
        answered=int(np.count_nonzero(given.answered & remains)),
        waiting=len(pool.waiting),
        accuracy=ranking.accuracy if ranking else None,
        fitted_on=ranking.fitted_on or None if ranking else None,
    )


def labelling(instance: Instance, corpus: str, viewer: int | None = None) -> Labelling:
    with viewing(instance, corpus) as (view, db):
        return _labelling(view, db, viewer, pool_of(view), rankings.load(instance, view.corpus))
