import re

from dechaff.services.corpus.corpora import list_corpora
from dechaff.services.corpus.undo_import import preview_revert, revert_import
from dechaff.services.labelling.assign import give_label
from helpers import cleaned


def token_on(page):
    return re.search('name="token" value="(.*?)"', page.text)[1]


def test_the_page_asks_again_when_more_would_go_than_it_showed(signed_in, instance, make_corpus):
    make_corpus(["one"])
    make_corpus(["two"], first=1)
    client, path = signed_in(admin=True), "/corpora/c/settings/imports/2/undo"
    token = token_on(client.get(path))
    give_label(instance, "c", "d1", ["x"], asked="free")
    again = client.submit(path, token=token)
    assert again.status_code == 409 and "It removes 1 label" in again.text
    assert client.submit(path, token=token_on(again)).status_code == 303
    assert "Taking an import back" in client.get("/corpora/c/settings").text


def test_the_only_import_of_a_corpus_in_any_script_leads_back_to_the_form(signed_in, instance, make_corpus):
    name, client = make_corpus(["one"], name="हिन्दी"), signed_in(admin=True)
    path = f"/corpora/{name}/settings/imports/1/undo"
    page = client.get(path)
    assert "Take back and delete the corpus" in page.text
    assert client.submit(path, token=token_on(page)).location.startswith("/import?corpus=")
    assert list_corpora(instance) == []


def test_a_page_from_before_cannot_decide_on_the_tokens_that_took_its_place(signed_in, instance, make_corpus):
    make_corpus(["one two three"])
    make_corpus(["four five six"], first=1)
    client = signed_in()
    seen = re.search('data-reverts="(.*?)"', client.get("/corpora/c/documents").text)[1]
    revert_import(instance, "c", 1, preview_revert(instance, "c", 1).losses.token)
    headers = {"X-CSRFToken": client.csrf(), "X-Reverts": seen}
    answer = client.post("/api/corpora/c/decisions", json={"action": "noise", "start": 0, "stop": 2}, headers=headers)
    assert (answer.status_code, answer.json["reload"], cleaned(instance)) == (409, True, {"d1": "four five six"})


def test_an_import_that_was_just_taken_back_is_announced_until_the_next(signed_in, instance, make_corpus):
    make_corpus(["one"])
    make_corpus(["two"], first=1)
    revert_import(instance, "c", 2, preview_revert(instance, "c", 2).losses.token)
    client = signed_in(admin=True)
    assert 'role="status">Import 2 was taken back' in client.get("/corpora/c/settings").text
    make_corpus(["three"], first=2)
    assert 'class="muted">Import 2 was taken back' in client.get("/corpora/c/settings").text
