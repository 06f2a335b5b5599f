"""An import knows the corpus's documents from a file, and without it from the database."""

import json

import pytest

from dechaff.errors import InputError
from dechaff.formats.document import Document
from dechaff.formats.limits import LimitError
from dechaff.formats.memory_estimate import VARIABLE, needed
from dechaff.services.corpus.corpora import get_corpus
from dechaff.services.corpus.importing import import_documents
from dechaff.services.corpus.indexing import path_of
from dechaff.services.corpus.undo_import import preview_revert, revert_import
from dechaff.store import documents
from serving import flip


def add(instance, **texts):
    return import_documents(instance, "c", lambda *_: [Document(name, text) for name, text in texts.items()])


def saved(instance):
    return path_of(instance, get_corpus(instance, "c"), "ids")


@pytest.fixture(params=["whole", "missing", "damaged"])
def harm(request, instance):
    harms = {"whole": lambda _: None, "missing": lambda path: path.unlink(), "damaged": lambda path: flip(path, 20)}
    return lambda: harms[request.param](saved(instance))


def test_documents_are_recognised_whatever_became_of_the_file(instance, harm):
    add(instance, a="one", b="två")
    harm()
    assert add(instance, b="två", c="three").added == 1
    harm()
    assert add(instance, a="one", b="två", c="three").added == 0
    with pytest.raises(InputError, match="'c' is given to two different texts"):
        add(instance, c="drei")


def test_the_stored_text_counts_towards_the_memory(instance, harm, monkeypatch):
    add(instance, a="å" * 500)
    add(instance, b="x" * 1000)
    harm()
    monkeypatch.setenv(VARIABLE, str(needed(2100, 3) / 1e9))
    with pytest.raises(LimitError):
        add(instance, c="y" * 101)
    assert add(instance, c="y" * 99).added == 1


def test_adding_does_not_read_every_stored_text(instance, cli, tmp_path, monkeypatch):
    (path := tmp_path / "rows.jsonl").write_text(json.dumps({"id": "a", "text": "from another process"}))
    assert cli("import", "c", path).returncode == 0
    monkeypatch.setattr(documents, "scan", lambda *_: pytest.fail("It read them."))
    assert add(instance, a="from another process", b="new").added == 1


def test_an_import_that_was_refused_or_taken_back_leaves_its_ids_free(instance):
    add(instance, a="one")
    second = add(instance, b="two").id
    revert_import(instance, "c", second, preview_revert(instance, "c", second).losses.token)
    assert add(instance, b="zwei").added == 1
    with pytest.raises(InputError):
        add(instance, c="three", a="eins")
    assert add(instance, c="drei").added == 1
