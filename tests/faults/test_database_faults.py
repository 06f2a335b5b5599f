"""Databases from other versions, and upgrades that are cut short."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from dechaff.errors import DechaffError
from dechaff.services.instance import Instance
from helpers import cleaned
from serving import command, query

STORED = Path(__file__).parents[1] / "stored" / "0.1.0"

# Dies without tidying when the upgrade has changed the tables but not committed.
DYING = """
import os, pathlib, sys
from sqlalchemy import Engine, event
from dechaff.services.instance import Instance

@event.listens_for(Engine, "after_cursor_execute")
def die(connection, cursor, statement, *_):
    if statement.startswith("UPDATE alembic_version"):
        os._exit(9)

Instance(pathlib.Path(sys.argv[1]))
"""


@pytest.fixture
def old(tmp_path):
    with closing(sqlite3.connect(tmp_path / "dechaff.db")) as database:
        database.execute("PRAGMA synchronous=OFF")
        database.executescript((STORED / "instance.sql").read_text("utf-8"))
    return tmp_path


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump())


def test_an_upgrade_that_is_killed_changes_nothing_and_runs_again(old):
    before = dump(old / "dechaff.db")
    assert subprocess.run([sys.executable, "-c", DYING, old]).returncode == 9
    assert dump(old / "dechaff.db") == before
    (copy,) = old.glob("dechaff.before-*.db")
    copy.write_bytes(copy.read_bytes()[:50])  # As a kill during the copy might leave it.
    assert cleaned(Instance(old)) == json.loads((STORED / "cleaned.json").read_bytes())
    assert dump(copy) == before


def test_the_server_refuses_a_newer_database_and_leaves_its_bytes(old):
    with closing(sqlite3.connect(old / "dechaff.db")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    before = (old / "dechaff.db").read_bytes()
    done = subprocess.run(command(old, "serve", "--port", 0), capture_output=True, text=True, timeout=60)
    assert done.stderr == "Error: This instance was made by a newer dechaff. Upgrade dechaff to open it.\n"
    assert (old / "dechaff.db").read_bytes() == before


def test_the_log_that_a_killed_newer_version_left_stays_too(instance, tmp_path_factory):
    with instance.db.write() as db:
        db.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    left = tmp_path_factory.mktemp("left")
    before = {name: (instance.folder / name).read_bytes() for name in ("dechaff.db", "dechaff.db-wal")}
    for name, content in before.items():
        (left / name).write_bytes(content)
    with pytest.raises(DechaffError, match="newer"):
        Instance(left)
    assert {name: (left / name).read_bytes() for name in before} == before
    assert query(left, "SELECT * FROM alembic_version") == [("9999",)]


def test_an_old_sqlite_is_refused_before_a_database_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(DechaffError, match=r"needs SQLite 3\.35"):
        Instance(tmp_path)
    assert not (tmp_path / "dechaff.db").exists()
