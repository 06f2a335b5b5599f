"""Files that are one document each: plain text and web pages."""

import re
from collections.abc import Iterator

from dechaff.formats.decoding import NotTextError, decode, storable
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.sources import Source
from dechaff.formats.summary import ReadSummary
from dechaff.progress import Progress

PAGE_SUFFIXES = frozenset({".html", ".htm", ".xhtml", ".shtml"})
TEXT_SUFFIXES = frozenset({".txt", ".text", ".md", ".rst"})
_PAGE_START = re.compile(
    r"\s*+(?:<[?!](?!doctype)[^>]*+>\s*+)*+<(?:!doctype\s+html|html|head|body)[\s>]", re.IGNORECASE
)


def read(source: Source, options: ReadOptions, summary: ReadSummary, progress: Progress) -> Iterator[Document]:
    try:
        text = storable(decode(source.path.read_bytes(), options.encoding, summary), summary)
    except NotTextError as error:
        summary.skip(source.name, str(error))
        return
    if source.suffix in PAGE_SUFFIXES or (source.suffix not in TEXT_SUFFIXES and _PAGE_START.match(text)):
        yield Document(source.name, _page_text(text, options), source.label, source=text)
    else:
        yield Document(source.name, text, source.label)


def _page_text(html: str, options: ReadOptions) -> str:
    if options.simple_html:
        from dechaff.text.simple_html import simplified

        return simplified(html)
    from dechaff.text.html import readable_text

    return readable_text(html)
