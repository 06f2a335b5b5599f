"""Files that are one document each: plain text and web pages."""

from collections.abc import Iterator

from dechaff.formats.decoding import decode, not_decodable, storable
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.sources import Source, unreadable
from dechaff.formats.summary import ReadSummary
from dechaff.progress import Progress


def read(source: Source, options: ReadOptions, summary: ReadSummary, progress: Progress) -> Iterator[Document]:
    try:
        text = storable(decode(source.path.read_bytes(), options.encoding, summary), summary)
    except OSError as error:
        summary.skip(source.name, unreadable(error))
    except UnicodeDecodeError as error:
        summary.skip(source.name, not_decodable(error.encoding))
    else:
        yield Document(source.name, text, source.label)
