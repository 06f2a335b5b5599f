"""Switching decisions off and on."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from dechaff.cleaning.actions import Action
from dechaff.cleaning.rule import Ruling
from dechaff.errors import ForbiddenError, NotFoundError
from dechaff.services.corpus import corpora
from dechaff.services.instance import Instance
from dechaff.services.review import conflicts, effects
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.store import decisions, double_review
from dechaff.store.corpora import Corpus
from dechaff.store.database import Connection
from dechaff.store.decisions import ACTIVE, DISPUTED, OVERRULED, UNDONE, Event, events_of, switch
from dechaff.store.double_review import Opinion
from dechaff.util.arrays import distinct, join, merge_spans
from dechaff.util.plural import counted


@dataclass(frozen=True)
class Outcome:
    count: int
    """How many decisions were switched."""
    message: str


def undo(
    instance: Instance, corpus: str, decision_id: int, user_id: int | None = None, *, alone: bool = False
) -> Outcome:
    """Switch a decision off, with those made in one go with it unless `alone`. Undoing it twice is no error."""
    with viewing(instance, corpus, write=True) as (view, db):
        states = _switchable(db, view.corpus, decision_id, user_id, alone)
        wanted = {n: UNDONE for n, state in states.items() if state != UNDONE}
        return _outcome("Undone", len(wanted), switch_and_explain(view, db, user_id, wanted))


def redo(
    instance: Instance, corpus: str, decision_id: int, user_id: int | None = None, *, alone: bool = False
) -> Outcome:
    """Put decisions back as they were before they were undone. Redoing an overruled one opens its conflict again."""
    with viewing(instance, corpus, write=True) as (view, db):
        states = _switchable(db, view.corpus, decision_id, user_id, alone)
        events = events_of(db, [n for n, state in states.items() if state == UNDONE])
        wanted = {n: some[-2].state for n, some in events.items()}
        conflicts.refuse(conflicts.overturned_by(view, db, [n for n in wanted if wanted[n] == ACTIVE]))
        note = ""
        if states[decision_id] == OVERRULED:
            wanted[decision_id], note = ACTIVE, "The settling is undone, and the conflict is open again. "
        return _outcome("Redone", len(wanted), note + switch_and_explain(view, db, user_id, wanted))


def _outcome(verb: str, count: int, explanation: str) -> Outcome:
    if not count:
        return Outcome(0, f"It was already {verb.lower()}.")
    return Outcome(count, f"{verb}{f': {count:,} decisions' if count > 1 else ''}. {explanation}".strip())


def undo_skips(instance: Instance, corpus: str, user_id: int) -> None:
    """Bring back everything that this person skipped."""
    with instance.db.write() as db:
        corpus_id = corpora.find(db, corpus).id
        switch(db, corpus_id, user_id, decisions.skips_of(db, corpus_id, user_id), UNDONE)


def switch_and_explain(
    view: View, db: Connection, user_id: int | None, wanted: Mapping[int, str], bulk_undo_id: int | None = None
) -> str:
    """Switch decisions, and with them any others on the same questions that thereby agree or disagree.

    Return sentences that say what this did to the text, and what stands in the way of its doing more.
    """
    corpus_id, changes = view.corpus.id, view.changes
    lifted = [view.active[n].ruling for n, state in wanted.items() if state == UNDONE and n in view.active]
    labels = None if view.renames.ids.isdisjoint(wanted) else view.current_labels
    undone = {n: some[-1] for n, some in events_of(db, wanted).items() if some[-1].state == UNDONE}
    for state in dict.fromkeys(wanted.values()):
        switch(db, corpus_id, user_id, [n for n in wanted if wanted[n] == state], state, bulk_undo_id)
    _meet_rivals(db, corpus_id, user_id, {n: undo for n, undo in undone.items() if wanted[n] == ACTIVE})
    double_review.reconcile(db, corpus_id, user_id, wanted)
    if labels:
        double_review.reconcile_labels(db, corpus_id, user_id)

    effect = view.catch_up(db)
    beside = [one for question in double_review.decisions_beside(db, wanted) for one in question]
    sentences = [f"That {effect.in_words()}."] if view.changes != changes else []
    if labels:
        changed = np.count_nonzero(labels.differs_from(view.current_labels) & view.coverage.remains)
        sentences.append(f"That changed the labels of {counted(int(changed), 'document')}.")
    if disputed := [one for one in beside if one.id in undone and one.state == DISPUTED]:
        subject = f"Decision {disputed[0].id} is" if len(disputed) == 1 else f"{len(disputed):,} of them are"
        sentences.append(f"{subject} in conflict with another, so neither applies until an admin settles that.")
    if UNDONE in wanted.values():
        sentences += _still_applying(view, db, lifted, [one for one in beside if one.id not in wanted])
    return " ".join(sentences)


def _still_applying(view: View, db: Connection, lifted: list[Ruling], beside: list[Opinion]) -> list[str]:
    """An opinion that awaits a second is not named, since the second may be the reader's."""
    applying = {one.id: one.action for one in beside if one.state == ACTIVE}
    for actions in ((Action.NOISE,), (Action.REMOVE, Action.KEEP_ONE)):
        if some := [ruling for ruling in lifted if ruling.action in actions]:
            applying |= effects.still_applying(view, _united(some))
    awaiting = applying.keys() & {row.id for row in double_review.awaiting(db, view.corpus.id)} if applying else set()
    named = effects.naming({n: applying[n] for n in sorted(applying.keys() - awaiting)})
    return list(filter(None, [named, "Another opinion applies alone, and awaits a second." if awaiting else ""]))


def _united(rulings: list[Ruling]) -> Ruling:
    starts, stops = np.sort(join([r.starts for r in rulings])), np.sort(join([r.stops for r in rulings]))
    return Ruling(rulings[0].action, *merge_spans(starts, stops), distinct(join([r.documents for r in rulings])))


def _meet_rivals(db: Connection, corpus_id: int, user_id: int | None, returning: Mapping[int, Event]) -> None:
    """A decision that comes back is in conflict with those that said otherwise while it was undone.

    People may change their own minds, though. And if its undoing only ended a settlement, that holds again.
    """
    shared = [question for question in double_review.decisions_beside(db, returning) if len(question) > 1]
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
    if (row := decisions.find(db, corpus.id, decision_id)) is None:
        raise NotFoundError(f"{corpus.name} has no decision {decision_id}.")
    states = decisions.switchable(db, decision_id, None if alone else row.batch, user_id)
    if decision_id not in states:
        raise ForbiddenError("An admin has settled a disagreement over this, so only an admin can change it.")
    return states
