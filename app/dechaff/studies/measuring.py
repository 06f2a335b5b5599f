"""What the studies of accuracy share: run a table of settings, compare the results, and say how it was done."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from dechaff.counting import counted
from dechaff.learn import metrics
from dechaff.learn.dataset import Dataset
from dechaff.learn.experiment import Experiment, Outcome, Recipe, Trial
from dechaff.learn.figures import interval_key
from dechaff.learn.finding import notes, without_classes
from dechaff.learn.folds import NEVER_TESTED
from dechaff.learn.registry import METRICS
from dechaff.progress import Progress
from dechaff.reports import blocks
from dechaff.reports.blocks import Block, StudyReport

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
    for rank, key in enumerate(sorted(tests, key=lambda key: tests[key]["p_value"])):
        corrected[key] = floor = min(1.0, max(floor, (len(tests) - rank) * tests[key]["p_value"]))
    return {key: Difference(test["difference"], corrected[key]) for key, test in tests.items()}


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


class Bench:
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
        said += [
            note
            for note in notes(
                split, self.present, thin, leak_used=self.experiment.dataset.leak_used, transductive=False
            )
            if not (pooled and "no label" in note)
        ]
        if stuck := [name for name, result in self.named.items() if result.guesses]:
            said.append(
                "These settings gave every document the same answer, as happens with few labels or weak "
                f"features: {'; '.join(stuck)}."
            )
        scores = {name: dict(zip(("score", "low", "high"), r.span, strict=True)) for name, r in self.named.items()}
        return StudyReport(finding, parts, said, transductive, {"metric": self.metric, "results": scores} | figures)
