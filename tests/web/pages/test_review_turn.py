"""The one request of a turn."""

import pytest

from dechaff.errors import StorageError
from dechaff.services.corpus.status import status
from dechaff.web.pages import review


@pytest.fixture
def post(signed_in, make_corpus):
    make_corpus(
        ["a one two three four b", "c one two three four d", "e two three four", "f five six ten", "five six ten"]
    )
    client = signed_in()
    headers = {"X-CSRFToken": client.csrf()}
    return lambda path, **body: client.post(
        f"/corpora/c/review/{path}", json={"kind": "passage"} | body, headers=headers
    )


def test_the_card_that_comes_with_a_receipt_has_taken_the_decision_in(instance, post):
    first = post("next").json["item"]
    answer = post("decisions", item=first, action="noise", key="k", order="frequent")
    card = answer.json["next"]
    assert answer.status_code == 201 and card["last"]["id"] == answer.json["id"]
    assert "cuts 3 tokens" in card["html"]  # Before the decision, it would have cut nine.
    again = post("decisions", item=first, action="noise", key="k", order="frequent")
    assert (again.status_code, again.json["next"], status(instance, "c").decisions) == (200, card, 1)


def test_a_decision_stands_if_the_next_card_cannot_be_made(instance, post, monkeypatch):
    def fail(*_, **__):
        raise StorageError("The disk is full.")

    item = post("next").json["item"]
    monkeypatch.setattr(review, "next_stage", fail)
    answer = post("decisions", item=item, action="noise")
    assert (answer.status_code, "next" in answer.json, status(instance, "c").tokens_removed) == (201, False, 8)
