"""Holding a corpus's view together with a transaction."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from dechaff.errors import DechaffError
from dechaff.services.corpus.corpora import find, require
from dechaff.services.corpus.indexing import index_folder, repair
from dechaff.services.instance import Instance
from dechaff.services.view.view import View
from dechaff.store import corpora, documents
from dechaff.store.corpora import Corpus
from dechaff.store.database import Connection, Database
from dechaff.util.cache import Cache
from dechaff.util.checked_folder import DamagedFolderError


@contextmanager
def viewing(
    instance: Instance, name: str, *, write: bool = False, durable: bool = True
) -> Iterator[tuple[View, Connection]]:
    """Hold a corpus's view, current as of a transaction, with that transaction. Other threads wait: be brief.

    Services that are called inside the block share both, so a request sees one state however many it calls.
    """
    with instance.views.hold(name):
        if (
            (db := instance.db.shared(write=write, durable=durable))
            and (view := instance.views.get(name))
            and view.db is db
        ):
            yield view, db
            return
        while True:
            view, stored = None, None
            try:
                with instance.db.sharing(write=write, durable=durable) as db:
                    view = instance.views.pop(name, None)
                    if view is not None and view.corpus == find(db, name):
                        # It is put back only if catching up succeeds, so that a half-changed view is never used.
                        view.catch_up(db)
                        instance.views[name], stored, view.db = view, view.revision, db
                        yield view, db
                        return
            except BaseException:
                if view is not None and view.revision != stored:
                    # It has taken in events that are now rolled back.
                    instance.views.pop(name, None)
                raise
            _load(instance, name)


def _read_texts(database: Database, corpus: Corpus, positions: list[int]) -> list[str]:
    with database.read() as db:
        require(db, corpus)
        return documents.texts(db, corpus.id, positions)


def _load(instance: Instance, name: str) -> None:
    """Loading takes long, so it is done outside any transaction that would keep writers waiting."""
    with instance.db.read() as db:
        corpus = find(db, name)
        folder, read = index_folder(instance, corpus), partial(_read_texts, instance.db, corpus)
        try:
            view = View(corpus, folder.load(db), read, Cache(folder.path / "matches"))
        except DamagedFolderError:
            pass
        else:
            view.catch_up(db)
            instance.views[name] = view
            return
    repair(instance, corpus)


def warm_up(instance: Instance) -> None:
    """Load the view that the first request is likeliest to need."""
    # Whatever goes wrong here goes wrong again in a request, which can tell someone.
    with suppress(DechaffError):
        with instance.db.read() as db:
            name = corpora.last_reviewed(db)
        if name is not None:
            with viewing(instance, name) as (view, _):
                view.items.prepare()
