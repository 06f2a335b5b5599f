"""Reduces a fitted linear recipe to plain arrays."""

import numpy as np

from dechaff.learn.features import Features
from dechaff.learn.fitted import Fitted
from dechaff.learn.recipe import Recipe
from dechaff.model.scoring import Scorer
from dechaff.model.vocabulary import Counting, Vocabulary


def is_linear(recipe: Recipe) -> bool:
    """Whether a resolved recipe comes down to weights on words. A length taken after scaling or projecting does not."""
    moved = recipe.dimensions or recipe.scaling != "none"
    return recipe.spec.linear and not (moved and (recipe.unit_length or recipe.model == "rocchio"))


def scorer_of(fitted: Fitted) -> Scorer:
    """Fold scaling and projection into the words' weights, and what they shift into the intercepts."""
    model, learnt = fitted.classifier, fitted.classifier.learnt_
    if not len(learnt):
        return Scorer(np.zeros((fitted.words.shape[1], 0)), np.zeros(0), "plain", np.zeros(0), learnt, model.constant_)
    given, intercepts = model.affine()
    weights = np.ascontiguousarray(fitted.on_words(given).T, np.float32)
    if fitted.space.vectors is not fitted.words:
        intercepts = intercepts + (fitted.space.vectors @ given.T - fitted.words @ weights).mean(axis=0)
    multilabel = model.multilabel_
    link = "at-least-one" if fitted.recipe.blended and multilabel else "plain"
    return Scorer(
        weights,
        intercepts + np.zeros(len(given), np.float32),
        "bayes" if fitted.recipe.model == "naive-bayes" else link,
        model.thresholds_ + np.zeros(len(learnt) if multilabel or model.exclusive_ else 1),
        learnt,
        model.constant_,
    )


def vocabulary_of(fitted: Fitted, features: Features) -> Vocabulary:
    recipe = fitted.recipe
    unit_length = bool(recipe.unit_length) or recipe.model == "rocchio"  # A cosine divides by the length itself.
    how = Counting(str(recipe.weighting), unit_length, bool(recipe.pairs), bool(recipe.negation), recipe.blended)
    return Vocabulary.of(how, features, fitted.basis.columns, fitted.basis.idf)
