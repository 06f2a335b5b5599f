import numpy as np
import pytest
from scipy import stats
from scipy.sparse import csr_matrix
from sklearn import metrics as reference

from dechaff.errors import InputError
from dechaff.learn.evaluation import curves, metrics
from dechaff.learn.evaluation.metrics import Answers, summarise
from dechaff.learn.evaluation.significance import Predictions, pack, side_by_side, unpack, yang_liu


def answers(truth, predicted, fold=None, unit=None):
    count = len(truth)
    fold, unit = np.arange(count) % 5 if fold is None else fold, np.arange(count) if unit is None else unit
    return Answers(csr_matrix(truth, dtype=np.int64), csr_matrix(predicted, dtype=np.int64), fold, unit)


def label_sets(seed, count=200, classes=12):
    """The truth, and a better and a worse guess at it."""
    rng = np.random.default_rng(seed)
    truth = (rng.random((count, classes)) < 0.2) | np.eye(classes, dtype=bool)[rng.integers(classes, size=count)]
    return truth, *(truth ^ (rng.random(truth.shape) < flips) for flips in (0.1, 0.13))


@pytest.mark.parametrize("mean", ["micro", "macro"])
def test_precision_recall_and_error_agree_with_scikit_learn(mean):
    truth, predicted, _ = label_sets(0)
    predicted[:, 0] = False
    summary = summarise(answers(truth, predicted))
    figures = reference.precision_recall_fscore_support(truth, predicted, average=mean, zero_division=0)[:3]
    expected = dict(zip([f"{mean}_precision", f"{mean}_recall", f"{mean}_f1"], figures, strict=True))
    expected["error"] = reference.zero_one_loss(truth, predicted)
    expected["pair_error"] = reference.hamming_loss(truth, predicted)
    for name, value in expected.items():
        low, high = summary[f"{name}_interval"]
        assert low < summary[name] == pytest.approx(value) and value < high


@pytest.mark.parametrize("digits", [0, 1, 9])
def test_curves_agree_with_scikit_learn_and_stay_small(digits):
    rng = np.random.default_rng(digits)
    members = rng.random(3000) < 0.2
    scores = (members + rng.normal(size=3000)).round(digits)
    ranked = curves.ranking(members, scores)
    assert ranked.roc_auc == pytest.approx(reference.roc_auc_score(members, scores))
    assert ranked.average_precision == pytest.approx(reference.average_precision_score(members, scores))
    alarms, recall, _ = reference.roc_curve(members, scores, drop_intermediate=False)
    assert set(map(tuple, ranked.roc)) <= set(zip(alarms.round(3), recall.round(3), strict=True))
    assert np.trapezoid(*np.transpose(ranked.roc)[::-1]) == pytest.approx(ranked.roc_auc, abs=0.005)
    precision, recall, _ = reference.precision_recall_curve(members, scores)
    assert set(map(tuple, ranked.precision_recall[1:])) <= set(zip(recall.round(3), precision.round(3), strict=True))
    assert len(ranked.roc) + len(ranked.precision_recall) < 3 * curves.POINTS


def test_break_even_is_where_precision_meets_recall():
    members = np.array([1, 0, 1, 1, 0, 0], bool)
    assert curves.ranking(members, -np.arange(6)).break_even == pytest.approx(2 / 3)
    assert curves.ranking(members, np.zeros(6)).break_even == pytest.approx(1 / 2)
    assert curves.ranking(np.zeros(6, bool), np.arange(6)).break_even is None


def test_coverage_is_accuracy_on_the_surest_documents():
    rng = np.random.default_rng(0)
    truth = rng.integers(3, size=200)
    scores = np.eye(3)[truth] + rng.normal(size=(200, 3))
    ordered = np.sort(scores)
    right = (scores.argmax(axis=1) == truth)[np.argsort(ordered[:, -2] - ordered[:, -1])]
    curve = curves.coverage(answers(np.eye(3)[truth], np.eye(3)[scores.argmax(axis=1)]), scores, multilabel=False)
    assert np.allclose(curve, [[count / 200, right[:count].mean()] for count in range(10, 201, 10)])


def test_the_risk_bound_is_vapniks():
    assert metrics.vc_dimension(10, 3, 1000) == 13
    assert metrics.vc_dimension(10, 3, 5) == 6
    assert metrics.risk_bound(0.1, 10_000, 100) == pytest.approx(0.1 + 0.251836, abs=1e-6)
    assert metrics.risk_bound(0, 100, 10**6) > 1


@pytest.mark.parametrize("seed", range(3))
def test_the_four_tests_agree_with_scipy(seed):
    truth, *guesses = label_sets(seed)
    tests = yang_liu(*(answers(truth, guess) for guess in guesses))
    right, f1 = truth == guesses, np.array([reference.f1_score(truth, guess, average=None) for guess in guesses])
    differ = f1[0] != f1[1]
    assert {name: test["p_value"] for name, test in tests.items()} == pytest.approx(
        {
            "micro_sign": stats.binomtest((right[0] > right[1]).sum(), (right[0] != right[1]).sum()).pvalue,
            "macro_sign": stats.binomtest((f1[0] > f1[1]).sum(), differ.sum()).pvalue,
            "macro_t": stats.ttest_rel(*f1[:, differ]).pvalue,
            "macro_rank_t": stats.ttest_rel(*stats.rankdata(f1).reshape(2, -1)[:, differ]).pvalue,
        }
    )
    swapped = yang_liu(*(answers(truth, guess) for guess in guesses[::-1]))
    assert [test["mark"] for test in swapped.values()] == [test["mark"].replace(">", "<") for test in tests.values()]


@pytest.mark.parametrize("fold", [None, np.zeros(200, int)])
def test_two_more_right_answers_on_two_classes_are_within_noise(fold):
    truth = np.arange(200) % 2
    better, worse = (np.eye(2)[truth ^ (np.arange(200) < wrong)] for wrong in (20, 22))
    tests = yang_liu(answers(np.eye(2)[truth], better, fold), answers(np.eye(2)[truth], worse, fold))
    assert tests["micro_sign"]["first_better"] == 2
    assert {test["mark"] for test in tests.values()} == {"~"}


def test_copies_are_one_observation_and_equal_answers_differ_in_nothing():
    truth = np.eye(3)[np.arange(30) % 3]
    right, wrong = (answers(truth, guess, unit=np.arange(30) % 3) for guess in (truth, np.roll(truth, 1, axis=1)))
    assert yang_liu(right, wrong)["micro_sign"]["p_value"] == pytest.approx(0.25)
    assert {test["p_value"] for test in yang_liu(right, right).values()} == {1}


def test_predictions_survive_packing():
    truth, predicted, _ = label_sets(0, count=600, classes=300)
    given = Predictions(np.arange(600) * 700, list(range(300)), answers(truth, predicted, unit=np.arange(600) % 290))
    back = unpack(pack({"cleaned": given}), "cleaned", given.classes)
    assert (back.documents == given.documents).all()
    assert (back.answers.truth.toarray() == truth).all()
    assert (back.answers.predicted.toarray() == predicted).all()
    assert (back.answers.fold == given.answers.fold).all()
    assert (back.answers.unit == given.answers.unit).all()


def test_runs_are_aligned_by_document_and_by_class_name():
    truth = np.eye(3)[np.arange(40) % 2]
    first = Predictions(np.arange(40), ["b", "c"], answers(truth[:, :2], truth[:, :2]))
    later = np.roll(truth, 1, axis=1)
    guesses = np.vstack([np.eye(3)[[0, 0, 0]], later[3:]])
    compared = side_by_side(first, Predictions(np.arange(10, 50), ["a", "b", "c"], answers(later, guesses)))
    assert (compared["documents"], compared["not_shared"]) == (30, [10, 10])
    assert [side["value"] for side in compared["figures"]["accuracy"]] == pytest.approx([1, 0.9])
    with pytest.raises(InputError, match="no document in common"):
        side_by_side(first, Predictions(np.arange(40, 80), first.classes, first.answers))
