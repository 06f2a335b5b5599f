"""Every model's classifier works wherever one of scikit-learn's does."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline

from dechaff.learn.registry import MODELS, make_classifier

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
TOPICS = np.array(["rain", "goal", "vote"])


def texts_about(memberships):
    rng = np.random.default_rng(0)
    return [" ".join([*TOPICS[row].repeat(3), *(f"w{n}" for n in rng.integers(30, size=4))]) for row in memberships]


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("name", MODELS)
def test_a_clone_learns_in_a_pipeline(name, classes):
    codes = np.arange(60) % classes
    texts, y = texts_about(codes[:, None] == np.arange(3)), TOPICS[codes]
    pipeline = make_pipeline(TfidfVectorizer(), clone(make_classifier(name)))
    assert cross_val_score(pipeline, texts, y, cv=2).mean() > 0.9
    scores = pipeline.fit(texts, y).decision_function(texts)
    best = (scores > 0).astype(int) if classes == 2 else scores.argmax(axis=1)
    assert (pipeline.classes_[best] == pipeline.predict(texts)).all()


@pytest.mark.parametrize("name", MODELS)
def test_a_clone_learns_several_labels_to_a_row(name):
    y = (np.arange(70)[:, None] % 7 + 1) >> np.arange(3) & 1
    texts = texts_about(y > 0)
    pipeline = make_pipeline(TfidfVectorizer(), clone(make_classifier(name, multilabel=True))).fit(texts, y)
    assert (pipeline.predict(texts) == y).mean() > 0.9


def test_parameters_can_be_searched():
    codes = np.arange(40) % 2
    pipeline = make_pipeline(TfidfVectorizer(), make_classifier("svm"))
    search = GridSearchCV(pipeline, {"svmclassifier__kernel": ["linear", "rbf"]}, cv=2)
    assert search.fit(texts_about(codes[:, None] == np.arange(3)), codes).best_score_ == 1


def test_an_unfitted_classifier_says_so():
    with pytest.raises(NotFittedError):
        make_classifier("default").predict(np.ones((1, 2)))
