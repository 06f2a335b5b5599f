"""One page as a tree of named elements, whose leaves are its lines."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

import numpy as np
from selectolax.lexbor import LexborHTMLParser, LexborNode

from dechaff.detect.regions.names import FIRST_LINE, HEADLINE, LAST_LINE, LINKS, PROSE, SHORT, is_named
from dechaff.text.html import BLOCK_TAGS, Block, parse_page, read_tree
from dechaff.util.arrays import Ints

_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_HOLDERS = BLOCK_TAGS - _HEADINGS - {"p", "blockquote", "pre", "ul", "ol", "li", "center"}
"""Elements that hold paragraphs, as against being one."""
_PRESENTATION = ("width", "bgcolor", "size", "color")
_NUMBER = re.compile(r"\d{3,}|(?<=[-_])\d+$")
_UNSAFE = re.compile(r"[^\w*%+-]")
_UNSPACED = "\u0e00-\u0eff\u3040-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_SENTENCE_END = re.compile(r"[.!?。！？؟।][\"'”’»」)]*$")
_LONGEST_NAME = 40
_SENTENCE, _LONG_LINE, _LONGEST_HEADLINE = 8, 25, 60


@dataclass
class Outline:
    """Nodes in page order, each before those inside it. `Layout` says what the fields mean."""

    names: list[str] = field(default_factory=list)
    parents: list[int] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    stops: list[int] = field(default_factory=list)
    weights: list[int] = field(default_factory=list)

    def add(self, name: str, parent: int, start: int, stop: int) -> int:
        self.names.append(name)
        self.parents.append(parent)
        self.starts.append(start)
        self.stops.append(stop)
        return len(self.names) - 1


def outline_of(html: str, starts: Ints, ends: Ints) -> Outline:
    """Outline a page whose tokens stand at `starts:ends`. It is empty if they are not those of its readable text."""
    tree = parse_page(html)
    text, elements = read_tree(tree, inline=True)
    if not len(starts) or ends[-1] > len(text) or _WORD.search(text, int(ends[-1])):
        return Outline()
    tags = [element.node.tag or "" for element in elements]
    spans = starts.searchsorted([(element.start, element.end) for element in elements]).tolist()
    edges = set(starts.searchsorted([match.start() for match in re.finditer("\n", text)]).tolist())
    linked = np.zeros(len(starts) + 1, np.int32)
    for tag, element, (start, stop) in zip(tags, elements, spans, strict=True):
        if tag in BLOCK_TAGS:
            edges.update((start, stop))
        if tag in ("select", "button") or (tag == "a" and "href" in element.node.attrs):
            linked[start + 1 : stop + 1] = 1
    # An inline element is a place only if it holds whole lines, as a byline's span does.
    kept = [
        (element, tag, start, stop)
        for tag, element, (start, stop) in zip(tags, elements, spans, strict=True)
        if start < stop and start in edges and stop in edges and tag not in ("a", "tbody")
    ]
    links, lines = linked.cumsum().tolist(), list(pairwise(sorted(edges)))
    written = [text[starts[start] : ends[stop - 1]] for start, stop in lines]
    kinds = [_kind(line, b - a, links[b] - links[a]) for line, (a, b) in zip(written, lines, strict=True)]
    if (headline := _headline(tree, written, lines, kinds, kept)) is not None:
        kinds[headline] = HEADLINE
    outline = _assemble(kept, lines, kinds)
    for end, line in ((FIRST_LINE, written[0]), (LAST_LINE, written[-1])):
        words = [word for word in _WORD.findall(line[:_LONGEST_NAME].lower()) if word.isalpha()]
        outline.add(end + _safe("_".join(words[:3])), 0, 0, len(starts))
    outline.weights += [0, 0]
    return outline


def _kind(line: str, tokens: int, linked: int) -> str:
    plain = tokens - linked
    if (plain >= _LONG_LINE and plain > linked) or (plain >= _SENTENCE and _SENTENCE_END.search(line[-6:])):
        return PROSE
    return LINKS if linked > plain else SHORT


def _headline(
    tree: LexborHTMLParser,
    written: list[str],
    lines: list[tuple[int, int]],
    kinds: list[str],
    elements: list[tuple[Block, str, int, int]],
) -> int | None:
    """Find the line that is most like the page's title, a heading for choice."""
    titles = [node.text() for node in tree.css("title")[:1]]
    titles += [node.attrs.get("content") or "" for node in tree.css('meta[property="og:title"]')[:1]]
    title = set(_WORD.findall(" ".join(titles).lower()))
    ranks = {bisect_left(lines, (start, 0)): tag for _, tag, start, _ in elements if tag in _HEADINGS}
    best, found = 0.0, None
    for at, (line, (start, stop)) in enumerate(zip(written, lines, strict=True)):
        if stop - start <= _LONGEST_HEADLINE and (words := set(_WORD.findall(line.lower()))):
            shared = len(words & title)
            score = shared * (shared / len(words)) ** 2 if 2 * shared > len(words) else 0
            score = (score + (ranks.get(at) == "h1") * min(len(words), 6) / 2) * (1.5 if at in ranks else 1)
            score *= 0.5 if kinds[at] == LINKS else 1
            if score > best:
                best, found = score, at
    return found


def _assemble(elements: list[tuple[Block, str, int, int]], lines: list[tuple[int, int]], kinds: list[str]) -> Outline:
    outline = Outline()
    paths: dict[tuple[int, str, int], int] = {}
    columns: Counter[int] = Counter()
    prose: Counter[int] = Counter()
    weighed: dict[int, int] = {}
    waiting: dict[int, list[int]] = {}  # By holder: its short lines since its latest line of prose.
    # Each open element: its node, its stop, the number of its path, and its holder's node and path.
    opened = [(-1, lines[-1][1], -1, (0, 0))]
    following = 0
    for (start, stop), kind in zip(lines, kinds, strict=True):
        while opened[-1][1] <= start:
            opened.pop()
        while following < len(elements) and elements[following][2] == start:
            element, tag, _, end = elements[following]
            parent, _, path, holder = opened[-1]
            node = outline.add(name := _name(element.node, tag), parent, start, end)
            # Cells side by side are different places, though they have one name.
            columns[parent] += tag == "td"
            path = paths.setdefault((path, name, columns[parent]), len(paths))
            opened.append((node, end, path, (node, path) if tag in _HOLDERS else holder))
            following += 1
        node = outline.add(kind, opened[-1][0], start, stop)
        holder_node, path = opened[-1][3]
        if kind == SHORT and holder_node in waiting:
            waiting[holder_node].append(node)
        elif kind == PROSE:
            prose[path] += stop - start
            weighed |= dict.fromkeys([holder_node, *waiting.get(holder_node, ()), node], path)
            waiting[holder_node] = []
    outline.weights = [prose[weighed[node]] if node in weighed else 0 for node in range(len(outline.names))]
    return outline


def _name(node: LexborNode, tag: str) -> str:
    attributes = node.attributes
    if not attributes or tag == "body":
        return _spell(tag, "", "")
    if is_named(name := _spell(tag, attributes.get("id") or "", attributes.get("class") or "")):
        return name
    # Before style sheets, a table's cells and fonts were told apart by their looks.
    for key in _PRESENTATION:
        if value := attributes.get(key):
            return f"{name}[{key}={_safe(value.lower())}]"
    return name


@lru_cache(1 << 14)
def _spell(tag: str, identifier: str, classes: str) -> str:
    """Name an element by its id or first class. One with a serial number in it differs from page to page."""
    choices = [("#", word) for word in identifier.split()[:1]] + [(".", word) for word in classes.split()]
    if not choices:
        return _safe(tag)
    mark, word = min(choices, key=lambda c: bool(_NUMBER.search(c[1]) or (c[0] == "#" and re.search(r"\d", c[1]))))
    return _safe(tag) + mark + _safe(_NUMBER.sub("*", word))


def _safe(word: str) -> str:
    return _UNSAFE.sub("_", word[:_LONGEST_NAME])
