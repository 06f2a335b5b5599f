"""Takes an import back, leaving the corpus as its other imports and the decisions would have made it."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple, dataclass
from functools import cached_property
from hashlib import sha256
from itertools import compress
from typing import Any

import numpy as np

from dechaff.cleaning.actions import Action
from dechaff.cleaning.keepers import Keepers
from dechaff.cleaning.kinds.copies import copies_ids
from dechaff.cleaning.rule import FIXED, SUGGESTED
from dechaff.errors import ConflictError, NotFoundError
from dechaff.services.corpus import corpora, uploads
from dechaff.services.corpus.admin import PastImport, delete_corpus
from dechaff.services.corpus.indexing import Builder, Selection, building
from dechaff.services.corpus.merging import LabelCoder, Relabelling, merge_rows
from dechaff.services.instance import Instance
from dechaff.services.jobs import jobs
from dechaff.services.view.session import viewing
from dechaff.store import documents, double_review, imports, reverts
from dechaff.store.corpora import Corpus
from dechaff.store.database import Connection
from dechaff.store.decisions import ACTIVE, DISPUTED, NO_ITEM
from dechaff.util.arrays import Ints
from dechaff.util.plural import counted
from dechaff.util.progress import Progress, silent, stage

JOB = "revert"
_FOR_GOOD = "The files can be imported again, but labels and decisions that are removed do not come back."


@dataclass(frozen=True)
class Losses:
    """What goes for good with an import. Decisions that are undone or overruled go too, and are not counted."""

    documents: int
    labels: int
    """Of those documents, the ones that people have labelled."""
    decisions: int
    """Those that name documents and have none left, or for a keep-one, no two."""
    whole_corpus: bool

    @property
    def token(self) -> str:
        """Sent back with the yes, so that no more goes than was shown."""
        return sha256(repr(astuple(self)).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class RevertPreview:
    past: PastImport
    losses: Losses
    documents_left: int
    documents_shared: int
    """Those of the import that stay, because another import has them too."""
    relabelled: int
    """Those that stay, and whose imported label changes."""
    new_keepers: int
    """The active keep-ones whose keeper goes, and that keep another of their documents."""
    decisions_narrowed: int
    """The active ones that stay, and reach documents that go."""

    def lines(self) -> list[str]:
        lost = self.losses
        if lost.whole_corpus:
            return [
                f"The corpus has no other documents, so it is deleted, with {counted(lost.documents, 'document')}, "
                f"{counted(lost.labels, 'label')} that people gave, {counted(lost.decisions, 'decision')}, "
                "and its settings, reports and models.",
                _FOR_GOOD,
            ]
        sentences = {
            "It removes {} that people gave to them.": (lost.labels, "label"),
            "It removes {} that would have nothing left to act on.": (lost.decisions, "decision"),
            "It gives {} another keeper, so that one copy stays.": (self.new_keepers, "Keep one decision"),
            "It keeps {} that reached them, in force for all other documents.": (self.decisions_narrowed, "decision"),
            "It keeps {} that another import has too.": (self.documents_shared, "document"),
            "It changes the imported label of {} to what the other imports say.": (self.relabelled, "document"),
        }
        return [
            f"This removes {counted(lost.documents, 'document')}, and leaves {self.documents_left:,}.",
            *(sentence.format(counted(*what)) for sentence, what in sentences.items() if what[0]),
            "All other decisions and labels stay, and so do the reports and models.",
            _FOR_GOOD,
        ]


class _Plan:
    """Which documents go with an import. It holds until the corpus is built again."""

    def __init__(self, db: Connection, name: str, import_id: int) -> None:
        self.corpus = corpus = corpora.find(db, name)
        found = next(iter(imports.described(db, corpus.id, import_id)), None)
        if found is None:
            raise NotFoundError(f"{name} has no import {import_id}. It may have been taken back already.")
        if not found.rows:
            raise ConflictError(f"Import {import_id} only changed the passage sizes. Change them back in the settings.")
        self.past = PastImport.of(found)
        self.import_id, self._written = import_id, imports.row_labels(db, corpus.id, without=import_id)
        own, others = imports.row_positions(db, corpus.id, import_id)
        own.update(range(found.first, found.first + found.added))
        self.shared = sorted(own & others)
        self.removed: Ints = np.array(sorted(own - others), np.int64)
        self.stays = np.ones(corpus.size, bool)
        self.stays[self.removed] = False
        self.moved: list[int] = np.where(self.stays, self.stays.cumsum() - 1, -1).tolist()
        """By position: the new one, or -1."""

    def selection(self, db: Connection) -> Selection:
        listed = imports.rows_of(db, self.corpus.id, self.shared).items()
        firsts = {at: next(row for row in rows if row.import_id != self.import_id) for at, rows in listed}
        return Selection(self.corpus.id, np.flatnonzero(self.stays), firsts)

    def relabelling(self, db: Connection) -> Relabelling:
        """In the new positions."""
        coder = LabelCoder(compress(documents.labels_as_json(db, self.corpus.id, self.corpus.size), self.stays))
        return coder.relabel({self.moved[at]: labels for at, labels in self._written.items()})

    def carry_out(self, db: Connection, relabelling: Relabelling, user_id: int | None) -> None:
        corpus = self.corpus
        imports.remove(db, self.import_id)
        documents.remove(db, corpus.id, corpus.size, self.removed.tolist())
        reverts.add(db, corpus.id, user_id, self.import_id, corpus.generation + 1, self.removed)
        imports.list_own_rows(db, corpus.id, relabelling.changed)
        amended = sorted({*relabelling.changed, *(self.moved[at] for at in self.shared)})
        merge_rows(db, corpus.id, amended, relabelling.spellings)


class _Decisions:
    """What a plan does to the decisions as they are now. Those that find their text by a selector stay."""

    def __init__(self, db: Connection, plan: _Plan) -> None:
        self._plan, self._rows = plan, reverts.all_decisions(db, plan.corpus.id)
        self.gone: dict[int, Any] = {}
        for row in self._rows:
            if len(plan.removed) == plan.corpus.size or self._goes(row):
                self.gone[row.id] = row
        self._live = [row for row in self.gone.values() if row.state in (ACTIVE, DISPUTED)]

    def _members(self, row: Any) -> list[int]:
        return [at for member in row.members if (at := self._plan.moved[member]) >= 0]

    def _goes(self, row: Any) -> bool:
        if row.document is not None:
            return self._plan.moved[row.document] < 0
        if row.action == Action.SPARE and row.about in self.gone:
            return True
        left = len(self._members(row))
        if row.action == Action.KEEP_ONE:
            return left < min(len(row.members), 2)
        return not (left or row.selects) and bool(row.members)

    @cached_property
    def losses(self) -> Losses:
        labels = [row.document for row in self._live if row.action == Action.LABEL]
        going = len(self._plan.removed)
        return Losses(going, len(set(labels)), len(self._live) - len(labels), going == self._plan.corpus.size)

    def new_keepers(self) -> int:
        staying = (row for row in self._rows if row.id not in self.gone and row.state == ACTIVE)
        return sum(row.keeper is not None and self._plan.moved[row.keeper] < 0 for row in staying)

    def rewrite(self, db: Connection, keepers: Keepers, user_id: int | None) -> None:
        changed, staying = [], [row for row in self._rows if row.id not in self.gone]
        batches: dict[int, int] = {}
        askings: dict[int, int] = {}
        for row in staying:
            values = self._renumbered(row, keepers)
            # A batch, and the opinions on one question, go by the id of their first.
            values["batch"] = batches.setdefault(row.batch, row.id) if row.batch in self.gone else row.batch
            first = askings.setdefault(row.about, row.id) if row.about in self.gone else row.about
            values["about"] = None if first == row.id else first
            if any(getattr(row, column) != value for column, value in values.items()):
                changed.append(values | {"decision": row.id})
        reverts.rewrite_decisions(db, self.gone, changed)
        items = {row.item_id for row in self.gone.values()} - {NO_ITEM}
        double_review.reconcile(db, self._plan.corpus.id, user_id, [row.id for row in staying if row.item_id in items])

    def _renumbered(self, row: Any, keepers: Keepers) -> dict[str, Any]:
        moved, members, item_id, mode = self._plan.moved, self._members(row), row.item_id, row.keeper_mode
        if members != row.members and item_id == _group_id(row.members):
            item_id = _group_id(members)
        document, keeper = (None if at is None else moved[at] for at in (row.document, row.keeper))
        if keeper == -1:
            # Nobody chose the successor, so it gives way to another if it is itself removed or dropped.
            keeper = members[keepers.rank(np.array(members), keepers.held).argmin()]
            mode = SUGGESTED if mode == FIXED else mode
        return {"item_id": item_id, "members": members, "document": document, "keeper": keeper, "keeper_mode": mode}


def _group_id(members: list[int]) -> int:
    return int(copies_ids(np.array(members), np.array([len(members)]))[0])


def preview_revert(instance: Instance, name: str, import_id: int) -> RevertPreview:
    """Say what taking an import back would do."""
    with viewing(instance, name):
        pass  # Loading may rebuild an old or damaged index, which would outdate the plan.
    with instance.db.read() as db:
        plan = _Plan(db, name, import_id)
        decisions, relabelled = _Decisions(db, plan), len(plan.relabelling(db).changed)
    with viewing(instance, name) as (view, _):
        if view.corpus != plan.corpus:
            raise _changed(plan.corpus)
        rulings = (active.ruling for number, active in view.active.items() if number not in decisions.gone)
        narrowed = sum(ruling.action != Action.SKIP and not plan.stays[ruling.documents].all() for ruling in rulings)
    left = plan.corpus.size - len(plan.removed)
    return RevertPreview(
        plan.past, decisions.losses, left, len(plan.shared), relabelled, decisions.new_keepers(), narrowed
    )


def start_revert(
    instance: Instance, name: str, import_id: int, token: str, user_id: int | None
) -> jobs.Job | list[str]:
    """Hand the work to the worker, unless the whole corpus goes: that is quick, and ends the corpus's jobs."""
    with instance.db.read() as db:
        losses = _confirmed(db, _Plan(db, name, import_id), token).losses
    if losses.whole_corpus:
        return revert_import(instance, name, import_id, token, user_id)
    return jobs.enqueue(instance, JOB, name, {"import_id": import_id, "token": token}, user_id)


def run_job(instance: Instance, job: jobs.Job, progress: Progress) -> dict[str, Any]:
    revert_import(instance, job.corpus, **job.arguments, user_id=job.user_id, progress=progress)
    return {}


def revert_import(
    instance: Instance, name: str, import_id: int, token: str, user_id: int | None = None, progress: Progress = silent
) -> list[str]:
    """Take an import back, in one transaction, unless the losses are no longer those that `token` came from.

    Return the notes of `delete_corpus`, if the whole corpus goes.
    """
    with building(instance, name), ThreadPoolExecutor(1) as pool:
        with instance.db.read() as db:
            plan = _Plan(db, name, import_id)
            losses, relabelling = _confirmed(db, plan, token).losses, plan.relabelling(db)
            selection = plan.selection(db)
        if not losses.whole_corpus:
            builder = Builder(instance, plan.corpus, pool)
            builder.start_from_store(selection, stage(progress, 0, 0.5))
            tested = np.isin(np.arange(len(relabelling.labels.codes)), selection.on_test_side(instance.db))
            keepers = Keepers(tested, relabelling.labels.labelled())

            def store(db: Connection) -> None:
                # People have gone on deciding during the build, so the decisions are worked out only now.
                _confirmed(db, plan, token).rewrite(db, keepers, user_id)
                plan.carry_out(db, relabelling, user_id)

            builder.finish(relabelling.labels, stage(progress, 0.5, 1), store)
            return []
    if any(job.kind == uploads.JOB and job.corpus == name for job in jobs.unfinished_jobs(instance)):
        raise ConflictError(f"{name} is being imported into. Try again when that has ended.")
    return delete_corpus(instance, name, check=lambda db: _confirmed(db, _Plan(db, name, import_id), token))


def _confirmed(db: Connection, plan: _Plan, token: str) -> _Decisions:
    decisions = _Decisions(db, plan)
    if decisions.losses.token != token:
        raise _changed(plan.corpus)
    return decisions


def _changed(corpus: Corpus) -> ConflictError:
    return ConflictError(
        f"{corpus.name} has changed meanwhile, so nothing was taken back. Look again at what would go."
    )
