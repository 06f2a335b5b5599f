"""Finds the documents whose label is most likely wrong, and keeps the first of them for review."""

from itertools import islice

from dechaff.learn.suspects import find_suspects
from dechaff.progress import Progress, silent, stage
from dechaff.services import corpora, suspects
from dechaff.services.datasets import dataset_of
from dechaff.services.instance import Instance
from dechaff.services.snapshot import take_snapshot
from dechaff.services.suspects import Listed
from dechaff.store import documents

KEPT = 2000
"""For review. Finding them again brings the next."""


def find(instance: Instance, corpus: str, limit: int | None = None, progress: Progress = silent) -> list[Listed]:
    """Return the documents that nobody has reviewed, the likeliest wrong label first."""
    progress(0, "Reading the corpus")
    snapshot = take_snapshot(instance, corpus)
    reviewed = {at for at, given in snapshot.given.items() if given.is_review(snapshot.labels.of(at))}
    ranked = find_suspects(dataset_of(snapshot), sorted(reviewed), stage(progress, 0.05, 0.95))
    # Those reviewed are kept too, since a review may be undone.
    first = list(islice(ranked, None if limit is None else max(limit, KEPT) + len(reviewed)))
    progress(0.98, "Saving")
    with instance.db.read() as db:
        corpora.require(db, snapshot.corpus)
        rows = documents.fetch(db, snapshot.corpus.id, [one.position for one in first], "name")
    found = [Listed(id=rows[one.position].name, multi=snapshot.multi, **vars(one)) for one in first]
    doubted = [one for one in found[: KEPT + len(reviewed)] if one.disputed]
    suspects.save(instance, snapshot.corpus, snapshot.revision, doubted)
    return [one for one in found if one.position not in reviewed][:limit]
