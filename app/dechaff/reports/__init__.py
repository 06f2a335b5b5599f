"""A report as a file to download."""

import json
from typing import Any

from dechaff.errors import check_choice
from dechaff.reports import page, study, table

FORMATS = {"html": "text/html", "json": "application/json", "csv": "text/csv"}


def as_json(report: dict[str, Any]) -> bytes:
    return (json.dumps(report, ensure_ascii=False, allow_nan=False, indent=2) + "\n").encode()


def render(report: dict[str, Any], format: str) -> bytes:
    """Write the report of a training run or a study in one of `FORMATS`, in UTF-8."""
    check_choice("report format", format, FORMATS)
    html, csv = (study.as_html, study.as_csv) if "study" in report else (page.as_html, table.as_csv)
    return {"html": html, "json": as_json, "csv": csv}[format](report)
