"""Compares some pages of one template, to find the article's body and the places round it whose texts are alike."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import itemgetter

import numpy as np

from dechaff.detect.regions.articles import RUNNING_TEXT, Articles, Nodes, Pages
from dechaff.detect.regions.names import HEADLINE, LINE_KINDS, LINKS, PROSE, SHORT, Path, is_named, is_telling, wildcard
from dechaff.detect.regions.selectors import Part
from dechaff.text.tokens import Tokenized
from dechaff.util.arrays import Ints

_MAX_PAGES = 200
_LONGEST_PATH = 4
_SHORT_ARTICLE = 200
"""In tokens."""


class Sample:
    """The lists are by node."""

    def __init__(self, pages: Pages, documents: Ints, corpus: Tokenized) -> None:
        self.nodes = nodes = Nodes(pages, documents[:: -(-len(documents) // _MAX_PAGES)])
        self.names = [pages.layout.names[code] for code in nodes.codes.tolist()]
        self.parents: list[int] = nodes.parents.tolist()
        self.sizes: list[int] = (nodes.stops - nodes.starts).tolist()
        self.page_of: list[int] = nodes.pages.tolist()
        self.lines = [node for node, name in enumerate(self.names) if name in LINE_KINDS]

        starts, count = nodes.starts.tolist(), len(nodes.documents)
        texts = {n: corpus.tokens[starts[n] : starts[n] + self.sizes[n]].tobytes() for n in self.lines}
        holders = Counter(text for text, _ in {(text, self.page_of[n]) for n, text in texts.items()})
        self.fixed = {n for n, text in texts.items() if holders[text] >= max(2, count / 3)}
        """The lines that many pages have alike."""
        uses = Counter(name for name, _ in set(zip(self.names, self.page_of, strict=True)))
        rare = {
            name: wildcard(name) for name, n in uses.items() if is_telling(name) and n < min(count, 2 + count // 10)
        }
        self._loose_names = [rare.get(name, name) for name in self.names]

    def path(self, node: int, loose: bool = False) -> Path:
        """Name a node from the nearest element with an id or class. If `loose`, names that few pages have give way."""
        names = self._loose_names if loose else self.names
        path = [names[node]]
        while not is_named(path[-1]) and len(path) < _LONGEST_PATH and self.parents[node] != node:
            node = self.parents[node]
            path.append(names[node])
        return tuple(path[::-1])

    def ancestry(self, node: int) -> Iterator[int]:
        """Yield the node, and those around it from the inside out."""
        yield node
        while self.parents[node] != node:
            node = self.parents[node]
            yield node

    def body(self) -> Path | None:
        """Find the holder of the prose that varies. What comes soon after a headline counts most, unlike comments."""
        weights, votes = self.nodes.weights.tolist(), defaultdict[Path, float](float)
        headlines = {self.page_of[node]: node for node in self.nodes.called(HEADLINE).tolist()}
        before: Counter[int] = Counter()
        for node in self.nodes.called(PROSE).tolist():
            page, size = self.page_of[node], self.sizes[node]
            vote = size / (1 + before[page] / _SHORT_ARTICLE) ** 2 * min(1, weights[node] / _SHORT_ARTICLE)
            if node in self.fixed or node < headlines.get(page, 0):
                vote /= 10
            else:
                before[page] += size
            holder = next(above for above in self.ancestry(self.parents[node]) if weights[above])
            votes[self.path(holder, loose=True)] += vote
        return max(votes, key=votes.__getitem__, default=None)


Blocks = dict[tuple[Path, str], list[int]]
"""By path and side of the article: the lines that stand there."""

_MINOR = 1 / 5
_BYLINE = 16
"""The most tokens that the lines of a byline or date have, on average."""


def places_of(sample: Sample, articles: Articles) -> Iterator[tuple[Part, ...]]:
    """A wide region comes with its parts, which the queue serves only if a decision on the whole leaves them open."""
    running, (blocks, lines) = _running(sample, articles), _inside(sample, articles)
    everything, inside = Part((), "outside"), blocks | lines
    furniture = {place: own for place, own in inside.items() if _is_furniture(sample, own)}
    notices = _united(place for place, own in running.items() if _is_furniture(sample, own))
    yield (everything,)
    yield everything, *notices, *_united(furniture)
    yield from ((Part((path,), "outside"),) for path in _outside(sample, articles, running))
    # Other pages' lists of links repeat a headline. Once it is relevant, those passages are settled.
    yield (Part(((HEADLINE,),), "inside"),)
    yield from ((Part((path,), side),) for path, side in inside)
    furnished = set[int]().union(*furniture.values())
    rest = {place: own for place, own in lines.items() if place[1] != "amid" and not furnished.issuperset(own)}
    bylines = (place for place, own in rest.items() if _are_bylines(sample, own))
    yield from filter(None, (_united(furniture), _united(bylines)))


def _united(places: Iterable[tuple[Path, str]]) -> tuple[Part, ...]:
    ordered = sorted(places, key=lambda place: (place[1] != "inside", place[1], place[0]))
    return tuple(Part(tuple(path for path, _ in own), side) for side, own in groupby(ordered, itemgetter(1)))


def _is_furniture(sample: Sample, lines: list[int]) -> bool:
    varying = sum(sample.sizes[n] for n in lines if n not in sample.fixed and sample.names[n] != LINKS)
    return varying <= sum(sample.sizes[n] for n in lines) * _MINOR


def _are_bylines(sample: Sample, lines: list[int]) -> bool:
    return sample.names[lines[0]] != PROSE and sum(sample.sizes[n] for n in lines) <= _BYLINE * len(lines)


def _widest(sample: Sample, allowed: Callable[[int], bool]) -> Callable[[int], int]:
    """Give a function that climbs from a node while the parent is `allowed`. It climbs no step twice."""
    tops: dict[int, int] = {}

    def widest(node: int) -> int:
        climbed = []
        while node not in tops and (above := sample.parents[node]) != node and allowed(above):
            climbed.append(node)
            node = above
        top = tops.get(node, node)
        tops.update(dict.fromkeys(climbed, top))
        return top

    return widest


def _running(sample: Sample, articles: Articles) -> Blocks:
    """Return the places outside the article that have running text on some page."""
    outside, places = articles.sides["outside"], defaultdict[tuple[Path, str], list[int]](list)
    for line in sample.lines:
        if outside[line] and sample.names[line] in (PROSE, SHORT):
            places[sample.path(line), "outside"].append(line)
    return {place: own for place, own in places.items() if sample.nodes.weights[own].max() >= RUNNING_TEXT}


def _outside(sample: Sample, articles: Articles, running: Blocks) -> list[Path]:
    outside, paths = articles.sides["outside"], dict.fromkeys(path for path, _ in running)
    if len(sample.nodes.documents) > 1:
        # For where the whole is not all noise: the blocks that most pages have, and that hold no running text.
        plain = outside.copy()
        around = np.flatnonzero(outside & (sample.nodes.weights >= RUNNING_TEXT))
        while len(around):
            plain[around] = False
            around = np.unique(sample.nodes.parents[around])
            around = around[plain[around]]
        tops = np.flatnonzero(plain & ~plain[sample.nodes.parents]).tolist()
        holders = Counter(path for path, _ in dict.fromkeys((sample.path(top), sample.page_of[top]) for top in tops))
        paths |= dict.fromkeys(path for path, count in holders.items() if 2 * count > len(sample.nodes.documents))
    return [*paths, (LINKS,)]


def _article_paths(sample: Sample, articles: Articles, lines: list[int]) -> set[Path]:
    """Return the paths of the headline, of the usual paragraphs, and of all that is around those."""
    shares: Counter[Path] = Counter()
    for node in articles.paragraphs.tolist():
        shares[sample.path(node, loose=True)] += sample.sizes[node]
    least = shares.total() * _MINOR
    nodes: set[int] = set()
    for node in lines:
        if sample.names[node] == HEADLINE or shares[sample.path(node, loose=True)] >= least:
            while node not in nodes:
                nodes.add(node)
                node = sample.parents[node]
    return {sample.path(node) for node in nodes}


def _inside(sample: Sample, articles: Articles) -> tuple[Blocks, Blocks]:
    """Return the blocks in the article, and the same lines by their own paths.

    The article itself is no region: were it marked relevant, the notices repeated in it would never be served.
    """
    sides = {side: marks.tolist() for side, marks in articles.sides.items()}
    lines = [line for line in sample.lines if sides["inside"][line]]
    taken = _article_paths(sample, articles, lines)

    def climber(side: str) -> Callable[[int], int]:
        return _widest(sample, lambda node: sides[side][node] and sample.path(node) not in taken)

    widest = {side: climber(side) for side in ("opening", "closing", "amid")}
    blocks: Blocks = defaultdict(list)
    parts: Blocks = defaultdict(list)
    for line in lines:
        if (path := sample.path(line)) not in taken:
            side = next((side for side in widest if sides[side][line]), "amid")
            block = widest[side](line)
            # Without a name, only its side tells a byline from a subheading.
            blocks[sample.path(block), "inside" if is_named(sample.names[block]) else side].append(line)
            parts[path, side].append(line)
    return blocks, parts
