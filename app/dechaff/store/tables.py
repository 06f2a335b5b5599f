"""The tables. Times are seconds since the epoch; a `user_id` of NULL is the command line.

A change here needs a migration, and a test checks that the two agree.
"""

import time
import zlib
from base64 import b64decode, b64encode
from typing import Any

import msgspec
import orjson
from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)

from dechaff.text.fields import Fields

metadata = MetaData()


class _JsonText(TypeDecorator[Any]):
    """For JSON that may be a bare number, which a column of type JSON would store as a number, 1.0 as 1."""

    impl, cache_ok = Text, True

    def process_bind_param(self, value: Any, dialect: object) -> str:
        return orjson.dumps(value).decode()

    def process_result_value(self, value: Any, dialect: object) -> Any:
        return orjson.loads(value)


class _PackedJson(TypeDecorator[dict[str, Any]]):
    """An object or, if it is large, a string that holds it compressed. A report of many classes is mostly zeros."""

    impl, cache_ok = JSON, True
    _PLAIN_BYTES = 200_000

    def process_bind_param(self, value: Any, dialect: object) -> Any:
        data = orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)
        return value if len(data) <= self._PLAIN_BYTES else b64encode(zlib.compress(data)).decode()

    def process_result_value(self, value: Any, dialect: object) -> Any:
        return orjson.loads(zlib.decompress(b64decode(value))) if isinstance(value, str) else value


class _FieldList(TypeDecorator[Fields]):
    """JSON, or NULL for a document that lists no fields."""

    impl, cache_ok = Text, True
    _decoder = msgspec.json.Decoder(Fields)

    def process_result_value(self, value: str | None, dialect: object) -> Fields:
        return self._decoder.decode(value) if value else ()


def stored_fields(fields: Fields) -> str | None:
    return msgspec.json.encode(fields).decode() if fields else None


def _table(name: str, *parts: Any) -> Table:
    """A table of dated rows whose ids are never reused, since they appear in links."""
    return Table(
        name,
        metadata,
        Column("id", Integer, primary_key=True),
        Column("created_at", Float, nullable=False, default=time.time),
        *parts,
        sqlite_autoincrement=True,
    )


def _corpus(**options: Any) -> Column[int]:
    return Column("corpus_id", Integer, ForeignKey("corpora.id", ondelete="CASCADE"), nullable=False, **options)


def _user(**options: Any) -> Column[int]:
    return Column("user_id", Integer, ForeignKey("users.id"), **options)


users = _table(
    "users",
    Column("name", Text, nullable=False, unique=True),
    Column("admin", Boolean, nullable=False),
    Column("password_hash", Text),
    # A removed person keeps their row, so that their decisions keep their name.
    Column("removed_at", Float),
)

# Sign-in links, browser sessions and API tokens. Only a secret's hash is stored.
credentials = _table(
    "credentials",
    _user(nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("digest", Text, nullable=False, unique=True),
    Column("expires_at", Float),
)

corpora = _table(
    "corpora",
    Column("name", Text, nullable=False, unique=True),
    Column("tokenizer", Text, nullable=False),
    Column("min_length", Integer, nullable=False),
    Column("min_count", Integer, nullable=False),
    # An import stores documents in many short transactions, and then shows them all at once by raising `size`.
    Column("size", Integer, nullable=False, default=0),
    # Counts the builds of the index and names its folder. At 0 the first import has not finished.
    Column("generation", Integer, nullable=False, default=0),
)

documents = Table(
    "documents",
    metadata,
    _corpus(primary_key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("label", _JsonText, nullable=False),
    Column("fold", Text),
    # The long columns come last, so that reading the others does not page through them.
    Column("other_columns", JSON, nullable=False),
    Column("text", Text, nullable=False),
    Column("source", Text),
    Column("fields", _FieldList),
    Column("template", Text),
    Index("ix_documents_name", "corpus_id", "name", unique=True),
)

imports = _table(
    "imports",
    _corpus(index=True),
    _user(),
    # It added the documents at the positions from `first`.
    Column("first", Integer, nullable=False, server_default="0"),
    Column("added", Integer, nullable=False),
    Column("notes", JSON, nullable=False),
    # How its tables were read, so that later ones are read alike.
    Column("choices", JSON, nullable=False, server_default="[]"),
    # By SHA-256, the `Origin` of each table that it read. Before version 0.3.2 this was a list of the digests alone.
    Column("digests", JSON, nullable=False),
    # Under the digest of each table that it sampled, a stamp for each row.
    Column("samples", JSON, nullable=False, server_default="{}"),
    # What its tables had round their records.
    Column("forms", JSON, nullable=False, server_default="[]"),
)

# Rows as their files had them. Listed are all the rows of a document that several gave, or whose label was respelt.
source_rows = Table(
    "source_rows",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("import_id", Integer, ForeignKey("imports.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("corpus_id", Integer, nullable=False),
    Column("position", Integer, nullable=False),
    Column("label", _JsonText, nullable=False),
    Column("fold", Text),
    Column("other_columns", JSON, nullable=False),
    Column("template", Text),
    ForeignKeyConstraint(
        ["corpus_id", "position"], ["documents.corpus_id", "documents.position"], onupdate="CASCADE", ondelete="CASCADE"
    ),
    Index("ix_source_rows_document", "corpus_id", "position"),
)

# An import that was taken back. Later documents moved down, so what holds older positions is read through this.
reverts = _table(
    "reverts",
    _corpus(index=True),
    _user(),
    Column("import_id", Integer, nullable=False),
    # The first build of the index without it, and the last run that was made with it.
    Column("generation", Integer, nullable=False),
    Column("last_run", Integer, nullable=False),
    # The positions that went, as pairs of start and stop.
    Column("removed", JSON, nullable=False),
)

# A corpus's maximal repeats. Each is the interval [first, first + count) of the index's suffix array.
# They are written and read all at once, so a column holds an array of little-endian 64-bit numbers.
items = Table(
    "items",
    metadata,
    _corpus(primary_key=True),
    *(Column(name, LargeBinary, nullable=False) for name in ("ids", "lengths", "firsts", "counts")),
)

decisions = _table(
    "decisions",
    _corpus(),
    _user(),
    Column("action", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("item_id", Integer, nullable=False),
    Column("length", Integer, nullable=False),
    Column("key", Text),
    # Decisions made in one go carry the id of the first, and are undone together.
    Column("batch", Integer, index=True),
    Column("extent", Text, nullable=False),
    # Whether two people decide this item. `about` is then, in the second decision, the first; in a spare, its decision.
    Column("double", Boolean, nullable=False),
    Column("about", Integer, index=True),
    # Of a label: the document's position, the names given, and how the document came to be asked.
    Column("document", Integer),
    Column("labels", JSON(none_as_null=True)),
    Column("asked", Text),
    # The position of the document that a keep-one keeps, and of all that held the item.
    Column("keeper", Integer),
    Column("members", JSON, nullable=False),
    # How firmly a keep-one holds to its keeper.
    Column("keeper_mode", Text, nullable=False, server_default="fixed"),
    # The item that was shortened or extended into this passage, if the decision settles that item too.
    Column("settles", Integer),
    # The passage's tokens, one a line, or another kind's selector; and its first occurrence as written.
    Column("words", Text, nullable=False),
    Column("text", Text, nullable=False),
    Index("ix_decisions_corpus", "corpus_id"),
    Index("ix_decisions_document", "corpus_id", "document"),
    Index("ix_decisions_double", "corpus_id", "double", "item_id"),
    Index("ix_decisions_key", "corpus_id", "key"),
    Index("ix_decisions_settles", "corpus_id", "settles"),
)

# An admin's undoing of one person's work since a time. `person_id` is that person.
bulk_undos = _table("bulk_undos", _corpus(index=True), _user(), Column("person_id", Integer, ForeignKey("users.id")))

# Decisions are never edited: each row here turns one on or off, and its latest row holds.
decision_events = _table(
    "decision_events",
    _corpus(index=True),
    _user(),
    Column("decision_id", Integer, ForeignKey("decisions.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("state", Text, nullable=False),
    Column("bulk_undo_id", Integer, ForeignKey("bulk_undos.id"), index=True),
)

# A lease is on an item, or on the position of a document to label.
leases = Table(
    "leases",
    metadata,
    _corpus(primary_key=True),
    _user(primary_key=True),
    Column("item_id", Integer),
    Column("document", Integer),
    Column("expires_at", Float, nullable=False),
)

policies = Table(
    "policies",
    metadata,
    _corpus(primary_key=True),
    Column("guidelines", Text, nullable=False),
    Column("double_share", Float, nullable=False),
    Column("leak_used", Boolean, nullable=False),
)

preferences = Table(
    "preferences",
    metadata,
    _corpus(primary_key=True),
    _user(primary_key=True),
    Column("order", Text, nullable=False),
)

# A corpus with a row here is for admins and its members only, even when it has no member left.
restrictions = Table("restrictions", metadata, _corpus(primary_key=True))
members = Table("members", metadata, _corpus(primary_key=True), _user(primary_key=True))

jobs = _table(
    "jobs",
    _user(),
    Column("kind", Text, nullable=False),
    # A name, not a key: the first import's job is older than its corpus.
    Column("corpus", Text, nullable=False),
    Column("arguments", JSON, nullable=False),
    Column("state", Text, nullable=False, index=True),
    # Its progress, from 0 to 1.
    Column("share", Float, nullable=False, default=0.0),
    Column("message", Text, nullable=False, default=""),
    Column("result", JSON),
    Column("findings", JSON, nullable=False, server_default="[]"),
)

runs = _table(
    "runs",
    _corpus(index=True),
    _user(),
    Column("model", Text, nullable=False),
    # The last decision event and the number of documents that the run saw.
    Column("revision", Integer, nullable=False),
    Column("size", Integer, nullable=False),
    Column("report", _PackedJson, nullable=False),
)

# What a run fitted on everything, as the file that is downloaded. Only a corpus's latest few are kept.
models = _table(
    "models",
    _corpus(index=True),
    Column("run_id", Integer, ForeignKey("runs.id", ondelete="CASCADE"), nullable=False, unique=True),
    Column("about", JSON, nullable=False),
    Column("data", LargeBinary, nullable=False),
)
