"""An item in its documents, and what deciding on it would do."""

import numpy as np
from sqlalchemy import Connection

from dechaff.arrays import merge_spans, ranges, run_starts
from dechaff.services import keeping
from dechaff.services.instance import Instance
from dechaff.services.items import describe, spell
from dechaff.services.shapes import Context, Effect, Excerpt, Occurrence, Piece, Share
from dechaff.services.view import View, viewing
from dechaff.store import documents
from dechaff.text.tokenized import Ints

EXCERPTS = 4
_CANDIDATES = 200
_SURROUNDING_TOKENS = 30
_LONGEST_WHOLE = 160
_END_TOKENS = 60


def occurrences(
    instance: Instance, corpus: str, item_id: int, limit: int = 100, offset: int = 0
) -> tuple[int, list[Occurrence]]:
    """Return how often an item occurs in the remaining documents, and one page of those places."""
    with viewing(instance, corpus) as (view, db):
        rank = view.rank(item_id)
        starts = view.remaining(view.repeats.starts(rank))
        return len(starts), spell(view, db, starts[offset : offset + limit], int(view.repeats.lengths[rank]))


def context(instance: Instance, corpus: str, item_id: int) -> Context:
    with viewing(instance, corpus) as (view, db):
        rank = view.rank(item_id)
        starts, length = view.remaining(view.repeats.starts(rank)), int(view.repeats.lengths[rank])
        holders = view.holders(starts)
        excerpts = _excerpts(view, db, _varied(view, starts, length), length)
        effects = _effects(view, db, starts, length, holders[view.coverage.remains[holders]])
        return Context(describe(view, db, rank), excerpts[0].passage, excerpts, _spread(view, holders), effects)


def _spread(view: View, holders: Ints) -> list[Share]:
    holding, totals = view.labels.count(holders), view.labels.count(np.flatnonzero(view.coverage.remains))
    shares = [Share(label, holding.get(label, 0), total) for label, total in totals.items()]
    return sorted(shares, key=lambda share: -share.documents)


def _effects(view: View, db: Connection, starts: Ints, length: int, holders: Ints) -> dict[str, Effect]:
    if not len(holders):
        return dict.fromkeys(("noise", "remove", "keep-one"), Effect(0, 0))
    coverage = view.coverage
    starts, stops = merge_spans(starts, starts + np.int32(length))
    going = keeping.leaving(view, holders, keeping.choose_keeper(view, db, holders))

    def of_removing(some: Ints) -> Effect:
        return Effect(int((coverage.sizes[some] - coverage.cut[some]).sum()), len(some))

    noise = Effect(int(np.count_nonzero(coverage.noise[ranges(starts, stops - starts)] == 0)), 0)
    return {"noise": noise, "remove": of_removing(holders), "keep-one": of_removing(going)}


def _varied(view: View, starts: Ints, length: int) -> Ints:
    """Choose the first occurrence, and others that differ from those chosen in document, spelling and label."""
    candidates = starts[:: -(-len(starts) // _CANDIDATES)]
    at = view.documents_at(candidates)
    widths = view.text.ends[candidates + length - 1] - view.text.starts[candidates]
    traits = np.stack([at, widths, view.labels.codes[at]])
    unseen = np.ones(traits.shape, bool)
    chosen = [0]
    while len(chosen) < min(EXCERPTS, len(candidates)):
        unseen &= traits != traits[:, chosen[-1:]]
        distance = np.abs(np.arange(len(candidates))[:, None] - chosen).min(axis=1)
        chosen.append(int(np.where(distance > 0, [3, 1, 1] @ unseen * _CANDIDATES + distance, -1).argmax()))
    return candidates[sorted(chosen)]


def _excerpts(view: View, db: Connection, starts: Ints, length: int) -> list[Excerpt]:
    positions = view.documents_at(starts).tolist()
    rows = documents.fetch(db, view.corpus.id, positions, "name", "text")
    return [
        _excerpt(view, at, rows[at].name, rows[at].text, start, start + length)
        for at, start in zip(positions, starts.tolist(), strict=True)
    ]


def _excerpt(view: View, document: int, name: str, text: str, start: int, stop: int) -> Excerpt:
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
    return Excerpt(name, view.labels.of(document), before, passage, after, first == opening, last == closing)
