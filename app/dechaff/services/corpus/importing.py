"""Creates or extends a corpus: all of an import arrives, or none of it."""

from collections.abc import Callable, Container, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from dechaff.errors import InputError
from dechaff.formats.document import Document, in_batches, label_names
from dechaff.formats.memory_estimate import MemoryEstimate, check_files
from dechaff.formats.options import Choices, ReadOptions
from dechaff.formats.reading import read_documents
from dechaff.formats.sides import side_of
from dechaff.formats.summary import KEPT, ReadSummary
from dechaff.services.corpus.corpora import Settings, check_free, check_name, find, get_corpus
from dechaff.services.corpus.ids import Ids
from dechaff.services.corpus.indexing import Builder, building, index_folder, path_of
from dechaff.services.corpus.merging import Merger
from dechaff.services.corpus.sampling import SampleFilter
from dechaff.services.instance import Instance
from dechaff.services.jobs import jobs
from dechaff.store import corpora as corpus_table
from dechaff.store import documents, imports
from dechaff.store.corpora import Corpus
from dechaff.store.database import Connection
from dechaff.util.files import digest_of
from dechaff.util.progress import Progress, silent, stage

RESIZE_JOB = "resize"
"""The job that imports files is in `uploads`."""
_IDS = "ids"

Reader = Callable[[Corpus, ReadSummary, Container[str]], Iterable[Document]]
"""Takes the corpus, a summary to fill in and the digests of the files that it already has."""


def _remembered(db: Connection, corpus_id: int) -> list[Choices]:
    return [choices for row in imports.scan(db, corpus_id, "choices") for choices in row.choices]


def text_columns(db: Connection, corpus_id: int) -> list[str | tuple[str, ...]]:
    """Return the names of the columns that held the text, the first import's first."""
    found = (each["text_column"] for each in _remembered(db, corpus_id) if "text_column" in each)
    return list(dict.fromkeys(texts if isinstance(texts, str) else tuple(texts) for texts in found))


def options_to_extend(db: Connection, corpus: Corpus, options: ReadOptions) -> ReadOptions:
    """Have more files read as the corpus's earlier ones were."""
    pairs = documents.distinct(db, corpus.id, corpus.size, "fold", "label")
    sides = sorted({side_of(fold) for fold, _ in pairs})
    labels = sorted({name for _, label in pairs for name in label_names(label)})
    options = options.for_tokenizer(corpus.tokenizer)
    return replace(options, remembered=_remembered(db, corpus.id), stored_sides=sides, stored_labels=labels)


def refuse_to_overwrite(instance: Instance, corpus: str, *paths: Path | None) -> None:
    """Refuse an output path that holds one of the corpus's original tables."""
    with instance.db.read() as db:
        known = {digest for row in imports.scan(db, find(db, corpus).id, "digests") for digest in row.digests}
    for path in paths:
        if known and path and path.is_file() and digest_of(path) in known:
            raise InputError(f"{corpus} was imported from {path.name}, so it was left alone. Choose another name.")


@dataclass
class Imported:
    added: int
    notes: list[str]
    id: int | None = None
    """None if it changed nothing, and so was not recorded."""
    surveyed: bool = False
    """Whether all of the corpus was looked over. A few documents only add to what was found before."""


def import_files(
    instance: Instance,
    name: str,
    paths: Sequence[Path],
    settings: Settings = Settings(),
    options: ReadOptions = ReadOptions(),
    user_id: int | None = None,
    progress: Progress = silent,
    *,
    new: bool = False,
) -> Imported:
    """With `new`, a corpus of this name is not added to, but refused."""

    def read(corpus: Corpus, summary: ReadSummary, known: Container[str]) -> Iterable[Document]:
        with instance.db.read() as db:
            reading = partial(read_documents, paths, options_to_extend(db, corpus, options), known=known)
        # Files that extend a corpus may be in it already, so they are weighed only as they are admitted.
        if not corpus.size and options.sample is None:
            check_files(
                paths, options, MemoryEstimate(), lambda: reading(ReadSummary(), progress=stage(progress, 0, 0))
            )
        return reading(summary, progress=stage(progress, 0, 0.5))

    return import_documents(instance, name, read, settings, user_id, stage(progress, 0.5, 1), options, new=new)


def import_documents(
    instance: Instance,
    name: str,
    read: Reader,
    settings: Settings = Settings(),
    user_id: int | None = None,
    progress: Progress = silent,
    options: ReadOptions = ReadOptions(),
    *,
    new: bool = False,
) -> Imported:
    check_name(name)
    with building(instance, name), ThreadPoolExecutor(1) as pool:
        stored = _find_or_start(instance, name, settings, new)
        return _extend(Builder(instance, settings.over(stored), pool), stored, read, options, user_id, progress)


def resize(
    instance: Instance, name: str, settings: Settings, user_id: int | None = None, progress: Progress = silent
) -> None:
    """Change `min-length` or `min-count` and find the items again. Every decision keeps its effect."""
    import_documents(instance, get_corpus(instance, name).name, lambda *_: [], settings, user_id, progress)


def run_job(instance: Instance, job: jobs.Job, progress: Progress) -> dict[str, Any]:
    resize(instance, job.corpus, Settings(**job.arguments), job.user_id, progress)
    return {}


def _find_or_start(instance: Instance, name: str, settings: Settings, new: bool) -> Corpus:
    with instance.db.write() as db:
        if not new and (corpus := corpus_table.find_any(db, name)):
            return corpus
        check_free(db, name)
        return corpus_table.add(db, name, settings.full())


def _extend(
    builder: Builder, stored: Corpus, read: Reader, options: ReadOptions, user_id: int | None, progress: Progress
) -> Imported:
    instance, corpus, memory = builder.instance, builder.corpus, MemoryEstimate()

    def look_at_stored() -> tuple[SampleFilter, Ids, Merger]:
        with instance.db.read() as db:
            ids = Ids.load(path_of(instance, corpus, _IDS), db, corpus)
            return SampleFilter(db, corpus.id), ids, Merger(db, corpus, ids)

    looking = builder.pool.submit(look_at_stored)
    builder.start_from_index()
    sample, ids, merger = looking.result()
    memory.hold(ids.text_bytes, corpus.size)

    summary, size = ReadSummary(), corpus.size
    incoming = sample.admit(read(corpus, summary, sample.whole), summary, options, memory, merger.repeat_sampled)
    for batch in in_batches(memory.watch(merger.admit(incoming))):
        builder.add(batch)
        # A transaction a batch, so that annotators never wait for a whole import.
        with instance.db.write() as db:
            documents.append(db, corpus.id, size, batch)
        size += len(batch)

    if not size:
        raise InputError(" ".join(["No documents were found.", *summary.lines()]))
    with instance.db.read() as db:
        merger.compare_columns(db)
    result = Imported(merger.added, [*summary.lines(skips=KEPT), *sample.notes, *merger.notes()])

    def record(db: Connection) -> None:
        files = {"choices": summary.choices(), "digests": summary.digests, "samples": sample.samples}
        result.id = imports.add(
            db,
            corpus.id,
            user_id,
            first=corpus.size,
            forms=summary.forms(),
            added=result.added,
            notes=result.notes,
            **files,
        )
        merger.store(db, result.id)

    if merger.changes_anything or corpus != stored:
        result.surveyed = builder.finish(merger.relabelling.labels, progress, record)
        # Only now, or a killed import could leave it in a folder that another build then takes over.
        ids.save(index_folder(instance, corpus, ahead=1).path / _IDS)
    elif options.says_how:
        result.notes.append("To read files in another way, first take back the import that added them.")
    return result
