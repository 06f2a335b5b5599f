import random

import pytest

from dechaff.cleaning import rules_file
from dechaff.cleaning.batches import Cleaning, CompiledRules
from dechaff.errors import ConflictError, InputError
from dechaff.formats.document import Document
from dechaff.services.accounts.users import add_user
from dechaff.services.corpus.corpora import Settings
from dechaff.services.corpus.importing import resize
from dechaff.services.corpus.status import status
from dechaff.services.review.card import concordance, context
from dechaff.services.review.decisions import decide, decide_many, keep_one_of_exact_copies, spare
from dechaff.services.review.history import list_decisions
from dechaff.services.review.policies import get_policy, set_policy
from dechaff.services.review.queue import list_items, next_item
from dechaff.services.review.undo import redo, undo
from dechaff.services.rules.rules import load_rules, save_rules
from dechaff.services.shapes import Choice, Filter
from helpers import cleaned, passages

MAIL = [
    "Hi Al.\nSent from my phone at home\nBye",
    "Yes!\r\nSent from my phone in a cab\r\nSee you",
    "Sent from my phone",
]


def texts(instance, corpus="c"):
    return list(cleaned(instance, corpus).values())


@pytest.fixture
def as_rules(instance, make_corpus):
    """Check that rules, applied or loaded, do to the same documents what the decisions did."""

    def check(original):
        data = save_rules(instance, "c")
        documents = [Document(f"d{n}", text) for n, text in enumerate(original)]
        load_rules(instance, make_corpus(original, name="other"), data)
        applied = [document.text for document in Cleaning(CompiledRules(rules_file.loads(data))).documents(documents)]
        assert applied == texts(instance, "other") == texts(instance)

    return check


@pytest.mark.parametrize(
    ("extent", "expected"),
    [("line", ["Hi Al.\n\nBye", "Yes!\r\n\r\nSee you", ""]), ("document", ["Hi Al.\n", "Yes!\r\n", ""])],
)
def test_a_cut_can_reach_to_the_end_of_its_line_or_document(instance, make_corpus, as_rules, extent, expected):
    make_corpus(MAIL)
    item = passages(instance)[0].id
    promised = context(instance, "c", Choice(item, extent=extent)).effects["noise"].tokens
    decide(instance, "c", "noise", item=item, extent=extent)
    assert (texts(instance), status(instance, "c").tokens_removed) == (expected, promised)
    as_rules(MAIL)


def test_a_shortened_passage_has_its_own_counts_and_settles_the_item(instance, make_corpus):
    make_corpus(["A. Sent from my phone", "B. Sent from my phone", "sent from my phone, twice"])
    item = passages(instance)[0]
    start, stop = context(instance, "c", item.id).tokens
    shorter = context(instance, "c", Choice(item.id, tokens=(start + 1, stop)))
    assert (item.text, shorter.item.text, shorter.item.occurrences) == (". Sent from my phone", "Sent from my phone", 3)
    made = decide(instance, "c", "noise", item=item.id, tokens=shorter.tokens)
    assert (texts(instance), passages(instance)) == (["A. ", "B. ", ", twice"], [])
    undo(instance, "c", made.id)
    assert passages(instance)[0] == item
    with pytest.raises(InputError, match="one document"):
        context(instance, "c", Choice(tokens=(start, stop + 1)))


@pytest.mark.parametrize("action", ["noise", "remove", "keep-one"])
def test_a_spared_document_stays_whole_until_that_is_undone(instance, make_corpus, as_rules, action):
    make_corpus(MAIL)
    made = decide(instance, "c", action, item=passages(instance)[0].id, confirm=True, keeper="d0")
    before = cleaned(instance)
    sparing = spare(instance, "c", made.id, "d1")
    assert (cleaned(instance), passages(instance)) == (before | {"d1": MAIL[1]}, [])
    as_rules(MAIL)
    instance.views.clear()
    assert cleaned(instance)["d1"] == MAIL[1]
    undo(instance, "c", sparing.id)
    assert cleaned(instance) == before


def test_a_phrase_is_found_however_short_or_rare(instance, make_corpus):
    make_corpus(MAIL)
    total, (found,) = concordance(instance, "c", Choice(text="CAB"))
    assert (total, found.document, found.passage[0].text) == (1, "d1", "cab")


def test_leak_order_puts_the_give_away_before_a_commoner_footer(instance, make_corpus):
    rng, labels = random.Random(0), ["good", "bad"] * 20
    ending = {"good": " five stars from us", "bad": ""}
    make_corpus([f"all rights are reserved w{rng.random()} u{n}{ending[y]}" for n, y in enumerate(labels)], labels)
    assert (passages(instance, order="frequent")[0].occurrences, get_policy(instance, "c").leak_used) == (40, False)
    first = passages(instance, order="leak")[0]
    assert (first.text, first.labels, get_policy(instance, "c").leak_used) == ("five stars from us", {"good": 20}, True)
    assert [item.id for item in list_items(instance, "c", only=Filter(label="good"))[1]] == [first.id]
    assert [item.id for item in list_items(instance, "c", only=Filter(contains="Stars from"))[1]] == [first.id]


def test_a_bulk_decision_undoes_as_one(instance, make_corpus):
    original = ["a one two three b four five six", "c one two three d four five six"]
    make_corpus(original)
    made = decide_many(instance, "c", "noise", [item.id for item in passages(instance)])
    assert (made.count, texts(instance)) == (2, ["a  b ", "c  d "])
    undo(instance, "c", made.id)
    assert texts(instance) == original


def test_short_copies_are_items_and_one_action_keeps_one_of_each(instance, make_corpus, as_rules):
    original = ["ok", "call me", "ok", "call me", "ok", "call 5", "call 6"]
    make_corpus(original)
    assert [(i.kind, i.text, i.documents, i.gain) for i in list_items(instance, "c")[1]] == [
        ("copies", "call me", 2, 4),
        ("copies", "ok", 3, 3),
    ]
    assert keep_one_of_exact_copies(instance, "c").count == 2
    assert (list(cleaned(instance)), status(instance, "c").open_items) == (["d0", "d1", "d5", "d6"], 0)
    as_rules(original)
    with pytest.raises(ConflictError):
        keep_one_of_exact_copies(instance, "c")


def test_other_sizes_lose_no_decision(instance, make_corpus):
    make_corpus(MAIL)
    decide(instance, "c", "noise", item=passages(instance)[0].id)
    before = cleaned(instance)
    resize(instance, "c", Settings(min_length=30, min_count=5))
    assert (cleaned(instance), status(instance, "c").items) == (before, 0)


def test_two_people_decide_a_doubled_item_and_the_text_stays_while_they_disagree(instance, make_corpus):
    make_corpus(MAIL)
    set_policy(instance, "c", double_share=1)
    ann, bob, cy = (add_user(instance, name).id for name in "abc")
    item = next_item(instance, "c", ann).item
    seen_first = context(instance, "c", item.id)
    decide(instance, "c", "noise", item=item.id, user_id=ann)
    cut = texts(instance)
    assert (next_item(instance, "c", ann).item, next_item(instance, "c", bob).item) == (None, item)
    assert context(instance, "c", item.id) == seen_first

    second = decide(instance, "c", "relevant", item=item.id, user_id=bob)
    assert [d.state for d in list_decisions(instance, "c")[1]] == ["disputed"] * 2
    assert (texts(instance), next_item(instance, "c", cy).item) == (MAIL, None)
    undo(instance, "c", second.id)
    assert texts(instance) == cut != MAIL
    redo(instance, "c", second.id)
    assert texts(instance) == MAIL
    undo(instance, "c", second.id)
    decide(instance, "c", "noise", item=next_item(instance, "c", cy).item.id, user_id=cy)
    assert (texts(instance), status(instance, "c").decisions) == (cut, 2)
