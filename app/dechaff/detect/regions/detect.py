"""Groups pages by template, without being told their sites, and finds the regions worth a decision."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

import numpy as np

from dechaff.detect.regions.articles import Articles, Nodes, Pages
from dechaff.detect.regions.layout import Layout
from dechaff.detect.regions.names import END_LINES, LINE_KINDS, LINKS, PROSE, Path, is_telling
from dechaff.detect.regions.places import Sample, places_of
from dechaff.detect.regions.selectors import ANY_PAGE, Part, Selector
from dechaff.text.tokens import Tokenized
from dechaff.util.arrays import Ints

_ALIKE = 0.3
_MAX_TEMPLATES_OF_A_NAME = 16
"""A name that so many templates share tells them apart no more. The limit keeps the cost linear."""
_MARKS = 4
_NEARLY_ALL = 0.85
"""High enough for some page to have all the marks, the two for its first and last words included."""
_PLAIN = 16
"""With fewer names than this, a template could be mistaken for another, so all its tags count too,
and its first and last words."""


def group_pages(pages: Pages) -> list[Ints]:
    """Each page joins the group whose first page has the names most like its own, or starts one."""
    telling = {code for code, name in enumerate(pages.layout.names) if is_telling(name)}
    groups: list[list[int]] = []
    leaders: list[set[int]] = []
    led: dict[int, list[int]] = defaultdict(list)
    for page in np.flatnonzero(pages.layout.sizes).tolist():
        every = pages.codes_of(page)
        own = every & telling or every
        near = Counter(chain.from_iterable(led.get(code, ()) for code in own)).most_common(3)
        likeness, group = max(((len(own & leaders[g]) / len(own | leaders[g]), g) for g, _ in near), default=(0, 0))
        if likeness >= _ALIKE:
            groups[group].append(page)
            continue
        for code in own:
            if len(led[code]) < _MAX_TEMPLATES_OF_A_NAME:
                led[code].append(len(groups))
        groups.append([page])
        leaders.append(own)
    return [np.array(group) for group in groups]


def marks_of(pages: Pages, documents: Ints) -> tuple[str, ...]:
    """Choose names that nearly all these pages have, and few others; the longest, as least likely by chance."""
    names = pages.layout.names
    counts = Counter(chain.from_iterable(map(pages.codes_of, documents.tolist())))
    common = [c for c, count in counts.items() if count >= _NEARLY_ALL * len(documents) and names[c] not in LINE_KINDS]
    common.sort(key=lambda c: (-(counts[c] ** 2) / pages.frequencies[c], -len(names[c]), names[c]))
    telling = [names[code] for code in common if is_telling(names[code])]
    marks = sorted(telling[:_MARKS])
    if len(telling) < _PLAIN:
        ends = [names[code] for code in common if names[code].startswith(END_LINES)]
        others = [names[c] for c in common if counts[c] == len(documents) and names[c] not in marks + ends]
        marks += sorted(others[:_PLAIN]) + sorted(ends)
    return tuple(marks)


_MAX_BODIES = 6
_MANY_TEMPLATES = 50


def find_regions(layout: Layout, corpus: Tokenized, min_count: int) -> list[str]:
    """Return the regions' selectors."""
    if not layout.names:
        return []
    pages, found = Pages(layout, corpus.bounds), list[str]()
    templates = group_pages(pages)
    if len(templates) >= _MANY_TEMPLATES:
        # Too many to go through one by one. Of what surrounds an article, only links are safe to name on any site.
        anywhere = Selector((Part(((LINKS,),), "outside"),), (PROSE,), ANY_PAGE)
        if len(anywhere.spans(Articles(Nodes(pages, pages.holding(ANY_PAGE)), anywhere.body))[0]):
            found.append(str(anywhere))
    for documents in templates:
        # A template may hold its articles in several ways: news, blogs, galleries.
        for _ in range(_MAX_BODIES):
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
    for parts in places_of(sample, articles):
        selector = Selector(parts, body, marks)
        starts, stops = selector.spans(articles)
        if len(starts) >= least and (key := starts.tobytes() + stops.tobytes()) not in seen:
            seen.add(key)
            yield str(selector)
