import sys
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import csr_matrix, random_array
from scipy.stats import binomtest

from dechaff.learn.evaluation.metrics import Answers, count_interval, share_interval, summarise
from dechaff.learn.evaluation.report import FIGURES, interval_key
from dechaff.model.shares import estimate_shares

sys.path.append(str(Path(__file__).parents[2]))
from benchmarks.intervals import World, cross_validated, simulated


@pytest.mark.parametrize(("right", "total"), [(0, 10), (7, 10), (40, 40), (1, 1), (990, 1000)])
def test_independent_documents_get_the_exact_binomial_interval(right, total):
    exact = binomtest(right, total).proportion_ci()
    assert share_interval(1.0 * (np.arange(total) < right), np.ones(total), np.arange(total)) == pytest.approx(exact)
    assert np.ravel(count_interval(np.array([right]), total)) == pytest.approx(exact)


@pytest.mark.parametrize("folds", [1, 5])
def test_forty_right_answers_are_91_to_100_percent(folds):
    truth = csr_matrix(np.eye(5, dtype=int)[np.arange(40) // 8])
    summary = summarise(Answers(truth, truth, np.arange(40) % folds, np.arange(40)))
    for name in ("accuracy", "micro_f1", "macro_f1"):
        assert summary[interval_key(name)] == [0.911, 1]


@pytest.mark.parametrize("wrong", [0, 600])
def test_a_narrow_interval_is_not_shown_as_a_point(wrong):
    truth = csr_matrix(np.eye(2, dtype=int)[np.arange(200_000) % 2])
    predicted = csr_matrix(np.eye(2, dtype=int)[(np.arange(200_000) + (np.arange(200_000) < wrong)) % 2])
    low, high = summarise(Answers(truth, predicted, np.zeros(200_000, int), np.arange(200_000)))["interval"]
    assert f"{low:.1%}" != f"{high:.1%}"


def test_an_interval_holds_its_figure_and_is_never_a_point():
    rng = np.random.default_rng(0)
    for _ in range(100):
        size = rng.integers(1, 30)
        truth = np.eye(4, dtype=int)[rng.integers(rng.integers(1, 5), size=size)]
        predicted = [truth, 1 - truth, 0 * truth, rng.integers(2, size=truth.shape)][rng.integers(4)]
        fold, unit = rng.integers(rng.integers(1, 6), size=(2, size))
        summary = summarise(Answers(csr_matrix(truth), csr_matrix(predicted), fold, unit))
        for name in FIGURES:
            low, high = summary[interval_key(name)]
            assert 0 <= low <= summary[name] <= high <= 1 and high - low > 0.01


@pytest.mark.parametrize(
    ("world", "size"), [(World(0.95), 100), (World(0.8, copies=True), 40), (World(0.99, True, True), 300)]
)
def test_intervals_cover_as_often_as_they_say(world, size):
    assert min(simulated(world, size, trials=200, population=50_000).values()) >= 0.93


def test_the_interval_of_a_model_that_guesses_covers_under_cross_validation():
    rng = np.random.default_rng(0)
    counts = csr_matrix(random_array((1600, 300), density=0.04, rng=rng) > 0, dtype=np.float32)
    assert cross_validated(counts, rng.choice(["a", "b"], 1600).tolist(), 40, trials=60)["accuracy"] >= 0.93


@pytest.mark.parametrize("classes", [2, 3])
def test_the_share_of_a_label_that_was_never_given_is_not_certain(classes):
    answers = np.full((classes, classes), 200) + 600 * np.eye(classes, dtype=int)
    for share in estimate_shares(list("abc"[:classes]), answers, np.array([200, 0, 0][:classes]), 200):
        low, high = share.interval
        assert low <= share.share <= high and high - low > 0.01
