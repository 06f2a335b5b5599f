"""JSON Lines: one object on each line. A large file can be read in pieces, which give what reading it whole would."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from io import BytesIO, TextIOWrapper
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

import orjson

from dechaff.errors import InputError
from dechaff.formats import limits
from dechaff.formats.decoding import NotTextError, TextFile, storable, whole_number
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.sources.source import Source
from dechaff.formats.summary import ReadSummary, Table
from dechaff.formats.tables.columns import Record, named, spread, text_named
from dechaff.formats.tables.records import to_documents
from dechaff.formats.template import Converted
from dechaff.util.progress import Progress

_UNSTORABLE = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")
_MAY_ROUND = frozenset({float, list, dict})


def read(source: Source, options: ReadOptions, summary: ReadSummary, progress: Progress) -> Iterator[Document]:
    file = TextFile(source.path, source.name, options.encoding, summary)
    records = parse_lines(file.name, enumerate(file.lines(progress, summary), 1), summary)
    head, sample = start(file, records, options)
    if not head:
        summary.skip(file.name, "it has no rows")
        return
    table = source.peers.choose(file.name, sample, options)
    yield from to_documents(table, chain(head, records), summary)


def read_as(table: Table, source: Source, options: ReadOptions, summary: ReadSummary) -> Iterator[Document]:
    """Read a file whose columns are already chosen."""
    file = TextFile(source.path, source.name, options.encoding, summary)
    return to_documents(table, parse_lines(file.name, enumerate(file.lines(summary=summary), 1), summary), summary)


def start(
    file: TextFile, records: Iterator[tuple[int, Record]], options: ReadOptions
) -> tuple[list[tuple[int, Record]], list[Record]]:
    """Take the first of a file's records. Return them, and the sample that its columns are chosen from."""
    head = list(islice(records, 100))
    sample = [record for _, record in head]
    names = {name for record in sample for name in record}
    if head and not (text_named(options, names) and named(options.label_column or "label", names)):
        lines = [(number, line) for number, line in spread(enumerate(file.lines(), 1)) if number > head[-1][0]]
        sample += [record for _, record in parse_lines(file.name, lines, ReadSummary())]
    return head, sample


def parse_lines(file: str, lines: Iterable[tuple[int, str]], summary: ReadSummary) -> Iterator[tuple[int, Record]]:
    for number, line in lines:
        try:
            record = orjson.loads(line)
        except orjson.JSONDecodeError:
            if not line.strip():
                continue
            record = _parse_leniently(file, number, line, summary)
        else:
            if "\\u0000" in line or (
                type(record) is dict and not _MAY_ROUND.isdisjoint(map(type, record.values())) and _is_odd(record)
            ):
                record = _parse_leniently(file, number, line, summary)
        if not isinstance(record, dict):
            raise InputError(f'{file}, line {number}: each line must be one object, such as {{"text": "…"}}.')
        if record:
            yield number, record


def _is_odd(record: Record) -> bool:
    """orjson turns a whole number past 64 bits, such as a long id, into a float, and reads deeper than it writes."""
    values = list(record.values())
    nested = 0
    for value in values:  # It grows as it is read.
        if type(value) is float:
            if abs(value) >= 2**63:
                return True
        elif type(value) in _MAY_ROUND:
            values += value.values() if type(value) is dict else value
            nested += 1
    return nested >= limits.ELEMENT_DEPTH and nests_too_deeply(record)


def nests_too_deeply(value: object) -> bool:
    level: list[Any] = [value]
    for _ in range(limits.ELEMENT_DEPTH + 1):
        if not (level := [each for each in level if isinstance(each, dict | list)]):
            return False
        level = [item for each in level for item in (each.values() if isinstance(each, dict) else each)]
    return True


def too_deep(place: str) -> InputError:
    return limits.LimitError(f"{place}: lists and objects may nest {limits.ELEMENT_DEPTH} deep. Mend or delete it.")


def parse_json(text: str, summary: ReadSummary) -> tuple[Any, Any]:
    """Read what orjson will not but programs write: NaN, long whole numbers, half a surrogate pair.

    Return the value as it can be stored and, if it has such numbers, the value with those as they are written.
    """
    odd: set[str] = set()

    def number(digits: str) -> int | str:
        if type(value := whole_number(digits)) is str:
            odd.add(digits)
        return value

    def as_written(digits: str) -> object:
        return orjson.Fragment(digits) if digits in odd else int(digits)

    value = json.loads(text, strict=False, parse_int=number, parse_constant=odd.add)
    if nests_too_deeply(value):
        raise RecursionError
    written = json.loads(text, strict=False, parse_int=as_written, parse_constant=as_written) if odd else None
    if _UNSTORABLE.search(text):
        return storable(value, summary), storable(written, ReadSummary())
    return value, written


def _parse_leniently(file: str, number: int, line: str, summary: ReadSummary) -> Any:
    """A line may start with the mark that joining files left."""
    try:
        value, written = parse_json(line.lstrip("\ufeff"), summary)
    except RecursionError:
        raise too_deep(f"{file}, line {number}") from None
    except ValueError:
        problem = "this is not one whole JSON object"
    else:
        return Converted(value, written) if written and type(value) is dict else value
    if line.strip() in ("[", "{") or line.startswith("[{"):
        problem = "this starts a JSON value of many lines, where each line must be one object"
    elif line.rstrip().endswith("},"):
        problem = "a comma follows the object"
    elif line.lstrip().startswith("{"):
        problem += "; it may be cut off"
    raise InputError(f"{file}, line {number}: {problem}. Mend or delete the line.")


SPLITTABLE = frozenset({"ascii", "utf-8", "utf-8-sig", "cp1252", "cp1251", "koi8-r", "iso8859-1", "gb18030"})
"""Encodings in which the byte of a line feed is always one, and nothing carries over from line to line."""


@dataclass(frozen=True)
class Piece:
    """The lines that start within some bytes of a file."""

    location: str
    encoding: str
    start: int
    stop: int
    table: Table
    """The columns as they stand at its start: a role may first show late in a file."""
    lines_before: int = 0
    rows_before: int = 0


class PieceReader:
    def __init__(self, piece: Piece, summary: ReadSummary) -> None:
        self._piece, self._summary = piece, summary
        self.table = replace(piece.table)
        self.lines = self.rows = 0

    def documents(self) -> Iterator[Document]:
        piece, name = self._piece, self.table.file
        lines = self._lines()
        self.lines = len(lines)
        records = parse_lines(name, enumerate(lines, piece.lines_before + 1), self._summary)
        # The inner loop takes one record at a time, so `rows` is that of the document it gives.
        counted = (record for self.rows, record in enumerate(records, 1))
        for document in to_documents(self.table, counted, self._summary):
            if not document.id_given:
                document.id = f"{name}:{piece.rows_before + self.rows}"
            yield document

    def _lines(self) -> list[str]:
        piece = self._piece
        with Path(piece.location).open("rb") as file:
            stop, start = _line_start(file, piece.stop), _line_start(file, piece.start)
            file.seek(start)
            data = file.read(stop - start)
        encoding = piece.encoding.removesuffix("-sig") if start else piece.encoding
        try:
            lines = TextIOWrapper(BytesIO(data), encoding, newline="").readlines()
        except UnicodeError:
            decoded = (line.decode(encoding, "surrogateescape") for line in data.splitlines())
            bad = next((at for at, line in enumerate(decoded, 1) if any("\udc80" <= c <= "\udcff" for c in line)), 1)
            raise InputError(
                f"{self.table.file}, line {piece.lines_before + bad}: {NotTextError(piece.encoding)}."
            ) from None
        if lines and not start:
            lines[0] = lines[0].removeprefix("\ufeff")
        return storable(lines, self._summary) if b"\0" in data else lines


def _line_start(file: BinaryIO, place: int) -> int:
    if not place:
        return 0
    file.seek(place - 1)
    file.readline()
    return file.tell()
