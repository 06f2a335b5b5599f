"""Which document a person labels next, and how far labelling has come. Only the worker fits a model."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from dechaff.learn.random_sample import Draw, in_turn, refit_after
from dechaff.services.corpus import indexing
from dechaff.services.corpus.documents import cleaned_document, position_of
from dechaff.services.corpus.snapshot import snapshot_of
from dechaff.services.instance import Instance
from dechaff.services.jobs import jobs
from dechaff.services.labelling.assign import MAX_LABELS, Keyed, allows_several, counts_in, keyed_labels, lease_among
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.store import double_review, leases
from dechaff.store.corpora import Corpus
from dechaff.store.database import Connection
from dechaff.store.decisions import count_changed_since
from dechaff.store.policies import policy_of
from dechaff.util.arrays import Bools, Ints
from dechaff.util.files import read_checked, write_checked
from dechaff.util.progress import Progress, silent

_FILE = "ranking"
_RETRY_SECONDS = 60
FEWEST_MEASURED = 10


@dataclass(frozen=True)
class Accuracy:
    """On the random share. Where documents have several labels, all must be right."""

    accuracy: float
    interval: tuple[float, float]
    documents: int


@dataclass(frozen=True)
class Ranking:
    revision: int
    answered: int
    fitted_on: int
    """0 if the labels were too few or all the same."""
    ranked: list[int]
    """Positions, the most useful first."""
    accuracy: Accuracy | None


def start(instance: Instance, corpus: str) -> None:
    """Have the worker fit, unless it is at it or has just failed to."""
    last = jobs.latest_job(instance, jobs.REFIT_JOB, corpus)
    if last is None or last.state == "done" or time.time() > last.created_at + _RETRY_SECONDS:
        jobs.enqueue(instance, jobs.REFIT_JOB, corpus, {}, None)


def run_job(instance: Instance, job: jobs.Job, progress: Progress) -> dict[str, Any]:
    refit(instance, job.corpus, progress)
    return {}


def is_outdated(db: Connection, view: View, ranking: Ranking | None, *, finished: bool) -> bool:
    """Once there is nothing left to ask, or while there is no model, any change is worth a fit."""
    if ranking is None:
        return True
    enough = 1 if finished or not ranking.fitted_on else refit_after(ranking.answered)
    return count_changed_since(db, view.corpus.id, ranking.revision) >= enough


def save(instance: Instance, corpus: Corpus, ranking: Ranking) -> None:
    indexing.save(instance, corpus, _FILE, lambda path: write_checked(path, ranking))


def load(instance: Instance, corpus: Corpus) -> Ranking | None:
    """Return None where there is no ranking, or a damaged one."""
    if (stored := read_checked(indexing.path_of(instance, corpus, _FILE))) is None:
        return None
    return Ranking(**stored | {"accuracy": stored["accuracy"] and Accuracy(**stored["accuracy"])})


def _current(instance: Instance, view: View) -> Ranking | None:
    """One from before a rename is about other classes."""
    ranking = load(instance, view.corpus)
    return ranking if ranking and ranking.revision >= view.renames.revision else None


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
    renamed: int
    """It rises whenever labels are renamed, or that is undone."""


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
    """What of a pool only cleaning and renaming change. Giving a label must not cost a pass over the corpus."""

    def __init__(self, view: View, draw: Draw) -> None:
        self.draw, self.changes = draw, (view.changes, view.renames)
        self.usable = view.coverage.remains & (view.coverage.sizes > view.coverage.cut)
        self.waiting = draw.waiting(self.usable, view.labelled)
        self.groups = draw.groups[self.waiting]


_unlabelled: WeakKeyDictionary[View, _Unlabelled] = WeakKeyDictionary()


def pool_of(view: View) -> Pool:
    kept, assigned = _unlabelled.get(view), view.assigned
    if kept is None or kept.changes != (view.changes, view.renames):
        kept = _unlabelled[view] = _Unlabelled(view, kept.draw if kept else Draw(view.items.copies.keepers()))
    answered, unasked = assigned.answered & kept.usable & ~view.labelled, np.ones(view.corpus.size, bool)
    unasked[kept.draw.groups[answered]] = False
    return Pool(kept.draw, kept.usable, answered, assigned.drawn & answered, kept.waiting[unasked.take(kept.groups)])


def next_document(
    instance: Instance, corpus: str, user_id: int, *, fresh: bool = False, prefer: str | None = None
) -> Asking:
    """Lease a document to an annotator, and have the worker fit again if enough has changed.

    It is `prefer` if that is free; else the one they hold, unless `fresh`; else one that awaits a second opinion; else
    the draw's or the model's next, by turns.
    """
    with viewing(instance, corpus, write=True, durable=False) as (view, db):
        pool, ranking = pool_of(view), _current(instance, view)
        wanted = [] if prefer is None else [position_of(view, db, prefer)]
        if not fresh and (held := leases.document_held_by(db, view.corpus.id, user_id)) is not None:
            wanted.append(held)
        asked: dict[int, str] = {}
        offered = _offered(view, db, user_id, pool, ranking, wanted)
        lease = lease_among(view, db, user_id, (at for at, how in offered if asked.setdefault(at, how)))
        at = lease.position
        question = None if at is None else Question(*cleaned_document(view, db, at), asked[at])
        progress, keyed = _labelling(view, db, user_id, pool, ranking), keyed_labels(view)
        worthwhile = 1 < len(progress.labels) <= MAX_LABELS and bool(len(pool.waiting) or pool.answered.any())
        due = worthwhile and is_outdated(db, view, ranking, finished=question is None)
    if due:
        start(instance, corpus)
    return Asking(question, lease.retry_after, progress, keyed)


def _offered(
    view: View, db: Connection, user_id: int, pool: Pool, ranking: Ranking | None, wanted: list[int]
) -> Iterator[tuple[int, str]]:
    """Yield the documents that this person could be asked, best first, each with one of `ASKED`."""
    doubling = policy_of(db, view.corpus.id).double_share
    awaiting = double_review.awaiting(db, view.corpus.id, labels=True) if doubling else []
    others = (first.document for first in awaiting if first.user_id != user_id)
    seconds = {at: view.assigned.current[at].asked for at in others}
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
    assigned, remains = view.assigned, view.coverage.remains
    return Labelling(
        labels=counts_in(view, db, viewer),
        multi=view.labels.multi or assigned.several > 0,
        allows_several=allows_several(view),
        answered=int(np.count_nonzero(assigned.answered & remains)),
        waiting=len(pool.waiting),
        accuracy=ranking.accuracy if ranking else None,
        fitted_on=ranking.fitted_on or None if ranking else None,
        renamed=view.renames.revision,
    )


def labelling(instance: Instance, corpus: str, viewer: int | None = None) -> Labelling:
    with viewing(instance, corpus) as (view, db):
        return _labelling(view, db, viewer, pool_of(view), _current(instance, view))


def refit(instance: Instance, corpus: str, progress: Progress = silent) -> Ranking:
    from dechaff.learn.active import Asker, affordable
    from dechaff.learn.evaluation.metrics import summarise

    progress(0, "Reading the labels")
    with viewing(instance, corpus) as (view, db):
        snapshot, pool = snapshot_of(instance, view, db), pool_of(view)
    labels, answered = snapshot.current_labels(), int(np.count_nonzero(pool.answered))
    labelled = pool.usable & np.array([bool(names) for names in labels], bool)
    sample = pool.draw.sample(pool.answered & labelled, pool.drawn, pool.waiting)
    known, candidates = affordable(np.flatnonzero(labelled), pool.answered, pool.waiting, answered)
    sample = sample[np.isin(sample, known)]

    text = snapshot.text.without(snapshot.noise) if snapshot.noise.any() else snapshot.text
    asker = Asker(text, np.union1d(known, candidates), labels, multi=snapshot.multi)
    progress(0.3, "Choosing documents")
    ranked, accuracy = asker.rank(known, candidates, sample[pool.drawn[sample]]), None
    if ranked is not None and len(sample) >= FEWEST_MEASURED:
        progress(0.5, "Measuring accuracy")
        figures = summarise(asker.cross_validate(known, sample, pool.draw.groups))
        accuracy = Accuracy(figures["accuracy"], tuple(figures["interval"]), len(sample))
    ranking = Ranking(snapshot.revision, answered, 0 if ranked is None else len(known), ranked or [], accuracy)
    progress(1, "Saving")
    save(instance, snapshot.corpus, ranking)
    return ranking
