"""Two annotators and an admin take random steps under double review. What must hold is checked after each."""

import random
from collections import Counter, defaultdict
from datetime import UTC, datetime

import pytest

from dechaff.errors import ConflictError, ForbiddenError
from dechaff.services.accounts.users import add_user
from dechaff.services.corpus.status import status
from dechaff.services.review import bulk_undo, double_review
from dechaff.services.review.decisions import decide
from dechaff.services.review.history import last_decision, list_decisions
from dechaff.services.review.policies import set_policy
from dechaff.services.review.queue import next_item
from dechaff.services.review.undo import redo, undo
from helpers import passages

PHRASES = ["one two three", "four five six", "red green blue"]
TEXTS = [f"{side}{n} {phrase} {side}x{n}" for n, phrase in enumerate(PHRASES) for side in "ab"]
ACTIONS = ["noise", "relevant", "remove"]
EVER = datetime(2000, 1, 1, tzinfo=UTC)


class Play:
    def __init__(self, instance, rng, share):
        self.instance, self.rng, self.share = instance, rng, share
        self.people = [add_user(instance, name, name == "ada") for name in ("ann", "bob", "ada")]
        self.admin, self.items = self.people[-1].id, {item.id: item.text for item in passages(instance)}
        self.seen = Counter()

    def log(self):
        return list_decisions(self.instance, "c", limit=1000)[1]

    def states(self):
        return {d.id: d.state for d in self.log()}

    def pick(self, *states):
        return self.rng.choice([d for d in self.log() if d.state in states] or [None])

    def review(self, person):
        if (self.share or not person.admin) and (item := next_item(self.instance, "c", person.id, fresh=True).item):
            action = self.rng.choice(ACTIONS)
            decide(self.instance, "c", action, item=item.id, user_id=person.id)

    def search(self, person):
        """Only on a passage that is in a conflict, open or settled. Nothing is to change."""
        if contested := self.pick("overruled", "disputed"):
            text = self.rng.choice([contested.text, contested.text.partition(" ")[2]])
            upheld = {d.action for d in self.log() if d.item == contested.item and d.active}
            if contested.action not in upheld and (text == contested.text or contested.action != "relevant"):
                with pytest.raises(ConflictError):
                    decide(self.instance, "c", contested.action, text=text, user_id=person.id)

    def undo(self, person):
        if not (chosen := self.pick("active", "disputed", "overruled")):
            return
        before, removed = self.states(), status(self.instance, "c").tokens_removed
        if chosen.settled and not person.admin:
            with pytest.raises(ForbiddenError):
                undo(self.instance, "c", chosen.id, person.id)
            return
        message = undo(self.instance, "c", chosen.id, person.id).message
        assert ("changes no text" in message or "That" not in message) == (
            status(self.instance, "c").tokens_removed == removed
        )
        assert [(d.state, d.changed_by) for d in self.log() if d.id == chosen.id] == [("undone", person.name)]
        if self.rng.random() < 0.3:
            redo(self.instance, "c", chosen.id, self.admin)
            assert self.states() == before

    def redo(self, person):
        if (chosen := self.pick("undone")) and (person.admin or not chosen.settled):
            if not self.share and chosen.user_id == person.id:
                return  # One may change one's own mind, and both decisions then apply.
            message = redo(self.instance, "c", chosen.id, person.id).message
            assert ("in conflict" in message) == (self.states()[chosen.id] == "disputed")

    def settle(self, _):
        if chosen := self.pick("disputed"):
            double_review.settle(self.instance, "c", chosen.id, self.admin)
            assert {d.action for d in self.log() if d.item == chosen.item and d.active} == {chosen.action}

    def reopen(self, _):
        if chosen := self.pick("overruled"):
            double_review.reopen(self.instance, "c", chosen.id, self.admin)
            assert self.states()[chosen.id] == "disputed"

    def undo_since(self, _):
        person, before = self.rng.choice(self.people[:2]), self.states()
        plan = bulk_undo.plan(self.instance, "c", person.name, EVER)
        if not plan.count:
            return
        sweep, _ = bulk_undo.undo_since(self.instance, "c", person.name, EVER, plan.through, self.admin)
        flipped = [d for d in self.log() if (d.state == "undone") != (before[d.id] == "undone")]
        assert len(flipped) == sweep.count == plan.count
        for d in self.log():
            assert d.state == "undone" if d.user_id == person.id else (d.state, d.changed_by) != ("undone", person.name)
        if self.rng.random() < 0.3:
            assert bulk_undo.take_back(self.instance, "c", sweep.id, self.admin).count == plan.count
            # Who was overruled may differ only where restoring a third decision had opened the conflict again.
            after = self.states()
            assert all((after[n] == "undone") == (state == "undone") for n, state in before.items())
            assert after == before or plan.reverted

    def take_back(self, _):
        if sweep := self.rng.choice(bulk_undo.list_sweeps(self.instance, "c") or [None]):
            assert bulk_undo.take_back(self.instance, "c", sweep.id, self.admin).count == sweep.count

    def check(self):
        by_item, removed, alone, conflicts = defaultdict(list), 0, 0, 0
        for decision in self.log():
            if decision.state != "undone":
                by_item[decision.item].append(decision)
        for some in by_item.values():
            states = {d.state for d in some}
            live = {d.action for d in some if d.state != "overruled"}
            assert ("disputed" in states) == (len(live) > 1) != ("active" in states), some
            assert all(live - {d.action} for d in some if d.state == "overruled"), some
            removed += {"noise": 6, "relevant": 0, "remove": 10}[min(live)] if "active" in states else 0
            alone += bool(self.share) and states == {"active"} and len({d.user for d in some}) == 1
            conflicts += "disputed" in states
            self.seen.update(states)
        found, now = double_review.agreement(self.instance, "c"), status(self.instance, "c")
        assert (now.tokens_removed, now.open_items) == (removed, len(self.items) - len(by_item))
        assert (found.awaiting, found.open) == (alone, conflicts)
        assert len(found.settled) == sum(any(d.state == "overruled" for d in some) for some in by_item.values())
        for person in self.people:
            offered = last_decision(self.instance, "c", person.id)
            assert offered is None or not offered.settled


@pytest.mark.parametrize("share", [1, 0])
@pytest.mark.parametrize("seed", [0, 7, 20])
def test_opinions_apply_just_while_they_agree_and_a_lone_one_awaits_a_second(instance, make_corpus, seed, share):
    set_policy(instance, make_corpus(TEXTS), double_share=share)
    rng = random.Random(seed)
    play = Play(instance, rng, share)
    steps = [play.review, play.search, play.undo, play.redo, play.settle, play.reopen, play.undo_since, play.take_back]
    for _ in range(70):
        rng.choices(steps, [8, 2, 3, 2, 3, 1, 1, 1])[0](rng.choice(play.people))
        play.check()
    assert play.seen["active"] and (play.seen["overruled"] or not share)
