"""Divides a template into places whose texts are alike, so that a few of them show what all are."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

import numpy as np

from dechaff.regions.articles import RUNNING_TEXT, Articles
from dechaff.regions.names import HEADLINE, LINKS, PROSE, SHORT, Path, is_named
from dechaff.regions.sample import Sample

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
