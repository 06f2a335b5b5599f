from helpers import cleaned
from mails import mails

API = "/api/corpora/c"


def test_search_and_decisions_take_a_match(instance, make_corpus, with_token):
    make_corpus(["Ticket AB-12 is open", "ab-12"])
    api, typed = with_token(), {"text": r"[A-Z]+-\d+", "match": "regex"}
    assert api.get(f"{API}/search", query_string=typed).json["total"] == 1
    assert api.post(f"{API}/decisions", json={"action": "noise", "extent": "line", **typed}).status_code == 201
    assert cleaned(instance) == {"d0": "Ticket ", "d1": "ab-12"}
    for bad in (
        {"text": "("},
        {"text": None},
        {"match": "glob"},
        {"start": 0, "stop": 1},
        {"match": "line", "text": " "},
    ):
        assert api.post(f"{API}/decisions", json={"action": "noise", **typed, **bad}).status_code == 400


def test_the_queue_names_a_pattern_with_how_far_it_reaches(make_corpus, signed_in, cli):
    make_corpus([mail for mail, _ in mails()], min_length=8)
    named = "Lines that hold only “--”, to the end of its text"
    assert named in signed_in().get("/corpora/c/queue").text
    assert named in cli("queue", "c", "--kind", "pattern").stdout
