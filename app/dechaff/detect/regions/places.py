"""Compares some pages of one template, to find the article's body and the places round it whose texts are alike."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

import numpy as np

from dechaff.detect.regions.articles import RUNNING_TEXT, Articles, Nodes, Pages
from dechaff.detect.regions.names import HEADLINE, LINE_KINDS, LINKS, PROSE, SHORT, Path, is_named, is_telling, wildcard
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


Places = tuple[tuple[Path, ...], str]
"""Paths, and a side of the article."""

_MINOR = 1 / 5


def places_of(sample: Sample, articles: Articles) -> Iterator[Places]:
    """A wide place comes with its parts, which the queue serves only if a decision on the whole leaves them open."""
    yield from _outside(sample, articles)
    # Other pages' lists of links repeat a headline. Once it is relevant, those passages are settled.
    yield ((HEADLINE,),), "inside"
    yield from _inside(sample, articles)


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


def _outside(sample: Sample, articles: Articles) -> Iterator[Places]:
    yield (), "outside"
    outside = articles.sides["outside"]
    running = np.flatnonzero(outside & (sample.nodes.weights >= RUNNING_TEXT)).tolist()
    paths = dict.fromkeys(sample.path(node) for node in running if sample.names[node] in (PROSE, SHORT))
    if len(sample.nodes.documents) > 1:
        # For where the whole is not all noise: the blocks that most pages have, and that hold no running text.
        plain = outside.copy()
        around = np.array(running, np.int64)
        while len(around):
            plain[around] = False
            around = np.unique(sample.nodes.parents[around])
            around = around[plain[around]]
        tops = np.flatnonzero(plain & ~plain[sample.nodes.parents]).tolist()
        holders = Counter(path for path, _ in dict.fromkeys((sample.path(top), sample.page_of[top]) for top in tops))
        paths |= dict.fromkeys(path for path, count in holders.items() if 2 * count > len(sample.nodes.documents))
    paths[(LINKS,)] = None
    for path in paths:
        yield (path,), "outside"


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


def _inside(sample: Sample, articles: Articles) -> Iterator[Places]:
    """The article itself is no region: were it marked relevant, the notices repeated in it would never be served."""
    sides = {side: marks.tolist() for side, marks in articles.sides.items()}
    lines = [line for line in sample.lines if sides["inside"][line]]
    taken = _article_paths(sample, articles, lines)

    def climber(side: str) -> Callable[[int], int]:
        return _widest(sample, lambda node: sides[side][node] and sample.path(node) not in taken)

    widest = {side: climber(side) for side in ("opening", "closing", "amid")}
    blocks: dict[tuple[Path, str], list[int]] = defaultdict(list)
    parts: dict[tuple[Path, str], None] = {}
    for line in lines:
        if (path := sample.path(line)) not in taken:
            side = next((side for side in widest if sides[side][line]), "amid")
            block = widest[side](line)
            # Without a name, only its side tells a byline from a subheading.
            blocks[sample.path(block), "inside" if is_named(sample.names[block]) else side].append(line)
            parts[path, side] = None

    def is_furniture(own: list[int]) -> bool:
        varying = sum(sample.sizes[n] for n in own if n not in sample.fixed and sample.names[n] != LINKS)
        return varying <= sum(sample.sizes[n] for n in own) * _MINOR

    furniture = sorted(path for (path, side), own in blocks.items() if side == "inside" and is_furniture(own))
    if len(furniture) > 1:
        yield tuple(furniture), "inside"
    for path, side in blocks | parts:
        yield (path,), side
