"""Builds a corpus's index, and makes the new build the current one. Files derived from a build lie in its folder."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from hashlib import sha256
from pathlib import Path

import numpy as np
from filelock import BaseFileLock, Timeout

from dechaff.cleaning.batches import locate_batch
from dechaff.cleaning.kinds import listed_kinds
from dechaff.cleaning.kinds.base import Searchable
from dechaff.detect.copies.detect import find_copies
from dechaff.detect.copies.extending import extend_copies
from dechaff.detect.copies.rows import Columns, find_rows
from dechaff.detect.passages.extending import extend_maximal
from dechaff.detect.passages.maximal import Repeats, find_maximal
from dechaff.detect.patterns.detect import MIN_SHARE
from dechaff.detect.regions.layout import Layout, join_layouts
from dechaff.errors import StorageError
from dechaff.formats.document import Document, in_batches
from dechaff.formats.limits import check_tokens
from dechaff.formats.sides import side_of
from dechaff.services.corpus.corpora import get_corpus, list_corpora
from dechaff.services.corpus.merging import LabelCoder
from dechaff.services.instance import Instance
from dechaff.store import corpora as corpus_table
from dechaff.store import documents
from dechaff.store.corpora import Corpus
from dechaff.store.database import AnyRow, Connection, Database
from dechaff.store.index_files import Index, IndexFolder, Labels, TextWriter, replace_items
from dechaff.text.excerpt import excerpt, first_field
from dechaff.text.spans import field_reader
from dechaff.text.tokens import Tokenizer, TokenSpans
from dechaff.util.arrays import Ints, join
from dechaff.util.checked_folder import DamagedFolderError
from dechaff.util.memory import drop_pages
from dechaff.util.progress import Progress, silent

FEW = MIN_SHARE
"""While less than this share of the documents came after the last survey, they are too few to make a pattern."""


def build_lock(instance: Instance, name: str) -> BaseFileLock:
    """One process at a time adds to a corpus or rebuilds it. Reviewing goes on meanwhile."""
    return instance.lock(f"corpus-{sha256(name.encode()).hexdigest()[:16]}")


@contextmanager
def building(instance: Instance, name: str) -> Iterator[None]:
    """Hold a corpus's `build_lock`, and leave nothing of a build that fails."""
    with build_lock(instance, name):
        discard_unfinished(instance, name)
        try:
            yield
        except BaseException:
            with suppress(StorageError):  # The first fault is the one to tell, and what stays is hidden.
                discard_unfinished(instance, name)
            raise


def index_folder(instance: Instance, corpus: Corpus, ahead: int = 0) -> IndexFolder:
    return IndexFolder(instance.subfolder("index"), corpus.id, corpus.generation + ahead)


@dataclass(frozen=True)
class Selection:
    """The stored documents as a build has them. The store follows only when the build is finished."""

    corpus_id: int
    positions: Ints | None = None
    """By position in the build, that in the store. None if no document is left out."""
    rows: Mapping[int, AnyRow] = field(default_factory=dict)
    """By position in the store: the `fold` and `other_columns` that take the place of a document's."""

    def _in_store(self, positions: Sequence[int]) -> Sequence[int]:
        return positions if self.positions is None else self.positions[list(positions)].tolist()

    def scan(self, db: Connection, size: int) -> Iterator[Document]:
        wanted = range(size) if self.positions is None else set(self.positions.tolist())
        rows = documents.scan(db, self.corpus_id, size, "position", "name", "text", "source", "fields")
        return (Document(name, text, source=html, fields=own) for at, name, text, html, own in rows if at in wanted)

    def texts(self, database: Database, positions: Sequence[int]) -> list[str]:
        with database.read() as db:
            return documents.texts(db, self.corpus_id, self._in_store(positions))

    def columns(self, database: Database, positions: Sequence[int]) -> list[Columns]:
        stored = self._in_store(positions)
        with database.read() as db:
            rows = documents.fetch(db, self.corpus_id, stored, "other_columns")
        return [self.rows.get(at, rows[at]).other_columns for at in stored]

    def on_test_side(self, database: Database) -> list[int]:
        with database.read() as db:
            tested = [at for at in documents.on_test_side(db, self.corpus_id) if at not in self.rows]
        tested += [at for at, row in self.rows.items() if side_of(row.fold) == "test"]
        return tested if self.positions is None else np.flatnonzero(np.isin(self.positions, tested)).tolist()


@dataclass
class Builder:
    """Gathers the documents of the next build. Tokenising runs on `pool`, beside the caller's reading and storing."""

    instance: Instance
    corpus: Corpus
    pool: ThreadPoolExecutor

    def __post_init__(self) -> None:
        self._folder = index_folder(self.instance, self.corpus, ahead=1)
        self._pending: list[Future[tuple[TokenSpans, Layout]]] = []
        self._layouts: list[Layout] = []
        self._inherited: tuple[IndexFolder, TokenSpans] | None = None
        self._earlier: Index | None = None
        """The index that this one extends, if it has the same settings."""
        self._tokenizer = Tokenizer(self.corpus.tokenizer)
        self._stored = Selection(self.corpus.id)

    @cached_property
    def _writer(self) -> TextWriter:
        """Made at first need, since an import that adds nothing writes nothing."""
        writer = TextWriter(self._folder)
        if self._inherited:
            writer.inherit(*self._inherited)
        return writer

    def start_from_index(self) -> None:
        """Take in the stored documents, from their index if it is whole."""
        folder = index_folder(self.instance, self.corpus)
        try:
            with self.instance.db.read() as db:
                index = folder.load(db, thoroughly=True)  # Or damage would pass into what is found in it.
        except DamagedFolderError:
            self.start_from_store()
        else:
            self._inherited, self._layouts = (folder, index.text), [index.layout]
            self._tokenizer = Tokenizer(self.corpus.tokenizer, index.text.words)
            self._earlier = index if get_corpus(self.instance, self.corpus.name) == self.corpus else None

    def start_from_store(self, selection: Selection | None = None, progress: Progress = silent) -> None:
        """Take in the stored documents: all, or a selection."""
        self._stored, done = selection or self._stored, 0
        with self.instance.db.read() as db:
            for batch in in_batches(self._stored.scan(db, self.corpus.size)):
                progress(done / self.corpus.size, "Reading the documents")
                self.add(batch)
                done += len(batch)

    def add(self, batch: list[Document]) -> None:
        """Take in documents."""
        self._pending.append(self.pool.submit(locate_batch, self._tokenizer, batch))
        # Waiting here bounds the text held in memory.
        self._collect(leaving=3)

    def _collect(self, leaving: int) -> None:
        while len(self._pending) > leaving:
            located, layout = self._pending.pop(0).result()
            check_tokens(self._writer.tokens + len(located.tokens))
            self._writer.append(located)
            self._layouts.append(layout)

    def _gather(self) -> tuple[TokenSpans, Layout]:
        self._collect(leaving=0)
        text, layout = self._writer.finish(self._tokenizer.words), join_layouts(self._layouts)
        del self._tokenizer, self._layouts
        return text, layout

    def _save_copies(self, text: TokenSpans, labels: Labels, kept: Index | None) -> None:
        stored, db, labelled = self._stored, self.instance.db, labels.labelled()
        fetch = field_reader(text, partial(stored.texts, db))
        # Which of some copies is kept depends on which have a label.
        if kept and np.array_equal(kept.labels.labelled(), labelled[: len(kept.text)]):
            copies = extend_copies(kept.copies, text, fetch, labelled)
        else:
            copies = find_copies(text, fetch, labelled)
        self._folder.save(copies, find_rows(copies, partial(stored.columns, db), stored.on_test_side(db)))

    def _searchable(self, text: TokenSpans, layout: Layout, sentences: Ints | None = None) -> Searchable:
        return Searchable(text, partial(self._stored.texts, self.instance.db), lambda: layout, sentences=sentences)

    def _survey(self, text: TokenSpans, layout: Layout) -> Callable[[], None]:
        """Detect the listed items. Return the rest of the work, which finds and saves their occurrences."""
        corpus, whole = self.corpus, self._searchable(text, layout)
        self._folder.write("sentences", whole.structure.sentences)
        _ = whole.sample
        drop_pages(text.starts, text.ends)  # Only those two read the offsets, which are larger than all else.
        found = {kind: kind.detect(whole, corpus.min_length, corpus.min_count) for kind in listed_kinds()}
        del whole.sample

        def save() -> None:
            for kind, items in found.items():
                self._folder.save(kind.list_items(items, whole), under=kind.name)

        return save

    def _extend_listed(self, text: TokenSpans, layout: Layout, kept: Index) -> None:
        corpus, origin = self.corpus, len(kept.text.tokens)
        fields = np.arange(first_field(text, len(kept.text)), len(text.by_field))
        added = Searchable(excerpt(text, fields), lambda _: (), lambda: join_layouts([]))
        sentences = join([kept.sentences[:-1], added.structure.sentences + np.int32(origin)])
        self._folder.write("sentences", sentences)
        whole = self._searchable(text, layout, sentences)
        for kind in listed_kinds():
            if kind.outlasts(earlier := kept.listed[kind.name], whole, corpus.min_count):
                items = kind.extend_items(earlier, added, origin)
            else:
                items = kind.list_items(kind.detect(whole, corpus.min_length, corpus.min_count), whole)
            self._folder.save(items, under=kind.name)

    def _save_repeats(self, text: TokenSpans) -> Repeats:
        sizes, earlier = (self.corpus.min_length, self.corpus.min_count), self._earlier
        if earlier:
            repeats = extend_maximal(earlier.repeats, len(earlier.text.tokens), text, *sizes)
        else:
            repeats = find_maximal(text, *sizes)
        self._folder.save_suffixes(repeats)
        return repeats

    def finish(
        self, labels: Labels, progress: Progress = silent, also: Callable[[Connection], None] | None = None
    ) -> bool:
        """Find the items, then show the new documents, the new items and what `also` stores in one transaction.

        Return whether the whole corpus was surveyed. If not, so few documents are new that its patterns were kept.
        """
        corpus, folder, earlier = self.corpus, self._folder, self._earlier
        text, layout = self._gather()
        kept = earlier if earlier and len(text) - earlier.surveyed < FEW * len(text) else None
        progress(0.0, "Finding copies, patterns and page regions")
        with ThreadPoolExecutor(1) as disk:
            saved = [disk.submit(self._writer.save, text), self.pool.submit(self._save_copies, text, labels, kept)]
            # The pool has the copies and the occurrences, and this thread the survey and the repeats: about half each.
            rest = partial(self._extend_listed, text, layout, kept) if kept else self._survey(text, layout)
            saved.append(self.pool.submit(rest))
            del rest
            progress(0.4, "Finding repeated passages")
            repeats = self._save_repeats(text)
            folder.save(labels, layout)
            folder.write("surveyed", kept.surveyed if kept else len(text))
            for task in saved:
                task.result()
        folder.seal()
        progress(1.0, "Building the queue")
        with self.instance.db.write() as db:
            replace_items(db, corpus.id, repeats)
            corpus_table.record_build(db, corpus, len(text))
            if also:
                also(db)
        folder.delete_other_builds()
        folder.trust()  # That has touched the files which it shared with the last.
        return not kept


def repair(instance: Instance, damaged: Corpus) -> None:
    """Rebuild an index from the stored documents, unless another process has replaced it meanwhile."""
    with build_lock(instance, damaged.name), ThreadPoolExecutor(1) as pool:
        if get_corpus(instance, damaged.name) == damaged:
            # The damaged build goes first, since a nearly full disk may have room for only one.
            index_folder(instance, damaged).delete()
            builder = Builder(instance, damaged, pool)
            builder.start_from_store()
            with instance.db.read() as db:
                labels = LabelCoder(documents.labels_as_json(db, damaged.id, damaged.size)).labels()
            builder.finish(labels)


def discard_unfinished(instance: Instance, name: str) -> None:
    """Delete the hidden documents and the index files of an import that was refused or killed. Hold `build_lock`."""
    with instance.db.write() as db:
        if corpus := corpus_table.find_any(db, name):
            index_folder(instance, corpus).delete_other_builds()
            documents.drop_from(db, corpus.id, corpus.size)
            corpus_table.drop_unless_ready(db, name)


def discard_abandoned(instance: Instance) -> None:
    """Do so for every corpus that has leftovers and that no living process is building."""
    with instance.db.read() as db:
        untidy = [
            corpus.name
            for corpus in corpus_table.every(db)
            if not corpus.generation
            or documents.fetch(db, corpus.id, [corpus.size])
            or index_folder(instance, corpus).other_builds()
        ]
    for name in untidy:
        with suppress(Timeout), build_lock(instance, name).acquire(timeout=0):
            discard_unfinished(instance, name)


def path_of(instance: Instance, corpus: Corpus, name: str) -> Path:
    return index_folder(instance, corpus).path / name


def save(instance: Instance, corpus: Corpus, file: str, write: Callable[[Path], None]) -> bool:
    """Return False, with nothing written, if the corpus has been indexed again. It may have been renamed."""
    name = next((now.name for now in list_corpora(instance) if now.id == corpus.id), corpus.name)
    # Under the lock, or a corpus deleted meanwhile would get its words back on disk.
    with build_lock(instance, name):
        if current := get_corpus(instance, name) == replace(corpus, name=name):
            write(path_of(instance, corpus, file))
    return current
