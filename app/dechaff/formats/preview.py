"""The first documents of an import and the choices behind them, from the reader that would do the import."""

import time
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

import orjson

from dechaff.errors import InputError
from dechaff.formats.document import Document, label_names
from dechaff.formats.options import ReadOptions
from dechaff.formats.reading import read_documents
from dechaff.formats.summary import SHOWN, ReadSummary
from dechaff.formats.tables.columns import ROLES, TextColumnError
from dechaff.formats.tables.labels import LabelError, doubts, label_counts_sentence, without_point
from dechaff.util.plural import counted

ROWS = 5
COUNTED = 1000
"""The documents whose labels are counted, if they are read within `_COUNTING_SECONDS`."""
_COUNTING_SECONDS = 1.0
SECONDS = 15.0
_OTHER_COLUMNS = 30
_CELL_CHARACTERS = 300


@dataclass(frozen=True)
class Heading:
    role: str | None
    column: str | None
    """None where the value comes from no column, as a file's text or path does."""


@dataclass
class Preview:
    headings: list[Heading] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    """The first table's, if there is one."""
    candidates: list[str] = field(default_factory=list)
    """What may be its label, which can be several columns at once."""
    texts: list[str] = field(default_factory=list)
    """The columns that are read as its texts."""
    roles: dict[str, str | None] = field(default_factory=dict)
    levels: list[list[str]] = field(default_factory=list)
    """The first names on each level of folders that may be the labels."""
    level: int | None = None
    has_mail: bool = False
    files: list[str] = field(default_factory=list)
    """What may be its test file."""
    test_files: list[str] = field(default_factory=list)
    encodings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    refusal: str | None = None
    """Why the import would be refused."""
    undecided: bool = False
    """The text column has to be chosen, and the rows are shown without roles."""


class _OutOfTimeError(Exception):
    pass


class _Labels:
    """The labels of the first documents."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._documents = self._unlabelled = 0
        self._are_all = False

    def count(self, documents: Iterable[Document]) -> None:
        deadline = time.monotonic() + _COUNTING_SECONDS
        spelt: dict[str, str] = {}
        for document in documents:
            names = {spelt.setdefault(without_point(name), name) for name in label_names(document.label)}
            self.counts.update(names)
            self._documents += 1
            self._unlabelled += not names
            if self._documents == COUNTED or time.monotonic() > deadline:
                return
        self._are_all = True

    def sentences(self) -> list[str]:
        scope = "" if self._are_all else f" These are of the first {counted(self._documents, 'document')}."
        return [label_counts_sentence(self.counts, self._unlabelled) + scope] if self.counts else []


def preview(paths: Sequence[Path], options: ReadOptions, known: Container[str] = ()) -> Preview:
    deadline = time.monotonic() + SECONDS

    def watch(share: float, message: str) -> None:
        if time.monotonic() > deadline:
            raise _OutOfTimeError

    def first(options: ReadOptions, summary: ReadSummary, labels: _Labels | None = None) -> list[Document]:
        with closing(read_documents(paths, options, summary, known=known, progress=watch)) as stream:
            documents = list(islice(stream, ROWS))
            if labels:
                with suppress(_OutOfTimeError):
                    labels.count(chain(documents, stream))
            return documents

    shown, summary, labels = Preview(), ReadSummary(), _Labels()
    try:
        _show(shown, first(options, summary, labels), summary)
    except _OutOfTimeError:
        shown.notes.append("These files take too long to preview. They can be imported all the same.")
    except TextColumnError as error:
        shown.headings = [Heading(None, name) for name in error.columns[:_OTHER_COLUMNS]]
        shown.rows = [[_cell(row.get(h.column or "")) for h in shown.headings] for row in error.sample[:ROWS]]
        shown.columns, shown.undecided, shown.refusal = list(error.columns), True, str(error)
    except InputError as error:
        # A question about the labels is answered with them in sight, as they are written.
        for plain in (options, replace(options, label_column="")) if isinstance(error, LabelError) else ():
            with suppress(InputError, _OutOfTimeError):
                _show(shown, first(replace(plain, raw_labels=True), written := ReadSummary()), written)
                break
        shown.refusal = str(error)
    shown.encodings, shown.has_mail = list(summary.encodings), summary.has_mail
    shown.levels, shown.level, shown.files = summary.folders.levels, summary.folders.level, summary.files
    shown.test_files = summary.test_files
    shown.notes += _notes(summary, labels)
    return shown


def _show(shown: Preview, documents: list[Document], summary: ReadSummary) -> None:
    if summary.tables:
        shown.columns, shown.candidates = summary.tables[0].columns, summary.tables[0].label_candidates
        shown.texts = summary.tables[0].texts
        shown.roles = {role: getattr(summary.tables[0], role) for role in (*ROLES, "verdict")}
    if not documents:
        shown.refusal = "No new documents were found."
        return
    values = [{"id": d.id, "label": ", ".join(label_names(d.label)), "fold": d.fold} for d in documents]
    cells: dict[Heading, list[Any]] = {}
    for role in ("id", "text", "label", "fold"):
        if role == "text":
            cells |= _texts(documents, shown.roles.get(role))
        elif shown.roles.get(role) or any(value[role] for value in values):
            cells[Heading(role, shown.roles.get(role))] = [value[role] for value in values]
    fold = shown.roles.get("fold") or (documents[0].fold and "fold")
    names = dict.fromkeys(name for d in documents for name in d.columns if name != fold)
    cells |= {Heading(None, name): [d.columns.get(name) for d in documents] for name in list(names)[:_OTHER_COLUMNS]}
    shown.headings, shown.rows = list(cells), [list(map(_cell, row)) for row in zip(*cells.values(), strict=True)]


def _texts(documents: list[Document], column: str | None) -> dict[Heading, list[Any]]:
    """Return a column for each field or speaker. One speaker's turns share a cell."""
    cells: defaultdict[Heading, list[Any]] = defaultdict(lambda: [""] * len(documents))
    for row, document in enumerate(documents):
        names: list[str | None] = [each.name for each in document.fields]
        for name, text in zip(names or [column], document.texts, strict=True):
            own = cells[Heading("text", name)]
            own[row] = f"{own[row]} ¶ {text}" if own[row] else text
    return dict(islice(cells.items(), _OTHER_COLUMNS))


def _cell(value: Any) -> str:
    if isinstance(value, dict | list):
        with suppress(orjson.JSONEncodeError):
            value = orjson.dumps(value).decode()
    text = "" if value is None else str(value).strip()
    return text if len(text) <= _CELL_CHARACTERS else f"{text[:_CELL_CHARACTERS]}…"


def _notes(summary: ReadSummary, labels: _Labels) -> list[str]:
    """Return what is already sure. Counts of rows and files are not: most are still unread."""
    samples = [f"As {name}, the text reads “{each.sample}”." for name, each in summary.encodings.items() if each.sample]
    remarks = [remark for table in summary.tables[:SHOWN] for remark in table.remarks()] + doubts(labels.counts, 0)
    rest = replace(summary, tables=[], encodings={}, replaced_characters=0).lines()
    return list(dict.fromkeys(samples + remarks + rest + labels.sentences()))
