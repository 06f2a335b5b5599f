import numpy as np
import pytest

from dechaff.errors import InputError
from dechaff.learn.evaluation.folds import NEVER_TESTED, make_split


def test_folds_are_even_stratified_shuffled_and_the_same_each_time():
    labels = [["a"]] * 57 + [["b"]] * 23 + [["c"]] * 10
    split = make_split(labels)
    for rows in (slice(None), slice(57), slice(57, 80), slice(80, 90)):
        assert np.ptp(np.bincount(split.fold[rows], minlength=10)) <= 1
    assert split.fold[:10].tolist() != list(range(10))
    assert split.fold.tolist() == make_split(labels).fold.tolist()


def test_a_rare_second_label_is_spread_over_the_folds():
    split = make_split([["a"]] * 90 + [["a", "b"]] * 10)
    assert split.multilabel
    assert sorted(split.fold[90:]) == list(range(10))


@pytest.mark.parametrize(
    ("sizes", "folds"),
    [((10, 9, 8, 8, 5), 5), ((11, 10, 9, 5, 5), 5), ((30, 9), 9), ((500, 500, 2), 5), ((2, 2), 4), ((10, 10), 10)],
)
def test_small_classes_take_part_on_fewer_folds(sizes, folds):
    split = make_split([[str(label)] for label, size in enumerate(sizes) for _ in range(size)])
    assert (len(split.classes), split.set_aside) == (len(sizes), {})
    assert len(split.fold_names) == len(set(split.fold.tolist())) == folds
    for members, size in zip(split.truth.T.toarray() > 0, sizes, strict=True):
        assert len(set(split.fold[members].tolist())) == min(size, folds)


def test_a_class_of_one_and_unlabelled_documents_take_no_part():
    split = make_split([["a"], ["b"], []] * 10 + [["rare"]])
    assert (split.classes, split.set_aside, len(split.fold_names)) == (["a", "b"], {"rare": 1}, 10)
    assert split.left_out == {"unlabelled": 10, "without_fold": 0, "set_aside": 1}


def test_a_long_tail_of_classes_gives_way_rather_than_stop_training():
    split = make_split([["a"], ["b"]] * 20 + [[str(n)] for n in range(1200)] * 3 + [["c"]] * 4)
    assert (split.classes, split.needs) == (["a", "b", "c"], "at least 4 documents")


def test_the_corpus_names_its_own_folds():
    split = make_split([["a"], ["a"], ["b"], ["b"], ["once"], ["a"]], ["10", "2", "2", "10", "2", None])
    assert (split.kind, split.fold_names, split.fold.tolist()) == ("own", ["2", "10"], [1, 0, 0, 1])
    assert split.set_aside == {"once": 1}
    assert split.left_out["without_fold"] == 1


def test_train_and_test_in_any_case_are_a_fixed_split():
    split = make_split([["a"], ["b"], ["a"], ["new"]], ["Train", "train ", "TEST", "test"])
    assert (split.kind, split.fold.tolist()) == ("fixed", [NEVER_TESTED, NEVER_TESTED, 0])
    assert split.set_aside == {"new": 1}


def test_a_fold_column_with_one_value_is_no_split():
    assert make_split([["a"], ["b"]] * 10, ["train"] * 20).kind == "stratified"


@pytest.mark.parametrize(
    ("labels", "folds", "message"),
    [
        ([], None, "No document has a label"),
        ([["a"]] * 30, None, "has the label 'a'"),
        ([["a"]] * 30 + [["b"]], None, r"at least 2 documents.*'b' \(1\)"),
        ([["a"], ["b"]] * 150, [str(n) for n in range(300)], "300 folds"),
        ([[str(n)] for n in range(1001)] * 10, None, "1,001 labels"),
    ],
)
def test_what_cannot_be_folded_is_refused(labels, folds, message):
    with pytest.raises(InputError, match=message):
        make_split(labels, folds)
