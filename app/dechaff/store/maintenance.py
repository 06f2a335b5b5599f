"""Work on a database as a whole: checking, overwriting and erasing."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, delete

from dechaff.store import corpora, documents, jobs
from dechaff.store.database import PATIENCE_SECONDS
from dechaff.store.tables import leases


def _connect(path: Path, patience: float = PATIENCE_SECONDS) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout=patience, isolation_level=None))


def is_sound(path: Path) -> bool:
    """Whether a file is a database of ours, with every page in order."""
    try:
        with _connect(path) as db:
            return (
                db.execute("SELECT count(*) FROM alembic_version, (SELECT count(*) FROM corpora)").fetchone() == (1,)
                and db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
                and db.execute("PRAGMA foreign_key_check").fetchone() is None
            )
    except sqlite3.DatabaseError:
        return False


def overwrite(target: Path, source: Path, first: Callable[[], None]) -> None:
    """Replace all of a database in one transaction. `first` runs once other writers are shut out, and may raise."""
    pending = [first]

    def after_page(status: int, remaining: int, total: int) -> None:
        if pending and status == sqlite3.SQLITE_OK:
            pending.pop()()

    with _connect(source) as new, _connect(target) as old:
        new.backup(old, pages=1, progress=after_page)


def overwrite_on_delete(db: Connection) -> None:
    """Have this connection fill with zeros what it deletes."""
    db.exec_driver_sql("PRAGMA secure_delete=ON")


def drop_work_in_hand(db: Connection, message: str) -> None:
    """Erase unfinished imports, end all leases, and fail unfinished jobs with this message."""
    overwrite_on_delete(db)
    for corpus in corpora.every(db):
        corpora.drop_unless_ready(db, corpus.name)
        documents.drop_from(db, corpus.id, corpus.size)
    db.execute(delete(leases))
    jobs.fail_all(db, jobs.UNFINISHED, message)


def erase_deleted(path: Path, patience: float) -> bool:
    """Rewrite the file without what was deleted. Return False if that still stands in the log, as `empty_log` does."""
    with _connect(path) as db:
        db.execute("VACUUM")
    return empty_log(path, patience)


def empty_log(path: Path, patience: float) -> bool:
    """Return False if a reader still needs the old pages. Writers wait for as long as this does."""
    with _connect(path, patience) as db:
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
