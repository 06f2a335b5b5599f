"""Builds a corpus's index, and makes the new build the current one."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import numpy as np
from filelock import BaseFileLock
from sqlalchemy import Executable, update

from dechaff.formats.document import Label
from dechaff.progress import Progress, silent
from dechaff.repeats.maximal import find_maximal
from dechaff.services.corpora import Corpus, get_corpus
from dechaff.services.instance import Instance
from dechaff.services.labels import LabelCoder
from dechaff.store import documents
from dechaff.store.index import DamagedIndexError, IndexFolder, Labels, replace_items
from dechaff.store.tables import corpora
from dechaff.text.tokens import Located, Tokenizer, concatenate

_DOCUMENTS_PER_BATCH = 2000


def build_lock(instance: Instance, name: str) -> BaseFileLock:
    """One process at a time adds to a corpus or rebuilds it. Reviewing goes on meanwhile."""
    return instance.lock(f"corpus-{sha256(name.encode()).hexdigest()[:16]}")


def index_folder(instance: Instance, corpus: Corpus, ahead: int = 0) -> IndexFolder:
    return IndexFolder(instance.subfolder("index"), corpus.id, corpus.generation + ahead)


@dataclass
class Builder:
    """Gathers the documents of the next build. Tokenising runs on `pool`, beside the caller's reading and storing."""

    instance: Instance
    corpus: Corpus
    pool: ThreadPoolExecutor

    def __post_init__(self) -> None:
        self._parts: list[Located] = []
        self._pending: list[Future[Located]] = []
        self._tokenizer = Tokenizer(self.corpus.tokenizer)
        self.labels = LabelCoder()

    def start_from_index(self) -> None:
        """Take in the stored documents, from their index if it is whole."""
        try:
            text, labels = index_folder(self.instance, self.corpus).load_text()
        except DamagedIndexError:
            self.start_from_store()
        else:
            self._parts, self._tokenizer = [text], Tokenizer(self.corpus.tokenizer, text.words)
            self.labels = LabelCoder(labels)

    def start_from_store(self) -> None:
        with self.instance.db.read() as db:
            rows = documents.scan(db, self.corpus.id, self.corpus.size, "text", "label")
            for batch in rows.partitions(_DOCUMENTS_PER_BATCH):
                self.add([row.text for row in batch], [row.label for row in batch])

    def add(self, texts: list[str], labels: list[Label]) -> list[Label]:
        """Take in documents, and return their labels as the corpus spells them."""
        self._pending.append(self.pool.submit(self._tokenizer, texts))
        # Waiting here bounds the text held in memory.
        while len(self._pending) > 3:
            self._parts.append(self._pending.pop(0).result())
        return [self.labels.add(label) for label in labels]

    def _gather(self) -> tuple[Located, Labels]:
        parts = self._parts + [future.result() for future in self._pending]
        self._parts, self._pending = [], []
        labels = Labels(self.labels.sets, np.array(self.labels.codes, np.int32), self.labels.multi)
        return concatenate(self._tokenizer.words, parts), labels

    def finish(self, progress: Progress = silent, *also: Executable) -> None:
        """Find the repeats, then show the new documents, the new items and `also` in one transaction."""
        corpus = self.corpus
        text, labels = self._gather()
        folder = index_folder(self.instance, corpus, ahead=1)
        saving = self.pool.submit(folder.save_text, text, labels)
        progress(0.0, "Finding repeated passages")
        repeats = find_maximal(text, corpus.min_length, corpus.min_count)
        progress(0.8, "Building the queue")
        saving.result()
        folder.save_repeats(repeats)
        progress(1.0, "Building the queue")
        values: dict[str, Any] = {"min_length": corpus.min_length, "min_count": corpus.min_count}
        values |= {"size": len(text), "generation": corpus.generation + 1}
        with self.instance.db.write() as db:
            replace_items(db, corpus.id, repeats)
            db.execute(update(corpora).where(corpora.c.id == corpus.id).values(values))
            for statement in also:
                db.execute(statement)
        folder.delete_other_builds()


def repair(instance: Instance, damaged: Corpus) -> None:
    """Rebuild an index from the stored documents, unless another process has replaced it meanwhile."""
    with build_lock(instance, damaged.name), ThreadPoolExecutor(1) as pool:
        if get_corpus(instance, damaged.name) == damaged:
            builder = Builder(instance, damaged, pool)
            builder.start_from_store()
            builder.finish()
