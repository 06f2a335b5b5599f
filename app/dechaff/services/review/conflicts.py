"""The one check on decisions that are about to apply: together with the active ones, they overturn no verdict.

A verdict is a conflict, open or settled. For a decision that comes back, it is also what a colleague decided meanwhile.
It is overturned when half or more of its text is treated otherwise than it says.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from types import SimpleNamespace
from typing import Any

import numpy as np

from dechaff.cleaning.actions import RULE_ACTIONS, TAKING, Action
from dechaff.cleaning.resolve import ResolvedDecision, resolve_decisions, sparing
from dechaff.errors import ConflictError
from dechaff.services.view.view import View
from dechaff.store import decisions, double_review
from dechaff.store.database import Connection
from dechaff.store.decisions import DISPUTED, OVERRULED, NewDecision
from dechaff.util.arrays import Ints, join
from dechaff.util.bitmap import Bitmap


@dataclass(frozen=True)
class Verdict:
    id: int
    action: str | None
    """None in an open conflict, where the text is to stay as it is."""
    revision: int | None = None
    """When a colleague gave it, if it is from no conflict."""

    @property
    def refusal(self) -> str:
        if self.revision:
            return f"A colleague has since decided this text otherwise, by decision {self.id}. Undo that one first."
        if self.action is None:
            return f"Decision {self.id}, on this text, is in a conflict. An admin must settle it first."
        return (
            f"An admin has settled a conflict over this text as {self.action}, by decision {self.id}. "
            "An admin can undo the settling on the Team page."
        )


def refuse(overturned: Mapping[int, Verdict]) -> None:
    for verdict in overturned.values():
        raise ConflictError(verdict.refusal)


def check_new(view: View, db: Connection, made: Sequence[NewDecision], *, served: bool = False) -> None:
    """Refuse new decisions that would overturn a verdict. Items that the queue `served` wait for no open conflict."""
    if served and not (view.overruled and Action(made[0].action).takes):
        return
    rows = [
        SimpleNamespace(**vars(new), id=number, user_id=None, disputed=False)
        for number, new in enumerate(made, view.last_id + 1)
    ]
    refuse(_overturned(view, db, rows, _conflicts(view, db, settled_only=served), {}))


def overturned_by(
    view: View, db: Connection, decision_ids: Iterable[int], *, settling: bool = False
) -> dict[int, Verdict]:
    """Return a verdict for each of these stored decisions that would overturn one, if they applied again.

    Those on a decision's own question are left out, since it would meet them in a conflict.
    """
    since = {n: events[-1].id for n, events in decisions.events_of(db, decision_ids).items()}
    later = [] if settling or not since else decisions.events_since(db, view.corpus.id, min(since.values()))
    keeping = (row for row in later if row.id in view.active and row.action in RULE_ACTIONS)
    verdicts = {row.id: Verdict(row.id, row.action, row.revision) for row in keeping if row.action != Action.REMOVE}
    rows = [row for row in decisions.fetch(db, since) if row.action != Action.LABEL]
    return _overturned(view, db, rows, verdicts | _conflicts(view, db, settled_only=settling), since)


def _conflicts(view: View, db: Connection, *, settled_only: bool) -> dict[int, Verdict]:
    contested = view.overruled if settled_only else view.overruled | view.disputed.keys()
    questions = double_review.opinions_beside(db, contested) if contested else []
    upheld = (min(question, key=lambda opinion: opinion.state == OVERRULED) for question in questions)
    return {one.id: Verdict(one.id, None if one.state == DISPUTED else one.action) for one in upheld}


def _overturned(
    view: View, db: Connection, rows: Sequence[Any], verdicts: dict[int, Verdict], since: Mapping[int, int]
) -> dict[int, Verdict]:
    """`since` has the latest event of each of the `rows` that is stored."""
    if not verdicts or not rows:
        return {}
    given = decisions.fetch(db, verdicts)
    # As `relevant`, a decision has the spans of its text, whatever it does with them.
    texts = resolve_decisions(view.items, view.searchable, [row._replace(action=Action.RELEVANT) for row in given])
    coming = resolve_decisions(view.items, view.searchable, rows)
    after = view.active | coming
    for number, document in filter(None, (placed.spares for placed in coming.values())):
        if number in after:
            after[number] = sparing(view.text.bounds, after[number], [document])

    @cache
    def taken(then: bool, action: Action, of_copies: bool) -> Bitmap:
        # Thinning out copies says nothing about a passage that they hold.
        some = (one for one in (after if then else view.active).values() if one.ruling.action is action)
        return _covered(view, [one for one in some if of_copies or (action, one.kind) != (Action.KEEP_ONE, "copies")])

    def departure(then: bool, action: Action, text: ResolvedDecision, verdict: Verdict) -> float:
        starts, stops = _spans(view, text)
        tokens = taken(then, action, text.kind == "copies").count(starts, stops)
        share = float(np.mean(tokens > 0 if action.drops_documents else tokens / np.maximum(stops - starts, 1)))
        return 1 - share if action == verdict.action else share

    found, reached = dict[int, Verdict](), _covered(view, list(coming.values()))
    for row in given:
        verdict, text = verdicts[row.id], texts[row.id]
        if not reached.count(*_spans(view, text)).any():
            continue
        ways = {a for a in TAKING if departure(False, a, text, verdict) < departure(True, a, text, verdict) >= 0.5}
        ways = {Action.SPARE if way == verdict.action else way for way in ways}
        own = _covered(view, [text])
        for new in rows if ways or not since else ():
            if (new.settles or new.item_id) == (row.settles or row.item_id):
                opposes = new.id not in since and new.action not in (verdict.action, Action.SKIP)
            elif verdict.revision and (verdict.revision < since[new.id] or new.user_id == row.user_id):
                opposes = False
            else:
                opposes = new.action in ways and bool(own.count(*_spans(view, coming[new.id])).any())
            if opposes:
                found[new.id] = verdict
    return found


def _spans(view: View, placed: ResolvedDecision) -> tuple[Ints, Ints]:
    """A decision that names documents is on all their text."""
    ruling = placed.ruling
    return (ruling.starts, ruling.stops) if len(ruling.starts) else view.spans_of(ruling.documents)


def _covered(view: View, some: Sequence[ResolvedDecision]) -> Bitmap:
    spans = [_spans(view, placed) for placed in some]
    return Bitmap.empty(len(view.text.tokens)).united(*(join([pair[side] for pair in spans]) for side in (0, 1)))
