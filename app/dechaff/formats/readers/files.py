"""Files that are one document each: plain text and web pages."""

import re
from collections.abc import Iterator

from dechaff.errors import InputError
from dechaff.formats import limits
from dechaff.formats.decoding import NotTextError, decode, storable
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.registry import TEXT_SUFFIXES
from dechaff.formats.sources.layout import PAGE_SUFFIXES
from dechaff.formats.sources.source import Source
from dechaff.formats.summary import ReadSummary
from dechaff.util.progress import Progress

_KNOWN = PAGE_SUFFIXES | TEXT_SUFFIXES
_PAGE_START = re.compile(
    r"\s*+(?:<[?!](?!doctype)[^>]*+>\s*+)*+<(?:!doctype\s+html|html|head|body)[\s>]", re.IGNORECASE
)
_NUMBER_LINES = re.compile(r"\s*+(?:[-+.,\d \t]++[\r\n]++){3,}+[-+.,\d\s]*+")


def read(source: Source, options: ReadOptions, summary: ReadSummary, progress: Progress) -> Iterator[Document]:
    if source.size >= limits.document_bytes():
        if source.suffix in _KNOWN or source.named:
            raise limits.too_long(source.name)
        summary.skip(source.name, "it is of no known format, and too long for one document")
        return
    with open(source.location, "rb", buffering=0) as file:  # noqa: PTH123 (a Path for each file is slow)
        data = file.read()
    yield from read_bytes(data, source, options, summary)


def read_bytes(data: bytes, source: Source, options: ReadOptions, summary: ReadSummary) -> Iterator[Document]:
    known = source.suffix in _KNOWN
    try:
        markup = source.suffix in PAGE_SUFFIXES or (not known and data.lstrip().startswith(b"<"))
        neighbours = source.neighbours.evidence
        text = storable(decode(data, options.encoding, summary, source.name, neighbours, markup=markup), summary)
    except NotTextError as error:
        summary.skip(source.name, str(error))
        return
    if source.suffix in PAGE_SUFFIXES or (not known and _PAGE_START.match(text)):
        yield Document(source.name, page_text(text, source.name, options), source.label, source=text, id_is_path=True)
    elif not known and not source.named and _NUMBER_LINES.fullmatch(text):
        summary.skip(source.name, "it is a list of numbers, such as ids or ratings")
    else:
        yield Document(source.name, text, source.label, id_is_path=True)


def page_text(html: str, name: str, options: ReadOptions) -> str:
    try:
        if options.simple_html:
            from dechaff.text.html import simplified

            return simplified(html)
        from dechaff.text.html import readable_text

        return readable_text(html)
    except InputError as error:
        raise limits.LimitError(f"{name}: {error}") from None
