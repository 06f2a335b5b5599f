import numpy as np
import pytest
from scipy.sparse import csr_matrix
from sklearn.svm import SVC

from dechaff.learn.classifiers.tsvm import TransductiveSVM


def noisy(seed, count=120, width=30):
    rng = np.random.default_rng(seed)
    members = rng.random(count) < 0.35
    return (rng.random((count, width)) < 0.2 + 0.25 * np.outer(members, np.arange(width) % 2)).astype(float), members


def objective(weights, intercept, rows, members, cost):
    slack = 1 - np.where(members, 1, -1) * (rows @ weights + intercept)
    return weights @ weights / 2 + cost * slack.clip(0).sum()


@pytest.mark.parametrize("cost", [None, 0.01, 1.0])
@pytest.mark.parametrize("unlabelled", [0, 80])
@pytest.mark.parametrize("form", [np.asarray, csr_matrix])
def test_the_hyperplane_is_libsvms_for_the_labels_found(cost, unlabelled, form):
    rows, members = noisy(0)
    known = len(rows) - unlabelled
    svm = TransductiveSVM(cost).fit(form(rows[:known]), members[:known], form(rows[known:]))
    labels = np.concatenate([members[:known], svm.transduction_])
    reference = SVC(kernel="linear", C=svm.cost_, tol=1e-6).fit(rows, labels)
    best = objective(reference.coef_[0], reference.intercept_[0], rows, labels, svm.cost_)
    assert objective(svm.coef_, svm.intercept_, rows, labels, svm.cost_) == pytest.approx(best, rel=2e-3)


@pytest.mark.parametrize("seed", range(4))
def test_the_share_of_positives_is_kept_and_no_pair_is_left_to_swap(seed):
    rows, members = noisy(seed)
    svm = TransductiveSVM().fit(rows[:20], members[:20], rows[20:])
    assert svm.transduction_.sum() == round(100 * members[:20].mean())
    slack = (1 - np.where(svm.transduction_, 1, -1) * svm.decision_function(rows[20:])).clip(0)
    assert slack[svm.transduction_].max() + slack[~svm.transduction_].max() <= 2.01


def test_unlabelled_rows_turn_the_hyperplane_into_the_gap_between_two_clusters():
    rng = np.random.default_rng(0)
    members = np.arange(200) % 2 == 0
    rows = np.column_stack([rng.uniform(-1.5, 1.5, 200), np.where(members, 1, -1) + rng.normal(0, 0.1, 200)])
    known, labels = np.array([[1.3, 1], [-1.3, -1]]), np.array([True, False])
    alone, helped = (TransductiveSVM(1.0).fit(known, labels, seen) for seen in (rows[:0], rows))
    assert ((alone.decision_function(rows) > 0) == members).mean() < 0.8
    assert ((helped.decision_function(rows) > 0) == members).all()


@pytest.mark.parametrize("label", [True, False])
def test_with_one_class_everything_gets_it(label):
    rows, _ = noisy(0)
    assert ((TransductiveSVM().fit(rows[:5], np.full(5, label), rows).decision_function(rows) > 0) == label).all()


def test_empty_documents_get_the_commoner_class():
    empty = csr_matrix((9, 4))
    assert (TransductiveSVM().fit(empty, np.arange(9) < 6, empty).decision_function(empty) > 0).all()
