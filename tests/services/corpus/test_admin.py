import json
from io import BytesIO
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from dechaff.errors import ConflictError, InputError
from dechaff.services.accounts import users
from dechaff.services.corpus import admin, uploads
from dechaff.services.corpus.corpora import list_corpora
from dechaff.services.corpus.indexing import build_lock
from dechaff.services.corpus.status import status
from dechaff.services.jobs import jobs
from dechaff.store import documents

TEXTS = ["a one two three b", "c one two three d"]
PRIVATE = [f"case {n} zebrafish diagnosis withheld " + "zebrafish " * (n % 7) ** 4 for n in range(40)]


def holders(instance, text=b"zebrafish"):
    return [path.name for path in instance.folder.rglob("*") if path.is_file() and text in path.read_bytes()]


def test_a_running_server_follows_commands_and_deleted_text_leaves_the_disk(instance, make_corpus, server, cli):
    make_corpus(PRIVATE)
    make_corpus(TEXTS, name="other")
    headers = {"Authorization": f"Bearer {users.new_token(instance, users.add_user(instance, 'ada'))}"}

    def served(name):
        try:
            with urlopen(Request(f"{server.url}/api/corpora/{name}", headers=headers)) as answer:
                return json.load(answer)
        except HTTPError as error:
            return error.code

    cli("decide", "c", "noise", "--text", "zebrafish diagnosis withheld")
    before, other = served("c"), served("other")
    assert cli("rename", "c", "d").returncode == 0
    assert (served("d"), before["decisions"]) == (before, 1)
    assert "--yes" in cli("delete", "d").stderr and len(holders(instance)) > 1
    assert json.loads(cli("delete", "d", "--yes", "--json").stdout) == {"deleted": "d", "notes": []}
    admin.rename_corpus(instance, "other", "c")
    assert (served("c"), served("d"), served("other")) == (other, 404, 404)
    # Last, because a process that closes a database file of its own loses its locks on it.
    assert holders(instance) == []


def test_a_reader_keeps_its_rows_and_the_text_goes_after_it(instance, make_corpus, monkeypatch):
    monkeypatch.setattr(admin, "_READER_SECONDS", 0)
    make_corpus(PRIVATE)
    with instance.db.read() as db:
        rows = documents.scan(db, 1, 40, "text")
        assert "after that ends" in admin.delete_corpus(instance, "c")[0]
        assert [row.text for row in rows] == PRIVATE
    admin.tidy(instance)
    assert holders(instance) == []


def test_deleting_ends_jobs_and_their_uploads(instance, make_corpus):
    make_corpus(TEXTS)
    status(instance, "c")
    upload = uploads.begin(instance)
    uploads.save(instance, upload, [("a.txt", BytesIO(b"zebrafish"))])
    jobs.enqueue(instance, "import", "c", {"upload": upload}, None)
    admin.delete_corpus(instance, "c")
    assert (jobs.latest_job(instance, "import", "c"), instance.views, holders(instance)) == (None, {}, [])


def test_jobs_follow_a_new_name_unless_a_worker_may_have_them(instance, make_corpus):
    make_corpus(TEXTS)
    job = jobs.enqueue(instance, "train", "c", {}, None)
    with instance.lock("server"), pytest.raises(ConflictError, match="retrained"):
        admin.rename_corpus(instance, "c", "d")
    admin.rename_corpus(instance, "c", "d")
    assert jobs.get_job(instance, job.id).corpus == "d"


def test_a_taken_or_bad_name_and_a_busy_corpus_are_refused(instance, make_corpus):
    make_corpus(TEXTS)
    make_corpus(TEXTS, name="taken")
    jobs.enqueue(instance, "import", "coming", {}, None)
    for new, refusal in {"taken": ConflictError, "coming": ConflictError, "a/b": InputError}.items():
        with pytest.raises(refusal):
            admin.rename_corpus(instance, "c", new)
    with build_lock(instance, "c"):
        with pytest.raises(ConflictError):
            admin.rename_corpus(instance, "c", "d")
        with pytest.raises(ConflictError):
            admin.delete_corpus(instance, "c")
    assert [corpus.name for corpus in list_corpora(instance)] == ["c", "taken"]
