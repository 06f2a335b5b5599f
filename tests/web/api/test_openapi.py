import io
import re

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from dechaff.paths import ROOT
from populated_instance import DOCUMENT, FOOTERS, work

C = "/api/corpora/{corpus}"

pytestmark = pytest.mark.usefixtures("furnished")


@pytest.fixture
def client(with_token):
    return with_token(admin=True)


@pytest.fixture
def described(client):
    return client.get("/api/openapi.json").json


def calls(described):
    return {(method.upper(), path) for path, operations in described["paths"].items() for method in operations}


def test_it_is_valid_and_has_the_calls_of_the_server_and_of_the_manual(app, described):
    validate(described)
    rules = [rule for rule in app.url_map.iter_rules() if rule.rule.startswith(("/api/", "/health"))]
    served = {(method, rule.rule) for rule in rules for method in rule.methods - {"HEAD", "OPTIONS"}}
    assert calls(described) == {(method, re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", path)) for method, path in served}
    manual = (ROOT / "docs" / "api.md").read_text("utf-8")
    for method, path in calls(described):
        written = f"{method} {re.sub('{.*?}', 'ID', path.removeprefix(C))}".strip()
        assert re.search(f"`{re.escape(written)}[`?]", manual), written


def test_real_requests_and_answers_fit_it(client, described, instance, make_corpus):
    for name, schema in described["components"]["schemas"].items():
        # So that a field which is not described fails too.
        schema["additionalProperties"] = name in ("Report", "Condition", "HeldOut")
    made = set()

    def fits(value, part):
        schema = part["content"]["application/json"]["schema"]
        Draft202012Validator(schema | {"components": described["components"]}).validate(value)

    def call(method, path, json=None, query=None, data=None, status=None, **words):
        operation = described["paths"][path][method.lower()]
        assert set(query or ()) <= {parameter["name"] for parameter in operation["parameters"]}
        if json is not None:
            fits(json, operation["requestBody"])
        address = path.format(**{"corpus": "c"} | words)
        with client.open(address, method=method, json=json, query_string=query, data=data) as answer:
            assert answer.status_code == status if status else answer.status_code < 300, answer.text
            part = operation["responses"].get(str(answer.status_code), described["components"]["responses"]["Error"])
            assert bool(answer.data) == ("content" in part)
            if "application/json" in part.get("content", ()):
                fits(answer.json, part)
            made.add((method, path))
            return answer.json

    for path in ("/health", "/api/openapi.json", "/api/corpora", C, f"{C}/labels", f"{C}/suspects", f"{C}/model"):
        call("GET", path)
    assert call("GET", f"{C}/findings")
    call("GET", f"{C}/model.zip", query={"run": 2})
    call("GET", f"{C}/search", query={"text": FOOTERS[0], "limit": 3})
    for corpus in ("site", "c"):
        for item in call("GET", f"{C}/items", query={"order": "gain", "limit": 5}, corpus=corpus)["items"]:
            call("GET", C + "/items/{item_id}/context", item_id=item["id"], corpus=corpus)
    call("POST", f"{C}/keep-one-of-each", {"key": "copies"})
    make_corpus(["rain is due", "Rain is due!"], name="split", folds=["train", "test"])
    assert call("GET", f"{C}/overlap", corpus="split")["pairs"]
    call("POST", f"{C}/remove-overlap", {"at_most": 1, "explain": True}, corpus="split", status=201)
    item = call("POST", f"{C}/next", {"order": "frequent", "kind": "passage", "fresh": True})["id"]
    call("POST", f"{C}/next", {"kind": "region"}, status=204)
    found = call("GET", C + "/items/{item_id}/occurrences", query={"offset": 1}, item_id=item)["occurrences"]
    for status in (201, 200):
        decision = call("POST", f"{C}/decisions", {"item": item, "action": "noise", "key": "k"}, status=status)["id"]
    call("POST", C + "/decisions/{decision_id}/spare", {"document": found[0]["document"]}, decision_id=decision)
    call("DELETE", C + "/decisions/{decision_id}", decision_id=decision)
    call("POST", C + "/decisions/{decision_id}/redo", decision_id=decision)
    assert call("POST", f"{C}/decisions", {"text": FOOTERS[3], "action": "keep-one"}, status=409)["confirm"]
    call("GET", C, corpus="absent", status=404)

    question = call("POST", f"{C}/labels/next", {"fresh": True}, status=200)
    call("POST", f"{C}/labels", {"document": question["id"], "labels": ["new"], "asked": question["asked"]})
    call("GET", f"{C}/decisions")
    call("POST", f"{C}/suspects/next", {"skip": [DOCUMENT]}, status=200)
    call("POST", f"{C}/predict", {"texts": ["apple pear", ""], "explain": True, "shares": True, "min_confidence": 0.5})
    call("POST", f"{C}/predict", {"texts": ["saw"]})

    batch = call("POST", f"{C}/batches", data={"file": (io.BytesIO(b"apple"), "a.txt")})["job"]
    retrain = call("POST", f"{C}/runs", {"model": "naive-bayes", "options": {"min_df": 2}}, status=202)["job"]
    work(instance)
    call("GET", C + "/batches/{job_id}", job_id=batch)
    run = call("GET", "/api/jobs/{job_id}", job_id=retrain)["result"]["run"]
    assert call("GET", f"{C}/runs")[0]["id"] == run
    assert call("GET", C + "/runs/{run_id}", run_id=run) == client.get(f"/corpora/c/reports/{run}.json").json
    call("DELETE", "/api/jobs/{job_id}", job_id=retrain)
    call("POST", f"{C}/suspects")
    renames = {"renames": {"new": None}}
    seen = call("POST", f"{C}/labels/rename/preview", renames)["renamed"]
    for key, status in (("r", 201), ("r", 200), ("other", 409)):
        call("POST", f"{C}/labels/rename", renames | {"renamed": seen, "key": key}, status=status)
    assert call("GET", f"{C}/decisions")["decisions"][-1]["renames"] == {"new": None}
    assert made == calls(described)


def test_a_retrain_that_cannot_be_is_refused(client):
    for body in ({"model": "x"}, {"model": 1}, {"options": [1]}, {"options": {"x": 1}}, {"options": {"cost": [1]}}):
        assert client.post("/api/corpora/c/runs", json=body).status_code == 400
