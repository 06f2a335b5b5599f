"""The files that a corpus was imported from, known by what its imports recorded."""

from dataclasses import replace
from pathlib import Path

from sqlalchemy import Connection

from dechaff.errors import InputError
from dechaff.files import digest_of
from dechaff.formats.options import Choices, ReadOptions
from dechaff.services import corpora
from dechaff.services.corpora import Corpus
from dechaff.services.instance import Instance
from dechaff.store import imports


def _remembered(db: Connection, corpus_id: int) -> list[Choices]:
    return [choices for row in imports.scan(db, corpus_id, "choices") for choices in row.choices]


def text_columns(db: Connection, corpus_id: int) -> list[str]:
    """Return the names of the columns that held the text, the first import's first."""
    return list(dict.fromkeys(each["text_column"] for each in _remembered(db, corpus_id) if "text_column" in each))


def options_to_extend(db: Connection, corpus: Corpus, options: ReadOptions) -> ReadOptions:
    """Have more files read as the corpus's earlier ones were."""
    return replace(options.for_tokenizer(corpus.tokenizer), remembered=_remembered(db, corpus.id))


def refuse_to_overwrite(instance: Instance, corpus: str, *paths: Path | None) -> None:
    """Refuse an output path that holds one of the corpus's original tables."""
    with instance.db.read() as db:
        known = {digest for row in imports.scan(db, corpora.find(db, corpus).id, "digests") for digest in row.digests}
    for path in paths:
        if known and path and path.is_file() and digest_of(path) in known:
            raise InputError(f"{corpus} was imported from {path.name}, so it was left alone. Choose another name.")
