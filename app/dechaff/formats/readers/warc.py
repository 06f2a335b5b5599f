"""Web archives: a document for each page of a crawl (WARC), or of the text that was extracted from one (WET)."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Literal, NamedTuple

from fastwarc.warc import ArchiveIterator, WarcRecord, WarcRecordType

from dechaff.errors import InputError
from dechaff.formats import limits
from dechaff.formats.decoding import NotTextError, decode, is_utf8, stated_codec, storable
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.readers.files import page_text
from dechaff.formats.sources.source import Source
from dechaff.formats.summary import ReadSummary
from dechaff.formats.tables.columns import Record
from dechaff.formats.tables.records import to_documents
from dechaff.util.progress import Progress

_COLUMNS = {"id": "WARC-Record-ID", "url": "WARC-Target-URI", "date": "WARC-Date"}
_CONTENT = (WarcRecordType.response, WarcRecordType.resource, WarcRecordType.conversion)
_PAGES = ("text/html", "application/xhtml+xml")
_DECODINGS: tuple[Literal["all", "content", "none"], ...] = ("all", "content", "none")
"""Crawlers often undo a server's chunks or compression, and keep the header that announces them."""


class _Page(NamedTuple):
    number: int
    columns: Record
    text: str
    html: str | None


class _LeftOutError(Exception):
    """Says what sort of record gives no document. Nobody can mend a crawl, so such a one refuses no import."""


def read(source: Source, options: ReadOptions, summary: ReadSummary, progress: Progress) -> Iterator[Document]:
    pages = _pages(source, options, summary, progress)
    if (first := next(pages, None)) is None:
        summary.skip(source.name, "it has no pages")
        return
    # The sample has only names, or the dates of a quick crawl would pass for labels.
    table = source.peers.choose(source.name, [dict.fromkeys([*_COLUMNS, "text"])], options)
    table.unit = "record"
    latest = first

    def records() -> Iterator[tuple[int, Record]]:
        nonlocal latest
        for latest in chain([first], pages):
            yield latest.number, latest.columns | {"text": latest.text}

    for document in to_documents(table, records(), summary):
        document.source = latest.html if document.text == latest.text else None
        yield document


def _pages(source: Source, options: ReadOptions, summary: ReadSummary, progress: Progress) -> Iterator[_Page]:
    for number, record, block in _blocks(source):
        progress(record.stream_pos / source.size, f"Reading {source.name}")
        columns = {column: record.headers.get(name) or "" for column, name in _COLUMNS.items()}
        columns["url"] = url = columns["url"].strip("<>")
        if record.record_type not in _CONTENT or url.startswith(("metadata:", "dns:", "urn:")):
            continue  # Requests, and what the crawler wrote about itself.
        place = f"{source.name}, record {number}"
        try:
            text, html = _content(record, block, place, options, summary)
        except _LeftOutError as sort:
            summary.tally(f"Records of the crawl that are left out, being {sort}", place)
            continue
        if "WARC-Truncated" in record.headers:
            summary.tally("Pages that the crawler cut short", place)
        yield _Page(number, storable(columns, summary), text, html)


def _blocks(source: Source) -> Iterator[tuple[int, WarcRecord, bytes]]:
    """Yield each record with its number and the start of its content. The library takes a cut for the end."""
    number = 1
    with source.path.open("rb") as file:
        try:
            for record in ArchiveIterator(file, parse_http=False, stream_detect=False):
                block = record.reader.read(min(record.content_length, limits.document_bytes()))
                if int(record.headers.get("Content-Length") or -1) != len(block) + record.consume():
                    raise EOFError
                yield number, record, block
                number += 1
        except (OSError, EOFError, ValueError):
            raise InputError(
                f"{source.name}, record {number}: the archive is damaged, edited or cut off here. Fetch it again."
            ) from None


def _content(
    record: WarcRecord, block: bytes, place: str, options: ReadOptions, summary: ReadSummary
) -> tuple[str, str | None]:
    """Return a record's text, and the HTML that it was made from."""
    if record.is_http:
        content_type, body = _response(block)
    else:
        content_type, body = record.headers.get("Content-Type") or "text/plain", block
    kind, _, parameters = content_type.lower().partition(";")
    is_page = kind.strip() in _PAGES or (not kind and body.lstrip().startswith(b"<"))
    if not is_page and kind.strip() != "text/plain":
        raise _LeftOutError("neither HTML nor plain text")
    # Servers name a charset by default, whereas text is hardly UTF-8 by chance.
    charset = parameters.partition("charset=")[2].partition(";")[0].strip("\"' ")
    encoding = options.encoding or (None if is_utf8(body) else stated_codec(charset))
    try:
        if max(len(block), len(body)) >= limits.document_bytes():
            raise limits.too_long(place)
        written = storable(decode(body, encoding, summary, place, markup=is_page), summary)
        if len(text := page_text(written, place, options) if is_page else written) > limits.DOCUMENT_CHARACTERS:
            raise limits.too_long(place)
    except NotTextError:
        raise _LeftOutError("undecodable") from None
    except limits.LimitError:
        raise _LeftOutError("too long or too deeply nested") from None
    return text, written if is_page else None


def _response(block: bytes) -> tuple[str, bytes]:
    """Return the content type and body of an HTTP response. A copy is parsed, since a failure spoils the reader."""
    for decoding in _DECODINGS:
        copy = WarcRecord()
        copy.init_headers(WarcRecordType.response)
        copy.is_http = True
        copy.set_bytes_content(block)
        with suppress(OSError):
            copy.parse_http(decoding, max_header_len=len(block) + 1, quirks_mode=True)
            if copy.http_headers.status_code != 200:
                raise _LeftOutError("redirects or errors")
            return copy.http_headers.get("Content-Type") or "", copy.reader.read(limits.document_bytes())
    raise _LeftOutError("undecodable")
