"""A module for each format, with `write(rows, output)`, which returns how many rows it wrote."""

from dataclasses import dataclass, field
from pathlib import Path

from dechaff.formats.template import Form


@dataclass(frozen=True)
class Output:
    path: Path
    format: str
    scratch: Path
    """An empty folder that is deleted afterwards."""
    columns: tuple[str, ...]
    """Those that every row has, and so a table with no rows too."""
    exact: bool
    form: Form = field(default_factory=Form)
    """For records as imported that go back into their own format, what their files had round them."""
    notes: list[str] = field(default_factory=list)
