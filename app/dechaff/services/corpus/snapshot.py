"""One consistent picture of a corpus, for work that takes long while people go on deciding."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dechaff.cleaning.actions import Action
from dechaff.cleaning.effect import Effect
from dechaff.cleaning.queue.progress import effects_in_turn
from dechaff.cleaning.renames import Renames
from dechaff.cleaning.rule import FIXED, Ruling
from dechaff.detect.copies.detect import Copies
from dechaff.formats.document import Document
from dechaff.services.corpus import corpora
from dechaff.services.corpus.status import status_of
from dechaff.services.instance import Instance
from dechaff.services.review import effects
from dechaff.services.review.history import active_decisions
from dechaff.services.shapes import Decision, Status
from dechaff.services.view.assigned_labels import AssignedLabel
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.store import documents
from dechaff.store.corpora import Corpus
from dechaff.store.database import AnyRow, Connection
from dechaff.store.index_files import Labels
from dechaff.store.policies import policy_of
from dechaff.text.spans import Cuts
from dechaff.text.tokens import TokenSpans
from dechaff.util.arrays import Bools, Ints, batches

_BATCH_TOKENS = 1 << 17
_TOKENS_PER_ROW = 32


@dataclass(frozen=True)
class Snapshot:
    instance: Instance
    corpus: Corpus
    revision: int
    """The last decision event seen; `store.decisions.count_changed_since` counts what came later."""
    status: Status
    text: TokenSpans
    imported_labels: Labels
    renames: Renames
    labels: Labels
    """Those imported, as they are called now."""
    assigned: dict[int, AssignedLabel]
    """By position: the labels that people have given in their place."""
    noise: Bools
    """By token: whether it is cut."""
    remains: Bools
    documents_cut: int
    """How many remaining documents have lost text."""
    cuts: Cuts
    """`cuts.apply(position, text)` is a document's cleaned text."""
    decisions: list[tuple[Decision, Ruling]]
    """The active ones that clean, oldest first, each with its spans of tokens, its documents and its present keeper."""
    copies: Copies
    """Among the documents as imported."""
    leak_used: bool
    dropped_by: Ints
    """By document: the `keep-one` that drops it, or 0."""

    def current_labels(self) -> list[Sequence[str]]:
        """Return each document's labels: those given, else those imported."""
        current: list[Sequence[str]] = [self.labels.sets[code] for code in self.labels.codes.tolist()]
        for at, assigned in self.assigned.items():
            current[at] = assigned.labels
        return current

    @property
    def multi(self) -> bool:
        """Whether the corpus is multi-label, as imported or by the labels given."""
        return self.labels.multi or any(len(assigned.labels) > 1 for assigned in self.assigned.values())

    @cached_property
    def _effects(self) -> dict[int, Effect]:
        return effects_in_turn(
            self.text.bounds, [ruling for _, ruling in self.decisions], self.dropped_by * ~self.remains
        )

    def tokens_taken(self, ruling: Ruling) -> int:
        """Count the tokens that a decision takes out, after the earlier ones."""
        return self._effects[ruling.id].tokens

    def folds(self) -> list[str | None]:
        with self.instance.db.read() as db:
            corpora.require(db, self.corpus)
            return documents.folds(db, self.corpus.id, self.corpus.size)

    def rows(self, *columns: str) -> Iterator[AnyRow]:
        """Stream columns of the `documents` table for every document, removed or not, in order.

        No transaction is open while the caller has a row, so a download can pause for as long as it likes.
        """
        weights = self.text.bounds + _TOKENS_PER_ROW * np.arange(self.corpus.size + 1)
        for start, stop in batches(weights, _BATCH_TOKENS):
            with self.instance.db.read() as db:
                corpora.require(db, self.corpus)
                rows = documents.scan(db, self.corpus.id, stop, *columns, start=start).all()
            yield from rows

    def cleaned(self, position: int, document: Document) -> Document:
        if position not in self.cuts:
            return document
        return document.with_texts(self.cuts.texts(position, document.text, document.fields))

    def imported_texts(self, positions: Sequence[int]) -> list[str]:
        with self.instance.db.read() as db:
            corpora.require(db, self.corpus)
            return documents.texts(db, self.corpus.id, positions)

    def cleaned_texts(self, positions: Sequence[int]) -> list[str]:
        return [self.cuts.apply(at, text) for at, text in zip(positions, self.imported_texts(positions), strict=True)]


def take_snapshot(instance: Instance, corpus: str) -> Snapshot:
    with viewing(instance, corpus) as (view, db):
        return snapshot_of(instance, view, db)


def snapshot_of(instance: Instance, view: View, db: Connection) -> Snapshot:
    def ruling_of(decision: Decision) -> Ruling:
        ruling = view.active[decision.id].ruling
        if ruling.action != Action.KEEP_ONE:
            return ruling
        return replace(ruling, keeper=view.coverage.keepers.of(ruling.id), keeper_mode=FIXED)

    return Snapshot(
        instance=instance,
        corpus=view.corpus,
        revision=view.revision,
        status=status_of(view),
        text=view.text,
        imported_labels=view.imported_labels,
        renames=view.renames,
        labels=view.labels,
        assigned=view.assigned.current.copy(),
        noise=view.coverage.noise > 0,
        remains=view.coverage.remains.copy(),
        documents_cut=int((view.coverage.cut[view.coverage.remains] > 0).sum()),
        cuts=view.cuts(),
        decisions=[(d, ruling_of(d)) for d in effects.as_they_stand(view, db, active_decisions(db, view.corpus.id))],
        copies=view.text_copies,
        dropped_by=view.coverage.keepers.dropped_by,
        leak_used=policy_of(db, view.corpus.id).leak_used,
    )
