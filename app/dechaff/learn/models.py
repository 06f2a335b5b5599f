"""The classifier behind each name of `catalog.MODELS`."""

from types import SimpleNamespace

from dechaff.learn.classifier import Classifier, Setting
from dechaff.learn.features import word_counts
from dechaff.learn.linear import LeastSquares, NaiveBayes, Rocchio
from dechaff.learn.nonlinear import Neighbours, NeuralNet, Trees
from dechaff.learn.recipe import SVMS, Recipe
from dechaff.learn.svm import SVM
from dechaff.learn.thresholds import Thresholded

CLASSIFIERS: dict[str, type[Classifier]] = dict.fromkeys(SVMS, SVM) | {
    "naive-bayes": NaiveBayes,
    "rocchio": Rocchio,
    "knn": Neighbours,
    "tree": Trees,
    "llsf": LeastSquares,
    "neural-net": NeuralNet,
}
THRESHOLDED = ("naive-bayes", "rocchio", "knn", "llsf")


def make_classifier(setting: Setting) -> Classifier:
    model = setting.recipe.model
    classifier = CLASSIFIERS[model](setting)
    return Thresholded(classifier) if setting.multilabel and model in THRESHOLDED else classifier


# Until report.py calls `conditions.make_conditions` and `cross_validate(recipe, ...)`.
Model = SimpleNamespace
RECIPES = {n: Model(count=word_counts, estimator=Recipe(n), settings=Recipe(n).settings()) for n in CLASSIFIERS}
