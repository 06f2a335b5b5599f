"""Give columns of their own to what was packed into others: labels, bulk undos and how an import was read."""

import json
import re
from collections import Counter

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_COLUMNS_NOTE = re.compile(
    r" rows?; text from “(?P<text_column>.*?)”(?:, label from “(?P<label_column>.*?)”)?"
    r"(?:, id from “(?P<id_column>.*?)”)?(?:, fold from “(?P<fold_column>.*?)”)?(?:; no label)?\.$",
    re.DOTALL,
)


def upgrade() -> None:
    op.add_column("decisions", sa.Column("keeper_mode", sa.Text(), nullable=False, server_default="fixed"))
    op.add_column("decisions", sa.Column("settles", sa.Integer()))
    op.create_index("ix_decisions_settles", "decisions", ["corpus_id", "settles"])
    # Their decisions are in the tokens that `standard` made then.
    op.execute("UPDATE corpora SET tokenizer = 'standard-0.2' WHERE tokenizer = 'standard'")
    op.add_column("jobs", sa.Column("findings", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("documents", sa.Column("fields", sa.Text()))
    op.add_column("documents", sa.Column("template", sa.Text()))
    _labels()
    _bulk_undos()
    _leases()
    _items()
    _imports()
    _taking_back()
    _events()


def _labels() -> None:
    op.add_column("decisions", sa.Column("document", sa.Integer()))
    op.add_column("decisions", sa.Column("labels", sa.JSON()))
    op.add_column("decisions", sa.Column("asked", sa.Text()))
    op.create_index("ix_decisions_document", "decisions", ["corpus_id", "document"])
    op.execute(
        """UPDATE decisions
        SET document = -2 - item_id, labels = words, asked = extent,
            item_id = -1, words = '', extent = 'passage', members = '[]'
        WHERE action = 'label'"""
    )


def _bulk_undos() -> None:
    op.create_table(
        "bulk_undos",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("created_at", sa.Float(), nullable=False),
        sa.Column("corpus_id", sa.Integer(), sa.ForeignKey("corpora.id", ondelete="CASCADE"), nullable=False),
        sa.Column("user_id", sa.Integer(), sa.ForeignKey("users.id")),
        sa.Column("person_id", sa.Integer(), sa.ForeignKey("users.id")),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_bulk_undos_corpus_id", "bulk_undos", ["corpus_id"])
    # Alembic would rebuild the table to add a foreign key, and forget the highest id that it has given.
    op.execute("ALTER TABLE switches ADD COLUMN bulk_undo_id INTEGER REFERENCES bulk_undos (id)")
    op.create_index("ix_switches_bulk_undo_id", "switches", ["bulk_undo_id"])
    # The switches of a bulk undo shared their time, and it was named by the id of the first.
    op.execute(
        """INSERT INTO bulk_undos (id, created_at, corpus_id, user_id, person_id)
        SELECT min(s.id), s.created_at, s.corpus_id, s.user_id, d.user_id
        FROM switches s JOIN decisions d ON d.id = s.decision_id
        WHERE s.state = 'undone' GROUP BY s.corpus_id, s.created_at HAVING count(*) > 1"""
    )
    op.execute(
        """UPDATE switches SET bulk_undo_id = b.id FROM bulk_undos b
        WHERE switches.state = 'undone' AND b.corpus_id = switches.corpus_id AND b.created_at = switches.created_at"""
    )


def _leases() -> None:
    """A lease lasts minutes, so none is carried over."""
    op.drop_table("leases")
    op.create_table(
        "leases",
        sa.Column("corpus_id", sa.Integer(), sa.ForeignKey("corpora.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("user_id", sa.Integer(), sa.ForeignKey("users.id"), primary_key=True),
        sa.Column("item_id", sa.Integer()),
        sa.Column("document", sa.Integer()),
        sa.Column("expires_at", sa.Float(), nullable=False),
    )


def _items() -> None:
    """They are found again with the index, when a corpus is first opened."""
    op.drop_table("items")
    op.create_table(
        "items",
        sa.Column("corpus_id", sa.Integer(), sa.ForeignKey("corpora.id", ondelete="CASCADE"), primary_key=True),
        *(sa.Column(name, sa.LargeBinary(), nullable=False) for name in ("ids", "lengths", "firsts", "counts")),
    )


def _imports() -> None:
    """An import's columns were named only in its notes, and its sampled rows were marks among its digests."""
    op.add_column("imports", sa.Column("first", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("imports", sa.Column("choices", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("imports", sa.Column("samples", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("imports", sa.Column("forms", sa.JSON(), nullable=False, server_default="[]"))
    db, sizes = op.get_bind(), Counter[int]()
    rows = db.exec_driver_sql("SELECT id, corpus_id, added, notes, digests FROM imports ORDER BY id").all()
    for import_id, corpus_id, added, notes, digests in rows:
        found = {match.groups(): match for match in filter(None, map(_COLUMNS_NOTE.search, json.loads(notes)))}
        choices = [{role: name for role, name in match.groupdict().items() if name} for match in found.values()]
        entries = [entry.split() for entry in json.loads(digests)]
        samples = {entry[1]: entry[2:] for entry in entries if entry[0] == "sampled"}
        whole = [" ".join(entry) for entry in entries if entry[0] != "sampled"]
        db.exec_driver_sql(
            "UPDATE imports SET first = ?, choices = ?, samples = ?, digests = ? WHERE id = ?",
            (sizes[corpus_id], *map(json.dumps, (choices, samples, whole)), import_id),
        )
        sizes[corpus_id] += added


def _taking_back() -> None:
    op.create_table(
        "source_rows",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("import_id", sa.Integer(), sa.ForeignKey("imports.id", ondelete="CASCADE"), nullable=False),
        sa.Column("corpus_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("fold", sa.Text()),
        sa.Column("other_columns", sa.JSON(), nullable=False),
        sa.Column("template", sa.Text()),
        sa.ForeignKeyConstraint(
            ["corpus_id", "position"],
            ["documents.corpus_id", "documents.position"],
            onupdate="CASCADE",
            ondelete="CASCADE",
        ),
    )
    op.create_index("ix_source_rows_import_id", "source_rows", ["import_id"])
    op.create_index("ix_source_rows_document", "source_rows", ["corpus_id", "position"])
    op.create_table(
        "reverts",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("created_at", sa.Float(), nullable=False),
        sa.Column("corpus_id", sa.Integer(), sa.ForeignKey("corpora.id", ondelete="CASCADE"), nullable=False),
        sa.Column("user_id", sa.Integer(), sa.ForeignKey("users.id")),
        sa.Column("import_id", sa.Integer(), nullable=False),
        sa.Column("generation", sa.Integer(), nullable=False),
        sa.Column("last_run", sa.Integer(), nullable=False),
        sa.Column("removed", sa.JSON(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_reverts_corpus_id", "reverts", ["corpus_id"])


def _events() -> None:
    op.rename_table("switches", "decision_events")
    for column in ("corpus_id", "decision_id", "bulk_undo_id"):
        op.drop_index(f"ix_switches_{column}")
        op.create_index(f"ix_decision_events_{column}", "decision_events", [column])
