"""Works out what stored decisions do to a corpus as it is now."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from dechaff.arrays import merge_spans
from dechaff.regions.selectors import select
from dechaff.repeats.coverage import Ruling
from dechaff.store.database import AnyRow
from dechaff.store.decisions import DISPUTED
from dechaff.text.tokenized import Ints

if TYPE_CHECKING:
    from dechaff.services.view import View


@dataclass(frozen=True)
class Placed:
    user_id: int | None
    length: int
    closes: int | None
    """The rank of the item that it closes by name, whatever it covers."""
    ruling: Ruling
    kind: str = "passage"
    disputed: bool = False
    spares: tuple[int, int] | None = None
    """For a `spare`: the decision and the document."""


def place(view: "View", rows: Sequence[AnyRow]) -> dict[int, Placed]:
    """Rows have the columns of `decisions`, and `state`."""
    ranks = {row.id: view.items.find(row.item_id) for row in rows}
    spans: dict[int, tuple[Ints, Ints]] = {}
    passages, regions = [], []
    for row in rows:
        if (rank := ranks[row.id]) is not None:
            spans[row.id] = view.items.spans(rank)
        elif not row.words:
            spans[row.id] = view.spans_of(np.array(row.members, np.int64))
        elif row.kind == "region":
            regions.append(row)
        else:
            passages.append(row)
    for row, starts in zip(passages, view.searcher.find_all([row.words.split("\n") for row in passages]), strict=True):
        spans[row.id] = starts, starts + np.int32(row.length)
    if regions:
        which, starts, stops = select(view.layout, view.text.bounds, [row.words for row in regions])
        spans |= {row.id: (starts[which == at], stops[which == at]) for at, row in enumerate(regions)}
    return {row.id: _place(view, row, ranks[row.id], *spans[row.id]) for row in rows}


def _place(view: "View", row: AnyRow, rank: int | None, starts: Ints, stops: Ints) -> Placed:
    if row.action == "spare":
        return Placed(row.user_id, 0, None, Ruling("spare"), row.kind, spares=(row.about, row.members[0]))
    holders = view.holders(starts)
    ruling = Ruling(row.action, *merge_spans(starts, view.text.reach(stops, row.extent)), holders)
    if row.state == DISPUTED:
        # The text stays, and neither it nor its parts are served, until the conflict is settled.
        ruling = replace(ruling, action="relevant")
    elif row.action == "keep-one":
        ruling = Ruling(row.action, documents=np.array(row.members, np.int64), keeper=row.keeper)
        rank = rank if set(row.members).issuperset(holders.tolist()) else None
    return Placed(
        row.user_id, row.length, None if row.action == "skip" else rank, ruling, row.kind, row.state == DISPUTED
    )


def sparing(view: "View", placed: Placed, documents: Sequence[int]) -> Placed:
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
