"""A report as a file to download."""

import json
from typing import Any

from dechaff.errors import check_choice
from dechaff.learn.evaluation.report import Report
from dechaff.reports.page import as_html
from dechaff.reports.table import as_csv

FORMATS = {"html": "text/html", "json": "application/json", "csv": "text/csv"}


def as_json(report: Report | dict[str, Any]) -> bytes:
    values = report.to_dict() if isinstance(report, Report) else report
    return (json.dumps(values, ensure_ascii=False, allow_nan=False, indent=2) + "\n").encode()


def render(report: Report | dict[str, Any], format: str) -> bytes:
    """Write a training run's `Report`, or a study's blocks, in one of `FORMATS`, in UTF-8."""
    check_choice("report format", format, FORMATS)
    return {"html": as_html, "json": as_json, "csv": as_csv}[format](report)
