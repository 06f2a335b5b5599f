import gc
import os
import weakref
from types import SimpleNamespace

import psutil
import pytest

from dechaff.services.corpus.status import status
from dechaff.services.review import decisions
from dechaff.services.review.progress import outlook
from dechaff.services.view import cache
from dechaff.services.view.session import viewing

TEXTS = ["a one two three b", "c one two three d"]


@pytest.fixture
def names(make_corpus):
    return [make_corpus(TEXTS, name=name) for name in "abcd"]


def use(instance, names):
    for name in names:
        status(instance, name)
    return "".join(instance.views)


def test_the_least_recently_used_view_goes_and_comes_back_as_it_was(instance, names, monkeypatch):
    monkeypatch.setattr(cache, "MAX_VIEWS", 2)
    decisions.decide(instance, "b", "noise", text="one two three")
    before = status(instance, "b")
    assert use(instance, "abac") == "ac"
    assert status(instance, "b") == before


def test_few_large_views_stay(instance, names, monkeypatch):
    monkeypatch.setattr(cache, "LARGE_TOKENS", 10)
    monkeypatch.setattr(cache, "MAX_LARGE_VIEWS", 3)
    assert use(instance, names) == "bcd"


@pytest.mark.parametrize(("tokens", "kept"), [(25, "cd"), (5, "d")])
def test_views_stay_within_their_share_of_memory_but_the_latest_always(instance, names, monkeypatch, tokens, kept):
    total = tokens * cache.BYTES_PER_TOKEN / cache.MEMORY_SHARE
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=total))
    assert use(instance, names) == kept


def test_a_view_in_use_is_not_evicted(instance, names, monkeypatch):
    monkeypatch.setattr(cache, "MAX_VIEWS", 1)
    with viewing(instance, "a"):
        assert use(instance, "bcd") == "ad"


def test_an_evicted_view_is_freed_at_once(instance, names, monkeypatch, request):
    monkeypatch.setattr(cache, "MAX_VIEWS", 1)
    gc.disable()
    request.addfinalizer(gc.enable)
    decisions.decide(instance, "a", "noise", text="one two three")
    outlook(instance, "a")
    tokens = weakref.ref(instance.views["a"].text.tokens)
    use(instance, "b")
    assert tokens() is None


@pytest.mark.skipif(os.name != "posix", reason="counts descriptors")
def test_a_small_corpus_keeps_no_file_open(instance, names):
    before = psutil.Process().num_fds()
    use(instance, names)
    assert psutil.Process().num_fds() <= before
