"""Works out what stored decisions do to a corpus as it is now."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Protocol

import numpy as np

from dechaff.cleaning.actions import Action, Does
from dechaff.cleaning.coverage import documents_of
from dechaff.cleaning.kinds import RULE_KINDS, kind_named
from dechaff.cleaning.kinds.base import Searchable, joined
from dechaff.cleaning.queue.item_table import ItemTable
from dechaff.cleaning.rule import Ruling
from dechaff.text.extents import EXTENTS
from dechaff.util.arrays import Ints, join, run_starts


class Decided(Protocol):
    """A stored decision. The `decisions` table describes these columns."""

    id: int
    user_id: int | None
    action: str
    kind: str
    item_id: int
    length: int
    words: str
    extent: str
    members: list[int]
    keeper: int | None
    keeper_mode: str
    about: int
    settles: int | None
    disputed: bool


@dataclass(frozen=True)
class ResolvedDecision:
    user_id: int | None
    length: int
    closes: int | None
    """The index of the item that it closes by name, whatever it covers."""
    ruling: Ruling
    kind: str = "passage"
    disputed: bool = False
    spares: tuple[int, int] | None = None
    """For a `spare`: the decision and the document."""
    settles: int | None = None
    """The index of the item that was shortened or extended into it, if it closes that too."""


def resolve_decisions(items: ItemTable, corpus: Searchable, rows: Sequence[Decided]) -> dict[int, ResolvedDecision]:
    """All are worked on at once, since loading a view resolves every one."""
    if not rows:
        return {}
    indices = dict(zip((row.id for row in rows), items.find_all([row.item_id for row in rows]), strict=True))
    # An item's spans may already reach further than its decision does, and a group's text may have come again.
    listed = {
        row.id: at
        for row in rows
        if (at := indices[row.id]) is not None and items.extent(at) in ("passage", _extent(row))
        if not (row.kind == "copies" and row.words)
    }
    reached = {number for number, at in listed.items() if items.extent(at) != "passage"}
    others = _search(corpus, [row for row in rows if row.id not in listed])
    known = np.array([*listed.values()], np.int64)
    starts, stops = items.spans_of_all(known)
    starts, stops = join([starts, *(a for _, a, _ in others)]), join([stops, *(b for _, _, b in others)])
    counts = join([items.totals[known], np.array([len(a) for _, a, _ in others], np.int64)])
    decided = [
        (row, indices[row.id]) for row in (*(row for row in rows if row.id in listed), *(row for row, _, _ in others))
    ]

    which = np.repeat(np.arange(len(decided)), counts)
    extents = ["passage" if row.id in reached else _extent(row) for row, _ in decided]
    starts, stops = corpus.structure.reach_each(starts, stops, np.array(extents), which)
    unites = np.array([row.kind in RULE_KINDS and kind_named(row.kind).unites for row, _ in decided])
    which, starts, stops = joined(which, starts, stops, corpus.structure.documents, unites)
    if corpus.text.fields:  # Copies are whole documents.
        parted, starts, stops = corpus.text.fields.split(starts, stops)
        which = which[parted]
    # With each decision's number in the high bits, one pass over all keeps them apart.
    owners = which << 32
    held = owners | documents_of(corpus.text.bounds, starts)
    spans = owners | starts, owners | stops
    parts = (_split(keys, len(decided)) for keys in (*spans, held[run_starts(held)]))
    placed = {
        row.id: _resolve(items, row, item_index, *own) for (row, item_index), *own in zip(decided, *parts, strict=True)
    }
    return dict(sorted(placed.items()))


def _extent(row: Decided) -> str:
    """Whoever ignores a separator has seen that, and not all that follows it."""
    return "passage" if row.action == Action.IGNORE and EXTENTS[row.extent].is_far else row.extent


def _split(keys: Ints, count: int) -> list[Ints]:
    """Return the low halves of sorted keys, for each value of the high half."""
    values = keys.astype(np.int32)
    return [values[a:b] for a, b in pairwise(keys.searchsorted(np.arange(count + 1) << 32).tolist())]


def _search(corpus: Searchable, rows: Sequence[Decided]) -> list[tuple[Decided, Ints, Ints]]:
    """Find the spans of decisions that are on no item."""
    bounds = corpus.text.bounds
    named = [(row, np.array(row.members, np.int64)) for row in rows if not row.words]
    found = [(row, bounds[members].astype(np.int32), bounds[members + 1].astype(np.int32)) for row, members in named]
    for kind in {row.kind for row in rows if row.words}:
        own = [row for row in rows if row.words and row.kind == kind]
        if len(own) == 1:
            # A decision that was just made has just been previewed.
            found.append((own[0], *corpus.matches(kind_named(kind), own[0].words)))
            continue
        which, starts, stops = kind_named(kind).match([row.words for row in own], corpus)
        edges = pairwise(which.searchsorted(np.arange(len(own) + 1)).tolist())
        found += [(row, starts[a:b], stops[a:b]) for row, (a, b) in zip(own, edges, strict=True)]
    return found


def _resolve(
    items: ItemTable, row: Decided, item_index: int | None, starts: Ints, stops: Ints, holders: Ints
) -> ResolvedDecision:
    action, disputed = Action(row.action), row.disputed
    if action is Action.SPARE:
        ruling = Ruling(action, documents=holders, id=row.id)
        return ResolvedDecision(row.user_id, 0, None, ruling, row.kind, spares=(row.about, row.members[0]))
    if disputed:
        # The text stays, and neither it nor its parts are served, until the conflict is settled.
        ruling = Ruling(Action.RELEVANT, starts, stops, holders, id=row.id)
    elif Does.KEEP_ONE in action.does:
        members = np.array(row.members, np.int64)
        ruling = Ruling(action, documents=members, keeper=row.keeper, id=row.id, keeper_mode=row.keeper_mode)
        item_index = item_index if set(row.members).issuperset(holders.tolist()) else None
    elif Does.PASS_OVER in action.does and not kind_named(row.kind).ignores_variants:
        ruling = Ruling(action, documents=holders, id=row.id)
    else:
        # Or the text of ignored copies would be served again, as a passage.
        seen = Ruling(Action.RELEVANT, starts, stops) if (action, row.kind) == (Action.IGNORE, "copies") else None
        ruling = Ruling(action, starts, stops, holders, spared=seen, id=row.id)
    closes, settles = (
        (None, None) if Does.HIDE_ITEMS in action.does else (item_index, row.settles and items.find(row.settles))
    )
    return ResolvedDecision(row.user_id, row.length, closes, ruling, row.kind, disputed, settles=settles)


def sparing(bounds: Ints, placed: ResolvedDecision, documents: Sequence[int]) -> ResolvedDecision:
    """Leave documents out of a decision. What it would have cut there counts as seen, and is not served again."""
    if not documents:
        return placed
    ruling = placed.ruling
    spared = np.isin(documents_of(bounds, ruling.starts), documents)
    ruling = replace(
        ruling,
        starts=ruling.starts[~spared],
        stops=ruling.stops[~spared],
        documents=ruling.documents[~np.isin(ruling.documents, documents)],
        spared=Ruling(Action.RELEVANT, ruling.starts[spared], ruling.stops[spared]),
    )
    return replace(placed, ruling=ruling)
