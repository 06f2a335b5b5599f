"""Who holds which item or document. A person holds one at a time."""

from sqlalchemy import Connection, bindparam, delete, insert, select

from dechaff.store.tables import leases

LEASE_SECONDS = 300

_c = leases.c
_OWN = (_c.corpus_id == bindparam("corpus")) & (_c.user_id == bindparam("user"))
_HELD = select(_c.item_id).where(_OWN)
_HELD_DOCUMENT = select(_c.document).where(_OWN)
_RELEASE = delete(leases).where(_OWN)
_RELEASE_ITEM = _RELEASE.where(_c.item_id == bindparam("item"))
_RELEASE_DOCUMENT = _RELEASE.where(_c.document == bindparam("document"))
_OTHERS = (_c.corpus_id == bindparam("corpus")) & (_c.user_id != bindparam("user")) & (_c.expires_at > bindparam("now"))
_OF_OTHERS = select(_c.item_id, _c.expires_at).where(_OTHERS, _c.item_id.is_not(None))
_DOCUMENTS_OF_OTHERS = select(_c.document, _c.expires_at).where(_OTHERS, _c.document.is_not(None))


def held_by(db: Connection, corpus_id: int, user_id: int) -> int | None:
    """Return the item that was leased to a person last, even if the lease has lapsed."""
    return db.scalar(_HELD, {"corpus": corpus_id, "user": user_id})


def of_others(db: Connection, corpus_id: int, user_id: int, now: float) -> dict[int, float]:
    """Return the items that other people hold, each with the time when its lease lapses."""
    return dict(db.execute(_OF_OTHERS, {"corpus": corpus_id, "user": user_id, "now": now}).all())


def take(db: Connection, corpus_id: int, user_id: int, item_id: int, now: float) -> None:
    row = {"corpus_id": corpus_id, "user_id": user_id, "item_id": item_id, "expires_at": now + LEASE_SECONDS}
    db.execute(insert(leases), row)


def release(db: Connection, corpus_id: int, user_id: int | None, item_id: int | None = None) -> None:
    """End a person's lease, or only one on this item."""
    db.execute(_RELEASE if item_id is None else _RELEASE_ITEM, {"corpus": corpus_id, "user": user_id, "item": item_id})


def document_held_by(db: Connection, corpus_id: int, user_id: int) -> int | None:
    """Like `held_by`, for the position of a document to label."""
    return db.scalar(_HELD_DOCUMENT, {"corpus": corpus_id, "user": user_id})


def documents_of_others(db: Connection, corpus_id: int, user_id: int, now: float) -> dict[int, float]:
    return dict(db.execute(_DOCUMENTS_OF_OTHERS, {"corpus": corpus_id, "user": user_id, "now": now}).all())


def take_document(db: Connection, corpus_id: int, user_id: int, position: int, now: float) -> None:
    row = {"corpus_id": corpus_id, "user_id": user_id, "document": position, "expires_at": now + LEASE_SECONDS}
    db.execute(insert(leases), row)


def release_document(db: Connection, corpus_id: int, user_id: int | None, position: int) -> None:
    db.execute(_RELEASE_DOCUMENT, {"corpus": corpus_id, "user": user_id, "document": position})
