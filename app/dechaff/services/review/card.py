"""What the review card shows: an item or passage in its documents, and what deciding on it would do."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dechaff.cleaning.actions import ACTIONS, Action, Does
from dechaff.cleaning.coverage import Losses
from dechaff.cleaning.effect import Effect
from dechaff.cleaning.kinds import kind_named
from dechaff.services.corpus.field_names import count_whole_fields, field_names, shown_fields, with_names
from dechaff.services.instance import Instance
from dechaff.services.review import effects, keeper
from dechaff.services.review.targets import Target, field_round, occurrence_texts, resolve, to_item
from dechaff.services.shapes import Choice, Context, Excerpt, Loss, Occurrence, Piece, Share
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.store import documents, double_review
from dechaff.store.database import Connection
from dechaff.text.extents import EXTENTS
from dechaff.util.arrays import Ints, run_starts


class Room(NamedTuple):
    """How much an excerpt shows, as tokens and as lines: whichever is less."""

    around: tuple[int, int]
    ends: tuple[int, int]
    """Of each end of a passage that is much longer than both together."""


_AMPLE, _EXAMPLE, _DAMAGE = Room((30, 30), (60, 60)), Room((24, 2), (16, 2)), Room((16, 1), (30, 3))
_FEWEST_TOKENS = 6
"""Are shown however short the lines are."""


def excerpts(view: View, db: Connection, starts: Ints, stops: Ints, rooms: Iterable[Room] = ()) -> list[Excerpt]:
    positions = view.documents_at(starts).tolist()
    rows = documents.fetch(db, view.corpus.id, positions, "name", "text")
    spans = zip(positions, starts.tolist(), stops.tolist(), chain(rooms, repeat(_AMPLE)), strict=False)
    return [
        _excerpt(view, at, rows[at].name, _labels(view, db, at), rows[at].text, start, stop, room)
        for at, start, stop, room in spans
    ]


def _forward(view: View, at: int, tokens: int, lines: int) -> int:
    edges = view.searchable.structure.lines
    edge = edges[min(int(edges.searchsorted(np.int32(at), "right")) + lines, len(edges)) - 1]
    return min(max(int(edge), at + _FEWEST_TOKENS), at + tokens)


def _back(view: View, at: int, tokens: int, lines: int) -> int:
    edges = view.searchable.structure.lines
    edge = edges[max(int(edges.searchsorted(np.int32(at))) - lines, 0)]
    return max(min(int(edge), at - _FEWEST_TOKENS), at - tokens)


def _labels(view: View, db: Connection, document: int) -> list[str]:
    """Return the current ones, unless whoever reads them may yet be asked for the second opinion."""
    awaiting = view.assigned.doubled[document] and double_review.awaiting_label(db, view.corpus.id, document)
    return (view.labels if awaiting else view.assigned.over(view.labels)).of(document)


def _excerpt(
    view: View, document: int, name: str, labels: list[str], text: str, start: int, stop: int, room: Room
) -> Excerpt:
    opening, closing = view.text.bounds[document : document + 2].tolist()
    first, last = max(opening, _back(view, start, *room.around)), min(closing, _forward(view, stop, *room.around))
    starts, ends = view.text.starts, view.text.ends
    fields, (field,) = shown_fields(view, document, text), field_names(view, np.array([start]), np.array([stop]))

    def named(some: list[Piece], origin: int, first: bool = False) -> list[Piece]:
        return list(with_names(some, origin, fields, first=first))

    def pieces(a: int, b: int) -> list[Piece]:
        """Tokens `a` to `b`, split where they go from cut to kept or back."""
        cut = view.coverage.noise[a:b] > 0
        heads = (np.flatnonzero(run_starts(cut.view(np.int8))) + a).tolist()
        # The space between a cut run and a kept one is kept.
        edges = [starts[h] if cut[h - a] or h == a else ends[h - 1] for h in heads] + [ends[b - 1]]
        return [Piece(text[edges[i] : edges[i + 1]], bool(cut[h - a])) for i, h in enumerate(heads)]

    before, after = [], []
    if first < start:
        gap = Piece(text[ends[start - 1] : starts[start]])
        before = named([*pieces(first, start), gap], starts[first], first < field_round(view, start)[0])
    if stop < last:
        after = named([Piece(text[ends[stop - 1] : starts[stop]]), *pieces(stop, last)], ends[stop - 1])
    # What is cut already needs no judging, so the end shown is that of the rest.
    end = stop - int((view.coverage.noise[start:stop][::-1] == 0).argmax())
    end = stop if _forward(view, end, *room.ends) >= stop else end
    head = _forward(view, start, *room.ends)
    tail = max(_back(view, end, *room.ends), head)
    if 4 * (tail - head) <= end - start:
        head = tail = end = max(end, min(head, stop))
    passage = named(pieces(start, head), starts[start], field is None)
    if tail > head:
        passage += [Piece("", omitted=tail - head), *named(pieces(tail, end), starts[tail], field is None)]
    if end < stop:
        passage.append(Piece("", cut=True, omitted=stop - end))
    return Excerpt(name, labels, before, passage, after, first == opening, last == closing, field)


EXCERPTS = 4
HARDEST_HIT = 2
_CANDIDATES = 200
_COMPARED_TOKENS, _NEIGHBOURS = 32, 4
_BUCKETS, _SIZES, _PLACES = 251, 16, 4
"""How many traits an occurrence has for its words, for its size in powers of four, and for its place."""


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
        lead = _lead(view, target, choice)
        chosen = _varied(view, reaching, int(reaching.starts.searchsorted(target.starts[lead], "right")) - 1)
        twice = np.append(chosen, chosen[0])  # The lead is also shown by itself, with more room.
        *shown, led = excerpts(view, db, reaching.starts[twice], reaching.stops[twice], [_EXAMPLE] * len(chosen))
        cutting = effects.ruling_on(view, whole, Action.NOISE)
        losses = view.coverage.losses([cutting])
        applying = effects.still_applying(view, cutting) if choice.item is None else {}
        return Context(
            item=item,
            passage=led.passage,
            excerpts=shown,
            hardest_hit=_hardest_hit(view, db, reaching, losses),
            spread=_spread(view, item.labels),
            effects={Action.NOISE.value: losses.effect, **_dropping(view, db, whole)},
            tokens=(int(target.starts[lead]), int(target.stops[lead])),
            within=field_round(view, int(target.starts[lead])),
            whole_fields=count_whole_fields(view, reaching.starts, reaching.stops),
            extent=target.extent,
            description=item.description,
            applying=effects.nameable(view, db, applying),
        )


def _lead(view: View, target: Target, choice: Choice) -> int:
    """Return the occurrence that was chosen, or else the first: of those that vary, the first that is worth showing."""
    if choice.tokens:
        return int(target.starts.searchsorted(choice.tokens[0])) % len(target.starts)
    return 0 if kind_named(target.kind).repeats_exactly else int(_worth(view, target.starts, target.stops).argmax())


def _worth(view: View, starts: Ints, stops: Ints) -> NDArray[np.float64]:
    """A span shows little if it is a lone mark, and less if it is cut already, as far as its ends tell."""
    noise = view.coverage.noise
    return 2.0 * ((noise[starts] == 0) | (noise[stops - 1] == 0)) + 0.5 * (stops - starts > 2)


def _hardest_hit(view: View, db: Connection, target: Target, losses: Losses) -> list[Loss]:
    """A cut to a document's start or end always has some. Another has if it halves any, with text that varies."""
    varies = target.extent != "passage" or not kind_named(target.kind).repeats_exactly
    least = 0 if EXTENTS[target.extent].is_far else 0.5 if varies else 1
    some = np.flatnonzero(losses.shares > least)
    left = view.coverage.sizes[at := losses.documents[some]] - view.coverage.cut[at]
    if not len(worst := some[np.lexsort((-left, -losses.shares[some]))[:HARDEST_HIT]]):
        return []
    widths = target.stops - target.starts
    longest = [int((widths * (target.documents == at)).argmax()) for at in losses.documents[worst]]
    shown = excerpts(view, db, target.starts[longest], target.stops[longest], repeat(_DAMAGE))
    return list(map(Loss, shown, losses.shares[worst].tolist()))


def _spread(view: View, holding: dict[str, int]) -> list[Share]:
    totals = view.remaining_label_counts(view.current_labels)
    shares = [Share(label, holding.get(label, 0), total) for label, total in totals.items()]
    return sorted(shares, key=lambda share: -share.documents)


def _dropping(view: View, db: Connection, target: Target) -> dict[str, Effect]:
    remains = view.coverage.remains[target.holders].any()
    rulings = {
        action: [keeper.rule_on(view, db, action, target)] if remains or Does.KEEP_ONE not in action.does else []
        for action in ACTIONS
        if action.drops_documents
    }
    return {action.value: effects.preview(view, batch) for action, batch in rulings.items()}


def _varied(view: View, target: Target, lead: int) -> Ints:
    """Choose the `lead` occurrence, then the least usual one unlike it, then always the least like those chosen.

    Another document counts for more than that, and so does `_worth`. A new label counts a little.
    """
    others = np.arange(0, len(target.starts), -(-len(target.starts) // _CANDIDATES))
    candidates = np.append(lead, others[others != lead])
    if len(candidates) <= 2:
        return candidates
    starts, stops, at = target.starts[candidates], target.stops[candidates], target.documents[candidates]
    traits, labels = _traits(view, starts, stops, at), view.current_labels.codes[at]
    likeness, worth = traits @ (traits.mean(axis=0) + traits[0] / 2), _worth(view, starts, stops)
    chosen = [0]
    while len(chosen) < min(EXCERPTS, len(candidates)):
        new_document, new_label = ((some[:, None] != some[chosen]).all(axis=1) for some in (at, labels))
        merit = 4 * new_document + worth - likeness + 0.25 * new_label * (len(chosen) > 1)
        merit[chosen] = -np.inf
        chosen.append(int(merit.argmax()))
        likeness = (traits @ traits[chosen].T).max(axis=1)
    return candidates[chosen]


def _traits(view: View, starts: Ints, stops: Ints, at: Ints) -> NDArray[np.float32]:
    """Describe spans as unit vectors: of the words in and beside them, their size, and their place in the document."""
    opening, closing = view.text.bounds[at], view.text.bounds[at + 1]
    first, last = np.maximum(starts - _NEIGHBOURS, opening), np.minimum(stops + _NEIGHBOURS, closing) - 1
    positions = np.linspace(first, last, _COMPARED_TOKENS, axis=1).astype(np.int64)
    traits = np.zeros((len(starts), _BUCKETS + _SIZES + _PLACES), np.float32)
    rows = np.arange(len(starts))
    traits[rows[:, None], view.text.tokens[positions] % _BUCKETS] = 1
    traits[rows, _BUCKETS + np.log2(stops - starts).astype(int) // 2] = 2
    traits[rows, _BUCKETS + _SIZES + (_PLACES * ((starts - opening) / (closing - opening))).astype(int)] = 2
    return traits / np.linalg.norm(traits, axis=1, keepdims=True)
