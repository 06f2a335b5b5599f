import json

import pytest

from dechaff.services.corpus.importing import import_files
from dechaff.services.jobs import jobs
from dechaff.services.jobs.worker import run_job
from dechaff.services.training import runs
from training_data import random_texts


@pytest.fixture(autouse=True)
def by_authors(instance, tmp_path):
    """Each author has one label, and a vocabulary of their own."""
    rows = [
        {"text": text, "label": "ab"[author % 2], "author": f"w{author}", "desk": f"d{at % 3}", "kind": author % 2}
        for author in range(8)
        for at, text in enumerate(random_texts(15, seed=author, length=12, words=60))
    ]
    (tmp_path / "in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    import_files(instance, "c", [tmp_path / "in.jsonl"])


def worked(instance):
    run_job(instance, jobs.latest_job(instance, "train", "c"))
    return jobs.latest_job(instance, "train", "c")


def test_the_author_is_held_out_unasked(instance):
    report = runs.train(instance, "c").report
    (held,) = report.groups
    assert (held.column, held.chosen, report.restating_columns) == ("author", False, ["kind"])
    assert held.accuracy < 0.7 < 0.9 < held.random_score


def test_the_command_takes_a_column(cli):
    assert [
        held["column"] for held in json.loads(cli("train", "c", "--group-column", "desk", "--json").stdout)["groups"]
    ] == ["desk"]


def test_the_api_takes_a_column_among_its_options(instance, with_token):
    client = with_token(admin=True)
    assert client.post("/api/corpora/c/runs", json={"options": {"group_column": 3}}).status_code == 400
    assert client.post("/api/corpora/c/runs", json={"options": {"group_column": "desk"}}).status_code == 202
    report = client.get(f"/api/corpora/c/runs/{worked(instance).result['run']}").json
    assert [(held["column"], held["chosen"]) for held in report["groups"]] == [("desk", True)]


def test_the_page_says_why_a_column_is_refused_and_keeps_it(instance, signed_in):
    client = signed_in(admin=True)
    client.submit("/corpora/c/reports", group_column=" kind ")
    assert worked(instance).state == "failed"
    page = client.get("/corpora/c/reports").text
    assert "only restates the label" in page
    assert 'value="kind"' in page


def test_the_page_describes_each_model_in_words(signed_in):
    assert ">svm: A linear SVM with hinge loss.<" in signed_in(admin=True).get("/corpora/c/reports").text
