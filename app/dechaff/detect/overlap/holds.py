"""Sums up which training documents hold which rows, and tells an edited row from a template of the training side."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from dechaff.detect.overlap.judge import Match

Name = TypeVar("Name", bound=Hashable)

MANY_VERSIONS = 5
"""So many different versions of a row, all of which lack the same words, are a template with a slot there."""
_VERSIONS_KEPT = 16


@dataclass(frozen=True, slots=True)
class Hold(Generic[Name]):
    row: int
    train: Name
    match: Match
    word: int
    """About where in the training text the row's own text starts."""


class Holds(Generic[Name]):
    """Unless it keeps `every` hold, it has a few for each row however many are added, and the same best one."""

    def __init__(self, holds: Iterable[Hold[Name]] = (), *, every: bool = False) -> None:
        self._by_row: defaultdict[int, list[Hold[Name]]] = defaultdict(list)
        for hold in holds:
            own = self._by_row[hold.row]
            own.append(hold)
            if not every and len(own) > 2 * _VERSIONS_KEPT:
                own[:] = _best_versions(own)

    def __iter__(self) -> Iterator[Hold[Name]]:
        """Give all that are kept. Those of several parts of a stream, in order, make the `Holds` of the whole."""
        return (hold for own in self._by_row.values() for hold in own)

    def of(self, row: int) -> list[Hold[Name]]:
        """Return the holds that count: the fullest first, and else the earliest."""
        own = self._by_row.get(row, [])
        versions = [hold.match.lacking for hold in _best_versions(own) if hold.match.lacking]
        counts = Counter(word for lacking in versions for word in lacking)
        slots = {word for word, count in counts.items() if count >= max(MANY_VERSIONS, len(versions) / 2)}
        return [hold for hold in _ranked(own) if 2 * len(hold.match.lacking & slots) < max(len(hold.match.lacking), 1)]


def _ranked(holds: list[Hold[Name]]) -> list[Hold[Name]]:
    return sorted(holds, key=lambda hold: (-hold.match.share, bool(hold.match.lacking)))


def _best_versions(holds: list[Hold[Name]]) -> list[Hold[Name]]:
    firsts: dict[int | None, Hold[Name]] = {}
    for hold in _ranked(holds):
        firsts.setdefault(hold.match.version if hold.match.lacking else None, hold)
    return list(firsts.values())[:_VERSIONS_KEPT]
