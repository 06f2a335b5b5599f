"""The labels that people have given, as the log of decisions leaves them. The imported labels are never changed."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from dechaff.store.database import AnyRow
from dechaff.store.decisions import ACTIVE, DISPUTED


@dataclass(frozen=True, slots=True)
class Given:
    labels: list[str]
    """Sorted. None at all means "cannot tell"."""
    asked: str
    """One of `shapes.ASKED`."""
    decision: int
    user_id: int | None


class GivenLabels:
    """Of a document's active label decisions, the one made last holds."""

    def __init__(self, size: int) -> None:
        self.current: dict[int, Given] = {}
        """By position."""
        self.answered = np.zeros(size, bool)
        """By position: whether a label decision on it is active or disputed."""
        self.drawn = np.zeros(size, bool)
        """By position: whether one of those was asked at random."""
        self.holds = np.zeros(size, bool)
        """By position: whether it is in `current`."""
        self.counts = Counter[str]()
        """How many documents have each label in `current`."""
        self.several = 0
        """How many of them have more than one."""
        self._first_use: dict[str, int] = {}
        self._standing: dict[int, dict[int, tuple[Given, bool]]] = {}

    def follow(self, rows: Iterable[AnyRow]) -> None:
        """Rows have the columns of `decisions`, and `state`."""
        for row in rows:
            at, labels = row.document, row.labels
            standing = self._standing.setdefault(at, {})
            standing.pop(row.id, None)
            for name in labels:
                self._first_use[name] = min(row.id, self._first_use.get(name, row.id))
            if row.state in (ACTIVE, DISPUTED):
                standing[row.id] = Given(labels, row.asked, row.id, row.user_id), row.state == ACTIVE
            self.answered[at] = bool(standing)
            self.drawn[at] = any(given.asked == "random" for given, _ in standing.values())
            self._count(self.current.pop(at, None), -1)
            if latest := max((n for n, (_, active) in standing.items() if active), default=None):
                self.current[at] = standing[latest][0]
                self._count(self.current[at], 1)
            self.holds[at] = at in self.current

    def ever_used(self) -> list[str]:
        """Return every label that was given, even if that is undone, in the order of their first use."""
        return sorted(self._first_use, key=lambda name: (self._first_use[name], name))

    def _count(self, given: Given | None, sign: int) -> None:
        if given:
            self.several += sign * (len(given.labels) > 1)
            for name in given.labels:
                self.counts[name] += sign
