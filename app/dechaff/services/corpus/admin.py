"""Looking after corpora: their past imports, renaming, deleting, and clearing away what is no longer needed."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from filelock import BaseFileLock, Timeout

from dechaff.errors import ConflictError
from dechaff.services.corpus import corpora, uploads
from dechaff.services.corpus.indexing import build_lock, index_folder
from dechaff.services.instance import Instance
from dechaff.services.jobs import jobs
from dechaff.services.shapes import COMMAND_LINE
from dechaff.services.training import batch_predict
from dechaff.store import corpora as corpus_table
from dechaff.store import imports, maintenance, reverts
from dechaff.store.database import AnyRow, Connection, DriverError
from dechaff.util.plural import counted

_STOPPING_SECONDS = 20
"""How long a cancelled import is given to stop."""
_READER_SECONDS = 2


@dataclass(frozen=True)
class PastImport:
    id: int
    created_at: float
    user: str
    added: int
    notes: list[str]
    sizes_only: bool
    """It read no document, and only changed `min-length` or `min-count`."""

    @classmethod
    def of(cls, row: AnyRow) -> "PastImport":
        return cls(row.id, row.created_at, row.user or COMMAND_LINE, row.added, row.notes, not row.rows)

    @property
    def title(self) -> str:
        if self.added:
            return counted(self.added, "document")
        return "passage sizes changed" if self.sizes_only else "labels or columns only"


@dataclass(frozen=True)
class PastRevert:
    import_id: int
    created_at: float
    user: str
    removed: int


def past_imports(instance: Instance, name: str) -> list[PastImport]:
    """Return the imports that made a corpus, newest first."""
    with instance.db.read() as db:
        rows = imports.described(db, corpora.find(db, name).id)
    return [PastImport.of(row) for row in rows]


def past_reverts(instance: Instance, name: str) -> list[PastRevert]:
    """Return the imports that were taken back, the last to go first."""
    with instance.db.read() as db:
        rows = reverts.described(db, corpora.find(db, name).id)
    return [
        PastRevert(r.import_id, r.created_at, r.user or COMMAND_LINE, sum(stop - start for start, stop in r.removed))
        for r in rows
    ]


def count_reverts(instance: Instance, name: str) -> int:
    """Count the `past_reverts` in one query, which is quick enough for every request."""
    with instance.db.read() as db:
        return reverts.count(db, name)


@contextmanager
def holding(lock: BaseFileLock, refusal: str, seconds: float = 0) -> Iterator[None]:
    """Hold a lock, or refuse if it does not come free in time."""
    try:
        held = lock.acquire(timeout=seconds)
    except Timeout:
        raise ConflictError(refusal) from None
    with held:
        yield


def _busy(name: str) -> str:
    return f"{name} is being imported into, indexed or retrained. Try again when that has ended."


def rename_corpus(instance: Instance, name: str, new: str) -> None:
    corpora.check_name(new)
    if corpora.get_corpus(instance, name).name == new:
        return
    with (
        holding(build_lock(instance, name), _busy(name)),
        holding(build_lock(instance, new), _busy(new)),
        instance.db.write() as db,
    ):
        corpus = corpora.find(db, name)
        # What a killed first import left is no corpus, but it holds the name.
        corpus_table.drop_unless_ready(db, new)
        corpora.check_free(db, new, but=corpus.id)
        unfinished = {each.corpus for each in jobs.unfinished_jobs(instance)}
        if new in unfinished:
            raise ConflictError(_busy(new))
        # A worker knows its job's corpus by name. With no server there is no worker, and jobs can follow the name.
        with holding(instance.lock("server"), _busy(name)) if name in unfinished else nullcontext():
            corpus_table.rename(db, corpus, new)
    tidy(instance)


def delete_corpus(instance: Instance, name: str, check: Callable[[Connection], object] | None = None) -> list[str]:
    """Erase a corpus with its decisions, reports and jobs. Return a note on each place where its text still stands.

    `check` may refuse at the last moment.
    """
    corpora.get_corpus(instance, name)
    stopping = [job for job in jobs.unfinished_jobs(instance) if job.corpus == name]
    for job in stopping:
        jobs.cancel(instance, job.id)
    with holding(build_lock(instance, name), _busy(name), _STOPPING_SECONDS if stopping else 0):
        uploads.clear_away(instance)  # While the jobs still say which uploads are theirs.
        with instance.db.write() as db:
            corpus = corpora.find(db, name)
            if check:
                check(db)
            # The index goes first: if this process dies here, the corpus is whole and its index is rebuilt.
            shutil.rmtree(index_folder(instance, corpus).path.parent, ignore_errors=True)
            maintenance.overwrite_on_delete(db)
            corpus_table.remove(db, corpus)
            _log_mark(instance).touch()
    notes = list(_erase(instance))
    tidy(instance)
    if (index := index_folder(instance, corpus).path.parent).exists():
        notes.append(f"Its index is in use by another program. Delete index/{index.name} in the instance's folder.")
    return notes


def _log_mark(instance: Instance) -> Path:
    """A file that exists while the database's log may hold deleted text."""
    return instance.folder / "erasing"


def _erase(instance: Instance) -> Iterator[str]:
    try:
        if not maintenance.erase_deleted(instance.db.path, _READER_SECONDS):
            yield "An export, backup or retrain is reading the database, so the text leaves the disk after that ends."
    except DriverError as error:
        yield f"The database could not be rewritten ({error}), so it may hold scraps of the text."
    for copy in sorted(instance.folder.glob("dechaff.before-*.db")):
        yield f"{copy.name}, the copy made in the instance's folder before an upgrade, may still hold it."


def tidy(instance: Instance) -> None:
    """Let go of what has ended, here or in another process: uploads, predictions, views and deleted text in the log."""
    uploads.clear_away(instance)
    batch_predict.clear_away(instance)
    names = {corpus.name for corpus in corpora.list_corpora(instance)}
    for name in set(instance.views.copy()) - names:
        instance.views.pop(name, None)
    if _log_mark(instance).exists() and maintenance.empty_log(instance.db.path, 0):
        _log_mark(instance).unlink(missing_ok=True)
