"""A web page reduced to simplified HTML: its text, and the few tags that the thesis tokeniser keeps as tokens."""

import re

from bs4 import BeautifulSoup
from bs4.element import NavigableString, PageElement, Tag

from dechaff.text.html import BLOCK_TAGS, UNSEEN, parse_page
from dechaff.text.thesis import TAGS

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
