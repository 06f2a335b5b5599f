import pytest

from dechaff.errors import ConflictError, InputError, NotFoundError
from dechaff.services.accounts.users import add_user
from dechaff.services.corpus.export import cleaned_documents
from dechaff.services.corpus.snapshot import take_snapshot
from dechaff.services.corpus.status import status
from dechaff.services.labelling.assign import give_label, lease_among
from dechaff.services.review.decisions import decide
from dechaff.services.review.double_review import agreement, settle
from dechaff.services.review.history import list_decisions
from dechaff.services.review.policies import set_policy
from dechaff.services.review.undo import redo, undo
from dechaff.services.rules.rules import save_rules
from dechaff.services.view.session import viewing

TEXTS = ["a fine film", "a dull film", "what is this", "no idea at all"]


@pytest.fixture
def people(instance, make_corpus):
    make_corpus(TEXTS, ["Pos", "neg", None, None])
    return [add_user(instance, name).id for name in ("ann", "bob")]


def give(instance, document, *labels, asked="free", **more):
    return give_label(instance, "c", document, list(labels), asked=asked, **more)


def current(instance):
    return take_snapshot(instance, "c").current_labels()


def test_the_last_active_label_holds_and_undo_restores_the_imported_one(instance, people, make_corpus):
    first, second = give(instance, "d0", "neg").id, give(instance, "d0", " mixed  up ").id
    give(instance, "d2", "POS", asked="random")
    make_corpus(["one more text"], first=4)
    assert current(instance) == [["mixed up"], ["neg"], ["Pos"], [], []]
    snapshot = take_snapshot(instance, "c")
    assert (snapshot.labels.of(0), snapshot.assigned[2].asked) == (["Pos"], "random")
    for change, decision, expected in ((undo, second, "neg"), (undo, first, "Pos"), (redo, second, "mixed up")):
        change(instance, "c", decision)
        assert current(instance)[0] == [expected]
    listed = list_decisions(instance, "c", action="label")[1][0]
    assert (listed.document, listed.labels, listed.asked, listed.text) == ("d0", ["neg"], "free", TEXTS[0])


def test_labels_are_no_part_of_cleaning(instance, people):
    decide(instance, "c", "noise", text="film")
    before = status(instance, "c"), save_rules(instance, "c")
    give(instance, "d2", "new")
    assert (status(instance, "c"), save_rules(instance, "c")) == before
    assert [decision.action for decision, _ in take_snapshot(instance, "c").decisions] == ["noise"]


def test_a_key_counts_once_and_an_answered_question_is_refused(instance, people):
    ann, bob = people
    first, again = (give(instance, "d2", "neg", asked="chosen", user_id=ann, key="k") for _ in range(2))
    assert (first.created, again.created, again.id) == (True, False, first.id)
    with pytest.raises(ConflictError):
        give(instance, "d2", "Pos", asked="chosen", user_id=bob)
    for labels in ([" "], ["x" * 201], ["a", "b"], [1], "neg", ["\ud800"]):
        with pytest.raises(InputError):
            give_label(instance, "c", "d3", labels, asked="free")
    with pytest.raises(NotFoundError):
        give(instance, "d9", "neg")


def test_a_document_is_leased_to_one_person_until_it_is_labelled(instance, people):
    ann, bob = people
    decide(instance, "c", "remove", text="dull")

    def lease(user_id, *positions):
        with viewing(instance, "c", write=True) as (view, db):
            return lease_among(view, db, user_id, positions)

    assert lease(ann, 1, 2, 3).position == 2
    assert lease(bob, 2).retry_after > 0
    assert lease(bob, 2, 3).position == 3
    give(instance, "d2", "neg", user_id=ann)
    assert lease(bob, 2).position == 2


def test_two_people_agree_only_if_their_labels_do(instance, people):
    ann, bob = people
    set_policy(instance, "c", double_share=1)
    give(instance, "d2", "Pos", asked="random", user_id=ann)
    give(instance, "d2", "neg", user_id=ann)
    assert (agreement(instance, "c").awaiting, list_decisions(instance, "c", viewer=bob)[0]) == (1, 0)
    give(instance, "d2", "neg", asked="random", user_id=bob)
    give(instance, "d3", "Pos", asked="chosen", user_id=ann)
    second = give(instance, "d3", "neg", asked="chosen", user_id=bob).id
    assert current(instance)[2:] == [["neg"], []]
    settle(instance, "c", second)
    assert current(instance)[2:] == [["neg"], ["neg"]]


def test_export_writes_the_current_label_beside_the_imported_one(instance, make_corpus, cli):
    def exported():
        return [(d.label, d.columns) for d in cleaned_documents(take_snapshot(instance, "c"))]

    make_corpus(TEXTS[:3], [1, 0, None])
    give(instance, "d0", "1")
    assert exported() == [(1, {}), (0, {}), (None, {})]
    assert cli("label", "c", "d2", "0").stdout == "Decision 2: d2, label 0.\n"
    give(instance, "d1")
    assert exported() == [(1, {"label_imported": 1}), (None, {"label_imported": 0}), (0, {"label_imported": None})]
