"""Storing and fetching documents. A document's position is its place in import order, from 0."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, pairwise, repeat
from typing import Any

from sqlalchemy import (
    BindParameter,
    Connection,
    Result,
    Select,
    Text,
    bindparam,
    delete,
    func,
    select,
    type_coerce,
    update,
)

from dechaff.formats.document import Document
from dechaff.formats.sides import TEST_FOLDS, sides_of
from dechaff.store.database import AnyRow, insert_rows, listed, to_json, values_in
from dechaff.store.tables import documents, imports, stored_fields

_LABELS_AT_ONCE = 256
_c = documents.c
_IS_TESTED = func.lower(_c.fold).in_(TEST_FOLDS)


def append(db: Connection, corpus_id: int, position: int, batch: Sequence[Document]) -> None:
    rows = [
        (
            corpus_id,
            at,
            d.id,
            to_json(d.label),
            d.fold,
            to_json(d.columns),
            d.text,
            d.source,
            stored_fields(d.fields),
            d.template,
        )
        for at, d in enumerate(batch, position)
    ]
    insert_rows(db, documents, rows)


def drop_from(db: Connection, corpus_id: int, position: int) -> None:
    db.execute(delete(documents).where(_c.corpus_id == corpus_id, _c.position >= position))


def remove(db: Connection, corpus_id: int, size: int, positions: Sequence[int]) -> None:
    """Delete the documents at these sorted positions, and close the gaps."""
    db.execute(delete(documents).where(_c.corpus_id == corpus_id, _c.position.in_(listed(positions))))
    # One at a time and in order, since SQLite checks the key after each row and promises no order of its own.
    move = "UPDATE documents SET position = ? WHERE corpus_id = ? AND position = ?"
    for gaps, (gap, stop) in enumerate(pairwise([*positions, size]), 1):
        if moves := [(at - gaps, corpus_id, at) for at in range(gap + 1, stop)]:
            db.exec_driver_sql(move, moves)


def amend(db: Connection, corpus_id: int, changes: Sequence[dict[str, Any]]) -> None:
    """Give documents new values. Each change has the same columns, and the position as `at`."""
    if changes:
        db.execute(update(documents).where(_c.corpus_id == corpus_id, _c.position == bindparam("at")), changes)


def _select(corpus_id: int | BindParameter[int], *columns: str) -> Select[*tuple[Any, ...]]:
    return select(*(_c[name] for name in columns)).where(_c.corpus_id == corpus_id)


def scan(db: Connection, corpus_id: int, stop: int, *columns: str, start: int = 0) -> Result[*tuple[Any, ...]]:
    """Stream the named columns of the documents from position `start` up to `stop`, in order."""
    return db.execute(_select(corpus_id, *columns).where(_c.position.between(start, stop - 1)).order_by(_c.position))


@cache
def _at_positions(columns: tuple[str, ...]) -> Select[*tuple[Any, ...]]:
    """Building a query takes longer than running it, and a review turn fetches six times."""
    return _select(bindparam("corpus"), "position", *columns).where(_c.position.in_(values_in(bindparam("positions"))))


def fetch(db: Connection, corpus_id: int, positions: Iterable[int], *columns: str) -> dict[int, AnyRow]:
    """Return the named columns of some documents, by position."""
    rows = db.execute(_at_positions(columns), {"corpus": corpus_id, "positions": to_json(list(positions))})
    return {row[0]: row for row in rows.all()}


def texts(db: Connection, corpus_id: int, positions: Sequence[int]) -> list[str]:
    """Return the texts of some documents, in that order."""
    rows = fetch(db, corpus_id, positions, "text")
    return [rows[at][1] for at in positions]


def labels_as_json(db: Connection, corpus_id: int, size: int) -> Iterator[str]:
    """Return the labels of the first `size` documents as they are stored, since few of them differ."""
    query = select(type_coerce(_c.label, Text)).where(_c.corpus_id == corpus_id, _c.position < size)
    return chain.from_iterable(db.scalars(query.order_by(_c.position)).partitions(_LABELS_AT_ONCE))


def first_without_template(db: Connection, corpus_id: int, size: int) -> AnyRow | None:
    query = _select(corpus_id, "position", "name").where(_c.position < size, _c.template.is_(None))
    return db.execute(query.order_by(_c.position).limit(1)).first()


def on_test_side(db: Connection, corpus_id: int) -> list[int]:
    return list(db.scalars(_select(corpus_id, "position").where(_IS_TESTED)))


def before_split(db: Connection, corpus_id: int, size: int) -> int:
    """Count the documents that came before the first import with folds, if there is a test side. They are for training.

    This is not stored, so that it ends when that import is taken back.
    """
    first = _select(corpus_id, "position").where(_c.position < size).order_by(_c.position).limit(1)
    if db.scalar(first.where(_IS_TESTED)) is None:
        return 0
    folded = db.scalar(first.where(_c.fold.is_not(None)))
    starts = select(func.max(imports.c.first)).where(imports.c.corpus_id == corpus_id, imports.c.first <= folded)
    return db.scalar(starts) or 0


def folds(db: Connection, corpus_id: int, size: int) -> list[str | None]:
    earlier = before_split(db, corpus_id, size)
    return [*repeat("train", earlier), *scan(db, corpus_id, size, "fold", start=earlier).scalars()]


def sides(db: Connection, corpus_id: int, size: int) -> list[str]:
    return sides_of(folds(db, corpus_id, size))


def distinct(db: Connection, corpus_id: int, size: int, *columns: str) -> Sequence[AnyRow]:
    """Return each combination of values that the first `size` documents have in these columns."""
    return db.execute(_select(corpus_id, *columns).where(_c.position < size).distinct()).all()


def with_marked_ids(db: Connection, corpus_id: int) -> Sequence[AnyRow]:
    """Return the position, name and fold of those whose id may have taken a side or a number, in order."""
    query = _select(corpus_id, "position", "name", "fold").where(_c.name.contains("#"))
    return db.execute(query.order_by(_c.position)).all()


def find(db: Connection, corpus_id: int, name: str, *columns: str) -> AnyRow | None:
    """Return the named columns of the document with this id."""
    return db.execute(_select(corpus_id, "position", *columns).where(_c.name == name)).first()
