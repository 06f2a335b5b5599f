"""The corpora. One is ready when its first import has finished: until then it only holds its name."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from dechaff.store.tables import corpora, decision_events, jobs
from dechaff.store.users import shut_out

_c = corpora.c
_READY = select(corpora).where(_c.generation > 0).order_by(_c.name)
_NAMED = _READY.where(_c.name == bindparam("name"))
_SHUT_OUT = shut_out(_c.id, bindparam("user"))
_NAMED_AND_VISIBLE = _NAMED.where(~_SHUT_OUT)
_REVISION = select(func.max(decision_events.c.id)).where(decision_events.c.corpus_id == _c.id).scalar_subquery()


@dataclass(frozen=True)
class Corpus:
    id: int
    created_at: float
    name: str
    tokenizer: str
    min_length: int
    min_count: int
    size: int
    generation: int


def add(db: Connection, name: str, settings: dict[str, Any]) -> Corpus:
    return Corpus(**db.execute(insert(corpora).values(name=name, **settings).returning(corpora)).one()._asdict())


def find_ready(db: Connection, name: str) -> Corpus | None:
    row = db.execute(_NAMED, {"name": name}).first()
    return Corpus(*row) if row else None


def find_any(db: Connection, name: str) -> Corpus | None:
    row = db.execute(select(corpora).where(_c.name == name)).first()
    return Corpus(*row) if row else None


def ready(db: Connection) -> list[Corpus]:
    """Return them by name."""
    return [Corpus(*row) for row in db.execute(_READY)]


def every(db: Connection) -> list[Corpus]:
    return [Corpus(*row) for row in db.execute(select(corpora))]


def exists(db: Connection, corpus_id: int) -> bool:
    return db.scalar(select(_c.id).where(_c.id == corpus_id)) is not None


def size(db: Connection, corpus_id: int) -> int:
    return int(db.execute(select(_c.size).where(_c.id == corpus_id)).scalar_one())


def revision(db: Connection, corpus_id: int) -> int:
    """Return the id of a corpus's last decision event, or 0."""
    return db.scalar(select(_REVISION).select_from(corpora).where(_c.id == corpus_id)) or 0


def last_reviewed(db: Connection) -> str | None:
    """Return the name of the corpus with the latest decision event, or else of the newest."""
    return db.scalar(select(_c.name).where(_c.generation > 0).order_by(_REVISION.desc(), _c.id.desc()).limit(1))


def visible_to(db: Connection, user_id: int) -> list[Corpus]:
    return [Corpus(*row) for row in db.execute(_READY.where(~_SHUT_OUT), {"user": user_id})]


def is_visible_to(db: Connection, name: str, user_id: int) -> bool:
    return db.scalar(_NAMED_AND_VISIBLE, {"name": name, "user": user_id}) is not None


def hidden_from(db: Connection, user_id: int) -> set[str]:
    return set(db.scalars(select(_c.name).where(_SHUT_OUT), {"user": user_id}))


def record_build(db: Connection, corpus: Corpus, size: int) -> None:
    """Show the first `size` documents, and make the next build of the index, with these passage sizes, current."""
    values = {"min_length": corpus.min_length, "min_count": corpus.min_count, "generation": corpus.generation + 1}
    db.execute(update(corpora).where(_c.id == corpus.id).values(size=size, **values))


def rename(db: Connection, corpus: Corpus, name: str) -> None:
    """Its jobs follow it, in place of any that had the new name."""
    db.execute(delete(jobs).where(jobs.c.corpus == name))
    db.execute(update(jobs).where(jobs.c.corpus == corpus.name).values(corpus=name))
    db.execute(update(corpora).where(_c.id == corpus.id).values(name=name))


def drop_unless_ready(db: Connection, name: str) -> None:
    db.execute(delete(corpora).where(_c.name == name, _c.generation == 0))


def remove(db: Connection, corpus: Corpus) -> None:
    """Delete a corpus with all that belongs to it."""
    db.execute(delete(jobs).where(jobs.c.corpus == corpus.name))
    db.execute(delete(corpora).where(_c.id == corpus.id))
