"""The imports of a corpus, and the rows of their files that the stored documents do not show as they were."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, delete, exists, func, insert, null, select, update

from dechaff.formats.document import Label
from dechaff.store.database import AnyRow, insert_rows, is_id, listed, to_json
from dechaff.store.tables import decisions, documents, imports, source_rows, users

_c, _row = imports.c, source_rows.c

SourceRow = tuple[int, str, str | None, str, str | None]
"""The position of a row's document; and its label, fold, other columns and template, as `documents` stores them."""


def add(db: Connection, corpus_id: int, user_id: int | None, **values: Any) -> int:
    added = insert(imports).values(corpus_id=corpus_id, user_id=user_id, **values)
    return int(db.execute(added.returning(_c.id)).scalar_one())


def remove(db: Connection, import_id: int) -> None:
    db.execute(delete(imports).where(_c.id == import_id))


def scan(db: Connection, corpus_id: int, *columns: str) -> Sequence[AnyRow]:
    """Return the named columns of every import, oldest first."""
    return db.execute(select(*(_c[name] for name in columns)).where(_c.corpus_id == corpus_id).order_by(_c.id)).all()


def described(db: Connection, corpus_id: int, import_id: int | None = None) -> Sequence[AnyRow]:
    """Return every import, newest first, or just one. With no `rows`, it only changed the passage sizes."""
    rows = (_c.added > 0) | exists().where(_row.import_id == _c.id)
    query = select(_c.id, _c.created_at, users.c.name.label("user"), _c.first, _c.added, _c.notes, rows.label("rows"))
    if import_id is not None:
        query = query.where(_c.id == (import_id if is_id(import_id) else null()))
    return db.execute(query.outerjoin(users).where(_c.corpus_id == corpus_id).order_by(_c.id.desc())).all()


def list_own_rows(db: Connection, corpus_id: int, positions: Iterable[int]) -> None:
    """Before documents are changed or repeated, list the row that each was made from, unless its rows are listed."""
    d = documents.c
    own = (
        select(_c.id, d.corpus_id, d.position, d.label, d.fold, d.other_columns, d.template)
        .join_from(documents, imports, (_c.corpus_id == d.corpus_id) & (d.position - _c.first).between(0, _c.added - 1))
        .where(d.corpus_id == corpus_id, d.position.in_(listed(positions)))
        .where(~exists().where(_row.corpus_id == corpus_id, _row.position == d.position))
    )
    db.execute(insert(source_rows).from_select(list(_row)[1:], own))


def add_rows(db: Connection, corpus_id: int, import_id: int, rows: Sequence[SourceRow]) -> None:
    insert_rows(db, source_rows, [(None, import_id, corpus_id, *row) for row in rows])


def rows_of(db: Connection, corpus_id: int, positions: Iterable[int]) -> dict[int, list[AnyRow]]:
    """Return the listed rows of some documents, in the order in which they were read."""
    query = select(source_rows).where(_row.corpus_id == corpus_id, _row.position.in_(listed(positions)))
    rows = defaultdict(list)
    for row in db.execute(query.order_by(_row.id)):
        rows[row.position].append(row)
    return rows


def count_repeats(db: Connection, corpus_id: int) -> int:
    """Count the rows that added no document."""
    repeats = select(func.count() - func.count(_row.position.distinct())).where(_row.corpus_id == corpus_id)
    return db.execute(repeats).scalar_one()


def row_labels(db: Connection, corpus_id: int, without: int | None = None) -> dict[int, list[Label]]:
    """Return the labels of the listed rows, but for those of the import `without`, by position.

    Left out are the documents whose every row has the label that is stored.
    """
    differing = (
        select(_row.position).join(documents).where(_row.corpus_id == corpus_id, _row.label != documents.c.label)
    )
    query = select(_row.position, _row.label).where(_row.corpus_id == corpus_id, _row.import_id.is_not(without))
    labels: dict[int, list[Label]] = {}
    for position, label in db.execute(query.where(_row.position.in_(differing.correlate(None))).order_by(_row.id)):
        labels.setdefault(position, []).append(label)
    return labels


def row_positions(db: Connection, corpus_id: int, import_id: int) -> tuple[set[int], set[int]]:
    """Return the positions of the rows that an import lists, and of those that the others do."""
    query = select(_row.position).where(_row.corpus_id == corpus_id)
    own = _row.import_id == import_id
    return set(db.scalars(query.where(own))), set(db.scalars(query.where(~own)))


def respell_assigned_labels(db: Connection, corpus_id: int, spelling: Callable[[str], str]) -> None:
    """Or what people have given would become a class apart when the corpus changes how it spells a label."""
    given = decisions.c.corpus_id == corpus_id, decisions.c.document.is_not(None)
    for names in db.scalars(select(decisions.c.labels).where(*given).distinct()).all():
        if names and (spelt := sorted(set(map(spelling, names)))) != names:
            same = func.json(decisions.c.labels) == func.json(to_json(names))
            db.execute(update(decisions).where(*given, same).values(labels=spelt))
