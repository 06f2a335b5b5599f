import random
from itertools import pairwise

import numpy as np
import pytest

import naive
from dechaff.detect.passages import suffixes
from dechaff.errors import InputError
from dechaff.formats.document import Document
from dechaff.services.corpus.corpora import get_corpus
from dechaff.services.corpus.importing import import_documents
from dechaff.services.corpus.indexing import index_folder


def contents(instance, name):
    """All that an index says, apart from the order of its suffixes."""
    with instance.db.read() as db:
        index = index_folder(instance, get_corpus(instance, name)).load(db)
    repeats = index.repeats
    parts = [
        vars(part).values() for part in (index.text, index.labels, index.layout, index.copies, *index.listed.values())
    ]
    parts += [(repeats.ids, repeats.lengths), map(repeats.starts, range(len(repeats)))]
    return [[value.tolist() if isinstance(value, np.ndarray) else value for value in part] for part in parts]


def edited_copies(rng):
    words = [f"w{rng.randrange(300)}x" for _ in range(rng.randint(5, 90))]
    return [[rng.choice([word] * 40 + ["other"]) for word in words] for _ in range(rng.randint(1, 5))]


def test_adding_documents_gives_the_index_of_one_import(instance, make_corpus, monkeypatch):
    monkeypatch.setattr(suffixes, "_FEW", 1)
    rng = random.Random(0)
    for number in range(12):
        documents = naive.random_documents(rng) + [copy for _ in range(4) for copy in edited_copies(rng)]
        texts = [" ".join(words) for words in rng.sample(documents, len(documents))]
        labels, length = rng.choices(["a", "b", None], k=len(texts)), rng.randint(1, 5)
        cuts = [0, *sorted(rng.sample(range(1, len(texts)), 3)), len(texts)]
        for first, last in pairwise(cuts):
            # Now and then the earlier parts were indexed at another length.
            own = length if last == len(texts) else rng.choice([length, length, length + 1])
            make_corpus(texts[first:last], labels[first:last], f"parts{number}", own, first=first)
        make_corpus(texts, labels, f"whole{number}", length)
        assert contents(instance, f"parts{number}") == contents(instance, f"whole{number}")


def test_a_refused_import_leaves_no_index_files(instance, make_corpus):
    def read(*_):
        yield from (Document(f"new{number}", "word " * 400_000) for number in range(5))
        raise InputError("Cut off.")

    def files():
        return sorted((instance.folder / "index").rglob("*"))

    make_corpus(["one two three"])
    before = files()
    for name in ("c", "another"):
        with pytest.raises(InputError):
            import_documents(instance, name, read)
        assert files() == before
