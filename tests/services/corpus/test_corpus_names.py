import io
import unicodedata

import pytest

from dechaff.errors import ConflictError, InputError
from dechaff.formats.options import ReadOptions
from dechaff.services.corpus import uploads
from dechaff.services.corpus.admin import rename_corpus
from dechaff.services.corpus.corpora import Settings, check_name, get_corpus
from dechaff.services.jobs import jobs
from dechaff.services.jobs.registry import JOBS
from dechaff.util.progress import silent


@pytest.mark.parametrize(
    "name", ["हिन्दी", "தமிழ்", "ภาษาไทยน้ำ", "བོད་ཡིག", "نامه\u200cها", "ශ්\u200dරී", "עִבְרִית", "ニュース・記事", "col·lecció"]
)
def test_a_corpus_can_be_named_in_any_script(name):
    assert check_name(name) is None


@pytest.mark.parametrize("name", ["", "a/b", "a\uff0fb", "a\u200bb", "a\u202eb", "\u093fa", "a.", "a\n", "a" * 81])
def test_a_name_holds_nothing_that_hides_or_parts_a_path(name):
    with pytest.raises(InputError, match="cannot name a corpus"):
        check_name(name)


def test_no_two_corpora_have_names_that_look_the_same(instance, make_corpus):
    make_corpus(["a"], name="café")
    make_corpus(["a"], name="other")
    for alike in (unicodedata.normalize("NFD", "café"), "ca\u200dfé"):
        with pytest.raises(ConflictError, match="already a corpus named 'café'"):
            make_corpus(["a"], name=alike)
        with pytest.raises(ConflictError, match="already"):
            rename_corpus(instance, "other", alike)


def test_a_new_corpus_never_merges_into_one_that_got_its_name_meanwhile(instance, make_corpus):
    def start(name):
        upload = uploads.receive(instance, [("a.txt", io.BytesIO(b"mine"))])
        return uploads.start_import(instance, upload, name, Settings(min_length=20), ReadOptions(), None, new=True)

    waiting = start("c")
    with pytest.raises(ConflictError, match="already a corpus"):
        start("c")
    make_corpus(["theirs"])
    with pytest.raises(ConflictError, match="already a corpus"):
        JOBS["import"](instance, waiting, silent)
    jobs.cancel(instance, waiting.id)
    with pytest.raises(ConflictError, match="already a corpus"):
        start("c")
    corpus = get_corpus(instance, "c")
    assert (corpus.size, corpus.min_length) == (1, 3)
