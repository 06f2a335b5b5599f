import json
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from scipy.sparse import csr_matrix, hstack
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.svm import SVC

from dechaff.errors import InputError
from dechaff.learn.classifiers.svm import Kernel, SVMClassifier
from dechaff.learn.classifiers.thresholds import best_thresholds
from dechaff.learn.features.counts import word_counts
from dechaff.learn.features.scaling import Space
from dechaff.learn.features.vectors import lengths
from dechaff.learn.features.weighting import Basis
from dechaff.learn.recipe import Recipe
from dechaff.text.tokens import tokenize
from training_data import random_texts


def counted(texts, **options):
    features = word_counts(tokenize(texts), np.arange(len(texts)), **options)
    return [{features.names[at]: n for at, n in zip(row.indices, row.data, strict=True)} for row in features.matrix]


def random_counts(rows=60, columns=40):
    rates = np.geomspace(0.005, 1, columns)
    return csr_matrix(np.random.default_rng(0).poisson(rates, (rows, columns)), dtype=np.float32)


def test_text_from_a_form_becomes_a_recipe_that_survives_json():
    options = {"min_df": "3", "pairs": "yes", "unit_length": "no", "cost": " 0.5", "weighting": "TFIDF", "scaling": ""}
    recipe = Recipe.from_options("svm", options)
    assert recipe == Recipe("svm", weighting="tfidf", min_df=3, pairs=True, unit_length=False, cost=0.5)
    assert Recipe.from_options("svm", json.loads(json.dumps(recipe.options()))) == recipe
    assert recipe.describe() == "svm (weighting tfidf, min df 3, pairs, no unit length, cost 0.5)"


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        ("naive-bayes", {"scaling": "centre"}, "never negative"),
        ("naive-bayes", {"projection": "lsa"}, "never negative"),
        ("knn", {"cost": 1}, "has no cost"),
        ("svm", {"cost": "nan"}, "or a number"),
        ("svm", {"cost": 0}, "or a number"),
        ("svm", {"cost": 10**400}, "or a number"),
        ("svm", {"min_df": "1.5"}, "whole number"),
        ("svm", {"dimensions": 5}, "need a projection"),
        ("svm", {"scaling": "whiten", "projection": "none"}, "Choose a projection"),
        ("svm", {"pairs": "maybe"}, "true or false"),
        ("svm", {"colour": 1}, "no option 'colour'"),
    ],
)
def test_a_recipe_that_cannot_work_is_refused(model, options, message):
    with pytest.raises(InputError, match=message):
        Recipe.from_options(model, options)


def test_pairs_are_neighbours_within_one_document():
    texts = ["", *random_texts(10, words=6), "alone", ""]
    expected = [Counter(text.split()) + Counter(map(" ".join, pairwise(text.split()))) for text in texts]
    assert counted(texts, pairs=True) == expected


def test_negation_ends_with_its_clause_or_document():
    assert counted(["", "It isn’t good, good. Not bad", "bad", "never", ""], negation=True) == [
        {},
        {"it": 1, "isn't": 1, "NOT_good": 1, ",": 1, "good": 1, ".": 1, "not": 1, "NOT_bad": 1},
        {"bad": 1},
        {"never": 1},
        {},
    ]
    assert counted(["", ""], negation=True, pairs=True) == [{}, {}]


def test_weightings_agree_with_their_definitions():
    counts = random_counts()
    kept = counts.toarray()[:, counts.getnnz(axis=0) >= 3]
    tfidf = TfidfTransformer(sublinear_tf=True, norm=None).fit_transform(kept).toarray()
    for name, expected in {"binary": kept > 0, "counts": kept, "log": np.log1p(kept), "tfidf": tfidf}.items():
        words = Basis(Recipe(weighting=name, min_df=3).resolved(), counts).words(counts)
        np.testing.assert_allclose(words.toarray(), expected, rtol=1e-5)
    assert (counts != random_counts()).nnz == 0


def test_z_scores_that_stay_sparse_have_the_lengths_of_dense_ones():
    counts, nothing = random_counts(), np.zeros((60, 0))
    sparse, dense = (Space(Recipe(m, scaling="z-score").resolved(), counts, nothing, slice(50)) for m in ("svm", "knn"))
    np.testing.assert_allclose(dense.vectors[:50].mean(axis=0), 0, atol=1e-5)
    assert set(dense.vectors[:50].std(axis=0).round(3)) == {0, 1}
    assert sparse.vectors.nnz == counts.nnz
    np.testing.assert_allclose(lengths(sparse.vectors, sparse.origin), lengths(dense.vectors), rtol=1e-4)


def test_whitened_components_are_uncorrelated_and_weights_find_their_way_back():
    rng = np.random.default_rng(0)
    components, weights = rng.normal(3, 1, (60, 4)) @ rng.normal(size=(4, 4)), rng.normal(size=(1, 4))
    space = Space(Recipe(scaling="whiten").resolved(), csr_matrix((60, 0)), components, slice(60))
    np.testing.assert_allclose(space.vectors.T @ space.vectors / 60, np.eye(4), atol=1e-4)
    assert np.ptp(components @ space.unscaled(weights)[1].T - space.vectors @ weights.T) < 1e-4


def test_kernels_agree_with_their_definitions():
    counts = random_counts()
    first, second = counts[:50].toarray(), counts[50:].toarray()
    distances = ((second[:, None] - first) ** 2).sum(axis=2)
    for kind, expected in {"poly": (1 + second @ first.T / 4) ** 2, "rbf": np.exp(-0.2 * distances)}.items():
        np.testing.assert_allclose(Kernel(kind, counts[:50], 2.0)(counts[50:]), expected, rtol=1e-4)


@pytest.mark.parametrize(("cost", "rows"), [("default", 300), ("hard", 150), (0.1, 150)])
def test_the_svm_agrees_with_an_exact_solver(cost, rows):
    counts = np.random.default_rng(0).poisson(0.2, (rows, 200))
    labels = counts[:, :40].sum(axis=1) > counts[:, 40:75].sum(axis=1)
    vectors = hstack([csr_matrix(counts > 0), csr_matrix((rows, 5))], "csr", np.float32)
    model = SVMClassifier(cost=cost).fit_memberships(vectors, np.column_stack([labels, ~labels]))
    default = np.linalg.norm(counts > 0, axis=1).mean() ** -2
    exact = SVC(C={"default": default, "hard": 1e6}.get(cost, cost), kernel="linear").fit(counts > 0, labels)
    assert model.details_["default_cost"] == pytest.approx(default)
    assert not model.weights()[:, 200:].any()
    assert np.corrcoef(model.weights()[0, :200], exact.coef_[0])[0, 1] > 0.99
    assert model.details_["margin"] == pytest.approx(2 / np.linalg.norm(exact.coef_), rel=0.03)
    assert model.details_["support_vectors"] == pytest.approx(len(exact.support_), rel=0.05)


def test_thresholds_part_members_from_others_and_withhold_a_hopeless_label():
    truth = np.arange(200)[:, None] % [2, 5, 20] == 0
    scores = np.column_stack([truth[:, 0] + 5.0, truth[:, 1] - 5.0, np.zeros(200)])
    assert ((scores > best_thresholds(scores, truth)) == (truth & [True, True, False])).all()
