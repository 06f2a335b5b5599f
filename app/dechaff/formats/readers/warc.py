"""Web archives of extracted text, such as Common Crawl's WET files: a document for each page."""

from collections.abc import Iterator
from itertools import chain, count, islice, takewhile

from dechaff.errors import InputError
from dechaff.formats.decoding import decode_anyway, encoding_of, storable
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.sources.source import Source
from dechaff.formats.summary import ReadSummary
from dechaff.formats.tables.columns import SAMPLE, Record
from dechaff.formats.tables.records import to_documents
from dechaff.util.progress import Progress

_COLUMNS = {"id": "warc-record-id", "url": "warc-target-uri", "date": "warc-date"}


def read(source: Source, options: ReadOptions, summary: ReadSummary, progress: Progress) -> Iterator[Document]:
    records = _records(source, options, summary, progress)
    if not (first := list(islice(records, SAMPLE))):
        summary.skip(source.name, "it has no records")
        return
    table = source.peers.choose(source.name, [record for _, record in first], options)
    table.unit = "record"
    yield from to_documents(table, chain(first, records), summary)


def _records(
    source: Source, options: ReadOptions, summary: ReadSummary, progress: Progress
) -> Iterator[tuple[int, Record]]:
    with source.path.open("rb") as file:
        for number in count(1):
            if not (version := next(filter(bytes.strip, file), None)):
                return
            place = f"{source.name}, record {number}"
            lines = (line.decode(errors="replace").partition(":") for line in takewhile(bytes.strip, file))
            fields = {name.lower(): value.strip() for name, _, value in lines}
            size = fields.get("content-length", "")
            if not version.startswith(b"WARC/") or not size.isdecimal() or float(size) > source.size - file.tell():
                raise InputError(f"{place}: the archive is damaged or cut off here. Fetch it again.")
            body = file.read(int(size))
            if fields.get("warc-type") == "conversion":
                text = decode_anyway(body, encoding_of(body, options.encoding), summary, place)
                record = {column: fields[name] for column, name in _COLUMNS.items() if name in fields}
                yield number, storable(record | {"text": text}, summary)
                progress(file.tell() / source.size, f"Reading {source.name}")
            elif fields.get("warc-type") != "warcinfo":
                raise InputError(
                    f"{place}: this archive holds more than extracted text. Import the crawl's WET file, "
                    "or extract its pages into a folder."
                )
