"""XML and SGML records: the element that repeats is a document, and its attributes and children are the columns."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from html.parser import HTMLParser
from itertools import chain, islice
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLPullParser
from xml.parsers.expat import ErrorString

from dechaff.errors import InputError
from dechaff.formats import limits
from dechaff.formats.decoding import TextFile
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.sources.source import Source
from dechaff.formats.summary import ReadSummary
from dechaff.formats.tables.columns import SAMPLE, Record, TextColumnError, named, spread
from dechaff.formats.tables.records import to_documents
from dechaff.util.progress import Progress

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


_INLINE = frozenset({"a", "b", "i", "u", "em", "strong", "span", "sub", "sup", "hi", "w", "font", "ref"})
_PROSE = _INLINE | {"p", "para", "paragraph", "s", "div", "section", "sec", "br", "line", "l"}
"""Elements that are parts of a text, and so neither records nor columns."""
_HEAD_EVENTS = 4000


def read(source: Source, options: ReadOptions, summary: ReadSummary, progress: Progress) -> Iterator[Document]:
    file = TextFile(source.path, source.name, options.encoding, summary, source.neighbours.evidence, markup=True)
    is_sgml = source.suffix != ".xml"

    def events(lines: Iterator[str]) -> Iterator[Event]:
        return (sgml_events if is_sgml else xml_events)(file.name, lines)

    stream = events(file.lines(progress, summary))
    head = list(islice(stream, _HEAD_EVENTS))
    _check_depth(file.name, head)
    path = _record_path(head[0][1])
    records = _records(file.name, chain(head, stream), path, is_sgml, summary)
    first = list(islice(records, SAMPLE))
    sample = [record for _, record in first]
    if not sample:
        summary.skip(file.name, "it has no records")
        return
    if is_reuters := path == ["reuters"] and "lewissplit" in sample[0]:
        options = _reuters_columns(options)
    elif len(first) == SAMPLE and not named(options.label_column or "label", sample[0]):
        sample = [
            record for _, record in spread(_records(file.name, events(file.lines()), path, is_sgml, ReadSummary()))
        ]
    records = chain(first, records)
    if is_reuters:
        _as_reuters(sample[0])
        records = ((number, _as_reuters(record)) for number, record in records)
    try:
        table = source.peers.choose(file.name, sample, options)
    except TextColumnError:
        if source.named or len(sample) > 1:
            raise
        summary.skip(file.name, "it holds neither records nor an evident text")
        return
    table.unit = "record"
    yield from to_documents(table, records, summary)


def _reuters_columns(options: ReadOptions) -> ReadOptions:
    """The Reuters-21578 document type has five sets of categories, two ids and two splits. These are the usual ones."""
    usual: dict[str, Any] = {"label_column": "topics", "id_column": "newid"}
    return replace(options, **{name: column for name, column in usual.items() if getattr(options, name) is None})


def _as_reuters(record: Record) -> Record:
    record["fold"] = {"TRAIN": "train", "TEST": "test"}.get(record.get("lewissplit", ""))
    for name in ("topics", "places", "people", "orgs", "exchanges"):
        record[name] = list(dict.fromkeys(record.get(name) or []))
    return record


def _check_depth(file: str, events: Iterable[Event]) -> None:
    depth = 0
    for kind, _ in events:
        depth += 1 if kind == "start" else -1
        if depth > limits.ELEMENT_DEPTH:
            raise _too_deep(file)


def _too_deep(file: str) -> limits.LimitError:
    return limits.LimitError(f"{file}: elements may nest {limits.ELEMENT_DEPTH} deep. Some may lack their end tags.")


def _record_path(root: Element) -> list[str]:
    """Follow the text down from the root, to the innermost element that repeats and has parts or attributes."""
    path: list[str] = []
    found: list[str] = []
    level = [root]
    while len(path) < limits.ELEMENT_DEPTH:
        groups: defaultdict[str, list[Element]] = defaultdict(list)
        for child in chain.from_iterable(level):
            groups[child.tag].append(child)
        weights = {tag: sum(map(_weight, group)) for tag, group in groups.items()}
        tag = max(weights, key=weights.__getitem__, default=None)
        if tag is None or 2 * weights[tag] < sum(map(_weight, level)):
            return found or [child.tag for child in root[:1]]
        group = groups[tag]
        if path and _name(tag).lower() in _PROSE and not named("label", group[0].attrib):
            return found
        has_parts = any(each.attrib or any(_name(part.tag).lower() not in _PROSE for part in each) for each in group)
        path.append(tag)
        if len(group) > len(level):
            # What repeats inside a record is a list in it, unless the record is only a group of such.
            if len(level) > 1 and not (has_parts and len(groups) == 1):
                return found
            found = path.copy()
        elif len(path) == 1 or (has_parts and len(groups) == len(level) == 1 and not level[0].attrib):
            found = path.copy()  # A file of one record, perhaps in a wrapper.
        elif len(level) > 1:
            return found
        level = group
    return found


def _weight(element: Element) -> int:
    attributes = sum(len(value) for each in element.iter() for value in each.attrib.values())
    return attributes + sum(len(text.strip()) for text in element.itertext())


def _records(
    file: str, events: Iterable[Event], path: list[str], strip: bool, summary: ReadSummary
) -> Iterator[tuple[int, Record]]:
    above: list[Element] = []
    depth, number = len(path), 0
    outside: Counter[str] = Counter()
    for kind, element in events:
        if kind == "start":
            above.append(element)
            if len(above) > limits.ELEMENT_DEPTH:
                raise _too_deep(file)
            continue
        above.pop()
        if not 0 < len(above) <= depth:
            continue
        above[-1].remove(element)
        if len(above) < depth or element.tag != path[-1]:
            if any(map(str.strip, element.itertext())) or (len(above) == depth and element.attrib):
                outside[_name(element.tag)] += 1
        else:
            record = _record(element, strip)
            # A group's attributes, such as its label, hold for all of its records. The root's are about the file.
            for group in above[2:]:
                for name, value in group.items():
                    record.setdefault(f"{_name(group.tag)}_id" if name == "id" else _name(name), value)
            number += 1
            if record:
                yield number, record
    for tag, count in outside.items():
        summary.skip(file, f"{count:,} <{tag}> outside the <{_name(path[-1])}> records")


def _record(element: Element, strip: bool) -> Record:
    record: Record = {}
    repeated = set()
    own = [element.text or ""]
    for child in element:
        name = _name(child.tag)
        if name.lower() in _PROSE:
            own.append(_with_gap(child))
        else:
            value = _value(child, strip)
            if name not in record:
                record[name] = value
            elif name in repeated:
                record[name].append(value)
            else:
                repeated.add(name)
                record[name] = [record[name], value]
            for key, value in child.items():
                record.setdefault(f"{name}_{_name(key)}", value)
        own.append(child.tail or "")
    if (text := "".join(own)).strip():
        record["text_outside" if "text" in record else "text"] = text.strip() if strip or len(element) else text
    attributes = {_name(key): value for key, value in element.items()}
    return {f"{name}_attribute" if name in record else name: value for name, value in attributes.items()} | record


def _value(element: Element, strip: bool) -> str | list[str]:
    if not len(element):
        return (element.text or "").strip() if strip else element.text or ""
    tag = element[0].tag
    is_list = all(child.tag == tag and not len(child) and not (child.tail or "").strip() for child in element)
    is_text = _name(tag).lower() in _PROSE or _name(element.tag).lower() == "text" or (element.text or "").strip()
    if is_list and not is_text:
        return [(child.text or "").strip() for child in element]
    return _text(element).strip()


def _text(element: Element) -> str:
    return (element.text or "") + "".join(_with_gap(child) + (child.tail or "") for child in element)


def _with_gap(element: Element) -> str:
    """Return an element's text, with a line break after it if it would otherwise run into what follows."""
    text = _text(element)
    apart = _name(element.tag).lower() in _INLINE or text[-1:].isspace() or (element.tail or "")[:1].isspace()
    return text if apart else text + "\n"


def _name(tag: str) -> str:
    """Drop the namespace."""
    return tag.rpartition("}")[2]
