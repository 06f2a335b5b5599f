"""A place in the template of web pages. Its selector is a line of text: see `detect.regions.selectors`."""

from collections.abc import Callable, Sequence
from functools import partial

from dechaff.cleaning.kinds.base import ItemKind, Searchable, Spans
from dechaff.detect.regions.detect import find_regions
from dechaff.detect.regions.selectors import describe_selector, hash_selector, select


class Region(ItemKind):
    name, plural = "region", "regions"
    # One that is ignored mixes noise with text, and its parts are then worth asking about.
    ignores_variants = False

    def detect(self, corpus: Searchable, min_length: int, min_count: int) -> dict[str, str]:
        return dict.fromkeys(find_regions(corpus.layout, corpus.text, min_count), "passage")

    def matcher(self, selectors: Sequence[str]) -> Callable[[Searchable], Spans]:
        return partial(_match, selectors)

    def describe(self, selector: str) -> str:
        return describe_selector(selector)

    def hashed(self, selectors: Sequence[str]) -> list[str]:
        return [hash_selector(selector) for selector in selectors]


def _match(selectors: Sequence[str], corpus: Searchable) -> Spans:
    return select(corpus.layout, corpus.text.bounds, selectors)


KIND = Region()
