"""The one way in: paths to documents, whatever their format."""

import codecs
import re
from collections.abc import Callable, Container, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cache, partial
from importlib import import_module
from itertools import pairwise
from pathlib import Path

from dechaff.errors import InputError
from dechaff.formats import limits
from dechaff.formats.decoding import first_lines
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.registry import (
    BY_SUFFIX,
    DELIMITED,
    FASTTEXT_LABEL,
    FEW_FILES,
    FILE,
    JSON,
    JSONL,
    JSONL_SUFFIXES,
    LINES,
    MAILBOX,
    MAILBOX_LINE,
    MESSAGE,
    MIN_RECORDS,
    PARQUET,
    PDF,
    TEXT_SUFFIXES,
    WARC,
    WHOLE_FILE,
    WORD,
    WORKBOOK,
    Format,
    are_objects,
    is_message,
    mail_texts,
    table_kind,
)
from dechaff.formats.sources.layout import CLASS_LIST, split_sides
from dechaff.formats.sources.source import Source, find_sources
from dechaff.formats.sources.tree import unreadable
from dechaff.formats.summary import Origin, ReadSummary, Table
from dechaff.formats.tables.columns import ROLES
from dechaff.formats.tables.schema import NoTextError, Peers
from dechaff.formats.template import UNWRITTEN
from dechaff.util.files import digest_of
from dechaff.util.progress import Progress, silent, stage

Reader = Callable[[Source, ReadOptions, ReadSummary, Progress], Iterator[Document]]

_MAIL = (MAILBOX, MESSAGE)
_START_BYTES = 1 << 15
_LONG_BYTES = 1 << 16
_HUGE_BYTES = 1 << 20
_DATA_NAME = re.compile(r"(?:^|[/.])(?:train|test|dev|valid|val)(?:\.txt)?$", re.IGNORECASE)
_WARC_START = re.compile(rb"WARC/[\d.]+\r?\n")
_ARRAY_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*\[\s*\{")


def read_documents(
    paths: Sequence[Path],
    options: ReadOptions,
    summary: ReadSummary,
    *,
    known: Container[str] = (),
    progress: Progress = silent,
) -> Generator[Document, None, None]:
    """Yield the documents in files and folders, always in the same order, and fill in `summary`.

    `known` holds the digests of files of many records that are to be skipped. A broken table raises InputError,
    perhaps after some of its documents: the caller keeps all of the stream or none of it. Closing the stream
    deletes what was unpacked.
    """
    with ExitStack() as cleanup:
        sources = find_sources(paths, summary, cleanup, progress, options=options)
        check_options_apply(sources, options, summary)
        total = sum(source.size for source in sources) or 1
        done, reached = 0, 0.0

        def advance(share: float, message: str) -> None:
            nonlocal reached
            reached = max(reached, share)
            progress(reached, message)

        peers = Peers()
        looking = partial(show_to_peers, options=options, progress=stage(advance, 0, 0))
        peers.survey = lambda: survey(_kinds(sources, options), looking)
        for source in sources:
            source.peers = peers
        for source in sources:
            own_progress = stage(advance, done / total, (done + source.size) / total)
            own_progress(0, f"Reading {source.name}")
            done += source.size
            yield from read_source(source, options, summary, known, own_progress)
    progress(1, "Files read")


def check_options_apply(sources: list[Source], options: ReadOptions, summary: ReadSummary) -> None:
    """Refuse an option that no file can use: whoever gave it expects other documents than would come."""

    def none_is(wanted: Callable[[Format], bool]) -> bool:
        return bool(sources) and not any(kind and wanted(kind) for _, kind in _kinds(sources, options))

    delimited = (FILE,) if (options.delimiter or "").lower() == WHOLE_FILE else (DELIMITED, LINES)
    if options.delimiter and none_is(lambda kind: kind in delimited):
        raise InputError(
            "--delimiter is for plain text and delimited tables, and fits none of these files. Leave it out."
        )
    roles = [role for role in ROLES if getattr(options, f"{role}_column")]
    if roles and none_is(lambda kind: bool(mail_texts(options)) if kind in _MAIL else kind.many_records):
        if not none_is(lambda kind: kind in _MAIL):
            raise InputError(
                f"--{roles[0]}-column is for mail only if that is read in columns. Leave it out, or choose “subject”, "
                "“body” or both with --text-column."
            )
        raise InputError(
            f"--{roles[0]}-column is for tables, and none of these files is read as one. "
            "Leave it out, or say with --delimiter what separates the columns of a text file."
        )
    if options.encoding and none_is(lambda kind: kind not in (WORKBOOK, PARQUET, PDF, WORD)):
        summary.tally(
            "Files that state their own encoding, so that --encoding was not used", sources[0].name, len(sources)
        )


def survey(files: Iterable[tuple[Source, Format | None]], show: Callable[[Source, Format], None]) -> None:
    """Have each of several tables show itself to its peers, the largest first. What is wrong is told in its turn."""
    tables = [(source, kind) for source, kind in files if kind and kind.many_records and kind != MAILBOX]
    if len(tables) > 1:
        for source, kind in sorted(tables, key=lambda table: -table[0].size):
            with suppress(InputError, OSError):
                show(source, kind)


def show_to_peers(source: Source, kind: Format, options: ReadOptions, progress: Progress = silent) -> None:
    """Read a table up to its first document, by when it has given `source.peers` its header and a sample."""
    next(_reader(kind.module)(source, options, ReadSummary(), progress), None)


def _kinds(sources: list[Source], options: ReadOptions) -> Iterator[tuple[Source, Format | None]]:
    for source in sources:
        with suppress(InputError, OSError):
            yield source, kind_of(source, options)


def read_source(
    source: Source, options: ReadOptions, summary: ReadSummary, known: Container[str] = (), progress: Progress = silent
) -> Iterator[Document]:
    """Yield one file's documents, or note why it is skipped. Its `peers` must be set."""
    kind = None
    try:
        kind = kind_of(source, options)
        if kind is None:
            summary.skip(source.name, f"dechaff does not read this kind of {source.suffix} file")
        elif source.name in (lists := source.neighbours.label_lists) and options.delimiter != WHOLE_FILE:
            if lists[source.name] is None:
                summary.skip(source.name, "it is a list of labels, and no text file beside it has as many lines")
        elif source.name in source.neighbours.class_lists and options.delimiter != WHOLE_FILE:
            summary.skip(source.name, CLASS_LIST)
        elif source.name in source.neighbours.tag_lists and options.delimiter != WHOLE_FILE:
            summary.skip(source.name, "it has a tag for each word of the lines beside it")
        elif _is_new(source, kind, summary, known):
            if kind.many_records and not source.fold and source.name in source.neighbours.plain:
                sides = split_sides(source.neighbours.plain, expected=options.extends_split)
                source.fold = sides.get(source.name, source.fold)
            before = len(summary.tables)
            yield from placed(_reader(kind.module)(source, options, summary, progress), source, options, summary)
            tables = summary.tables[before:]
            for table in tables:
                table.form.setdefault("format", "jsonl" if kind == JSONL else UNWRITTEN)
                if side := _fold_of(source, options, table):
                    table.form["side"] = side
            if kind.many_records:
                digest, origin = summary.digests.popitem()
                summary.digests[digest] = replace(origin, side=_fold_of(source, options, tables[0] if tables else None))
    except NoTextError as error:
        summary.skip(source.name, str(error))
        summary.digests.popitem()  # It can still be imported by itself.
    except OSError as error:
        if kind is not None and kind.many_records:
            raise InputError(f"{source.name}: {unreadable(error)}.") from None
        summary.skip(source.name, unreadable(error))


def placed(
    documents: Iterable[Document], source: Source, options: ReadOptions, summary: ReadSummary
) -> Iterator[Document]:
    """Give a reader's documents the label and the fold of their folders, where their table has no column for them.

    The reader must not have started. A document that is too long is refused here.
    """
    label = None if source.top or options.label_column == "" else source.label
    tables = len(summary.tables)
    for document in documents:
        if len(document.text) > limits.DOCUMENT_CHARACTERS:
            raise limits.too_long(document.id)
        if label or source.fold or source.usual_fold:
            table = summary.tables[-1] if len(summary.tables) > tables else None
            if label and (table is None or not (table.label or table.label_candidates)):
                document.label = label
            if fold := _fold_of(source, options, table):
                document.fold, document.fold_given = fold, bool(source.fold)
                document.columns.setdefault("fold", fold)
        yield document


def _fold_of(source: Source, options: ReadOptions, table: Table | None) -> str | None:
    """Return the fold that a file gives all its documents. Only --test-file overrules a table's own column."""
    by_name = options.fold_column != "" and not (table and table.fold)
    fold = source.usual_fold if source.fold is None else source.fold
    return fold if by_name or options.test_file else None


def _is_new(source: Source, kind: Format, summary: ReadSummary, known: Container[str]) -> bool:
    """Record a table's digest, or why it is skipped. Two equal files of one document each are two documents."""
    if not kind.many_records:
        return True
    digest = digest_of(source.path)
    if digest in known:
        summary.skip(source.name, "this file was imported before")
    elif digest in summary.digests:
        summary.skip(source.name, f"it is the same file as {summary.digests[digest].name}")
    else:
        summary.digests[digest] = Origin(source.name, source.size)
        return True
    return False


@cache
def _reader(module: str) -> Reader:
    return import_module(f"dechaff.formats.readers.{module}").read


def kind_of(source: Source, options: ReadOptions) -> Format | None:
    """Return how to read a file, or None if dechaff does not."""
    if source.listed is not None:
        return Format("manifest", many_records=False)
    if source.suffix in JSONL_SUFFIXES and _starts_array(source):
        return JSON
    if source.suffix == ".json" and are_objects(_filled(first_lines(source.path, options.encoding))):
        return JSONL
    if source.name.rpartition("/")[2] == "mbox":
        return MAILBOX
    by_suffix = BY_SUFFIX.get(source.suffix)
    if by_suffix in (None, FILE) and not options.delimiter and (kind := _kind_by_start(source)):
        return kind
    if source.suffix in BY_SUFFIX and not (options.delimiter and source.suffix in TEXT_SUFFIXES):
        return by_suffix
    return _kind_of_plain_text(source, options)


def _kind_by_start(source: Source) -> Format | None:
    """Return the formats that show themselves whatever a file is called, and however many others there are."""
    with open(source.location, "rb", buffering=0) as file:  # noqa: PTH123 (a Path for each file is slow)
        start = file.read(_START_BYTES).removeprefix(codecs.BOM_UTF8).lstrip(b"\r\n")
    if start.startswith(b"%PDF-"):
        return PDF
    if _WARC_START.match(start):
        return WARC
    first_line = start.splitlines()[0] if start.startswith(b"From ") else b""
    if MAILBOX_LINE.match(first_line) and (source.named or _has_second_message(source)):
        return MAILBOX
    return MESSAGE if is_message(start) and source.size < limits.document_bytes() else None


def _kind_of_plain_text(source: Source, options: ReadOptions) -> Format:
    """Among many files, one of ordinary size is a document, whatever it looks like."""
    delimiter = (options.delimiter or "").lower()
    unknown = source.top and source.suffix not in TEXT_SUFFIXES
    few = source.named or source.neighbours.total <= FEW_FILES
    if delimiter == WHOLE_FILE or not (delimiter or unknown or few or source.size > _LONG_BYTES):
        return FILE
    start = first_lines(source.path, options.encoding)
    if not (lines := _filled(start)[:50]):
        return FILE
    prefixed = sum(line.lstrip().startswith(FASTTEXT_LABEL) or FASTTEXT_LABEL in line.split()[-1] for line in lines)
    if delimiter == "none" or (not delimiter and 2 * prefixed > len(lines)):
        return LINES
    if delimiter:
        return DELIMITED
    if source.name in source.neighbours.label_lists.values():
        return LINES
    if (kind := table_kind(lines, options.texts)) and (
        source.named or unknown or source.size > _LONG_BYTES or source.neighbours.mostly_tables
    ):
        # In a class folder, tabs with no header may be a document's own. The reader of lines asks.
        unsure = source.classes and source.size <= _LONG_BYTES and not table_kind(lines[:2], options.texts)
        return LINES if unsure and source.suffix in TEXT_SUFFIXES else kind
    return LINES if _may_be_records(source, start) else FILE


def _may_be_records(source: Source, start: list[str]) -> bool:
    """Tell whether a file has too many lines, with no paragraphs or margin, to pass for one document unasked.

    The more plain files there are, the likelier that each is a document with a sentence on each line.
    """
    lines = _filled(start)
    longest = max(map(len, lines))
    wrapped = longest <= 100 and 4 * sum(
        len(line) > longest - 15 and line[-1] not in ".!?" for line in lines
    ) > 3 * len(lines)
    indented = 2 * sum(line.startswith(("\t", "  ", "\u3000")) for line in lines) > len(lines)
    if wrapped or indented or 5 * len(lines) < 4 * len(start):
        return False
    neighbours = source.neighbours
    files = len(neighbours.plain) - len(neighbours.label_lists) if neighbours.plain else neighbours.total
    least = MIN_RECORDS * (1 if _DATA_NAME.search(source.name) else files**3)
    read = sum(len(line.encode()) + 1 for line in start)
    return len(lines) * max(source.size // read, 1) >= least or (source.size > _HUGE_BYTES and len(lines) > 1)


def _filled(lines: list[str]) -> list[str]:
    return [line for line in lines if line.strip()]


def _has_second_message(source: Source) -> bool:
    with source.path.open("rb") as file:
        return any(not above.strip() and MAILBOX_LINE.match(line) for above, line in pairwise(file))


def _starts_array(source: Source) -> bool:
    with source.path.open("rb") as file:
        return bool(_ARRAY_START.match(file.read(256)))
