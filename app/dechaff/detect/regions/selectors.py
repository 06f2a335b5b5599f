"""A selector is one line of text that names a region on any page, by that page alone.

    div.share, ul.tools inside article div.story on pages with div#masthead ul.owl-menu
    everything outside and p > (links) closing article td[width=416] on pages with div.banner td.footer

It lists places, each followed by its side of the article and joined by `and`. After `article` comes the body: of the
places that match, the one with most prose. After `on pages with` come names that a page must all have.

A place is `everything`, or a path of names with the parents first. An element is named by its id, else by its first
class, else by `width`, `bgcolor`, `size` or `color`, else by its bare tag. A serial number in a name is written `*`,
and `div?` matches any `div`. A line is `(headline)`, `(prose)`, `(links)` or `(short)`.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dechaff.detect.regions.articles import Articles, Nodes, Pages
from dechaff.detect.regions.layout import Layout
from dechaff.detect.regions.names import HEADLINE, LINE_KINDS, LINKS, PROSE, SHORT, Path, hashed
from dechaff.errors import InputError
from dechaff.util.arrays import Ints, join, merge_spans
from dechaff.util.plural import counted

_SIDES = {
    "outside": "outside the article",
    "inside": "inside the article",
    "opening": "before the article's first paragraph",
    "amid": "between the article's paragraphs",
    "closing": "after the article's last paragraph",
}
_LINES = {HEADLINE: "The headline", PROSE: "Paragraphs", LINKS: "Lines of links", SHORT: "Short lines"}
_PATH = r"[^\s,>]++(?: > [^\s,>]++)*+"
_PART = rf"({_PATH}(?:, {_PATH})*+) ({'|'.join(_SIDES)})"
_SELECTOR = re.compile(
    rf"(?P<parts>{_PART}(?: and {_PART})*+) article (?P<body>{_PATH})"
    r" on pages with (?P<marks>[^\s,>]++(?: [^\s,>]++)*+)"
)
_EVERYTHING = "everything"
ANY_PAGE = ("body",)


class Part(NamedTuple):
    """Some `places` on one `side` of the article."""

    places: tuple[Path, ...]
    """An empty tuple stands for all that surrounds the article."""
    side: str

    def __str__(self) -> str:
        return f"{', '.join(map(' > '.join, self.places)) or _EVERYTHING} {self.side}"

    def nodes(self, articles: Articles) -> Ints:
        if not self.places:
            return articles.surroundings()
        chosen = join([articles.nodes.matching(path) for path in self.places])
        return chosen[articles.sides[self.side][chosen]]


@dataclass(frozen=True)
class Selector:
    """The `parts` of pages that have all the `marks`, and whose article has its body at `body`."""

    parts: tuple[Part, ...]
    body: Path
    marks: tuple[str, ...]

    def __str__(self) -> str:
        parts = " and ".join(map(str, self.parts))
        return f"{parts} article {' > '.join(self.body)} on pages with {' '.join(self.marks)}"

    def spans(self, articles: Articles) -> tuple[Ints, Ints]:
        nodes, chosen = articles.nodes, np.sort(join([part.nodes(articles) for part in self.parts]))
        # Neighbours are united, but not across pages.
        apart = nodes.pages[chosen]
        starts, stops = merge_spans(nodes.starts[chosen] + apart, nodes.stops[chosen] + apart, reach=1)
        apart = apart[(nodes.starts[chosen] + apart).searchsorted(starts)]
        return starts - apart, stops - apart


@lru_cache(1 << 16)
def _parse(selector: str) -> Selector:
    match = _SELECTOR.fullmatch(selector)
    written = re.findall(rf"{_PART}(?: and |$)", match["parts"]) if match else []
    if not match or any(places == _EVERYTHING and side != "outside" for places, side in written):
        example = "div.share inside article div.story on pages with div#masthead ul.menu"
        raise InputError(f"{selector!r:.80} is no page region. One reads like {example!r}.")
    parts = (
        Part(() if places == _EVERYTHING else tuple(tuple(path.split(" > ")) for path in places.split(", ")), side)
        for places, side in written
    )
    return Selector(tuple(parts), tuple(match["body"].split(" > ")), tuple(match["marks"].split()))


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


def may_be_text(selector: str) -> bool:
    """Tell whether a region is the headline, or one place between the paragraphs: a quotation or list, say."""
    (places, side), *others = _parse(selector).parts
    if others or len(places) != 1:
        return False
    return places[0][-1] == HEADLINE or (side == "amid" and places[0][-1] != LINKS)


def describe_selector(selector: str) -> str:
    """Say in plain words what a selector names. Raises InputError if it is not valid."""
    parsed = _parse(selector)
    (places, side), count = parsed.parts[0], sum(len(part.places) for part in parsed.parts)
    if not places:
        more = f", with links and fixed text in {counted(count, 'more place')}" if count else ""
        return f"Everything outside the article in {' > '.join(parsed.body)}, except other running text{more}"
    first = places[0]
    if count > 1 and side in ("opening", "closing"):
        return f"Short lines in {count} places, before or after the article's paragraphs"
    if count > 1:
        what = f"Links and fixed text in {count} places"
    elif first[-1] in LINE_KINDS:
        what = _LINES[first[-1]] + (f" in {' > '.join(first[:-1])}" if first[:-1] else "")
    else:
        what = f"The text of {' > '.join(first)}"
    return f"{what}, {_SIDES[side]}" + (", on pages of any site" if parsed.marks == ANY_PAGE else "")
