"""Switching decisions off and on."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import Connection, select

from dechaff.errors import ForbiddenError, NotFoundError
from dechaff.services import corpora
from dechaff.services.corpora import Corpus
from dechaff.services.instance import Instance
from dechaff.services.view import View, viewing
from dechaff.store import doubles
from dechaff.store.database import is_id
from dechaff.store.decisions import ACTIVE, DISPUTED, OVERRULED, STATE, UNDONE, Event, events_of, switch
from dechaff.store.tables import decisions, users


@dataclass(frozen=True)
class Outcome:
    count: int
    """How many decisions were switched."""
    message: str


def undo(
    instance: Instance, corpus: str, decision_id: int, user_id: int | None = None, *, alone: bool = False
) -> Outcome:
    """Switch a decision off, with those made in one go with it unless `alone`. Undoing it twice is no error."""
    with instance.db.write() as db:
        found = corpora.find(db, corpus)
        states = _switchable(db, found, decision_id, user_id, alone)
        ids = [n for n, state in states.items() if state != UNDONE]
        set_states(db, found.id, user_id, dict.fromkeys(ids, UNDONE))
    with viewing(instance, corpus) as (view, db):
        notes = _left_after_undo(view, db, ids or [decision_id], user_id)
    return Outcome(len(ids), " ".join([_done("Undone", len(ids)), *notes]))


def redo(
    instance: Instance, corpus: str, decision_id: int, user_id: int | None = None, *, alone: bool = False
) -> Outcome:
    """Put decisions back as they were before they were undone. Redoing an overruled one opens its conflict again."""
    with instance.db.write() as db:
        found = corpora.find(db, corpus)
        states = _switchable(db, found, decision_id, user_id, alone)
        events = events_of(db, [n for n, state in states.items() if state == UNDONE])
        wanted = {n: some[-2].state for n, some in events.items()}
        if states[decision_id] == OVERRULED:
            wanted[decision_id] = ACTIVE
        set_states(db, found.id, user_id, wanted)
        notes = conflict_notes(db, list(wanted))
    return Outcome(len(wanted), " ".join([_done("Redone", len(wanted)), *notes]))


def undo_skips(instance: Instance, corpus: str, user_id: int) -> None:
    """Bring back everything that this person skipped."""
    with instance.db.write() as db:
        corpus_id = corpora.find(db, corpus).id
        skips = select(decisions.c.id).filter_by(corpus_id=corpus_id, user_id=user_id, action="skip")
        switch(db, corpus_id, user_id, db.scalars(skips.where(STATE == ACTIVE)).all(), UNDONE)


def set_states(
    db: Connection, corpus_id: int, user_id: int | None, wanted: Mapping[int, str], bulk_undo_id: int | None = None
) -> None:
    """Switch decisions, and with them any others on the same questions that thereby agree or disagree."""
    undone = {n: some[-1] for n, some in events_of(db, wanted).items() if some[-1].state == UNDONE}
    for state in dict.fromkeys(wanted.values()):
        switch(db, corpus_id, user_id, [n for n in wanted if wanted[n] == state], state, bulk_undo_id)
    _meet_rivals(db, corpus_id, user_id, {n: undo for n, undo in undone.items() if wanted[n] == ACTIVE})
    doubles.reconcile(db, corpus_id, user_id, wanted)


def _meet_rivals(db: Connection, corpus_id: int, user_id: int | None, returning: Mapping[int, Event]) -> None:
    """A decision that comes back is in conflict with those that said otherwise while it was undone.

    People may change their own minds, though. And if its undoing only ended a settlement, that holds again.
    """
    shared = [question for question in doubles.decisions_beside(db, returning) if len(question) > 1]
    events = events_of(db, (one.id for question in shared for one in question))
    for question in shared:
        for back in (one for one in question if one.id in returning):
            rivals = [
                one.id
                for one in question
                if one.verdict != back.verdict
                and one.state != OVERRULED
                and one.id not in returning
                and events[one.id][-1].id > returning[back.id].id
                and not one.user_id == back.user_id == user_id
            ]
            if all([event.state for event in events[n][-2:]] == [OVERRULED, ACTIVE] for n in rivals):
                switch(db, corpus_id, user_id, rivals, OVERRULED)
            else:
                switch(db, corpus_id, user_id, [back.id, *rivals], DISPUTED)


def _switchable(db: Connection, corpus: Corpus, decision_id: int, user_id: int | None, alone: bool) -> dict[int, str]:
    """Return the states of a decision and its batch. Only an admin may switch one that is in a settled conflict."""
    c = decisions.c
    query = select(c.batch).where(c.corpus_id == corpus.id, c.id == decision_id)
    row = db.execute(query).first() if is_id(decision_id) else None
    if row is None:
        raise NotFoundError(f"{corpus.name} has no decision {decision_id}.")
    chosen = select(c.id, STATE).where(c.id == decision_id if alone or row.batch is None else c.batch == row.batch)
    if user_id is not None and not db.scalar(select(users.c.admin).where(users.c.id == user_id)):
        chosen = chosen.where(~doubles.SETTLED)
    states = dict(db.execute(chosen.order_by(c.id)).all())
    if decision_id not in states:
        raise ForbiddenError("An admin has settled a disagreement over this, so only an admin can change it.")
    return states


def _done(verb: str, count: int) -> str:
    if not count:
        return f"It was already {verb.lower()}."
    return f"{verb}." if count == 1 else f"{verb}: {count:,} decisions."


def conflict_notes(db: Connection, decision_ids: list[int]) -> list[str]:
    """Say which of the decisions that were just put back do not apply."""
    mine, questions = set(decision_ids), doubles.opinions_beside(db, decision_ids)
    states = [(one.id, one.state) for question in questions for one in question if one.id in mine]
    notes = []
    if disputed := [n for n, state in states if state == DISPUTED]:
        notes.append(
            f"{_named(disputed, 'is', 'are')} in conflict with another, and will apply only if an admin says so."
        )
    if overruled := [n for n, state in states if state == OVERRULED]:
        notes.append(f"{_named(overruled, 'is', 'are')} still overruled.")
    return notes


def _named(ids: list[int], singular: str, plural: str) -> str:
    if len(ids) == 1:
        return f"Decision {ids[0]} {singular}"
    *first, last = [*map(str, ids[:3]), *([f"{len(ids) - 3:,} more"] if ids[3:] else [])]
    return f"Decisions {', '.join(first)} and {last} {plural}"


def _left_after_undo(view: View, db: Connection, undone: list[int], viewer: int | None) -> list[str]:
    """Say what still applies. An opinion that awaits a second is not named: the second may be the viewer's."""
    corpus_id = view.corpus.id
    beside = [one for question in doubles.decisions_beside(db, undone) for one in question]
    applying = {one.id for one in beside if one.state == ACTIVE}
    awaiting = {row.id for row in doubles.awaiting(db, corpus_id)} if any(one.double for one in beside) else set()
    notes = ["The other opinion applies alone, and awaits a second again."] if applying & awaiting else []
    if named := sorted(applying - awaiting):
        notes.append(f"{_named(named, 'still applies', 'still apply')}.")
    return notes
