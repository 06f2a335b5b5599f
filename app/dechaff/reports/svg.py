"""The arithmetic of plots and charts. Templates draw them."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, takewhile
from typing import Any
from unicodedata import east_asian_width

from dechaff.learn.evaluation.report import ClassFigures
from dechaff.reports.blocks import Block

WIDTH = 848
ROW = 28
MOST_CLASSES, CLASSES_OF_MANY = 100, 40
"""The height of a row of a dot chart."""
MAX_STEPS = 8
NAME_LETTERS = 44


@dataclass(frozen=True)
class Scale:
    """Places `low` at `start` and `high` at `stop`. A tick is a value and its label."""

    low: float
    high: float
    ticks: list[tuple[float, str]]
    start: float
    stop: float
    log: bool = False

    def place(self, value: float) -> float:
        low, high, at = (math.log(number) if self.log else number for number in (self.low, self.high, value))
        return round(self.start + (at - low) / (high - low) * (self.stop - self.start), 2)


def scale(
    values: Iterable[float], start: float, stop: float, kind: str = "number", log: bool = False, steps: int = MAX_STEPS
) -> Scale:
    """Fit an axis, with about `steps` round ticks at most, to values of one of the kinds that `blocks` lists."""
    values = list(values) or [1]
    low, high = min(values), max(values)
    if log := log and low > 0:
        low, high = low / 1.15, high * 1.15
        ticks = _log_ticks(low, high, steps) or sorted({min(values), max(values)})
    else:
        if kind == "percent" and low >= 0 and high <= 1:
            # At least five points of room, so that a hair's difference is not drawn as a gulf.
            room = max(0.005, (0.05 - (high - low)) / 2)
            low, high = max(0, min(low - room, 0.95)), min(1, max(high + room, 0.05))
        elif low == high:
            low, high = min(0, low), max(0, high) or 1
        whole = kind != "percent" and all(isinstance(value, int) for value in values)
        step = next(_round_numbers(max((high - low) / steps, whole)))
        first, last = math.floor(round(low / step, 9)), math.ceil(round(high / step, 9))
        ticks = [round(tick * step, 12) for tick in range(first, max(last, first + 1) + 1)]
        low, high = ticks[0], ticks[-1]
    return Scale(low, high, [(tick, shown(tick, kind).replace(".0%", "%")) for tick in ticks], start, stop, log)


def _round_numbers(least: float, digits: tuple[int, ...] = (1, 2, 5)) -> Iterator[float]:
    """Count up from `least` through these digits times the powers of ten."""
    numbers = (digit * 10.0**power for power in count(math.floor(math.log10(least))) for digit in digits)
    return (number for number in numbers if number >= least * (1 - 1e-9))


def _log_ticks(low: float, high: float, steps: int) -> list[float]:
    for digits in ((1, 2, 5), (1, 3), (1,)):
        ticks = list(takewhile(lambda tick: tick <= high, _round_numbers(low, digits)))
        if len(ticks) <= steps + 2:
            break
    return ticks


def text_width(text: str) -> int:
    """Estimate a width in letters. A Chinese or Japanese character is as wide as two."""
    return sum(2 if east_asian_width(character) in ("W", "F") else 1 for character in text)


def largest_first(classes: list[ClassFigures]) -> list[int]:
    """Return the places of the classes that have curves, by falling size."""
    return sorted((row for row, scores in enumerate(classes) if scores.roc), key=lambda row: -classes[row].documents)


def listed_classes(first: list[ClassFigures], last: list[ClassFigures]) -> list[int]:
    """Return the places of all classes or, of very many, the largest and those whose hits change most."""
    rows = range(len(first))
    if len(rows) <= MOST_CLASSES:
        return list(rows)

    def change(row: int) -> float:
        return abs((first[row].recall or 0) - (last[row].recall or 0)) * first[row].documents

    largest = sorted(rows, key=lambda row: -first[row].documents)
    changed = sorted(largest[CLASSES_OF_MANY // 2 :], key=change, reverse=True)
    return largest[: CLASSES_OF_MANY // 2] + changed[: CLASSES_OF_MANY // 2]


def commonest_mistakes(confusion: list[list[int]], labels: list[str], limit: int) -> list[tuple[str, str, int]]:
    """Return the largest cells off the diagonal as true label, predicted label and count."""
    cells = [
        (labels[row], labels[column], size)
        for row, counts in enumerate(confusion)
        for column, size in enumerate(counts)
        if size and row != column
    ]
    return sorted(cells, key=lambda cell: -cell[2])[:limit]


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
        across = _axis(_values(rows, "x", "low", "high"), block["x"], left, WIDTH - 72)
        return Layout(bottom + 46, across, Scale(-0.5, len(rows) - 0.5, [], 4, bottom))
    points = [point for series in block["series"] for point in series["points"]]
    bottom = 440 if block["type"] == "scatter" else 290
    heights = _values(points, "y", "low", "high") + list(block.get("levels", {}).values())
    return Layout(
        bottom + 46, _axis(_values(points, "x"), block["x"], 76, WIDTH - 28), _axis(heights, block["y"], bottom, 10)
    )


def _values(points: list[dict[str, Any]], *keys: str) -> list[float]:
    return [point[key] for point in points for key in keys if point.get(key) is not None]


def _axis(values: list[float], axis: dict[str, Any], start: float, stop: float) -> Scale:
    return scale(values, start, stop, axis["kind"], axis["log"])
