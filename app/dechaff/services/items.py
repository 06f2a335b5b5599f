"""Turns positions in the index into the text that stands there."""

from sqlalchemy import Connection

from dechaff.services.shapes import Item, Occurrence
from dechaff.services.targets import Target
from dechaff.services.view import View
from dechaff.store import documents


def spell(view: View, db: Connection, target: Target, offset: int, limit: int) -> list[Occurrence]:
    """Return one page of the occurrences, as written."""
    starts, stops = target.starts[offset : offset + limit], target.stops[offset : offset + limit]
    positions = target.documents[offset : offset + limit].tolist()
    rows = documents.fetch(db, view.corpus.id, positions, "name", "text")
    spans = zip(positions, view.text.starts[starts].tolist(), view.text.ends[stops - 1].tolist(), strict=True)
    return [Occurrence(rows[at].name, start, end, rows[at].text[start:end]) for at, start, end in spans]


def describe(view: View, db: Connection, target: Target) -> Item:
    target = target.remaining(view)
    (first,) = spell(view, db, target, 0, 1)
    counts = target.length, len(target.starts), len(target.holders)
    return Item(
        target.id, target.kind, first.text, *counts, view.gain(target.rank), view.current_labels.count(target.holders)
    )
