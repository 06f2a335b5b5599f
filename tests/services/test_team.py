import json
import time
from datetime import UTC, datetime

import pytest

from dechaff.errors import ConflictError, InputError, NotFoundError
from dechaff.services import sweeping
from dechaff.services.accounts import add_user
from dechaff.services.agreement import agreement, reopen, settle
from dechaff.services.deciding import decide
from dechaff.services.history import list_decisions
from dechaff.services.policies import set_policy
from dechaff.services.team import progress
from dechaff.services.undoing import undo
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
    assert sweeping.plan(instance, "c", "BOB", since).count == 1

    plan = sweeping.plan(instance, "c", "bob", EVER)
    team.says("bob", 2, "noise")
    before = team.states()
    sweep, _ = sweeping.undo_since(instance, "c", "bob", EVER, plan.through)
    assert (plan.count, team.states()) == (2, ["active", "undone", "undone", "active", "active"])
    assert sweeping.list_sweeps(instance, "c") == [sweep]
    assert sweeping.take_back(instance, "c", sweep.id).count == 2
    assert team.states() == before == ["disputed", "disputed", "overruled", "active", "active"]
    assert sweeping.list_sweeps(instance, "c") == []
    with pytest.raises(ConflictError):
        sweeping.take_back(instance, "c", sweep.id)
    with pytest.raises(NotFoundError):
        sweeping.plan(instance, "c", "nobody", EVER)


def test_a_time_is_read_in_its_own_zone_before_any_other():
    noon = datetime(2026, 3, 14, 12, tzinfo=UTC)
    assert sweeping.read_time("2026-03-14 17:30", "+05:30") == sweeping.read_time("2026-03-14t12:00z", "-08:00") == noon
    assert sweeping.read_time("2026-03-14").timestamp() == datetime(2026, 3, 14).timestamp()
    for text in ("", "yesterday", "03/04/2026", "0001-01-01T00:00+14:00"):
        with pytest.raises(InputError, match="is not a time"):
            sweeping.read_time(text)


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
