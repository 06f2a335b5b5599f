"""Turns positions in the index into the text that stands there."""

from sqlalchemy import Connection

from dechaff.services.shapes import Item, Occurrence
from dechaff.services.view import View
from dechaff.store import documents
from dechaff.text.tokenized import Ints


def spell(view: View, db: Connection, starts: Ints, length: int) -> list[Occurrence]:
    """Return the passages of `length` tokens at these positions, as written."""
    positions = view.documents_at(starts).tolist()
    rows = documents.fetch(db, view.corpus.id, positions, "name", "text")
    spans = zip(positions, view.text.starts[starts].tolist(), view.text.ends[starts + length - 1].tolist(), strict=True)
    return [Occurrence(rows[at].name, start, end, rows[at].text[start:end]) for at, start, end in spans]


def describe(view: View, db: Connection, rank: int) -> Item:
    starts, length = view.remaining(view.repeats.starts(rank)), int(view.repeats.lengths[rank])
    (first,) = spell(view, db, starts[:1], length)
    return Item(int(view.repeats.ids[rank]), "passage", first.text, length, len(starts), len(view.holders(starts)))
