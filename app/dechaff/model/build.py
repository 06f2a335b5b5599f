"""Makes the model that is saved: a recipe fitted on every remaining, cleaned document, and reduced to arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from dechaff.cleaning.rule import RuleSet
from dechaff.learn.classifiers.encoder_ensemble import fit_head
from dechaff.learn.dataset import Dataset
from dechaff.learn.encoders.catalog import find
from dechaff.learn.evaluation.conditions import Condition, make_conditions
from dechaff.learn.evaluation.cross_validation import cross_validate
from dechaff.learn.evaluation.evaluate import Evaluation
from dechaff.learn.evaluation.folds import Split, truth_of
from dechaff.learn.evaluation.headline import missing_classes
from dechaff.learn.evaluation.metrics import summarise
from dechaff.learn.evaluation.report import METRICS, interval_key
from dechaff.learn.features.counts import Features, counts_for
from dechaff.learn.features.selection import idle_details
from dechaff.learn.pipeline import FittedPipeline
from dechaff.learn.recipe import Recipe
from dechaff.learn.scores import Calibration, choose
from dechaff.model.bundle import Counting, Encoding, ModelBundle, Scorer, Vocabulary
from dechaff.model.shares import tally_answers
from dechaff.util.arrays import Bools, Floats, Ints
from dechaff.util.progress import Progress, silent

MAX_WEIGHTS = 100_000_000


def is_linear(recipe: Recipe) -> bool:
    """Whether a resolved recipe comes down to weights on words. A length taken after scaling or projecting does not."""
    moved = recipe.dimensions or recipe.scaling != "none"
    return recipe.spec.linear and not (moved and (recipe.unit_length or recipe.model == "rocchio"))


def scorer_of(fitted: FittedPipeline) -> Scorer:
    """Fold scaling and projection into the words' weights, and what they shift into the intercepts."""
    model, learnt = fitted.classifier, fitted.classifier.learnt_
    if not len(learnt):
        return Scorer(np.zeros((fitted.words.shape[1], 0)), np.zeros(0), "plain", np.zeros(0), learnt, model.constant_)
    given, intercepts = model.affine()
    weights = np.ascontiguousarray(fitted.on_words(given).T, np.float32)
    if fitted.space.vectors is not fitted.words:
        intercepts = intercepts + (fitted.space.vectors @ given.T - fitted.words @ weights).mean(axis=0)
    multilabel = model.multilabel_
    link = "at-least-one" if fitted.recipe.is_nb_ridge and multilabel else "plain"
    return Scorer(
        weights,
        intercepts + np.zeros(len(given), np.float32),
        "bayes" if fitted.recipe.model == "naive-bayes" else link,
        model.thresholds_ + np.zeros(len(learnt) if multilabel or model.exclusive_ else 1),
        learnt,
        model.constant_,
    )


def vocabulary_of(fitted: FittedPipeline, features: Features) -> Vocabulary:
    recipe = fitted.recipe
    unit_length = bool(recipe.unit_length) or recipe.model == "rocchio"  # A cosine divides by the length itself.
    how = Counting(str(recipe.weighting), unit_length, bool(recipe.pairs), bool(recipe.negation), recipe.is_nb_ridge)
    return Vocabulary.of(how, features, fitted.basis.columns, fitted.basis.idf)


@dataclass(frozen=True)
class _TrainingSet:
    documents: Ints
    """Their numbers in the corpus."""
    Y: Bools


def make_model(
    data: Dataset, asked: Recipe, evaluation: Evaluation, rules: RuleSet, progress: Progress = silent
) -> ModelBundle:
    """The model learns the current labels, and takes its confidence and error rates from the cleaned condition."""
    condition, outcome = evaluation.conditions["cleaned"], evaluation.outcomes["cleaned"]
    recipe, split = asked, evaluation.split
    notes = missing_classes(split, condition.present)
    if reason := _obstacle(asked.resolved(), condition.features, len(split.classes)):
        recipe = Recipe()
        notes.append(f"{asked.describe()} {reason}, so predictions come from the default model, fitted in its place.")
        condition = make_conditions(data, split, recipe, ["cleaned"])["cleaned"]
        outcome = cross_validate(recipe, split, {"cleaned": condition}, progress)["cleaned"]
    figures = summarise(outcome.answers(split, evaluation.units))
    progress(1, "Fitting on all documents")
    full, training = recipe.resolved(), _training_set(data.current_labels(), data.remaining, split)
    features = _counts(data, full, split, condition, training.documents)
    idle = idle_details(features, np.arange(len(training.Y)), training.Y)
    fitted = FittedPipeline.on_counts(full, features.matrix, training.Y, split.multilabel, idle)

    encoding = _encoding(data, fitted, training, split.multilabel, progress)
    if encoding:
        notes.append("In a prediction, the deciding words show the word model's part only, and not the encoder's.")
    elif full.encoder:
        notes.append("The encoder did not clearly help on all the documents, so the saved model uses words alone.")

    scores, truth = outcome.scores[outcome.tested], split.truth[outcome.tested].astype(bool).toarray()
    given = choose(scores, split.multilabel)
    about = {
        "model": recipe.describe(),
        "asked_for": asked.describe(),
        "documents": len(training.documents),
        "metric": METRICS[split.metric],
        "score": figures[split.metric],
        "interval": figures[interval_key(split.metric)],
        "notes": notes,
    }
    return ModelBundle(
        about,
        split.classes,
        _rules_on_text(rules),
        vocabulary_of(fitted, features),
        scorer_of(fitted),
        Calibration.fit(scores, truth, multilabel=split.multilabel),
        tally_answers(truth, given, split.multilabel),
        encoding,
    )


def _rules_on_text(rules: RuleSet) -> RuleSet:
    """Leave out what names documents of the corpus, and what cleans nothing: an answer depends on the text alone."""
    taking = (rule for rule in rules.rules if rule.action.takes and rule.selector)
    return replace(rules, rules=tuple(replace(rule, others=(), spared=()) for rule in taking))


def _obstacle(recipe: Recipe, features: Features, classes: int) -> str | None:
    if not is_linear(recipe):
        return "does not come down to weights on words"
    if not recipe.is_nb_ridge and classes * int((features.matrix.getnnz(axis=0) >= recipe.min_df).sum()) > MAX_WEIGHTS:
        return f"has more than {MAX_WEIGHTS:,} weights"
    return None


def _training_set(labels: Sequence[Sequence[str]], remaining: Bools, split: Split) -> _TrainingSet:
    labelled = np.array([at for at in np.flatnonzero(remaining).tolist() if labels[at]], np.int64)
    truth = truth_of([labels[at] for at in labelled.tolist()], split.classes).astype(bool).toarray()
    usable = truth.any(axis=1) if split.multilabel else truth.sum(axis=1) == 1
    return _TrainingSet(labelled[usable], truth[usable])


def _counts(data: Dataset, recipe: Recipe, split: Split, condition: Condition, documents: Ints) -> Features:
    """Use the report's counts if they hold every document that is needed."""
    pooled = recipe.dimensions or recipe.sees_test_text
    pool = np.flatnonzero(data.remaining & [not names for names in data.current_labels()] if pooled else [])
    if len(pool) or not np.isin(documents, split.documents).all():
        return counts_for(recipe, data.cleaned, np.concatenate([documents, pool]))
    order = np.argsort(split.documents)
    rows = order[split.documents[order].searchsorted(documents)]
    return replace(condition.features, matrix=condition.features.matrix[rows])


def _encoding(
    data: Dataset, fitted: FittedPipeline, training: _TrainingSet, multilabel: bool, progress: Progress
) -> Encoding | None:
    """An encoder that does not help is left out, so that predicting needs neither it nor the extra."""
    if not (name := fitted.recipe.encoder) or not data.encode:
        return None
    encodings: Floats = data.encode("cleaned", training.documents, name, lambda _, message: progress(1, message))
    head, source = fit_head(fitted.words, encodings, training.Y, multilabel=multilabel), find(name)
    return Encoding(source.name, source.revision, head) if head.mix < 1 else None
