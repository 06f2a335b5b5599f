"""Finding the labels most likely wrong, and reviewing them. The worker fits: no request waits for a model."""

import time
from collections.abc import Container
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from dechaff.services.corpus import corpora, indexing
from dechaff.services.corpus.documents import cleaned_document
from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.instance import Instance
from dechaff.services.jobs import jobs
from dechaff.services.labelling.assign import Keyed, keyed_labels, known_labels, lease_among
from dechaff.services.review.history import last_answer
from dechaff.services.shapes import Decision
from dechaff.services.training.models import proven_encoder
from dechaff.services.view.assigned_labels import SUSPECT
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.store import documents, double_review, leases
from dechaff.store.corpora import Corpus
from dechaff.store.database import Connection
from dechaff.store.decisions import count_changed_since
from dechaff.text.spans import Marks, find_words
from dechaff.util.files import read_checked, write_checked
from dechaff.util.progress import Progress, silent, stage

JOB = "suspects"
_FILE = "suspects"
SHOWN_CHARACTERS = 50_000
_SECONDS_BETWEEN_FITS = 60
KEPT = 2000
"""For review. Finding them again brings the next."""


@dataclass(frozen=True)
class Suspect:
    """A `learn.suspects.Suspect` with its document's id."""

    id: str
    position: int
    labels: list[str]
    suggested: list[str]
    score: float
    disputed: bool
    words: list[str]
    multi: bool

    def shown(self) -> dict[str, Any]:
        """Return its public shape, in which labels are lists only where the corpus is multi-label."""
        label, suggested = (names if self.multi else names[0] for names in (self.labels, self.suggested))
        return {"id": self.id, "label": label, "suggested": suggested, "score": self.score, "words": self.words}


@dataclass(frozen=True)
class SuspectList:
    suspects: list[Suspect] | None
    """Those still to review, in order. None until they have been found."""
    reviewed: int
    decisions_since: int
    """Made or undone since they were found."""
    job: jobs.Job | None
    """The latest."""
    doubted: int = 0
    """How many were found, those since settled included."""
    outdated: bool = False
    """Whether a label has changed since, outside this review."""


@dataclass(frozen=True)
class Case:
    suspect: Suspect
    text: str
    """As cleaned, up to `SHOWN_CHARACTERS`."""
    whole: bool
    marks: Marks
    """The suspect's words in `text`."""


@dataclass(frozen=True)
class Turn:
    """With no case, `retry_after` is the seconds until another's lease lapses, if any."""

    case: Case | None
    retry_after: int | None
    listing: SuspectList
    labels: Keyed
    renamed: int


def start(instance: Instance, corpus: str, user_id: int | None) -> jobs.Job:
    with viewing(instance, corpus) as (view, _):
        arguments = _arguments(view)
    return jobs.enqueue(instance, JOB, view.corpus.name, arguments, user_id)


def _arguments(view: View) -> dict[str, Any]:
    """A job notes which labels it was started for, so that one that failed is tried again when they change."""
    return {"generation": view.corpus.generation, "labels": view.assigned.revised}


def _is_due(view: View, now: SuspectList) -> bool:
    if now.suspects is not None and not now.outdated:
        return False
    if (job := now.job) is None:
        return True
    if job.unfinished or (job.state != "done" and job.arguments == _arguments(view)):
        return False
    return not now.suspects or time.time() > job.created_at + _SECONDS_BETWEEN_FITS


def run_job(instance: Instance, job: jobs.Job, progress: Progress) -> dict[str, Any]:
    find(instance, job.corpus, 0, progress)
    return {}


def save(instance: Instance, corpus: Corpus, revision: int, suspects: list[Suspect]) -> None:
    indexing.save(instance, corpus, _FILE, lambda path: write_checked(path, [revision, suspects]))


def suspect_list(instance: Instance, corpus: str, viewer: int | None = None) -> SuspectList:
    # The job first: if it ends between the two reads, what it found is still shown.
    job = jobs.latest_job(instance, JOB, corpus)
    with viewing(instance, corpus) as (view, db):
        return _suspect_list(instance, view, db, job, viewer)


def next_suspect(
    instance: Instance, corpus: str, user_id: int, *, prefer: str | None = None, skipped: Container[str] = ()
) -> Turn:
    """Lease `prefer`, else the suspect that this person holds, else the first that is free and not `skipped`.

    The worker is set to find them if that has not been done, or tried, with the labels as they are.
    """
    job = jobs.latest_job(instance, JOB, corpus)
    with viewing(instance, corpus, write=True, durable=False) as (view, db):
        now = _suspect_list(instance, view, db, job, user_id)
        held = leases.document_held_by(db, view.corpus.id, user_id)
        offered = {one.position: one for one in now.suspects or () if one.id not in skipped}
        order = sorted(offered, key=lambda at: (offered[at].id != prefer, at != held))
        lease = lease_among(view, db, user_id, order)
        text = "" if lease.position is None else cleaned_document(view, db, lease.position)[1].strip()
        labels, tokenizer, due = keyed_labels(view), view.corpus.tokenizer, _is_due(view, now)
        renamed = view.renames.revision
    if due:
        now = replace(now, job=start(instance, corpus, user_id))
    if lease.position is None:
        return Turn(None, lease.retry_after, now, labels, renamed)
    suspect, shown = offered[lease.position], text[:SHOWN_CHARACTERS]
    case = Case(suspect, shown, shown == text, find_words(shown, suspect.words, tokenizer))
    return Turn(case, None, now, labels, renamed)


def last_review(instance: Instance, corpus: str, user_id: int) -> Decision | None:
    """Return a person's latest verdict on a suspect that is not undone."""
    return last_answer(instance, corpus, user_id, [SUSPECT])


def _suspect_list(
    instance: Instance, view: View, db: Connection, job: jobs.Job | None, viewer: int | None
) -> SuspectList:
    assigned = view.assigned.current
    reviewed = sum(one.asked == SUSPECT for one in assigned.values())
    found = read_checked(indexing.path_of(instance, view.corpus, _FILE))
    # Those from before a rename are about other classes.
    if found is None or found[0] < view.renames.revision:
        return SuspectList(None, reviewed, 0, job)
    revision, stored = found
    hidden = () if viewer is None else set(double_review.withheld_from(db, view.corpus.id, viewer))

    def is_open(one: Suspect) -> bool:
        """A document that two people dispute is settled elsewhere, and a first opinion is not given away."""
        at, imported = one.position, view.labels.of(one.position)
        if at not in assigned:
            return imported == one.labels and not view.assigned.answered[at]
        return (
            assigned[at].labels == one.labels
            and not assigned[at].is_review(imported)
            and assigned[at].decision not in hidden
        )

    listed, known = (Suspect(**one) for one in stored), set(known_labels(view))
    suspects = [
        one
        for one in listed
        if view.coverage.remains[one.position] and is_open(one) and known.issuperset(one.suggested)
    ]
    since = count_changed_since(db, view.corpus.id, revision)
    return SuspectList(suspects, reviewed, since, job, len(stored), view.assigned.revised > revision)


def find(instance: Instance, corpus: str, limit: int | None = None, progress: Progress = silent) -> list[Suspect]:
    """Return the documents that nobody has reviewed, the likeliest wrong label first."""
    from dechaff.learn.suspects import find_suspects
    from dechaff.services.training.datasets import dataset_of

    progress(0, "Reading the corpus")
    snapshot = take_snapshot(instance, corpus)
    reviewed = {at for at, assigned in snapshot.assigned.items() if assigned.is_review(snapshot.labels.of(at))}
    encoder = proven_encoder(instance, corpus)
    ranked = find_suspects(dataset_of(snapshot), sorted(reviewed), stage(progress, 0.05, 0.95), encoder)
    # Those reviewed are kept too, since a review may be undone.
    first = list(islice(ranked, None if limit is None else max(limit, KEPT) + len(reviewed)))
    progress(0.98, "Saving")
    with instance.db.read() as db:
        corpora.require(db, snapshot.corpus)
        rows = documents.fetch(db, snapshot.corpus.id, [one.position for one in first], "name")
    found = [Suspect(id=rows[one.position].name, multi=snapshot.multi, **vars(one)) for one in first]
    doubted = [one for one in found[: KEPT + len(reviewed)] if one.disputed]
    save(instance, snapshot.corpus, snapshot.revision, doubted)
    return [one for one in found if one.position not in reviewed][:limit]
