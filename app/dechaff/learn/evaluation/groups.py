"""Held-out groups: how a model does on an author, site or month that it has not seen."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from scipy.special import entr

from dechaff.errors import InputError
from dechaff.learn.dataset import Dataset, Source
from dechaff.learn.evaluation import metrics
from dechaff.learn.evaluation.conditions import Condition
from dechaff.learn.evaluation.cross_validation import run_trials
from dechaff.learn.evaluation.folds import FEWEST_FOLDS, MANY_DOCUMENTS, NEVER_TESTED, SEED, Split
from dechaff.learn.evaluation.report import GroupFigure, HeldOut, interval_key
from dechaff.learn.recipe import Recipe
from dechaff.util.arrays import Bools, Ints
from dechaff.util.cache import NO_CACHE, Cache
from dechaff.util.progress import Progress, silent, stage

FOLDS = 4
MOST_COLUMNS = 3
GROUPS_NAMED = 20
SHARED = 0.2
"""Unasked, a column needs this share of the documents to have a value in common with another."""
SHUFFLES, DEVIATIONS, SAMPLE = 30, 4, 20_000
"""A column is tied to the label if, on a sample, it explains it this many deviations better than shuffled ones do."""
LEFT_TO_LEARN = 0.1
"""A label is tested in a fold if at least this share of its training documents lie outside it."""
RESTATING = 0.5
"""A column with this tie, which cannot be held out without its labels, restates them."""
LONGEST_SCALE = 11
"""More numbers than this may well be people or threads."""
NO_GROUP = -1
_NUMBER = re.compile(r"-?\d+(\.\d+)?")


@dataclass(frozen=True)
class Grouping:
    """A source's groups, dealt into folds."""

    source: Source
    fold: Ints
    """For each document of the corpus, or `NO_GROUP`."""
    tested: Bools
    """For each document of the split."""
    tie: float
    chosen: bool


@dataclass(frozen=True)
class _Apart(Condition):
    """Trains on no document of the fold under test, even one that is itself untested or unlabelled."""

    fold: Ints = field(kw_only=True)
    trainable: Bools = field(kw_only=True)

    def training_part(self, in_fold: Bools, documents: Ints) -> Bools:
        outside = self.fold[documents] != self.fold[documents[in_fold][0]]
        return super().training_part(in_fold, documents) & self.trainable & outside

    def pool_part(self, in_fold: Bools, documents: Ints) -> Bools:
        return super().pool_part(in_fold, documents) & (self.fold[self.pool] != self.fold[documents[in_fold][0]])


def choose(data: Dataset, split: Split, column: str | None = None) -> tuple[list[Grouping], list[str]]:
    """Return the groupings to hold out, and the columns that restate the label. Nothing is fitted.

    A `column` is the only one held out, whatever its tie, or is refused.
    """
    wanted = _named(data.sources, column) if column else None
    present, label = data.remaining[split.documents], _label_sets(split)
    usable: list[Grouping] = []
    restating = []
    for source in data.sources:
        chosen, group = source is wanted, np.where(present, source.codes[split.documents], NO_GROUP)
        known = group != NO_GROUP
        sizes = np.bincount(group[known])
        if chosen:
            _check_sizes(source, sizes)
        elif sizes[sizes > 1].sum() < SHARED * present.sum() or _kept_apart(group[known], split.fold[known]):
            continue
        if not (tie := _tie(group[known], label[known])) and not chosen:
            continue
        fold = _deal(source, group[known], label[known], FEWEST_FOLDS if len(group) > MANY_DOCUMENTS else FOLDS)
        tested = _testable(split, fold[split.documents], present)
        works = 2 * tested.sum() >= (known & (split.fold != NEVER_TESTED)).sum() and len(set(label[tested])) > 1
        if works and (chosen or not _is_scale(source, group[known], label[known])):
            usable.append(Grouping(source, fold, tested, tie, chosen))
        elif chosen:
            why = "only restates the label" if tie >= RESTATING else "has too few groups with each label"
            raise InputError(
                f"The column {source.column!r} {why}: with a group held out, "
                "its labels could not be learnt from the others. Choose another column."
            )
        elif tie >= RESTATING:
            restating.append(source.column)
    distinct: dict[bytes, Grouping] = {}
    for grouping in sorted(usable, key=lambda grouping: (-grouping.tie, grouping.source.kind != "value")):
        if grouping.chosen or not wanted:
            distinct.setdefault(grouping.source.codes.tobytes(), grouping)
    return list(distinct.values())[:MOST_COLUMNS], restating


def _named(sources: Sequence[Source], column: str) -> Source:
    for spelling in (str, str.casefold):
        for source in sources:
            if spelling(source.column) == spelling(column.strip()):
                return source
    names = ", ".join(repr(source.column) for source in sources[:GROUPS_NAMED])
    others = f"Choose from {names}." if names else "It has no column besides its text, label, id and fold."
    raise InputError(f"The corpus has no column {column!r} to group by. {others}")


def _check_sizes(source: Source, sizes: Ints) -> None:
    if np.count_nonzero(sizes) < 2:
        raise InputError(f"Holding out needs two groups, and the labelled documents have fewer in {source.column!r}.")
    if sizes.max() < 2:
        raise InputError(f"No two labelled documents have the same {source.column!r}, so it makes no groups.")


def _kept_apart(group: Ints, fold: Ints) -> bool:
    """Whether no group is in two folds, so that the conditions hold the groups out already."""
    return len(np.unique(group + (fold - NEVER_TESTED) * (group.max() + 1))) == len(np.unique(group))


def _label_sets(split: Split) -> Ints:
    """Number the sets of labels, which for single labels are the classes."""
    marks = np.random.default_rng(SEED).integers(1 << 50, size=len(split.classes))
    return np.unique(split.truth @ marks, return_inverse=True)[1]


def _tie(group: Ints, label: Ints) -> float:
    """Return the share of the label's entropy that the group explains beyond chance, or 0 if chance may be all."""
    generator = np.random.default_rng(SEED)
    sample = generator.permutation(len(group))[:SAMPLE]
    group, label = group[sample].astype(np.int64), label[sample]

    def entropy(codes: Ints) -> float:
        return float(entr(np.unique(codes, return_counts=True)[1] / len(codes)).sum())

    keys = group * (label.max(initial=0) + 1)
    shuffled = [entropy(keys + generator.permutation(label)) for _ in range(SHUFFLES)]
    gain = np.mean(shuffled) - entropy(keys + label)
    return float(gain / (np.mean(shuffled) - entropy(group))) if gain > DEVIATIONS * np.std(shuffled) + 1e-9 else 0.0


def _is_scale(source: Source, group: Ints, label: Ints) -> bool:
    """Whether the values are numbers and each label is one stretch of them, as when a rating gave the labels."""
    numbered = len(source.values) > LONGEST_SCALE or source.column.casefold().endswith("id")
    if numbered or not all(map(_NUMBER.fullmatch, source.values)):
        return False
    numbers = np.array(source.values, float)[group]
    steps = np.diff(label[np.lexsort((label, numbers))]) != 0
    return bool(steps.sum() < len(np.unique(label)) and np.diff(np.sort(numbers))[steps].all())


def _deal(source: Source, group: Ints, label: Ints, count: int) -> Ints:
    """Give each group, the largest first, the fold with the least of its commonest label. Returns one by document."""
    pairs, together = np.unique(np.column_stack([group, label]), axis=0, return_counts=True)
    commonest = dict(pairs[np.argsort(together, kind="stable")].tolist())
    sizes = np.bincount(group).tolist()
    loads, totals = {name: [0] * count for name in commonest.values()}, [0] * count
    fold = np.full(len(source.values) + 1, NO_GROUP)
    for number in sorted(commonest, key=lambda number: (-sizes[number], number)):
        load = loads[commonest[number]]
        fold[number] = lightest = min(zip(load, totals, range(count), strict=True))[2]
        load[lightest] += sizes[number]
        totals[lightest] += sizes[number]
    return fold[source.codes]


def _trainable(split: Split) -> Bools:
    """The test part of a fixed split is never trained on."""
    return (split.fold == NEVER_TESTED) | (split.kind != "fixed")


def _testable(split: Split, fold: Ints, present: Bools) -> Bools:
    """Mark the test documents that have a group, and a label that can be learnt without their fold."""
    training, learnt = present & _trainable(split), np.zeros_like(present)
    least = np.maximum(LEFT_TO_LEARN * split.truth[training].getnnz(axis=0), 1)
    for number in range(fold.max() + 1):
        inside = fold == number
        learnt |= inside & (split.truth @ (split.truth[training & ~inside].getnnz(axis=0) >= least) > 0)
    return learnt & present & (split.fold != NEVER_TESTED)


def hold_out(
    groupings: Sequence[Grouping],
    recipe: Recipe,
    split: Split,
    condition: Condition,
    units: Ints,
    progress: Progress = silent,
    cache: Cache = NO_CACHE,
) -> list[HeldOut]:
    """Cross-validate each grouping, and random folds of the same sizes. The greatest fall comes first.

    `units` numbers the split's groups of copies.
    """
    found = []
    for number, grouping in enumerate(groupings):
        sides = []
        for step, fold in enumerate((_shuffled(grouping, split, condition), grouping.fold), 2 * number):
            part = stage(progress, step / (2 * len(groupings)), (step + 1) / (2 * len(groupings)))
            own = replace(split, fold=np.where(grouping.tested, fold[split.documents], NEVER_TESTED))
            apart = _Apart(**vars(condition), fold=fold, trainable=_trainable(split))
            (outcome,) = run_trials(own, [(recipe, apart)], part, cache)
            sides.append(outcome.answers(own, units))
        untested = int((condition.present & (split.fold != NEVER_TESTED) & ~outcome.tested).sum())
        group = grouping.source.codes[split.documents[outcome.tested]]
        found.append(_figures(grouping, group, *sides, metric=split.metric, untested=untested))
    return sorted(found, key=lambda held: held.comparison.difference)


def _shuffled(grouping: Grouping, split: Split, condition: Condition) -> Ints:
    """Shuffle the folds among the tested documents, among the other labelled ones, and among the unlabelled."""
    fold, generator = grouping.fold.copy(), np.random.default_rng(SEED)
    tested, trained = grouping.tested & condition.present, ~grouping.tested & condition.present & _trainable(split)
    for documents in (split.documents[tested], split.documents[trained], condition.pool):
        grouped = documents[fold[documents] != NO_GROUP]
        fold[grouped] = generator.permutation(fold[grouped])
    return fold


def _figures(
    grouping: Grouping, group: Ints, random: metrics.Answers, held: metrics.Answers, *, metric: str, untested: int
) -> HeldOut:
    source, sizes = grouping.source, np.bincount(group)
    before, after = metrics.summarise(random), metrics.summarise(held)
    (parts, wholes), random_fraction = held.fraction(metric).T.astype(float), random.fraction(metric)

    def interval(rows: Bools | slice, units: Ints) -> list[float]:
        bounds = metrics.share_interval(parts[rows], wholes[rows], units[rows], inflation)
        return list(metrics.rounded_outward(*bounds))

    def figure(number: int) -> GroupFigure:
        rows = group == number
        score, by_chance = parts[rows].sum() / wholes[rows].sum(), np.divide(*random_fraction[rows].sum(axis=0))
        return GroupFigure(
            source.values[number], int(sizes[number]), float(score), interval(rows, held.unit), float(by_chance)
        )

    inflation, largest = held.inflation(), np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    return HeldOut(
        column=source.column,
        kind=source.kind,
        chosen=grouping.chosen,
        tie=round(grouping.tie, 4),
        values=len(largest),
        folds=len(np.unique(held.fold)),
        untested=untested,
        accuracy=after["accuracy"],
        score=after[metric],
        interval=after[interval_key(metric)],
        new_groups_interval=interval(slice(None), group),
        random_score=before[metric],
        random_interval=before[interval_key(metric)],
        comparison=metrics.compare(random, held, metric),
        by_group=[figure(number) for number in largest[:GROUPS_NAMED].tolist()],
    )
