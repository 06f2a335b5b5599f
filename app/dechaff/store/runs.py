"""Saved models. They are large, so a corpus keeps only its latest."""

from typing import Any

from sqlalchemy import Connection, delete, func, insert, select

from dechaff.store.database import AnyRow
from dechaff.store.tables import models

KEPT = 3
KEPT_BYTES = 200_000_000
"""Of one corpus's models together. The latest stays whatever its size."""


def add(db: Connection, corpus_id: int, run_id: int, about: dict[str, Any], data: bytes) -> None:
    """Old ones go first, so that the new one reuses their pages."""
    total = len(data)
    for count, older in enumerate(listed(db, corpus_id), 2):
        total += older.bytes
        if count > KEPT or total > KEPT_BYTES:
            db.execute(delete(models).where(models.c.run_id == older.run_id))
    db.execute(insert(models).values(corpus_id=corpus_id, run_id=run_id, about=about, data=data))


def listed(db: Connection, corpus_id: int) -> list[AnyRow]:
    """Return `run_id`, `created_at`, `about` and `bytes`, newest first."""
    query = select(models.c.run_id, models.c.created_at, models.c.about, func.length(models.c.data).label("bytes"))
    return list(db.execute(query.where(models.c.corpus_id == corpus_id).order_by(models.c.id.desc())))


def data_of(db: Connection, run_id: int) -> bytes | None:
    return db.scalar(select(models.c.data).where(models.c.run_id == run_id))
