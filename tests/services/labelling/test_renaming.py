import json
import random
from collections import Counter

import pytest

from dechaff.errors import ConflictError, InputError
from dechaff.services.accounts.users import add_user
from dechaff.services.corpus.admin import past_imports
from dechaff.services.corpus.documents import get_document, list_documents
from dechaff.services.corpus.export import cleaned_documents
from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.corpus.status import has_unlabelled, status
from dechaff.services.corpus.undo_import import preview_revert, revert_import
from dechaff.services.instance import Instance
from dechaff.services.labelling import suspects
from dechaff.services.labelling.active_learning import labelling
from dechaff.services.labelling.assign import give_label, label_counts
from dechaff.services.labelling.renaming import expand, preview_rename, rename_labels
from dechaff.services.review.decisions import decide
from dechaff.services.review.double_review import agreement, settle
from dechaff.services.review.history import last_decision
from dechaff.services.review.policies import set_policy
from dechaff.services.review.queue import list_items
from dechaff.services.review.undo import redo, undo
from dechaff.services.shapes import Filter
from dechaff.services.training import runs
from dechaff.services.training.datasets import dataset_of
from dechaff.services.view.session import viewing
from helpers import cleaned


@pytest.fixture
def labelled(make_corpus):
    return lambda *labels, first=0: make_corpus([f"text {n}" for n in range(len(labels))], labels, first=first)


def rename(instance, **changes):
    return rename_labels(instance, "c", changes).id


def give(instance, document, *labels, asked="free", **more):
    return give_label(instance, "c", document, list(labels), asked=asked, **more).id


def current(instance):
    return [row.labels for row in list_documents(instance, "c", limit=1000)[1]]


def exported(instance):
    return [(one.label, one.columns.get("label_imported")) for one in cleaned_documents(take_snapshot(instance, "c"))]


class Model:
    """Follows every class through the active renames, one after another. A given label is a class and a place."""

    def __init__(self, imported):
        self.imported, self.renames, self.given, self.undone = imported, {}, {}, set()

    def through(self, name, after=0, until=None):
        for number, (changes, _) in self.renames.items():
            if number > after and number not in self.undone and (until is None or number < until):
                name = changes.get(name, name)
        return name

    def give(self, number, at, names):
        self.given[number] = at, [self.traced(name) for name in names]

    def traced(self, name):
        for number, (changes, existing) in reversed(self.renames.items()):
            if number not in self.undone and (name in changes or name in changes.values()):
                were = [old for old in existing if changes.get(old, old) == name]
                if len(were) != 1:
                    return name, number
                name = were[0]
        return name, 0

    def names(self):
        every = [(name, 0) for names in self.imported for name in names]
        return {self.through(*one) for one in every + [one for _, some in self.given.values() for one in some]} - {None}

    def labels(self):
        held = [[(name, 0) for name in names] for names in self.imported]
        for number, (at, classes) in self.given.items():
            if number not in self.undone:
                held[at] = classes
        return [sorted({self.through(*one) for one in classes} - {None}) for classes in held]


@pytest.mark.parametrize("seed", range(8))
def test_labels_are_what_a_naive_model_says_after_any_steps(instance, labelled, seed):
    rng, multi, pool = random.Random(seed), seed % 2, "abcdef"

    def draw(among):
        return sorted(rng.sample(among, rng.choice([0, 1, 1, 2] if multi else [0, 1, 1, 1])))

    def add(count):
        rows = [draw(pool[:4]) for _ in range(count)]
        labelled(*(names if multi else next(iter(names), None) for names in rows), first=len(model.imported))
        model.imported += rows

    model = Model([])
    add(8)
    for step in range(60):
        before, made, chance = model.labels(), [*model.renames, *model.given], rng.random()
        present = sorted({name for names in before for name in names})
        if step == 30:
            add(3)
        elif chance < 0.3 and present:
            olds = rng.sample(present, rng.randint(1, min(3, len(present))))
            changes = {old: rng.choice([new for new in [*pool, None] if new != old]) for old in olds}
            preview, existing = preview_rename(instance, "c", changes), model.names()
            model.renames[rename(instance, **changes)] = changes, existing
            after = model.labels()
            assert after == [sorted({changes.get(name, name) for name in names} - {None}) for names in before]
            assert preview.labels == Counter(name for names in after for name in names)
            assert preview.documents == sum(was != now for was, now in zip(before, after, strict=True))
            assert preview.unlabelled == sum(bool(was) and not now for was, now in zip(before, after, strict=True))
        elif chance < 0.6 or not made:
            at, names = rng.randrange(len(before)), draw(pool)
            model.give(give(instance, f"d{at}", *names), at, names)
            assert model.labels()[at] == names
        else:
            number = rng.choice(rng.choice([made, list(model.renames) or made]))
            (redo if number in model.undone else undo)(instance, "c", number)
            model.undone ^= {number}
        expected = model.labels()
        assert current(instance) == expected
        assert label_counts(instance, "c") == Counter(name for names in expected for name in names)
    # Another process, which reads the whole log at once.
    other = Instance(instance.folder)
    assert current(other) == [list(names) for names in dataset_of(take_snapshot(other, "c")).current_labels()]
    assert current(other) == expected
    assert [label if multi else [label] * bool(label) for label, _ in exported(other)] == expected
    other.db.close()
    for number in [*model.renames, *model.given]:
        undo(instance, "c", number)
    assert current(instance) == model.imported


def test_a_given_label_stays_with_its_class_when_a_swap_is_undone(instance, labelled):
    labelled("pos", "neg", None, None)
    give(instance, "d2", "pos")
    swap = rename(instance, pos="neg", neg="pos")
    give(instance, "d3", "neg")
    assert current(instance) == [["neg"], ["pos"], ["neg"], ["neg"]]
    assert undo(instance, "c", swap).message == "Undone. That changed the labels of 4 documents."
    assert current(instance) == [["pos"], ["neg"], ["pos"], ["pos"]]


def test_a_label_given_after_a_merge_keeps_its_name_when_that_is_undone(instance, labelled):
    labelled("a", "b", None)
    merge = rename(instance, a="ab", b="ab")
    give(instance, "d2", "AB")
    undo(instance, "c", merge)
    assert current(instance) == [["a"], ["b"], ["ab"]]


def test_a_rename_holds_for_later_imports_in_any_spelling_and_outlives_their_taking_back(instance, labelled):
    labelled("pos", 1, None)
    rename(instance, **{"pos": "good", "1": "one"})
    give(instance, "d2", "good")
    labelled("POS", "POS", "Good", "Good", 1.0, 1.0, first=3)
    assert label_counts(instance, "c") == {"good": 6, "one": 3}
    first = min(past.id for past in past_imports(instance, "c"))
    revert_import(instance, "c", first, preview_revert(instance, "c", first).losses.token)
    assert status(instance, "c").labels == {"good": 4, "one": 2}


def test_names_are_found_in_any_spelling_but_codes_that_look_alike_stay_apart(instance, labelled):
    labelled("250", "250.0", "250.01", "Ham", "eggs", "spam")
    rename(instance, **{"250": "x", "EGGS": " ham ", "spam": "Spam"})
    assert current(instance) == [["x"], ["250.0"], ["250.01"], ["Ham"], ["Ham"], ["Spam"]]


def test_documents_whose_label_is_dropped_stay_and_are_asked_about(instance, make_corpus):
    make_corpus(["one text", "another of them", "a third", "and the last"], ["a", "junk", None, None])
    give(instance, "d2", "junk", asked="random")
    give(instance, "d3", asked="random")
    assert labelling(instance, "c").waiting == 0
    assert "2 of them stay in the corpus, unlabelled" in rename_labels(instance, "c", {"junk": None}).message
    assert exported(instance) == [("a", "a"), (None, "junk"), (None, None), (None, None)]
    assert labelling(instance, "c").waiting == 2
    give(instance, "d2", "junk", asked="chosen")
    assert current(instance) == [["a"], [], ["junk"], []]


def test_dropping_a_label_brings_up_the_label_tab(instance, labelled):
    labelled("a", "b")
    assert not has_unlabelled(instance, "c")
    rename(instance, a=None)
    assert has_unlabelled(instance, "c")


def test_an_export_keeps_numbers_numbers_and_the_imported_label_beside_them(instance, labelled):
    labelled(1, 2, 4, 5)
    rename(instance, **{"1": "0", "2": "0", "4": "1", "5": "1"})
    assert exported(instance) == [(0, 1), (0, 2), (1, 4), (1, 5)]
    document = get_document(instance, "c", "d3")
    assert (document.labels, document.imported_labels) == (["1"], ["5"])


def test_two_opinions_are_compared_in_the_present_names(instance, labelled):
    labelled("a", "b", None, None, None)
    ann, bob = (add_user(instance, name).id for name in ("ann", "bob"))
    set_policy(instance, "c", double_share=1)
    for document in ("d2", "d3", "d4"):
        give(instance, document, "a", asked="random", user_id=ann)
    rename(instance, a="x")
    give(instance, "d2", "x", asked="random", user_id=bob)
    give(instance, "d3", "b", asked="random", user_id=bob)
    settle(instance, "c", give(instance, "d4", "b", asked="random", user_id=bob))
    assert (current(instance)[2:], agreement(instance, "c").open) == ([["x"], [], ["b"]], 1)
    preview = preview_rename(instance, "c", {"x": "b"})
    merge = rename(instance, x="b")
    assert "would end 1 conflict" in preview.message
    assert preview.labels == label_counts(instance, "c") == {"b": 5}
    undo(instance, "c", merge)
    assert (current(instance)[2:], agreement(instance, "c").open) == ([["x"], [], ["b"]], 1)


def test_cards_and_copies_follow_and_cleaning_is_left_alone(instance, make_corpus):
    make_corpus(["sent from my phone"] * 2 + ["all rights reserved here"] * 2, ["a", "b", "c", "d"])
    user = add_user(instance, "ann").id
    decide(instance, "c", "keep-one", text="all rights reserved here", user_id=user, confirm=True)
    kept = cleaned(instance)
    rename_labels(instance, "c", {"a": "b", "c": None}, user_id=user)
    assert cleaned(instance) == kept
    assert {tuple(item.labels.items()) for item in list_items(instance, "c", "longest", Filter())[1]} == {(("b", 2),)}
    with viewing(instance, "c") as (view, _):
        assert view.leaks.names == ["b", "d"]
    assert (last_decision(instance, "c", user).action, status(instance, "c").decisions) == ("keep-one", 1)
    assert decide(instance, "c", "keep-one", text="sent from my phone").effect.documents == 1  # With no second yes.


def test_a_run_has_the_new_classes_and_says_so_and_older_suspects_are_not_shown(instance, make_corpus):
    rng, words = random.Random(0), {"a": "red green", "b": "red blue", "c": "cat dog", "d": "one two"}
    labels = list("abcd" * 12)
    make_corpus([f"{words[label]} {rng.random()} w{n}" for n, label in enumerate(labels)], labels, min_length=8)
    with viewing(instance, "c") as (view, _):
        suspects.save(instance, view.corpus, view.revision, [])
    rename(instance, a="colour", b="colour", d=None)
    assert suspects.suspect_list(instance, "c").suspects is None
    run = runs.train(instance, "c")
    assert (run.report.labels, run.report.relabelling) == (["c", "colour"], None)
    assert "a, b → colour; d → no label" in runs.render(run, "html").decode()


def test_names_from_before_a_rename_are_refused(instance, labelled):
    labelled("a", "b", None)
    seen = labelling(instance, "c").renamed
    rename(instance, a="b", b="a")
    with pytest.raises(ConflictError, match="renamed meanwhile"):
        give(instance, "d2", "a", renamed=seen)
    with pytest.raises(ConflictError, match="renamed meanwhile"):
        rename_labels(instance, "c", {"a": None}, renamed=seen)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({}, "changes no label"),
        ({"a": " a "}, "changes no label"),
        ({"z": "a"}, "no label 'z'. It has 'a', 'b'"),
        ({"a": " "}, "1 to 200 characters"),
        ({"a": "x", "A": "y"}, "in two ways"),
    ],
)
def test_what_makes_no_sense_is_refused(instance, labelled, changes, cause):
    labelled("a", "b")
    with pytest.raises(InputError, match=cause):
        rename_labels(instance, "c", changes)


def test_a_label_that_is_named_comes_before_a_pattern(instance, labelled):
    labelled("comp.a", "comp.b", "sci.a", "*")
    pairs = [("comp.*", "comp"), ("*.a", "a"), ("COMP.B", None), ("*", "star")]
    assert expand(instance, "c", pairs) == {"comp.a": "comp", "comp.b": None, "sci.a": "a", "*": "star"}


def test_the_command_previews_and_renames(instance, labelled, cli):
    labelled("easy_ham", "hard_ham", "spam", "-1")
    command = "relabel", "c", "--rename", "*ham", "ham", "--drop", "-1"
    assert "would change the labels of 3 documents, and leave 2 labels" in cli(*command, "--dry-run").stdout
    assert json.loads(cli(*command, "--json").stdout)["labels"] == label_counts(instance, "c") == {"ham": 2, "spam": 1}
