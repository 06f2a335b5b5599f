"""A module for each format, with `write(rows, output)`, which returns how many rows it wrote."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Output:
    path: Path
    scratch: Path
    """An empty folder that is deleted afterwards."""
    columns: tuple[str, ...]
    """Those that every row has, and so a table with no rows too."""
    exact: bool
    notes: list[str] = field(default_factory=list)
