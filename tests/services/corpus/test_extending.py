import os
import random
from dataclasses import fields, is_dataclass
from itertools import pairwise

import numpy as np
import pytest

import naive
from dechaff.cleaning.kinds import kind_named
from dechaff.cleaning.kinds.base import Searchable
from dechaff.detect.copies import extending as copies
from dechaff.detect.passages import extending as passages
from dechaff.errors import InputError
from dechaff.formats.document import Document
from dechaff.services.corpus import indexing
from dechaff.services.corpus.corpora import get_corpus
from dechaff.services.corpus.importing import import_documents
from dechaff.services.corpus.indexing import index_folder
from mails import mails, prose
from several_texts import import_records


@pytest.fixture(autouse=True)
def never_afresh_for_speed(monkeypatch):
    for module, name in ((passages, "MOST_ADDED"), (passages, "MOST_HELD"), (copies, "MOST_ALIKE")):
        monkeypatch.setattr(module, name, 1)


def index_of(instance, name):
    with instance.db.read() as db:
        return index_folder(instance, get_corpus(instance, name)).load(db, thoroughly=True)


def plain(value):
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    return value.tolist() if isinstance(value, np.ndarray) else value


def contents(instance, name):
    """All that an index says, apart from the order of its suffixes."""
    index = index_of(instance, name)
    repeats, parts = index.repeats, vars(index) | index.listed
    starts = [repeats.starts(rank).tolist() for rank in range(len(repeats))]
    said = {name: plain(part) for name, part in parts.items() if name not in ("repeats", "listed")}
    return said | {"repeats": (plain(repeats.ids), plain(repeats.lengths), starts)}


def edited_copies(rng):
    words = [f"w{rng.randrange(300)}x" for _ in range(rng.randint(5, 90))]
    return [[rng.choice([word] * 40 + ["other"]) for word in words] for _ in range(rng.randint(1, 5))]


def test_adding_documents_gives_the_index_of_one_import(instance, make_corpus):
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


@pytest.mark.parametrize("seed", range(6))
def test_a_few_documents_at_a_time_give_one_import_but_for_its_list_of_patterns(instance, monkeypatch, seed):
    monkeypatch.setattr(indexing, "FEW", 1)
    rng = random.Random(seed)
    texts = [mail for mail, _ in mails(40, seed)] + [" ".join(copy) for _ in range(3) for copy in edited_copies(rng)]
    texts += [f"> {text[len(text) // 2 :]} &nbsp; {prose(rng, 9)}" for text in rng.sample(texts, 6)] + ["", "?!", "?!"]
    rng.shuffle(texts)
    records = [{"body": text} | ({"title": prose(rng, 3)} if seed % 2 and rng.random() < 0.7 else {}) for text in texts]
    labels = rng.choices(["a", "b", None], k=len(texts))
    cuts = [0, *sorted(rng.sample(range(35, len(texts)), 8)), len(texts)]
    for first, last in pairwise(cuts):
        import_records(instance, records[first:last], labels[first:last], "parts", first)
        if not first:
            surveyed = index_of(instance, "parts").listed["pattern"]
    import_records(instance, records, labels, "whole")

    whole, kind = Searchable(index_of(instance, "whole").text, None, None), kind_named("pattern")
    extents = np.array([offered[0] for offered in surveyed.offered])
    found = kind.reach(kind.match(surveyed.selectors, whole), extents, whole)
    patterns = plain(surveyed) | dict(zip(("which", "starts", "stops"), map(plain, found), strict=True))
    assert len(found[0]) > len(surveyed.which) > 0
    assert contents(instance, "parts") == contents(instance, "whole") | {"pattern": patterns, "surveyed": cuts[1]}


def add(instance, *texts):
    return import_documents(instance, "c", lambda *_: [Document("new", text, id_given=False) for text in texts])


def test_additions_are_surveyed_once_they_could_make_a_pattern(instance, make_corpus):
    rng = random.Random(0)
    make_corpus([prose(rng, 12) for _ in range(2000)], min_length=8)
    assert [add(instance, f"{prose(rng, 9)}\n=== {prose(rng, 9)}").surveyed for _ in range(5)] == [0, 0, 0, 0, 1]
    assert "line-start: ==" in index_of(instance, "c").listed["pattern"].selectors
    assert not add(instance, "one<br>two<br>three").surveyed
    assert "breaks" in index_of(instance, "c").listed["pattern"].selectors


@pytest.mark.parametrize("links", [True, False])
def test_the_tokens_that_a_corpus_has_are_not_written_again(instance, make_corpus, monkeypatch, links):
    def tokens():
        return (index_folder(instance, get_corpus(instance, "c")).path / "tokenspans-tokens.i32").stat()

    def refuse(*_):
        raise PermissionError

    if not links:
        monkeypatch.setattr(os, "link", refuse)
    make_corpus(["one two three"])
    before = tokens()
    add(instance, "three two")
    assert os.path.samestat(before, tokens()) == links
    assert index_of(instance, "c").text.tokens.tolist() == [0, 1, 2, 2, 1]


def test_a_killed_import_leaves_nothing_in_the_files_that_it_shared(instance, make_corpus):
    current = index_folder(instance, get_corpus(instance, make_corpus(["one two three"]))).open()
    killed = index_folder(instance, get_corpus(instance, "c"), ahead=1)
    killed.inherit(current, "tokenspans-tokens")
    killed.append("tokenspans-tokens", np.arange(9))
    assert index_of(instance, "c").text.tokens.tolist() == [0, 1, 2]
    add(instance, "two")
    assert index_of(instance, "c").text.tokens.tolist() == [0, 1, 2, 1]


def test_a_refused_import_leaves_no_index_files(instance, make_corpus):
    def read(*_):
        yield from (Document(f"new{number}", "word " * 400_000) for number in range(5))
        raise InputError("Cut off.")

    def files():
        return {path: path.is_file() and path.stat().st_size for path in (instance.folder / "index").rglob("*")}

    make_corpus(["one two three"])
    before = files()
    for name in ("c", "another"):
        with pytest.raises(InputError):
            import_documents(instance, name, read)
        assert files() == before
