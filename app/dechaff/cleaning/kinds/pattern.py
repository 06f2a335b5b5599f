"""A shape that recurs while its words vary. Its selector is a line of text: see `detect.patterns.pattern`."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from dechaff.cleaning.kinds.base import ItemKind, Occurrences, Searchable, Spans
from dechaff.detect.patterns.detect import find_patterns
from dechaff.detect.patterns.pattern import Pattern, match_patterns, parse_pattern
from dechaff.errors import InputError
from dechaff.text.extents import EXTENTS
from dechaff.text.markup import BREAK
from dechaff.util.arrays import join


class PatternKind(ItemKind):
    name, plural = "pattern", "patterns"
    extents, repeats_exactly, unites = tuple(EXTENTS), False, True

    def detect(self, corpus: Searchable, min_length: int, min_count: int) -> dict[str, str]:
        found = find_patterns(corpus.sample, min_length, short=True)
        if 2 * np.count_nonzero(corpus.layout.sizes) > len(corpus.text):
            # A page's menus come before its text, so no line marks the place where that ends.
            far = ("document", "from-paragraph")
            found = {pattern: "paragraph" if extent in far else extent for pattern, extent in found.items()}
        if self._has_breaks(corpus, min_count):
            found[Pattern("breaks")] = "passage"
        # A word that would be read back as another, as a few of the thesis tokeniser's are, cannot be stored.
        return {str(pattern): extent for pattern, extent in found.items() if _reads_back(pattern)}

    def outlasts(self, earlier: Occurrences, corpus: Searchable, min_count: int) -> bool:
        """Every pattern but one needs more documents than a few."""
        return "breaks" in earlier.selectors or not self._has_breaks(corpus, min_count)

    def _has_breaks(self, corpus: Searchable, min_count: int) -> bool:
        """Passages skip them, so none would offer them."""
        words, markup = corpus.text.words, corpus.text.tokens[corpus.text.skipped]
        return BREAK in words and int((markup == words.index(BREAK)).sum()) >= min_count

    def matcher(self, selectors: Sequence[str]) -> Callable[[Searchable], Spans]:
        return partial(_match, [parse_pattern(selector) for selector in selectors])

    def describe(self, selector: str) -> str:
        return parse_pattern(selector).describe()

    def hashed(self, selectors: Sequence[str]) -> list[str]:
        return [str(parse_pattern(selector).hashed()) for selector in selectors]


def _match(patterns: Sequence[Pattern], corpus: Searchable) -> Spans:
    found = match_patterns(patterns, corpus.structure)
    which = np.repeat(np.arange(len(found), dtype=np.int32), [len(starts) for starts, _ in found])
    return which, join([starts for starts, _ in found]), join([stops for _, stops in found])


KIND = PatternKind()


def _reads_back(pattern: Pattern) -> bool:
    try:
        return parse_pattern(str(pattern)) == pattern
    except InputError:
        return False
