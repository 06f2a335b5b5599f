import json
import time
from datetime import UTC, datetime

import pytest

from dechaff.errors import ConflictError, InputError, NotFoundError
from dechaff.services.accounts.users import add_user
from dechaff.services.review import bulk_undo
from dechaff.services.review.decisions import decide, keep_one_of_exact_copies
from dechaff.services.review.double_review import agreement, reopen, settle
from dechaff.services.review.history import get_decision, last_decision, list_decisions
from dechaff.services.review.policies import set_policy
from dechaff.services.review.progress import progress
from dechaff.services.review.queue import list_items, next_item
from dechaff.services.review.undo import redo, undo
from helpers import cleaned, passages

TEXTS = [f"{a} one two three {b} four five six {c} seven eight nine" for a, b, c in ("abc", "def")]
EVER = datetime(2000, 1, 1, tzinfo=UTC)


class Team:
    def __init__(self, instance):
        self.instance, self.items = instance, [item.id for item in passages(instance)]
        self.ids = {name: add_user(instance, name).id for name in ("ann", "bob")}

    def says(self, name, item, action):
        return decide(self.instance, "c", action, item=self.items[item], user_id=self.ids[name]).id

    def states(self):
        return [decision.state for decision in list_decisions(self.instance, "c")[1]]


@pytest.fixture
def team(instance, make_corpus):
    set_policy(instance, make_corpus(TEXTS), double_share=1)
    return Team(instance)


def test_a_settled_conflict_applies_counts_against_agreement_and_can_be_reopened(instance, make_corpus, team):
    cut, kept = team.says("ann", 0, "noise"), team.says("bob", 0, "relevant")
    for item, action in ((1, "relevant"), (2, "ignore")):
        team.says("ann", item, action), team.says("bob", item, action)
    found = agreement(instance, "c")
    assert (found.compared, found.agreed, found.alpha) == (3, 2, pytest.approx(1 - 2 * 5 / 22))
    assert [(o.user, o.action) for o in found.conflicts[0].opinions] == [("ann", "noise"), ("bob", "relevant")]
    assert found.conflicts[0].documents == 2
    with pytest.raises(ConflictError):
        settle(instance, make_corpus(TEXTS, name="other"), cut)

    settle(instance, "c", cut)
    settled = agreement(instance, "c")
    assert (settled.alpha, settled.open, [c.text for c in settled.settled]) == (found.alpha, 0, ["one two three"])
    assert (team.states()[:2], "one" in cleaned(instance)["d0"]) == (["active", "overruled"], False)
    with pytest.raises(ConflictError):
        settle(instance, "c", kept)
    reopen(instance, "c", cut)
    assert (agreement(instance, "c"), cleaned(instance)["d0"]) == (found, TEXTS[0])
    undo(instance, "c", kept)
    assert (agreement(instance, "c").alpha, agreement(instance, "c").awaiting) == (1, 1)


def test_a_first_opinion_is_kept_from_whoever_may_give_the_second(instance, team):
    def seen_by(name):
        (ann,) = (person for person in progress(instance, "c", team.ids[name]) if person.name == "ann")
        return ann.decisions, ann.actions, ann.tokens_removed, list_decisions(instance, "c", viewer=team.ids[name])[0]

    team.says("ann", 0, "noise")
    assert (seen_by("ann"), seen_by("bob")) == ((1, {"noise": 1}, 6, 1), (1, {}, 0, 0))
    team.says("bob", 0, "noise")
    assert seen_by("bob") == (1, {"noise": 1}, 6, 2)


def test_a_sweep_undoes_what_was_counted_and_is_taken_back_to_the_same_states(instance, team):
    team.says("ann", 0, "noise"), team.says("bob", 0, "relevant")
    time.sleep(0.02)
    since = datetime.now(UTC)
    team.says("bob", 1, "noise")
    settle(instance, "c", team.says("ann", 1, "relevant"))
    assert bulk_undo.plan(instance, "c", "BOB", since).count == 1

    plan = bulk_undo.plan(instance, "c", "bob", EVER)
    team.says("bob", 2, "noise")
    before = team.states()
    sweep, _ = bulk_undo.undo_since(instance, "c", "bob", EVER, plan.through)
    assert (plan.count, team.states()) == (2, ["active", "undone", "undone", "active", "active"])
    assert bulk_undo.list_sweeps(instance, "c") == [sweep]
    assert bulk_undo.take_back(instance, "c", sweep.id).count == 2
    assert team.states() == before == ["disputed", "disputed", "overruled", "active", "active"]
    assert bulk_undo.list_sweeps(instance, "c") == []
    with pytest.raises(ConflictError):
        bulk_undo.take_back(instance, "c", sweep.id)
    with pytest.raises(NotFoundError):
        bulk_undo.plan(instance, "c", "nobody", EVER)


def undo_work_of(instance, name, admin=None):
    return bulk_undo.undo_since(instance, "c", name, EVER, bulk_undo.plan(instance, "c", name, EVER).through, admin)[0]


@pytest.mark.parametrize("in_bulk", [False, True])
@pytest.mark.parametrize("undoer", ["ann", "bob"])
@pytest.mark.parametrize("second", ["noise", "relevant"])
def test_undoing_one_of_two_opinions_asks_for_a_second_again(instance, team, undoer, second, in_bulk):
    made = {"ann": team.says("ann", 0, "noise"), "bob": team.says("bob", 0, second)}
    if in_bulk:
        undo_work_of(instance, undoer)
    else:
        assert "awaits a second" in undo(instance, "c", made[undoer], team.ids[undoer]).message
    assert agreement(instance, "c").awaiting == 1
    assert next_item(instance, "c", team.ids[undoer]).item.id == team.items[0]
    team.says(undoer, 0, "ignore")
    found = agreement(instance, "c")
    assert (found.awaiting, found.open, found.compared, cleaned(instance)["d0"]) == (0, 1, 1, TEXTS[0])


@pytest.mark.parametrize("text", ["one two three", "two three", "ONE two"])
@pytest.mark.parametrize("action", ["noise", "remove"])
def test_search_cannot_overturn_a_conflict_or_its_settlement(instance, team, action, text):
    _, kept = team.says("ann", 0, "noise"), team.says("bob", 0, "relevant")
    with pytest.raises(ConflictError, match="in a conflict"):
        decide(instance, "c", action, text=text, user_id=team.ids["ann"])
    settle(instance, "c", kept)
    with pytest.raises(ConflictError, match="settled a conflict over this text as relevant"):
        decide(instance, "c", action, text=text, user_id=team.ids["ann"])
    assert cleaned(instance)["d0"] == TEXTS[0]
    assert decide(instance, "c", "noise", text="four five", user_id=team.ids["ann"]).created


def test_a_decision_from_search_is_the_second_opinion_that_its_item_awaits(instance, team):
    team.says("ann", 0, "relevant")
    with pytest.raises(ConflictError, match="undo it first"):
        decide(instance, "c", "noise", text="one two three", user_id=team.ids["ann"])
    decide(instance, "c", "noise", text="one two three", user_id=team.ids["bob"])
    assert (team.states(), cleaned(instance)["d0"]) == (["disputed", "disputed"], TEXTS[0])


def test_keeping_one_of_every_group_leaves_a_group_that_an_admin_settled(instance, make_corpus):
    set_policy(instance, make_corpus(["one two three"] * 2 + ["red green blue"] * 2), double_share=1)
    ann, bob = (add_user(instance, name).id for name in ("ann", "bob"))
    group = next(item.id for item in list_items(instance, "c")[1] if (item.kind, item.text[0]) == ("copies", "o"))
    decide(instance, "c", "keep-one", item=group, user_id=ann)
    settle(instance, "c", decide(instance, "c", "ignore", item=group, user_id=bob).id)
    keep_one_of_exact_copies(instance, "c", user_id=ann)
    assert list(cleaned(instance)) == ["d0", "d1", "d2"]


def test_undoing_a_persons_work_restores_what_they_undid(instance, team):
    ada, cut = add_user(instance, "ada", True).id, team.says("ann", 0, "noise")
    undo(instance, "c", cut, team.ids["bob"])
    team.says("bob", 1, "noise")
    assert (get_decision(instance, "c", cut).user, get_decision(instance, "c", cut).changed_by) == ("ann", "bob")
    assert bulk_undo.plan(instance, "c", "ann", EVER).count == 0
    assert bulk_undo.plan(instance, "c", "bob", EVER).in_words == "1 decision by bob, and 1 change to other decisions"
    sweep = undo_work_of(instance, "bob", ada)
    assert (team.states(), get_decision(instance, "c", cut).changed_by) == (["active", "undone"], "ada")
    bulk_undo.take_back(instance, "c", sweep.id, ada)
    assert team.states() == ["undone", "active"]


@pytest.mark.parametrize("share", [0, 1])
@pytest.mark.parametrize("in_bulk", [False, True])
def test_a_decision_put_back_against_a_colleagues_is_a_conflict(instance, team, share, in_bulk):
    set_policy(instance, "c", double_share=share)
    removal = team.says("bob", 0, "remove")
    sweep = undo_work_of(instance, "bob")
    kept = team.says("ann", 0, "relevant")
    outcome = bulk_undo.take_back(instance, "c", sweep.id) if in_bulk else redo(instance, "c", removal, team.ids["bob"])
    assert f"Decision {removal} is in conflict" in outcome.message
    assert (list(cleaned(instance).values()), agreement(instance, "c").open) == (TEXTS, 1)
    settle(instance, "c", kept)
    assert (team.states(), agreement(instance, "c").compared) == (["overruled", "active"], share)


def test_a_decision_put_back_meets_one_made_on_its_shortened_passage(instance, team):
    set_policy(instance, "c", double_share=0)
    team.says("bob", 0, "remove")
    sweep = undo_work_of(instance, "bob")
    decide(instance, "c", "relevant", item=team.items[0], tokens=(1, 3), user_id=team.ids["ann"])
    bulk_undo.take_back(instance, "c", sweep.id)
    assert (team.states(), list(cleaned(instance).values())) == (["disputed", "disputed"], TEXTS)


@pytest.mark.parametrize(
    ("first", "then", "action"), [("copies", "passage", "relevant"), ("passage", "copies", "keep-one")]
)
def test_take_back_leaves_undone_what_a_colleague_decided_as_another_item(instance, make_corpus, first, then, action):
    make_corpus(["one two three four"] * 2 + ["a red green blue", "b red green blue"])
    ann, bob = (add_user(instance, name).id for name in ("ann", "bob"))
    items = {item.kind: item.id for item in list_items(instance, "c")[1] if item.text[0] == "o"}
    removal = decide(instance, "c", "remove", item=items[first], user_id=bob).id
    decide(instance, "c", "noise", text="red green blue", user_id=bob)
    sweep = undo_work_of(instance, "bob")
    kept = decide(instance, "c", action, item=items[then], user_id=ann).id
    outcome = bulk_undo.take_back(instance, "c", sweep.id)
    assert (outcome.count, cleaned(instance)["d0"], "red" in cleaned(instance)["d2"]) == (
        1,
        "one two three four",
        False,
    )
    assert f"in conflict with another on the same text: {removal} with {kept}." in outcome.message


def test_bulk_undos_at_one_instant_stay_apart(instance, team):
    team.says("ann", 0, "noise"), team.says("bob", 1, "noise")
    first, second = undo_work_of(instance, "ann"), undo_work_of(instance, "bob")
    with instance.db.write() as db:
        db.exec_driver_sql("UPDATE decision_events SET created_at = 1e9")
    assert bulk_undo.list_sweeps(instance, "c") == [second, first]
    bulk_undo.take_back(instance, "c", first.id)
    assert team.states() == ["active", "undone"]


def test_an_undo_says_what_came_back_and_names_what_still_applies(instance, team):
    first, second = (decide(instance, "c", "noise", text="one two three").id for _ in range(2))
    still = f"Undone. That changes no text. Decision {first} (Noise) still applies."
    assert undo(instance, "c", second).message == still
    assert undo(instance, "c", first).message == "Undone. That brings back 6 tokens."
    assert undo(instance, "c", first).message == "It was already undone."
    assert redo(instance, "c", first).message == "Redone. That takes out 6 tokens."


def test_the_undo_key_passes_over_a_decision_that_an_admin_upheld(instance, team):
    earlier, won = team.says("ann", 1, "noise"), team.says("ann", 0, "noise")
    team.says("bob", 0, "relevant")
    assert last_decision(instance, "c", team.ids["ann"]).id == won
    settle(instance, "c", won)
    assert last_decision(instance, "c", team.ids["ann"]).id == earlier


def test_a_time_is_read_in_its_own_zone_before_any_other():
    noon = datetime(2026, 3, 14, 12, tzinfo=UTC)
    assert (
        bulk_undo.read_time("2026-03-14 17:30", "+05:30") == bulk_undo.read_time("2026-03-14t12:00z", "-08:00") == noon
    )
    assert bulk_undo.read_time("2026-03-14").timestamp() == datetime(2026, 3, 14).timestamp()
    for text in ("", "yesterday", "03/04/2026", "0001-01-01T00:00+14:00"):
        with pytest.raises(InputError, match="is not a time"):
            bulk_undo.read_time(text)


def test_the_same_by_command(instance, team, cli, tmp_path):
    def run(*arguments):
        return json.loads(cli(*arguments, "--json").stdout)

    cut, _ = team.says("ann", 0, "noise"), team.says("bob", 0, "relevant")
    assert f"decision {cut}: noise, by ann" in cli("team", "c").stdout
    assert run("settle", "c", cut)["settled"]
    assert "undoes 1 decision by ann" in cli("undo-since", "c", "ann", "2000-01-01").stderr
    undone = run("undo-since", "c", "ann", "2000-01-01", "--yes")
    assert (cleaned(instance)["d0"], run("take-back", "c", undone["id"])) == (TEXTS[0], {"count": 1})

    (tmp_path / "g.txt").write_text("Füße sind Rauschen.\r\nSonst nichts.\r\n", "utf-16", newline="")
    settings = run("configure", "c", "--min-length", 9, "--double-share", "20%", "--guidelines", tmp_path / "g.txt")
    assert list(settings.values()) == [9, 2, 0.2, "Füße sind Rauschen.\nSonst nichts."]
    assert (passages(instance), "one" in cleaned(instance)["d0"]) == ([], False)
    assert "such as 20%" in cli("configure", "c", "--double-share", 20).stderr
