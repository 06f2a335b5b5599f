"""Browsing the documents of a corpus, with what cleaning does to them."""

from collections.abc import Iterable

import numpy as np

from dechaff.cleaning.actions import Does
from dechaff.errors import NotFoundError, check_choice
from dechaff.services.corpus.field_names import opening_of, shown_fields, with_names
from dechaff.services.instance import Instance
from dechaff.services.shapes import Cut, DocumentRow, DocumentView, Piece
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.store import documents, double_review
from dechaff.store.database import Connection
from dechaff.store.index_files import Labels
from dechaff.text.fields import SEPARATOR
from dechaff.text.spans import cut, cut_fields
from dechaff.util.arrays import locate, merge_spans

PART_TOKENS = 10_000
"""A longer document is shown in parts, since every token is an element of the page."""
_OPENING = 200
_Spans = list[tuple[int, int]]


def list_documents(
    instance: Instance,
    corpus: str,
    *,
    limit: int = 50,
    offset: int = 0,
    only: str | None = None,
    sort: str | None = None,
    viewer: int | None = None,
) -> tuple[int, list[DocumentRow]]:
    """Return how many documents there are (`only` those `cut` or `removed`), and one page of them.

    They come in the order of import, or with the `sort` `cut`, by the share that is cut of each.
    """
    with viewing(instance, corpus) as (view, db):
        lost, sizes, remains = view.coverage.cut, view.coverage.sizes, view.coverage.remains
        filters = {"all": np.ones_like(remains), "cut": remains & (lost > 0), "removed": ~remains}
        check_choice("filter", only or "all", filters)
        matching = np.flatnonzero(filters[only or "all"])
        if sort is not None:
            check_choice("sort", sort, ("cut",))
            matching = matching[np.lexsort((-lost[matching], -(lost / sizes.clip(1))[matching]))]
        page = matching[offset : offset + limit].tolist()
        rows = documents.fetch(db, view.corpus.id, page, "name", "text")
        labels = labels_of(view, db, rows, viewer)
        return len(matching), [
            DocumentRow(
                row.name,
                labels[at][0],
                opening_of(view, at, row.text, _OPENING),
                int(sizes[at]),
                int(lost[at]),
                not remains[at],
            )
            for at, row in zip(page, map(rows.__getitem__, page), strict=True)
        ]


def labels_seen(view: View, db: Connection, viewer: int | None) -> Labels:
    """Return the current labels, less the first opinions that the viewer may yet be asked to second."""
    return view.assigned.over(view.labels, _hidden(view, db, viewer))


def _hidden(view: View, db: Connection, viewer: int | None) -> set[int]:
    return (
        double_review.withheld_from(db, view.corpus.id, viewer)
        if viewer is not None and view.assigned.current
        else set()
    )


def labels_of(
    view: View, db: Connection, positions: Iterable[int], viewer: int | None
) -> dict[int, tuple[list[str], int | None]]:
    """Return each document's labels and the decision that gave them, unless the viewer may yet be asked for theirs."""
    assigned = {at: view.assigned.current.get(at) for at in positions}
    hidden = _hidden(view, db, viewer)
    return {
        at: (one.labels, one.decision) if one and one.decision not in hidden else (view.labels.of(at), None)
        for at, one in assigned.items()
    }


def cleaned_document(view: View, db: Connection, at: int) -> tuple[str, str]:
    """Return one document's id and cleaned text, for a person to read: each of several fields follows its name."""
    row = documents.fetch(db, view.corpus.id, [at], "name", "text")[at]
    spans = np.array(sorted(span for some in _noise_in(view, at).values() for span in some), np.int64).reshape(-1, 2)
    starts, stops = merge_spans(spans[:, 0], spans[:, 1])
    characters = zip(view.text.starts[starts].tolist(), view.text.ends[stops - 1].tolist(), strict=True)
    if not (fields := shown_fields(view, at, row.text)):
        return row.name, cut(row.text, characters)
    named = zip(fields, cut_fields(row.text, fields, characters), strict=True)
    return row.name, SEPARATOR.join(f"{field.name}: {text}" for field, text in named if text.strip())


def position_of(view: View, db: Connection, document_id: str) -> int:
    row = documents.find(db, view.corpus.id, document_id)
    if row is None or row.position >= view.corpus.size:
        raise NotFoundError(f"{view.corpus.name} has no document {document_id!r}.")
    return row.position


def get_document(
    instance: Instance, corpus: str, document_id: str, part: int = 0, item: int | None = None, viewer: int | None = None
) -> DocumentView:
    """Seen from an `item` that awaits a second opinion, the document gives nothing of the first opinion away."""
    with viewing(instance, corpus) as (view, db):
        at = position_of(view, db, document_id)
        row = documents.fetch(db, view.corpus.id, [at], "text", "other_columns", "source")[at]
        beside = documents.fetch(db, view.corpus.id, [n for n in (at - 1, at + 1) if n < view.corpus.size], "name")
        opening, closing = view.text.bounds[at : at + 2].tolist()
        first = opening + part * PART_TOKENS
        if part and not opening < first < closing:
            raise NotFoundError(f"{document_id} has no page {part + 1}.")
        last = min(first + PART_TOKENS, closing)
        start = int(view.text.starts[first]) if part else 0
        end = int(view.text.starts[last]) if last < closing else len(row.text)
        starts, ends = view.text.starts[first:last] - start, view.text.ends[first:last] - start

        awaiting = double_review.awaiting_on(db, view.corpus.id, item)
        hidden = awaiting.id if awaiting else None
        labels, labelled_by = labels_of(view, db, [at], viewer)[at]
        with view.lifted(hidden):
            noise = {n: spans for n, spans in _noise_in(view, at).items() if n != hidden}
            spares = ((n, active.spares) for n, active in view.active.items() if active.spares)
            pieces = _pieces(view, noise, row.text[:end], start)
            return DocumentView(
                id=document_id,
                labels=labels,
                imported_labels=view.imported_labels.of(at),
                labelled_by=labelled_by,
                columns=row.other_columns,
                pieces=list(with_names(pieces, start, shown_fields(view, at, row.text), first=True)),
                tokens=closing - opening,
                tokens_cut=int(view.coverage.cut[at]),
                removed_by=[n for n in view.removed_by(at) if n != hidden],
                cuts=[_cut(view, n, spans, row.text, opening) for n, spans in noise.items()],
                spared={n: about for n, (about, document) in spares if document == at and about in view.active},
                first_token=first,
                spans=list(zip(starts.tolist(), ends.tolist(), strict=True)),
                source=row.source,
                previous=beside[at - 1].name if at - 1 in beside else None,
                next=beside[at + 1].name if at + 1 in beside else None,
            )


def _noise_in(view: View, document: int) -> dict[int, _Spans]:
    """Return the spans of tokens that each decision cuts from a document, in the order of their first."""
    found = {}
    for decision_id, active in view.active.items() if view.coverage.cut[document] else ():
        if Does.CUT_TEXT in (ruling := active.ruling).action.does:
            inside = slice(*locate(ruling.starts, view.text.bounds[document : document + 2]))
            if spans := list(zip(ruling.starts[inside].tolist(), ruling.stops[inside].tolist(), strict=True)):
                found[decision_id] = spans
    return dict(sorted(found.items(), key=lambda entry: entry[1][0]))


def _cut(view: View, decision_id: int, spans: _Spans, text: str, opening: int) -> Cut:
    first, stop = spans[0]
    written = text[view.text.starts[first] : view.text.ends[stop - 1]][:_OPENING]
    return Cut(decision_id, sum(b - a for a, b in spans), written, first, (first - opening) // PART_TOKENS)


def _pieces(view: View, noise: dict[int, _Spans], text: str, done: int) -> list[Piece]:
    """Split the text from `done` on into what is cut and what is kept."""
    spans = [(int(view.text.starts[a]), int(view.text.ends[b - 1]), n) for n, some in noise.items() for a, b in some]
    pieces = []
    for start, end, decision_id in sorted(spans, key=lambda span: (span[0], -span[1], span[2])):
        if end > done:
            pieces += [Piece(text[done:start]), Piece(text[max(start, done) : end], True, decision_id)]
            done = end
    return [piece for piece in [*pieces, Piece(text[done:])] if piece.text]
