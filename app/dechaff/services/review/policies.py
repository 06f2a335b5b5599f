"""How a team reviews a corpus, and each annotator's chosen order."""

from dechaff.errors import InputError, check_choice
from dechaff.services.corpus import corpora
from dechaff.services.instance import Instance
from dechaff.services.shapes import ORDERS
from dechaff.store import policies
from dechaff.store.database import Connection
from dechaff.store.policies import Policy, policy_of

LONGEST_GUIDELINES = 20_000


def note_order(db: Connection, corpus_id: int, order: str) -> None:
    """A report's `leak_used` records that someone has seen the `leak` order."""
    if order == "leak" and not policy_of(db, corpus_id).leak_used:
        policies.change(db, corpus_id, leak_used=True)


def get_policy(instance: Instance, corpus: str) -> Policy:
    with instance.db.read() as db:
        return policy_of(db, corpora.find(db, corpus).id)


def set_policy(
    instance: Instance, corpus: str, *, guidelines: str | None = None, double_share: float | None = None
) -> None:
    if double_share is not None and not 0 <= double_share <= 1:
        raise InputError("The share of items seen by two people must be between 0 and 100%.")
    if len(guidelines or "") > LONGEST_GUIDELINES:
        raise InputError(f"Guidelines can have up to {LONGEST_GUIDELINES:,} characters.")
    given = {"guidelines": guidelines, "double_share": double_share}
    if changes := {name: value for name, value in given.items() if value is not None}:
        with instance.db.write() as db:
            policies.change(db, corpora.find(db, corpus).id, **changes)


def preferred_order(instance: Instance, corpus: str, user_id: int) -> str:
    with instance.db.read() as db:
        return policies.order_of(db, corpora.find(db, corpus).id, user_id) or "gain"


def remember_order(instance: Instance, corpus: str, user_id: int, order: str) -> None:
    check_choice("order", order, ORDERS)
    with instance.db.write() as db:
        policies.set_order(db, corpora.find(db, corpus).id, user_id, order)
