"""How often the 95% intervals hold the true figure, and the paired test finds a difference that is not there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import click
import numpy as np
from numpy.random import Generator
from scipy.sparse import csr_matrix

from benchmarks.harness import Lines, case, read_corpus
from dechaff.learn.classifiers.nb_svm import RECIPE, DefaultModel
from dechaff.learn.evaluation.folds import make_split, truth_of
from dechaff.learn.evaluation.metrics import Answers, compare, summarise
from dechaff.learn.evaluation.report import FIGURES, interval_key
from dechaff.learn.features.counts import counts_for
from dechaff.learn.scores import choose
from dechaff.model.shares import estimate_shares
from dechaff.text.tokens import tokenize
from dechaff.util.arrays import Bools, Ints

SIZES = (40, 100, 300, 1000)
ACCURACIES = (0.5, 0.8, 0.95, 0.99)
SHARES = (0.4, 0.25, 0.2, 0.1, 0.05)
POPULATION = 400_000
LARGEST_GROUP = 20


@dataclass(frozen=True)
class World:
    """A simulated classifier of five classes. Each document's answer is independent of all but its copies'."""

    accuracy: float
    copies: bool = False
    multilabel: bool = False

    def answers(self, size: int, rng: Generator) -> Answers:
        """They are of a fixed test set: cross-validation would make the intervals wider."""
        one_hot, groups = np.eye(len(SHARES), dtype=bool), rng.zipf(2.5, size).clip(max=LARGEST_GROUP)
        unit = np.repeat(np.arange(size), groups if self.copies else 1)[:size]
        label, wrong = rng.choice(len(SHARES), size, p=SHARES), rng.random(size) > self.accuracy
        other = one_hot[(label + rng.integers(1, len(SHARES), size)) % len(SHARES)]
        truth = one_hot[label] | (self.multilabel & (rng.random(other.shape) < 0.15))
        predicted = np.where(wrong[:, None], truth ^ other if self.multilabel else other, truth)
        return _answers(truth[unit], predicted[unit], np.zeros(size, int), unit)


def _answers(truth: Bools, predicted: Bools, fold: Ints, unit: Ints) -> Answers:
    return Answers(csr_matrix(truth, dtype=np.int64), csr_matrix(predicted, dtype=np.int64), fold, unit)


def _holds(measured: Answers, true: dict[str, float]) -> list[bool]:
    summary = summarise(measured)
    return [summary[interval_key(name)][0] <= true[name] <= summary[interval_key(name)][1] for name in FIGURES]


def _means(names: list[str], trials: list[list[bool]]) -> dict[str, float]:
    return dict(zip(names, np.mean(trials, axis=0).tolist(), strict=True))


def simulated(world: World, size: int, trials: int, population: int = POPULATION) -> dict[str, float]:
    """Return each figure's coverage. The true figures are those of a very large sample."""
    rng = np.random.default_rng(0)
    true = summarise(replace(world, copies=False).answers(population, rng))
    return _means(list(FIGURES), [_holds(world.answers(size, rng), true) for _ in range(trials)])


def cross_validated(counts: csr_matrix, labels: list[str], size: int, trials: int) -> dict[str, float]:
    """Cross-validate the default model on samples. The truth is how a fit on the whole sample does on all the others.

    That truth has noise of its own, so `average` also gives the coverage of its mean accuracy over the samples.
    `difference` is how often the paired test tells apart two models, each on a random half of the features. It is a
    rate of false findings only where the labels are random.
    """
    rng, found, accuracies, intervals = np.random.default_rng(0), [], [], []
    truth = truth_of([[name] for name in labels], sorted(set(labels))).astype(bool).toarray()
    while len(found) < trials:
        sample, others = np.split(rng.permutation(len(labels)), [size])
        if truth[sample].sum(axis=0).min() < 2:
            continue
        columns = rng.permutation(np.unique(counts[sample].indices))
        known, fold = counts[sample][:, columns], make_split([[labels[at]] for at in sample]).fold
        predicted = _predict(known, truth[sample], counts[others][:, columns])
        true = summarise(_answers(truth[others], predicted, np.zeros_like(others), others))
        whole, *halves = (_out_of_fold(part, truth[sample], fold) for part in (known, known[:, ::2], known[:, 1::2]))
        found.append([*_holds(whole, true), compare(*halves, "accuracy").significant])
        accuracies.append(true["accuracy"])
        intervals.append(summarise(whole)["interval"])
    average = np.mean([low <= np.mean(accuracies) <= high for low, high in intervals])
    return _means([*FIGURES, "difference"], found) | {"average": float(average)}


def _predict(known: csr_matrix, truth: Bools, tested: csr_matrix) -> Bools:
    return choose(DefaultModel(known, truth, multilabel=False).scores(tested), False)


def _out_of_fold(counts: csr_matrix, truth: Bools, fold: Ints) -> Answers:
    predicted = np.zeros_like(truth)
    for held in (fold == number for number in np.unique(fold)):
        predicted[held] = _predict(counts[~held], truth[~held], counts[held])
    return _answers(truth, predicted, fold, np.arange(len(fold)))


def shares(accuracy: float, true_share: float, size: int, trials: int) -> float:
    """Return the coverage of a label's estimated share of a batch. The model was tested on as many documents."""
    rng, rates, held = np.random.default_rng(0), np.array([1 - accuracy, accuracy]), 0
    for _ in range(trials):
        yes, given = rng.binomial(size // 2, rates), rng.binomial(size, rates @ [1 - true_share, true_share])
        table = np.column_stack([size // 2 - yes, yes])
        low, high = estimate_shares(["no", "yes"], table, np.array([size - given, given]), size)[1].interval
        held += low <= true_share <= high
    return held / trials


def _corpora(names: Sequence[str]) -> Iterator[tuple[str, csr_matrix, list[str]]]:
    """Yield each corpus without its exact copies, and the last again with random labels."""
    for name in names:
        labelled = {each.text: str(each.label) for each in read_corpus(name)}
        counts = counts_for(RECIPE, tokenize(list(labelled)), np.arange(len(labelled))).matrix
        yield name, counts, list(labelled.values())
    yield "random labels", counts, np.random.default_rng(0).choice(["a", "b"], len(labelled)).tolist()


def _lowest(rows: list[dict[str, float]]) -> str:
    lowest = {name: min(row[name] for row in rows) for name in FIGURES}
    shown = [f"{name} {lowest[name]:.1%}" for name in ("accuracy", "micro_f1", "macro_f1")]
    worst = min(lowest, key=lowest.__getitem__)
    return f"{', '.join(shown)}; lowest of all: {worst} {lowest[worst]:.1%}"


@case("sms-spam", "waimai")
@click.option("--trials", default=2000, help="For each simulated case.")
@click.option("--samples", default=400, help="For each size of a real corpus.")
def intervals(names: Sequence[str], trials: int, samples: int) -> Lines:
    """Give the coverage of the intervals for simulated classifiers, and for the default model on samples of corpora."""
    for (multilabel, copies), size in product([(False, False), (False, True), (True, True)], SIZES):
        rows = [simulated(World(accuracy, copies, multilabel), size, trials) for accuracy in ACCURACIES]
        yield f"{size:,} simulated{', copies' * copies}{', several labels' * multilabel}: {_lowest(rows)}"
    for size in SIZES:
        lowest = min(shares(*rates, size, trials) for rates in product((0.8, 0.95), (0.01, 0.1, 0.5)))
        yield f"{size:,} simulated, a label's share: {lowest:.1%}"
    for (name, counts, labels), size in product(_corpora(names), SIZES):
        coverage = cross_validated(counts, labels, size, samples)
        yield f"{size:,} of {name}: {_lowest([coverage])}"
        yield f"  the average accuracy of all samples' fits: {coverage['average']:.1%}"
        if name == "random labels":
            yield f"  differences found where there is none: {coverage['difference']:.1%}"
