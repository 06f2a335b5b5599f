"""What the review card shows: an item or passage in its documents, and what deciding on it would do."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from dechaff.cleaning.actions import TAKING, Action, Does
from dechaff.cleaning.effect import Effect
from dechaff.services.instance import Instance
from dechaff.services.review import effects, keeper
from dechaff.services.review.targets import Target, occurrence_texts, resolve, to_item
from dechaff.services.shapes import Choice, Context, Excerpt, Occurrence, Piece, Share
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.store import documents, double_review
from dechaff.store.database import Connection
from dechaff.util.arrays import Ints, run_starts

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
    awaiting = view.assigned.doubled[document] and double_review.awaiting_label(db, view.corpus.id, document)
    return (view.labels if awaiting else view.assigned.over(view.labels)).of(document)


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


EXCERPTS = 4
_CANDIDATES = 200


@contextmanager
def looking_at(instance: Instance, corpus: str, choice: Choice) -> Iterator[tuple[View, Connection, Target]]:
    """Hold the view and what was chosen. An item that awaits a second opinion is shown as the first person saw it."""
    with viewing(instance, corpus) as (view, db):
        first = view.awaiting_on(db, choice.item)
        with view.lifted(first.id if first else None):
            yield view, db, resolve(view, choice)


def occurrences(
    instance: Instance, corpus: str, item_id: int, limit: int = 100, offset: int = 0
) -> tuple[int, list[Occurrence]]:
    """Return how often an item occurs in the remaining documents, and one page of those places."""
    with looking_at(instance, corpus, Choice(item_id)) as (view, db, target):
        target = target.remaining(view)
        return len(target.starts), occurrence_texts(view, db, target, offset, limit)


def concordance(
    instance: Instance, corpus: str, choice: Choice, limit: int = 50, offset: int = 0
) -> tuple[int, list[Excerpt]]:
    """Return how often something occurs in the remaining documents, and one page of it with the text around."""
    with looking_at(instance, corpus, choice) as (view, db, target):
        target, page = target.remaining(view), slice(offset, offset + limit)
        spans = view.searchable.structure.reach(target.starts[page], target.stops[page], target.extent)
        return len(target.starts), excerpts(view, db, *spans)


def context(instance: Instance, corpus: str, choice: Choice | int) -> Context:
    """A number is an item's id."""
    choice = choice if isinstance(choice, Choice) else Choice(choice)
    with looking_at(instance, corpus, choice) as (view, db, whole):
        target = whole.remaining(view)
        reaching = target.reached(view)
        item = to_item(view, db, target)
        # The occurrence that was chosen, or else the first, leads.
        lead = int(target.starts.searchsorted(choice.tokens[0])) % len(target.starts) if choice.tokens else 0
        chosen = _varied(view, reaching, int(reaching.starts.searchsorted(target.starts[lead], "right")) - 1)
        shown = excerpts(view, db, reaching.starts[chosen], reaching.stops[chosen])
        document = int(target.documents[lead])
        applying = (
            effects.still_applying(view, effects.ruling_on(view, whole, Action.NOISE)) if choice.item is None else {}
        )
        return Context(
            item=item,
            passage=shown[0].passage,
            excerpts=shown,
            spread=_spread(view, item.labels),
            effects=_effects(view, db, whole),
            tokens=(int(target.starts[lead]), int(target.stops[lead])),
            within=(int(view.text.bounds[document]), int(view.text.bounds[document + 1])),
            extent=target.extent,
            description=item.description,
            applying=effects.nameable(view, db, applying),
        )


def _spread(view: View, holding: dict[str, int]) -> list[Share]:
    totals = view.remaining_label_counts(view.current_labels)
    shares = [Share(label, holding.get(label, 0), total) for label, total in totals.items()]
    return sorted(shares, key=lambda share: -share.documents)


def _effects(view: View, db: Connection, target: Target) -> dict[str, Effect]:
    remains = view.coverage.remains[target.holders].any()
    rulings = {
        a: [keeper.rule_on(view, db, a, target)] if remains or Does.KEEP_ONE not in a.does else [] for a in TAKING
    }
    return {action.value: effects.preview(view, batch) for action, batch in rulings.items()}


def _varied(view: View, target: Target, lead: int) -> Ints:
    """Choose the `lead` occurrence, then others that differ from those chosen in document, spelling and label."""
    others = np.arange(0, len(target.starts), -(-len(target.starts) // _CANDIDATES))
    candidates = np.append(lead, others[others != lead])
    at = target.documents[candidates]
    widths = view.text.ends[target.stops[candidates] - 1] - view.text.starts[target.starts[candidates]]
    traits = np.stack([at, widths, view.current_labels.codes[at]])
    unseen = np.ones(traits.shape, bool)
    chosen = [0]
    while len(chosen) < min(EXCERPTS, len(candidates)):
        unseen &= traits != traits[:, chosen[-1:]]
        distance = np.abs(np.arange(len(candidates))[:, None] - chosen).min(axis=1)
        chosen.append(int(np.where(distance > 0, [3, 1, 1] @ unseen * 2 * _CANDIDATES + distance, -1).argmax()))
    return candidates[sorted(chosen)]
