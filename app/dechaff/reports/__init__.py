"""A report as a file to download."""

import json
from collections.abc import Callable
from typing import Any

from dechaff.errors import check_choice
from dechaff.reports.page import as_html
from dechaff.reports.table import as_csv

FORMATS = {"html": "text/html", "json": "application/json", "csv": "text/csv"}


def as_json(report: dict[str, Any]) -> bytes:
    return (json.dumps(report, ensure_ascii=False, allow_nan=False, indent=2) + "\n").encode()


_WRITERS: dict[str, Callable[[dict[str, Any]], bytes]] = {"html": as_html, "json": as_json, "csv": as_csv}


def render(report: dict[str, Any], format: str) -> bytes:
    """Write a report in one of `FORMATS`, in UTF-8."""
    check_choice("report format", format, FORMATS)
    return _WRITERS[format](report)
