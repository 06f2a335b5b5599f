"""Restricting a corpus to named people. To other annotators it does not exist."""

from collections.abc import Iterable

from sqlalchemy import bindparam, delete, insert, select

from dechaff.services.accounts.users import User, find, name_key
from dechaff.services.corpus import corpora
from dechaff.services.instance import Instance
from dechaff.store import tables
from dechaff.store.corpora import Corpus
from dechaff.store.tables import members, restrictions, users
from dechaff.store.users import release_shut_out, shut_out

_c = tables.corpora.c
_HIDDEN = select(_c.name).where(shut_out(_c.id, bindparam("user")))
_VISIBLE = corpora.READY.where(~shut_out(_c.id, bindparam("user")))
_VISIBLE_NAMED = _VISIBLE.where(_c.name == bindparam("name"))


def hidden_from(instance: Instance, user: User) -> set[str]:
    """Return the names of the corpora that a person must not learn of."""
    with instance.db.read() as db:
        return set(db.scalars(_HIDDEN, {"user": user.id}))


def visible_corpora(instance: Instance, user: User) -> list[Corpus]:
    with instance.db.read() as db:
        return [Corpus(*row) for row in db.execute(_VISIBLE, {"user": user.id})]


def require_visible(instance: Instance, name: str, user: User) -> None:
    """Refuse a corpus that is hidden from this person, in the same way as one that does not exist."""
    with instance.db.read() as db:
        if db.scalar(_VISIBLE_NAMED, {"name": name, "user": user.id}) is None:
            raise corpora.missing(name)


def named_people(instance: Instance, corpus: str) -> list[User] | None:
    """Return the people whom a corpus is restricted to, by name, or None if it is open to all."""
    with instance.db.read() as db:
        corpus_id = corpora.find(db, corpus).id
        if not db.execute(select(restrictions).filter_by(corpus_id=corpus_id)).first():
            return None
        rows = db.execute(select(users).join(members).where(members.c.corpus_id == corpus_id))
        return sorted(map(User.from_row, rows), key=lambda user: name_key(user.name))


def restrict(instance: Instance, corpus: str, user_ids: Iterable[int] | None) -> None:
    """Let only admins and these people in, in place of those named before. None opens it to all; nobody does not."""
    with instance.db.write() as db:
        corpus_id = corpora.find(db, corpus).id
        for table in (members, restrictions):
            db.execute(delete(table).filter_by(corpus_id=corpus_id))
        if user_ids is not None:
            db.execute(insert(restrictions).values(corpus_id=corpus_id))
            for user_id in set(user_ids):
                db.execute(insert(members).values(corpus_id=corpus_id, user_id=find(db, user_id).id))
            release_shut_out(db)


def in_words(corpus: str, people: list[User] | None) -> str:
    if people is None:
        return f"{corpus} is open to everyone with an account."
    if not people:
        return f"{corpus} is restricted to admins."
    return f"{corpus} is restricted to admins and {len(people):,} named {'person' if len(people) == 1 else 'people'}."
