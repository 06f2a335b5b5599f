"""Evaluates a recipe in every condition, and builds the report."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Any

import numpy as np
from msgspec.structs import asdict

from dechaff.learn.dataset import Dataset
from dechaff.learn.evaluation import curves, groups, metrics, removals, significance
from dechaff.learn.evaluation.alone import each_field, field_notes, fields_to_score
from dechaff.learn.evaluation.conditions import Condition, check_remaining, copy_units, make_conditions
from dechaff.learn.evaluation.cross_validation import Outcome, each_outcome
from dechaff.learn.evaluation.curves import reliability
from dechaff.learn.evaluation.folds import SEED, Split, make_split
from dechaff.learn.evaluation.headline import notes, without_classes
from dechaff.learn.evaluation.relabelling import changes, relabelling, with_current_classes
from dechaff.learn.evaluation.report import (
    CONDITIONS,
    METRICS,
    ClassFigures,
    Comparison,
    FieldFigure,
    Figures,
    HeldOut,
    Relabelling,
    Report,
    Sampling,
    Score,
    Stripping,
    TopWord,
    interval_key,
)
from dechaff.learn.evaluation.stripping import stripping
from dechaff.learn.evaluation.verdict import verdict
from dechaff.learn.recipe import Recipe
from dechaff.util.arrays import Ints
from dechaff.util.cache import NO_CACHE, Cache
from dechaff.util.memory import give_back, parked
from dechaff.util.progress import Progress, about, silent, stage

TOP_WORDS = 12
TIED_PASSAGES = 15


@dataclass(frozen=True)
class Evaluation:
    """What a report and a saved model are made from."""

    data: Dataset
    recipe: Recipe
    split: Split
    conditions: dict[str, Condition]
    outcomes: dict[str, Outcome]
    units: Ints
    """Numbers the groups of copies among the documents of the split."""
    relabelling: Relabelling | None
    stripping: Stripping | None
    groups: list[HeldOut]
    restating_columns: list[str]
    fields: list[FieldFigure]

    def report(self, model_notes: Sequence[str] = ()) -> Report:
        """`model_notes` are about the model that is saved with the report."""
        data, recipe, split, cleaned = self.data, self.recipe, self.split, self.outcomes["cleaned"]
        predictions = {
            name: significance.Predictions(
                split.documents[outcome.tested], split.classes, outcome.answers(split, self.units)
            )
            for name, outcome in self.outcomes.items()
        }
        comparisons = [self._compare(first, name) for name in self.outcomes for first in CONDITIONS[name].baselines]
        tied = removals.tied_to_a_label(data.decisions, split, len(data.imported))
        caveats = notes(
            split,
            self.conditions["cleaned"].present,
            {name: outcome.thin_folds for name, outcome in self.outcomes.items()},
            decided=any(decision.tokens for decision in data.decisions),
            transductive=recipe.sees_test_text,
            relabelling=self.relabelling,
        )
        figures = {name: self._figures(name, tested.answers) for name, tested in predictions.items()}
        caveats = [*field_notes(self.fields, split.metric, figures["cleaned"].score(split.metric)), *caveats]
        proviso = f"{recipe.describe_fields()} {without_classes(split) if split.set_aside else ''}".strip()
        cut = self.conditions["cleaned"].counts is not self.conditions["imported"].counts
        return Report(
            finding=verdict(split.metric, comparisons, self.stripping, self.groups, proviso, cut=cut),
            model=recipe.model,
            options=recipe.options(),
            recipe=recipe.describe(),
            transductive=recipe.sees_test_text,
            folds=len(split.fold_names),
            split=split.kind,
            metric=split.metric,
            multilabel=split.multilabel,
            labels=split.classes,
            conditions=figures,
            comparisons=comparisons,
            notes=list(dict.fromkeys([*caveats, *model_notes])),
            relabelling=self.relabelling,
            sampling=Sampling(split.picked, split.picked_tested) if split.picked else None,
            calibration=reliability(
                predictions["cleaned"].answers, cleaned.scores[cleaned.tested], multilabel=split.multilabel
            ),
            stripping=self.stripping,
            groups=self.groups,
            fields=self.fields,
            restating_columns=self.restating_columns,
            leak_used=data.leak_used,
            set_aside=split.set_aside,
            left_out=split.left_out,
            tied_passages=tied[:TIED_PASSAGES],
            removed=removals.removed(data),
            decisions=[removals.describe(decision) for decision in data.decisions],
            settings=recipe.settings() | {"seed": SEED, "permutations": metrics.PERMUTATIONS, "bootstraps": 0},
            predictions=significance.pack(predictions),
        )

    def _figures(self, name: str, tested: metrics.Answers) -> Figures:
        split, outcome = self.split, self.outcomes[name]
        scores = outcome.scores[outcome.tested]
        give_back(outcome.scores)
        ranked = curves.class_curves(tested.truth, scores)
        counted = metrics.per_class(tested, split.classes)
        summary: dict[str, Any] = metrics.summarise(tested) | curves.averages(tested.truth, ranked)
        summary["documents"] = int(self.conditions[name].present.sum())
        return Figures(
            **summary,
            tested=len(tested.fold),
            fold_names=[split.fold_names[fold] for fold in np.unique(tested.fold)],
            copies_left_out=outcome.copies_left_out,
            capacity=metrics.svm_capacity(outcome.details, linear=not self.recipe.spec.has_kernel),
            coverage=curves.coverage(tested, scores, multilabel=split.multilabel),
            classes=[ClassFigures(**counts, **asdict(curve)) for counts, curve in zip(counted, ranked, strict=True)],
            confusion=metrics.confusion(tested),
            top_words={
                label: [TopWord(*word) for word in words[:TOP_WORDS]]
                for label, words in zip(split.classes, outcome.top_words, strict=True)
            },
        )

    def _compare(self, baseline: str, name: str) -> Comparison:
        first, second = self.outcomes[baseline], self.outcomes[name]
        shared = first.tested & second.tested
        before, after = (outcome.answers(self.split, self.units, shared) for outcome in (first, second))
        changed = (
            self.conditions[baseline].counts is not self.conditions[name].counts
            or (self.conditions[baseline].present != self.conditions[name].present).any()
            or _left_out(first) != _left_out(second)
        )
        return Comparison(
            baseline=baseline,
            condition=name,
            changed=bool(changed),
            removed=int((first.tested & ~shared).sum()),
            **asdict(metrics.compare(before, after, self.split.metric)),
        )


def evaluate(
    dataset: Dataset,
    recipe: Recipe | None = None,
    progress: Progress = silent,
    group_column: str | None = None,
    cache: Cache = NO_CACHE,
    on_score: Callable[[Score], None] = lambda _: None,
) -> Evaluation:
    """Cross-validate a recipe in each of `CONDITIONS`. The same data always gives the same report.

    `group_column` names a source whose groups are held out, whatever its tie to the label. `on_score` is told of each
    condition as it finishes. A large corpus has the counts of only one text in memory at a time.
    """
    recipe, data = recipe or Recipe(), with_current_classes(dataset)
    split = make_split(data.labels, data.folds, multilabel=data.multilabel, asked=data.asked)
    check_remaining(split, data.remaining[split.documents])
    groupings, restating = groups.choose(data, split, group_column)
    conditions, unit = make_conditions(data, split, recipe), copy_units(data)[split.documents]
    shares = fields_to_score(data, split.documents[conditions["cleaned"].present])
    work = np.cumsum(
        [0, len(conditions), 0.7 * len(groupings), 0.3 * bool(data.undecided), bool(shares), bool(data.corrected)]
    )
    training, holding_out, alone, by_field, again = (
        stage(progress, *ends) for ends in pairwise(0.95 * work / work[-1])
    )
    outcomes = {}
    for name, outcome in _in_turn(recipe, split, conditions, training, cache):
        if cache.folder:
            outcome = replace(outcome, scores=parked(outcome.scores, cache.folder))
        outcomes[name], figures = outcome, metrics.summarise(outcome.answers(split, unit))
        on_score(Score(name, METRICS[split.metric], figures[split.metric], figures[interval_key(split.metric)]))
    cleaned, last = conditions["cleaned"], conditions["stripped"]
    held_out = groups.hold_out(groupings, recipe, split, last, unit, about(holding_out, "groups held out"), cache)
    stripped = relabelled = None
    if data.undecided and last.counts is not cleaned.counts:
        last.counts.release()
        pair, alone = (outcomes["cleaned"], outcomes["stripped"]), about(alone, "the stripped text alone")
        stripped = stripping(data, data.undecided, split, cleaned, pair, unit, alone, cache)
    fields = list(each_field(shares, data, split, cleaned, unit, by_field, cache))
    if corrected := changes(dataset, data):
        again = about(again, "corrected labels")
        relabelled = relabelling(data, corrected, recipe, split, cleaned, outcomes["cleaned"], unit, again, cache)
    progress(0.95, "Comparing the conditions")
    return Evaluation(
        data, recipe, split, conditions, outcomes, unit, relabelled, stripped, held_out, restating, fields
    )


def _in_turn(
    recipe: Recipe, split: Split, conditions: dict[str, Condition], progress: Progress, cache: Cache
) -> Iterator[tuple[str, Outcome]]:
    """Take together the conditions that share a text, since they may share fits."""
    waiting = list(conditions)

    def tell(share: float, message: str) -> None:
        progress(share, f"{message}: {waiting[0]}")

    for counts, same in groupby(conditions.values(), lambda condition: condition.counts):
        trials, done = [(recipe, condition) for condition in same], len(conditions) - len(waiting)
        own = stage(tell, done / len(conditions), (done + len(trials)) / len(conditions))
        for outcome in each_outcome(split, trials, own, cache):
            yield waiting.pop(0), outcome
        if waiting:
            counts.release()


def _left_out(outcome: Outcome) -> tuple[int, list[int]]:
    """What tells two conditions on the same text apart: the labelled and unlabelled documents that they learn from."""
    return outcome.copies_left_out, [fold["unlabelled_documents"] for fold in outcome.details]
