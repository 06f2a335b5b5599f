"""The arithmetic of the plots. `templates/reports/plots.html` draws them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from unicodedata import east_asian_width


@dataclass(frozen=True)
class Axis:
    """Round percentages, placed from `left` to `right`."""

    ticks: list[float]
    left: float
    right: float

    def place(self, share: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        return round(self.left + (share - low) / (high - low) * (self.right - self.left), 1)


def percent_axis(shares: Iterable[float], left: float, right: float) -> Axis:
    """Cover the shares with at least five points of room, so that a hair's difference is not drawn as a gulf."""
    points = [100 * share for share in shares]
    low, high = min(points), max(points)
    room = max(0.5, (5 - (high - low)) / 2)
    low, high = max(0, min(low - room, 95)), min(100, max(high + room, 5))
    step = next(step for step in (1, 2, 5, 10, 20) if high - low <= 7 * step)
    return Axis([tick * step / 100 for tick in range(math.floor(low / step), math.ceil(high / step) + 1)], left, right)


def text_width(text: str) -> int:
    """Estimate a width in letters. A Chinese or Japanese character is as wide as two."""
    return sum(2 if east_asian_width(character) in ("W", "F") else 1 for character in text)


def largest_first(classes: list[dict[str, Any]]) -> list[int]:
    """Return the places of the classes that have curves, by falling size."""
    return sorted(
        (row for row, scores in enumerate(classes) if scores["roc"]), key=lambda row: -classes[row]["documents"]
    )


def commonest_mistakes(confusion: list[list[int]], labels: list[str], limit: int) -> list[tuple[str, str, int]]:
    """Return the largest cells off the diagonal as true label, predicted label and count."""
    cells = [
        (labels[row], labels[column], count)
        for row, counts in enumerate(confusion)
        for column, count in enumerate(counts)
        if count and row != column
    ]
    return sorted(cells, key=lambda cell: -cell[2])[:limit]
