from io import BytesIO

from dechaff.model import io
from dechaff.services.jobs import jobs
from dechaff.services.jobs.worker import run_job
from dechaff.services.training.runs import train
from reviews import reviews
from several_texts import import_records

API = "/api/corpora/c"


def test_texts_are_labelled_explained_and_refused_when_they_are_not_texts(instance, make_corpus, with_token):
    make_corpus(*reviews())
    client = with_token()
    assert "Retrain first" in client.post(f"{API}/predict", json={"texts": ["a"]}).json["error"]
    run = train(instance, "c")
    answer = client.post(f"{API}/predict", json={"texts": ["😀 superb", ""], "explain": True, "shares": True}).json
    first, second = answer["predictions"]
    assert (first["label"], first["words"][0]["spans"], second["abstained"]) == ("good", [[2, 8]], "no known words")
    assert answer["run"] == client.get(f"{API}/model").json["run"] == run.id and len(answer["shares"]) == 2
    for body in ({}, {"texts": "a"}, {"texts": [1]}, {"texts": [], "min_confidence": 2}, {"texts": [""] * 10_001}, []):
        assert client.post(f"{API}/predict", json=body).status_code == 400


def test_an_admin_sends_a_file_and_downloads_its_predictions_and_the_model(instance, make_corpus, with_token):
    make_corpus(*reviews())
    train(instance, "c")
    client = with_token(admin=True)
    assert client.post(f"{API}/batches").status_code == 400
    sent = client.post(f"{API}/batches", data={"file": (BytesIO(b"superb"), "a.txt"), "format": "jsonl"})
    assert sent.status_code == 202 and client.get(f"{API}/batches/{sent.json['job']}").status_code == 404
    run_job(instance, jobs.get_job(instance, sent.json["job"]))
    assert client.get(sent.location).json["result"]["documents"] == 1
    with client.get(f"{API}/batches/{sent.json['job']}") as answer:
        assert b'"label":"good"' in answer.data and answer.headers["Cache-Control"] == "no-store"
    assert io.load(BytesIO(client.get(f"{API}/model.zip").data)).classes == ["bad", "good"]


def test_a_model_of_one_field_is_trained_and_given_records(instance, with_token):
    texts, labels = reviews()
    import_records(instance, [{"title": "superb", "body": text} for text in texts], labels)
    client = with_token(admin=True)
    assert "body" in client.post(f"{API}/runs", json={"options": {"fields": ["text"]}}).json["error"]
    job = client.post(f"{API}/runs", json={"options": {"fields": ["body"]}}).json["job"]
    run_job(instance, jobs.get_job(instance, job))
    records = [{"title": "a", "body": "superb"}, [["body", "superb"], ["body", ""]], {"title": "superb", "body": ""}]
    answer = client.post(f"{API}/predict", json={"texts": records}).json
    assert [each["label"] for each in answer["predictions"]] == ["good", "good", None]
