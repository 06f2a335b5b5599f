"""What studies share: their inputs, grids that fit the corpus, and running and comparing a table of settings."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import asdict, dataclass
from importlib import import_module
from typing import Any, TypeVar

import numpy as np

from dechaff.errors import InputError
from dechaff.learn.dataset import Dataset
from dechaff.learn.evaluation import metrics
from dechaff.learn.evaluation.cross_validation import Experiment, Outcome
from dechaff.learn.evaluation.fold_fit import Trial
from dechaff.learn.evaluation.folds import NEVER_TESTED
from dechaff.learn.evaluation.headline import notes, without_classes
from dechaff.learn.evaluation.report import METRICS, interval_key
from dechaff.learn.recipe import Recipe
from dechaff.reports import blocks
from dechaff.reports.blocks import Block, StudyReport, plain
from dechaff.studies.catalog import STUDIES, check_study
from dechaff.util.plural import counted
from dechaff.util.progress import Progress, silent


@dataclass(frozen=True)
class StudyInputs:
    """Documents are known by their numbers in `data`."""

    data: Dataset
    ids: Sequence[str]
    texts: Callable[[Sequence[int]], list[str]]
    """Gives the cleaned texts of documents."""
    tokenizer: str = "standard"
    """The name of the one that made the corpus's words."""
    after: Callable[[int], Dataset] | None = None
    """Gives the corpus as it is with only the first so many of `data.decisions`."""
    positive: Sequence[str] = ()
    negative: Sequence[str] = ()
    """Seed words, as typed. Empty where the user gave none."""
    lexicon: bytes | None = None
    lexicon_name: str = ""
    """The file's name, for its suffix and for messages."""


Key = TypeVar("Key", bound=Hashable)

INTERVALS = "Bars are 95% intervals."
_DESIGNS = {
    "stratified": "{} stratified folds",
    "own": "the corpus's own {} folds",
    "fixed": "the corpus's own training and test split",
}


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    answers: metrics.Answers
    metric: str
    figures: dict[str, Any]

    @property
    def score(self) -> float:
        return float(self.figures[self.metric])

    @property
    def span(self) -> tuple[float, ...]:
        """The score and its interval."""
        return self.score, *self.figures[interval_key(self.metric)]

    @property
    def guesses(self) -> bool:
        """Whether every tested document got the same answer."""
        predicted = self.answers.predicted
        return bool(np.isin(predicted.getnnz(axis=0), (0, predicted.shape[0])).all())

    def mean(self, detail: str) -> float | None:
        """Average one of `Outcome.details` over the folds that have it."""
        values = [fold[detail] for fold in self.outcome.details if detail in fold]
        return float(np.mean(values)) if values else None

    def count(self, detail: str) -> int:
        return round(self.mean(detail) or 0)


@dataclass(frozen=True)
class Difference:
    size: float
    p_value: float

    @property
    def real(self) -> bool:
        return self.p_value < metrics.SIGNIFICANCE

    @property
    def worse(self) -> bool:
        return self.real and self.size < 0

    @property
    def verdict(self) -> str:
        return "within noise" if not self.real else "worse" if self.size < 0 else "better"

    def __str__(self) -> str:
        if not self.real:
            return "a difference within noise"
        return f"a real {'loss' if self.size < 0 else 'gain'} of {abs(100 * self.size):.1f} points"


def measured(outcome: Outcome, answers: metrics.Answers, metric: str) -> Result:
    return Result(outcome, answers, metric, metrics.summarise(answers))


def best_of(results: Mapping[Key, Result]) -> Key:
    """Of equals, the first."""
    return max(results, key=lambda key: results[key].score)


def compare(pairs: Mapping[Key, tuple[Result, Result]]) -> dict[Key, Difference]:
    """Test each second result against its first. Holm's correction keeps many tries from making a finding."""
    tests = {key: metrics.compare(first.answers, then.answers, first.metric) for key, (first, then) in pairs.items()}
    corrected, floor = {}, 0.0
    for rank, key in enumerate(sorted(tests, key=lambda key: tests[key].p_value)):
        corrected[key] = floor = min(1.0, max(floor, (len(tests) - rank) * tests[key].p_value))
    return {key: Difference(test.difference, corrected[key]) for key, test in tests.items()}


def against(base: Result, results: Mapping[Key, Result]) -> dict[Key, Difference]:
    return compare({key: (base, result) for key, result in results.items() if result is not base})


def keeps_up(base: Result, result: Result, change: Difference) -> bool:
    """A test that finds no loss is weak proof that there is none, so the score must also reach the base's interval."""
    return not change.worse and result.score >= base.span[1]


def curves(results: Mapping[tuple[str, Any], Result]) -> dict[str, list[tuple[float, ...]]]:
    """Turn results by series and x into what `blocks.lines` takes."""
    series: dict[str, list[tuple[float, ...]]] = {}
    for (name, x), result in results.items():
        series.setdefault(name, []).append((x, *result.span))
    return series


class StudyRunner:
    """The cleaned corpus and its folds. `named` gathers the results that the report gives as its figures."""

    def __init__(self, data: Dataset, condition: str = "cleaned") -> None:
        self.experiment = Experiment(data, condition)
        self.split = split = self.experiment.split
        self.metric = split.metric
        self.measure = METRICS[self.metric]
        self.axis = self.measure[0].upper() + self.measure[1:]
        self.named: dict[str, Result] = {}
        self.present = data.remaining[split.documents]
        folds = split.fold[self.present]
        tested = np.unique(folds[folds != NEVER_TESTED], return_counts=True)[1]
        self.documents, self.folds = len(folds), len(tested)
        self.training = len(folds) - int(tested.max(initial=0))
        """The size of the smallest training part, copies included."""
        self.largest_training = len(folds) - int(min(tested, default=0))
        self.unlabelled = sum(not labels for labels, kept in zip(data.labels, data.remaining, strict=True) if kept)
        self.planes = 1 if len(split.classes) == 2 and not split.multilabel else len(split.classes)
        self.work = self.folds * self.training * self.planes
        """How many documents one setting's SVMs are fitted to, in all: what a grid is sized by."""

    def run(self, trials: Mapping[Key, Trial | Recipe], progress: Progress) -> dict[Key, Result]:
        outcomes = self.experiment.run(list(trials.values()), progress)
        return {
            key: measured(outcome, self.experiment.answers(outcome), self.metric)
            for key, outcome in zip(trials, outcomes, strict=True)
        }

    def dots(self, title: str, results: Mapping[str, Result], caption: str = "") -> Block:
        rows = {name: result.span for name, result in results.items()}
        return blocks.dots(title, rows, self.axis, f"{INTERVALS} {caption}".strip())

    def table(
        self,
        title: str,
        results: Mapping[Key, Result],
        differences: Mapping[Key, Difference],
        base: str,
        details: Mapping[str, str] | None = None,
        label: str = "{}",
    ) -> Block:
        """Give each result a row. `label` makes its name of its key, and `details` heads more columns of counts."""
        details = details or {}
        columns = {"Setting": "text"} | dict.fromkeys(details.values(), "number")
        columns |= {self.axis: "percent", "Change": "points", "p": "p", "Verdict": "text"}
        rows = []
        for key, result in results.items():
            name = label.format(*key) if isinstance(key, tuple) else label.format(key)
            self.named[name] = result
            change = differences.get(key)
            tested = (change.size, change.p_value, change.verdict) if change else (None, None, None)
            shown = name + " (transductive)" * (result.outcome.transductive and "ransductive" not in name)
            rows.append((shown, *map(result.count, details), result.score, *tested))
        return blocks.table(title, columns, rows, f"The change is in points, from {base}.")

    def report(
        self, finding: str, parts: Sequence[Block], method: str, transductive: Sequence[str] = (), **figures: Any
    ) -> StudyReport:
        split, results = self.split, self.named.values()
        design = _DESIGNS[split.kind].format(self.folds)
        if split.set_aside:
            finding += f" That is {without_classes(split)}."
        said = [
            method,
            f"{counted(self.documents, 'labelled document')} in {len(split.classes):,} classes, as cleaned, on "
            f"{design}. Copies of a test document are left out of its training part. Figures are over all tested "
            "documents together, with intervals as in the report on cleaning.",
            "A difference is real if a paired permutation test gives p < 0.05, after Holm's correction for the other "
            "comparisons of its table. The best of many settings is chosen by its test score, which flatters it.",
        ]
        thin = {"cleaned": max((result.outcome.thin_folds for result in results), default=0)}
        pooled = any(result.count("unlabelled_documents") for result in results)
        decided = any(decision.tokens for decision in self.experiment.dataset.decisions)
        said += [
            note
            for note in notes(split, self.present, thin, decided=decided, transductive=False)
            if not (pooled and "no label" in note)
        ]
        if stuck := [name for name, result in self.named.items() if result.guesses]:
            said.append(
                "These settings gave every document the same answer, as happens with few labels or weak "
                f"features: {'; '.join(stuck)}."
            )
        scores = {name: dict(zip(("score", "low", "high"), r.span, strict=True)) for name, r in self.named.items()}
        return StudyReport(finding, parts, said, transductive, {"metric": self.metric, "results": scores} | figures)


WORDS = Recipe("thesis", min_df=2)
"""The thesis's usual setting, which most studies vary."""

DIMENSIONS = (10, 50, 100, 250, 500, 750, 1250)
MUCH_WORK = 300_000
"""Past this `StudyRunner.work`, a study leaves out its slowest settings."""
_SVM_CELLS = 2 * 10**8
_PROJECTED_CELLS = 10**8
_ALWAYS = 100


def dimensions(runner: StudyRunner, wanted: Sequence[int]) -> list[int]:
    """Keep the numbers of dimensions that fit. A corpus too small for three of them gets halvings of its own most."""
    condition = runner.experiment.condition(WORDS)
    words = int((condition.features.matrix[condition.present].getnnz(axis=0) >= 2).sum())
    seen = runner.training + runner.unlabelled
    rank = min(words, seen - 1)
    if rank < 2:
        raise InputError(
            "A projection needs at least three training documents, and two words that each occur in two documents. "
            "This corpus has fewer."
        )
    affordable = min(_SVM_CELLS // max(runner.work, 1), _PROJECTED_CELLS // (runner.folds * seen))
    most = min(rank, max(affordable, _ALWAYS))
    fitting = [count for count in wanted if count <= most]
    return fitting if len(fitting) >= 3 else sorted({max(1, most >> halvings) for halvings in range(4)})


def pool_in_words(runner: StudyRunner) -> str:
    pool = (
        f"and the {runner.unlabelled:,} unlabelled documents" if runner.unlabelled else "alone, as none is unlabelled"
    )
    return f"A projection is fitted in each fold, to the training documents {pool}."


def run_study(name: str, inputs: StudyInputs, progress: Progress = silent) -> dict[str, Any]:
    """Return the study's report as plain JSON values."""
    check_study(name)
    report = import_module(f"dechaff.studies.{name.replace('-', '_')}").run(inputs, progress)
    about = {key: value for key, value in asdict(STUDIES[name]).items() if key != "takes_words"}
    return {"study": name, **about, **plain(vars(report))}
