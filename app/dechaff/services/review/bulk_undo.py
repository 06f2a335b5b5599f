"""Undoing all that one person did since a time, and taking that back."""

from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from dechaff.errors import ConflictError, InputError, NotFoundError
from dechaff.services.accounts.users import find_named, name_key
from dechaff.services.corpus import corpora
from dechaff.services.instance import Instance
from dechaff.services.review import conflicts, undo
from dechaff.services.review.undo import Outcome
from dechaff.services.shapes import COMMAND_LINE
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.store import decisions
from dechaff.store.database import Connection
from dechaff.store.decisions import ACTIVE, UNDONE, Event, events_of
from dechaff.util.plural import counted

_LISTED = 10


@dataclass(frozen=True)
class Plan:
    """What a sweep would undo."""

    person: str
    since: datetime
    count: int
    """The decisions that would change: the person's own, and any that the person undid, redid or overruled."""
    reverted: int
    """How many are of the latter sort."""
    through: int
    """The last switch that was counted."""

    @property
    def since_in_words(self) -> str:
        return f"{self.since:%Y-%m-%d %H:%M:%S} {self.since.tzname()}"

    @property
    def in_words(self) -> str:
        changes = f", and {counted(self.reverted, 'change')} to other decisions" if self.reverted else ""
        return f"{counted(self.count - self.reverted, 'decision')} by {self.person}{changes}"


@dataclass(frozen=True)
class Sweep:
    id: int
    person: str
    count: int
    """The decisions that it changed, and that nobody has switched since."""
    created_at: float


class _Change(NamedTuple):
    decision_id: int
    state: str
    made: bool
    """Whether the person made the decision, or only switched it."""
    last: int
    """Its latest switch."""


def read_time(text: str, zone: str = "") -> datetime:
    """Read a time in ISO 8601. One without a zone is in `zone`, such as +01:00, or else in this machine's."""
    try:
        moment = datetime.fromisoformat(text.strip().upper())
        moment = moment if moment.tzinfo else datetime.fromisoformat(moment.isoformat() + zone)
        moment = moment if moment.tzinfo else moment.astimezone()
        datetime.fromtimestamp(moment.timestamp())
    except (ValueError, OverflowError, OSError):
        raise InputError(f"{text!r} is not a time. Write it like 2026-03-14T09:30 or 2026-03-14T09:30+01:00.") from None
    return moment


def _find_person(db: Connection, person: str) -> tuple[int | None, str]:
    """Someone who has been removed can be named too."""
    user = find_named(db, person)
    if user is None and name_key(person) != COMMAND_LINE:
        raise NotFoundError(f"There is nobody named {person!r}.")
    return (user.id, user.name) if user else (None, COMMAND_LINE)


def _work(db: Connection, corpus_id: int, user_id: int | None, since: datetime) -> list[_Change]:
    """Find the decisions that would be in another state without a person's work."""

    def is_work(event: Event) -> bool:
        return event.user_id == user_id and event.created_at >= since.timestamp()

    found = []
    for n, events in events_of(db, decisions.switched_by(db, corpus_id, user_id, since.timestamp())).items():
        made = is_work(events[0])
        state = UNDONE if made else next(event.state for event in reversed(events) if not is_work(event))
        if state != events[-1].state:
            found.append(_Change(n, state, made, events[-1].id))
    return found


def plan(instance: Instance, corpus: str, person: str, since: datetime) -> Plan:
    with instance.db.read() as db:
        corpus_id, (person_id, name) = corpora.find(db, corpus).id, _find_person(db, person)
        return _plan(name, since, _work(db, corpus_id, person_id, since))


def _plan(person: str, since: datetime, work: list[_Change]) -> Plan:
    reverted = sum(not change.made for change in work)
    return Plan(person, since, len(work), reverted, max((change.last for change in work), default=0))


def undo_since(
    instance: Instance, corpus: str, person: str, since: datetime, through: int, user_id: int | None = None
) -> tuple[Sweep, str]:
    """Carry out a plan, and say what that did. What was switched after `through` was not counted, and stays."""
    with viewing(instance, corpus, write=True) as (view, db):
        corpus_id, (person_id, name) = view.corpus.id, _find_person(db, person)
        work = [change for change in _work(db, corpus_id, person_id, since) if change.last <= through]
        if not work:
            raise ConflictError(f"{name} has no decision to undo since then.")
        wanted, left = _allowed(view, db, {change.decision_id: change.state for change in work})
        sweep_id, now = decisions.add_bulk_undo(db, corpus_id, user_id, person_id)
        explanation = undo.switch_and_explain(view, db, user_id, wanted, sweep_id)
    done = _plan(name, since, [change for change in work if change.decision_id in wanted])
    return Sweep(sweep_id, name, len(wanted), now), _joined(f"Undid {done.in_words}.", explanation, left)


def _untouched(db: Connection, corpus_id: int, sweep_id: int) -> dict[int, list[Event]]:
    """Return the events of the decisions that a sweep changed, and that nobody has switched since."""
    events = events_of(db, decisions.switched_in(db, corpus_id, sweep_id))
    return {n: some for n, some in events.items() if some[-1].bulk_undo_id == sweep_id}


def list_sweeps(instance: Instance, corpus: str) -> list[Sweep]:
    """Return the latest that can be taken back."""
    with instance.db.read() as db:
        corpus_id = corpora.find(db, corpus).id
        rows = decisions.list_bulk_undos(db, corpus_id)
        sweeps = (Sweep(n, person, len(_untouched(db, corpus_id, n)), when) for n, person, when in rows)
        return list(islice((sweep for sweep in sweeps if sweep.count), _LISTED))


def take_back(instance: Instance, corpus: str, sweep_id: int, user_id: int | None = None) -> Outcome:
    """Put the decisions of a sweep back as they were, except any that were switched or overtaken since."""
    with viewing(instance, corpus, write=True) as (view, db):
        corpus_id = view.corpus.id
        if not decisions.switched_in(db, corpus_id, sweep_id):
            raise NotFoundError(f"{corpus} has no undo {sweep_id}.")
        if not (events := _untouched(db, corpus_id, sweep_id)):
            raise ConflictError("That undo has already been taken back.")
        wanted, left = _allowed(view, db, {n: some[-2].state for n, some in events.items()})
        explanation = undo.switch_and_explain(view, db, user_id, wanted)
    return Outcome(len(wanted), _joined(f"Put back {counted(len(wanted), 'decision')}.", explanation, left))


def _allowed(view: View, db: Connection, wanted: dict[int, str]) -> tuple[dict[int, str], str]:
    """Leave out the decisions whose return would overturn a verdict, and name them in a sentence."""
    left = conflicts.overturned_by(view, db, [n for n, state in wanted.items() if state == ACTIVE])
    named = "; ".join(f"{n} with {verdict.id}" for n, verdict in islice(left.items(), _LISTED))
    sentence = f"Left {counted(len(left), 'decision')} undone, in conflict with another on the same text: {named}."
    return {n: state for n, state in wanted.items() if n not in left}, sentence if left else ""


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
