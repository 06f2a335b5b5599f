import json

import pytest

from dechaff.errors import ConflictError
from dechaff.services.accounts.users import add_user
from dechaff.services.review.decisions import decide, decide_many, keep_one_of_exact_copies, spare
from dechaff.services.review.double_review import reopen, settle
from dechaff.services.review.policies import set_policy
from dechaff.services.review.queue import list_items
from dechaff.services.review.undo import redo, undo
from dechaff.services.rules.rules import load_rules, save_rules
from helpers import cleaned, passages

FOOTER = "sent from my pocket telephone with love and kisses today"
TEXTS = [f"{own} {FOOTER}" for own in "abcdef"]
SETTLED = "An admin has settled"


@pytest.fixture
def people(instance, make_corpus):
    make_corpus(TEXTS)
    return [add_user(instance, name).id for name in ("ada", "bob")]


def settled(instance, people, upheld, overruled):
    set_policy(instance, "c", double_share=1)
    item = passages(instance)[0].id
    won, _ = (
        decide(instance, "c", action, item=item, user_id=person).id
        for action, person in zip((upheld, overruled), people, strict=True)
    )
    settle(instance, "c", won)
    return won


def test_a_redo_cannot_overturn_a_settlement(instance, people):
    old = decide(instance, "c", "remove", text="pocket telephone", user_id=people[1]).id
    undo(instance, "c", old)
    settled(instance, people, "relevant", "remove")
    with pytest.raises(ConflictError, match=SETTLED):
        redo(instance, "c", old, people[1])
    assert list(cleaned(instance).values()) == TEXTS


def test_cuts_that_add_up_to_half_of_a_settled_passage_are_refused(instance, people):
    settled(instance, people, "relevant", "remove")
    decide(instance, "c", "noise", text="sent from my pocket")
    with pytest.raises(ConflictError, match=SETTLED):
        decide(instance, "c", "noise", text="telephone with love")
    assert decide(instance, "c", "remove", text="a").effect.documents == 1


def test_spares_cannot_bring_back_half_of_what_was_settled_as_noise(instance, people):
    won = settled(instance, people, "noise", "remove")
    spare(instance, "c", won, "d0"), spare(instance, "c", won, "d1")
    with pytest.raises(ConflictError, match=SETTLED):
        spare(instance, "c", won, "d2")
    with pytest.raises(ConflictError, match=SETTLED):
        decide(instance, "c", "remove", text="kisses")
    assert sum(FOOTER in text for text in cleaned(instance).values()) == 2


def test_rules_cannot_overturn_a_settlement_or_a_conflict(instance, people):
    won = settled(instance, people, "relevant", "noise")
    rules = json.loads(save_rules(instance, "c")) | {"rules": [{"action": "noise", "text": FOOTER[5:]}]}
    with pytest.raises(ConflictError, match=SETTLED):
        load_rules(instance, "c", json.dumps(rules).encode())
    reopen(instance, "c", won)
    with pytest.raises(ConflictError, match="in a conflict"):
        load_rules(instance, "c", json.dumps(rules).encode())
    assert list(cleaned(instance).values()) == TEXTS


def test_an_item_of_the_queue_waits_for_no_open_conflict_but_obeys_a_settlement(instance, make_corpus, people):
    make_corpus(["x with love and kisses today"], first=6)
    won = settled(instance, people, "relevant", "noise")
    (part,) = passages(instance)
    with pytest.raises(ConflictError, match=SETTLED):
        decide_many(instance, "c", "remove", [part.id])
    reopen(instance, "c", won)
    assert decide_many(instance, "c", "noise", [part.id]).effect.tokens == 7 * 5


@pytest.mark.parametrize("own", [False, True])
def test_a_redo_gives_way_to_a_colleagues_later_decision_on_the_text(instance, people, own):
    old = decide(instance, "c", "remove", text="kisses", user_id=people[1]).id
    undo(instance, "c", old)
    later = decide(instance, "c", "relevant", item=passages(instance)[0].id, user_id=people[own]).id
    if not own:
        with pytest.raises(ConflictError, match=f"by decision {later}"):
            redo(instance, "c", old, people[1])
        undo(instance, "c", later)
    redo(instance, "c", old, people[1])
    assert not cleaned(instance)


def test_keeping_one_of_every_group_names_the_conflict_that_holds_the_last_one(instance, make_corpus):
    set_policy(instance, make_corpus(["one two three"] * 2), double_share=1)
    group = next(item.id for item in list_items(instance, "c")[1] if item.kind == "copies")
    for name, action in (("ada", "keep-one"), ("bob", "relevant")):
        decide(instance, "c", action, item=group, user_id=add_user(instance, name).id)
    with pytest.raises(ConflictError, match="is in a conflict"):
        keep_one_of_exact_copies(instance, "c")


def test_loading_rules_counts_the_spares_that_match_no_document(instance, make_corpus, people):
    spare(instance, "c", decide(instance, "c", "noise", text=FOOTER).id, "d0")
    loaded = load_rules(instance, make_corpus(TEXTS[1:], name="other"), save_rules(instance, "c"))
    assert loaded.sentence() == "Added 1 rule; 1 spare matched no document."
