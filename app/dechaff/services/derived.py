"""Files worked out from one build of a corpus's index. They lie in its folder, and go when that does."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from dechaff.services.corpora import Corpus, get_corpus, list_corpora
from dechaff.services.indexing import build_lock, index_folder
from dechaff.services.instance import Instance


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
