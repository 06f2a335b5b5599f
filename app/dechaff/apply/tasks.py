"""The tasks that clean a part, and that join cleaned parts into an output."""

import secrets
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from itertools import chain, starmap
from pathlib import Path
from typing import Any

from dechaff.apply.checkpoints import Checkpoints, key_of, stamp_of
from dechaff.apply.plan import Part
from dechaff.cleaning.batches import Cleaning, CompiledRules, Vocabulary
from dechaff.errors import InputError
from dechaff.formats.document import Document, in_batches
from dechaff.formats.options import ReadOptions
from dechaff.formats.summary import ReadSummary
from dechaff.formats.tables.schema import Peers
from dechaff.formats.template import filled
from dechaff.formats.writers.jsonl import chunks
from dechaff.formats.writers.rows import RowMaker, document_rows, framed, read_frames
from dechaff.formats.writing import AS_IMPORTED, FORMATS, format_of, write_documents, write_records
from dechaff.text.fields import Field
from dechaff.util.files import write_whole

Receipt = dict[str, Any]
"""What cleaning a part found and took away, as plain data."""

_idle: list[Vocabulary] = []
"""What this process's finished tasks leave for its next."""


@dataclass(frozen=True)
class Target:
    """An output, and the keys of the parts that it is made of."""

    path: Path
    parts: tuple[str, ...]
    exact: bool
    as_imported: bool

    @property
    def key(self) -> str:
        return key_of(self.path.name, self.parts, self.exact, self.as_imported)


@dataclass(frozen=True)
class Task:
    part: Part
    key: str
    as_lines: bool
    """Its output is JSON Lines."""
    target: Target | None
    """The output, if this part is all of it."""


@dataclass(frozen=True)
class Job:
    rules: CompiledRules
    options: ReadOptions
    ledger: Checkpoints
    peers: Peers
    peers_key: str
    as_imported: bool

    def clean(self, task: Task) -> Receipt:
        self.ledger.check_shared((source.location, source.size) for source in task.part.sources)
        try:
            vocabulary = _idle.pop()
        except IndexError:
            vocabulary = Vocabulary()
        cleaning = Cleaning(self.rules, vocabulary, task.part.known_as)
        summary, peers = ReadSummary(), copy(self.peers)
        consulted = []
        peers.survey = lambda: consulted.append(True)
        path = self.ledger.folder / f"{task.key}.rows"
        try:
            documents = cleaning.documents(task.part.documents(self.options, summary, peers))
            write_whole(path, (_record_frames if self.as_imported else _frames)(documents, task.as_lines))
        except InputError as error:
            raise InputError(str(error)) from None  # Not every kind of it can pass between processes.
        _idle.append(vocabulary)
        receipt = {
            "tally": vars(cleaning.tally),
            "rules": [(at, count, cleaning.by_rule.characters[at]) for at, count in cleaning.by_rule.documents.items()],
            "summary": summary.as_json(),
            "bytes": path.stat().st_size,
            "peers": self.peers_key if consulted else None,
        }
        # Receipts stay beside the outputs, so they quote none of the text that may have been removed.
        plain = {name: replace(encoding, sample="") for name, encoding in summary.encodings.items()}
        self.ledger.put(f"{task.key}.done", receipt | {"summary": replace(summary, encodings=plain).as_json()})
        if task.target and cleaning.tally.documents:
            join(self.ledger, task.target)
        return receipt


def _frames(documents: Iterable[Document], as_lines: bool) -> Iterator[bytes]:
    """Each batch is kept as finished lines if it can be. How a fold is written depends on the rows before it."""
    for batch in in_batches(documents):
        if as_lines and all(document.fold is None for document in batch):
            yield from framed(b"".join(chunks(document_rows(batch))))
        else:
            yield from framed([(d.id, d.text, d.label, d.fold, d.columns, list(map(tuple, d.fields))) for d in batch])


def _record_frames(documents: Iterable[Document], as_lines: bool) -> Iterator[bytes]:
    for batch in in_batches(documents):
        records = list(map(filled, batch))
        yield from framed("\n".join([*records, ""]).encode() if as_lines else records)


def _documents_of(batch: list[Any]) -> list[Document]:
    return [
        Document(name, text, label, fold, columns, fields=tuple(starmap(Field, fields)))
        for name, text, label, fold, columns, fields in batch
    ]


def _lines(batches: Iterable[Any]) -> Iterator[bytes]:
    rows = RowMaker()
    for batch in batches:
        yield from [batch] if isinstance(batch, bytes) else chunks(map(rows.row, _documents_of(batch)))


def written(ledger: Checkpoints, target: Target) -> list[str] | None:
    """Return the notes on an output if it is there as it was made."""
    record = ledger.get(f"{target.key}.out")
    return record[1] if record and target.path.is_file() and record[0] == stamp_of(target.path)[:2] else None


def join(ledger: Checkpoints, target: Target) -> None:
    """Write an output whole or not at all, and delete its parts."""
    ledger.check_shared([])
    paths, notes = [ledger.folder / f"{key}.rows" for key in target.parts], []
    if written(ledger, target) is None:  # Else its worker died just after it.
        # Made in the ledger, so that a killed worker leaves no scraps among the outputs.
        made = ledger.folder / f"{secrets.token_hex(8)}.made" / target.path.name
        batches = chain.from_iterable(map(read_frames, paths))
        if format_of(made, AS_IMPORTED | FORMATS) == "jsonl":
            write_whole(made, _lines(batches))
        elif target.as_imported:
            forms = [table["form"] for key in target.parts for table in ledger.get(f"{key}.done")["summary"]["tables"]]
            notes = write_records(chain.from_iterable(batches), forms, made, exact=target.exact).notes
        else:
            notes = write_documents(chain.from_iterable(map(_documents_of, batches)), made, exact=target.exact).notes
        ledger.put(f"{target.key}.out", (stamp_of(made)[:2], notes))
        target.path.parent.mkdir(parents=True, exist_ok=True)
        made.replace(target.path)
    for path in paths:
        path.unlink(missing_ok=True)
