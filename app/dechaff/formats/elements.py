"""XML and SGML as one stream of elements that start and end, under a root of our own: a file may have many roots."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import chain, islice
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLPullParser
from xml.parsers.expat import ErrorString

from dechaff.errors import InputError

Event = tuple[str, Element]
"""Its kind is "start" or "end"."""

_BLOCK = 1 << 18
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_DOCTYPE = re.compile(r"<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>", re.DOTALL)


def xml_events(file: str, lines: Iterator[str]) -> Iterator[Event]:
    """Parse strictly. Nothing outside the file is fetched, and expat refuses entities that multiply."""
    blocks = _blocks(lines)
    first = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), next(blocks, ""))
    doctype = _DOCTYPE.search(first) if "<!DOCTYPE" in first[:4096] else None
    start = doctype.end() if doctype else 0
    parser: Any = XMLPullParser(("start", "end"))
    try:
        for block in chain([first[:start], "<dechaff>", first[start:]], blocks, ["</dechaff>"]):
            parser.feed(block)
            yield from parser.read_events()
        parser.close()
        yield from parser.read_events()
    except ParseError as error:
        raise InputError(
            f"{file}, line {error.position[0]}: this is not well-formed XML ({ErrorString(error.code)}). "
            "The file may be cut off. Mend it, or name it .sgml to have it read leniently."
        ) from None


def sgml_events(file: str, lines: Iterator[str]) -> Iterator[Event]:
    """Parse leniently: names in lower case, a bare & or < as text, and an end tag closes all that it holds."""
    parser = _Sgml()
    for block in _blocks(lines):
        parser.feed(block)
        yield from parser.events
        parser.events.clear()
    parser.close()
    if len(parser.open) > 1:
        raise InputError(f"{file}: <{parser.open[1]}> is never closed. The file may be cut off.")
    yield from [*parser.events, ("end", parser.builder.end("dechaff"))]


def _blocks(lines: Iterator[str]) -> Iterator[str]:
    """Cut long lines too, so that a file of one line is not built whole."""
    while block := "".join(islice(lines, 1000)):
        for start in range(0, len(block), _BLOCK):
            yield block[start : start + _BLOCK]


class _Sgml(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.builder = TreeBuilder()
        self.events: list[Event] = []
        self.open: list[str] = []
        self.handle_data = self.builder.data  # type: ignore[method-assign, assignment]
        self.handle_starttag("dechaff", [])

    def set_cdata_mode(self, *_: object, **__: object) -> None:
        """<title> and <script> are elements like any other here."""

    def unknown_decl(self, data: str) -> None:
        if data.startswith("CDATA["):
            self.builder.data(data.removeprefix("CDATA["))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "p" and self.open[-1] == "p":
            self.handle_endtag(tag)
        self.open.append(tag)
        self.events.append(("start", self.builder.start(tag, {name: value or "" for name, value in attrs})))
        if tag in ("br", "hr", "img"):
            self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        closed = None if tag != "dechaff" and tag in self.open else tag
        while closed != tag:
            closed = self.open.pop()
            self.events.append(("end", self.builder.end(closed)))
