"""The labels that people have given, as the log of decisions leaves them. The imported labels are never changed."""

from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace

import numpy as np

from dechaff.cleaning.renames import Rename, Renames
from dechaff.store.database import AnyRow
from dechaff.store.decisions import ACTIVE, DISPUTED
from dechaff.store.index_files import Labels

SUSPECT = "suspect"
"""How a document was asked whose label the model doubted."""


@dataclass(frozen=True, slots=True)
class AssignedLabel:
    labels: list[str]
    """Sorted, and as they are called now. None at all means "cannot tell", or that they were dropped."""
    asked: str
    """One of `shapes.ASKED`."""
    decision: int
    user_id: int | None
    corrects: bool = False
    """Whether other labels were given before, and are not undone."""

    def is_review(self, imported: list[str]) -> bool:
        """Tell whether a person gave these labels as their verdict on others."""
        return self.asked == SUSPECT or self.corrects or bool(imported)


class AssignedLabels:
    """Of a document's active label decisions, the one made last holds."""

    def __init__(self, size: int) -> None:
        self.current: dict[int, AssignedLabel] = {}
        """By position."""
        self.answered = np.zeros(size, bool)
        """By position: whether a label decision on it is active or disputed, and its labels were not dropped."""
        self.drawn = np.zeros(size, bool)
        """By position: whether one of those was asked at random."""
        self.doubled = np.zeros(size, bool)
        """By position: whether it was ever chosen for double review."""
        self.holds = np.zeros(size, bool)
        """By position: whether it is in `current`."""
        self.counts = Counter[str]()
        """How many documents have each label in `current`."""
        self.several = 0
        """How many of them have more than one."""
        self.revised = 0
        """The last revision that changed a label, other than by a verdict on a suspect."""
        self._merged: Labels | None = None
        self._renames = Renames()
        self._given: dict[int, tuple[list[str], int]] = {}
        """By decision: its labels as they were given, and at which revision."""
        self._first_use: dict[str, int] = {}
        self._live: dict[int, dict[int, tuple[AssignedLabel, bool]]] = {}

    def follow(self, rows: Iterable[AnyRow]) -> None:
        """Rows have the columns of `decisions`, and `state`."""
        for row in rows:
            at, live = row.document, self._live.setdefault(row.document, {})
            live.pop(row.id, None)
            self._given.setdefault(row.id, (row.labels, row.revision))
            labels = self._use(row.id)
            if row.state in (ACTIVE, DISPUTED):
                live[row.id] = AssignedLabel(labels, row.asked, row.id, row.user_id), row.state == ACTIVE
            self._settle(at)
            self.doubled[at] |= row.double
            if row.asked != SUSPECT:
                self.revised = max(self.revised, row.revision)

    def rename(self, renames: Renames) -> None:
        self._renames, self._first_use, self.revised = renames, {}, renames.revision
        labels = {number: self._use(number) for number in self._given}
        for at, live in self._live.items():
            if any(one.labels != labels[n] for n, (one, _) in live.items()):
                live.update({n: (replace(one, labels=labels[n]), active) for n, (one, active) in live.items()})
                self._settle(at)
        self._merged = None

    def _use(self, decision: int) -> list[str]:
        """Return a decision's labels as they are called now, and note their use."""
        labels = self._renames.of(*self._given[decision])
        for name in labels:
            self._first_use[name] = min(decision, self._first_use.get(name, decision))
        return labels

    def _settle(self, at: int) -> None:
        live, dropped = self._live[at], False
        self._count(self.current.pop(at, None), -1)
        if latest := max((n for n, (_, active) in live.items() if active), default=None):
            last = live[latest][0]
            corrects = any(active and one.labels not in ([], last.labels) for one, active in live.values())
            self.current[at] = replace(last, corrects=True) if corrects else last
            self._count(self.current[at], 1)
            dropped = not last.labels and bool(self._given[latest][0])
        self.answered[at] = bool(live) and not dropped
        self.drawn[at] = any(assigned.asked == "random" for assigned, _ in live.values())
        self.holds[at] = at in self.current
        self._merged = None

    def agreeing_after(self, rename: Rename) -> dict[int, list[str]]:
        """Return the documents on which a further rename would end a dispute, with the labels that would then hold."""
        agreed: dict[int, list[str]] = {}
        for at, live in self._live.items():
            if not live or live[max(live)][1]:
                continue
            verdicts = {tuple(rename.of(one.labels)) for one, active in live.values() if not active}
            if len(verdicts) == 1:
                agreed[at] = list(*verdicts)
        return agreed

    def over(self, imported: Labels, hidden: Container[int] = ()) -> Labels:
        """Return the current labels: those given, unless by a `hidden` decision, and else those imported.

        With nothing hidden, it is the same object until a label changes.
        """
        if not self.current:
            return imported
        if hidden:
            return self._merge(imported, hidden)
        self._merged = self._merged or self._merge(imported, ())
        return self._merged

    def _merge(self, imported: Labels, hidden: Container[int]) -> Labels:
        shown = {at: one.labels for at, one in self.current.items() if one.decision not in hidden}
        return replace(imported.given(shown), multi=imported.multi or self.several > 0)

    def ever_used(self) -> list[str]:
        """Return every label that was given, even if that is undone, in the order of their first use."""
        return sorted(self._first_use, key=lambda name: (self._first_use[name], name))

    def _count(self, assigned: AssignedLabel | None, sign: int) -> None:
        if assigned:
            self.several += sign * (len(assigned.labels) > 1)
            for name in assigned.labels:
                self.counts[name] += sign
