"""Occurrences with the text around them."""

import numpy as np
from sqlalchemy import Connection

from dechaff.arrays import run_starts
from dechaff.services.shapes import Excerpt, Piece
from dechaff.services.view import View
from dechaff.store import documents, doubles
from dechaff.text.tokenized import Ints

_SURROUNDING_TOKENS = 30
_LONGEST_WHOLE = 160
_END_TOKENS = 60


def excerpts(view: View, db: Connection, starts: Ints, stops: Ints) -> list[Excerpt]:
    positions = view.documents_at(starts).tolist()
    rows = documents.fetch(db, view.corpus.id, positions, "name", "text")
    spans = zip(positions, starts.tolist(), stops.tolist(), strict=True)
    return [
        _excerpt(view, at, rows[at].name, _labels(view, db, at), rows[at].text, start, stop)
        for at, start, stop in spans
    ]


def _labels(view: View, db: Connection, document: int) -> list[str]:
    """Return the current ones, unless whoever reads them may yet be asked for the second opinion."""
    awaiting = view.given.doubled[document] and doubles.awaiting_label(db, view.corpus.id, document)
    return (view.labels if awaiting else view.given.over(view.labels)).of(document)


def _excerpt(view: View, document: int, name: str, labels: list[str], text: str, start: int, stop: int) -> Excerpt:
    opening, closing = view.text.bounds[document : document + 2].tolist()
    first, last = max(opening, start - _SURROUNDING_TOKENS), min(closing, stop + _SURROUNDING_TOKENS)
    starts, ends = view.text.starts, view.text.ends

    def pieces(a: int, b: int) -> list[Piece]:
        """Tokens `a` to `b`, split where they go from cut to kept or back."""
        cut = view.coverage.noise[a:b] > 0
        heads = (np.flatnonzero(run_starts(cut.view(np.int8))) + a).tolist()
        # The space between a cut run and a kept one is kept.
        edges = [starts[h] if cut[h - a] or h == a else ends[h - 1] for h in heads] + [ends[b - 1]]
        return [Piece(text[edges[i] : edges[i + 1]], bool(cut[h - a])) for i, h in enumerate(heads)]

    before = [*pieces(first, start), Piece(text[ends[start - 1] : starts[start]])] if first < start else []
    after = [Piece(text[ends[stop - 1] : starts[stop]]), *pieces(stop, last)] if stop < last else []
    if stop - start <= _LONGEST_WHOLE:
        passage = pieces(start, stop)
    else:
        gap = Piece("", omitted=stop - start - 2 * _END_TOKENS)
        passage = [*pieces(start, start + _END_TOKENS), gap, *pieces(stop - _END_TOKENS, stop)]
    return Excerpt(name, labels, before, passage, after, first == opening, last == closing)
