"""Makes the model that is saved: a recipe fitted on the cleaned corpus or its training side, and reduced to arrays."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_matrix

from dechaff.cleaning.rule import RuleSet
from dechaff.formats.sides import sides_of
from dechaff.learn.dataset import Dataset
from dechaff.learn.encoders.catalog import find
from dechaff.learn.evaluation.conditions import Condition, make_conditions
from dechaff.learn.evaluation.cross_validation import cross_validate
from dechaff.learn.evaluation.evaluate import Evaluation
from dechaff.learn.evaluation.fold_fit import Trial
from dechaff.learn.evaluation.folds import NEVER_TESTED, Split, truth_of
from dechaff.learn.evaluation.headline import missing_classes
from dechaff.learn.evaluation.metrics import summarise
from dechaff.learn.evaluation.report import METRICS, interval_key
from dechaff.learn.features.counts import Counts, Features, PairNames
from dechaff.learn.joint import JointFit
from dechaff.learn.recipe import Recipe
from dechaff.learn.scores import Calibration, choose
from dechaff.model.bundle import Counting, Encoding, ModelBundle, Scorer, Vocabulary
from dechaff.model.shares import tally_answers
from dechaff.util.arrays import Bools, Floats, Ints
from dechaff.util.progress import Progress, silent

if TYPE_CHECKING:
    from dechaff.learn.pipeline import FittedPipeline

_FITTING = "Fitting the model to save"
MAX_WEIGHTS = 100_000_000
EXACT_WEIGHTS, STEP = 2_000_000, 2**-7
"""A default model with more weights has them rounded to such steps, and its intercepts make up the mean difference."""


def is_linear(recipe: Recipe) -> bool:
    """Whether a resolved recipe comes down to weights on words. A length taken after scaling or projecting does not."""
    moved = recipe.dimensions or recipe.scaling != "none"
    return recipe.spec.linear and not (moved and (recipe.unit_length or recipe.model == "rocchio"))


def _link(recipe: Recipe, multilabel: bool) -> str:
    if recipe.model == "naive-bayes":
        return "bayes"
    return "beside-best" if recipe.is_nb_svm and multilabel else "plain"


def scorer_of(fitted: "FittedPipeline") -> Scorer:
    """Fold scaling and projection into the words' weights, and what they shift into the intercepts."""
    model, learnt = fitted.classifier, fitted.classifier.learnt_
    if not len(learnt):
        return Scorer(np.zeros((fitted.words.shape[1], 0)), np.zeros(0), "plain", np.zeros(0), learnt, model.constant_)
    given, intercepts = model.affine()
    weights = np.ascontiguousarray(fitted.on_words(given).T, np.float32)
    if fitted.space.vectors is not fitted.words:
        intercepts = intercepts + (fitted.space.vectors @ given.T - fitted.words @ weights).mean(axis=0)
    multilabel = model.multilabel_
    return Scorer(
        weights,
        intercepts + np.zeros(len(given), np.float32),
        _link(fitted.recipe, multilabel),
        model.thresholds_ + np.zeros(len(learnt) if multilabel or model.exclusive_ else 1),
        learnt,
        model.constant_,
    )


def vocabulary_of(fitted: "FittedPipeline", features: Features) -> Vocabulary:
    return Vocabulary.of(_counting(fitted.recipe), features.names, fitted.basis.columns, fitted.basis.idf)


def _counting(recipe: Recipe) -> Counting:
    unit_length = bool(recipe.unit_length) or recipe.model == "rocchio"  # A cosine divides by the length itself.
    return Counting(str(recipe.weighting), unit_length, bool(recipe.pairs), bool(recipe.negation), recipe.is_nb_svm)


@dataclass(frozen=True)
class _TrainingSet:
    documents: Ints
    """Their numbers in the corpus."""
    counts: Counts
    rows: Ints
    """Of the counts: theirs, and then those of unlabelled documents that the recipe may see."""
    truth: csr_matrix
    """With a row for each of the counts."""

    @cached_property
    def Y(self) -> Bools:
        return self.truth[self.rows[: len(self.documents)]].astype(bool).toarray()


def make_model(
    data: Dataset, asked: Recipe, evaluation: Evaluation, rules: RuleSet, progress: Progress = silent
) -> ModelBundle:
    """The model learns the current labels, and takes its confidence and error rates from the cleaned condition."""
    condition, outcome = evaluation.conditions["cleaned"], evaluation.outcomes["cleaned"]
    recipe, split = asked, evaluation.split
    notes = missing_classes(split, condition.present)
    if reason := _obstacle(asked.resolved(), condition.counts, len(split.classes)):
        recipe = Recipe(fields=asked.fields)
        notes.append(f"{asked.describe()} {reason}, so predictions come from the default model, fitted in its place.")
        condition = make_conditions(data, split, recipe, ["cleaned"])["cleaned"]
        outcome = cross_validate(recipe, split, {"cleaned": condition}, lambda _, message: progress(0, message))[
            "cleaned"
        ]
    figures = summarise(outcome.answers(split, evaluation.units))
    progress(0, _FITTING)
    full, encoding = recipe.resolved(), None
    training = _training_set(data, full, split, condition)
    if Trial(full).is_joint:
        vocabulary, scorer = _fit_default(full, training, split.multilabel, progress)
    else:
        from dechaff.learn.pipeline import FittedPipeline  # Slow to import.

        features, Y = training.counts.features, training.Y
        idle = features.idle(training.rows[: len(Y)], Y)
        fitted = FittedPipeline.on_counts(full, features.matrix[training.rows], Y, split.multilabel, idle)
        vocabulary, scorer = vocabulary_of(fitted, features), scorer_of(fitted)
        encoding = _encoding(data, fitted, training, split.multilabel, progress)
    training.counts.release()
    if encoding:
        notes.append("In a prediction, the deciding words show the word model's part only, and not the encoder's.")
    elif full.encoder:
        notes.append("The encoder did not clearly help in the last fit, so the saved model uses words alone.")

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
        vocabulary,
        scorer,
        Calibration.fit(scores, truth, multilabel=split.multilabel),
        tally_answers(truth, given, split.multilabel),
        encoding,
        asked.fields or (),
    )


def _rules_on_text(rules: RuleSet) -> RuleSet:
    """Leave out what names documents of the corpus, and what cleans nothing: an answer depends on the text alone."""
    taking = (rule for rule in rules.rules if rule.action.takes and rule.selector)
    return replace(rules, rules=tuple(replace(rule, others=(), spared=()) for rule in taking), files={}, tables=())


def _obstacle(recipe: Recipe, counts: Counts, classes: int) -> str | None:
    if not is_linear(recipe):
        return "does not come down to weights on words"
    features = 0 if recipe.is_nb_svm else int((counts.features.matrix.getnnz(axis=0) >= recipe.min_df).sum())
    return f"has more than {MAX_WEIGHTS:,} weights" if classes * features > MAX_WEIGHTS else None


def _training_set(data: Dataset, recipe: Recipe, split: Split, condition: Condition) -> _TrainingSet:
    """Use the condition's counts if they hold every document that is needed."""
    labels, counts = data.current_labels(), condition.counts
    truth = truth_of(labels, split.classes)
    sizes = truth.getnnz(axis=1)
    usable = data.remaining & (sizes > 0 if split.multilabel else sizes == 1)
    if split.kind == "fixed":  # Or its answers on the test and validation parts would come from memory.
        usable &= np.array(sides_of(data.folds or ())) == "train"
        tested = split.documents[condition.present & (split.fold != NEVER_TESTED)]
        apart = usable & condition.apart(np.arange(len(usable)), tested)
        usable &= apart | (truth @ (truth[apart].getnnz(axis=0) == 0) > 0)  # No class is lost for that.
    documents = np.flatnonzero(usable)
    pooled = recipe.dimensions or recipe.sees_test_text
    wanted = np.append(documents, np.flatnonzero(data.remaining & [not names for names in labels] if pooled else []))
    if not np.isin(wanted, counts.documents).all():
        counts.release()
        counts = Counts(recipe, data.cleaned, wanted)
    order = np.argsort(counts.documents)
    return _TrainingSet(documents, counts, order[counts.documents[order].searchsorted(wanted)], truth[counts.documents])


def _fit_default(
    recipe: Recipe, training: _TrainingSet, multilabel: bool, progress: Progress
) -> tuple[Vocabulary, Scorer]:
    design = training.counts.design(training.truth, [training.rows])
    joint = JointFit(design, training.truth, multilabel=multilabel)
    (outputs,) = joint.outputs
    idf = np.concatenate([block.scale[:, 0] for block in design.blocks])
    kept = np.flatnonzero(idf)
    kept = kept[np.argsort(design.codes[kept])]
    shares = (design.scale * design.trained)[:, 0] / np.float32(len(training.rows))
    mean = (np.concatenate([block.transposed @ shares for block in design.blocks]) * idf)[kept]
    weights, intercepts = [np.zeros((len(kept), 0), np.float16)], [np.zeros(0, np.float32)]
    for lot in joint.lots(lambda share, _: progress(share, _FITTING)):
        exact = np.vstack(lot.solution.weights)[kept]
        weights.append(_coarse(exact) if len(kept) * len(outputs.fitted) > EXACT_WEIGHTS else exact)
        intercepts.append(lot.solution.intercepts + mean @ (exact - weights[-1]))
    names = PairNames.of(list(design.words), design.codes[kept])
    link = _link(recipe, multilabel) if len(outputs.learnt) else "plain"
    return Vocabulary.of(_counting(recipe), names, np.arange(len(kept)), idf[kept]), Scorer(
        np.hstack(weights), np.hstack(intercepts), link, np.zeros(len(outputs.fitted)), outputs.learnt, outputs.constant
    )


def _coarse(weights: Floats) -> Floats:
    """Round, so that most become zero. Vectors have length 1, so a score moves by about a third of a step."""
    return (np.rint(weights / STEP) * STEP + 0).astype(np.float16)  # Adding makes -0 into 0.


def _encoding(
    data: Dataset, fitted: "FittedPipeline", training: _TrainingSet, multilabel: bool, progress: Progress
) -> Encoding | None:
    """An encoder that does not help is left out, so that predicting needs neither it nor the extra."""
    if not (name := fitted.recipe.encoder) or not data.encode:
        return None
    from dechaff.learn.classifiers.encoder_ensemble import fit_head

    encodings: Floats = data.encode("cleaned", training.documents, name, lambda _, message: progress(1, message))
    head, source = fit_head(fitted.words, encodings, training.Y, multilabel=multilabel), find(name)
    return Encoding(source.name, source.revision, head) if head.mix < 1 else None
