from dechaff.services.accounts import users
from dechaff.services.instance import Instance
from dechaff.services.labelling.active_learning import labelling, next_document
from dechaff.services.labelling.assign import KEYS, deal_keys, give_label, keyed_labels, label_counts
from dechaff.services.review.policies import set_policy
from dechaff.services.review.undo import undo
from dechaff.services.view.session import viewing

TEXTS = ["red apple", "green pear", "blue plum", "black grape"]


def test_a_label_that_is_one_digit_has_that_digit_and_no_other_number_has_one():
    assert deal_keys(["1", "0"]) == {"1": "1", "0": "0"}
    assert deal_keys(["-1", "0", "10", "other", "1"]) == {"-1": "a", "0": "0", "10": "b", "other": "2", "1": "1"}
    many = deal_keys([*(f"topic {n}" for n in range(40)), "7"])
    assert sorted(many.values()) == sorted(KEYS) and many["7"] == "7" and many["topic 7"] == "8"


def test_keys_stay_when_the_only_use_of_a_label_is_undone(instance, make_corpus):
    make_corpus(TEXTS)
    ada = users.add_user(instance, "ada").id
    made = [give_label(instance, "c", f"d{at}", [name], asked="free") for at, name in enumerate(["x", "y", "z"])]
    undo(instance, "c", made[0].id)
    restarted = Instance(instance.folder)
    for one in (instance, restarted):
        assert next_document(one, "c", ada).keyed == [("y", "2"), ("z", "3")]
    restarted.db.close()
    give_label(instance, "c", "d3", ["X"], asked="free")
    assert next_document(instance, "c", ada).keyed == [("X", "1"), ("y", "2"), ("z", "3")]


def test_counts_do_not_give_away_a_first_answer(instance, make_corpus):
    set_policy(instance, make_corpus(TEXTS, ["a", "b", None, None]), double_share=1)
    ada, bob = (users.add_user(instance, name).id for name in ("ada", "bob"))
    give_label(instance, "c", "d2", ["a"], asked="random", user_id=ada)
    give_label(instance, "c", "d1", ["a"], asked="suspect", user_id=ada)
    assert labelling(instance, "c", ada).labels == {"a": 3, "b": 0}
    assert (
        labelling(instance, "c", bob).labels == next_document(instance, "c", bob).labelling.labels == {"a": 1, "b": 1}
    )
    give_label(instance, "c", "d2", ["a"], asked="random", user_id=bob)
    assert labelling(instance, "c", bob).labels == {"a": 2, "b": 1}


def test_a_class_that_was_corrected_away_is_not_offered_and_moves_no_key(instance, make_corpus):
    make_corpus(["one", "two", "three"], ["news", "sport", "misspelt"])
    give_label(instance, "c", "d2", ["sport"], asked="free")
    assert label_counts(instance, "c") == {"news": 1, "sport": 2}
    with viewing(instance, "c") as (view, _):
        assert keyed_labels(view) == [("news", "2"), ("sport", "3")]
