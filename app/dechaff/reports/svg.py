"""The arithmetic of plots and charts. Templates draw them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from unicodedata import east_asian_width

from dechaff.reports.blocks import Block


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


WIDTH = 848
ROW = 28
"""The height of a row of a dot chart."""
MAX_TICKS = 8
NAME_LETTERS = 44


def shown(value: Any, kind: str = "number") -> str:
    """Write a value as its kind is written. `blocks` lists the kinds."""
    if value is None:
        return "–"
    if kind == "text" or isinstance(value, str):
        return str(value)
    if kind == "percent":
        text = f"{value:.1%}"
    elif kind == "points":
        text = f"{100 * value:+.1f}" if round(100 * value, 1) else "0.0"
    elif kind == "p":
        text = "< 0.001" if value < 0.001 else f"{value:.3f}"
    elif value == int(value) or abs(value) >= 100:
        text = f"{value:,.0f}"
    else:
        text = f"{value:.{min(12, 2 - math.floor(math.log10(abs(value))))}f}".rstrip("0").rstrip(".")
    return text.replace("-", "−")


@dataclass(frozen=True)
class Scale:
    """Places `low` at `start` and `high` at `stop`."""

    low: float
    high: float
    ticks: list[tuple[float, str]]
    start: float
    stop: float
    log: bool = False

    def place(self, value: float) -> float:
        low, high, at = (math.log(number) if self.log else number for number in (self.low, self.high, value))
        return round(self.start + (at - low) / (high - low) * (self.stop - self.start), 1)


@dataclass(frozen=True)
class Layout:
    height: float
    x: Scale
    y: Scale


def lay_out(block: Block) -> Layout:
    """Fit the axes of a `lines`, `dots` or `scatter` block to its values."""
    if block["type"] == "dots":
        rows = block["rows"]
        left = 16 + 7 * max((min(text_width(row["name"]), NAME_LETTERS) for row in rows), default=0)
        bottom = ROW * len(rows) + 4
        across = _scale(_values(rows, "x", "low", "high"), block["x"], left, WIDTH - 72)
        return Layout(bottom + 46, across, Scale(-0.5, len(rows) - 0.5, [], 4, bottom))
    points = [point for series in block["series"] for point in series["points"]]
    bottom = 440 if block["type"] == "scatter" else 290
    heights = _values(points, "y", "low", "high") + list(block.get("levels", {}).values())
    return Layout(
        bottom + 46, _scale(_values(points, "x"), block["x"], 76, WIDTH - 28), _scale(heights, block["y"], bottom, 10)
    )


def _values(points: list[dict[str, Any]], *keys: str) -> list[float]:
    return [point[key] for point in points for key in keys if point.get(key) is not None]


def _scale(values: list[float], axis: dict[str, Any], start: float, stop: float) -> Scale:
    values = values or [1]
    log = axis["log"] and min(values) > 0
    if log:
        low, high = min(values) / 1.15, max(values) * 1.15
        ticks = _log_ticks(low, high) or sorted({min(values), max(values)})
    else:
        in_range = axis["kind"] == "percent" and min(values) >= 0 and max(values) <= 1
        ticks = percent_axis(values, start, stop).ticks if in_range else _round_ticks(values)
        low, high = ticks[0], ticks[-1]
    named = [(tick, shown(tick, axis["kind"]).replace(".0%", "%")) for tick in ticks]
    return Scale(low, high, named, start, stop, log)


def _round_ticks(values: list[float]) -> list[float]:
    low, high = min(values), max(values)
    if low == high:
        low, high = min(0, low), max(0, high) or 1
    power = 10.0 ** math.floor(math.log10((high - low) / MAX_TICKS))
    step = next(power * size for size in (1, 2, 5, 10, 20) if high - low <= power * size * MAX_TICKS)
    if all(isinstance(value, int) for value in values):
        step = max(step, 1)
    return [round(tick * step, 12) for tick in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _log_ticks(low: float, high: float) -> list[float]:
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    for sizes in ((1, 2, 5), (1, 3), (1,)):
        ticks = [tick for power in powers for size in sizes if low <= (tick := size * 10.0**power) <= high]
        if len(ticks) <= MAX_TICKS + 2:
            break
    return ticks
