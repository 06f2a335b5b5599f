import json
from collections import Counter

from dechaff.services import demo
from dechaff.services.corpus.corpora import get_corpus
from dechaff.services.corpus.findings import findings
from dechaff.services.review.queue import list_items


def test_the_example_is_seeded_marked_and_has_copies():
    documents = demo.documents()
    assert demo.documents() == documents
    assert all(document.columns["synthetic"] for document in documents)
    counts = Counter(document.text for document in documents).values()
    assert sorted(count for count in counts if count > 1) == sorted(demo.COPIES)


def test_it_opens_on_patterns_and_its_first_report_shows_a_group_leak(instance, cli):
    demo.set_up(instance)
    assert {finding.topic for finding in findings(instance, demo.CORPUS)} >= {"headers", "quotes", "endings", "copies"}
    assert [item.description for item in list_items(instance, demo.CORPUS, "gain", limit=2)[1]] == [
        "Headers (Name: value) that open a document",
        "Lines that start with “>”",
    ]
    report = json.loads(cli("train", demo.CORPUS, "--json").stdout)
    assert "on an unseen “critic” it falls" in report["finding"]
    assert report["groups"][0]["accuracy"] < report["conditions"]["imported"]["accuracy"] - 0.15


def test_an_example_from_an_earlier_release_is_left_as_it_is(instance, make_corpus):
    make_corpus(["another text"], name=demo.CORPUS)
    assert demo.set_up(instance) == demo.set_up(instance)
    assert get_corpus(instance, demo.CORPUS).size == 1
