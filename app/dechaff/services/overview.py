"""The few figures that stand beside each corpus in a list. They are kept on disk, so that a list loads no view."""

from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version

from sqlalchemy import func, select

from dechaff.errors import NotFoundError
from dechaff.files import read_checked, write_checked
from dechaff.services import derived
from dechaff.services.corpora import Corpus
from dechaff.services.instance import Instance
from dechaff.services.label_counts import counts_in
from dechaff.services.status import status_of
from dechaff.services.view import viewing
from dechaff.store.tables import switches

_FILE = f"overview-{version('dechaff')}"
"""Another version may count otherwise."""


@dataclass(frozen=True)
class Overview:
    revision: int
    tokens: int
    tokens_removed: int
    open_items: int
    labels: int


def overviews(instance: Instance, corpora: list[Corpus]) -> list[tuple[Corpus, Overview]]:
    """Return each corpus with its current figures, less any that was deleted or renamed meanwhile."""
    latest = select(func.coalesce(func.max(switches.c.id), 0))
    with instance.db.read() as db:
        revisions = [db.scalar(latest.where(switches.c.corpus_id == corpus.id)) for corpus in corpora]
    found = []
    for corpus, revision in zip(corpora, revisions, strict=True):
        stored = read_checked(derived.path_of(instance, corpus, _FILE))
        with suppress(NotFoundError):
            current = stored is not None and stored["revision"] == revision
            found.append((corpus, Overview(**stored) if current else _recount(instance, corpus.name)))
    return found


def _recount(instance: Instance, name: str) -> Overview:
    with viewing(instance, name) as (view, db):
        status, labels = status_of(view), counts_in(view, db, None)
        overview = Overview(view.revision, status.tokens, status.tokens_removed, status.open_items, len(labels))
    # Not `derived.save`, which would wait for an import to end. These are only numbers, and a full disk may keep none.
    if (path := derived.path_of(instance, view.corpus, _FILE)).parent.exists():
        with suppress(OSError):
            write_checked(path, overview)
    return overview
