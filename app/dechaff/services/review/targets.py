"""What a decision is about: an item or what a person typed, where it stands, and the text that stands there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dechaff.cleaning.kinds import kind_named
from dechaff.cleaning.kinds.base import joined
from dechaff.cleaning.kinds.copies import copies_ids
from dechaff.cleaning.kinds.passage import selector_of, words_of
from dechaff.detect.patterns.pattern import parse_pattern
from dechaff.errors import ConflictError, InputError, check_choice
from dechaff.services.corpus.field_names import count_by_field, field_names
from dechaff.services.instance import Instance
from dechaff.services.shapes import MATCHES, Choice, Item, Occurrence
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.store import documents
from dechaff.store.database import Connection
from dechaff.text.extents import EXTENTS
from dechaff.text.placeholders import literal_kinds, parse_passages, redact, split_literal, with_literals
from dechaff.text.structure import sample_of
from dechaff.util.arrays import BLOCK, Bools, Ints, batches, in_order, locate, offsets, run_starts

_SHORT_REST = 4
_ANCHORS = {"line-start": "whole-line", "line-end": "whole-line", "line": "passage"}
"""The shapes of pattern that people type, with the extent that each has unless they name one."""
_EXPRESSIONS = ("exact", "regex")


@dataclass(frozen=True)
class Target:
    kind: str
    id: int
    length: int
    starts: Ints
    stops: Ints
    """Its occurrences as imported, in order. `reached` gives them their extent."""
    documents: Ints
    """By occurrence."""
    item_index: int | None = None
    extent: str = "passage"
    typed: str = ""
    """The selector of one that is no item."""
    likeliest: str = "passage"
    """The extent that it has unless another is chosen."""

    @cached_property
    def holders(self) -> Ints:
        return self.documents[run_starts(self.documents)]

    def remaining(self, view: View) -> "Target":
        """Keep the occurrences in remaining documents, or all of them if there is no such."""
        kept = view.coverage.remains[self.documents]
        if kept.all() or not kept.any():
            return self
        return replace(self, starts=self.starts[kept], stops=self.stops[kept], documents=self.documents[kept])

    def reached(self, view: View) -> "Target":
        """Widen the occurrences to the extent, and unite those that then touch."""
        if self.extent == "passage" or (self.item_index is not None and self.extent == self.likeliest):
            return self
        starts, stops = view.searchable.structure.reach(self.starts, self.stops, self.extent)
        _, starts, stops = joined(np.zeros(len(starts), np.int32), starts, stops, view.searchable.structure.documents)
        return replace(self, starts=starts, stops=stops, documents=view.documents_at(starts))

    def selector(self, view: View) -> str:
        """Return what finds it again in a rebuilt index."""
        if self.item_index is None:
            return self.typed
        if self.kind == "passage":
            return selector_of(view.text.passage_at(self.starts[0], self.stops[0]))
        return view.items.selector(self.item_index)

    def description(self, view: View) -> str | None:
        return None if (kind := kind_named(self.kind)).quotes_text else kind.describe(self.selector(view))


def of_item(view: View, item_index: int) -> Target:
    items = view.items
    return Target(
        items.kind(item_index),
        int(items.ids[item_index]),
        int(items.lengths[item_index]),
        *items.places(item_index),
        item_index,
        items.extent(item_index),
        likeliest=items.extent(item_index),
    )


def open_among(view: View, wanted: Sequence[int]) -> list[Target]:
    """Return, once each, those of the items that are open. Refuse if none is."""
    item_indices = map(view.index_of, dict.fromkeys(wanted))
    chosen = [of_item(view, item_index) for item_index in item_indices if view.is_open(item_index)]
    if not chosen:
        raise ConflictError("Other decisions have already settled these items.")
    return chosen


def of_copies(view: View, members: Ints) -> Target:
    item_id = int(copies_ids(members, np.array([len(members)]))[0])
    starts, stops = view.spans_of(members)
    return Target("copies", item_id, int((stops - starts).max()), starts, stops, members, view.items.find(item_id))


def search_ahead(instance: Instance, corpus: str, choice: Choice) -> None:
    """Call this before holding a view to resolve a choice, so that nobody waits while an expression is matched."""
    if choice.match in _EXPRESSIONS and choice.text is not None:
        try_out(instance, corpus, f"{choice.match}: {choice.text}")


def try_out(instance: Instance, corpus: str, expression: str) -> None:
    """Refuse an expression that is not valid or takes too long. The view keeps its matches for a while."""
    with viewing(instance, corpus) as (view, _):
        searchable = view.searchable
    searchable.matches(kind_named("expression"), expression, new=True)


def field_round(view: View, token: int) -> tuple[int, int]:
    """Return the span of a token's field, which no passage leaves."""
    edges = view.searchable.structure.documents
    at = int(locate(edges, token, "right"))
    return int(edges[at - 1]), int(edges[at])


def resolve(view: View, choice: Choice) -> Target:
    if choice.match not in (None, "words"):
        target = _written(view, choice)
    elif choice.tokens is not None:
        start, stop = choice.tokens
        if not 0 <= start < stop <= len(view.text.tokens) or stop > field_round(view, start)[1]:
            raise InputError(f"A passage is one or more tokens of one {'field' if view.text.fields else 'document'}.")
        target = _of_words(view, _selected(view, start, stop, choice.item))
    elif choice.text is not None and choice.item is None:
        target = _of_words(view, _typed(view, choice.text))
    elif choice.item is not None and choice.text is None:
        target = of_item(view, view.index_of(choice.item))
    else:
        raise InputError("Name either an item or the text of a passage.")
    if choice.extent is None:
        return target
    check_choice("extent", choice.extent, EXTENTS)
    if choice.extent not in kind_named(target.kind).extents:
        raise InputError(f"An extent cannot widen {kind_named(target.kind).plural}.")
    return replace(target if choice.extent == target.extent else _as_matched(view, target), extent=choice.extent)


def _written(view: View, choice: Choice) -> Target:
    """Find a text with an anchor, an exact text or a regular expression."""
    check_choice("match", choice.match, MATCHES)
    if not choice.text or choice.item is not None or choice.tokens is not None:
        raise InputError(f"The match {choice.match} needs a text, and goes with no item or tokens.")
    if choice.match in _EXPRESSIONS:
        kind, selector, extent = kind_named("expression"), f"{choice.match}: {choice.text}", "passage"
    else:
        words = " ".join(split_literal(word)[0] for word in parse_passages([choice.text], "standard", markup=True)[0])
        selector = str(parse_pattern(f"{choice.match}: {words}"))
        kind, extent = kind_named("pattern"), _ANCHORS[str(choice.match)]
    starts, stops = view.searchable.matches(kind, selector, new=True)
    if not len(starts):
        raise InputError(f"{kind.describe(selector)}: {view.corpus.name} has none.")
    item_id, places = int(kind.item_ids([selector])[0]), (starts, stops, view.documents_at(starts))
    return Target(kind.name, item_id, int(stops[0] - starts[0]), *places, None, extent, selector, extent)


def _as_matched(view: View, target: Target) -> Target:
    """Take back the extent that an item's occurrences have."""
    if target.item_index is None or view.items.extent(target.item_index) == "passage":
        return target
    starts, stops = view.searchable.matches(kind_named(target.kind), target.selector(view))
    return replace(target, starts=starts, stops=stops, documents=view.documents_at(starts), extent="passage")


def extents_of(view: View, target: Target) -> list[str]:
    """Return the extents that differ on a sample of the occurrences, the likeliest first."""
    if target.item_index is not None and target.kind != "passage":
        return view.items.offered(target.item_index)
    structure, likeliest, some = view.searchable.structure, target.likeliest, sample_of(target.starts)
    starts, stops = target.starts[some], target.stops[some]
    if target.kind == "passage":
        # Words that open their lines, and leave only a few that vary, are a field with its value.
        line, whole_line = (np.stack(structure.reach(starts, stops, name)) for name in ("line", "whole-line"))
        rest = line[1] - stops
        likeliest = "line" if (line == whole_line).all() and rest.min() > 0 and rest.max() <= _SHORT_REST else likeliest
    return structure.unlike_extents(starts, stops, (likeliest, *kind_named(target.kind).extents))


def items_containing(view: View, text: str) -> Bools:
    """Mark, by item, the items with an occurrence that contains a typed passage."""
    items, words = view.items, _typed(view, text)
    if not words:
        return np.ones(len(items), bool)
    tokens = tuple(split_literal(word)[0] for word in words)
    containing = _contain(view, tokens, *items.samples)
    if tokens != words:
        # An item's occurrences have the same tokens, but not the same spellings.
        item_indices = np.flatnonzero(containing)
        for first, last in batches(offsets(items.totals[item_indices]), BLOCK):
            some = item_indices[first:last]
            found = _contain(view, words, *items.spans_of_all(some))
            containing[some] = np.logical_or.reduceat(found, offsets(items.totals[some])[:-1])
    return containing


def _contain(view: View, words: Sequence[str], starts: Ints, stops: Ints) -> Bools:
    found, contain = view.searchable.searcher.find_one(words), np.empty(len(starts), bool)
    order, starts = in_order(starts)
    ends = np.append(view.text.markup.stops(found, len(words)), len(view.text.tokens) + 1)
    contain[order] = ends[locate(found, starts)] <= stops[order]
    return contain


def _selected(view: View, start: int, stop: int, item_id: int | None) -> tuple[str, ...]:
    """An item that was extended, or lost only punctuation, keeps its placeholders, however few words it has."""
    words = view.text.passage_at(start, stop)
    if not literal_kinds(words):
        return tuple(words)
    if item_id is not None:
        item = words_of(of_item(view, view.index_of(item_id)).selector(view))
        if (core := _without_punctuation(item)) and core in _without_punctuation(words):
            return tuple(words)
    return with_literals(words, list(view.searchable.searcher.spellings.at(view.text.passage_tokens(start, stop))))


def _without_punctuation(words: Sequence[str]) -> str:
    return "".join(f"\n{word}\n" for word in words if any(map(str.isalnum, word)))


def _typed(view: View, text: str) -> tuple[str, ...]:
    """`<url>` is a placeholder, unless the passage stands so in the corpus, as in texts that were anonymised."""
    (words,), (plain,) = (parse_passages([text], view.corpus.tokenizer, placeholders=p) for p in (True, False))
    return plain if plain != words and len(view.searchable.searcher.find_one(plain)) else words


def _of_words(view: View, words: tuple[str, ...]) -> Target:
    if not words:
        raise InputError("The passage is empty.")
    item_id = int(kind_named("passage").item_ids([selector_of(words)])[0])
    if (item_index := view.items.find(item_id)) is not None:
        return of_item(view, item_index)
    starts = view.searchable.searcher.find_one(words)
    if not len(starts):
        raise InputError(f"That passage does not occur in {view.corpus.name}. It must begin and end with whole words.")
    starts, stops = view.text.markup.spans(starts, len(words))
    return Target("passage", item_id, len(words), starts, stops, view.documents_at(starts), typed=selector_of(words))


def occurrence_texts(view: View, db: Connection, target: Target, offset: int, limit: int) -> list[Occurrence]:
    """Return one page of the occurrences, as written."""
    starts, stops = target.starts[offset : offset + limit], target.stops[offset : offset + limit]
    positions = target.documents[offset : offset + limit].tolist()
    rows = documents.fetch(db, view.corpus.id, positions, "name", "text")
    edges = view.text.starts[starts].tolist(), view.text.ends[stops - 1].tolist()
    spans = zip(positions, *edges, field_names(view, starts, stops), strict=True)
    return [Occurrence(rows[at].name, start, end, rows[at].text[start:end], field) for at, start, end, field in spans]


def first_texts(view: View, db: Connection, targets: Sequence[Target]) -> list[str]:
    """Return the first remaining occurrence of each, as written."""
    remaining = (target.remaining(view) for target in targets)
    starts, stops, homes = np.array([(one.starts[0], one.stops[0], one.documents[0]) for one in remaining]).T
    firsts = replace(targets[0], starts=starts, stops=stops, documents=homes)
    return [found.text for found in occurrence_texts(view, db, firsts, 0, len(targets))]


def wording(view: View, db: Connection, target: Target) -> str:
    """Say what it matches: its description, or its text with a placeholder where any number or address matches."""
    if description := target.description(view):
        return description
    (first,) = occurrence_texts(view, db, target.remaining(view), 0, 1)
    return redact([first.text], [words_of(target.selector(view))], view.corpus.tokenizer)[0]


def to_item(view: View, db: Connection, target: Target) -> Item:
    target = target.remaining(view)
    (first,) = occurrence_texts(view, db, target, 0, 1)
    counts = target.length, len(target.starts), len(target.holders), view.gain(target.item_index)
    labels = view.current_labels.count(target.holders)
    fields = {} if target.kind == "copies" else count_by_field(view, target.starts)
    about = labels, extents_of(view, target), target.description(view), fields
    return Item(target.id, target.kind, first.text, *counts, *about)
