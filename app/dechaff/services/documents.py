"""Browsing the documents of a corpus, with what cleaning does to them."""

import numpy as np
from sqlalchemy import Connection

from dechaff.arrays import locate
from dechaff.errors import NotFoundError, check_choice
from dechaff.services.instance import Instance
from dechaff.services.shapes import DocumentRow, DocumentView, Piece
from dechaff.services.view import View, viewing
from dechaff.store import documents

_OPENING = 200


def list_documents(
    instance: Instance, corpus: str, *, limit: int = 50, offset: int = 0, only: str | None = None
) -> tuple[int, list[DocumentRow]]:
    """Return how many documents there are (`only` those `cut` or `removed`), and one page of them."""
    with viewing(instance, corpus) as (view, db):
        cut, sizes, remains = view.coverage.cut, view.coverage.sizes, view.coverage.remains
        filters = {"all": np.ones_like(remains), "cut": remains & (cut > 0), "removed": ~remains}
        check_choice("filter", only or "all", filters)
        matching = np.flatnonzero(filters[only or "all"])
        rows = documents.fetch(db, view.corpus.id, matching[offset : offset + limit].tolist(), "name", "text")
        return len(matching), [
            DocumentRow(
                row.name, view.labels.of(at), row.text[:_OPENING], int(sizes[at]), int(cut[at]), not remains[at]
            )
            for at, row in sorted(rows.items())
        ]


def position_of(view: View, db: Connection, document_id: str) -> int:
    row = documents.find(db, view.corpus.id, document_id)
    if row is None or row.position >= view.corpus.size:
        raise NotFoundError(f"{view.corpus.name} has no document {document_id!r}.")
    return row.position


def get_document(instance: Instance, corpus: str, document_id: str) -> DocumentView:
    with viewing(instance, corpus) as (view, db):
        at = position_of(view, db, document_id)
        row = documents.fetch(db, view.corpus.id, [at], "text", "other_columns", "source")[at]
        beside = documents.fetch(db, view.corpus.id, [n for n in (at - 1, at + 1) if n < view.corpus.size], "name")
        return DocumentView(
            id=document_id,
            labels=view.labels.of(at),
            columns=row.other_columns,
            pieces=_pieces(view, at, row.text),
            tokens=int(view.coverage.sizes[at]),
            tokens_cut=int(view.coverage.cut[at]),
            removed_by=view.removed_by(at),
            source=row.source,
            previous=beside[at - 1].name if at - 1 in beside else None,
            next=beside[at + 1].name if at + 1 in beside else None,
        )


def _pieces(view: View, document: int, text: str) -> list[Piece]:
    spans = []
    for decision_id, active in view.active.items() if view.coverage.cut[document] else ():
        if active.ruling.action == "noise":
            inside = slice(*locate(active.ruling.starts, view.text.bounds[document : document + 2]))
            for start, stop in zip(active.ruling.starts[inside], active.ruling.stops[inside], strict=True):
                spans.append((int(view.text.starts[start]), int(view.text.ends[stop - 1]), decision_id))
    pieces, done = [], 0
    for start, end, decision_id in sorted(spans, key=lambda span: (span[0], -span[1])):
        if end > done:
            pieces += [Piece(text[done:start]), Piece(text[max(start, done) : end], True, decision_id)]
            done = end
    return [piece for piece in [*pieces, Piece(text[done:])] if piece.text]
