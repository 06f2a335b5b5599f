import json
import os
import random
import shutil
import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event
from urllib.request import Request, urlopen

import pytest

from dechaff.errors import ConflictError, InputError
from dechaff.formats.document import Document
from dechaff.services.accounts import users
from dechaff.services.backup import back_up, restore
from dechaff.services.corpus import uploads
from dechaff.services.corpus.corpora import Settings, list_corpora
from dechaff.services.corpus.importing import import_documents
from dechaff.services.corpus.status import status
from dechaff.services.instance import Instance
from dechaff.services.jobs import jobs
from helpers import cleaned

TEXTS = ["a one two three b", "c one two three d"]


@pytest.fixture
def saved(instance, make_corpus, tmp_path):
    make_corpus(TEXTS)
    back_up(instance, tmp_path / "saved.zip")
    return tmp_path / "saved.zip"


def test_the_commands_bring_back_text_decisions_and_people(instance, make_corpus, cli, tmp_path):
    make_corpus(TEXTS)
    users.add_user(instance, "ada")
    cli("decide", "c", "noise", "--text", "one two three")
    out = tmp_path / "backups" / "b.zip"
    assert json.loads(cli("backup", out, "--json").stdout) == {"corpora": ["c"], "people": 1}
    assert list(out.parent.iterdir()) == [out]
    assert os.name != "posix" or out.stat().st_mode & 0o777 == 0o600
    assert "--instance NEW_FOLDER" in cli("restore", out).stderr
    assert "1 corpus and 1 account" in cli("--instance", tmp_path / "new", "restore", out).stdout
    new = Instance(tmp_path / "new")
    assert cleaned(new) == cleaned(instance) != dict(zip(["d0", "d1"], TEXTS, strict=True))
    assert users.list_users(new) == users.list_users(instance)


def test_a_stale_index_is_not_taken_for_the_restored_one(saved, instance, tmp_path):
    other = Instance(tmp_path / "other")
    import_documents(other, "c", lambda *_: [Document("x", "quite other words")])
    shutil.copytree(other.folder / "index", tmp_path / "new" / "index")

    def stop_before_indexing(share, message):
        if message.startswith("Indexing"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        restore(tmp_path / "new", saved, stop_before_indexing)
    assert status(Instance(tmp_path / "new"), "c") == status(instance, "c")


def test_a_damaged_backup_is_refused_and_leaves_nothing(saved, instance, tmp_path):
    whole, rng = saved.read_bytes(), random.Random(0)
    flips = [rng.randrange(200, len(whole) - 200) for _ in range(10)]
    flipped = [whole[:at] + bytes([whole[at] ^ 255]) + whole[at + 1 :] for at in flips]
    for broken in (b"", b"text", whole[:-30], whole[: len(whole) // 2], *flipped):
        saved.write_bytes(broken)
        with pytest.raises(InputError, match="damaged"):
            restore(tmp_path / "new", saved)
    assert list_corpora(Instance(tmp_path / "new")) == []
    saved.write_bytes(whole)
    assert restore(tmp_path / "new", saved).corpora == ["c"]


@pytest.mark.parametrize(
    ("number", "change", "cause"),
    [
        (2, "SELECT 1", "newer"),
        (1, "UPDATE alembic_version SET version_num = '9999'", "newer"),
        (1, "DELETE FROM corpora", "damaged"),
    ],
)
def test_a_newer_or_inconsistent_backup_is_refused(saved, tmp_path, number, change, cause):
    with zipfile.ZipFile(saved) as archive:
        database = archive.extract("dechaff.db", tmp_path / "edit")
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        db.execute(change)
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("dechaff-backup.json", json.dumps({"format": number}))
        archive.write(database, "dechaff.db")
    with pytest.raises(InputError, match=cause):
        restore(tmp_path / "new", saved)


def test_restore_spares_what_arrives_meanwhile_and_a_damaged_database(saved, tmp_path):
    new = Instance(tmp_path / "new")
    with pytest.raises(ConflictError, match="left alone"):
        restore(new.folder, saved, lambda share, _: share and users.add_user(new, "ada"))
    assert ([user.name for user in users.list_users(new)], list_corpora(new)) == (["ada"], [])
    (tmp_path / "dechaff.db").write_bytes(b"broken" * 999)
    with pytest.raises(ConflictError, match="damaged database"):
        restore(tmp_path, saved)
    assert (tmp_path / "dechaff.db").read_bytes() == b"broken" * 999


def test_an_empty_instance_that_is_being_served_is_refused(saved, tmp_path):
    with Instance(tmp_path / "new").lock("server"), pytest.raises(ConflictError, match="Stop it"):
        restore(tmp_path / "new", saved)


def test_a_backup_replaces_only_a_backup_and_never_with_nothing(saved, instance, tmp_path):
    assert back_up(instance, saved).corpora == ["c"]
    with pytest.raises(InputError, match="not a backup"):
        back_up(instance, instance.db.path)
    with pytest.raises(InputError, match="nothing to back up"):
        back_up(Instance(tmp_path / "mistyped"), saved)


def test_a_backup_is_of_one_moment_while_people_decide_and_import(instance, make_corpus, server, tmp_path):
    make_corpus([f"x{n}{side} k{n} l{n} m{n} y{n}{side}" for n in range(3000) for side in "ab"], tokenizer="standard")
    user = users.add_user(instance, "ada", True)
    headers = {"Authorization": f"Bearer {users.new_token(instance, user)}"}
    acknowledged, deciding, halfway, done = [], Event(), Event(), Event()

    def post(path, **body):
        with urlopen(Request(f"{server.url}/api/corpora/c/{path}", json.dumps(body).encode(), headers)) as answer:
            return json.load(answer)

    def decide():
        while not done.is_set():
            acknowledged.append(post("decisions", item=post("next")["id"], action="noise"))
            deciding.set()

    def slow_file(*_):
        yield from (Document(f"n{n}", f"late {n}") for n in range(10_001))
        halfway.set()
        done.wait(60)

    with ThreadPoolExecutor() as pool:
        work = [pool.submit(decide), pool.submit(import_documents, instance, "c", slow_file, Settings())]
        try:
            assert deciding.wait(30) and halfway.wait(30)
            jobs.enqueue(instance, "import", "c", {"upload": uploads.begin(instance), "settings": {}, "options": {}}, 1)
            before = len(acknowledged)
            back_up(instance, tmp_path / "b.zip")
            after = len(acknowledged) + 1
        finally:
            done.set()
        for each in work:
            each.result()
    restore(tmp_path / "new", tmp_path / "b.zip")
    new = Instance(tmp_path / "new")
    now = status(new, "c")
    assert before <= now.decisions <= after
    assert (now.documents, now.tokens_removed, jobs.unfinished_jobs(new)) == (6000, 6 * now.decisions, [])
    assert import_documents(new, "c", slow_file).added == 10_001
