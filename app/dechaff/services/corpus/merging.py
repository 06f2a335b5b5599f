"""Fits an import's documents into the corpus: which of them it already has, and how it spells and numbers labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import orjson

from dechaff.formats.document import Document, Label, Scalar, label_names
from dechaff.formats.sides import sides_of
from dechaff.formats.summary import SHOWN
from dechaff.formats.tables.answers import OTHER_LABELS
from dechaff.formats.tables.labels import label_counts_sentence, name_key
from dechaff.formats.writers.rows import set_aside
from dechaff.services.corpus.ids import Ids
from dechaff.store import documents, imports
from dechaff.store.corpora import Corpus
from dechaff.store.database import Connection, to_json
from dechaff.store.index_files import Labels
from dechaff.text.standard import fold
from dechaff.util.arrays import Ints
from dechaff.util.plural import counted, with_and

_CODE = re.compile(r"-?\d+\.(?![05]0*$)\d+")


def label_key(label: Label) -> frozenset[str]:
    return frozenset(map(name_key, label_names(label)))


def first_and_others(labels: Sequence[Label]) -> tuple[Label, list[Label]]:
    """Of the labels that rows give one document, return the first that is not empty, and those that differ from it."""
    distinct: dict[frozenset[str], Label] = {}
    for label in labels:
        if key := label_key(label):
            distinct.setdefault(key, label)
    first, *others = distinct.values() or labels[:1]
    return first, others


class Spellings:
    """A label is spelt in its commonest way, or of equally common ones in the first."""

    def __init__(self, counted: Iterable[tuple[Label, int]]) -> None:
        counted = list(counted)
        # Beside a code such as 250.01, 250.0 is another code than 250.
        codes = any(_CODE.fullmatch(name) for label, _ in counted for name in label_names(label))
        self._key: Callable[[str], str] = fold if codes else name_key
        self._counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._values: dict[str, Scalar] = {}
        for label, uses in counted:
            for name, value in zip(label_names(label), label if isinstance(label, list) else [label], strict=False):
                self._counts[self._key(name)][name] += uses
                self._values.setdefault(name, name if value is None else value)

    def of_name(self, name: str) -> str:
        counts = self._counts.get(self._key(name))
        return counts.most_common(1)[0][0] if counts else name

    def of(self, label: Label) -> Label:
        if isinstance(label, list):
            return [self._of_value(value) for value in label]
        return None if label is None else self._of_value(label)

    def _of_value(self, value: Scalar) -> Scalar:
        (name,) = label_names(value)
        return value if (spelling := self.of_name(name)) == name else self._values[spelling]

    def merged(self) -> Iterator[list[tuple[str, int]]]:
        """For each label that was written in several ways: those, with their counts, the one that is used first."""
        return (counts.most_common() for counts in self._counts.values() if len(counts) > 1)


@dataclass(frozen=True)
class Relabelling:
    labels: Labels
    spellings: Spellings
    changed: list[int]
    """The positions whose stored label has to change."""


class LabelCoder:
    """The labels of a corpus as they are stored. Document `d` has `values[codes[d]]`."""

    def __init__(self, stored: Iterable[str]) -> None:
        """`stored` has the label of each document as JSON."""
        self.values: list[Label] = []
        self._code_of: dict[str | bytes | None, int] = {}
        self.codes = list(map(cache(lambda written: self.code(orjson.loads(written))), stored))

    def code(self, label: Label) -> int:
        # As JSON, since Python takes 1, 1.0 and True for one key, and a list for none.
        key = label if label is None or type(label) is str else orjson.dumps(label)
        if (code := self._code_of.get(key)) is None:
            code = self._code_of[key] = len(self.values)
            self.values.append(label)
        return code

    def labels(self) -> Labels:
        return self._labels(np.array(self.codes, np.int32))

    def relabel(self, written: dict[int, list[Label]]) -> Relabelling:
        """Work out every document's label. `written` has those of the rows of the documents that list their rows."""
        stored = np.array(self.codes, np.int32)
        codes = stored.copy()
        for position, labels in written.items():
            codes[position] = self.code(first_and_others(labels)[0])
        counts = np.bincount(codes).tolist()
        spellings = Spellings((self.values[code], counts[code]) for code in _in_order(codes))
        codes = np.array([self.code(spellings.of(value)) for value in self.values.copy()], np.int32)[codes]
        return Relabelling(self._labels(codes), spellings, np.flatnonzero(codes != stored).tolist())

    def _labels(self, codes: Ints) -> Labels:
        used, numbers = _in_order(codes), np.zeros(len(self.values), np.int32)
        sets: dict[tuple[str, ...], int] = {}
        for code in used:
            numbers[code] = sets.setdefault(tuple(sorted(set(label_names(self.values[code])))), len(sets))
        multi = any(isinstance(self.values[code], list) for code in used)
        return Labels(list(map(list, sets)), numbers[codes], multi)


def _in_order(codes: Ints) -> list[int]:
    """Return each code once, in the order of first use."""
    return list(dict.fromkeys(codes.tolist()))


_ROWS_AT_ONCE = 10_000


class Merger:
    """One import's way into a corpus. A row that repeats a document adds none, but its label is not lost."""

    def __init__(self, db: Connection, corpus: Corpus, ids: Ids) -> None:
        self._corpus, self._ids = corpus, ids
        self._coder = LabelCoder(documents.labels_as_json(db, corpus.id, corpus.size))
        self._written = imports.row_labels(db, corpus.id)
        self._repeats: list[imports.SourceRow] = []
        self._skipped = self._doubled = 0
        """Rows that repeat a document which the corpus had, and one of this import."""
        self._assumed = 0
        """New documents that are for training because nothing said otherwise."""
        self._keys: dict[int, set[frozenset[str]]] = {}
        """By position, where a row has had another label than the stored: all that rows have had."""
        self._filled: set[int] = set()
        self._disputed: set[int] = set()
        self._revised: Counter[str] = Counter()
        """By column: the rows that repeat a stored document, and have another value there."""

    def admit(self, incoming: Iterable[Document]) -> Iterator[Document]:
        """Yield the documents that are new."""
        admit, code, codes = self._ids.admit, self._coder.code, self._coder.codes
        for document in incoming:
            if (at := admit(document)) is None:
                codes.append(code(document.label))
                self._assumed += not document.fold_given
                yield document
            elif not self._repeat(at, document):
                self._skipped += at < self._corpus.size
                self._doubled += at >= self._corpus.size

    def repeat_sampled(self, document: Document) -> None:
        """Note a row that an earlier sample took."""
        if (at := self._ids.same_row(document)) is not None:
            self._repeat(at, document)

    def _repeat(self, at: int, row: Document) -> bool:
        """Return whether the row gives the document a label that it has not had."""
        self._repeats.append((at, to_json(row.label), row.fold, to_json(row.columns), row.template))
        stored = self._coder.codes[at]
        if self._coder.code(row.label) == stored or not (key := label_key(row.label)):
            return False
        labels = self._written.setdefault(at, [self._coder.values[stored]])
        if at not in self._keys:
            self._keys[at] = set(filter(None, map(label_key, labels)))
        if key in self._keys[at]:
            return False
        (self._disputed if self._keys[at] else self._filled).add(at)
        self._keys[at].add(key)
        labels.append(row.label)
        return True

    def compare_columns(self, db: Connection) -> None:
        """For when all the documents have been admitted."""
        for start in range(0, len(self._repeats), _ROWS_AT_ONCE):
            rows = [row for row in self._repeats[start : start + _ROWS_AT_ONCE] if row[0] < self._corpus.size]
            stored = documents.fetch(db, self._corpus.id, (at for at, *_ in rows), "other_columns")
            for at, _, _, columns, _ in rows:
                had = stored[at].other_columns
                self._revised.update(name for name, value in orjson.loads(columns).items() if value != had.get(name))
        del self._revised["fold"]  # A file's name may have given it.

    @property
    def added(self) -> int:
        return len(self._coder.codes) - self._corpus.size

    @property
    def changes_anything(self) -> bool:
        return bool(self.added or self._filled or self._disputed or self._revised)

    @cached_property
    def relabelling(self) -> Relabelling:
        """For when all the documents have been admitted."""
        return self._coder.relabel(self._written)

    def store(self, db: Connection, import_id: int) -> None:
        corpus_id, changed = self._corpus.id, self.relabelling.changed
        imports.list_own_rows(db, corpus_id, {*changed, *(row[0] for row in self._repeats)})
        imports.add_rows(db, corpus_id, import_id, self._repeats)
        merge_rows(db, corpus_id, sorted({*changed, *self._disputed}), self.relabelling.spellings)

    def notes(self) -> Iterator[str]:
        labels, first = self.relabelling.labels, self._corpus.size
        if self.added:
            yield label_counts_sentence(labels.count(slice(first, None)), int((~labels.labelled()[first:]).sum()))
            yield from self._side_notes()
        yield from self._spelling_notes()
        if filled := sum(at < first for at in self._filled):
            yield f"Gave a label to {counted(filled, 'document')} that the corpus had without one."
        if merged := len(self._filled) - filled:
            yield f"Took the label of {counted(merged, 'document')} from a later row with the same id and text."
        if self._disputed:
            named = [self._dispute(at) for at in sorted(self._disputed)[:SHOWN]]
            rest = f"; and {len(self._disputed) - SHOWN:,} more" * (len(self._disputed) > SHOWN)
            yield (
                f"Rows with the same id and text disagree on the label of {counted(len(self._disputed), 'document')}. "
                f"The first label stands, and the others are kept in the column “{OTHER_LABELS}”: "
                f"{'; '.join(named)}{rest}."
            )
        if self._skipped:
            yield f"Skipped {self._skipped:,} already imported with the same id and text."
        if self._revised:
            named = [f"“{name}” ({counted(rows, 'row')})" for name, rows in self._revised.most_common(SHOWN)]
            yield (
                f"Rows that the corpus already has come with other values in {with_and(named)}. The first values "
                "stand. To use these instead, take back the import that added those rows: their decisions will stay."
            )
        if self._doubled:
            yield f"Skipped {counted(self._doubled, 'row')} with the same id and text as an earlier row."
        if parted := self._ids.parted:
            yield (
                f"Kept {counted(len(parted), 'row')} with the id of a document in another fold. "
                f"The row's fold stands after its id, as in “{parted[0]}”."
            )
        if 2 * self._ids.known_texts > self.added:
            yield (
                f"Of the {self.added:,} added, {self._ids.known_texts:,} have the text of a document that was already "
                "here. Rows are recognised by an id column and files by their path, so others are added again. "
                "Take this import back if that was not meant."
            )

    def _side_notes(self) -> Iterator[str]:
        first, sides = self._corpus.size, self._ids.sides
        if "test" not in sides:
            return
        if first and not self._ids.had_folds:
            yield f"The training side has the {counted(first, 'document')} that the corpus had."
        if self._assumed:
            yield f"Put {counted(self._assumed, 'document')} with no fold on the training side."
        if neither := sides_of(sides)[first:].count(""):
            yield f"Put {counted(neither, 'document')} on neither side of the split: not trained on, and not tested."

    def _dispute(self, at: int) -> str:
        first, others = first_and_others(self._written[at])
        shown = (f"“{', '.join(label_names(label))}”" for label in (first, *others[:SHOWN]))
        return f"{self._ids.names[at]} has {with_and(shown)}"

    def _spelling_notes(self) -> Iterator[str]:
        """Name the spellings that this import merged: those of which it changed a document's label."""
        coder, changed = self._coder, {self._coder.codes[at] for at in self.relabelling.changed}
        names = {name for code in changed for name in label_names(coder.values[code])}
        merged = [ways for ways in self.relabelling.spellings.merged() if any(name in names for name, _ in ways[1:])]
        for ways in merged[:SHOWN]:
            counts = with_and(f"“{name}” ({times:,})" for name, times in ways[:SHOWN])
            yield f"The labels {counts} are one, and are spelt “{ways[0][0]}”."
        if rest := merged[SHOWN:]:
            yield f"Spellings were merged likewise for {counted(len(rest), 'more label')}."


def merge_rows(db: Connection, corpus_id: int, positions: Sequence[int], spellings: Spellings) -> None:
    """Make these documents what their listed rows say, and spell the labels that people gave as the corpus does."""
    for start in range(0, len(positions), _ROWS_AT_ONCE):
        changes = []
        for at, rows in imports.rows_of(db, corpus_id, positions[start : start + _ROWS_AT_ONCE]).items():
            label, others = first_and_others([row.label for row in rows])
            columns = _with_others(rows[0].other_columns, others)
            first = {"fold": rows[0].fold, "other_columns": columns, "template": rows[0].template}
            changes.append({"at": at, "label": spellings.of(label), **first})
        documents.amend(db, corpus_id, changes)
    imports.respell_assigned_labels(db, corpus_id, spellings.of_name)


def _with_others(columns: dict[str, object], others: list[Label]) -> dict[str, object]:
    return set_aside(columns, [OTHER_LABELS]) | {OTHER_LABELS: others} if others else columns
