import pytest

from dechaff.cleaning.effect import Effect
from dechaff.errors import ConflictError, InputError, NeedsConfirmationError, NotFoundError
from dechaff.services.accounts.users import add_user
from dechaff.services.corpus.status import status
from dechaff.services.instance import Instance
from dechaff.services.review import queue
from dechaff.services.review.card import context
from dechaff.services.review.decisions import decide
from dechaff.services.review.history import get_decision, list_decisions
from dechaff.services.review.queue import next_item
from dechaff.services.review.undo import undo
from helpers import cleaned, passages

STORY = "the quick brown fox jumps over a lazy dog and runs far into some dark woods before night falls again"
TWO_ITEMS = ["a one two three four", "b one two three four", "c five six seven", "d five six seven"]


def test_keep_one_of_ten_copies_keeps_the_first_and_history_names_all(instance, make_corpus):
    make_corpus([STORY] * 10)
    item = passages(instance)[0]
    assert context(instance, "c", item.id).effects["keep-one"] == Effect(tokens=180, documents=9)
    decision = get_decision(instance, "c", decide(instance, "c", "keep-one", item=item.id).id)
    assert list(cleaned(instance)) == ["d0"]
    assert (decision.keeper, decision.others) == ("d0", [f"d{n}" for n in range(1, 10)])


@pytest.mark.parametrize(
    ("texts", "labels", "keeper"),
    [([STORY, f"{STORY} and then some more"], ["x", None], "d1"), ([STORY, STORY], [None, "x"], "d1")],
)
def test_the_keeper_contains_the_others_or_else_has_a_label(instance, make_corpus, texts, labels, keeper):
    make_corpus(texts, labels)
    decide(instance, "c", "keep-one", text=STORY, confirm=True)
    assert list(cleaned(instance)) == [keeper]


@pytest.mark.parametrize(
    "texts", [["Rain is due. Sent from my phone", "We won! Sent from my phone"], ["net 1 vs 2 cts", "net 30 vs 45 cts"]]
)
def test_keep_one_asks_again_for_a_shared_footer_or_template(instance, make_corpus, texts):
    make_corpus(texts)
    item = passages(instance)[0].id
    with pytest.raises(NeedsConfirmationError, match="remove 1 document"):
        decide(instance, "c", "keep-one", item=item)
    assert status(instance, "c").decisions == 0
    decide(instance, "c", "keep-one", item=item, confirm=True)
    assert len(cleaned(instance)) == 1


def test_keep_one_does_not_ask_for_a_near_copy(instance, make_corpus):
    make_corpus([STORY, STORY.replace("lazy", "sleepy")])
    decide(instance, "c", "keep-one", item=passages(instance)[0].id)
    assert list(cleaned(instance)) == ["d0"]


def test_a_keep_one_item_reopens_for_an_added_copy_and_keeps_its_keeper(instance, make_corpus):
    make_corpus([STORY] * 2)
    decide(instance, "c", "keep-one", text=STORY)
    make_corpus([STORY], ["x"], first=2)
    assert list(cleaned(instance)) == ["d0", "d2"]
    decide(instance, "c", "keep-one", item=passages(instance)[0].id, confirm=True)
    assert list(cleaned(instance)) == ["d0"]


def test_a_settled_item_is_refused_but_a_repeated_key_is_not(instance, make_corpus):
    make_corpus(TWO_ITEMS)
    item = passages(instance)[0].id
    first, again = (decide(instance, "c", "noise", item=item, key="k") for _ in range(2))
    assert (again.id, first.created, again.created, list_decisions(instance, "c")[0]) == (first.id, True, False, 1)
    with pytest.raises(ConflictError):
        decide(instance, "c", "relevant", item=item)


def test_what_is_not_there_is_refused(instance, make_corpus):
    make_corpus(TWO_ITEMS)
    with pytest.raises(InputError, match="does not occur"):
        decide(instance, "c", "noise", text="four c five")
    for refused in (lambda: decide(instance, "c", "noise", item=1 << 70), lambda: undo(instance, "c", 1)):
        with pytest.raises(NotFoundError):
            refused()


def test_leases_share_out_the_items_until_they_lapse(instance, make_corpus, monkeypatch):
    make_corpus(TWO_ITEMS)
    ann, bob, cy = (add_user(instance, name).id for name in "abc")
    first, second, third = (next_item(instance, "c", user) for user in (ann, bob, cy))
    assert (first.item.length, second.item.length, third.item) == (4, 3, None)
    assert 290 < third.retry_after <= 300
    assert next_item(instance, "c", bob) == second
    later = queue.time.time() + queue.leases.LEASE_SECONDS + 1
    monkeypatch.setattr(queue.time, "time", lambda: later)
    assert next_item(instance, "c", cy).item == first.item
    assert decide(instance, "c", "noise", item=second.item.id, user_id=bob).created


def test_skip_hides_a_length_from_one_annotator_until_it_is_undone(instance, make_corpus):
    make_corpus([*TWO_ITEMS[2:], "e red green blue", "f red green blue"])
    ann, bob = (add_user(instance, name).id for name in "ab")
    skip = decide(instance, "c", "skip", item=next_item(instance, "c", ann).item.id, user_id=ann)
    offer = next_item(instance, "c", ann)
    assert (offer.item, offer.retry_after, offer.skipped) == (None, None, 2)
    assert next_item(instance, "c", bob).item.text == "five six seven"
    undo(instance, "c", skip.id)
    assert next_item(instance, "c", ann).item.text == "red green blue"


def test_another_process_sees_decisions_and_added_documents(instance, make_corpus):
    make_corpus(TWO_ITEMS)
    other = Instance(instance.folder)
    assert status(other, "c").tokens_removed == 0
    decide(instance, "c", "noise", text="five six seven")
    assert status(other, "c").tokens_removed == 6
    make_corpus(["five six seven z"], first=4)
    assert status(other, "c").tokens_removed == 9
