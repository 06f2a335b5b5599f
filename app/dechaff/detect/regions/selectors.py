"""A selector is one line of text that names a region on any page, by that page alone."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from dechaff.detect.regions.articles import Articles, Nodes, Pages
from dechaff.detect.regions.layout import Layout
from dechaff.detect.regions.names import HEADLINE, LINE_KINDS, LINKS, PROSE, SHORT, Path, hashed
from dechaff.errors import InputError
from dechaff.util.arrays import Ints, join, merge_spans

_SIDES = {
    "outside": "outside the article",
    "inside": "inside the article",
    "opening": "before the article's first paragraph",
    "amid": "between the article's paragraphs",
    "closing": "after the article's last paragraph",
}
_LINES = {HEADLINE: "The headline", PROSE: "Paragraphs", LINKS: "Lines of links", SHORT: "Short lines"}
_PATH = r"[^\s,>]++(?: > [^\s,>]++)*+"
_SELECTOR = re.compile(
    rf"({_PATH}(?:, {_PATH})*+) ({'|'.join(_SIDES)}) article ({_PATH}) on pages with ([^\s,>]++(?: [^\s,>]++)*+)"
)
_EVERYTHING = "everything"
ANY_PAGE = ("body",)


@dataclass(frozen=True)
class Selector:
    """The `places` on one `side` of the article whose body is at `body`, on pages that have all the `marks`."""

    places: tuple[Path, ...]
    """An empty tuple stands for all that surrounds the article."""
    side: str
    body: Path
    marks: tuple[str, ...]

    def __str__(self) -> str:
        places = ", ".join(map(" > ".join, self.places)) or _EVERYTHING
        return f"{places} {self.side} article {' > '.join(self.body)} on pages with {' '.join(self.marks)}"

    def spans(self, articles: Articles) -> tuple[Ints, Ints]:
        nodes = articles.nodes
        if self.places:
            chosen = np.sort(join([nodes.matching(path) for path in self.places]))
            chosen = chosen[articles.sides[self.side][chosen]]
        else:
            chosen = articles.surroundings()
        # Neighbours are united, but not across pages.
        apart = nodes.pages[chosen]
        starts, stops = merge_spans(nodes.starts[chosen] + apart, nodes.stops[chosen] + apart, reach=1)
        apart = apart[(nodes.starts[chosen] + apart).searchsorted(starts)]
        return starts - apart, stops - apart


@lru_cache(1 << 16)
def _parse(selector: str) -> Selector:
    match = _SELECTOR.fullmatch(selector)
    if not match or (match[1] == _EVERYTHING and match[2] != "outside"):
        example = "div.share inside article div.story on pages with div#masthead ul.menu"
        raise InputError(f"{selector!r:.80} is no page region. One reads like {example!r}.")
    places = () if match[1] == _EVERYTHING else tuple(tuple(path.split(" > ")) for path in match[1].split(", "))
    return Selector(places, match[2], tuple(match[3].split(" > ")), tuple(match[4].split()))


def select(layout: Layout, bounds: Ints, selectors: Sequence[str]) -> tuple[Ints, Ints, Ints]:
    """Return which selector each match is of, and its span of tokens, sorted by both.

    One selector's spans are not empty and do not overlap. `bounds` are the documents' first tokens.
    """
    templates = defaultdict(list)
    for number, selector in enumerate(map(_parse, selectors)):
        templates[selector.body, selector.marks].append((number, selector))
    pages, found = Pages(layout, bounds), dict[int, tuple[Ints, Ints]]()
    for (body, marks), own in templates.items():
        if len(documents := pages.holding([*marks, *body])):
            articles = Articles(Nodes(pages, documents), body)
            found |= {number: selector.spans(articles) for number, selector in own}
    numbers = sorted(found)
    starts, stops = (join([found[number][end] for number in numbers]).astype(np.int32) for end in (0, 1))
    return np.repeat(np.array(numbers, np.int32), [len(found[number][0]) for number in numbers]), starts, stops


def hash_selector(selector: str) -> str:
    """Return a selector of the same region that quotes none of the pages' text."""
    parsed = _parse(selector)
    return str(replace(parsed, marks=tuple(map(hashed, parsed.marks))))


def describe_selector(selector: str) -> str:
    """Say in plain words what a selector names. Raises InputError if it is not valid."""
    parsed = _parse(selector)
    if not parsed.places:
        return f"Everything outside the article in {' > '.join(parsed.body)}, except other running text"
    first, *others = parsed.places
    if others:
        what = f"Links and fixed text in {len(parsed.places)} places"
    elif first[-1] in LINE_KINDS:
        what = _LINES[first[-1]] + (f" in {' > '.join(first[:-1])}" if first[:-1] else "")
    else:
        what = f"The text of {' > '.join(first)}"
    return f"{what}, {_SIDES[parsed.side]}" + (", on pages of any site" if parsed.marks == ANY_PAGE else "")
