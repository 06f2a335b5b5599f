import random

import pytest

from dechaff.services.review.decisions import decide
from dechaff.services.review.policies import set_policy
from dechaff.services.review.turn import Suggestion, suggest
from dechaff.services.review.undo import undo
from helpers import passages


@pytest.fixture
def items(instance, make_corpus):
    """Ten footers, and ten quotations in the middle of a line, each in two documents and with words of its own."""
    rng = random.Random(0)

    def words(count):
        return " ".join("".join(rng.choices("abcdefghijklmnop", k=8)) for _ in range(count))

    pairs = [(words(6), words(6)) for _ in range(10)]
    make_corpus([f"{words(20)} {quote} {words(20)}\n{footer}" for footer, quote in pairs for _ in range(2)])
    ids = {item.text: item.id for item in passages(instance)}
    return [[ids[text] for text in side] for side in zip(*pairs, strict=True)]


def test_hints_follow_the_decisions_and_their_undoing(instance, items):
    footers, quotes = items
    assert suggest(instance, "c", footers[9]) is None
    made = [decide(instance, "c", "noise", item=item) for item in footers[:6]]
    assert suggest(instance, "c", quotes[9]) is None
    for item in quotes[:4]:
        decide(instance, "c", "relevant", item=item)
    hint = Suggestion("noise", "Chosen for all 6 recent passages that, like this one, end a document.")
    assert (suggest(instance, "c", footers[9]), suggest(instance, "c", quotes[9]).action) == (hint, "relevant")
    instance.views.clear()
    assert suggest(instance, "c", footers[9]) == hint

    for decision in made:
        undo(instance, "c", decision.id)
    for item in footers[:5]:
        decide(instance, "c", "remove", item=item)
    assert suggest(instance, "c", footers[9]).action == "remove"


def test_no_hint_where_like_items_were_decided_differently(instance, items):
    for item, action in zip(items[0], ["noise", "relevant"] * 4, strict=False):
        decide(instance, "c", action, item=item)
    assert suggest(instance, "c", items[0][9]) is None


def test_no_hint_for_an_item_that_two_people_decide_or_that_is_unknown(instance, items):
    for item in items[0][:6]:
        decide(instance, "c", "noise", item=item)
    assert (suggest(instance, "c", items[0][9]).action, suggest(instance, "c", 1)) == ("noise", None)
    set_policy(instance, "c", double_share=1)
    assert suggest(instance, "c", items[0][9]) is None
