"""Which open item comes next, and who holds which."""

import math
import time
from collections.abc import Iterator
from itertools import chain, filterfalse, islice
from typing import TypeVar

import numpy as np

from dechaff.cleaning.kinds import KINDS
from dechaff.cleaning.queue import ordering
from dechaff.cleaning.queue.contention import Contention
from dechaff.errors import check_choice
from dechaff.services.instance import Instance
from dechaff.services.review.policies import note_order
from dechaff.services.review.targets import items_containing, of_item, to_item
from dechaff.services.shapes import ORDERS, Filter, Item, Offer
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.store import decisions, double_review, leases
from dechaff.store.database import Connection
from dechaff.store.policies import policy_of
from dechaff.util.arrays import Bools, Ints

Value = TypeVar("Value")

_LOOK_AHEAD = 16
"""How many items may be passed over for one that no `remove` would settle."""


def _matching(view: View, only: Filter) -> Bools:
    items = view.items
    matching = np.zeros(len(items), bool)
    if only.kind is not None:
        check_choice("kind", only.kind, KINDS)
    matching[items.of_kind(only.kind) if only.kind else slice(None)] = True
    if only.min_length:
        matching &= items.lengths >= only.min_length
    if only.min_count:
        matching &= items.tallies.counts >= only.min_count
    if only.label is not None:
        check_choice("label", only.label, view.leaks.names)
        matching &= view.leaks.labels == view.leaks.names.index(only.label)
    if only.contains:
        matching &= items_containing(view, only.contains)
    return matching


def _skipped(view: View, db: Connection, user_id: int) -> Bools:
    """A skip on a passage hides the passages of its length. A skip on any other item hides that item."""
    items, skipped = view.items, np.zeros(len(view.items), bool)
    if mine := [n for n, skip in view.skips.items() if skip.user_id == user_id]:
        rows, passages = decisions.items_of(db, mine), items.of_kind("passage")
        skipped[passages] = np.isin(items.lengths[passages], [row.length for row in rows if row.kind == "passage"])
        skipped[list(_by_item(view, {row.item_id: row for row in rows}))] = True
    return skipped


def free_for(view: View, db: Connection, user_id: int) -> Bools:
    """Mark the open items that this person has not skipped, and that nobody else holds."""
    free = view.open() & ~_skipped(view, db, user_id)
    free[list(_by_item(view, leases.of_others(db, view.corpus.id, user_id, time.time())))] = False
    return free


def _by_item(view: View, by_id: dict[int, Value]) -> dict[int, Value]:
    pairs = zip(view.items.find_all(list(by_id)), by_id.values(), strict=True)
    return {item_index: value for item_index, value in pairs if item_index is not None}


def list_items(
    instance: Instance,
    corpus: str,
    order: str = "longest",
    only: Filter = Filter(),
    *,
    limit: int = 20,
    offset: int = 0,
) -> tuple[int, list[Item]]:
    """Return how many open items match, and one page of them, whoever holds them or has skipped them."""
    check_choice("order", order, ORDERS)
    with viewing(instance, corpus) as (view, db):
        eligible = view.open(order) & _matching(view, only)
        item_indices = ordering.best(view, order, eligible, offset + limit)[offset:]
        found = [to_item(view, db, of_item(view, item_index)) for item_index in item_indices]
    if order == "leak":
        with instance.db.write() as db:
            note_order(db, view.corpus.id, order)
    return int(np.count_nonzero(eligible)), found


def next_item(
    instance: Instance,
    corpus: str,
    user_id: int,
    order: str = "longest",
    *,
    fresh: bool = False,
    prefer: int | None = None,
    kind: str | None = None,
) -> Offer:
    """Lease an item to an annotator, as `lease_next` does, and describe it."""
    with viewing(instance, corpus, write=True, durable=False) as (view, db):
        leased = lease_next(instance, corpus, user_id, order, fresh=fresh, prefer=prefer, kind=kind)
        if isinstance(leased, Offer):
            return leased
        first = view.awaiting_on(db, leased)
        with view.lifted(first.id if first else None):
            return Offer(to_item(view, db, of_item(view, view.index_of(leased))))


def lease_next(
    instance: Instance, corpus: str, user_id: int, order: str, *, fresh: bool, prefer: int | None, kind: str | None
) -> int | Offer:
    """Lease an item to an annotator. Return its id, or else why there is none.

    It is `prefer` if that is free; else the one they hold, unless `fresh`; else one that another person has decided
    and that awaits a second opinion; else the first in order. A lease covers what deciding its item would settle, so an
    item is free only if it and those that others hold would leave each other open.
    """
    check_choice("order", order, ORDERS)
    with viewing(instance, corpus, write=True, durable=False) as (view, db):
        note_order(db, view.corpus.id, order)
        doubling = policy_of(db, view.corpus.id).double_share
        awaiting = double_review.awaiting(db, view.corpus.id, labels=False) if doubling else []
        seconds = _by_item(view, {row.item_id: row.id for row in awaiting if row.user_id != user_id})
        now, wanting = time.time(), view.open(order)
        own = None if fresh else leases.held_by(db, view.corpus.id, user_id)
        wanted = [at for n in (prefer, own) if n is not None and (at := view.items.find(n)) is not None]
        wanting[[*seconds, *filter(view.is_open, wanted)]] = True  # A link opens a short give-away in any order.
        wanting &= _matching(view, Filter(kind))
        shown = wanting & ~_skipped(view, db, user_id)
        held = _by_item(view, leases.of_others(db, view.corpus.id, user_id, now))

        leases.release(db, view.corpus.id, user_id)
        item_index = _choose(view, order, shown.copy(), [*wanted, *seconds], list(held))
        if item_index is None:
            wait = math.ceil(min(held.values()) - now) if held and shown.any() else None
            return Offer(None, wait, int(np.count_nonzero(wanting & ~shown)))
        leases.take(db, view.corpus.id, user_id, item_id := int(view.items.ids[item_index]), now)
        return item_id


def _choose(view: View, order: str, free: Bools, wanted: list[int], held: list[int]) -> int | None:
    """Return an item that does not clash with the held ones: one of `wanted`, else the next that risks nothing."""
    free[held] = False
    wanted = [item_index for item_index in wanted if free[item_index]]
    if not held:
        return next(iter(wanted or _worth_serving(view, order, free, 1)), None)
    others = Contention(view.items, view.coverage, held, view.open(order))
    if (item_index := next(filterfalse(others.clashes, wanted), None)) is not None:
        return item_index
    if (first := _worth_serving(view, order, free, 1)) and others.is_apart(first[0]):
        return first[0]
    return next(filterfalse(others.clashes, _candidates(view, order, free, others)), None)


def _candidates(view: View, order: str, free: Bools, others: Contention) -> Iterator[int]:
    """Yield free items a batch at a time, of each batch first those that risk nothing."""

    def riskless(item_indices: Ints) -> Iterator[int]:
        return filterfalse(others.puts_at_risk, item_indices[others.out_of_risk(item_indices)].tolist())

    for item_indices in islice(_in_batches(view, order, free.copy()), 1):
        yield from riskless(item_indices)
    # A footer can have thousands of variants that all clash with it, so they come last, and only the first are tried.
    variants = others.variants(free)
    batches = _in_batches(view, order, free & ~variants), islice(_in_batches(view, order, variants), 2)
    for item_indices in chain(*batches):
        yield from chain(riskless(item_indices), item_indices.tolist())


def _in_batches(view: View, order: str, free: Bools) -> Iterator[Ints]:
    size = _LOOK_AHEAD
    while item_indices := _worth_serving(view, order, free, size):
        yield np.array(item_indices)
        free[item_indices], size = False, 2 * size


def _worth_serving(view: View, order: str, free: Bools, limit: int) -> list[int]:
    """By gain, the variants of ignored items have none, and are not served."""
    best = ordering.best(view, order, free, limit)
    return [at for at in best if order != "gain" or view.items.tallies.gains[at]]
