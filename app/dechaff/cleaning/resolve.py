"""Works out what stored decisions do to a corpus as it is now."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from dechaff.cleaning.coverage import Ruling
from dechaff.cleaning.rule import EXTENTS
from dechaff.detect.regions.selectors import select
from dechaff.store.database import AnyRow
from dechaff.store.decisions import DISPUTED
from dechaff.util.arrays import Ints, join, merge_spans, run_starts

if TYPE_CHECKING:
    from dechaff.services.corpus.view import View


@dataclass(frozen=True)
class ResolvedDecision:
    user_id: int | None
    length: int
    closes: int | None
    """The rank of the item that it closes by name, whatever it covers."""
    ruling: Ruling
    kind: str = "passage"
    disputed: bool = False
    spares: tuple[int, int] | None = None
    """For a `spare`: the decision and the document."""
    settles: int | None = None
    """The rank of the item that was shortened or extended into it, if it closes that too."""


def resolve_decisions(view: "View", rows: Sequence[AnyRow]) -> dict[int, ResolvedDecision]:
    """Rows have the columns of `decisions`, and `state`. All are worked on at once, since a start places every one."""
    if not rows:
        return {}
    ranks = view.items.find_all([row.item_id for row in rows])
    listed = [(row, rank) for row, rank in zip(rows, ranks, strict=True) if rank is not None]
    others = _search(view, [row for row, rank in zip(rows, ranks, strict=True) if rank is None])
    known = np.array([rank for _, rank in listed], np.int64)
    starts, stops = view.items.spans_of_all(known)
    starts, stops = join([starts, *(a for _, a, _ in others)]), join([stops, *(b for _, _, b in others)])
    counts = join([view.items.totals[known], np.array([len(a) for _, a, _ in others], np.int64)])
    decided: list[tuple[AnyRow, int | None]] = [*listed, *((row, None) for row, _, _ in others)]

    extents = np.array([row.extent for row, _ in decided])
    for extent in EXTENTS[1:]:
        reaching = np.repeat(extents == extent, counts)
        stops[reaching] = view.text.reach(stops[reaching], extent)
    # With each decision's number in the high bits, one pass over all keeps them apart.
    owners = np.repeat(np.arange(len(decided)) << 32, counts)
    held = owners | view.documents_at(starts)
    spans = merge_spans(owners | starts, owners | stops)
    parts = (_split(keys, len(decided)) for keys in (*spans, held[run_starts(held)]))
    placed = {row.id: _place(view, row, rank, *own) for (row, rank), *own in zip(decided, *parts, strict=True)}
    return dict(sorted(placed.items()))


def _split(keys: Ints, count: int) -> list[Ints]:
    """Return the low halves of sorted keys, for each value of the high half."""
    values = keys.astype(np.int32)
    return [values[a:b] for a, b in pairwise(keys.searchsorted(np.arange(count + 1) << 32).tolist())]


def _search(view: "View", rows: Sequence[AnyRow]) -> list[tuple[AnyRow, Ints, Ints]]:
    """Find the spans of decisions that are on no item."""
    found = [(row, *view.spans_of(np.array(row.members, np.int64))) for row in rows if not row.words]
    passages = [row for row in rows if row.words and row.kind != "region"]
    for row, starts in zip(passages, view.searcher.find_all([row.words.split("\n") for row in passages]), strict=True):
        found.append((row, starts, starts + np.int32(row.length)))
    if regions := [row for row in rows if row.words and row.kind == "region"]:
        which, starts, stops = select(view.layout, view.text.bounds, [row.words for row in regions])
        found += [(row, starts[which == at], stops[which == at]) for at, row in enumerate(regions)]
    return found


def _place(view: "View", row: AnyRow, rank: int | None, starts: Ints, stops: Ints, holders: Ints) -> ResolvedDecision:
    action, disputed = row.action, row.state == DISPUTED
    if action == "spare":
        ruling = Ruling("spare", documents=holders, id=row.id)
        return ResolvedDecision(row.user_id, 0, None, ruling, row.kind, spares=(row.about, row.members[0]))
    if disputed:
        # The text stays, and neither it nor its parts are served, until the conflict is settled.
        ruling = Ruling("relevant", starts, stops, holders, id=row.id)
    elif action == "keep-one":
        members = np.array(row.members, np.int64)
        ruling = Ruling(action, documents=members, keeper=row.keeper, id=row.id, keeper_mode=row.keeper_mode)
        rank = rank if set(row.members).issuperset(holders.tolist()) else None
    else:
        # Or the text of ignored copies would be served again, as a passage.
        seen = Ruling("relevant", starts, stops) if (action, row.kind) == ("ignore", "copies") else None
        ruling = Ruling(action, starts, stops, holders, spared=seen, id=row.id)
    closes, settles = (None, None) if action == "skip" else (rank, row.settles and view.items.find(row.settles))
    return ResolvedDecision(row.user_id, row.length, closes, ruling, row.kind, disputed, settles=settles)


def sparing(view: "View", placed: ResolvedDecision, documents: Sequence[int]) -> ResolvedDecision:
    """Leave documents out of a decision. What it would have cut there counts as seen, and is not served again."""
    if not documents:
        return placed
    ruling = placed.ruling
    spared = np.isin(view.documents_at(ruling.starts), documents)
    ruling = replace(
        ruling,
        starts=ruling.starts[~spared],
        stops=ruling.stops[~spared],
        documents=ruling.documents[~np.isin(ruling.documents, documents)],
        spared=Ruling("relevant", ruling.starts[spared], ruling.stops[spared]),
    )
    return replace(placed, ruling=ruling)
