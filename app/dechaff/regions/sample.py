"""Some pages of one template, compared to see what is fixed and where the article's body is."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from dechaff.regions.articles import Nodes, Pages
from dechaff.regions.names import HEADLINE, LINE_KINDS, PROSE, Path, is_named, is_telling, wildcard
from dechaff.text.tokenized import Ints, Tokenized

_MOST_PAGES = 200
_LONGEST_PATH = 4
_SHORT_ARTICLE = 200
"""In tokens."""


class Sample:
    """The lists are by node."""

    def __init__(self, pages: Pages, documents: Ints, corpus: Tokenized) -> None:
        self.nodes = nodes = Nodes(pages, documents[:: -(-len(documents) // _MOST_PAGES)])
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
