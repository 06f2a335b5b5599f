"""The corpora of an instance and their settings."""

import re
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, select

from dechaff.errors import InputError, NotFoundError
from dechaff.services.instance import Instance
from dechaff.store.tables import corpora

_READY = select(corpora).where(corpora.c.generation > 0).order_by(corpora.c.name)
_NAMED = _READY.where(corpora.c.name == bindparam("name"))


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


def check_name(name: str) -> None:
    """A name stands in links and file names, so it is kept plain."""
    if not re.fullmatch(r"\w[\w .+-]{0,79}(?<![ .])", name):
        raise InputError(
            f"{name!r} cannot name a corpus. Use up to 80 letters, digits, spaces, dots and dashes, "
            "starting with a letter or digit."
        )


def find(db: Connection, name: str) -> Corpus:
    row = db.execute(_NAMED, {"name": name}).first()
    if row is None:
        raise NotFoundError(f"There is no corpus named {name!r}.")
    return Corpus(*row)


def get_corpus(instance: Instance, name: str) -> Corpus:
    with instance.db.read() as db:
        return find(db, name)


def list_corpora(instance: Instance) -> list[Corpus]:
    with instance.db.read() as db:
        return [Corpus(*row) for row in db.execute(_READY)]
