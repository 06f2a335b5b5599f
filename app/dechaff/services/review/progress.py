"""What the decisions have removed, what more could, and what each person has done."""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import accumulate, pairwise
from weakref import WeakKeyDictionary

from dechaff.cleaning.queue import ordering
from dechaff.cleaning.queue.progress import Forecast
from dechaff.services.corpus.status import status_of
from dechaff.services.instance import Instance
from dechaff.services.review import effects
from dechaff.services.shapes import COMMAND_LINE, Status
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.store import decisions, double_review
from dechaff.store.database import AnyRow
from dechaff.store.decisions import UNDONE
from dechaff.store.users import with_access

HORIZON = 25
"""How many decisions to look back and ahead."""
_WORTHWHILE = 1 / 10_000
"""The least share of the corpus that a decision must remove to be worth making for its size."""


@dataclass(frozen=True)
class Prospect:
    """The gain of the first item in `gain` order, which is 0 if that order has nothing to serve."""

    gain: int
    worthwhile: bool


def prospect(instance: Instance, corpus: str) -> Prospect:
    """This is quick enough for every turn, since the queue keeps the gains that it has worked out."""
    with viewing(instance, corpus) as (view, _):
        gain = sum(int(view.items.tallies.gains[at]) for at in ordering.best(view, "gain", view.open(), 1))
        return Prospect(gain, gain > _WORTHWHILE * len(view.text.tokens))


@dataclass(frozen=True)
class Outlook:
    status: Status
    removed: list[int]
    """The tokens removed by the first 0, 1, 2 … active decisions."""
    ahead: list[int]
    """The further tokens removed if the next 0, 1, 2 … items in `gain` order are all cut."""
    tokens_open: int
    """The tokens of open items that no decision covers."""

    @property
    def worthwhile(self) -> int:
        """How many of the next `HORIZON` items are worth deciding for their size."""
        return sum(after - before > _WORTHWHILE * self.status.tokens for before, after in pairwise(self.ahead))

    @property
    def recent(self) -> tuple[int, int]:
        """A number of latest decisions, and the tokens that they removed."""
        count = min(HORIZON, len(self.removed) - 1)
        return count, self.removed[-1] - self.removed[-1 - count]


_latest: WeakKeyDictionary[View, tuple[int, Outlook]] = WeakKeyDictionary()


def outlook(instance: Instance, corpus: str) -> Outlook:
    # Annotators wait for the view, so it is held only to copy from.
    with viewing(instance, corpus) as (view, _):
        revision = view.revision
        if (known := _latest.get(view)) and known[0] == revision:
            return known[1]
        status, active = status_of(view), view.active.copy()
        forecast = Forecast(view.items, view.coverage, view.open())
    removed = [0, *accumulate(effect.tokens for effect in effects.of_each(view, active).values())]
    tokens_open = forecast.tokens_open()
    found = Outlook(status, removed, [0, *accumulate(forecast.take_best(HORIZON))], tokens_open)
    _latest[view] = revision, found
    return found


_DAY = 86400


@dataclass(frozen=True)
class Person:
    name: str
    removed: bool
    decisions: int
    """Those that are not undone."""
    last_day: int
    """Those of the last 24 hours."""
    undone: int
    withheld: int
    """First opinions on items that may yet come to the one who asks. They are not in `actions` or `tokens_removed`."""
    actions: dict[str, int]
    tokens_removed: int
    """A token counts for the first decision that removed it."""
    last_at: float | None


def progress(instance: Instance, corpus: str, viewer: int | None = None) -> list[Person]:
    """Return everyone who can see the corpus or has decided on it, busiest first."""
    now = time.time()
    with viewing(instance, corpus) as (view, _):
        active = view.active.copy()
    taken, made = effects.of_each(view, active), defaultdict[int | None, list[AnyRow]](list)
    with instance.db.read() as db:
        withheld = set() if viewer is None else double_review.withheld_from(db, view.corpus.id, viewer)
        for row in decisions.work_done(db, view.corpus.id):
            made[row[0]].append(row)
        people = [(row.id, row.name, row.removed_at is not None) for row in decisions.makers(db)]
        allowed = {row.id for row in with_access(db, view.corpus.id)}

    def person(name: str, removed: bool, rows: list[AnyRow]) -> Person:
        standing = [(n, action, when) for _, n, action, when, state in rows if state != UNDONE]
        shown = {n: action for n, action, _ in standing if n not in withheld}
        return Person(
            name=name,
            removed=removed,
            decisions=len(standing),
            last_day=sum(when > now - _DAY for _, _, when in standing),
            undone=len(rows) - len(standing),
            withheld=len(standing) - len(shown),
            actions=dict(Counter(shown.values()).most_common()),
            tokens_removed=sum(taken[n].tokens for n in shown if n in taken),
            last_at=max((when for _, _, _, when, _ in rows), default=None),
        )

    listed = [person(name, removed, made[n]) for n, name, removed in people if made[n] or n in allowed]
    listed += [person(COMMAND_LINE, False, made[None])] if made[None] else []
    return sorted(listed, key=lambda one: (-one.decisions, one.name.casefold()))
