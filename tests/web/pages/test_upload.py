import json
import os
from io import BytesIO

import pytest

from dechaff.services.corpus import uploads
from dechaff.services.corpus.admin import tidy
from dechaff.services.corpus.importing import import_files
from dechaff.services.jobs import jobs


@pytest.fixture
def admin(with_token):
    return with_token(admin=True)


@pytest.fixture
def urls(admin):
    return admin.post("/import/uploads").json


def send(admin, urls, *names, content=b"text"):
    files = [(BytesIO(content), "file") for _ in names]
    return admin.post(urls["files"], data={"names": json.dumps(names), "files": files})


def stored(instance):
    files = (instance.folder / "uploads").rglob("*")
    return {"/".join(path.relative_to(instance.folder).parts[2:]) for path in files if path.is_file()}


def test_names_are_kept_and_the_job_carries_the_choices(admin, urls, instance):
    names = ["почта/спам/статья.txt", "почта/日本語/50% off.txt"]
    assert send(admin, urls, *names, content=b"x" * 3 * 2**20).status_code == 204
    assert stored(instance) == set(names)
    choices = {"corpus": "c", "min_length": "3", "min_count": "", "text_column": "body"}
    started = admin.post(urls["start"], json=choices).json
    assert admin.post(urls["start"], json=choices).json == started
    (job,) = jobs.unfinished_jobs(instance)
    assert job.arguments["settings"] == {"tokenizer": None, "min_length": 3, "min_count": None}
    assert job.arguments["options"]["text_column"] == "body"
    assert send(admin, urls, "late.txt").status_code == admin.delete(urls["files"]).status_code == 409
    assert admin.delete(started["job"]).status_code == 204
    shown = admin.get(started["job"]).json
    assert (shown["state"], "arguments" in shown) == ("cancelled", False)


def test_a_name_that_leaves_the_upload_or_cannot_be_stored_is_refused(admin, urls, instance, tmp_path):
    outside = tmp_path / "outside.txt"
    for name in ["../x", "a/../../x", str(outside), "", ".", "a//b", "a\0b", "x" * 300, "a/" * 99 + "b", 7]:
        assert send(admin, urls, name).status_code == 400, name
    assert stored(instance) == set() and not outside.exists()


def test_a_file_never_replaces_another(admin, urls):
    assert [send(admin, urls, name).status_code for name in ("a/b", "a/b", "a", "a/b/c")] == [204, 400, 400, 400]


def test_a_mistake_in_the_form_is_refused_and_the_files_stay(admin, urls):
    send(admin, urls, "a.txt")
    for mistake in ({"corpus": "a/b"}, {"corpus": ""}, {"min_length": "-1"}, {"min_count": 1}, {"tokenizer": "x"}):
        assert admin.post(urls["start"], json={"corpus": "c"} | mistake).status_code == 400, mistake
    assert admin.post(urls["start"], json={"corpus": "c"}).status_code == 202


def test_the_upload_of_a_cancelled_or_interrupted_job_is_deleted(admin, instance):
    first, second = (admin.post("/import/uploads").json for _ in range(2))
    send(admin, first, "cancelled.txt")
    send(admin, second, "interrupted.txt")
    started = [admin.post(urls["start"], json={"corpus": "c"}).json for urls in (first, second)]
    admin.delete(started[0]["job"])
    tidy(instance)
    assert stored(instance) == {"interrupted.txt"}
    jobs.advance(instance, jobs.unfinished_jobs(instance)[0].id, state="running")
    jobs.interrupt_running(instance)
    tidy(instance)
    assert stored(instance) == set()


def test_the_preview_follows_the_choices(admin, urls):
    rows = "".join(f"{n};café number {n} is open;{'ab'[n % 2]}\n" for n in range(50))
    send(admin, urls, "t.csv", content=f"My export\nid;body;kind\n{rows}".encode())
    shown = admin.post(urls["preview"]).json
    assert shown["roles"] == {"text": "body", "label": "kind", "id": "id", "fold": None, "verdict": None}
    assert (len(shown["rows"]), shown["rows"][0]) == (5, ["0", "café number 0 is open", "a"])
    assert shown["encodings"] == ["utf-8"] and "café" in shown["notes"][0] and "My export" in shown["notes"][1]
    shown = admin.post(urls["preview"], json={"id_column": "", "label_column": "", "encoding": "cp1252"}).json
    assert shown["rows"][0] == ["t.csv:1", "cafÃ© number 0 is open", "0", "a"]
    assert "nope" in admin.post(urls["preview"], json={"text_column": "nope"}).json["refusal"]


def test_the_preview_says_that_the_corpus_has_the_file(admin, urls, instance):
    send(admin, urls, "t.csv", content=b"text,label\nhello,a\n")
    import_files(instance, "c", list((instance.folder / "uploads").glob("*/t.csv")))
    shown = admin.post(urls["preview"], json={"corpus": "c"}).json
    assert shown["rows"] == [] and "imported before" in " ".join(shown["notes"])
    assert len(admin.post(urls["preview"], json={"corpus": "other"}).json["rows"]) == 1


def test_a_preview_that_takes_too_long_is_no_refusal(admin, urls, monkeypatch):
    monkeypatch.setattr("dechaff.formats.preview.SECONDS", -1)
    send(admin, urls, "a.txt")
    shown = admin.post(urls["preview"]).json
    assert shown["refusal"] is None and "too long" in shown["notes"][0]


def test_an_empty_or_discarded_upload_starts_no_job(admin, urls):
    assert admin.post(urls["start"], json={"corpus": "c"}).status_code == 400
    admin.delete(urls["files"])
    assert admin.post(urls["start"], json={"corpus": "c"}).status_code == 404


def test_only_abandoned_uploads_are_cleared_away(instance):
    abandoned, queued, recent = (uploads.begin(instance) for _ in range(3))
    jobs.enqueue(instance, "import", "c", {"upload": queued}, None)
    for upload in (abandoned, queued):
        os.utime(instance.folder / "uploads" / upload, (0, 0))
    new = uploads.begin(instance)
    assert {path.name for path in (instance.folder / "uploads").iterdir()} == {queued, recent, new}
