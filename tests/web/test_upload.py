import json
import os
from io import BytesIO

import pytest

from dechaff.services import jobs, uploads


@pytest.fixture
def admin(with_token):
    return with_token(admin=True)


@pytest.fixture
def urls(admin):
    return admin.post("/import/uploads", json={"corpus": "c"}).json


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


def test_mistakes_in_the_form_are_refused_before_the_upload(admin):
    for mistake in ({"corpus": "a/b"}, {"corpus": ""}, {"min_length": "-1"}, {"min_count": 1}, {"tokenizer": "x"}):
        assert admin.post("/import/uploads", json={"corpus": "c"} | mistake).status_code == 400, mistake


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
