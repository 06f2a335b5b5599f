"""The one way in: paths to documents, whatever their format."""

import hashlib
from collections.abc import Container, Iterator, Sequence
from pathlib import Path

from dechaff.errors import InputError
from dechaff.formats.document import Document
from dechaff.formats.kinds import Kind, kind_of
from dechaff.formats.options import ReadOptions
from dechaff.formats.sources import Source, find_sources, unreadable
from dechaff.formats.summary import ReadSummary
from dechaff.progress import Progress, silent, stage


def read_documents(
    paths: Sequence[Path],
    options: ReadOptions,
    summary: ReadSummary,
    *,
    known: Container[str] = (),
    progress: Progress = silent,
) -> Iterator[Document]:
    """Yield the documents in files and folders, always in the same order, and fill in `summary`.

    `known` holds the digests of files of many records that are to be skipped. A broken table raises InputError,
    perhaps after some of its documents: the caller keeps all of the stream or none of it.
    """
    sources = find_sources(paths, summary)
    total = sum(source.size for source in sources) or 1
    done = 0
    for source in sources:
        own_progress = stage(progress, done / total, (done + source.size) / total)
        own_progress(0, f"Reading {source.name}")
        done += source.size
        kind = None
        try:
            kind = kind_of(source, options)
            if kind is None:
                summary.skip(source.name, f"dechaff does not read this kind of {source.suffix} file")
            elif _is_new(source, kind, summary, known):
                yield from kind.read(source, options, summary, own_progress)
        except OSError as error:
            if kind is not None and kind.many_records:
                raise InputError(f"{source.name}: {unreadable(error)}.") from None
            summary.skip(source.name, unreadable(error))
    progress(1, "Files read")


def _is_new(source: Source, kind: Kind, summary: ReadSummary, known: Container[str]) -> bool:
    """Record a table's digest, or why it is skipped. Two equal files of one document each are two documents."""
    if not kind.many_records:
        return True
    with source.path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    if digest in known:
        summary.skip(source.name, "this file was imported before")
    elif digest in summary.digests:
        summary.skip(source.name, f"it is the same file as {summary.digests[digest]}")
    else:
        summary.digests[digest] = source.name
        return True
    return False
