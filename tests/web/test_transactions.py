import pytest
from sqlalchemy import Engine, event

PAGES = ["review", "queue", "search?text=one", "phrase?text=one", "documents", "document?id=d0", "history"]
PAGES += ["label", "predict", "reports", "studies", "export", "settings"]


@pytest.fixture
def begun():
    """The transactions that have begun."""
    connections = []

    def note(connection):
        connections.append(connection)

    event.listen(Engine, "begin", note)
    yield connections
    event.remove(Engine, "begin", note)


def test_a_request_takes_one_transaction_for_access_and_one_for_its_work(signed_in, make_corpus, begun):
    make_corpus(["a one two three b", "c one two three d", "e four five six", "f four five six"])
    admin, annotator = signed_in(admin=True), signed_in("bo")
    headers = {"X-CSRFToken": annotator.csrf(), "X-Reverts": "0"}
    item = annotator.post("/corpora/c/review/next", headers=headers).json["item"]

    def count(send, path, **more):
        begun.clear()
        assert send(path, **more).status_code < 300, path
        return len(begun)

    counts = {page: count(admin.get, f"/corpora/c/{page}") for page in PAGES}
    body = {"item": item, "action": "noise"}
    counts["decide"] = count(annotator.post, "/api/corpora/c/decisions", json=body, headers=headers)
    counts["next"] = count(annotator.post, "/corpora/c/review/next", headers=headers)
    assert (counts["decide"], counts["next"]) == (2, 2)
    assert {name: count for name, count in counts.items() if count > 3} == {}  # A page's tabs may take a third.
