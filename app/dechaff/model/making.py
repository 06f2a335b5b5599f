"""Makes the model that is saved: a recipe fitted on every remaining, cleaned document."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from dechaff.encoding.finding import find
from dechaff.learn.calibration import Calibration
from dechaff.learn.conditions import Condition, make_conditions
from dechaff.learn.dataset import Dataset
from dechaff.learn.features import Features, counts_for
from dechaff.learn.figures import interval_key
from dechaff.learn.finding import missing_classes
from dechaff.learn.fitted import Fitted
from dechaff.learn.folds import Split, truth_of
from dechaff.learn.metrics import summarise
from dechaff.learn.mixing import fit_head
from dechaff.learn.recipe import Recipe
from dechaff.learn.registry import METRICS
from dechaff.learn.report import Evaluation
from dechaff.learn.scores import choose
from dechaff.learn.validation import cross_validate
from dechaff.model.reducing import is_linear, scorer_of, vocabulary_of
from dechaff.model.saved import Encoding, Saved
from dechaff.model.shares import tally_answers
from dechaff.progress import Progress, silent
from dechaff.rules.rule import RuleSet
from dechaff.text.tokenized import Bools, Floats, Ints

MOST_WEIGHTS = 100_000_000


@dataclass(frozen=True)
class _Taught:
    documents: Ints
    """Their numbers in the corpus."""
    truth: Bools


def make_model(
    data: Dataset, asked: Recipe, evaluation: Evaluation, rules: RuleSet, progress: Progress = silent
) -> Saved:
    """The model learns the current labels, and takes its confidence and error rates from the cleaned condition."""
    condition, outcome = evaluation.conditions["cleaned"], evaluation.outcomes["cleaned"]
    recipe, split, figures = asked, evaluation.split, evaluation.report["conditions"]["cleaned"]
    notes = missing_classes(split, condition.present)
    if reason := _obstacle(asked.resolved(), condition.features, len(split.classes)):
        recipe = Recipe()
        notes.append(f"{asked.describe()} {reason}, so predictions come from the default model, fitted in its place.")
        condition = make_conditions(data, split, recipe, ["cleaned"])["cleaned"]
        outcome = cross_validate(recipe, split, {"cleaned": condition}, progress)["cleaned"]
        figures = summarise(outcome.answers(split, evaluation.units))
    progress(1, "Fitting on all documents")
    full, taught = recipe.resolved(), _taught(data.current_labels(), data.remaining, split)
    features = _counts(data, full, split, condition, taught.documents)
    fitted = Fitted.on_counts(full, features.matrix, taught.truth, split.multilabel)

    encoding = _encoding(data, fitted, taught, split.multilabel, progress)
    if encoding:
        notes.append("In a prediction, the deciding words show the word model's part only, and not the encoder's.")
    elif full.encoder:
        notes.append("The encoder did not clearly help on all the documents, so the saved model uses words alone.")

    scores, truth = outcome.scores[outcome.tested], split.truth[outcome.tested].astype(bool).toarray()
    given = choose(scores, split.multilabel)
    about = {
        "model": recipe.describe(),
        "asked_for": asked.describe(),
        "documents": len(taught.documents),
        "metric": METRICS[split.metric],
        "score": figures[split.metric],
        "interval": figures[interval_key(split.metric)],
        "notes": notes,
    }
    return Saved(
        about,
        split.classes,
        rules,
        vocabulary_of(fitted, features),
        scorer_of(fitted),
        Calibration.fit(scores, truth, multilabel=split.multilabel),
        tally_answers(truth, given, split.multilabel),
        encoding,
    )


def _obstacle(recipe: Recipe, features: Features, classes: int) -> str | None:
    if not is_linear(recipe):
        return "does not come down to weights on words"
    if not recipe.blended and classes * int((features.matrix.getnnz(axis=0) >= recipe.min_df).sum()) > MOST_WEIGHTS:
        return f"has more than {MOST_WEIGHTS:,} weights"
    return None


def _taught(labels: Sequence[Sequence[str]], remaining: Bools, split: Split) -> _Taught:
    labelled = np.array([at for at in np.flatnonzero(remaining).tolist() if labels[at]], np.int64)
    truth = truth_of([labels[at] for at in labelled.tolist()], split.classes).astype(bool).toarray()
    usable = truth.any(axis=1) if split.multilabel else truth.sum(axis=1) == 1
    return _Taught(labelled[usable], truth[usable])


def _counts(data: Dataset, recipe: Recipe, split: Split, condition: Condition, documents: Ints) -> Features:
    """Use the report's counts if they hold every document that is needed."""
    pooled = recipe.dimensions or recipe.sees_test_text
    pool = np.flatnonzero(data.remaining & [not names for names in data.current_labels()] if pooled else [])
    if len(pool) or not np.isin(documents, split.documents).all():
        return counts_for(recipe, data.cleaned, np.concatenate([documents, pool]))
    order = np.argsort(split.documents)
    rows = order[split.documents[order].searchsorted(documents)]
    return replace(condition.features, matrix=condition.features.matrix[rows])


def _encoding(data: Dataset, fitted: Fitted, taught: _Taught, multilabel: bool, progress: Progress) -> Encoding | None:
    """An encoder that does not help is left out, so that predicting needs neither it nor the extra."""
    if not (name := fitted.recipe.encoder) or not data.encode:
        return None
    encodings: Floats = data.encode(True, taught.documents, name, lambda _, message: progress(1, message))
    head, source = fit_head(fitted.words, encodings, taught.truth, multilabel=multilabel), find(name)
    return Encoding(source.name, source.revision, head) if head.mix < 1 else None
