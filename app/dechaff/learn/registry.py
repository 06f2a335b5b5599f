"""Every model by name, with all that the rest of dechaff needs to know of it. It imports no estimator until asked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from dechaff.errors import InputError, check_choice

if TYPE_CHECKING:
    from dechaff.learn.classifiers.base import Classifier


ENCODER = "encoder"

_BINARY = {"weighting": "binary", "min_df": 1, "unit_length": False}
_TFIDF = {"weighting": "tfidf", "min_df": 2, "unit_length": True}
_TFIDF_PAIRS = _TFIDF | {"min_df": 1, "pairs": True}


@dataclass(frozen=True)
class ModelSpec:
    description: str
    estimator: str
    """`module:Class`, in the package of classifiers."""
    parameters: Mapping[str, Any] = field(default_factory=dict)
    features: Mapping[str, Any] = field(default_factory=_TFIDF.copy)
    """The options of a `Recipe` that hold unless the user chooses others."""
    has_cost: bool = False
    linear: bool = True
    """Whether it comes down to weights on features, and so can be saved."""
    only_ranks: bool = False
    """Whether it needs a threshold for each label, where a document may have several."""
    max_documents: int | None = None
    """In a training part, for a model that compares every pair."""
    max_weights: int | None = None
    """For a model that keeps a weight for each class and feature."""

    @property
    def has_kernel(self) -> bool:
        return "kernel" in self.parameters


_SVM: dict[str, Any] = {"estimator": "svm:SVMClassifier", "has_cost": True}
_LINEAR_SVM: dict[str, Any] = _SVM | {"max_weights": 400_000_000}
_KERNEL_SVM: dict[str, Any] = _SVM | {"linear": False, "max_documents": 12_000}
_LINEAR_RANKER: dict[str, Any] = {"only_ranks": True, "max_weights": 100_000_000}

MODELS = {
    "default": ModelSpec(
        "A linear SVM on words and pairs, weighted by idf and by naive Bayes.",
        "nb_svm:NBSVMClassifier",
        features=_TFIDF_PAIRS,
        has_cost=True,
        max_weights=400_000_000,
    ),
    "thesis": ModelSpec(
        "Binary words and a linear SVM with hinge loss and SVMlight's default C, as in Berendsen (2010).",
        features=_BINARY,
        **_LINEAR_SVM,
    ),
    "tsvm": ModelSpec(
        "The thesis model made transductive: it also sees the test documents' text, but not their labels.",
        parameters={"transduce": True},
        features=_BINARY | {"transductive": True},
        **_LINEAR_SVM,
    ),
    "svm": ModelSpec("A linear SVM with hinge loss.", **_LINEAR_SVM),
    "svm-poly": ModelSpec("An SVM with a polynomial kernel of degree 2.", parameters={"kernel": "poly"}, **_KERNEL_SVM),
    "svm-rbf": ModelSpec("An SVM with a radial basis kernel.", parameters={"kernel": "rbf"}, **_KERNEL_SVM),
    "naive-bayes": ModelSpec(
        "Multinomial naive Bayes.",
        "linear:NaiveBayesClassifier",
        features=_BINARY | {"weighting": "counts", "min_df": 2},
        **_LINEAR_RANKER,
    ),
    "rocchio": ModelSpec("The nearest class centroid.", "linear:RocchioClassifier", **_LINEAR_RANKER),
    "knn": ModelSpec(
        "The 45 nearest neighbours vote, each by its squared cosine.",
        "nonlinear:KNNClassifier",
        linear=False,
        only_ranks=True,
        max_documents=100_000,
    ),
    "tree": ModelSpec(
        "A decision tree that splits by information gain.", "nonlinear:TreeClassifier", features=_BINARY, linear=False
    ),
    "llsf": ModelSpec("A regularised linear least-squares fit.", "linear:LeastSquaresClassifier", **_LINEAR_RANKER),
    "neural-net": ModelSpec(
        "A neural net with one hidden layer of 64 units.",
        "nonlinear:NeuralNetClassifier",
        linear=False,
        only_ranks=True,
    ),
    # Its estimator is the word model, to whose scores the encoder's head adds.
    ENCODER: ModelSpec(
        "The default model, mixed with a linear fit to a pretrained encoder's vectors.",
        "nb_svm:NBSVMClassifier",
        features=_TFIDF_PAIRS,
    ),
}

WORD_MODELS = [name for name in MODELS if name != ENCODER]
"""These need no extra and no download, so studies take them all."""


def check_model(name: str) -> None:
    check_choice("model", name, MODELS)


def make_classifier(model: str, options: Mapping[str, Any] | None = None, *, multilabel: bool = False) -> "Classifier":
    """Return a model's estimator, unfitted. It takes those of a recipe's `options` that name a parameter of its own."""
    from dechaff.learn.classifiers.thresholds import ThresholdedClassifier

    spec = MODELS[model]
    classifier = resolve_name(f"dechaff.learn.classifiers.{spec.estimator}")(**spec.parameters)
    own = classifier.get_params()
    classifier.set_params(**{name: value for name, value in (options or {}).items() if name in own})
    return ThresholdedClassifier(classifier) if multilabel and spec.only_ranks else classifier


def check_size(model: str, documents: int) -> None:
    if (most := MODELS[model].max_documents) and documents > most:
        raise InputError(
            f"The model {model} compares every pair of documents, and takes at most {most:,} "
            f"for training. There are {documents:,}. Choose a linear model, such as svm, or import a sample."
        )


def check_width(model: str, classes: int, features: int) -> None:
    if (most := MODELS[model].max_weights) and classes * features > most:
        raise InputError(
            f"With {classes:,} labels, the model {model} takes at most {most // classes:,} features. "
            f"There are {features:,}. Raise the minimum document frequency."
        )
