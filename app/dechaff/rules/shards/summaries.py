"""Summaries of reading as plain data, and those of several parts as one."""

from dataclasses import replace
from typing import Any

from dechaff.formats.summary import Encoding, ReadSummary, Table


def merge(into: ReadSummary, packed: dict[str, Any], *, goes_on: bool = False) -> None:
    """Add a part's summary. With `goes_on`, the part is a later piece of the last table."""
    for table in (Table(**fields) for fields in packed["tables"]):
        before = into.tables.pop() if goes_on else Table("", "")
        into.tables.append(
            replace(table, rows=before.rows + table.rows, empty_texts=before.empty_texts + table.empty_texts)
        )
    for name, found in packed["encodings"].items():
        encoding = into.encodings.setdefault(name, Encoding())
        encoding.files += found["files"]
        encoding.sample = encoding.sample or found["sample"]
    for skip in packed["skipped"]:
        into.skip(**skip)
    into.skipped_count += packed["skipped_count"] - len(packed["skipped"])
    into.replaced_characters += packed["replaced_characters"]
    for what, (count, place) in packed["tallies"].items():
        into.tally(what, place, count)
