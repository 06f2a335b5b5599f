from dechaff.services.review.policies import set_policy

API = "/api/corpora/c"


def test_a_program_takes_documents_and_labels_them(instance, make_corpus, with_token):
    make_corpus(["good one", "some text"], ["pos", None])
    ann, bob = with_token("ann"), with_token("bob")
    assert ann.post(f"{API}/labels/next").json == {"id": "d1", "text": "some text", "asked": "random"}
    waiting = bob.post(f"{API}/labels/next")
    assert (waiting.status_code, int(waiting.headers["Retry-After"]) > 0) == (204, True)
    body = {"document": "d1", "labels": ["neg"], "asked": "random", "key": "k"}
    first, again, late = (client.post(f"{API}/labels", json=body) for client in (ann, ann, bob))
    assert (first.status_code, again.status_code, again.json, late.status_code) == (201, 200, first.json, 409)
    assert ann.get(f"{API}/labels").json["labels"] == {"pos": 1, "neg": 1}
    assert ann.get(API).json["labels"] == {"pos": 1}
    for wrong in ({}, {"document": "d1"}, body | {"labels": "neg", "key": None}, body | {"asked": "x"}):
        assert ann.post(f"{API}/labels", json=wrong).status_code == 400
    assert ann.delete(f"{API}/decisions/{first.json['id']}").status_code == 204
    assert bob.post(f"{API}/labels/next").json["id"] == "d1"


def test_a_second_opinion_is_blind_and_a_conflict_shows_both_labels(instance, make_corpus, with_token):
    set_policy(instance, make_corpus(["some text"]), double_share=1)
    ann, bob = with_token("ann", admin=True), with_token("bob")
    ann.post(f"{API}/labels", json={"document": "d0", "labels": ["Zebra"], "asked": "random"})
    assert ann.post(f"{API}/labels/next").status_code == 204
    assert bob.post(f"{API}/labels/next").json == {"id": "d0", "text": "some text", "asked": "random"}
    for page in ("documents", "document?id=d0", "history"):
        marked = '<bdi class="badge">Zebra'
        assert [marked in client.get(f"/corpora/c/{page}").text for client in (ann, bob)] == [True, False]
    second = bob.post(f"{API}/labels", json={"document": "d0", "labels": ["Yak"], "asked": "random"}).json["id"]
    assert "Label Yak or label Zebra" in ann.get("/corpora/c/team").text
    ann.post(f"/corpora/c/team/conflicts/{second}/settle")
    assert ann.get(f"{API}/labels").json["labels"] == {"Yak": 1}


def test_the_review_page_does_not_offer_to_undo_a_label(make_corpus, with_token):
    make_corpus(["one two three a", "b one two three"])
    ann = with_token("ann")
    ann.post(f"{API}/labels", json={"document": "d0", "labels": ["x"]})
    assert ann.post("/corpora/c/review/next").json["last"] is None
