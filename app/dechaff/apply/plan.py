"""Divides the input into parts that can be cleaned apart, after quick scans that settle what depends on the whole."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from dechaff.apply.checkpoints import Checkpoints, key_of, stamp_of
from dechaff.errors import InputError
from dechaff.formats.decoding import TextFile
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.readers import jsonl
from dechaff.formats.readers.jsonl import SPLITTABLE, Piece, PieceReader
from dechaff.formats.reading import kind_of, placed, read_source, show_to_peers, survey
from dechaff.formats.registry import JSONL, Format
from dechaff.formats.sides import side_of
from dechaff.formats.sources.layout import side_in
from dechaff.formats.sources.source import Source
from dechaff.formats.summary import Origin, ReadSummary, Table
from dechaff.formats.tables.columns import ROLES
from dechaff.formats.tables.schema import NoTextError, Peers
from dechaff.util.files import digest_of
from dechaff.util.parallel import run_all
from dechaff.util.progress import Progress, stage


@dataclass(frozen=True)
class Question:
    name: str
    """Of its answer in the ledger."""
    source: Source
    find: Callable[[], Any]


def ask(ledger: Checkpoints, questions: Sequence[Question], progress: Progress, message: str) -> None:
    """See that the ledger has every answer."""
    left = [question for question in questions if ledger.get(question.name) is None]
    run_all(partial(_answer, ledger), left, lambda done: progress(done / len(left), message))


def _answer(ledger: Checkpoints, question: Question) -> None:
    ledger.check_shared([(question.source.location, question.source.size)])
    ledger.put(question.name, question.find())


def look(source: Source, options: ReadOptions) -> tuple[str, list[dict[str, Any]], Any]:
    """Return a JSON Lines file's encoding, the records that its columns are chosen from, and the summary so far."""
    summary = ReadSummary()
    file = TextFile(source.path, source.name, options.encoding, summary)
    _, sample = jsonl.start(file, jsonl.parse_lines(file.name, enumerate(file.lines(), 1), ReadSummary()), options)
    return file.encoding, list(map(dict, sample)), summary.as_json()


def count(piece: Piece) -> tuple[int, int, dict[str, str | None]] | bool:
    """Return a piece's lines, its rows and the roles at its end. If it is broken, False: its line is not yet known."""
    reader = PieceReader(piece, ReadSummary())
    try:
        for _ in reader.documents():
            pass
    except InputError:
        return False
    return reader.lines, reader.rows, {role: getattr(reader.table, role) for role in ROLES}


PIECE_BYTES = 16 * 2**20
_FILES = 2000


@dataclass
class Part:
    sources: list[Source]
    """One table, or a run of files that are one document each."""
    made_from: list[object]
    is_table: bool
    piece: Piece | None = None
    table: Table | None = None
    """For JSON Lines that is read whole, its columns."""
    noted: dict[str, Any] | None = None
    """The summary of what planning found. A part with no sources is only that."""
    origin: Origin | None = None
    """If the rules' corpus imported this very table."""

    def known_as(self, document: Document) -> tuple[str, str]:
        """Return a document's id and side as the rules have them. Of another file, its name alone may say the side."""
        name, origin = self.sources[0].name, self.origin
        if origin is None:
            said = side_of(document.fold) or side_in(name)
            return document.id, "train" if said is None else said
        known = document.id if document.id_given else origin.name + document.id.removeprefix(name)
        if origin.side is None:
            return known, side_of(document.fold) or "train"
        return known, side_of(origin.side)

    def documents(self, options: ReadOptions, summary: ReadSummary, peers: Peers) -> Iterator[Document]:
        if self.piece:
            return placed(PieceReader(self.piece, summary).documents(), self.sources[0], options, summary)
        if self.table:
            documents = jsonl.read_as(replace(self.table), self.sources[0], options, summary)
            return placed(documents, self.sources[0], options, summary)
        for source in self.sources:
            source.peers = peers
        return (each for source in self.sources for each in read_source(source, options, summary))


@dataclass
class _File:
    source: Source
    kind: Format | None
    key: str
    skipped: str | None = None
    origin: Origin | None = None
    parts: list[Part] = field(default_factory=list)

    @property
    def is_table(self) -> bool:
        return bool(self.kind and self.kind.many_records)


class Plan:
    def __init__(self, sources: list[Source], options: ReadOptions, ledger: Checkpoints, version: str) -> None:
        self._options, self._ledger, self._version = options, ledger, version
        self._stamps: dict[str, object] = {}
        self._files = [self._file(source) for source in sources]
        self._tables = [file for file in self._files if file.is_table]
        self._peers = Peers()
        self._peers.survey = self._survey
        self.counts: set[str] = set()
        """The ledger's entries that hold no text, and spare a later run reading."""

    def _file(self, source: Source) -> _File:
        kind = None
        with suppress(OSError):  # Reading it tells why.
            kind = kind_of(source, self._options)
        listed = [(name, self._identity(file.path)) for name, file in (source.listed or {}).items()]
        # A text file may take its labels from a file beside it.
        beside = [name for name, texts in source.neighbours.label_lists.items() if texts == source.name]
        listed += [(name, self._identity(source.neighbours.plain[name].path)) for name in beside]
        fields = (source.name, source.label, source.fold, source.usual_fold, source.top, source.named)
        return _File(
            source, kind, key_of(self._version, self._options, fields, self._identity(source.location), listed)
        )

    def _identity(self, location: str) -> object:
        try:
            if location.startswith(str(self._ledger.folder)):  # Out of an archive, and so new in every run.
                return digest_of(Path(location))
            self._stamps[location] = stamp_of(location)
        except OSError:
            return None
        return location, self._stamps[location]

    def check_unchanged(self) -> None:
        for location, stamp in self._stamps.items():
            if stamp_of(location) != stamp:
                raise InputError(f"{location} changed while it was being cleaned. Run the command again.")

    @cached_property
    def peers_key(self) -> str:
        return key_of([file.key for file in self._tables])

    def surveyed_peers(self) -> Peers:
        """Return what the tables show each other, for the readers that choose their own columns."""
        self._peers.has_header([])
        return self._peers

    def parts(self, progress: Progress, imported: Mapping[str, Origin] | None = None) -> list[Part]:
        """`imported` has the `files` of the rules."""
        lines = [file for file in self._tables if file.kind == JSONL]
        looks = [self._question(file, "look", partial(look, file.source, self._options)) for file in lines]
        ask(self._ledger, looks, stage(progress, 0, 0.2), "Finding the columns")
        self._recognise(imported or {}, stage(progress, 0.2, 0.3))
        for file in lines:
            if not file.skipped:
                self._divide(file)
        self._number([file.parts for file in lines if len(file.parts) > 1], stage(progress, 0.3, 1))
        return list(self._in_order())

    def _question(self, file: _File, kind: str, find: Callable[[], Any]) -> Question:
        return Question(f"{file.key}.{kind}", file.source, find)

    def _survey(self) -> None:
        """Do as reading does, but take the samples of JSON Lines from the ledger."""
        keys = {id(file.source): file.key for file in self._tables}

        def show(source: Source, kind: Format) -> None:
            if kind != JSONL:
                source = replace(source)
                source.peers = self._peers
                show_to_peers(source, kind, self._options)
            elif sample := self._ledger.get(f"{keys[id(source)]}.look")[1]:
                self._peers.add_sample(source.name, sample, self._options)

        survey([(file.source, file.kind) for file in self._tables], show)

    def _recognise(self, imported: Mapping[str, Origin], progress: Progress) -> None:
        """Find the tables that were imported, and skip any that is given twice. Only a shared size needs a look."""
        sizes = Counter([file.source.size for file in self._tables] + [origin.size for origin in imported.values()])
        alike = [file for file in self._tables if sizes[file.source.size] > 1]
        questions = [self._question(file, "digest", partial(digest_of, file.source.path)) for file in alike]
        ask(self._ledger, questions, progress, "Comparing the files")
        firsts: dict[str, _File] = {}
        for file, question in zip(alike, questions, strict=True):
            self.counts.add(question.name)
            file.origin = imported.get(digest := self._ledger.get(question.name))
            if (first := firsts.setdefault(digest, file)) is not file:
                file.skipped = f"it is the same file as {first.source.name}"

    def _divide(self, file: _File) -> None:
        source = file.source
        encoding, sample, noted = self._ledger.get(f"{file.key}.look")
        try:
            if not sample:
                raise NoTextError("it has no rows")
            table = self._peers.choose(source.name, sample, self._options)
        except NoTextError as error:
            file.skipped, file.parts = str(error), [Part([], [], True, noted=noted)]
            return
        if encoding not in SPLITTABLE:
            file.parts = [Part([source], [file.key], True, table=table)]
            return
        for start in range(0, source.size, PIECE_BYTES):
            piece = Piece(source.location, encoding, start, min(start + PIECE_BYTES, source.size), table)
            file.parts.append(Part([source], [file.key], True, piece, noted=None if start else noted))

    def _number(self, files: list[list[Part]], progress: Progress) -> None:
        """Tell each piece the lines and rows before it. Where a role first shows, those after it are counted anew."""
        while files:
            questions = [[_counting(part) for part in parts] for parts in files]
            ask(self._ledger, [each for some in questions for each in some], progress, "Counting rows")
            self.counts.update(each.name for some in questions for each in some)
            answers = [[self._ledger.get(each.name) for each in some] for some in questions]
            files = [rest for pair in zip(files, answers, strict=True) if (rest := _pass_on(*pair))]

    def _in_order(self) -> Iterator[Part]:
        run, size = Part([], [], False), 0
        for file in self._files:
            if run.sources and (file.is_table or size >= PIECE_BYTES or len(run.sources) >= _FILES):
                yield run
                run, size = Part([], [], False), 0
            yield from (replace(part, origin=file.origin) for part in file.parts)
            if file.skipped:
                summary = ReadSummary()
                summary.skip(file.source.name, file.skipped)
                yield Part([], [], True, noted=summary.as_json())
            elif not file.is_table:
                run.sources.append(file.source)
                run.made_from.append(file.key)
                size += file.source.size
            elif not file.parts:
                yield Part([file.source], [file.key], True, origin=file.origin)
        if run.sources:
            yield run


def _counting(part: Part) -> Question:
    assert part.piece
    name = key_of(part.made_from, part.piece.start, part.piece.stop, part.piece.table)
    return Question(f"{name}.count", part.sources[0], partial(count, part.piece))


def _pass_on(parts: list[Part], answers: list[Any]) -> list[Part]:
    """Hand each piece's counts and roles to the next. Return the pieces that were counted with the wrong roles."""
    for at, (part, answer) in enumerate(zip(parts, answers, strict=True), 1):
        piece = part.piece
        assert piece
        if not answer:
            list(PieceReader(piece, ReadSummary()).documents())  # Raises, now with the right line.
            raise InputError(f"{piece.table.file} changed while it was being cleaned. Run the command again.")
        lines, rows, roles = answer
        table = replace(piece.table, **roles)
        before = {"lines_before": piece.lines_before + lines, "rows_before": piece.rows_before + rows}
        for later in parts[at:] if table != piece.table else parts[at : at + 1]:
            assert later.piece
            later.piece = replace(later.piece, table=table, **before)
        if table != piece.table:
            return parts[at:]
    return []
