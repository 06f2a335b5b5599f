"""What every kind of item can do. Kinds work on arrays, many items at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dechaff.detect.passages.matching import Searcher
from dechaff.detect.passages.maximal import item_ids
from dechaff.detect.patterns.survey import survey_sample
from dechaff.detect.regions.layout import Layout
from dechaff.text.hashing import Hashes, hash_passages
from dechaff.text.placeholders import TextReader
from dechaff.text.structure import Structure
from dechaff.text.tokens import TokenSpans
from dechaff.util.arrays import BLOCK, Bools, Ints, batches, join, locate, merge_spans, run_starts
from dechaff.util.cache import NO_CACHE, Cache

Spans = tuple[Ints, Ints, Ints]
"""For each match: which selector it is of, its first token, and its stop. Sorted by the first two."""
_KEPT_MATCHES = 4


class Searchable:
    """Tokenised documents, a whole corpus or one batch, with the means of searching them. Each is made when needed."""

    def __init__(
        self,
        text: TokenSpans,
        read: TextReader,
        layout: Callable[[], Layout],
        word_hashes: Hashes | None = None,
        sentences: Ints | None = None,
        cache: Cache = NO_CACHE,
    ) -> None:
        """The `cache` belongs to these documents alone, and keeps the matches that take reading them all."""
        self.text, self.read, self._layout, self.cache = text, read, layout, cache
        self._latest: dict[tuple[str, str], tuple[Ints, Ints]] = {}
        self.searcher = searcher = Searcher(text, read, word_hashes)
        self.structure = Structure(text, lambda: searcher.word_hashes, sentences)

    def matches(self, kind: "ItemKind", selector: str, *, new: bool = False) -> tuple[Ints, Ints]:
        """Return one selector's spans. A `new` one is only tried out.

        The latest are kept, since a card asks for them several times, and so does a decision on it. They are replaced
        whole, so a thread may search without holding the view.
        """
        if (found := self._latest.get(key := (kind.name, selector))) is None:
            found = (kind.try_out(selector, self) if new else kind.match([selector], self))[1:]
            self._latest = dict([*self._latest.items(), (key, found)][-_KEPT_MATCHES:])
        return found

    @cached_property
    def layout(self) -> Layout:
        return self._layout()

    @cached_property
    def sample(self) -> TokenSpans:
        """Enough of its fields to tell what is usual in them."""
        return survey_sample(self.text.by_field)


@dataclass(frozen=True)
class Occurrences:
    """The items of a listed kind. Item `which[m]`, an index into `selectors`, has the tokens `starts[m]:stops[m]`."""

    selectors: list[str]
    offered: list[list[str]]
    """By item: the extents that differ for it. The first is the likeliest, which its occurrences already have."""
    which: Ints
    starts: Ints
    stops: Ints


class ItemKind:
    """A *selector* is a string that finds an item in any text. Decisions and rules store it.

    The view, `apply` and a saved model all find it by `matcher`, so they agree.
    """

    name: str
    plural: str
    listed = True
    """Whether `detect` finds its items. Passages and copies have indexes of their own, and expressions no items."""
    quotes_text = False
    """Whether a decision's text is quoted from a document, and so may hold a real number or address."""
    extents: tuple[str, ...] = ("passage",)
    repeats_exactly = True
    """If not, its length and count say little, and `longest` and `frequent` serve it last."""
    unites = False
    """Whether occurrences that touch are one, so that a cut takes the space between them too."""
    ignores_variants = True
    """Whether ignoring an item also passes over the others that have its text, in the orders that go by gain."""

    def detect(self, corpus: Searchable, min_length: int, min_count: int) -> dict[str, str]:
        """Return the selectors of the items that are worth a decision, each with its likeliest extent."""
        raise NotImplementedError

    def list_items(self, found: dict[str, str], corpus: Searchable) -> Occurrences:
        """Find all the occurrences of what `detect` found."""
        selectors, extents = list(found), list(found.values())
        which, starts, stops = self.match(selectors, corpus)
        edges = locate(which, np.arange(len(selectors) + 1))
        offered = {
            selector: corpus.structure.unlike_extents(starts[a:b], stops[a:b], (found[selector], *self.extents))
            for selector, (a, b) in zip(selectors, pairwise(edges.tolist()), strict=True)
            if a < b
        }
        parts = (slice(edges[first], edges[last]) for first, last in batches(edges, BLOCK))
        reached = [self.reach((which[part], starts[part], stops[part]), np.array(extents), corpus) for part in parts]
        which, starts, stops = (join([spans[side] for spans in reached]) for side in range(3))
        which = np.cumsum(run_starts(which), dtype=np.int32) - 1
        return Occurrences(list(offered), list(offered.values()), which, starts, stops)

    def outlasts(self, earlier: Occurrences, corpus: Searchable, min_count: int) -> bool:
        """Tell whether items stand after a few documents were added, so that `extend_items` will do."""
        return False

    def extend_items(self, earlier: Occurrences, added: Searchable, origin: int) -> Occurrences:
        """Add the items' occurrences in documents that start at the token `origin`. `added` has only their tokens."""
        extents = np.array([offered[0] for offered in earlier.offered])
        which, starts, stops = self.reach(self.match(earlier.selectors, added), extents, added)
        at = locate(earlier.which, which, "right")
        pairs = (earlier.which, which), (earlier.starts, starts + origin), (earlier.stops, stops + origin)
        return Occurrences(earlier.selectors, earlier.offered, *(np.insert(old, at, new) for old, new in pairs))

    def matcher(self, selectors: Sequence[str]) -> Callable[[Searchable], Spans]:
        """Make selectors ready for many batches. The result pickles, and threads may share it."""
        raise NotImplementedError

    def match(self, selectors: Sequence[str], corpus: Searchable) -> Spans:
        return self.matcher(selectors)(corpus)

    def try_out(self, selector: str, corpus: Searchable) -> Spans:
        """Match one that a person has just written. Unlike one that was decided, it may be refused as too costly."""
        return self.match([selector], corpus)

    def reach(self, spans: Spans, extents: NDArray[np.str_], corpus: Searchable) -> Spans:
        """Give matches the extents of their selectors."""
        which, starts, stops = spans
        starts, stops = corpus.structure.reach_each(starts, stops, extents, which)
        return joined(which, starts, stops, corpus.structure.documents) if self.unites else (which, starts, stops)

    def describe(self, selector: str) -> str | None:
        """Name an item in plain words, unless its text says it all. Raises InputError if the selector is not valid."""
        return None

    def item_ids(self, selectors: Sequence[str]) -> Ints:
        return item_ids(hash_passages([(f"<{self.name}>", selector) for selector in selectors]))

    def length(self, selector: str) -> int:
        """Return the tokens of each match, if that is fixed."""
        return 0

    def hashed(self, selectors: Sequence[str]) -> list[str]:
        """Return selectors that match alike and quote no text, for a saved model."""
        raise NotImplementedError

    def to_fields(self, selectors: Sequence[str], texts: Sequence[str], tokenizer: str) -> list[dict[str, Any]]:
        """Return the fields that state each selector in a rules file, beside its rule's text."""
        return [{self.name: selector} for selector in selectors]


def joined(which: Ints, starts: Ints, stops: Ints, bounds: Ints, touching: Bools | None = None) -> Spans:
    """Unite the spans of one selector that overlap, or touch in one document as the lines of a quotation do.

    Given `touching`, only the selectors that it marks unite spans that merely touch.
    """
    # A gap after each document keeps their spans apart.
    documents = locate(bounds, starts, "right")
    high = (which.astype(np.int64) << 32) + documents
    keys, ends = merge_spans(high + starts, high + stops, 1 if touching is None else touching[which[1:]])
    heads = (high + starts).searchsorted(keys)
    return which[heads], starts[heads], (ends - high[heads]).astype(np.int32)
