"""Training runs and studies, and the models that runs saved. Models are large, so a corpus keeps only its latest."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select

from dechaff.store import corpora, reverts
from dechaff.store.database import AnyRow, is_id
from dechaff.store.decisions import count_changed_since
from dechaff.store.tables import models, runs, users

STUDY = "study:"
"""What the `model` of a study's run starts with."""
KEPT = 3
KEPT_BYTES = 200_000_000
"""Of one corpus's models together. The latest stays whatever its size."""

_c = runs.c
_SEEN = select(_c.id, _c.corpus_id, _c.revision, _c.size)
_IS_STUDY = _c.model.startswith(STUDY)
_WHOLE = select(runs, users.c.name).outerjoin(users)


def add_run(
    db: Connection, corpus_id: int, user_id: int | None, model: str, revision: int, size: int, report: dict[str, Any]
) -> AnyRow:
    """Store a run that saw `size` documents as of `revision`, and return it as `find` does."""
    values = {"model": model, "revision": revision, "size": size, "report": report}
    run_id = db.scalar(insert(runs).values(corpus_id=corpus_id, user_id=user_id, **values).returning(_c.id))
    return db.execute(_WHOLE.where(_c.id == run_id)).one()


def find(db: Connection, corpus_id: int, run_id: int, *, study: bool) -> AnyRow | None:
    """Return a study or a training run, with its user's `name`."""
    query = _WHOLE.where(_c.id == run_id, _c.corpus_id == corpus_id, _IS_STUDY.is_(study))
    return db.execute(query).first() if is_id(run_id) else None


def latest(db: Connection, corpus_id: int, limit: int | None = None, *, study: bool) -> Sequence[AnyRow]:
    """Return studies or training runs, newest first, with only the columns that `changes_since` reads."""
    query = _SEEN.where(_c.corpus_id == corpus_id, _IS_STUDY.is_(study))
    return db.execute(query.order_by(_c.id.desc()).limit(limit)).all()


def changes_since(db: Connection, run: AnyRow) -> dict[str, int]:
    """Count what a run has not seen. `run` has the `id`, `corpus_id`, `revision` and `size` of its table."""
    added, removed = reverts.documents_since(db, run.corpus_id, run.id, run.size, corpora.size(db, run.corpus_id))
    decided = count_changed_since(db, run.corpus_id, run.revision)
    return {"decisions_since": decided, "documents_since": added, "documents_removed_since": removed}


def add_model(db: Connection, corpus_id: int, run_id: int, about: dict[str, Any], data: bytes) -> None:
    """Old ones go first, so that the new one reuses their pages."""
    total = len(data)
    for count, older in enumerate(with_models(db, corpus_id), 2):
        total += older.bytes
        if count > KEPT or total > KEPT_BYTES:
            db.execute(delete(models).where(models.c.run_id == older.id))
    db.execute(insert(models).values(corpus_id=corpus_id, run_id=run_id, about=about, data=data))


def with_models(db: Connection, corpus_id: int) -> Sequence[AnyRow]:
    """Return runs as `latest` does, with their `model`, and the `created_at`, `about` and `bytes` of its file."""
    m = models.c
    query = _SEEN.add_columns(_c.model, m.created_at, m.about, func.length(m.data).label("bytes"))
    return db.execute(query.join_from(models, runs).where(m.corpus_id == corpus_id).order_by(m.id.desc())).all()


def model_data(db: Connection, run_id: int) -> bytes | None:
    return db.scalar(select(models.c.data).where(models.c.run_id == run_id))
