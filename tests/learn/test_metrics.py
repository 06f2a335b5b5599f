from itertools import product

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from sklearn import metrics as reference

from dechaff.learn.evaluation.metrics import Answers, compare, confusion, per_class, summarise


def answers(truth, predicted, fold, unit=None):
    unit = np.arange(len(fold)) if unit is None else unit
    return Answers(csr_matrix(truth, dtype=np.int64), csr_matrix(predicted, dtype=np.int64), fold, unit)


def label_sets(rng, count, classes=3):
    return (rng.random((count, classes)) < 0.3) | np.eye(classes, dtype=bool)[rng.integers(classes, size=count)]


@pytest.mark.parametrize("seed", range(3))
def test_single_label_figures_agree_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    truth, fold = rng.integers(5, size=90), rng.integers(6, size=90)
    predicted = np.where(rng.random(90) < 0.5, truth, rng.integers(5, size=90))
    given = answers(np.eye(5)[truth], np.eye(5)[predicted], fold)
    parts = [(truth[fold == number], predicted[fold == number]) for number in range(6)]
    accuracies = [reference.accuracy_score(*part) for part in parts]

    summary = summarise(given)
    assert summary["fold_accuracies"] == pytest.approx(accuracies)
    assert summary["accuracy"] == pytest.approx(reference.accuracy_score(truth, predicted))
    assert summary["macro_f1"] == pytest.approx(reference.f1_score(truth, predicted, average="macro"))
    assert given.inflation() == pytest.approx(2 - reference.cohen_kappa_score(truth, predicted))
    assert confusion(given) == reference.confusion_matrix(truth, predicted).tolist()
    table = [
        [row[key] for row in per_class(given, list("abcde"))] for key in ("precision", "recall", "f1", "documents")
    ]
    assert np.allclose(table, reference.precision_recall_fscore_support(truth, predicted))


def test_multilabel_figures_agree_with_scikit_learn():
    rng = np.random.default_rng(0)
    truth = label_sets(rng, 200)
    predicted = truth ^ (rng.random(truth.shape) < 0.2)
    summary = summarise(answers(truth, predicted, np.zeros(200, int)))
    assert summary["accuracy"] == pytest.approx(reference.accuracy_score(truth, predicted))
    assert summary["micro_f1"] == pytest.approx(reference.f1_score(truth, predicted, average="micro"))
    assert summary["macro_f1"] == pytest.approx(reference.f1_score(truth, predicted, average="macro"))


def test_the_interval_is_as_wide_as_the_number_of_distinct_documents_warrants():
    truth, predicted = np.eye(2)[np.zeros(400, int)], np.eye(2)[np.arange(400) // 200]
    for copies in (1, 4):
        low, high = summarise(answers(truth, predicted, np.zeros(400, int), np.arange(400) // copies))["interval"]
        assert high - low == pytest.approx(2 * 1.96 * 0.5 / np.sqrt(400 / copies), rel=0.12)


@pytest.mark.parametrize(("seed", "metric"), list(product(range(3), ["accuracy", "micro_f1"])))
@pytest.mark.parametrize("folds", [1, 3])
def test_the_paired_test_agrees_with_trying_every_swap(seed, metric, folds):
    rng = np.random.default_rng(seed)
    truth, fold, unit = label_sets(rng, 24), np.arange(24) % folds, rng.integers(8, size=24)
    first, second = (truth ^ (rng.random(truth.shape) < wrong) for wrong in (0.1, 0.3))

    def score(predicted):
        if metric == "accuracy":
            return (truth == predicted).all(axis=1).mean()
        return 2 * (truth & predicted).sum() / (truth.sum() + predicted.sum())

    swaps = [np.array(swap)[unit, None] for swap in product([False, True], repeat=8)]
    differences = np.array([score(np.where(s, first, second)) - score(np.where(s, second, first)) for s in swaps])
    sides = [answers(truth, side, fold, unit) for side in (first, second)]
    result, wider = compare(*sides, metric), np.mean([side.inflation() for side in sides]) ** 0.5
    assert (wider > 1) == (folds > 1)
    assert result.difference == pytest.approx(differences[0])
    assert result.p_value == pytest.approx(np.mean(wider * abs(differences) >= abs(differences[0]) - 1e-9), abs=0.02)
