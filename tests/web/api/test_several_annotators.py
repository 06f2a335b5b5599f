"""People working at the same time, on the real server."""

import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from urllib.request import Request, urlopen

import pytest

from dechaff.formats.options import ReadOptions
from dechaff.services.accounts import users
from dechaff.services.corpus import uploads
from dechaff.services.corpus.corpora import Settings
from dechaff.services.jobs import jobs


def word(number):
    return "".join("bcdfghjklm"[int(digit)] for digit in str(number))


def texts(items):
    """Two documents for each item."""
    return [f"{side}{w} a{w} e{w} i{w} {w}{side}" for w in map(word, range(items)) for side in "xy"]


@pytest.fixture
def person(instance, server):
    def make(name):
        token = users.new_token(instance, users.add_user(instance, name))

        def call(path, body=None):
            data = None if body is None else json.dumps(body).encode()
            request = Request(f"{server.url}/api/corpora/c{path}", data, {"Authorization": f"Bearer {token}"})
            with urlopen(request, timeout=60) as answer:
                return answer.status, json.loads(answer.read() or "null")

        return call

    return make


def wait_while(instance, job, *states):
    deadline = time.monotonic() + 180
    while (job := jobs.get_job(instance, job.id)).state in states and time.monotonic() < deadline:
        time.sleep(0.02)
    return job


def test_three_people_ask_at_once_for_two_items(make_corpus, person):
    make_corpus(texts(2))
    with ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(lambda call: call("/next", {}), [person(name) for name in "abc"]))
    assert sorted(status for status, _ in answers) == [200, 200, 204]
    assert len({item["id"] for _, item in answers if item}) == 2


def test_one_decision_sent_twice_at_once_is_one_row(make_corpus, person):
    make_corpus(texts(2))
    call = person("ada")
    body = {"item": call("/next", {})[1]["id"], "action": "noise", "key": "k"}
    with ThreadPoolExecutor(2) as pool:
        assert sorted(status for status, _ in pool.map(call, ["/decisions"] * 2, [body] * 2)) == [200, 201]
    assert call("/decisions")[1]["total"] == 1


def start_import(instance):
    chance, words = random.Random(0), [f"vocable{word(number)}" for number in range(5000)]
    rows = "".join(json.dumps({"text": " ".join(chance.choices(words, k=1000))}) + "\n" for _ in range(2600))
    assert len(rows) > 30e6
    upload = uploads.begin(instance)
    uploads.save(instance, upload, [("more.jsonl", BytesIO(rows.encode()))])
    return uploads.start_import(instance, upload, "c", Settings(), ReadOptions(), None)


def start_retrain(instance):
    return jobs.enqueue(instance, "train", "c", {}, None)


@pytest.mark.parametrize("start", [start_import, start_retrain])
def test_four_people_decide_during_a_job(instance, make_corpus, person, start):
    make_corpus(texts(220), labels=["p", "q"] * 220)
    people = [person(name) for name in "abcd"]
    job = wait_while(instance, start(instance), "waiting")

    def review(call):
        statuses = []
        for turn in range(50):
            statuses.append(call("/decisions", {"item": call("/next", {})[1]["id"], "action": "noise"})[0])
            # Keep pace with the job, so that decisions fall in all of its stages.
            while (now := jobs.get_job(instance, job.id)).state == "running" and now.progress < (turn - 10) / 40:
                time.sleep(0.05)
        return statuses

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(review, people)) == [[201] * 50] * 4
    ended = wait_while(instance, job, "running")
    assert ended.state == "done", ended.message
    stored = people[0]("/decisions?limit=500")[1]
    assert stored["total"] == len({decision["text"] for decision in stored["decisions"]}) == 200
    assert people[0]("")[1]["tokens_removed"] == 200 * 6
