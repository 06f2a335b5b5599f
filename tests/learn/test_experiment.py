import json
import random
from dataclasses import replace

import numpy as np
import pytest

from dechaff.errors import InputError
from dechaff.learn.classifiers import nb_solver
from dechaff.learn.evaluation import fold_fit
from dechaff.learn.evaluation.cross_validation import Experiment
from dechaff.learn.evaluation.fold_fit import Trial
from dechaff.learn.features import weighting
from dechaff.learn.recipe import Recipe
from dechaff.learn.registry import MODELS, WORD_MODELS
from training_data import build_report, dataset, random_texts

MARKS = {"a": "apple apricot almond", "b": "bean beet basil", "c": "cod carp crab"}
LABELS = {"two": ["a", "b"], "many": ["a", "b", "c"], "several": ["a", "b", "c", "ab", "bc"]}
EVERY_MODEL = [Recipe(name) for name in WORD_MODELS]
FEATURES = [
    Recipe("svm", pairs=True, negation=True, cost="search"),
    Recipe(scaling="z-score", weighting="log", min_df=3),
    Recipe("knn", scaling="centre", unit_length=True),
    Recipe("svm-rbf", projection="lsa", dimensions=8, cost="search"),
    Recipe("llsf", scaling="whiten", dimensions=8),
    Recipe("rocchio", projection="pca", keep_words=True, scaling="z-score", dimensions=3),
    Recipe("tree", projection="lsa", dimensions=4),
    Recipe("neural-net", projection="random"),
]


def corpus(kind="two", count=90):
    labels = [list(LABELS[kind][at % len(LABELS[kind])]) for at in range(count)]
    fillers = random_texts(count, length=8, words=40)
    texts = [" ".join([text, *map(MARKS.get, names)]) for text, names in zip(fillers, labels, strict=True)]
    return texts, labels, ["train"] * (count - 20) + ["test"] * 20


@pytest.mark.parametrize("kind", LABELS)
def test_every_model_and_feature_learns_an_easy_corpus(kind):
    texts, labels, folds = corpus(kind)
    experiment = Experiment(dataset(texts, labels, folds=folds))
    recipes = EVERY_MODEL + FEATURES
    for recipe, outcome in zip(recipes, experiment.run(recipes), strict=True):
        right = experiment.answers(outcome).fraction("micro_f1").sum(axis=0)
        assert right[0] / right[1] >= 0.8, recipe.describe()
        json.dumps(outcome.details, allow_nan=False)


@pytest.mark.parametrize("labels", ["abab", ["a", "b", ["a", "b"], "b"], "abcabc", [["a", "b"], "b"] * 2])
@pytest.mark.parametrize("texts", [["x y", "x z", "y", "z z", "", "x"], [""] * 6, ["x"] * 6, list("uvwxyz")])
def test_tiny_and_empty_corpora_get_finite_scores(texts, labels):
    half = len(labels) // 2
    experiment = Experiment(dataset(texts[: 2 * half], labels, folds=["train"] * half + ["test"] * half), "imported")
    quick = [recipe for recipe in EVERY_MODEL + FEATURES if recipe.model != "neural-net" or texts[0] == "x y"]
    assert all(np.isfinite(outcome.scores).all() for outcome in experiment.run(quick))


@pytest.mark.parametrize("kind", ["two", "several"])
def test_a_score_depends_on_no_test_label_and_no_other_test_text_unless_transductive(kind, monkeypatch):
    # Other text puts the columns in another order, and so the sums round otherwise on the way to the same minimum.
    monkeypatch.setattr(nb_solver, "TOLERANCE", 1e-9)
    texts, labels, folds = corpus(kind)
    other_texts = texts[:71] + [f"{text} apple" for text in random_texts(19, seed=1, words=10)]
    other_labels = labels[:70] + random.Random(0).sample(labels[70:], 20)
    recipes = [*EVERY_MODEL, *FEATURES, Recipe("svm", transductive=True)]
    base, relabelled, rewritten = (
        Experiment(dataset(*version, folds=folds), "imported").run(recipes)
        for version in ((texts, labels), (texts, other_labels), (other_texts, labels))
    )
    for recipe, first, second, third in zip(recipes, base, relabelled, rewritten, strict=True):
        assert (first.scores == second.scores).all(), recipe.describe()
        assert np.allclose(first.scores[70], third.scores[70], atol=1e-4) != first.transductive, recipe.describe()


def test_the_report_says_what_saw_test_text():
    texts, labels, folds = corpus()
    data = dataset(texts, labels, folds=folds)
    assert "transductive" not in build_report(data, Recipe(projection="pca"))["settings"]
    assert "feature steps saw" in build_report(data, Recipe(transductive=True))["settings"]["transductive"]
    assert "the SVM saw" in build_report(data, Recipe("tsvm", transductive=False))["settings"]["transductive"]


def test_unlabelled_documents_feed_a_projection_but_for_copies_of_tested_ones():
    texts, labels, folds = corpus()
    data = dataset([*texts, "new words", "more of them", texts[-1]], labels + [None] * 3, folds=folds + [None] * 3)
    for condition, fed in {"imported": 3, "cleaned": 2}.items():
        recipes = [Recipe("thesis"), Recipe("thesis", projection="lsa", keep_words=True)]
        plain, projected = Experiment(data, condition).run(recipes)
        assert [outcome.details[0]["unlabelled_documents"] for outcome in (plain, projected)] == [0, fed]
        assert projected.details[0]["features"] == plain.details[0]["features"] + 5 + projected.details[0]["dimensions"]


def test_a_projection_is_fitted_once_and_its_words_are_found_again(monkeypatch):
    texts, labels, folds = corpus()
    experiment, made, basis = Experiment(dataset(texts, labels, folds=folds)), [], weighting.Basis
    monkeypatch.setattr(fold_fit, "Basis", lambda *arguments: made.append(1) or basis(*arguments))
    outcomes = experiment.run([Trial(Recipe(projection="pca", dimensions=size), share=0.2) for size in (2, 9)])
    assert len(made) == 1
    assert [(o.details[0]["features"], o.details[0]["training_documents"]) for o in outcomes] == [(2, 14), (9, 14)]
    assert {word for word, _ in outcomes[0].top_words[1][:3]} == set(MARKS["b"].split())


def test_extra_features_can_stand_alone():
    labels = "ab" * 15
    experiment = Experiment(dataset(random_texts(30), labels))
    (outcome,) = experiment.run([Trial(Recipe("thesis"), extra=lambda fold: fold.rows[:, None] % 2, extra_only=True)])
    assert (outcome.predicted != experiment.split.truth).nnz == 0


def test_a_kernel_on_too_many_documents_is_refused_before_any_fit(monkeypatch):
    monkeypatch.setitem(MODELS, "svm-rbf", replace(MODELS["svm-rbf"], max_documents=20))
    with pytest.raises(InputError, match=r"at most 20 for training\. There are 27"):
        Experiment(dataset(random_texts(30), "ab" * 15)).run([Recipe("svm-rbf")], lambda *_: pytest.fail("started"))


@pytest.mark.parametrize(
    ("limit", "recipe"),
    [
        ("dechaff.learn.features.scaling.MAX_DENSE_CELLS", Recipe("knn", scaling="centre")),
        ("dechaff.learn.features.weighting.MAX_PROJECTION_CELLS", Recipe(projection="random")),
        (None, Recipe("llsf")),
    ],
)
def test_too_many_features_are_refused_with_the_cure(monkeypatch, limit, recipe):
    if limit:
        monkeypatch.setattr(limit, 10)
    else:
        monkeypatch.setitem(MODELS, "llsf", replace(MODELS["llsf"], max_weights=10))
    with pytest.raises(InputError, match="the minimum document frequency"):
        Experiment(dataset(random_texts(30), "ab" * 15)).run([recipe])
