import gc
import re
import weakref

from dechaff.services.corpus import admin, status
from dechaff.services.corpus.corpora import list_corpora
from dechaff.services.review import decisions
from dechaff.web.pages import corpora
from dechaff.web.params import current_page
from routes import routes

TEXTS = ["a one two three b", "c one two three d"]


def listed(answer):
    return re.findall("<h2><a .*?<bdi>(.*?)</bdi>", answer.text)


def test_a_long_list_comes_in_pages_and_can_be_searched(signed_in, make_corpus, instance, monkeypatch):
    monkeypatch.setattr(corpora, "current_page", lambda: current_page(2))
    for name in ("Mail 1", "news", "old mail"):
        make_corpus(TEXTS, name=name)
    client = signed_in()
    assert listed(client.get("/")) == list(instance.views) == ["Mail 1", "news"]
    assert listed(client.get("/?page=2")) == ["old mail"]
    assert listed(client.get("/?name=MAIL")) == ["Mail 1", "old mail"]
    assert "0 of 3 corpora" in client.get("/?name=none").text


def test_the_figures_need_no_view_until_the_corpus_changes(signed_in, make_corpus, instance):
    make_corpus(TEXTS)
    client = signed_in()
    client.get("/")
    instance.views.clear()
    assert "1 open item" in client.get("/").text and not instance.views
    decisions.decide(instance, "c", "noise", text="one two three")
    assert "0 open items" in client.get("/").text
    make_corpus(["e four five six f", "g four five six h"], ["x", "y"], first=2)
    assert all(part in client.get("/").text for part in ("1 open item", "4 documents", "2 labels"))


def test_a_corpus_deleted_while_the_list_is_made_is_left_out(make_corpus, instance):
    for name in "ab":
        make_corpus(TEXTS, name=name)
    both = list_corpora(instance)
    admin.delete_corpus(instance, "a")
    assert [corpus.name for corpus, _ in status.overviews(instance, both)] == ["b"]


def test_no_page_keeps_an_evicted_view_or_its_files(furnished, app, signed_in, instance):
    client = signed_in("zed", admin=True)
    for _, method, path in routes(app, ["static"]):
        if method == "GET":
            client.get(path, buffered=True)
    client.post("/api/corpora/c/next", json={}, headers={"X-CSRFToken": client.csrf()})
    view = weakref.ref(instance.views.pop("c"))
    gc.collect()
    assert view() is None
