"""Plain text with a document on each line, and its labels in fastText's prefixes or in a file beside it."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile, zip_longest
from pathlib import Path

from dechaff.errors import InputError
from dechaff.formats.decoding import TextFile
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.registry import FASTTEXT_LABEL
from dechaff.formats.sources.source import Source
from dechaff.formats.summary import ReadSummary
from dechaff.formats.tables.columns import Record, spread
from dechaff.formats.tables.records import to_documents
from dechaff.util.progress import Progress

_LABELS = re.compile(rf"\s*+(?:{FASTTEXT_LABEL}\S*+\s*+)*+")


def read(source: Source, options: ReadOptions, summary: ReadSummary, progress: Progress) -> Iterator[Document]:
    neighbours = source.neighbours
    file = TextFile(source.path, source.name, options.encoding, summary, neighbours.evidence)
    beside = [
        TextFile(Path(neighbours.files[name].path), name, options.encoding, summary, neighbours.evidence)
        for name, texts in neighbours.label_lists.items()
        if texts == source.name
    ]
    columns = {"label": beside[0]} if len(beside) == 1 else {each.name.rpartition("/")[2]: each for each in beside}
    prefixed = any(FASTTEXT_LABEL in line for line in islice(file.lines(), 50))
    if not (columns or prefixed or options.delimiter):
        raise InputError(
            f"{source.name} may be one document, or hold one on each line. Say which: --delimiter file for one "
            "document, --delimiter none for one on each line, or the character that separates its columns."
        )

    name = next(iter(options.texts), "text")

    def records(lines: Iterator[str]) -> Iterator[tuple[int, Record]]:
        rows = zip_longest(lines, *(each.lines() for each in columns.values()), fillvalue="")
        for number, row in enumerate(rows, 1):
            text, *labels = (cell.rstrip("\r\n") for cell in row)
            is_header = number == 1 and text.strip().casefold() == name.casefold()
            if "".join(row).strip() and not is_header:
                record = _fasttext(text) if prefixed else {name: text}
                yield number, record | dict(zip(columns, labels, strict=True))

    sample = [record for _, record in spread(records(file.lines()))]
    if not sample:
        summary.skip(source.name, "it has no rows")
        return
    table = source.peers.choose(source.name, sample, options)
    yield from to_documents(table, records(file.lines(progress, summary)), summary)


def _fasttext(line: str) -> Record:
    """Take the labels from the start of a line, and from its end."""
    before = _LABELS.match(line)
    assert before
    text, words = line[before.end() :].rstrip(), before[0].split()
    if FASTTEXT_LABEL in text:
        after = list(takewhile(lambda word: word.startswith(FASTTEXT_LABEL), reversed(text.split())))
        text, words = text.rsplit(None, len(after))[0], words + after[::-1]
    labels = [word.removeprefix(FASTTEXT_LABEL) for word in words]
    return {"text": text, "label": labels[0] if len(labels) == 1 else labels or None}
