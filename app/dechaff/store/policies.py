"""How a team reviews a corpus, and each annotator's chosen order."""

from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, select
from sqlalchemy.dialects.sqlite import insert

from dechaff.store.tables import policies, preferences


@dataclass(frozen=True)
class Policy:
    guidelines: str = ""
    double_share: float = 0.0
    """The share of items that two people decide."""
    leak_used: bool = False
    """Whether anyone has seen the queue in `leak` order."""

    def doubles(self, item_id: int) -> bool:
        """An id is a hash, so this draws the same items for everyone."""
        return item_id < self.double_share * (1 << 53)


_POLICY = select(*(policies.c[name] for name in vars(Policy()))).where(policies.c.corpus_id == bindparam("corpus"))


def policy_of(db: Connection, corpus_id: int) -> Policy:
    return Policy(*db.execute(_POLICY, {"corpus": corpus_id}).first() or ())


def change(db: Connection, corpus_id: int, **changes: object) -> None:
    row = insert(policies).values(vars(Policy()) | changes | {"corpus_id": corpus_id})
    db.execute(row.on_conflict_do_update(set_=changes))


def order_of(db: Connection, corpus_id: int, user_id: int) -> str | None:
    return db.scalar(select(preferences.c.order).filter_by(corpus_id=corpus_id, user_id=user_id))


def set_order(db: Connection, corpus_id: int, user_id: int, order: str) -> None:
    row = insert(preferences).values(corpus_id=corpus_id, user_id=user_id, order=order)
    db.execute(row.on_conflict_do_update(set_={"order": order}))
