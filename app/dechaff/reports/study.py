"""A study's report as one HTML file, or as one long table with a figure a row."""

from collections.abc import Iterator
from typing import Any

from dechaff.reports import svg
from dechaff.reports.blocks import Block
from dechaff.reports.page import render_page
from dechaff.reports.table import spreadsheet

COLUMNS = ["table", "series", "item", "measure", "value", "low", "high"]


def as_html(report: dict[str, Any]) -> bytes:
    return render_page("study.html", report=report, geometry=svg)


def as_csv(report: dict[str, Any]) -> bytes:
    return spreadsheet(COLUMNS, _rows(report))


def _rows(report: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for block in report["blocks"]:
        for row in _figures(block):
            yield dict(zip(COLUMNS, (block["title"], *row), strict=False))
    said = [(key, report[key]) for key in ("study", "finding")] + list(report.get("run", {}).items())
    said += [("note", note) for note in report["notes"]] + [("transductive", step) for step in report["transductive"]]
    yield from ({"table": "run", "measure": measure, "value": value} for measure, value in said)


def _figures(block: Block) -> Iterator[tuple[Any, ...]]:
    if block["type"] == "table":
        for item, *cells in block["rows"]:
            for column, cell in zip(block["columns"][1:], cells, strict=True):
                yield None, item, column["name"], cell
    for row in block["rows"] if block["type"] == "dots" else ():
        yield None, row["name"], block["x"]["name"], row["x"], row.get("low"), row.get("high")
    for group in block.get("groups", ()):
        yield from ((group["name"], word["word"], "weight", word["weight"]) for word in group["words"])
    for series in block.get("series", ()):
        for number, point in enumerate(series["points"], 1):
            if block["type"] == "lines":
                yield series["name"], point["x"], block["y"]["name"], point["y"], point.get("low"), point.get("high")
            else:
                yield from ((series["name"], point.get("name", number), block[key]["name"], point[key]) for key in "xy")
    yield from ((name, None, block["y"]["name"], level) for name, level in block.get("levels", {}).items())
