"""Making, undoing and redoing decisions."""

from sqlalchemy import Connection, bindparam, delete, select

from dechaff.errors import ConflictError, InputError, NotFoundError, check_choice
from dechaff.repeats.maximal import item_ids
from dechaff.services import corpora, keeping
from dechaff.services.instance import Instance
from dechaff.services.items import spell
from dechaff.services.shapes import ACTIONS, Receipt
from dechaff.services.view import View, viewing
from dechaff.store import decisions
from dechaff.store import tables as t
from dechaff.text.hashing import hash_passages
from dechaff.text.tokenized import Ints
from dechaff.text.tokens import words_of

_WITH_KEY = select(t.decisions.c.id).where(
    t.decisions.c.corpus_id == bindparam("corpus"),
    t.decisions.c.key == bindparam("key"),
    t.decisions.c.user_id.is_(bindparam("user")),
)
_RELEASE = delete(t.leases).where(
    t.leases.c.corpus_id == bindparam("corpus"),
    t.leases.c.user_id == bindparam("user"),
    t.leases.c.item_id == bindparam("item"),
)


def decide(
    instance: Instance,
    corpus: str,
    action: str,
    *,
    item: int | None = None,
    text: str | None = None,
    user_id: int | None = None,
    key: str | None = None,
    confirm: bool = False,
) -> Receipt:
    """Decide on an open item, or on any passage that occurs in the corpus. It is on disk when this returns."""
    check_choice("action", action, ACTIONS)
    if (item is None) == (text is None):
        raise InputError("Name either an item or the text of a passage.")
    with viewing(instance, corpus, write=True) as (view, db):
        mine = {"corpus": view.corpus.id, "user": user_id}
        if key and (earlier := db.scalar(_WITH_KEY, mine | {"key": key})):
            return Receipt(earlier, created=False)
        words, starts = _find_passage(view, text or "") if item is None else _find_item(view, item)
        item_id = int(item_ids(hash_passages([words]))[0])
        keeper, members = _keep_one(view, db, starts, confirm) if action == "keep-one" else (None, [])
        (first,) = spell(view, db, view.remaining(starts)[:1], len(words))
        db.execute(_RELEASE, mine | {"item": item_id})
        new = decisions.New(action, "passage", item_id, len(words), first.text, "\n".join(words), keeper, members, key)
        return Receipt(decisions.append(db, view.corpus.id, user_id, [new]), created=True)


def _find_item(view: View, item_id: int) -> tuple[list[str], Ints]:
    rank = view.rank(item_id)
    if not view.open()[rank]:
        raise ConflictError("Another decision has already settled this item.")
    starts = view.repeats.starts(rank)
    return view.text.words_at(starts[0], starts[0] + view.repeats.lengths[rank]), starts


def _find_passage(view: View, text: str) -> tuple[list[str], Ints]:
    words = words_of(text, view.corpus.tokenizer)
    if not words:
        raise InputError("The passage is empty.")
    (starts,) = view.search([words])
    if not len(starts):
        raise InputError(f"That passage does not occur in {view.corpus.name}. It must begin and end with whole words.")
    return words, starts


def _keep_one(view: View, db: Connection, starts: Ints, confirm: bool) -> tuple[int, list[int]]:
    holders = view.holders(starts)
    keeper = keeping.choose_keeper(view, db, holders)
    if not confirm:
        keeping.require_copies(view, db, holders, keeper)
    return keeper, holders.tolist()


def undo(instance: Instance, corpus: str, decision_id: int, user_id: int | None = None, *, alone: bool = False) -> None:
    """Switch a decision off, with those made in one go with it unless `alone`. Undoing it twice is no error."""
    _switch(instance, corpus, decision_id, user_id, decisions.UNDONE, alone)


def redo(instance: Instance, corpus: str, decision_id: int, user_id: int | None = None, *, alone: bool = False) -> None:
    _switch(instance, corpus, decision_id, user_id, decisions.ACTIVE, alone)


def _switch(instance: Instance, corpus: str, decision_id: int, user_id: int | None, state: str, alone: bool) -> None:
    c = t.decisions.c
    with instance.db.write() as db:
        corpus_id = corpora.find(db, corpus).id
        query = select(c.batch).where(c.corpus_id == corpus_id, c.id == decision_id)
        row = db.execute(query).first() if 0 < decision_id < 1 << 63 else None
        if row is None:
            raise NotFoundError(f"{corpus} has no decision {decision_id}.")
        chosen = c.id == decision_id if alone or row.batch is None else c.batch == row.batch
        decisions.switch(
            db, corpus_id, user_id, db.scalars(select(c.id).where(chosen, decisions.STATE.is_not(state))).all(), state
        )
