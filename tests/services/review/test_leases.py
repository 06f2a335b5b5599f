"""What a lease keeps from other people, and what a skip keeps from oneself."""

import random
from pathlib import Path

import pytest

import naive
from dechaff.services import demo
from dechaff.services.accounts.users import add_user
from dechaff.services.corpus.status import status
from dechaff.services.review.decisions import decide
from dechaff.services.review.queue import list_items, next_item
from dechaff.services.review.undo import undo


def open_ids(instance):
    return {item.id for item in list_items(instance, "c", limit=10_000)[1]}


def test_nobody_gets_the_text_of_a_colleagues_copies_as_a_passage(instance, make_corpus):
    make_corpus(["one two three four"] * 2)
    ann, bob = (add_user(instance, name).id for name in "ab")
    held = next_item(instance, "c", ann).item
    assert (held.kind, len(open_ids(instance))) == ("copies", 2)
    assert next_item(instance, "c", bob).retry_after > 290
    assert next_item(instance, "c", bob, prefer=min(open_ids(instance) - {held.id})).item is None
    assert next_item(instance, "c", ann).item == held


def test_an_item_that_only_a_remove_would_settle_is_leased_last(instance, make_corpus):
    shared = [f"one two three four five {a} {a}1 {a}2 {a}3 red green blue pink" for a in "ab"]
    make_corpus([*shared, "c c1 c2 c3 six seven eight", "d d1 d2 d3 six seven eight"])
    leased = [next_item(instance, "c", add_user(instance, name).id).item.text for name in "abc"]
    assert leased == ["one two three four five", "six seven eight", "red green blue pink"]


@pytest.mark.parametrize("seed", range(12))
def test_cutting_all_other_leased_items_leaves_each_one_open(instance, make_corpus, seed):
    rng = random.Random(seed)
    documents = [" ".join(words) for words in naive.random_documents(rng, 16)]
    make_corpus(documents + rng.choices(documents, k=3), min_length=rng.randint(2, 3))
    people = [add_user(instance, name).id for name in "abcd"]
    for _ in range(3):
        offers = [next_item(instance, "c", person, rng.choice(["longest", "gain"]), fresh=True) for person in people]
        held = [offer.item for offer in offers if offer.item]
        assert held or not open_ids(instance)
        for mine in held:
            made = [decide(instance, "c", "noise", item=other.id).id for other in held if other != mine]
            assert mine.id in open_ids(instance)
            for decision in made:
                undo(instance, "c", decision)
        for person, offer in zip(people, offers, strict=True):
            if offer.item:
                decide(instance, "c", rng.choice(["noise", "relevant"]), item=offer.item.id, user_id=person)


@pytest.mark.parametrize("order", ["longest", "gain"])
def test_three_simulated_annotators_on_the_demo_are_seldom_refused(instance, monkeypatch, order):
    monkeypatch.syspath_prepend(Path(__file__).parents[3])
    from benchmarks.review import simulate

    demo.set_up(instance)
    tally = simulate(instance, demo.CORPUS, order, seed=0)
    left = list_items(instance, demo.CORPUS, limit=1000)[1]
    assert [item for item in left if item.gain or order != "gain"] == []
    assert tally["refused"] < 0.02 * tally["decisions"] and tally["waiting"] < 0.2 * tally["working"]


def test_a_skip_hides_passages_of_its_length_or_else_one_item_and_changes_no_count(instance, make_corpus):
    make_corpus(["a one two three", "b one two three", *["red green blue", "four five six"] * 2])
    ann, count = add_user(instance, "ann").id, status(instance, "c").open_items
    decide(instance, "c", "skip", item=next_item(instance, "c", ann, kind="passage").item.id, user_id=ann)
    groups = []
    while (offer := next_item(instance, "c", ann)).item:
        groups.append((offer.item.kind, offer.item.text))
        decide(instance, "c", "skip", item=offer.item.id, user_id=ann)
    assert sorted(groups) == [("copies", "four five six"), ("copies", "red green blue")]
    assert offer.skipped == list_items(instance, "c")[0] == status(instance, "c").open_items == count


def test_what_shares_its_text_with_a_leased_item_comes_after_the_rest(instance, make_corpus):
    shared = [f"{a} {a}1 {a}2 {a}3 {a}4 {a}5 {a}6 {a}7 one two three four five" for a in "ab"]
    wider = [f"{text} {a}8 {a}9 two three four five" for text, a in zip(shared, "ab", strict=True)]
    make_corpus([f"{text} {a}0 red green blue" for text, a in zip(wider, "ab", strict=True)])
    leased = [next_item(instance, "c", add_user(instance, name).id, kind="passage").item.text for name in "abc"]
    assert leased == ["one two three four five", "red green blue", "two three four five"]
