import json
import os

import pytest
from alembic import command, config
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine, event, func, select

from dechaff.errors import DechaffError, InputError, StorageError
from dechaff.services.corpus.corpora import Settings, list_corpora
from dechaff.services.corpus.importing import import_files
from dechaff.services.corpus.status import status
from dechaff.services.instance import Instance
from dechaff.store import tables
from dechaff.store.database import MIGRATIONS
from helpers import cleaned


def jsonl(path, rows, tail=""):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows) + tail)
    return [path]


def stored(instance):
    with instance.db.read() as db:
        return db.scalar(select(func.count()).select_from(tables.documents))


def test_a_late_refusal_leaves_nothing_half_imported(instance, tmp_path):
    broken = jsonl(tmp_path / "broken.jsonl", [{"text": f"row {n}"} for n in range(25_000)], '{"text": "cut')
    with pytest.raises(InputError, match=r"25,?001"):
        import_files(instance, "c", broken)
    assert (list_corpora(instance), stored(instance)) == ([], 0)
    import_files(instance, "c", jsonl(tmp_path / "good.jsonl", [{"text": "fine"}]))
    with pytest.raises(InputError):
        import_files(instance, "c", broken)
    assert (list(cleaned(instance).values()), stored(instance)) == (["fine"], 1)


def test_identical_rows_are_separate_but_a_file_counts_once(instance, tmp_path):
    path = jsonl(tmp_path / "a.jsonl", [{"text": "same"}] * 2)
    assert [import_files(instance, "c", path).added for _ in range(2)] == [2, 0]
    import_files(instance, "c", jsonl(tmp_path / "other" / "a.jsonl", [{"text": "new"}]))
    assert cleaned(instance) == {"a.jsonl:1": "same", "a.jsonl:2": "same", "a.jsonl:1#2": "new"}


def test_an_id_is_skipped_with_the_same_text_and_refused_with_another(instance, tmp_path):
    import_files(instance, "c", jsonl(tmp_path / "a.jsonl", [{"id": "x", "text": "one"}]))
    more = jsonl(tmp_path / "b.jsonl", [{"id": "x", "text": "one"}, {"id": "y", "text": "two"}])
    assert import_files(instance, "c", more).added == 1
    with pytest.raises(InputError, match="'y'"):
        import_files(instance, "c", jsonl(tmp_path / "c.jsonl", [{"id": "y", "text": "three"}]))


def test_labels_that_differ_in_case_are_one(instance, make_corpus):
    make_corpus(["a", "b", "c"], ["Spam", "SPAM", None])
    make_corpus(["d"], ["spam"], first=3)
    assert status(instance, "c").labels == {"Spam": 3}


def test_a_corpus_keeps_its_tokeniser(instance, make_corpus, tmp_path):
    make_corpus(["a"])
    with pytest.raises(InputError, match="standard tokeniser"):
        import_files(instance, "c", jsonl(tmp_path / "a.jsonl", [{"text": "b"}]), Settings("thesis"))


def test_a_cut_short_index_file_is_rebuilt(instance, make_corpus):
    make_corpus(["x all rights reserved", "y all rights reserved"])
    (tokens,) = instance.folder.glob("index/*/*/tokenspans-tokens.i32")
    tokens.write_bytes(tokens.read_bytes()[:-4])
    assert status(instance, "c").open_items == 1


def schema_of(db):
    """What Alembic does not compare: defaults, and ids that are never reused."""
    made = db.exec_driver_sql("SELECT name, sql FROM sqlite_master WHERE type = 'table'").all()
    return {
        name: (
            {tuple(column[1:]) for column in db.exec_driver_sql(f"PRAGMA table_info({name})")},
            "AUTOINCREMENT" in sql,
        )
        for name, sql in made
    }


def test_the_migrations_and_the_tables_agree(instance):
    settings = config.Config()
    settings.set_main_option("script_location", str(MIGRATIONS))
    with create_engine("sqlite://").begin() as migrated, instance.db.read() as new:
        settings.attributes["connection"] = migrated
        command.upgrade(settings, "head")
        assert compare_metadata(MigrationContext.configure(migrated), tables.metadata) == []
        assert schema_of(migrated) == schema_of(new)
        assert len({MigrationContext.configure(db).get_current_revision() for db in (migrated, new)}) == 1


def test_a_newer_database_is_refused(instance):
    with instance.db.write() as db:
        db.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(DechaffError, match="newer"):
        Instance(instance.folder)


def test_a_full_disk_and_a_damaged_database_are_plain_refusals(instance, make_corpus, tmp_path):
    make_corpus(["kept"])
    with instance.db.read() as db:  # The limit is a connection's own, and an import may use several.
        event.listen(db.engine, "checkout", lambda connection, *_: connection.execute("PRAGMA max_page_count=1"))
    with pytest.raises(StorageError, match="full"):
        make_corpus(["word " * 500_000], first=1)
    assert cleaned(instance) == {"d0": "kept"}
    (tmp_path / "dechaff.db").write_text("not a database" * 100)
    with pytest.raises(StorageError, match="damaged"):
        Instance(tmp_path)


@pytest.mark.skipif(os.name != "posix", reason="permissions differ")
def test_only_its_owner_can_read_an_instance(tmp_path):
    (tmp_path / "made").mkdir(mode=0o755)
    database = Instance(tmp_path / "made").db.path
    assert (database.stat().st_mode & 0o777, database.parent.stat().st_mode & 0o777) == (0o600, 0o700)


def test_later_files_give_the_column_that_held_the_text_before(instance, tmp_path):
    longer = "Thank you so very much for telling us"
    rows = [{"review": "Fine food"}, {"review": "Cold soup", "reply": longer}, {"review": longer, "text": "Slow"}]
    for number, row in enumerate(rows):
        import_files(instance, "c", jsonl(tmp_path / f"{number}.jsonl", [row]))
    assert list(cleaned(instance).values()) == ["Fine food", "Cold soup", "Slow"]


def test_an_edited_file_without_ids_is_said_to_repeat_the_corpus(instance, tmp_path):
    rows = "text,label\nthe first text,a\nthe second text,b\nthe third text,a\n"
    for content in (rows, rows + "a fourth text,b\n"):
        (tmp_path / "t.csv").write_text(content)
        notes = import_files(instance, "c", [tmp_path / "t.csv"]).notes
        assert any("3 have the text of a document" in note for note in notes) == (content != rows)
