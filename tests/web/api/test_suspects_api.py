import json

import pytest

from dechaff.services.jobs import jobs, worker
from dechaff.services.labelling.assign import give_label
from dechaff.services.review.decisions import decide
from dechaff.services.review.undo import undo
from suspects_data import CUES, plain_corpus

BASE = "/api/corpora/c"


def work(instance):
    (job,) = jobs.unfinished_jobs(instance)
    worker.run_job(instance, job)


def test_two_people_review_and_a_verdict_holds_until_it_is_undone(instance, make_corpus, with_token):
    texts, labels, true = plain_corpus()
    make_corpus([f"Sent from my phone 😀 {text}" for text in texts], labels)
    decide(instance, "c", "noise", text="Sent from my phone")
    ada, bob = with_token(), with_token("bob")
    assert ada.get(f"{BASE}/suspects").json["suspects"] is None
    waiting = ada.post(f"{BASE}/suspects/next")
    assert (waiting.status_code, waiting.headers["Retry-After"]) == (204, "1")
    work(instance)

    first, second = (client.post(f"{BASE}/suspects/next").json for client in (ada, bob))
    at = int(first["id"][1:])
    assert first["id"] != second["id"] and ada.post(f"{BASE}/suspects/next").json == first
    assert (first["text"], first["label"], first["suggested"]) == (f"😀 {texts[at]}", labels[at], true[at])
    assert set(CUES[true[at]]) & {word for a, b in first["marks"] for word in first["text"][a:b].split()}

    def verdict(client, one, label):
        return client.post(f"{BASE}/labels", json={"document": one["id"], "labels": [label], "asked": "suspect"}).json

    def listed():
        return {one["id"] for one in ada.get(f"{BASE}/suspects").json["suspects"]}

    verdict(ada, first, first["suggested"])
    confirmed = verdict(bob, second, second["label"])
    (third,) = listed()
    assert ada.get(f"{BASE}/suspects").json["decisions_since"] == 2
    assert ada.post(f"{BASE}/suspects/next", json={"skip": [third]}).status_code == 204
    assert ada.post(f"{BASE}/suspects/next", json={"skip": "d1"}).status_code == 400
    assert ada.post(f"{BASE}/suspects").status_code == 202
    work(instance)
    assert (listed(), ada.get(f"{BASE}/suspects").json["decisions_since"]) == ({third}, 0)
    bob.delete(f"{BASE}/decisions/{confirmed['id']}")
    assert listed() == {third, second["id"]}


def test_a_refusal_is_shown_and_not_tried_again_unasked(instance, make_corpus, with_token):
    make_corpus(["one", "two"])
    client = with_token()
    client.post(f"{BASE}/suspects/next")
    work(instance)
    assert "Retry-After" not in client.post(f"{BASE}/suspects/next").headers
    assert "No document has a label" in client.get(f"{BASE}/suspects").json["job"]["message"]


def test_the_command_needs_no_earlier_run_and_serves_the_page(make_corpus, cli, with_token):
    texts, labels, true = plain_corpus(wrong=[4])
    make_corpus(texts, labels)
    first, *rest = json.loads(cli("suspects", "c", "--limit", 9, "--json").stdout)
    assert (first["id"], first["label"], first["suggested"], len(rest)) == ("d4", labels[4], true[4], 8)
    assert with_token().get(f"{BASE}/suspects").json["suspects"] == [first]


def test_suspects_are_found_once_there_are_labels_and_again_when_they_change(instance, make_corpus, with_token):
    texts, labels, true = plain_corpus(wrong=[4])
    make_corpus(texts)
    client = with_token()

    def next_suspect():
        assert client.post(f"{BASE}/suspects/next").headers["Retry-After"] == "1"
        work(instance)
        return client.post(f"{BASE}/suspects/next").json

    assert next_suspect() is None
    for at, label in enumerate(labels):
        give_label(instance, "c", f"d{at}", [label], asked="free")
    assert next_suspect()["suggested"] == true[4]
    for at in range(7, 90, 3):
        give_label(instance, "c", f"d{at}", ["renamed"], asked="free")
    give_label(instance, "c", "d1", ["renamed"], asked="free")
    assert next_suspect()["suggested"] == "renamed"


@pytest.mark.parametrize("imported", [True, False])
@pytest.mark.parametrize("asked", ["free", "suspect"])
def test_confirming_does_not_overwrite_a_colleagues_newer_label(instance, make_corpus, with_token, imported, asked):
    make_corpus(["one", "two"], ["a" if imported else None, "b"])
    ada, bob = with_token(), with_token("bob")
    if not imported:
        give_label(instance, "c", "d0", ["a"], asked="random")
    give_label(instance, "c", "d0", ["b"], asked=asked, user_id=bob.user.id)
    refused = ada.post(f"{BASE}/labels", json={"document": "d0", "labels": ["a"], "asked": "suspect"})
    assert (refused.status_code, refused.json["error"]) == (409, "d0 has been labelled meanwhile.")


@pytest.mark.parametrize("asked", ["free", "suspect"])
def test_an_answer_is_refused_if_the_labels_are_not_those_that_were_seen(instance, make_corpus, with_token, asked):
    make_corpus(["one", "two"], [None, "b"])
    undo(instance, "c", give_label(instance, "c", "d0", ["a"], asked="free").id)
    give_label(instance, "c", "d0", ["b"], asked="free")
    client, body = with_token(), {"document": "d0", "labels": ["a"], "asked": asked}
    assert [client.post(f"{BASE}/labels", json=body | {"was": [was]}).status_code for was in "ab"] == [409, 201]
