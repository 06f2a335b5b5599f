"""Puts items in order.

Ties in `longest` go to the most occurrences, and in `frequent` and `gain` to the most tokens. Any other tie goes to the
item that is first in the table.
"""

from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from dechaff.cleaning.queue.item_table import ItemTable
from dechaff.cleaning.queue.leaks import Leaks
from dechaff.util.arrays import Bools, Ints

_FIRST_TRY = 8
_SAMPLE_STEP = 64
_TEXT_DISCOUNT = 16


class Queue(Protocol):
    items: ItemTable

    @property
    def leaks(self) -> Leaks: ...


def _ceilings(queue: Queue, order: str, some: Ints | slice = slice(None)) -> NDArray[Any]:
    """By item: the figure that the order goes by first, or a higher one."""
    items = queue.items
    if order == "leak":
        return queue.leaks.evidence[some]
    if order == "gain":
        gains, likely_text = items.tallies.gains[some], items.likely_text
        return gains if likely_text is None else np.where(likely_text[some], -(-gains // _TEXT_DISCOUNT), gains)
    return (items.lengths if order == "longest" else items.tallies.counts)[some] * items.repeats_exactly[some]


def _priorities(queue: Queue, order: str, item_indices: Ints) -> NDArray[Any]:
    """Higher comes first. Where a gain is not exact, this is too high, never too low."""
    items, first = queue.items, _ceilings(queue, order, item_indices)
    if order == "leak":
        # Once a give-away is cut, its variants are as tied to the label as it was, but have little left to cut.
        return (
            first
            * np.minimum(
                items.tallies.unseen[item_indices] / (items.totals[item_indices] * items.lengths[item_indices]), 1
            )
            ** 2
        )
    return first << 31 | (items.tallies.counts if order == "longest" else items.lengths)[item_indices]


def _top(priorities: NDArray[Any], limit: int) -> Ints:
    """Ties go to the lower index."""
    if limit == 1:
        return np.array([priorities.argmax()])
    limit = min(limit, len(priorities))
    near = np.flatnonzero(priorities >= np.partition(priorities, -limit)[-limit])
    return near[np.argsort(-priorities[near], kind="stable")][:limit]


def _best_among(queue: Queue, order: str, item_indices: Ints, limit: int) -> tuple[Ints, float]:
    """Return the first `limit` of these items, and the figure that the last of them is ordered by."""
    priorities, width = _priorities(queue, order, item_indices), limit + _FIRST_TRY
    # A lazy priority queue: only the gains that could lead are worked out.
    while True:
        leaders = _top(priorities, limit)
        if order in ("longest", "frequent") or queue.items.tallies.exact[item_indices[leaders]].all():
            return item_indices[leaders], priorities[leaders[-1]] if order == "leak" else priorities[leaders[-1]] >> 31
        tried = _top(priorities, width)
        tried = tried[np.cumsum(queue.items.tallies.exact[item_indices[tried]]) < limit]
        queue.items.work_out_gains(item_indices[tried])
        priorities[tried] = _priorities(queue, order, item_indices[tried])
        width *= 2


def best(queue: Queue, order: str, eligible: Bools, limit: int) -> list[int]:
    """Return the indices of the first `limit` eligible items."""
    if not limit or not eligible.any():
        return []
    # Only the items above a bar are looked at. A sample sets it, and it drops until the leaders are surely above it.
    ceilings, place = _ceilings(queue, order), 4 + limit // 16
    sample = np.sort(ceilings[::_SAMPLE_STEP][eligible[::_SAMPLE_STEP]])[::-1]
    while place < len(sample):
        item_indices = np.flatnonzero(eligible & (ceilings >= sample[place]))
        if len(item_indices) >= limit:
            leaders, last = _best_among(queue, order, item_indices, limit)
            if last >= sample[place]:
                return leaders.tolist()
        place *= 4
    return _best_among(queue, order, np.flatnonzero(eligible), limit)[0].tolist()
