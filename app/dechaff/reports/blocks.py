"""The parts that a study is written in, once, as plain JSON values.

A number's `kind` says how it is shown: `percent` (a share), `points` (a signed difference of shares), `p`
(a p-value), `number` (whole numbers in full, others to three significant digits) or `text`.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

Block = dict[str, Any]


@dataclass(frozen=True)
class StudyReport:
    finding: str
    """The sentence that the report opens with."""
    blocks: Sequence[Block] = ()
    notes: Sequence[str] = ()
    transductive: Sequence[str] = ()
    """A sentence for each step that saw test text."""
    figures: Mapping[str, Any] = field(default_factory=dict)
    """The main results by name, for programs."""


def plain(value: Any) -> Any:
    """Turn tuples and NumPy's values into JSON's, and a number that is not finite into None."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): plain(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return [plain(entry) for entry in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def heading(text: str) -> Block:
    return {"type": "heading", "text": text}


def paragraph(text: str) -> Block:
    return {"type": "paragraph", "text": text}


def table(title: str, columns: Mapping[str, str], rows: Iterable[Sequence[Any]], caption: str = "") -> Block:
    """`columns` gives each column's name and kind. The first names the row; None is an empty cell."""
    heads = [{"name": name, "kind": kind} for name, kind in columns.items()]
    return _block("table", title, caption, columns=heads, rows=list(rows))


def lines(
    title: str,
    series: Mapping[str, Iterable[Sequence[float]]],
    x: str,
    y: str,
    caption: str = "",
    *,
    x_kind: str = "number",
    y_kind: str = "percent",
    log_x: bool = False,
    levels: Mapping[str, float] | None = None,
) -> Block:
    """A line for each series of `(x, y)` or `(x, y, low, high)`. `levels` are dashed across it, for reference."""
    drawn = [
        {"name": name, "points": [dict(zip(("x", "y", "low", "high"), point, strict=False)) for point in points]}
        for name, points in series.items()
    ]
    axes = {"x": {"name": x, "kind": x_kind, "log": log_x}, "y": {"name": y, "kind": y_kind, "log": False}}
    return _block("lines", title, caption, series=drawn, levels=levels or {}, **axes)


def dots(title: str, rows: Mapping[str, Sequence[float]], x: str, caption: str = "", *, kind: str = "percent") -> Block:
    """A row for each `(value,)` or `(value, low, high)`, all on one axis."""
    drawn = [{"name": name} | dict(zip(("x", "low", "high"), row, strict=False)) for name, row in rows.items()]
    return _block("dots", title, caption, rows=drawn, x={"name": x, "kind": kind, "log": False})


def scatter(title: str, series: Mapping[str, Iterable[Sequence[Any]]], x: str, y: str, caption: str = "") -> Block:
    """A colour for each series of `(x, y)`, or of `(x, y, name)`, where the name shows on pointing."""
    drawn = [
        {"name": name, "points": [dict(zip(("x", "y", "name"), point, strict=False)) for point in points]}
        for name, points in series.items()
    ]
    axes = {key: {"name": name, "kind": "number", "log": False} for key, name in (("x", x), ("y", y))}
    return _block("scatter", title, caption, series=drawn, **axes)


def words(title: str, groups: Mapping[str, Iterable[tuple[str, float]]], caption: str = "") -> Block:
    """A row of words for each group, shaded by weight. Negative weights have another colour."""
    drawn = [
        {"name": name, "words": [{"word": word, "weight": weight} for word, weight in weighted]}
        for name, weighted in groups.items()
    ]
    return _block("words", title, caption, groups=drawn)


def _block(kind: str, title: str, caption: str, **content: Any) -> Block:
    return {"type": kind, "title": title, "caption": caption, **plain(content)}
