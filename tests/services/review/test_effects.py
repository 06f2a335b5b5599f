"""A decision takes what its preview says, and its message says what it took."""

import random
import re
from contextlib import suppress
from dataclasses import asdict

import pytest

import naive
from dechaff.cleaning import rules_file
from dechaff.cleaning.batches import Cleaning, CompiledRules
from dechaff.errors import ConflictError, InputError, NeedsConfirmationError
from dechaff.formats.document import Document
from dechaff.services.accounts import users
from dechaff.services.corpus.corpora import Settings
from dechaff.services.corpus.importing import import_documents
from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.corpus.status import status
from dechaff.services.review import effects, policies
from dechaff.services.review.card import context, occurrences
from dechaff.services.review.copy_diff import compare
from dechaff.services.review.decisions import (
    decide,
    decide_many,
    keep_one_of_exact_copies,
    preview_exact_copies,
    preview_many,
    spare,
)
from dechaff.services.review.history import get_decision, list_decisions
from dechaff.services.review.queue import list_items
from dechaff.services.review.undo import redo, undo
from dechaff.services.rules.rules import save_rules
from dechaff.services.shapes import Choice, Filter
from dechaff.services.view.session import viewing
from dechaff.store import decisions
from dechaff.store.decisions import NewDecision
from helpers import cleaned, passages

REVIEW = (
    "After three weeks of daily use on long commutes and a few weekend trips with the whole family I can say that I "
    "would recommend this backpack to anyone who carries a laptop and a lunch box to work"
)
EDITED = REVIEW.replace("long", "endless")
FOOTER = "sent from my old green phone"


def groups(instance):
    return list_items(instance, "c", "longest", Filter("copies"), limit=100)[1]


def make_rows(instance, rows):
    documents = [Document(f"d{n}", text, columns=columns) for n, (text, columns) in enumerate(rows)]
    import_documents(instance, "c", lambda *_: documents, Settings(None, 3, None))


def said(message):
    """Read the numbers back from a sentence, in the fields of an `Effect`."""
    found = dict.fromkeys(("tokens", "documents", "emptied", "tokens_restored", "documents_restored"), 0)
    for verb, amounts in re.findall(r"(out|leave|back)s? ((?:\d+ \w+(?: and )?)+)", message):
        for number, noun in re.findall(r"(\d+) (token|document)", amounts):
            found[{"out": f"{noun}s", "leave": "emptied", "back": f"{noun}s_restored"}[verb]] = int(number)
    halved = re.search(r"over half of (\d+)", message)
    return found | {"halved": int(halved[1]) if halved else found["emptied"]}


class Simulation:
    """Two simulated annotators at work on a random corpus, with the naive model beside them."""

    def __init__(self, instance, make_corpus, seed):
        self.instance, self.rng, self.made = instance, (rng := random.Random(seed)), {}
        self.documents = [words for _ in range(2) for words in naive.random_documents(rng, 8)]
        self.documents += rng.choices(self.documents, k=5)
        labels, folds = (rng.choices(some, k=len(self.documents)) for some in (["x", "y", None], ["train", "test"]))
        make_corpus([" ".join(words) for words in self.documents], labels, folds=folds)
        self.facts = {
            "tested": {d for d, fold in enumerate(folds) if fold == "test"},
            "labelled": {d for d, label in enumerate(labels) if label},
        }
        self.people = [users.add_user(instance, name).id for name in ("ann", "bob")]
        self.doubling = seed % 3 == 0
        policies.set_policy(instance, "c", double_share=0.5 * self.doubling)

    def model(self):
        standing = [d for d in list_decisions(self.instance, "c", limit=1000)[1] if d.state in ("active", "disputed")]
        ruled = [self.made[d.id] | ({} if d.active else {"action": "relevant"}) for d in standing]
        return naive.Model(self.documents, ruled, 3, 2, **self.facts)

    def note(self, receipt):
        """Tell the model what was stored, which is what the person chose and nothing of its effect."""
        with self.instance.db.read() as db:
            for row in decisions.events_since(db, 1, 0):
                if row.id not in self.made:
                    passage = tuple(row.words.split("\n")) if row.kind == "passage" else None
                    facts = {"members": set(row.members), "keeper": row.keeper, "mode": row.keeper_mode}
                    self.made[row.id] = {"action": row.action, "passage": passage, **facts}
        assert set(range(receipt.id, receipt.id + receipt.count)) <= self.made.keys()
        assert receipt.id + receipt.count - 1 == max(self.made)
        return receipt

    def step(self):
        """Do one thing. Return its preview if it had one, and what was answered."""
        rng, instance, who = self.rng, self.instance, self.rng.choice(self.people)
        action = rng.choice(["noise", "relevant", "remove", "keep-one", "keep-one", "keep-one", "ignore"])
        terms, kind = {"user_id": who, "confirm": True}, rng.random()
        items = [item.id for item in list_items(instance, "c", limit=500)[1]]
        if kind < 0.35 and self.made:
            number = rng.choice(list(self.made))
            switch = redo if get_decision(instance, "c", number).state == "undone" else undo
            return None, switch(instance, "c", number, who, alone=rng.random() < 0.5)
        if kind < 0.42:
            keeper = f"d{rng.randrange(len(self.documents))}"
            preview = preview_exact_copies(instance, "c", keeper)
            return preview, self.note(keep_one_of_exact_copies(instance, "c", keeper=keeper, **terms))
        if kind < 0.55 and items:
            some = rng.choices(items, k=3)
            preview = preview_many(instance, "c", action, some)
            return preview, self.note(decide_many(instance, "c", action, some, **terms))
        if kind < 0.85 and items:
            choice = Choice(rng.choice(items))
            if action == "keep-one" and rng.random() < 0.5:
                keeper = rng.choice(occurrences(instance, "c", choice.item)[1]).document
                receipt = self.note(decide(instance, "c", action, item=choice.item, keeper=keeper, **terms))
                assert keeper in cleaned(instance)
                return None, receipt
        else:
            choice = Choice(text=" ".join(rng.choice(self.documents)[rng.randint(0, 3) :][: rng.randint(1, 4)]))
        button = context(instance, "c", choice).effects.get(action)
        receipt = self.note(decide(instance, "c", action, item=choice.item, text=choice.text, **terms))
        # A second opinion is given blind, and applies only if it agrees.
        assert button in (None, receipt.effect) or get_decision(instance, "c", receipt.id).about
        return None, receipt


@pytest.mark.parametrize("seed", range(12))
def test_every_preview_is_what_happens_and_every_message_is_what_happened(instance, make_corpus, seed):
    simulation = Simulation(instance, make_corpus, seed)
    before, steps = simulation.model(), 0
    for _ in range(40):
        preview = answer = None
        with suppress(ConflictError, InputError):
            preview, answer = simulation.step()
        after = simulation.model()
        happened, before, steps = naive.effect(before, after), after, steps + bool(answer)
        assert {int(name[1:]): text.split() for name, text in cleaned(instance).items()} == after.cleaned()
        assert said(answer.message if answer else "") == happened
        if preview:
            assert (asdict(preview.effect), said(preview.message), preview.count) == (happened, happened, answer.count)
    assert steps > 10

    # A fresh view, the shares of the decisions and the rules file all say the same.
    instance.views.clear()
    assert [tuple(item.text.split()) for item in passages(instance)] == before.queue("longest") or simulation.doubling
    with viewing(instance, "c") as (view, _):
        shares = effects.of_each(view, view.active).values()
    assert sum(share.documents for share in shares) == len(before.removed)
    assert sum(share.tokens for share in shares) == status(instance, "c").tokens_removed
    documents = [Document(f"d{n}", " ".join(words)) for n, words in enumerate(simulation.documents)]
    applied = Cleaning(CompiledRules(rules_file.loads(save_rules(instance, "c")))).documents(documents)
    assert {document.id: document.text for document in applied} == cleaned(instance)


@pytest.mark.parametrize(
    "others", [("A man sleeps.", "A dog is barking."), ("有人在睡觉", "狗在叫个不停"), (["a b c"], {"x": ["a b d"]})]
)
def test_rows_that_differ_in_another_column_of_text_are_not_copies(instance, others):
    make_rows(instance, [(REVIEW, {"hypothesis": other}) for other in (*others, others[0])])
    assert [group.documents for group in groups(instance)] == [2]
    with pytest.raises(NeedsConfirmationError, match="differ in the column hypothesis"):
        decide(instance, "c", "keep-one", text=REVIEW)
    keep_one_of_exact_copies(instance, "c")
    assert list(cleaned(instance)) == ["d0", "d1"]
    # A model sees the text alone, so the report still keeps them out of each other's training sets.
    assert take_snapshot(instance, "c").copies.keepers().tolist() == [0, 0, 0]


def test_rows_that_differ_in_a_date_name_or_address_are_still_copies(instance):
    columns = {"date": "Tue Jan 0{} 10:00:00 PST 2009", "url": "https://a.example/news/of/{}", "by": "Ann Lee{}"}
    make_rows(instance, [(REVIEW, {name: form.format(n) for name, form in columns.items()}) for n in range(3)])
    assert keep_one_of_exact_copies(instance, "c").effect.documents == 2


@pytest.mark.parametrize(
    ("column", "values", "asks"),
    [
        ("aspect", ["pizza", "waiter", "bill"], True),
        ("reply", ["We are very sorry about the waiter", "Thank you for liking our pizza", *["ok"] * 8], True),
        ("stars", [1, 5, 5, 1, 3], True),
        ("aspect", ["Pizza", "pizza ", "bill"], False),
        ("aspect", ["pizza", None, "bill"], False),
        ("Unnamed: 0", [0, 1, 2, 3], False),
        ("posted", ["3 May 2024", "4 May 2024", "4 May 2024"], False),
        ("screen_name", ["ann", "bob", "ann"], False),
        ("cv_fold", [1, 2, 1, 2], False),
    ],
)
def test_a_second_yes_names_a_column_that_differs_unless_it_is_bookkeeping(instance, column, values, asks):
    make_rows(instance, [(REVIEW if n < 2 else "x" * n, {column: value}) for n, value in enumerate(values)])
    if asks:
        with pytest.raises(NeedsConfirmationError, match=f"differ in the column {column}"):
            keep_one_of_exact_copies(instance, "c")
    assert keep_one_of_exact_copies(instance, "c", confirm=asks).effect.documents == 1


@pytest.mark.parametrize("action", ["relevant", "ignore"])
def test_keeping_one_of_every_group_leaves_a_group_that_was_decided_and_says_so(instance, make_corpus, action):
    make_corpus([REVIEW] * 2 + ["so so"] * 2)
    kept = decide(instance, "c", action, item=groups(instance)[0].id)
    keep_one_of_exact_copies(instance, "c")
    assert list(cleaned(instance)) == ["d0", "d1", "d2"]
    with pytest.raises(ConflictError, match=f"decision {kept.id} keeps"):
        keep_one_of_exact_copies(instance, "c")


def test_the_test_side_stays(instance, make_corpus):
    make_corpus([REVIEW, REVIEW, "so it goes on", "so it goes on"], ["a", None, "b", "b"], folds=["train", "test"] * 2)
    group = groups(instance)[0]
    assert [(m.id, m.fold) for m in compare(instance, "c", group.id).members] == [("d1", "test"), ("d0", "train")]
    with pytest.raises(NeedsConfirmationError, match="d1 is on the test side"):
        decide(instance, "c", "keep-one", item=group.id, keeper="d0")
    with pytest.raises(NeedsConfirmationError, match="A label would be lost: d1 is unlabelled, and d0 is a"):
        keep_one_of_exact_copies(instance, "c")
    keep_one_of_exact_copies(instance, "c", confirm=True)
    assert list(cleaned(instance)) == ["d1", "d3"]


def test_a_test_copy_that_is_added_later_takes_over_from_the_training_one(instance, make_corpus):
    make_corpus([REVIEW] * 2, folds=["train"] * 2)
    keep_one_of_exact_copies(instance, "c")
    make_corpus([REVIEW], folds=["test"], first=2)
    keep_one_of_exact_copies(instance, "c")
    assert list(cleaned(instance)) == ["d2"]


def test_conflicting_labels_need_a_second_yes(instance, make_corpus):
    make_corpus([REVIEW, REVIEW.replace("would", "would not"), "so so", "so so"], ["pos", "neg", "pos", "neg"])
    item = groups(instance)[0].id
    for attempt in (
        lambda **terms: decide(instance, "c", "keep-one", item=item, **terms),
        lambda **terms: decide_many(instance, "c", "keep-one", [item], **terms),
        lambda **terms: keep_one_of_exact_copies(instance, "c", **terms),
    ):
        with pytest.raises(NeedsConfirmationError, match=r"Labels conflict: d\d is pos, and d\d is neg"):
            attempt()
        made = attempt(confirm=True)
        assert len(cleaned(instance)) == 3
        undo(instance, "c", made.id)


def test_the_second_yes_counts_the_whole_batch(instance, make_corpus):
    make_corpus([f"{own} {own}x {own}y {word} {word}a {word}b" for word in "pqr" for own in (word + "i", word + "j")])
    with pytest.raises(NeedsConfirmationError, match="remove 3 documents"):
        decide_many(instance, "c", "keep-one", [item.id for item in passages(instance)])


@pytest.mark.parametrize("keeper", ["d0", "d2"])
def test_a_chosen_keeper_takes_over_from_earlier_ones(instance, make_corpus, keeper):
    make_corpus([REVIEW, REVIEW, EDITED, EDITED])
    first = keep_one_of_exact_copies(instance, "c")
    (group,) = groups(instance)
    assert context(instance, "c", group.id).effects["keep-one"].documents == 1
    made = decide(instance, "c", "keep-one", item=group.id, keeper=keeper)
    assert list(cleaned(instance)) == [keeper]
    told = get_decision(instance, "c", made.id)
    assert (told.keeper, told.others) == (keeper, list({"d0", "d2"} - {keeper}))
    assert get_decision(instance, "c", first.id).keeper == keeper
    undo(instance, "c", made.id)
    assert list(cleaned(instance)) == ["d0", "d2"]


def test_a_keeper_that_nobody_chose_leaves_other_keepers_alone(instance, make_corpus):
    make_corpus([f"{own} {FOOTER}" for own in ("rain is due", "the cup is won") for _ in range(2)])
    keep_one_of_exact_copies(instance, "c")
    assert decide(instance, "c", "keep-one", text=FOOTER).message.startswith("Saved: Keep one changes no text.")


def test_a_ticked_keeper_stays_when_every_exact_group_is_kept(instance, make_corpus):
    make_corpus([REVIEW] * 3 + ["so so"] * 2)
    keep_one_of_exact_copies(instance, "c", keeper="d2")
    assert list(cleaned(instance)) == ["d2", "d3"]


@pytest.mark.parametrize("second", ["d0", None])
def test_one_stays_when_two_decisions_name_different_keepers(instance, make_corpus, second):
    make_corpus([REVIEW] * 2)
    (group,) = groups(instance)
    first = decide(instance, "c", "keep-one", item=group.id, keeper="d1")
    undo(instance, "c", first.id)
    decide(instance, "c", "keep-one", item=group.id, keeper=second)
    redo(instance, "c", first.id)
    assert list(cleaned(instance)) == ["d1"]


def test_another_copy_takes_the_place_of_a_removed_keeper(instance, make_corpus):
    make_corpus([EDITED, REVIEW, REVIEW])
    kept = decide(instance, "c", "keep-one", item=groups(instance)[0].id, keeper="d0")
    button = context(instance, "c", Choice(text="endless")).effects["remove"]
    assert (button.documents, button.documents_restored) == (1, 1)
    removal = decide(instance, "c", "remove", text="endless")
    assert (list(cleaned(instance)), get_decision(instance, "c", kept.id).keeper) == (["d1"], "d1")
    undo(instance, "c", removal.id)
    assert list(cleaned(instance)) == ["d0"]


def test_a_keeper_of_an_earlier_version_is_never_replaced_until_a_person_chooses(instance, make_corpus):
    make_corpus([EDITED, REVIEW, REVIEW])
    (group,) = groups(instance)
    with instance.db.write() as db:
        decisions.append(
            db, 1, None, [NewDecision("keep-one", "copies", group.id, 1, "", "", at, [0, 1, 2]) for at in (0, 1)]
        )
    assert list(cleaned(instance)) == ["d0", "d1"]
    chosen = decide(instance, "c", "keep-one", text="lunch box", keeper="d1")
    assert list(cleaned(instance)) == ["d1"]
    undo(instance, "c", chosen.id)
    undo(instance, "c", 2, alone=True)
    decide(instance, "c", "remove", text="endless")
    assert not cleaned(instance)


def test_an_extended_passage_leaves_its_item_open_where_it_does_not_reach(instance, make_corpus):
    make_corpus([f"{own} {FOOTER}" for own in "abcdefghijkl"])
    (item,) = passages(instance)
    decide(instance, "c", "noise", item=item.id, tokens=(0, 7))
    assert [(found.id, found.gain) for found in passages(instance)] == [(item.id, 11 * 6)]


def test_a_shortened_passage_is_one_decision_that_settles_its_item(instance, make_corpus):
    make_corpus([f"{own} {FOOTER}" for own in "abc"])
    (item,) = passages(instance)
    made = decide(instance, "c", "noise", item=item.id, tokens=(2, 7))
    assert (made.count, status(instance, "c").decisions, passages(instance)) == (1, 1, [])
    undo(instance, "c", made.id)
    assert passages(instance) == [item]


def test_the_text_of_ignored_copies_is_not_served_again(instance, make_corpus):
    make_corpus([f"{REVIEW} {FOOTER}"] * 2 + [f"rain {FOOTER}"])
    decide(instance, "c", "ignore", item=groups(instance)[0].id)
    assert [item.text for item in list_items(instance, "c")[1]] == [FOOTER]
    assert status(instance, "c").tokens_removed == 0


@pytest.mark.parametrize("action", ["noise", "remove"])
def test_a_decision_that_changes_nothing_names_the_one_that_still_applies(instance, make_corpus, action):
    make_corpus([f"{own} {FOOTER}" for own in "abc"] + ["other"])
    first = decide(instance, "c", action, text=FOOTER)
    named = f"Decision {first.id} ({action.capitalize()}) still applies."
    assert context(instance, "c", Choice(text="old green")).applying == {first.id: action}
    assert decide(instance, "c", "relevant", text="old green").message == f"Saved: Relevant changes no text. {named}"
    again = decide(instance, "c", action, text="green phone")
    assert named in again.message
    assert named in undo(instance, "c", again.id).message


def test_a_spare_that_brings_nothing_back_names_what_still_takes_the_document(instance, make_corpus):
    make_corpus([f"{own} {FOOTER}" for own in "abc"])
    first, second = (decide(instance, "c", "remove", text=text).id for text in (FOOTER, "a"))
    assert spare(instance, "c", first, "d0").message.endswith(f"Decision {second} (Remove) still applies.")
    assert spare(instance, "c", first, "d1").message == "Saved: Spare brings back 1 document and 7 tokens."


def test_search_does_not_name_an_opinion_that_awaits_a_second(instance, make_corpus):
    make_corpus([f"{own} {FOOTER}" for own in "abc"])
    policies.set_policy(instance, "c", double_share=1)
    decide(instance, "c", "remove", item=passages(instance)[0].id, user_id=users.add_user(instance, "ann").id)
    assert context(instance, "c", Choice(text="old green")).applying == {}


def test_a_batch_counts_only_the_items_that_it_decided(instance, make_corpus):
    make_corpus([f"{own} {word} {word}a {word}b" for word in "pqr" for own in (word + "i", word + "j")])
    items = [item.id for item in passages(instance)]
    decide_many(instance, "c", "noise", items[:2])
    assert decide_many(instance, "c", "relevant", items).message == "Saved: Relevant for 1 item changes no text."


def test_a_decision_that_would_now_take_more_than_was_shown_is_refused(instance, make_corpus):
    make_corpus([f"{own} {FOOTER}" for own in "abc"])
    other = decide(instance, "c", "remove", text="a")
    shown = context(instance, "c", Choice(text=FOOTER)).effects["remove"].documents
    undo(instance, "c", other.id)
    with pytest.raises(ConflictError, match="now takes out 3 documents"):
        decide(instance, "c", "remove", text=FOOTER, at_most=shown)
    assert len(cleaned(instance)) == 3


def test_a_key_has_a_stated_limit(instance, make_corpus):
    make_corpus([FOOTER])
    with pytest.raises(InputError, match="up to 200 characters"):
        decide(instance, "c", "noise", text="old", key="k" * 201)
    assert decide(instance, "c", "noise", text="old", key="k" * 200).created


def test_a_decision_that_is_not_stored_leaves_no_trace_in_the_view(instance, make_corpus):
    make_corpus([FOOTER])
    with pytest.raises(OSError), viewing(instance, "c", write=True) as (view, db):
        decisions.append(db, 1, None, [NewDecision("noise", "passage", 1, 1, "old", "old")])
        assert view.catch_up(db).tokens == 1
        raise OSError
    assert cleaned(instance) == {"d0": FOOTER}
