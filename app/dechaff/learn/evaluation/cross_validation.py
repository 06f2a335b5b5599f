"""Cross-validation of trials under conditions, all on the same folds."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from threadpoolctl import ThreadpoolController

from dechaff import cluster
from dechaff.errors import InputError, check_choice
from dechaff.learn.classifiers.nb_solver import OUTPUTS_AT_ONCE
from dechaff.learn.dataset import Dataset
from dechaff.learn.evaluation.conditions import Condition, check_remaining, copy_units, make_conditions
from dechaff.learn.evaluation.fold_fit import Result, Trial, fit_fold, fit_folds, resolved
from dechaff.learn.evaluation.folds import NEVER_TESTED, Split, make_split
from dechaff.learn.evaluation.metrics import Answers
from dechaff.learn.evaluation.report import CONDITIONS
from dechaff.learn.features.counts import Counts, Features
from dechaff.learn.features.scaling import MAX_DENSE_CELLS, stays_sparse
from dechaff.learn.features.weighting import Basis
from dechaff.learn.recipe import Recipe
from dechaff.learn.registry import check_size
from dechaff.learn.scores import choose
from dechaff.util.arrays import Bools, Floats, Ints
from dechaff.util.cache import NO_CACHE, Cache, digest
from dechaff.util.parallel import run_all
from dechaff.util.progress import Progress, silent, stage

_ENCODING = 0.8
"""The share of the progress that encoding takes, if there is any."""
_Encodings = dict[tuple[int, str | None], Floats]
"""By the identity of the counts whose text was encoded, and by encoder."""


@dataclass(frozen=True)
class Outcome:
    tested: Bools
    predicted: csr_matrix
    """0 or 1, shape (n_documents, n_classes). Only the rows of tested documents count."""
    scores: Floats
    """Out of fold, in the same shape. One of several labels is given where its score is above zero."""
    top_words: list[list[tuple[str, float]]]
    """For each class, the features that argue most for it, with their mean weight over the folds, if it is linear."""
    copies_left_out: int
    """From the training parts, summed over the folds."""
    thin_folds: int
    """How many training parts held fewer than two classes."""
    transductive: bool
    details: list[dict[str, Any]]
    """By fold: `fold`, `training_documents`, `unlabelled_documents`, `features`, `dimensions`, and `seconds`, which
    alone differs between runs. An SVM that had something to learn adds `cost`, `default_cost`, `radius`, `by_class`
    (`class`, `support_vectors`, `margin`, `training_error`) and the means of those three; a search adds `inner`
    (`cost`, `multiple` of the default, `score`). The encoder model adds `encoder_share`, of the scores."""

    def answers(self, split: Split, units: Ints, rows: Bools | None = None) -> Answers:
        """Return those for `rows`, or for all that were tested. `units` numbers the split's groups of copies."""
        rows = self.tested if rows is None else rows
        return Answers(split.truth[rows], self.predicted[rows], split.fold[rows], units[rows])


@dataclass(frozen=True)
class _Part:
    """Equal parts give equal results, so each is fitted once, whichever conditions ask for it."""

    counts: int
    fold: int
    bits: tuple[bytes, ...]

    def rows(self) -> list[Ints]:
        """Return the training, test and unlabelled rows."""
        return [np.flatnonzero(np.unpackbits(np.frombuffer(bits, np.uint8))) for bits in self.bits]


@dataclass(frozen=True)
class _Run:
    """A trial in all the folds of a condition."""

    trial: Trial
    parts: tuple[_Part, ...]


def cross_validate(
    recipe: Recipe,
    split: Split,
    conditions: Mapping[str, Condition],
    progress: Progress = silent,
    cache: Cache = NO_CACHE,
) -> dict[str, Outcome]:
    """Predict each tested document, in each condition, with a model that did not see it."""
    outcomes = run_trials(split, [(recipe, condition) for condition in conditions.values()], progress, cache)
    return dict(zip(conditions, outcomes, strict=True))


def run_trials(
    split: Split,
    wanted: Sequence[tuple[Trial | Recipe, Condition]],
    progress: Progress = silent,
    cache: Cache = NO_CACHE,
) -> list[Outcome]:
    """Cross-validate each trial in its condition. Those with the same projection share it, fold by fold."""
    return list(each_outcome(split, wanted, progress, cache))


def each_outcome(
    split: Split,
    wanted: Sequence[tuple[Trial | Recipe, Condition]],
    progress: Progress = silent,
    cache: Cache = NO_CACHE,
) -> Iterator[Outcome]:
    """Yield those of `run_trials` as they are ready. None depends on another, so any may come from the cache."""
    trials = [(resolved(trial), condition) for trial, condition in wanted]
    counts = {id(condition.counts): condition.counts for _, condition in trials}
    plans = {key: tuple(_plan(split, condition)) for key, condition in {id(c): c for _, c in trials}.items()}
    runs = [_Run(trial, plans[id(condition)]) for trial, condition in trials]
    if encodings := _encode(trials, stage(progress, 0, _ENCODING)):
        progress = stage(progress, _ENCODING, 1)
    keys = _keys(split, runs, counts, encodings) if cache.folder else {}
    results = {run: kept for run, key in keys.items() if (kept := cache.get(key, list[Result])) is not None}
    results |= {run: [] for run in runs if not run.parts}
    due = [run for run in dict.fromkeys(runs) if run not in results]

    def note(run: _Run, found: list[Result]) -> None:
        results[run] = found
        cache.put(keys.get(run), found)

    apart, joint = [run for run in due if not run.trial.is_joint], [run for run in due if run.trial.is_joint]
    if apart:
        found = _fit_apart(split, apart, counts, encodings, stage(progress, 0, len(apart) / len(due)))
        for run in apart:
            note(run, [found[part, run.trial] for part in run.parts])
    for run, (trial, condition) in zip(runs, trials, strict=True):
        if run not in results:
            done = len(apart) + joint.index(run)
            note(
                run, _fit_jointly(split, run, condition.counts, stage(progress, done / len(due), (done + 1) / len(due)))
            )
        yield _gather(split, condition, trial, dict(zip(run.parts, results[run], strict=True)))


def _keys(split: Split, runs: Sequence[_Run], counts: dict[int, Counts], encodings: _Encodings) -> dict[_Run, str]:
    """Name each run by all that a fit is given."""
    labels = digest(split.classes, split.truth.indices, split.truth.indptr, split.multilabel)
    return {
        run: digest(
            (labels, run.trial, [(part.fold, part.bits) for part in run.parts]),
            (counts[run.parts[0].counts].key, encodings.get((run.parts[0].counts, run.trial.recipe.encoder))),
        )
        for run in runs
        if run.parts
    }


def _fit_jointly(split: Split, run: _Run, counts: Counts, progress: Progress) -> list[Result]:
    """Take as many folds at a time as fill two lots of outputs. That keeps every core busy."""
    outputs = 1 if len(split.classes) == 2 and not split.multilabel else len(split.classes)
    count = -(-len(run.parts) // max(2 * OUTPUTS_AT_ONCE // outputs, 1))
    folds = [(part.fold, part.rows()) for part in run.parts]
    tasks = [[folds[at] for at in some] for some in np.array_split(range(len(folds)), count)]
    progress(0, "Training")
    if machines := cluster.current():
        work = partial(fit_folds, split, counts.columns(whole=True).design)
        found = machines.run_all(work, tasks, lambda done: progress(done / count, "Training"))
    else:
        stages = (stage(progress, at / count, (at + 1) / count) for at in range(count))
        found = list(map(partial(fit_folds, split, counts.design), tasks, stages))
    return [result for results in found for result in results]


def _fit_apart(
    split: Split, runs: Sequence[_Run], counts: dict[int, Counts], encodings: _Encodings, progress: Progress
) -> dict[tuple[_Part, Trial], Result]:
    groups: defaultdict[tuple[_Part, object], dict[Trial, None]] = defaultdict(dict)
    for run in runs:
        trial = run.trial
        sharing = Basis.key(trial.recipe) if trial.recipe.dimensions or trial.extra else trial
        for part in run.parts:
            check_size(trial.recipe.model, len(part.rows()[0]))
            groups[part, sharing][trial] = None
    tasks = [(part, list(group)) for (part, _), group in groups.items()]
    progress(0, "Counting words")
    features = {part.counts: counts[part.counts].features for part, _ in tasks}
    sizes = [(trial.recipe, len(part.rows()[0]), features[part.counts]) for part, group in tasks for trial in group]
    progress(0, f"Training model 1 of {len(tasks)}")
    threads, total = 1 if len(tasks) > 1 else None, len(tasks)
    with _blas().limit(limits=threads):
        results = run_all(
            partial(_fit, split, features, encodings, threads),
            tasks,
            lambda done: progress(done / total, f"Training model {min(done + 1, total)} of {total}"),
            max(_bytes_needed(*size, len(split.classes)) for size in sizes),
            thread_safe=all(run.trial.recipe.is_nb_svm for run in runs),
        )
    return {
        (part, trial): result
        for (part, group), found in zip(tasks, results, strict=True)
        for trial, result in zip(group, found, strict=True)
    }


@lru_cache
def _blas() -> ThreadpoolController:
    import sklearn.base  # noqa: F401 (it controls only the libraries that are loaded by now)

    return ThreadpoolController()


def _encode(trials: Sequence[tuple[Trial, Condition]], progress: Progress) -> _Encodings:
    wanted = {(id(c.counts), trial.recipe.encoder): c.encode for trial, c in trials if trial.recipe.encoder}
    encodings: _Encodings = {}
    for number, ((counts, encoder), encode) in enumerate(wanted.items()):
        if encode is None:
            raise InputError("The encoder model needs the documents' text, and this dataset has only their tokens.")
        encodings[counts, encoder] = encode(encoder, stage(progress, number / len(wanted), (number + 1) / len(wanted)))
    return encodings


def _plan(split: Split, condition: Condition) -> list[_Part]:
    parts = []
    for fold in np.unique(split.fold[condition.present & (split.fold != NEVER_TESTED)]).tolist():
        in_fold = split.fold == fold
        pool = np.concatenate([np.zeros_like(in_fold), condition.pool_part(in_fold, split.documents)])
        masks = condition.training_part(in_fold, split.documents), in_fold & condition.present, pool
        parts.append(_Part(id(condition.counts), fold, tuple(np.packbits(mask).tobytes() for mask in masks)))
    return parts


def _bytes_needed(recipe: Recipe, documents: int, features: Features, classes: int) -> int:
    """Estimate one fit: copies of the counts, a kernel or weights, a projection, or centred words."""
    cells = 2 * documents**2 if recipe.spec.has_kernel else 2 * classes * features.matrix.shape[1]
    cells += 2 * (recipe.dimensions or 0) * sum(features.matrix.shape)
    if recipe.scaling != "none" and not recipe.dimensions and not stays_sparse(recipe):
        cells += 2 * min(documents * features.matrix.shape[1], MAX_DENSE_CELLS)
    return 4 * (cells + 5 * features.matrix.nnz)


def _fit(
    split: Split,
    features: dict[int, Features],
    encodings: _Encodings,
    threads: int | None,
    task: tuple[_Part, list[Trial]],
) -> list[Result]:
    part, trials = task
    encoded = encodings.get((part.counts, trials[0].recipe.encoder))
    # Where processes share the cores, BLAS's own threads would only wait for each other.
    with _blas().limit(limits=threads):
        return fit_fold(split, features[part.counts], part.fold, part.rows(), trials, encoded)


def _gather(split: Split, condition: Condition, trial: Trial, results: dict[_Part, Result]) -> Outcome:
    scores = np.zeros(split.truth.shape, np.float32)
    means: list[defaultdict[str, float]] = [defaultdict(float) for _ in split.classes]
    copies_left_out = thin_folds = 0
    for part, result in results.items():
        training, test, _ = part.rows()
        scores[test] = result.scores
        copies_left_out += int((condition.present & (split.fold != part.fold)).sum()) - len(training)
        thin_folds += len(np.unique(split.truth[training].indices)) < 2
        for label, weights in result.highest.items():
            for word, weight in weights.items():
                means[label][word] += weight / len(results)
    tested = condition.present & (split.fold != NEVER_TESTED)
    return Outcome(
        tested=tested,
        predicted=csr_matrix(choose(scores, split.multilabel) & tested[:, None], dtype=np.int64),
        scores=scores,
        top_words=[sorted(mean.items(), key=lambda pair: (-pair[1], pair[0])) for mean in means],
        copies_left_out=copies_left_out,
        thin_folds=thin_folds,
        transductive=trial.recipe.sees_test_text,
        details=[result.details for result in results.values()],
    )


class Experiment:
    """Holds the split, and counts once for each way of counting."""

    def __init__(self, dataset: Dataset, condition: str = "cleaned") -> None:
        check_choice("condition", condition, CONDITIONS)
        self.dataset = dataset
        self.split = make_split(dataset.labels, dataset.folds, multilabel=dataset.multilabel, asked=dataset.asked)
        if condition == "cleaned":
            check_remaining(self.split, dataset.remaining[self.split.documents])
        self._name = condition
        self._counted: dict[tuple[object, ...], Condition] = {}

    def condition(self, trial: Trial | Recipe | None = None) -> Condition:
        """Return the counts that a trial starts from, and which documents take part."""
        trial = resolved(trial or Recipe("thesis"))
        recipe, pooled = trial.recipe, bool(trial.recipe.dimensions or trial.extra)
        key = recipe.pairs, recipe.negation, recipe.is_nb_svm, pooled
        if key not in self._counted:
            made = make_conditions(self.dataset, self.split, recipe, [self._name], pooled=pooled)
            self._counted[key] = made[self._name]
        return self._counted[key]

    def run(self, trials: Sequence[Trial | Recipe], progress: Progress = silent) -> list[Outcome]:
        """Cross-validate each trial. Give them in one call, so that they can share projections and cores."""
        return run_trials(self.split, [(trial, self.condition(trial)) for trial in trials], progress)

    def answers(self, outcome: Outcome) -> Answers:
        return outcome.answers(self.split, self._units)

    @cached_property
    def _units(self) -> Ints:
        return copy_units(self.dataset)[self.split.documents]
