"""Imports that were taken back. Positions have no gaps, so all that names a later document moves down with it."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from dechaff.store.database import AnyRow, listed, named
from dechaff.store.decisions import STATE
from dechaff.store.tables import corpora, decisions, imports, leases, reverts, runs, users
from dechaff.util.arrays import Ints, merge_spans, ranges

_c, _decision = reverts.c, decisions.c

_COUNT = select(func.count()).select_from(reverts.join(corpora)).where(corpora.c.name == bindparam("name"))
_LATER = select(_c.id).where(_c.corpus_id == bindparam("corpus"), _c.generation > bindparam("generation"))


def add(db: Connection, corpus_id: int, user_id: int | None, import_id: int, generation: int, removed: Ints) -> None:
    """Record that the documents at these sorted positions went, and move down the imports that follow them."""
    last_run = db.scalar(select(func.max(runs.c.id))) or 0
    spans = np.column_stack(merge_spans(removed, removed + 1, reach=1)).tolist()
    values = {"import_id": import_id, "generation": generation, "last_run": last_run, "removed": spans}
    db.execute(insert(reverts).values(corpus_id=corpus_id, user_id=user_id, **values))
    for row in db.execute(select(imports.c.id, imports.c.first).where(imports.c.corpus_id == corpus_id)).all():
        first = row.first - int(removed.searchsorted(row.first))
        db.execute(update(imports).where(imports.c.id == row.id).values(first=first))
    db.execute(delete(leases).where(leases.c.corpus_id == corpus_id))


def described(db: Connection, corpus_id: int) -> Sequence[AnyRow]:
    """Return them newest first."""
    query = select(_c.import_id, _c.created_at, users.c.name.label("user"), _c.removed).outerjoin(users)
    return db.execute(query.where(_c.corpus_id == corpus_id).order_by(_c.id.desc())).all()


def count(db: Connection, corpus: str) -> int:
    return db.execute(_COUNT, {"name": corpus}).scalar_one()


def any_since(db: Connection, corpus_id: int, generation: int) -> bool:
    """Whether positions have changed since that build of the index."""
    return db.execute(_LATER, {"corpus": corpus_id, "generation": generation}).first() is not None


def documents_since(db: Connection, corpus_id: int, run_id: int, run_size: int, size: int) -> tuple[int, int]:
    """Count the documents that a corpus of `size` has and a run did not see, and those that it saw and are gone."""
    seen = run_size
    for removed in _removed(db, corpus_id, _c.last_run >= run_id):
        seen -= int(removed.searchsorted(seen))
    return size - seen, run_size - seen


def lifetime_numbers(db: Connection, corpus_id: int, run_id: int, positions: Ints) -> Ints:
    """Turn the positions that a run saw into places among all the documents that the corpus has ever had."""
    for removed in reversed(_removed(db, corpus_id, _c.last_run < run_id)):
        positions = positions + (removed - np.arange(len(removed))).searchsorted(positions, "right")
    return positions


def _removed(db: Connection, corpus_id: int, condition: Any) -> list[Ints]:
    stored = db.scalars(select(_c.removed).where(_c.corpus_id == corpus_id, condition).order_by(_c.id))
    spans = (np.array(pairs, np.int64).reshape(-1, 2) for pairs in stored)
    return [ranges(each[:, 0], each[:, 1] - each[:, 0]) for each in spans]


def all_decisions(db: Connection, corpus_id: int) -> list[Any]:
    """Return every decision with its state, oldest first, and not its words but whether it has a selector."""
    columns = (column for column in _decision if column.name not in ("words", "text"))
    query = select(*columns, STATE.label("state"), (_decision.words != "").label("selects")).where(
        _decision.corpus_id == corpus_id
    )
    return named(db.execute(query.order_by(_decision.id)))


def rewrite_decisions(db: Connection, gone: Iterable[int], changed: Sequence[dict[str, Any]]) -> None:
    """Delete some decisions, and give others new values. Each of `changed` has the same columns, and `decision`."""
    db.execute(delete(decisions).where(_decision.id.in_(listed(gone))))
    if changed:
        db.execute(update(decisions).where(_decision.id == bindparam("decision")), changed)
