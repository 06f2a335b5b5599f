"""What renaming, merging and dropping labels make of a label. Each is one decision, and they apply oldest first.

An imported label goes through all that are active, whenever it was imported. One that a person gave was said in the
names of its time, so it is first traced back through the renames that were active then. It thus stays with its class
when those are undone. A merged label has no one way back, and keeps its name.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Mapping

from dechaff.formats.tables.labels import name_key

Changes = Mapping[str, str | None]
"""For each label its new name, or None if it is dropped."""


class Rename:
    """Its changes are made at once, so that two labels can swap. They hold for other spellings of a name too."""

    def __init__(self, id: int, changes: Changes) -> None:
        """A label that stays is among the `changes` if others are merged into it, or are spelt like it."""
        self.id, self.changes = id, changes
        self._origins: defaultdict[str | None, list[str]] = defaultdict(list)
        for old, new in changes.items():
            self._origins[new].append(old)
        self._spellings = {name_key(new): new for new in changes.values() if new is not None}
        self._by_key = self._spellings | {name_key(old): new for old, new in changes.items()}

    def forward(self, name: str) -> str | None:
        return self.changes[name] if name in self.changes else self._by_key.get(name_key(name), name)

    def of(self, names: Iterable[str]) -> list[str]:
        """Return a document's labels, sorted and once each."""
        return sorted({new for new in map(self.forward, names) if new is not None})

    def spelt(self, name: str) -> str:
        return name if name in self._origins else self._spellings.get(name_key(name), name)

    def back(self, name: str) -> str | None:
        """Return what a label was called before, or None if it was several labels or none."""
        if origins := self._origins.get(self.spelt(name)):
            return None if origins[1:] else origins[0]
        return None if name_key(name) in self._by_key else name

    def in_words(self) -> str:
        """Such as `a, b → c; d → no label`."""
        moves = ((olds, new) for new, olds in self._origins.items() if olds != [new])
        return "; ".join(f"{', '.join(olds)} → {'no label' if new is None else new}" for olds, new in moves)


class Renames:
    """A corpus's renames as of one revision. It never changes."""

    def __init__(self, switches: Iterable[tuple[int, int, Changes, bool]] = ()) -> None:
        """Each switch has its revision, the decision's id and changes, and whether it became active. Oldest first."""
        self.ids: set[int] = set()
        """Also of those that are undone."""
        self._revisions: list[int] = []
        self._eras: list[list[Rename]] = [[]]
        """Those active before the first switch, and after each."""
        self._known: dict[tuple[str, int], str | None] = {}
        for revision, number, changes, active in switches:
            standing = [rename for rename in self.active if rename.id != number]
            standing += [Rename(number, changes)] if active else []
            self.ids.add(number)
            self._revisions.append(revision)
            self._eras.append(sorted(standing, key=lambda rename: rename.id))

    @property
    def active(self) -> list[Rename]:
        return self._eras[-1]

    @property
    def revision(self) -> int:
        """When one was last made, undone or redone; or 0."""
        return self._revisions[-1] if self._revisions else 0

    def of(self, names: list[str], given_at: int = 0) -> list[str]:
        """Return what a document's labels are now. They were imported, or else given at that revision."""
        era = bisect(self._revisions, given_at)
        if era == len(self._revisions) and not self.active:
            return names
        for name in names:
            if (name, era) not in self._known:
                self._known[name, era] = self._now(name, era)
        return sorted({now for name in names if (now := self._known[name, era]) is not None})

    def _now(self, name: str, era: int) -> str | None:
        since = 0
        for rename in reversed(self._eras[era]):
            if (origin := rename.back(name)) is None:
                since = rename.id
                break
            name = origin
        for rename in self.active:
            if rename.id == since:
                name = rename.spelt(name)
            elif rename.id > since:
                if (new := rename.forward(name)) is None:
                    return None
                name = new
        return name
