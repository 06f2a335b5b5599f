import time

import pytest

API = "/api/corpora/c"
TEXTS = ["😀😀 click here now A", "B click here now", "p all rights are reserved q", "r all rights are reserved s"]


@pytest.fixture
def api(make_corpus, with_token):
    make_corpus(TEXTS, labels=list("xyxy"))
    return with_token()


def test_status_and_the_list_of_corpora(api):
    assert [(corpus["name"], corpus["documents"]) for corpus in api.get("/api/corpora").json] == [("c", 4)]
    expected = {"documents": 4, "documents_removed": 0, "labels": {"x": 2, "y": 2}, "open_items": 2, "decisions": 0}
    assert api.get(API).json.items() >= expected.items()


def test_an_item_is_leased_decided_undone_and_redone(api):
    item = api.post(f"{API}/next").json
    assert (item["text"], item["length"], item["occurrences"]) == ("all rights are reserved", 4, 2)
    assert api.post(f"{API}/next", json={"order": "frequent"}).json == item
    assert api.get(f"{API}/items/{item['id']}/context").json["effects"]["noise"]["tokens"] == 8
    decision = api.post(f"{API}/decisions", json={"item": str(item["id"]), "action": "noise"}).json["id"]
    assert api.get(API).json["tokens_removed"] == 8
    assert api.delete(f"{API}/decisions/{decision}").status_code == 204
    expected = {"id": decision, "action": "noise", "text": item["text"], "user": "ada", "active": False}
    assert api.get(f"{API}/decisions").json["decisions"][0].items() >= expected.items()
    assert api.post(f"{API}/decisions/{decision}/redo").status_code == 204
    assert api.get(API).json["tokens_removed"] == 8


def test_occurrences_count_code_points_and_come_in_pages(api):
    api.post(f"{API}/decisions", json={"item": api.post(f"{API}/next").json["id"], "action": "ignore"})
    path = f"{API}/items/{api.post(f'{API}/next').json['id']}/occurrences"
    found = api.get(path).json["occurrences"]
    assert [(one["start"], one["end"]) for one in found] == [(3, 17), (2, 16)]
    assert api.get(path + "?limit=1&offset=1").json == {"total": 2, "occurrences": found[1:]}
    assert api.get(f"{path}?offset={2**63 - 1}").json == {"total": 2, "occurrences": []}


def test_a_decision_sent_twice_counts_once_and_a_rival_is_refused(api, with_token):
    body = {"item": api.post(f"{API}/next").json["id"], "action": "noise", "key": "k"}
    first, second = (api.post(f"{API}/decisions", json=body) for _ in range(2))
    assert (first.status_code, second.status_code, second.json) == (201, 200, first.json)
    assert with_token("bo").post(f"{API}/decisions", json=body).status_code == 409
    assert api.get(f"{API}/decisions").json["total"] == 1


def test_keeping_one_of_unlike_documents_asks_for_a_second_yes(api):
    body = {"item": api.post(f"{API}/next").json["id"], "action": "keep-one"}
    asked = api.post(f"{API}/decisions", json=body)
    assert (asked.status_code, asked.json["confirm"]) == (409, True)
    assert api.post(f"{API}/decisions", json=body | {"confirm": "no"}).status_code == 400
    assert api.post(f"{API}/decisions", json=body | {"confirm": True}).status_code == 201


def test_an_abandoned_item_goes_to_whoever_waits_once_its_lease_lapses(api, with_token, monkeypatch):
    leaver, waiter = with_token("bo"), with_token("cy")
    mine, abandoned = api.post(f"{API}/next").json, leaver.post(f"{API}/next").json
    assert 290 < int(waiter.post(f"{API}/next").headers["Retry-After"]) <= 300
    api.post(f"{API}/decisions", json={"item": mine["id"], "action": "noise"})
    later = time.time() + 301
    monkeypatch.setattr(time, "time", lambda: later)
    assert waiter.post(f"{API}/next").json == abandoned
    waiter.post(f"{API}/decisions", json={"item": abandoned["id"], "action": "noise"})
    done = waiter.post(f"{API}/next")
    assert (done.status_code, "Retry-After" in done.headers) == (204, False)


def test_bad_requests_are_refused_in_json_and_change_nothing(api):
    item = api.post(f"{API}/next").json["id"]
    odd = [-1, 1.5, 2**63, 1e30, "9" * 5000, [], {}, [1]]
    good = {"item": item, "action": "noise"}
    answers = [api.post(f"{API}/decisions", json=good | {name: v}) for name in ("item", "action") for v in odd]
    answers += [api.post(f"{API}/decisions", json=good | {"item": v}) for v in (None, True, 0, 2**63 - 1, "²")]
    answers += [api.post(f"{API}/decisions", json=good | {"key": v}) for v in ([], 1, "k" * 5 * 10**6)]
    answers += [api.post(f"{API}/next", json={name: v}) for name in ("order", "fresh", "prefer") for v in odd]
    bodies = [b"{", b"[]", b"null", b"\xff", b"[" * 10**5, b'{"order": "\\ud800"}']
    answers += [api.post(f"{API}/{call}", data=body) for call in ("next", "decisions") for body in bodies]
    answers += [api.get(f"{API}/decisions", query_string={name: v}) for name in ("limit", "offset") for v in odd[:5]]
    for number in (0, -1, 2**63 - 1, 2**63, "9" * 5000):
        answers += [api.get(f"{API}/items/{number}/context"), api.delete(f"{API}/decisions/{number}")]
    answers += [api.get("/api/corpora/none"), api.get("/api/corpora/%00"), api.put(API)]
    for answer in answers:
        assert 400 <= answer.status_code < 500 and answer.json["error"], answer.request.url[:200]
    assert api.get(API).json["decisions"] == 0


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({}, "Send 'action', which must be text."),
        ({"action": "noise", "item": -1}, "'item' must be a whole number from 0 to 9,223,372,036,854,775,807."),
        ({"action": "noise", "items": [None]}, "'items' must be a list in which each is a whole number from 0 to "),
        ({"action": "noise", "text": 1}, "'text' must be text."),
        ({"action": "noise", "confirm": "no"}, "'confirm' must be true or false."),
        ({"action": "noise", "text": "click", "extent": "page"}, "There is no extent 'page'. Choose one of: passage"),
    ],
)
def test_a_refusal_names_the_field_and_what_it_takes(api, body, message):
    assert api.post(f"{API}/decisions", json=body).json["error"].startswith(message)


def test_ids_may_be_strings_and_null_or_empty_fields_count_as_left_out(api):
    ids = [str(item["id"]) for item in api.get(f"{API}/items?kind=&limit=").json["items"]]
    body = {"action": "ignore", "items": ids, "item": None, "extent": "", "confirm": None, "unknown": 1}
    assert api.post(f"{API}/decisions", json=body).status_code == 201
    assert api.get(API).json["decisions"] == 2
