"""Puts items in order."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from dechaff.services.view import View
from dechaff.text.tokenized import Bools, Ints

_FIRST_TRY = 16


def _priorities(view: View, order: str, ranks: Ints) -> NDArray[Any]:
    """Higher comes first. Where a gain is not exact, this is too high, never too low."""
    items = view.items
    lengths, counts, gains = items.lengths[ranks], items.tallies.counts[ranks], items.tallies.gains[ranks]
    if order == "leak":
        # Once a give-away is cut, its variants are as tied to the label as it was, but have little left to cut.
        return view.leaks.evidence[ranks] * np.minimum(gains / (items.totals[ranks] * lengths), 1) ** 2
    first, second = {"longest": (lengths, counts), "frequent": (counts, lengths), "gain": (gains, lengths)}[order]
    return first << 31 | second


def _top(priorities: NDArray[Any], limit: int) -> Ints:
    """Ties go to the lower index."""
    if limit == 1:
        return np.array([priorities.argmax()])
    near = np.flatnonzero(priorities >= np.partition(priorities, -limit)[-limit])
    return near[np.argsort(-priorities[near], kind="stable")][:limit]


def best(view: View, order: str, eligible: Bools, limit: int) -> list[int]:
    """Return the ranks of the first `limit` eligible items."""
    ranks = np.flatnonzero(eligible)
    if not (limit := min(limit, len(ranks))):
        return []
    priorities, width = _priorities(view, order, ranks), limit + _FIRST_TRY
    # A lazy priority queue: only the gains that could lead are worked out.
    while True:
        leaders = ranks[_top(priorities, limit)]
        if order in ("longest", "frequent") or view.items.tallies.exact[leaders].all():
            return leaders.tolist()
        tried = _top(priorities, min(width, len(ranks)))
        view.items.work_out_gains(ranks[tried])
        priorities[tried] = _priorities(view, order, ranks[tried])
        width *= 2
