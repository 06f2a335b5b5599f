"""The cleaned corpus, in import order, and the record of what was taken out of it."""

import re
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from threading import Semaphore
from typing import IO

import numpy as np

from dechaff.cleaning.actions import Action, Does
from dechaff.cleaning.coverage import documents_of
from dechaff.errors import InputError, check_choice
from dechaff.formats.document import Document, Label, Scalar, label_names
from dechaff.formats.sides import SIDES
from dechaff.formats.writers import jsonl
from dechaff.formats.writers.rows import Row, document_rows, set_aside
from dechaff.formats.writing import (
    AS_IMPORTED,
    FORMATS,
    TABLES,
    Format,
    Written,
    format_of,
    write_documents,
    write_rows,
)
from dechaff.services.corpus import corpora
from dechaff.services.corpus.as_imported import write_as_imported
from dechaff.services.corpus.snapshot import Snapshot, take_snapshot
from dechaff.services.instance import Instance
from dechaff.services.view.session import viewing
from dechaff.store import documents
from dechaff.store.corpora import Corpus
from dechaff.store.database import Connection
from dechaff.util.arrays import Bools

REMOVED_COLUMNS = ("id", "label", "action", "decisions", "kept")
IMPORTED_LABEL = "label_imported"
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,14}")
_CHUNK_BYTES = 1 << 18
_writing = Semaphore(2)
"""More files at once would be done no sooner, and would keep the interpreter from people who review."""


def cleaned_documents(snapshot: Snapshot, *, cuts: bool = False) -> Iterator[Document]:
    """With `cuts`, each document gets a column of that name, which lists what was cut from it.

    If people have changed any label, each document also gets `IMPORTED_LABEL`.
    """
    causes, relabelled = _causes(snapshot) if cuts else {}, _relabelled(snapshot)
    folds = snapshot.folds()
    for position, (name, text, label, columns, fields) in enumerate(
        snapshot.rows("name", "text", "label", "other_columns", "fields")
    ):
        if snapshot.remains[position]:
            if relabelled:
                columns = {IMPORTED_LABEL: label} | set_aside(columns, [IMPORTED_LABEL])
                label = relabelled.get(position, label)
            if cuts:
                columns = set_aside(columns, ["cuts"]) | {"cuts": _cuts(snapshot, position, causes.get(position, []))}
            yield snapshot.cleaned(position, Document(name, text, label, folds[position], columns, fields=fields))


def _relabelled(snapshot: Snapshot) -> dict[int, Label]:
    """By document: the labels that differ from the imported, typed as the file had them, so that 1 stays a number."""
    if not snapshot.assigned and not snapshot.renames.active:
        return {}
    now = snapshot.labels.given({at: assigned.labels for at, assigned in snapshot.assigned.items()})
    if not len(changed := np.flatnonzero(now.differs_from(snapshot.imported_labels))):
        return {}
    values: dict[str, Scalar] = {}
    for (label,) in snapshot.rows("label"):
        if label is not None:
            values.update(zip(label_names(label), label if isinstance(label, list) else [label], strict=True))
    if set(map(type, values.values())) == {int}:
        values |= {name: int(name) for names in now.sets for name in names if _INTEGER.fullmatch(name)}
    lists = ([values.get(name, name) for name in names] for names in now.sets)
    labels: list[Label] = [some if now.multi else next(iter(some), None) for some in lists]
    return dict(zip(changed.tolist(), map(labels.__getitem__, now.codes[changed].tolist()), strict=True))


def _causes(snapshot: Snapshot) -> dict[int, list[tuple[int, int]]]:
    """By document: each offset at which a decision begins to cut, with that decision."""
    causes = defaultdict(list)
    for decision, ruling in snapshot.decisions:
        if Does.CUT_TEXT in ruling.action.does:
            holders = documents_of(snapshot.text.bounds, ruling.starts).tolist()
            for document, start in zip(holders, snapshot.text.starts[ruling.starts].tolist(), strict=True):
                causes[document].append((start, decision.id))
    return causes


def _cuts(snapshot: Snapshot, position: int, causes: list[tuple[int, int]]) -> list[Row]:
    """Passages that overlap make one cut, which has all their decisions."""
    waiting = sorted(causes, reverse=True)
    cuts = []
    for start, end in snapshot.cuts.spans(position):
        decisions = set()
        while waiting and waiting[-1][0] < end:
            decisions.add(waiting.pop()[1])
        cuts.append({"start": start, "end": end, "decisions": sorted(decisions)})
    return cuts


def removed_documents(snapshot: Snapshot) -> Iterator[Row]:
    """Yield a row for each removed document. `kept` names a copy only if the cleaned corpus has it."""
    keepers = {ruling.keeper for _, ruling in snapshot.decisions if ruling.action == Action.KEEP_ONE}
    causes = defaultdict(list)
    for decision, ruling in snapshot.decisions:
        if ruling.action.drops_documents:
            kept = decision.keeper if ruling.keeper is not None and snapshot.remains[ruling.keeper] else None
            for position in ruling.documents.tolist():
                if ruling.action == Action.REMOVE or position not in keepers:
                    causes[position].append((ruling.action, decision.id, kept))
    relabelled = _relabelled(snapshot)
    for position, (name, imported) in enumerate(snapshot.rows("name", "label")):
        if not snapshot.remains[position]:
            label = relabelled.get(position, imported)
            actions, decisions, copies = zip(*causes[position], strict=True)
            action = Action.REMOVE if Action.REMOVE in actions else Action.KEEP_ONE
            copy = next(filter(None, copies), None)
            yield dict(zip(REMOVED_COLUMNS, (name, label, action.value, list(decisions), copy), strict=True))


def export(
    instance: Instance,
    corpus: str,
    path: Path,
    *,
    cuts: bool = False,
    exact: bool = False,
    as_imported: bool = False,
    removed: Path | None = None,
    side: str | None = None,
) -> tuple[Written, Written | None]:
    """Write the cleaned corpus to `path`, and the list of removed documents, as of the same moment, to `removed`."""
    format_of(path, _formats(cuts, as_imported))
    if removed:
        format_of(removed, TABLES)
        if removed.resolve() == path.resolve():
            raise InputError("The cleaned corpus and the list of removed documents each need a file of their own.")
    snapshot = take_snapshot(instance, corpus)
    written = _write(_only(side, snapshot), path, side, cuts, exact, as_imported)
    return written, write_rows(removed_documents(snapshot), REMOVED_COLUMNS, removed, exact=exact) if removed else None


@dataclass(frozen=True)
class Contents:
    """What an export would hold."""

    documents: int
    emptied: int
    """Those of them that cuts have left with no text."""
    has_split: bool


def contents(instance: Instance, corpus: str, side: str | None = None) -> Contents:
    with viewing(instance, corpus) as (view, db):
        coverage = view.coverage
        held = coverage.remains & _on_side(db, view.corpus, side)
        emptied = held & (coverage.cut == coverage.sizes) & (coverage.cut > 0)
        return Contents(int(held.sum()), int(emptied.sum()), bool(view.rows.tested.any()))


def _on_side(db: Connection, corpus: Corpus, side: str | None) -> Bools:
    if side is None:
        return np.ones(corpus.size, bool)
    check_choice("side", side, SIDES)
    wanted = np.array([each == side for each in documents.sides(db, corpus.id, corpus.size)], bool)
    if not wanted.any():
        raise InputError(f"No document of {corpus.name} has the fold {side}.")
    return wanted


def _only(side: str | None, snapshot: Snapshot) -> Snapshot:
    """Leave out what is not on one side of the split."""
    if side is None:
        return snapshot
    with snapshot.instance.db.read() as db:
        corpora.require(db, snapshot.corpus)
        return replace(snapshot, remains=snapshot.remains & _on_side(db, snapshot.corpus, side))


def _formats(cuts: bool, as_imported: bool) -> dict[str, Format]:
    if cuts and as_imported:
        raise InputError("--as-imported adds nothing to a record, so it cannot have --cuts. Export twice.")
    return AS_IMPORTED if as_imported else FORMATS


def _write(snapshot: Snapshot, path: Path, side: str | None, cuts: bool, exact: bool, as_imported: bool) -> Written:
    if as_imported:
        return write_as_imported(snapshot, path, side, exact=exact)
    return write_documents(cleaned_documents(snapshot, cuts=cuts), path, exact=exact)


@dataclass(frozen=True)
class Download:
    chunks: Iterable[bytes]
    notes: list[str]


def download_cleaned(
    instance: Instance,
    corpus: str,
    format: str,
    *,
    cuts: bool,
    exact: bool,
    as_imported: bool = False,
    side: str | None = None,
) -> Download:
    """JSONL is sent as it is made, where there can be no notes."""
    check_choice("format", format, _formats(cuts, as_imported))
    snapshot = _only(side, take_snapshot(instance, corpus))
    if format == "jsonl" and not as_imported:
        return Download(jsonl.chunks(document_rows(cleaned_documents(snapshot, cuts=cuts))), [])
    return _download(instance, format, lambda path: _write(snapshot, path, side, cuts, exact, as_imported))


def download_removed(instance: Instance, corpus: str, format: str, *, exact: bool) -> Download:
    check_choice("format", format, TABLES)
    rows = removed_documents(take_snapshot(instance, corpus))
    return _download(instance, format, lambda path: write_rows(rows, REMOVED_COLUMNS, path, exact=exact))


def _download(instance: Instance, format: str, write: Callable[[Path], Written]) -> Download:
    """The file goes to disk first, so that notes or a refusal precede the first byte."""
    with _writing, TemporaryDirectory(dir=instance.subfolder("exports")) as folder:
        path = Path(folder, f"export.{format}")
        notes = write(path).notes
        # A file with no name leaves nothing behind, however the download ends.
        nameless = TemporaryFile(dir=instance.subfolder("exports"))  # noqa: SIM115
        with path.open("rb") as file:
            shutil.copyfileobj(file, nameless)
    return Download(_sending(nameless), notes)


def _sending(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(_CHUNK_BYTES):
            yield chunk
