"""Which open item comes next, and who holds which."""

import math
import time

import numpy as np
from sqlalchemy import bindparam, delete, insert, select

from dechaff.errors import check_choice
from dechaff.services.instance import Instance
from dechaff.services.items import describe
from dechaff.services.shapes import KINDS, ORDERS, Item, Offer
from dechaff.services.view import View, viewing
from dechaff.store.tables import leases
from dechaff.text.tokenized import Bools, Ints

LEASE_SECONDS = 300

_LEASES = select(leases).where(leases.c.corpus_id == bindparam("corpus_id"))
_RELEASE = delete(leases).where(leases.c.corpus_id == bindparam("corpus"), leases.c.user_id == bindparam("user"))


def _priorities(view: View, order: str) -> Ints:
    """By rank, higher first. Ties go to the lower rank, which is the earlier in the corpus."""
    lengths, counts = view.repeats.lengths, view.standing.counts
    return lengths << 32 | counts if order == "longest" else counts << 32 | lengths


def _best(view: View, order: str, eligible: Bools, limit: int) -> list[int]:
    priorities = np.where(eligible, _priorities(view, order), -1)
    limit = min(limit, int(np.count_nonzero(eligible)))
    if limit <= 1:
        return [int(priorities.argmax())] if limit == 1 else []
    ranks = np.flatnonzero(priorities >= np.partition(priorities, -limit)[-limit])
    return ranks[np.argsort(-priorities[ranks], kind="stable")][:limit].tolist()


def _without_skipped(view: View, eligible: Bools, user_id: int | None) -> Bools:
    lengths = [skip.length for skip in view.skips.values() if skip.user_id == user_id]
    return eligible & ~np.isin(view.repeats.lengths, lengths) if lengths else eligible


def open_items(
    instance: Instance, corpus: str, order: str = "longest", kind: str | None = None, limit: int = 20
) -> list[Item]:
    """List open items as the command line sees them: whoever holds them, but without the lengths that it skipped."""
    check_choice("order", order, ORDERS)
    check_choice("kind", kind or KINDS[0], KINDS)
    with viewing(instance, corpus) as (view, db):
        return [
            describe(view, db, rank) for rank in _best(view, order, _without_skipped(view, view.open(), None), limit)
        ]


def next_item(
    instance: Instance,
    corpus: str,
    user_id: int,
    order: str = "longest",
    *,
    fresh: bool = False,
    prefer: int | None = None,
) -> Offer:
    """Lease an item to an annotator: `prefer` if it is free, else the one they hold unless `fresh`, else the best."""
    check_choice("order", order, ORDERS)
    with viewing(instance, corpus, write=True) as (view, db):
        now, is_open = time.time(), view.open()
        free = _without_skipped(view, is_open, user_id).copy()
        wanted = [] if prefer is None else [view.find_rank(prefer)]
        waits = []
        for lease in db.execute(_LEASES, {"corpus_id": view.corpus.id}).all():
            rank = view.find_rank(lease.item_id)
            if lease.user_id == user_id:
                wanted += [] if fresh else [rank]
            elif rank is not None and free[rank] and lease.expires_at > now:
                free[rank] = False
                waits.append(lease.expires_at - now)

        db.execute(_RELEASE, {"corpus": view.corpus.id, "user": user_id})
        ranks = [rank for rank in wanted if rank is not None and free[rank]] or _best(view, order, free, 1)
        if not ranks:
            skipped = int(np.count_nonzero(is_open)) - len(waits)
            return Offer(None, math.ceil(min(waits)) if waits else None, skipped)
        item = describe(view, db, ranks[0])
        lease_row = {"corpus_id": view.corpus.id, "user_id": user_id, "item_id": item.id}
        db.execute(insert(leases), lease_row | {"expires_at": now + LEASE_SECONDS})
        return Offer(item)
