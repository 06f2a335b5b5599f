"""The files that a corpus was imported from, known by their digests."""

from pathlib import Path

from sqlalchemy import Connection, select

from dechaff.errors import InputError
from dechaff.files import digest_of
from dechaff.services import corpora
from dechaff.services.instance import Instance
from dechaff.store.tables import imports


def imported_digests(db: Connection, corpus_id: int) -> set[str]:
    lists = db.scalars(select(imports.c.digests).where(imports.c.corpus_id == corpus_id))
    return {digest for digests in lists for digest in digests}


def refuse_to_overwrite(instance: Instance, corpus: str, *paths: Path | None) -> None:
    """Refuse an output path that holds one of the corpus's original tables."""
    with instance.db.read() as db:
        known = imported_digests(db, corpora.find(db, corpus).id)
    for path in paths:
        if known and path and path.is_file() and digest_of(path) in known:
            raise InputError(f"{corpus} was imported from {path.name}, so it was left alone. Choose another name.")
