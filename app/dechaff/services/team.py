"""What each person has done, as far as the one who asks may know."""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass

from sqlalchemy import select

from dechaff.services import effects
from dechaff.services.instance import Instance
from dechaff.services.shapes import COMMAND_LINE
from dechaff.services.view import viewing
from dechaff.store import doubles
from dechaff.store.database import AnyRow
from dechaff.store.decisions import STATE, UNDONE
from dechaff.store.tables import decisions, users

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
    """Return everyone with an account or a decision, busiest first."""
    c, now = decisions.c, time.time()
    with viewing(instance, corpus) as (view, _):
        active = view.active.copy()
    taken, made = effects.of_each(view, active), defaultdict[int | None, list[AnyRow]](list)
    with instance.db.read() as db:
        withheld = set() if viewer is None else doubles.withheld_from(db, view.corpus.id, viewer)
        query = select(c.user_id, c.id, c.action, c.created_at, STATE).where(c.corpus_id == view.corpus.id)
        for row in db.execute(query).all():
            made[row[0]].append(row)
        people = [(row.id, row.name, row.removed_at is not None) for row in db.execute(select(users))]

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

    listed = [person(name, removed, made[n]) for n, name, removed in people if made[n] or not removed]
    listed += [person(COMMAND_LINE, False, made[None])] if made[None] else []
    return sorted(listed, key=lambda one: (-one.decisions, one.name.casefold()))
