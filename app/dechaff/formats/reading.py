"""The one way in: paths to documents, whatever their format."""

import hashlib
from collections.abc import Container, Iterator, Sequence
from pathlib import Path

from dechaff.formats import files, jsonl
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.sources import find_sources
from dechaff.formats.summary import ReadSummary
from dechaff.progress import Progress, silent


def read_documents(
    paths: Sequence[Path],
    options: ReadOptions,
    summary: ReadSummary,
    *,
    known: Container[str] = (),
    progress: Progress = silent,
) -> Iterator[Document]:
    """Yield the documents in files and folders, always in the same order, and fill in `summary`."""
    for source in find_sources(paths, summary):
        if source.suffix != ".jsonl":
            yield from files.read(source, options, summary, progress)
            continue
        with source.path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        if digest in known or digest in summary.digests:
            summary.skip(source.name, "the same file was already imported")
            continue
        summary.digests[digest] = source.name
        yield from jsonl.read(source, options, summary, progress)
