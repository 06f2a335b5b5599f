"""A request may name a file or an address, and the server takes the name for text."""

import io
import json
import os
import select
import socket
import stat
import tarfile
import zipfile

import pytest

from dechaff.services.jobs import jobs
from dechaff.services.jobs.worker import run_job
from populated_instance import ADMIN
from routes import routes

CONTENT = "canary"
FIELDS = "corpus text id word document encoding delimiter encoder model lexicon rules file files path url name positive"
FIELDS += " negative format text_column label_column tokenizer next scheduler"

pytestmark = pytest.mark.usefixtures("furnished")


@pytest.fixture
def path(tmp_path):
    """A file that must stay unread. Where the system keeps access times, they show a read by any library."""
    path = tmp_path / "private.csv"
    path.write_text(f"text,label\n{CONTENT},a\n")
    os.utime(path, (1, path.stat().st_mtime))
    yield str(path)
    assert path.stat().st_atime == 1


@pytest.fixture
def url():
    """An address that nobody must connect to."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/private.csv"
        assert select.select([listener], [], [], 0)[0] == []


@pytest.fixture
def admin(with_token):
    return with_token(f"{ADMIN}2", admin=True)


def finish_jobs(instance, client):
    for job in jobs.unfinished_jobs(instance):
        run_job(instance, job)
        assert CONTENT not in client.get(f"/api/jobs/{job.id}").text


def test_no_field_of_any_route_is_opened(app, admin, instance, path, url):
    for value in (path, url):
        fields = dict.fromkeys(FIELDS.split(), value) | {"texts": [value]}
        for _, method, address in routes(app):
            for sent in [{}] if method == "GET" else [{"json": fields}, {"data": fields}]:
                with admin.open(address, method=method, query_string=fields, **sent) as answer:
                    assert answer.status_code < 500 and CONTENT.encode() not in answer.data, address
    assert [job for job in jobs.unfinished_jobs(instance) if "private.csv" in str(job.arguments)] == []


def test_nor_is_one_field_of_a_request_that_is_otherwise_sound(admin, instance, path, url):
    urls = admin.post("/import/uploads").json
    admin.post(urls["files"], data={"names": '["a.csv"]', "files": (io.BytesIO(b"text\nsome words\n"), "file")})
    answers = []
    for value in (path, url):
        for field in ("encoding", "delimiter", "text_column", "label_column", "tokenizer"):
            answers.append(admin.post(urls["preview"], json={"corpus": "new", field: value}))
        answers.append(admin.post("/corpora/c/rules", data={"rules": value}))
        answers.append(admin.post("/api/corpora/c/batches", data={"file": value}))
        answers.append(admin.post("/api/corpora/c/batches", data={"file": (io.BytesIO(), value)}))
    study = {"name": "orientation", "lexicon": path, "positive": path, "negative": url}
    assert admin.post("/corpora/c/studies", data=study).status_code == 303
    finish_jobs(instance, admin)
    assert all(answer.status_code < 500 and CONTENT not in answer.text for answer in answers)


def test_a_request_names_only_an_offered_encoder(admin, instance, path, url, tmp_path):
    for value in (path, str(tmp_path), url):
        page = admin.post("/corpora/c/reports", data={"model": "encoder", "encoder": value})
        call = admin.post("/api/corpora/c/runs", json={"model": "encoder", "options": {"encoder": value}})
        assert (page.status_code, call.status_code) == (400, 400) and "There is no encoder" in call.json["error"]
    assert jobs.unfinished_jobs(instance) == []


def test_no_address_leaves_the_static_folder_or_the_uploads(admin, path):
    for start in ("/static/", "/import/uploads/", "/corpora/c/export.", "/corpora/c/reports/1."):
        for end in ("../" * 20 + path, "..%2F" * 20 + path.replace("/", "%2F"), path):
            assert admin.get(start + end, follow_redirects=True).status_code in (400, 404, 405)


def pointing_files(path, url):
    """Files of each kind that can refer to another."""
    zipped, tarred = io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        link = zipfile.ZipInfo("link.csv")
        link.create_system, link.external_attr = 3, (stat.S_IFLNK | 0o777) << 16
        archive.writestr(link, path)
        archive.writestr("plain.txt", "plain")
    with tarfile.open(fileobj=tarred, mode="w") as archive:
        for kind in (tarfile.SYMTYPE, tarfile.LNKTYPE):
            link = tarfile.TarInfo(f"link{kind.decode()}.csv")
            link.type, link.linkname = kind, path
            archive.addfile(link)
    entities = f'<!DOCTYPE r SYSTEM "{url}" [<!ENTITY a SYSTEM "file://{path}"><!ENTITY b SYSTEM "{url}">]>'
    rows = "<row><text>one &a; two &b;</text><label>a</label></row>" * 2
    page = f'<link rel=stylesheet href="{url}"><img src="{url}"><iframe src="file://{path}"></iframe><p>Some text</p>'
    return {
        "a.zip": zipped.getvalue(),
        "a.tar": tarred.getvalue(),
        "a.xml": f'<?xml version="1.0"?>{entities}<r>{rows}</r>'.encode(),
        "a.html": page.encode(),
        "a.eml": f'From: a@b\nContent-Type: message/external-body; access-type=URL; URL="{url}"\n\ntext'.encode(),
        "a.csv": f"id,text\n{path},{url}\n{url},{path}\n".encode(),
        "a.jsonl": json.dumps({"text": url, "path": path, "url": url}).encode(),
    }


def test_nothing_in_an_uploaded_file_is_followed(admin, instance, path, url):
    for name, content in pointing_files(path, url).items():
        urls = admin.post("/import/uploads").json
        admin.post(urls["files"], data={"names": json.dumps([name]), "files": (io.BytesIO(content), "file")})
        answers = [admin.post(urls[step], json={"corpus": "new"}) for step in ("preview", "start")]
        answers += [admin.post("/api/corpora/c/batches", data={"file": (io.BytesIO(content), name)})]
        assert all(answer.status_code < 500 and CONTENT not in answer.text for answer in answers), name
        finish_jobs(instance, admin)
    with admin.get("/corpora/new/export.jsonl") as exported:
        assert url in exported.text and "Some text" in exported.text and CONTENT not in exported.text
