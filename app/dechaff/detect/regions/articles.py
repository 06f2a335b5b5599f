"""The pages of one template, and where the article stands on each."""

from collections.abc import Sequence

import numpy as np

from dechaff.detect.regions.layout import Layout
from dechaff.detect.regions.names import END_LINES, HEADLINE, PROSE, Path, hashed, is_wildcard, wildcard
from dechaff.util.arrays import Bools, Ints, distinct, locate, offsets, ranges

RUNNING_TEXT = 60
"""So many tokens of prose in one place may be real text, and go only by a decision on that very place."""


class Pages:
    """A layout, with the pages that hold each name."""

    def __init__(self, layout: Layout, bounds: Ints) -> None:
        self.layout, self.bounds = layout, bounds
        self.firsts = offsets(layout.sizes)
        self.codes = {name: code for code, name in enumerate(layout.names)}
        wildcards = [self.codes.setdefault(wildcard(name), len(self.codes)) for name in layout.names]
        self.wildcards = np.array(wildcards, np.int32)
        """By the code of a name, that of its wildcard."""
        pairs = distinct(layout.codes.astype(np.int64) << 32 | np.repeat(np.arange(len(layout.sizes)), layout.sizes))
        self._holders = pairs & 0xFFFFFFFF
        self.frequencies = np.bincount(pairs >> 32, minlength=len(layout.names))
        self._edges = offsets(self.frequencies)
        self._unhashed = {hashed(name): name for name in layout.names if name.startswith(END_LINES)}

    def holding(self, names: Sequence[str]) -> Ints:
        """Return the pages that have an element of every name, wildcards aside."""
        names = [self._unhashed.get(name, name) for name in names if not is_wildcard(name)] or ["body"]
        if any(name not in self.codes for name in names):
            return self._holders[:0]
        codes = [self.codes[name] for name in names]
        pages, *others = sorted((self._holders[self._edges[c] : self._edges[c + 1]] for c in codes), key=len)
        for other in others:
            pages = pages[other.take(locate(other, pages), mode="clip") == pages]
        return pages

    def codes_of(self, page: int) -> set[int]:
        return set(self.layout.codes[self.firsts[page] : self.firsts[page + 1]].tolist())


class Nodes:
    """The nodes of some pages. Spans count the corpus's tokens, and `pages` are indexes into `documents`."""

    def __init__(self, pages: Pages, documents: Ints) -> None:
        layout, self._codes, self.documents = pages.layout, pages.codes, documents
        sizes = layout.sizes[documents]
        own = ranges(pages.firsts[documents], sizes)
        self.pages = np.repeat(np.arange(len(documents)), sizes)
        self.codes, self.weights = layout.codes[own], layout.weights[own]
        self._wildcards = pages.wildcards[self.codes]
        self._all = np.arange(len(own), dtype=np.int32)
        self.parents = self._all - layout.ups[own]
        origins = pages.bounds[documents][self.pages]
        self.starts, self.stops = layout.starts[own] + origins, layout.stops[own] + origins
        self._sorted: dict[tuple[Path, bool], tuple[Ints, Ints, Ints]] = {}

    def matching(self, path: Path) -> Ints:
        """Return the nodes that a path matches, in order.

        The matches of each tail are sorted by their next ancestor once, for all paths that end alike.
        """
        nodes = above = self._all
        for at in range(len(path) - 1, -1, -1):
            if (key := (path[at + 1 :], is_wildcard(path[at]))) not in self._sorted:
                above = self.parents[above] if key[0] else above
                codes = (self._wildcards if key[1] else self.codes)[above]
                order = np.argsort(codes, kind="stable")
                self._sorted[key] = codes[order], nodes[order], above[order]
            codes, nodes, above = self._sorted[key]
            code = self._codes.get(path[at], -1)
            own = slice(*locate(codes, [code, code + 1]))
            nodes, above = nodes[own], above[own]
        return nodes

    def called(self, name: str) -> Ints:
        return self.matching((name,))

    def hulls(self, nodes: Ints) -> tuple[Ints, Ints]:
        """Return, by page, where the first of `nodes` starts and the last stops. Without any, it stops at 0."""
        starts, stops = np.full(len(self.documents), np.iinfo(np.int64).max), np.zeros(len(self.documents), np.int64)
        np.minimum.at(starts, self.pages[nodes], self.starts[nodes])
        np.maximum.at(stops, self.pages[nodes], self.stops[nodes])
        return starts, stops


class Articles:
    """A page's article runs from its headline to the end of its body: the match of `path` with the most prose."""

    def __init__(self, nodes: Nodes, path: Path) -> None:
        self.nodes = nodes
        matches = nodes.matching(path)
        self.weights = np.zeros(len(nodes.documents), np.int32)
        np.maximum.at(self.weights, nodes.pages[matches], nodes.weights[matches])
        heaviest = (nodes.weights == self.weights[nodes.pages]) & (nodes.weights > 0)
        starts, stops = nodes.hulls(matches[heaviest[matches]])

        def within(starts: Ints, stops: Ints) -> Bools:
            return (nodes.starts >= starts[nodes.pages]) & (nodes.stops <= stops[nodes.pages])

        prose = nodes.called(PROSE)
        self.paragraphs = prose[(heaviest & within(starts, stops))[prose]]
        first, last = nodes.hulls(self.paragraphs)
        starts = np.minimum(starts, nodes.hulls(nodes.called(HEADLINE))[0])
        found = (self.weights > 0)[nodes.pages]
        self.sides = {
            "outside": found & ((nodes.stops <= starts[nodes.pages]) | (nodes.starts >= stops[nodes.pages])),
            "inside": within(starts, stops),
            "opening": found & within(starts, first),
            "amid": within(first, last),
            "closing": found & within(last, stops),
        }
        """Marks the nodes that lie wholly on each side."""

    def surroundings(self) -> Ints:
        """Return the lines outside the article, but for headlines and running text."""
        nodes = self.nodes
        plain = self.sides["outside"] & (nodes.weights < RUNNING_TEXT)
        plain[nodes.parents] = plain[nodes.called(HEADLINE)] = False
        return np.flatnonzero(plain)
