"""What every kind of item can do. Kinds work on arrays, many items at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from dechaff.detect.passages.matching import Searcher
from dechaff.detect.passages.maximal import item_ids
from dechaff.detect.regions.layout import Layout
from dechaff.text.hashing import Hashes, hash_passages
from dechaff.text.placeholders import TextReader
from dechaff.text.tokens import TokenSpans
from dechaff.util.arrays import Ints

Spans = tuple[Ints, Ints, Ints]
"""For each match: which selector it is of, its first token, and its stop. Sorted by the first two."""


class Searchable:
    """Tokenised documents, a whole corpus or one batch, with the means of searching them. Each is made when needed."""

    def __init__(
        self, text: TokenSpans, read: TextReader, layout: Callable[[], Layout], word_hashes: Hashes | None = None
    ) -> None:
        self.text, self.read, self._layout = text, read, layout
        self.searcher = Searcher(text, read, word_hashes)

    @cached_property
    def layout(self) -> Layout:
        return self._layout()


@dataclass(frozen=True)
class Occurrences:
    """The items of a listed kind. Item `which[m]`, an index into `selectors`, has the tokens `starts[m]:stops[m]`."""

    selectors: list[str]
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
    """Whether `detect` finds its items. Passages and copies have indexes of their own."""
    quotes_text = False
    """Whether a decision's text is quoted from a document, and so may hold a real number or address."""
    extents: tuple[str, ...] = ("passage",)

    def detect(self, corpus: Searchable, min_count: int) -> list[str]:
        """Return the selectors of the items that are worth a decision."""
        raise NotImplementedError

    def matcher(self, selectors: Sequence[str]) -> Callable[[Searchable], Spans]:
        """Make selectors ready for many batches. The result pickles, and threads may share it."""
        raise NotImplementedError

    def match(self, selectors: Sequence[str], corpus: Searchable) -> Spans:
        return self.matcher(selectors)(corpus)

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
