"""The SQLite database: its connections, transactions and migrations."""

import sqlite3
from collections import namedtuple
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, TypeAlias

import orjson
import sqlalchemy
from sqlalchemy import (
    URL,
    ExceptionContext,
    Integer,
    NullPool,
    Result,
    Row,
    Select,
    Table,
    column,
    create_engine,
    event,
    func,
    select,
)

from dechaff.errors import DechaffError, StorageError
from dechaff.paths import ROOT
from dechaff.store.tables import metadata

MIGRATIONS = ROOT / "migrations"
PATIENCE_SECONDS = 120
MIN_SQLITE = (3, 35)
"""The first with `RETURNING`."""
_ROWS_PER_INSERT = (256, 16, 1)
"""A connection keeps each statement that it has run, and its last values, so there are only these few sizes."""

_UNWRITABLE = "The instance's database cannot be written. Check the folder's permissions and free space."
_DAMAGED = "The instance's database is damaged. Restore a backup into a new folder."
_NEWER = "This instance was made by a newer dechaff. Upgrade dechaff to open it."
_FAULTS = {
    sqlite3.SQLITE_FULL: "The instance's disk is full. Free some space and try again.",
    sqlite3.SQLITE_BUSY: "Another process has held the instance's database for two minutes. Try again when it is done.",
    **dict.fromkeys((sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR), _UNWRITABLE),
    **dict.fromkeys((sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB), _DAMAGED),
}

_VALUES = select(column("value", Integer))

Connection: TypeAlias = sqlalchemy.Connection
"""An open transaction. Services hand it to the store's functions, and run no SQL on it themselves."""
DriverError: TypeAlias = sqlite3.Error
"""What work on a database file as a whole raises, outside a transaction."""
AnyRow = Row[*tuple[Any, ...]]


def to_json(value: Any) -> str:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY).decode()


def listed(ids: Iterable[int]) -> Select[int]:
    """Any number of ids, as one bound value."""
    return values_in(to_json(list(ids)))


def is_id(number: int) -> bool:
    """Whether a row could have this id. SQLite refuses even to look for a larger one."""
    return 0 < number < 1 << 63


def values_in(json_list: object) -> Select[int]:
    return _VALUES.select_from(func.json_each(json_list))


@cache
def _tuple_type(names: tuple[str, ...]) -> Any:
    return namedtuple("Named", names)


def named(result: Result[*tuple[Any, ...]]) -> list[Any]:
    """Return all rows as named tuples, whose fields are read many times as fast as a `Row`'s."""
    return list(map(_tuple_type(tuple(result.keys()))._make, result.all()))


def _revisions() -> list[str]:
    """A migration's file name starts with its revision, so the usual start need not load Alembic."""
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def is_newer(path: Path) -> bool:
    """Whether a database has had a migration that this version lacks. Looking changes no byte of it or its log."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
        return any(found not in _revisions() for (found,) in db.execute("SELECT version_num FROM alembic_version"))
    return False


def _check_sqlite() -> None:
    with suppress(sqlite3.OperationalError), closing(sqlite3.connect(":memory:")) as db:
        # Before 3.38 a build may lack the JSON functions.
        if sqlite3.sqlite_version_info >= MIN_SQLITE and db.execute("SELECT json('1')").fetchone():
            return
    raise DechaffError(
        f"dechaff needs SQLite {'.'.join(map(str, MIN_SQLITE))} or later, with its JSON functions, and this Python has "
        f"SQLite {sqlite3.sqlite_version}. Install dechaff in a newer Python, such as one from uv or conda-forge."
    )


class Database:
    """Opens the file, creating it or bringing it up to date."""

    def __init__(self, path: Path) -> None:
        _check_sqlite()
        self.path = path
        if not path.exists():
            path.touch(mode=0o600)  # SQLite gives its log the same permissions.
        elif is_newer(path):
            raise DechaffError(_NEWER)
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": PATIENCE_SECONDS, "isolation_level": None},
            json_serializer=to_json,
            json_deserializer=orjson.loads,
            max_overflow=-1,
        )
        event.listen(self._engine, "connect", _configure)
        event.listen(self._engine, "begin", _begin)
        event.listen(self._engine, "handle_error", _on_error)
        self._writer = self._engine.execution_options(synchronous="FULL")
        self._quick_writer = self._engine.execution_options(synchronous="NORMAL")
        self._shared: ContextVar[tuple[Connection, int] | None] = ContextVar("transaction", default=None)
        self._migrate()

    def read(self) -> AbstractContextManager[Connection]:
        """A transaction that sees one state of the database and blocks nobody."""
        return nullcontext(db) if (db := self.shared()) else self._engine.begin()

    def write(self, *, durable: bool = True) -> AbstractContextManager[Connection]:
        """A transaction that waits its turn to write, and is on disk when the block ends.

        Unless `durable` it does not wait for the disk: a power cut before the next durable one may undo it, whole.
        """
        if db := self.shared(write=True, durable=durable):
            return nullcontext(db)
        return (self._writer if durable else self._quick_writer).begin()

    @contextmanager
    def sharing(self, *, write: bool = False, durable: bool = True) -> Iterator[Connection]:
        """A transaction that this thread's `read` and `write` join inside the block, if it is strong enough."""
        with self.write(durable=durable) if write else self.read() as db:
            outer = self._shared.get()
            token = self._shared.set(outer if outer and outer[0] is db else (db, _strength(write, durable)))
            try:
                yield db
            finally:
                self._shared.reset(token)

    def shared(self, *, write: bool = False, durable: bool = True) -> Connection | None:
        held = self._shared.get()
        return held[0] if held and held[1] >= _strength(write, durable) else None

    def copy_to(self, path: Path) -> None:
        """Write a consistent copy, even while others write."""
        with closing(sqlite3.connect(self.path)) as source, closing(sqlite3.connect(path)) as target:
            source.backup(target)

    def close(self) -> None:
        self._engine.dispose()

    def _version(self) -> str | None:
        with self.read() as db:
            if db.exec_driver_sql("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").first():
                return db.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        return None

    def _migrate(self) -> None:
        known, version = _revisions(), self._version()
        if version == known[-1]:
            return
        if version is None:
            self._create(known[-1])
            return
        if version not in known:
            raise DechaffError(_NEWER)
        self._set_aside(self.path.with_suffix(f".before-{known[-1]}.db"))

        from alembic import command, config

        settings = config.Config()
        settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        with self._without_foreign_keys() as db:
            settings.attributes["connection"] = db
            command.upgrade(settings, "head")

    def _create(self, version: str) -> None:
        """A new database needs no history, and loading Alembic would take longer than a small import."""
        with self.write() as db:
            metadata.create_all(db)
            db.exec_driver_sql("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)")
            db.exec_driver_sql("INSERT INTO alembic_version VALUES (?)", (version,))

    def _set_aside(self, copy: Path) -> None:
        """The copy takes its name only when it is whole."""
        part = copy.with_suffix(".part.db")
        try:
            part.unlink(missing_ok=True)
            part.touch(mode=0o600)
            self.copy_to(part)
            part.replace(copy)
        except sqlite3.Error as error:
            _explain(error)
            raise
        finally:
            part.unlink(missing_ok=True)

    @contextmanager
    def _without_foreign_keys(self) -> Iterator[Connection]:
        """Alembic alters a table by rebuilding it, and with foreign keys on that would delete its children."""
        engine = create_engine(self._engine.url, poolclass=NullPool, connect_args={"timeout": PATIENCE_SECONDS})
        event.listen(engine, "handle_error", _on_error)
        with engine.begin() as db:
            db.exec_driver_sql("BEGIN IMMEDIATE")
            yield db
            if db.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise DechaffError("Upgrading the database would break it, so it was left as it was.")


def _strength(write: bool, durable: bool) -> int:
    return write + (write and durable)


def _configure(connection: sqlite3.Connection, _: object) -> None:
    # Without `fullfsync`, which only macOS heeds, a commit there may still be in the drive's cache.
    for pragma in ("page_size=16384", "journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _on_error(context: ExceptionContext) -> None:
    _explain(context.original_exception)


def _explain(error: BaseException) -> None:
    """Turn a fault of the disk or the file into a refusal that names the cure."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in _FAULTS:
        raise StorageError(f"{_FAULTS[code]} Nothing was changed.")


def _begin(db: Connection) -> None:
    # A transaction that starts by reading fails at once if it then meets another writer; an immediate one waits.
    if synchronous := db.get_execution_options().get("synchronous"):
        db.exec_driver_sql(f"PRAGMA synchronous={synchronous}")
    db.exec_driver_sql("BEGIN IMMEDIATE" if synchronous else "BEGIN")


def insert_rows(db: Connection, table: Table, rows: Sequence[Sequence[Any]]) -> None:
    """Insert plain values, in the table's column order, several times as fast as `table.insert()` does."""
    marks = f"({','.join('?' * len(table.columns))})"
    names = ",".join(f'"{column.name}"' for column in table.columns)  # A migrated table may have another order.
    start = 0
    for size in _ROWS_PER_INSERT:
        statement = f"INSERT INTO {table.name} ({names}) VALUES {','.join([marks] * size)}"
        while start + size <= len(rows):
            db.exec_driver_sql(statement, tuple(chain.from_iterable(rows[start : start + size])))
            start += size
