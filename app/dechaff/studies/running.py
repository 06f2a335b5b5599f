"""Runs a study by its name."""

from dataclasses import asdict
from importlib import import_module
from typing import Any

from dechaff.progress import Progress, silent
from dechaff.reports.blocks import plain
from dechaff.studies.catalog import STUDIES, check_study
from dechaff.studies.material import Material


def run_study(name: str, material: Material, progress: Progress = silent) -> dict[str, Any]:
    """Return the study's report as plain JSON values."""
    check_study(name)
    report = import_module(f"dechaff.studies.{name.replace('-', '_')}").run(material, progress)
    about = {key: value for key, value in asdict(STUDIES[name]).items() if key != "takes_words"}
    return {"study": name, **about, **plain(vars(report))}
