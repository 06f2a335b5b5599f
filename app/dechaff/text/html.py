"""A web page as the text that a reader sees, or as simplified HTML, and where each block stands in that text."""

import re
from collections import Counter
from dataclasses import dataclass

from bs4 import BeautifulSoup
from bs4.element import NavigableString, PageElement, Tag
from selectolax.lexbor import LexborHTMLParser, LexborNode

from dechaff.errors import InputError
from dechaff.text.thesis import TAGS

UNSEEN = frozenset({"head", "title", "script", "style", "template", "iframe", "noembed", "noframes", "svg", "datalist"})
"""Elements whose content a browser does not show as text."""

MAX_DEPTH = 5000
"""The parser looks through all open elements for most tags, so its time grows with the square of the depth."""

_SPACE, _LINE, _PARAGRAPH = 1, 2, 3
_GAPS = ("", " ", "\n", "\n\n")
_BLOCKS = {
    **dict.fromkeys(("td", "th", "button", "select"), _SPACE),
    **dict.fromkeys(("body", "div", "li", "dt", "dd", "tr", "thead", "tbody", "tfoot", "caption", "center"), _LINE),
    **dict.fromkeys(("option", "optgroup", "legend", "summary", "figcaption", "textarea", "marquee"), _LINE),
    **dict.fromkeys(("p", "h1", "h2", "h3", "h4", "h5", "h6", "hgroup", "blockquote", "address", "hr"), _PARAGRAPH),
    **dict.fromkeys(("ul", "ol", "dl", "dir", "menu", "table", "form", "fieldset", "figure", "details"), _PARAGRAPH),
    **dict.fromkeys(("main", "article", "section", "nav", "aside", "header", "footer", "dialog"), _PARAGRAPH),
    **dict.fromkeys(("pre", "listing", "xmp", "plaintext", "search"), _PARAGRAPH),
}
"""The gap that each block element makes on both of its sides."""
BLOCK_TAGS = frozenset(_BLOCKS)
_PREFORMATTED = frozenset({"pre", "listing", "xmp", "plaintext", "textarea"})
_SELF_CLOSED = re.compile(r"<(script|style|title|iframe|textarea)\b[^<>]*+(?<=/)>(?![^<]*+</\1)", re.IGNORECASE)
_TAG = re.compile(r"<(/?)([a-z][a-z0-9-]*+)[^<>]*+(?<!/)>")
_VOID = frozenset({"br", "hr", "img", "input", "meta", "link", "area", "col", "embed", "param", "source", "wbr"})
_SELF_ENDING = frozenset({"p", "li", "dt", "dd", "tr", "td", "th", "option"})
_TITLE_START = re.compile("<title>", re.IGNORECASE)
_TITLE_END = re.compile("</title", re.IGNORECASE)
_UNTIDY_SPACE = re.compile(r"[\t\n\f\r][ \t\n\f\r]*| [ \t\n\f\r]+")


@dataclass(slots=True)
class Block:
    """An element that holds text: `text[start:end]`, with no gap at either end."""

    node: LexborNode
    depth: int
    """How many blocks hold this one."""
    start: int = 0
    end: int = 0


def parse_page(html: str) -> LexborHTMLParser:
    """Parse a page as a browser does, except where a browser would show none of its text."""
    if html.count("<") > MAX_DEPTH and _is_too_deep(html):
        raise InputError(f"a page's elements may nest {MAX_DEPTH:,} deep. Close its tags, or leave the page out.")
    # To an HTML parser, XHTML's <script/> and a <title> never closed both run to the end of the page.
    html = _SELF_CLOSED.sub("", html)
    if not _TITLE_END.search(html):
        html = _TITLE_START.sub("<p>", html)
    tree = LexborHTMLParser(html)
    # A frameset page's only text is its noframes element, which the parser leaves as raw markup.
    if tree.body is None and (fallback := tree.css_first("noframes")) is not None:
        return LexborHTMLParser(fallback.text())
    return tree


def _is_too_deep(html: str) -> bool:
    """Estimate the depth from the tags alone, before the parser spends its time."""
    blocks = [("", 0)]  # Each open block, with the depth outside it.
    opened: Counter[str] = Counter()
    depth = 0
    for closing, tag in _TAG.findall(html.lower()):
        if tag in _VOID:
            continue
        if tag not in _BLOCKS:
            depth = max(depth - 1, blocks[-1][1]) if closing else depth + (tag != "a")
        elif closing:
            closed = None if opened[tag] else tag
            while closed != tag:
                closed, depth = blocks.pop()
                opened[closed] -= 1
        else:
            while tag in _SELF_ENDING and blocks[-1][0] in _SELF_ENDING:
                closed, depth = blocks.pop()
                opened[closed] -= 1
            blocks.append((tag, depth))
            opened[tag] += 1
            depth += 1
        if depth > MAX_DEPTH:
            return True
    return False


def readable_text(html: str) -> str:
    """Return a page's text, with a blank line between paragraphs and without scripts or styles."""
    return text_and_blocks(html)[0]


def text_and_blocks(html: str) -> tuple[str, list[Block]]:
    """Return `readable_text(html)` and its blocks in page order, each before those inside it."""
    return read_tree(parse_page(html))


def read_tree(tree: LexborHTMLParser, inline: bool = False) -> tuple[str, list[Block]]:
    """`text_and_blocks` of a parsed page. With `inline`, every element counts as a block, though it makes no gap."""
    page = _Page()
    # A stack in place of recursion, since pages with unclosed tags nest thousands deep.
    parents: list[tuple[LexborNode, str]] = []
    node = tree.body
    while node is not None or parents:
        if node is None:
            node, tag = parents.pop()
            if inline or tag in _BLOCKS:
                page.close(tag)
        elif (tag := node.tag or "-comment") == "-text":
            page.write(node.text_content or "")
        elif tag == "br":
            page.break_line()
        elif tag not in UNSEEN:
            if inline or tag in _BLOCKS:
                page.open(node, tag)
            parents.append((node, tag))
            node = node.first_child
            continue
        node = node.next if parents else None
    return "".join(page.pieces), page.blocks


class _Page:
    """Text being written. A gap waits until text follows it, so that none doubles and none ends a block."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.blocks: list[Block] = []
        self._open: list[Block] = []
        self._started = 0  # The first so many of the open blocks have text.
        self._length = 0
        self._gap = 0
        self._preformatted = 0

    def open(self, node: LexborNode, tag: str) -> None:
        self._open.append(Block(node, len(self._open)))
        self._gap = max(self._gap, _BLOCKS.get(tag, 0))
        self._preformatted += tag in _PREFORMATTED

    def close(self, tag: str) -> None:
        self._open.pop().end = self._length
        self._started = min(self._started, len(self._open))
        self._gap = max(self._gap, _BLOCKS.get(tag, 0))
        self._preformatted -= tag in _PREFORMATTED

    def break_line(self) -> None:
        self._gap = _PARAGRAPH if self._gap >= _LINE else _LINE

    def write(self, raw: str) -> None:
        if self._preformatted:
            piece = raw.rstrip().lstrip("\n")
            self._gap = max(self._gap, _gap_of(raw[: len(raw) - len(raw.lstrip("\n"))]))
            after = _gap_of(raw[len(raw.rstrip()) :])
        elif raw.isspace():
            piece, after = "", _SPACE
        else:
            piece = _UNTIDY_SPACE.sub(" ", raw.strip())
            if raw[:1].isspace():
                self._gap = self._gap or _SPACE
            after = _SPACE if raw[-1:].isspace() else 0
        if piece:
            self._append(piece)
        self._gap = max(self._gap, after)

    def _append(self, piece: str) -> None:
        if self._gap and self._length:
            self.pieces.append(_GAPS[self._gap])
            self._length += len(_GAPS[self._gap])
        for block in self._open[self._started :]:
            block.start = self._length
            self.blocks.append(block)
        self._started = len(self._open)
        self.pieces.append(piece)
        self._length += len(piece)
        self._gap = 0


def _gap_of(space: str) -> int:
    return min(_SPACE + space.count("\n"), _PARAGRAPH) if space else 0


_EMPTY = frozenset({"br", "hr"})
_SAME_MEANING = {"strong": "b", "em": "i"}
_BLANK_LINES = re.compile(r"\n\s*\n")


def simplified(html: str) -> str:
    """Return a page's text with the tags b, i, p, pre, a, br and hr, less their attributes. Entities are decoded."""
    # Python's parser leaves an unclosed <head> or <p> open to the end, so it gets the page as a browser mends it.
    soup = BeautifulSoup(parse_page(html).html or "", "html.parser")
    pieces: list[str] = []
    waiting: list[PageElement | str] = [soup]
    while waiting:
        element = waiting.pop()
        if type(element) in (str, NavigableString):  # Comments and declarations are subclasses.
            pieces.append(str(element))
        elif isinstance(element, Tag) and element.name not in UNSEEN:
            name = _SAME_MEANING.get(element.name, element.name)
            gap = "\n" if name in BLOCK_TAGS else ""
            opening = f"<{name}>" if name in TAGS else ""
            closing = f"</{name}>" if name in TAGS and name not in _EMPTY else ""
            waiting += [closing + gap, *reversed(element.contents), gap + opening]
    return _BLANK_LINES.sub("\n\n", "".join(pieces)).strip()
