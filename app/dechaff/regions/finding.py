"""Finds the regions worth a decision."""

from collections.abc import Iterator

import numpy as np

from dechaff.regions.articles import Articles, Nodes, Pages
from dechaff.regions.layout import Layout
from dechaff.regions.names import LINKS, PROSE, Path
from dechaff.regions.places import places_of
from dechaff.regions.sample import Sample
from dechaff.regions.selectors import ANY_PAGE, Selector
from dechaff.regions.templates import group_pages, marks_of
from dechaff.text.tokenized import Tokenized

_MOST_BODIES = 6
_MANY_TEMPLATES = 50


def find_regions(layout: Layout, corpus: Tokenized, min_count: int) -> list[str]:
    """Return the regions' selectors."""
    if not layout.names:
        return []
    pages, found = Pages(layout, corpus.bounds), list[str]()
    templates = group_pages(pages)
    if len(templates) >= _MANY_TEMPLATES:
        # Too many to go through one by one. Of what surrounds an article, only links are safe to name on any site.
        anywhere = Selector(((LINKS,),), "outside", (PROSE,), ANY_PAGE)
        if len(anywhere.spans(Articles(Nodes(pages, pages.holding(ANY_PAGE)), anywhere.body))[0]):
            found.append(str(anywhere))
    for documents in templates:
        # A template may hold its articles in several ways: news, blogs, galleries.
        for _ in range(_MOST_BODIES):
            if not len(documents) or not (body := (sample := Sample(pages, documents, corpus)).body()):
                break
            own = documents[Articles(Nodes(pages, documents), body).weights > 0]
            marks = marks_of(pages, own)
            own = np.intersect1d(own, pages.holding(marks))
            if len(documents := np.setdiff1d(documents, own)):
                sample = Sample(pages, own, corpus)
            found += _selectors(sample, body, marks, min_count * len(sample.nodes.documents) / len(own))
    return list(dict.fromkeys(found))


def _selectors(sample: Sample, body: Path, marks: tuple[str, ...], least: float) -> Iterator[str]:
    """Of selectors that find the same in the sample, only the first is kept."""
    articles, seen = Articles(sample.nodes, body), set()
    for places, side in places_of(sample, articles):
        selector = Selector(places, side, body, marks)
        starts, stops = selector.spans(articles)
        if len(starts) >= least and (key := starts.tobytes() + stops.tobytes()) not in seen:
            seen.add(key)
            yield str(selector)
