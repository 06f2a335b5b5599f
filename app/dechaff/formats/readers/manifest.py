"""A zip that dechaff exported, whose hidden list gives each file's id, label and other columns."""

from collections.abc import Iterator
from pathlib import Path

from dechaff.errors import InputError
from dechaff.formats.decoding import TextFile, storable
from dechaff.formats.document import Document, label_names
from dechaff.formats.options import ReadOptions
from dechaff.formats.readers.jsonl import parse_lines
from dechaff.formats.sources.archives import File
from dechaff.formats.sources.source import Source
from dechaff.formats.summary import ReadSummary, Table
from dechaff.formats.tables import labels
from dechaff.formats.tables.columns import Record
from dechaff.formats.tables.records import to_documents
from dechaff.util.progress import Progress


def read(source: Source, options: ReadOptions, summary: ReadSummary, progress: Progress) -> Iterator[Document]:
    """Yield the listed files in the list's order. One that has since been deleted is left out."""
    table = Table(source.name, "text", "label", "id", columns=["id", "text", "label"])
    lines = TextFile(source.path, source.name, "utf-8", ReadSummary()).lines(progress)

    def records() -> Iterator[tuple[int, Record]]:
        for number, record in parse_lines(source.name, enumerate(lines, 1), summary):
            name = str(record.pop("path", ""))
            if (file := (source.listed or {}).get(name)) is None:
                summary.skip(name, "it is in the export's list, but the file is gone")
            else:
                yield number, record | {"text": storable(_text(file, name), summary)}

    for document in to_documents(table, records(), summary):
        with labels.about(source.name, "label"):
            labels.check_length(max(label_names(document.label), key=len, default=""))
        yield document


def _text(file: File, name: str) -> str:
    try:
        return Path(file.path).read_bytes().decode()
    except UnicodeError:
        raise InputError(f"{name} was exported as UTF-8, and no longer is. Save it as UTF-8 again.") from None
