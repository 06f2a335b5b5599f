"""How far the cleaning of a corpus has come. A list of corpora takes its figures from disk, and loads no view."""

from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version

import numpy as np

from dechaff.errors import NotFoundError
from dechaff.services.corpus import indexing
from dechaff.services.corpus.corpora import get_corpus
from dechaff.services.instance import Instance
from dechaff.services.labelling.assign import counts_in
from dechaff.services.shapes import Status
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.store import corpora as corpus_table
from dechaff.store.corpora import Corpus
from dechaff.store.decisions import renames_of
from dechaff.store.index_files import Labels
from dechaff.util.checked_folder import DamagedFolderError
from dechaff.util.files import read_checked, write_checked

_FILE = f"overview-{version('dechaff')}"
"""Another version may count otherwise."""


def status_of(view: View) -> Status:
    return Status(
        documents=view.corpus.size,
        documents_removed=view.corpus.size - int(np.count_nonzero(view.coverage.remains)),
        tokens=len(view.text.tokens),
        tokens_removed=view.coverage.tokens_removed,
        labels=dict(view.label_counts),
        items=len(view.items) - len(view.items.short),
        open_items=int(np.count_nonzero(view.open())),
        decisions=len(view.active),
    )


def status(instance: Instance, corpus: str) -> Status:
    with viewing(instance, corpus) as (view, _):
        return status_of(view)


def assigned_label_counts(instance: Instance, corpus: str) -> dict[str, int]:
    """Count the labels that people have given. Those of a `Status` are the imported ones."""
    with viewing(instance, corpus) as (view, _):
        return dict(+view.assigned.counts)


def has_unlabelled(instance: Instance, corpus: str) -> bool:
    """Tell whether a document's imported label is missing or dropped. Every page asks, so this waits for no view."""
    found = get_corpus(instance, corpus)
    with instance.db.read() as db:
        renames = renames_of(db, found.id)
    try:
        return not all(map(renames.of, indexing.index_folder(instance, found).open().load_part(Labels).sets))
    except (DamagedFolderError, IndexError, TypeError):  # The next view to be loaded repairs the index.
        return True


@dataclass(frozen=True)
class Overview:
    revision: int
    tokens: int
    tokens_removed: int
    open_items: int
    labels: int


def overviews(instance: Instance, corpora: list[Corpus]) -> list[tuple[Corpus, Overview]]:
    """Return each corpus with its current figures, less any that was deleted or renamed meanwhile."""
    with instance.db.read() as db:
        revisions = [corpus_table.revision(db, corpus.id) for corpus in corpora]
    found = []
    for corpus, revision in zip(corpora, revisions, strict=True):
        stored = read_checked(indexing.path_of(instance, corpus, _FILE))
        with suppress(NotFoundError):
            current = stored is not None and stored["revision"] == revision
            found.append((corpus, Overview(**stored) if current else _recount(instance, corpus.name)))
    return found


def _recount(instance: Instance, name: str) -> Overview:
    with viewing(instance, name) as (view, db):
        status, labels = status_of(view), counts_in(view, db, None)
        overview = Overview(view.revision, status.tokens, status.tokens_removed, status.open_items, len(labels))
    # Not `indexing.save`, which would wait for an import to end. These are only numbers, and a full disk may keep none.
    if (path := indexing.path_of(instance, view.corpus, _FILE)).parent.exists():
        with suppress(OSError):
            write_checked(path, overview)
    return overview
