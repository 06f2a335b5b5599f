"""Restricting a corpus to named people. To other annotators it does not exist."""

from collections.abc import Iterable

from dechaff.services.accounts.users import User, find, name_key
from dechaff.services.corpus import corpora
from dechaff.services.instance import Instance
from dechaff.store import corpora as corpus_table
from dechaff.store.corpora import Corpus
from dechaff.store.users import members_of, set_members, with_access


def hidden_from(instance: Instance, user: User) -> set[str]:
    """Return the names of the corpora that a person must not learn of."""
    with instance.db.read() as db:
        return corpus_table.hidden_from(db, user.id)


def visible_corpora(instance: Instance, user: User) -> list[Corpus]:
    with instance.db.read() as db:
        return corpus_table.visible_to(db, user.id)


def require_visible(instance: Instance, name: str, user: User) -> None:
    """Refuse a corpus that is hidden from this person, in the same way as one that does not exist."""
    with instance.db.read() as db:
        if not corpus_table.is_visible_to(db, name, user.id):
            raise corpora.missing(name)


def named_people(instance: Instance, corpus: str) -> list[User] | None:
    """Return the people whom a corpus is restricted to, by name, or None if it is open to all."""
    with instance.db.read() as db:
        rows = members_of(db, corpora.find(db, corpus).id)
    return None if rows is None else sorted(map(User.from_row, rows), key=lambda user: name_key(user.name))


def is_shared(instance: Instance, corpus: str) -> bool:
    """Tell whether more than one person can see a corpus."""
    with instance.db.read() as db:
        return len(with_access(db, corpora.find(db, corpus).id)) > 1


def restrict(instance: Instance, corpus: str, user_ids: Iterable[int] | None) -> None:
    """Let only admins and these people in, in place of those named before. None opens it to all; nobody does not."""
    with instance.db.write() as db:
        corpus_id = corpora.find(db, corpus).id
        set_members(db, corpus_id, None if user_ids is None else {find(db, user_id).id for user_id in user_ids})


def in_words(corpus: str, people: list[User] | None) -> str:
    if people is None:
        return f"{corpus} is open to everyone with an account."
    if not people:
        return f"{corpus} is restricted to admins."
    return f"{corpus} is restricted to admins and {len(people):,} named {'person' if len(people) == 1 else 'people'}."
