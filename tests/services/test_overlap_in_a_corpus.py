import pytest

from dechaff.detect.overlap import search
from dechaff.errors import ConflictError
from dechaff.services.overlap import corpus as overlap
from dechaff.services.review.decisions import decide, keep_one_of_exact_copies, spare
from dechaff.services.review.undo import undo
from dechaff.services.rules.rules import load_rules, save_rules
from dechaff.services.training import runs
from helpers import cleaned

STORM = "A storm closed the harbour on the northern coast and kept all the boats in for a week"
QUESTION = "Which river flows through the city of Prague?"
LEAD = "Some notes come before it here, and they go on for quite a while before the question does. "
TEXTS = {
    "train": [STORM.upper(), f"{LEAD}{QUESTION} The Vltava.", STORM.replace("boats", "ships"), "Nothing to see."],
    "test": [STORM, QUESTION, QUESTION, "Fresh text that nobody has trained on."],
    None: [STORM],
}


@pytest.fixture
def make_split(make_corpus):
    rows = [(text, fold) for fold, texts in TEXTS.items() for text in texts]
    return lambda name="c": make_corpus([text for text, _ in rows], folds=[fold for _, fold in rows], name=name)


def test_the_pairs_are_listed_from_where_they_agree(instance, make_split):
    listing = overlap.list_pairs(instance, make_split())
    assert listing.summary.sentence == "3 of 4 test documents occur in 3 training documents."
    assert listing.summary.caveat == "The check leaves out 1 document on neither side."
    assert [(p.test, p.train, p.more) for p in listing.pairs] == [("d4", "d0", 1), ("d5", "d1", 0), ("d6", "d1", 0)]
    assert listing.pairs[1].train_text == f"… {QUESTION} The Vltava."


def test_one_decision_does_what_the_preview_said_and_is_undone(instance, make_split):
    before, said = cleaned(instance, make_split()), overlap.list_pairs(instance, "c").effect
    with pytest.raises(ConflictError, match="takes out 3 documents"):
        overlap.remove_holders(instance, "c", at_most=2)
    made = overlap.remove_holders(instance, "c", key="k", at_most=said.documents)
    assert (made.effect, made.count) == (said, 1)
    assert before.keys() - cleaned(instance).keys() == {"d0", "d1", "d2"}
    assert (overlap.summary(instance, "c").test_documents, overlap.list_pairs(instance, "c").settled) == (0, 3)
    assert overlap.remove_holders(instance, "c", key="k").id == made.id
    with pytest.raises(ConflictError, match="No test document occurs"):
        overlap.remove_holders(instance, "c")

    load_rules(instance, make_split("again"), save_rules(instance, "c"))
    assert cleaned(instance, "again") == cleaned(instance)
    spare(instance, "c", made.id, "d1")
    assert overlap.summary(instance, "c").test_documents == 2
    undo(instance, "c", made.id)
    assert cleaned(instance) == before


def test_removed_documents_do_not_count(instance, make_split):
    decide(instance, make_split(), "remove", text="boats in for")
    assert overlap.summary(instance, "c") == overlap.Summary(3, 2, 1)


def test_it_is_found_once_for_each_import(instance, make_split, make_corpus, monkeypatch):
    first = overlap.summary(instance, make_split())
    with monkeypatch.context() as patched:
        patched.delattr(search, "Search")
        assert overlap.summary(instance, "c") == first
    make_corpus([TEXTS["test"][3]], folds=["train"], first=20)
    monkeypatch.setattr(overlap, "QUICK_TOKENS", 1)
    assert overlap.summary(instance, "c").test_documents is None
    assert overlap.list_pairs(instance, "c").summary == overlap.summary(instance, "c") == overlap.Summary(4, 4, 4, 1)


def test_the_report_counts_what_deduplicated_leaves_out(instance, make_corpus):
    texts = [" ".join([f"w{n}x{at}" for at in range(12)] + ["ab"[n % 2]]) for n in range(30)]
    texts[0] += f" {LEAD * 3} {texts[28]}"
    make_corpus(texts, ["ab"[n % 2] for n in range(30)], folds=["train"] * 20 + ["test"] * 10)
    overlap.remove_holders(instance, "c")
    run = runs.train(instance, "c", model="naive-bayes")
    assert run.report.conditions["deduplicated"].copies_left_out == run.report.overlap.train_documents == 1
    said = " ".join(runs.render(run, "html").decode().split())
    assert "As imported, 1 of the 10 test documents occurs in 1 training document" in said
    assert "After the decisions, none does." in said


def test_a_report_with_no_labels_has_it_too(instance, make_split):
    assert b"3 of the 4 test documents" in runs.render(runs.train(instance, make_split()), "html")


@pytest.mark.parametrize("folds", [None, ["1", "2"], ["test", "test"]])
def test_a_corpus_with_no_split_has_no_overlap(instance, make_corpus, folds):
    assert overlap.summary(instance, make_corpus([STORM, STORM], folds=folds)) is None
    with pytest.raises(ConflictError, match="no split"):
        overlap.remove_holders(instance, "c")


def test_no_copy_takes_the_place_of_a_removed_holder(instance, make_corpus):
    make_corpus([*[f"{LEAD}{QUESTION}"] * 3, "Nothing to see.", QUESTION], folds=[*["train"] * 4, "test"])
    keep_one_of_exact_copies(instance, "c")
    said = overlap.list_pairs(instance, "c").effect
    assert overlap.remove_holders(instance, "c", at_most=said.documents).effect == said
    assert overlap.summary(instance, "c").test_documents == 0
    undo(instance, "c", 1)
    assert list(cleaned(instance, "c")) == ["d3", "d4"]
