"""Finds the regions worth a decision."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from dechaff.regions.articles import RUNNING_TEXT, Articles, Nodes, Pages
from dechaff.regions.layout import Layout
from dechaff.regions.names import HEADLINE, LINE_KINDS, LINKS, PROSE, Path, is_named
from dechaff.regions.selectors import Selector
from dechaff.regions.templates import group_pages, marks_of
from dechaff.text.tokenized import Ints, Tokenized

_SAMPLE = 200
_BODIES = 4
_LONGEST_PATH = 4


def find_regions(layout: Layout, corpus: Tokenized, min_count: int) -> list[str]:
    """Return the regions' selectors."""
    if not layout.names:
        return []
    pages, found = Pages(layout, corpus.bounds), {}
    for documents in group_pages(pages):
        # A template may hold its articles in several ways: news, blogs, galleries.
        for _ in range(_BODIES):
            if not len(documents) or not (body := _Sample(pages, documents, corpus).body()):
                break
            fits = Articles(Nodes(pages, documents), body).weights > 0
            sample, marks = _Sample(pages, documents[fits], corpus), marks_of(pages, documents[fits])
            articles, seen = Articles(sample.nodes, body), set()
            for places, side in sample.regions(articles):
                selector = Selector(places, side, body, marks)
                starts, stops = selector.spans(articles)
                if (
                    len(starts) >= min(min_count, _SAMPLE // 10)
                    and (key := (starts.tobytes(), stops.tobytes())) not in seen
                ):
                    seen.add(key)
                    found[str(selector)] = None
            documents = documents[~fits]
    return list(found)


class _Sample:
    """Some pages of a template, from which its regions are learnt."""

    def __init__(self, pages: Pages, documents: Ints, corpus: Tokenized) -> None:
        self.nodes = nodes = Nodes(pages, documents[:: -(-len(documents) // _SAMPLE)])
        self.names = [pages.layout.names[code] for code in nodes.codes.tolist()]
        self.parents: list[int] = nodes.parents.tolist()
        self.sizes: list[int] = (nodes.stops - nodes.starts).tolist()
        self.page_of: list[int] = nodes.pages.tolist()
        starts = nodes.starts.tolist()
        self.lines = [node for node, name in enumerate(self.names) if name in LINE_KINDS]
        texts = {n: corpus.tokens[starts[n] : starts[n] + self.sizes[n]].tobytes() for n in self.lines}
        counts = Counter(text for text, _ in {(text, self.page_of[n]) for n, text in texts.items()})
        least = max(2, len(nodes.documents) / 3)
        self.fixed = {n for n, text in texts.items() if counts[text] >= least}
        """The lines that many pages have alike."""

    def path(self, node: int) -> Path:
        """Name a node from its nearest ancestor that has an id or class, itself included."""
        path = [self.names[node]]
        while not is_named(path[-1]) and len(path) < _LONGEST_PATH and self.parents[node] != node:
            node = self.parents[node]
            path.append(self.names[node])
        return tuple(path[::-1])

    def ancestry(self, node: int) -> Iterator[int]:
        yield node
        while self.parents[node] != node:
            node = self.parents[node]
            yield node

    def body(self) -> Path | None:
        """Find the holder of most of the prose that varies. What comes soon after a headline counts most."""
        weights, votes = self.nodes.weights.tolist(), defaultdict[Path, float](float)
        headlines = {self.page_of[node]: node for node in self.nodes.called(HEADLINE).tolist()}
        before: Counter[int] = Counter()
        for node in self.nodes.called(PROSE).tolist():
            page, size = self.page_of[node], self.sizes[node]
            holder = next(above for above in self.ancestry(self.parents[node]) if weights[above])
            vote = size / (1 + before[page] / 200) ** 2 * min(1, weights[node] / 200)
            if node in self.fixed or node < headlines.get(page, 0):
                vote /= 10
            else:
                before[page] += size
            votes[self.path(holder)] += vote
        return max(votes, key=votes.__getitem__, default=None)

    def regions(self, articles: Articles) -> Iterator[tuple[tuple[Path, ...], str]]:
        """Yield the places and side of each region."""
        yield (), "outside"
        sides = {side: marks.tolist() for side, marks in articles.sides.items()}
        running = np.flatnonzero(articles.sides["outside"] & (self.nodes.weights >= RUNNING_TEXT)).tolist()
        for path in dict.fromkeys(self.path(node) for node in running if self.names[node] == PROSE):
            yield (path,), "outside"

        # The usual paragraphs are the article itself. So no region holds them, nor whatever is named like their parents.
        shares: Counter[Path] = Counter()
        for node in articles.paragraphs.tolist():
            shares[self.path(node)] += self.sizes[node]
        usual = {path for path, size in shares.items() if size >= shares.total() / 5}
        text = [n for n in self.lines if sides["inside"][n] and (self.names[n] == HEADLINE or self.path(n) in usual)]
        taken = {self.path(above) for node in text for above in self.ancestry(node)}

        blocks: dict[tuple[Path, str], list[int]] = defaultdict(list)
        parts: dict[tuple[Path, str], list[int]] = defaultdict(list)
        for line in self.lines:
            if not sides["inside"][line] or self.path(line) in taken:
                continue
            side = next((side for side in ("opening", "closing") if sides[side][line]), "amid")
            block = line
            while sides[side][above := self.parents[block]] and above != block and self.path(above) not in taken:
                block = above
            blocks[self.path(block), "inside" if is_named(self.names[block]) else side].append(line)
            parts[self.path(line), side].append(line)

        def is_furniture(lines: list[int]) -> bool:
            varying = sum(self.sizes[n] for n in lines if n not in self.fixed and self.names[n] != LINKS)
            return varying <= sum(self.sizes[n] for n in lines) / 5

        furniture = sorted(path for (path, side), lines in blocks.items() if side == "inside" and is_furniture(lines))
        if len(furniture) > 1:
            yield tuple(furniture), "inside"
        # Other pages' lists of links repeat a headline. Once it is relevant, those passages are settled.
        yield ((HEADLINE,),), "inside"
        for path, side in blocks | parts:
            yield (path,), side
