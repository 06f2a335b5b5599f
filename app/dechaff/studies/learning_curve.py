"""Inductive against transductive learning as labels grow scarce, what was learnt, and what nothing learnt."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dechaff.learn.evaluation.conditions import Condition
from dechaff.learn.evaluation.cross_validation import run_trials
from dechaff.learn.evaluation.fold_fit import Trial
from dechaff.learn.evaluation.folds import SEED, Split
from dechaff.learn.recipe import Recipe
from dechaff.reports import blocks
from dechaff.reports.blocks import Block, StudyReport
from dechaff.studies.runner import (
    DIMENSIONS,
    INTERVALS,
    MUCH_WORK,
    WORDS,
    Key,
    Result,
    StudyInputs,
    StudyRunner,
    compare,
    curves,
    dimensions,
    measured,
)
from dechaff.util.arrays import Bools, Ints
from dechaff.util.plural import counted
from dechaff.util.progress import Progress, stage


@dataclass(frozen=True)
class _Scarce(Condition):
    share: float = 1.0

    def training_part(self, in_fold: Bools, documents: Ints) -> Bools:
        """Each fold has its own draw, in which a smaller share is part of a larger one."""
        part = super().training_part(in_fold, documents)
        rows = np.random.default_rng([SEED, int(in_fold.argmax())]).permutation(np.flatnonzero(part))
        part[rows[max(1, round(self.share * len(rows))) :]] = False
        return part


def drawn_at_random(
    runner: StudyRunner, wanted: Mapping[Key, tuple[Recipe, float]], progress: Progress
) -> dict[Key, Result]:
    """Run each recipe with its share of every training part. The rest of that part is not seen at all."""
    experiment = runner.experiment
    trials = [(recipe, _Scarce(**vars(experiment.condition(recipe)), share=share)) for recipe, share in wanted.values()]
    outcomes = zip(wanted, run_trials(runner.split, trials, progress), strict=True)
    return {key: measured(outcome, experiment.answers(outcome), runner.metric) for key, outcome in outcomes}


SHOWN = 15
LETTERS = 240


def shared_mistakes(inputs: StudyInputs, split: Split, results: Sequence[Result]) -> tuple[list[Block], float]:
    """Return a section that lists them, the surest mistakes first, and their share of the tested documents."""
    tested = np.flatnonzero(results[0].outcome.tested)
    wrong = np.array([result.answers.fraction("accuracy")[:, 0] == 0 for result in results])
    rows = tested[wrong.all(axis=0)]
    share, parts = len(rows) / len(tested), [blocks.heading("What every model gets wrong")]
    if not len(rows):
        return [*parts, blocks.paragraph(f"No document is wrong in all {len(results)} models.")], share
    parts.append(
        blocks.paragraph(
            f"All {len(results)} models are wrong about {counted(len(rows), 'document')}, {share:.1%} of those tested. "
            "Look there for wrong labels, irony, and text about something else."
        )
    )
    best = max(results, key=lambda result: result.score).outcome
    truth = split.truth[rows].toarray() > 0
    rows = rows[np.argsort(np.where(truth, best.scores[rows], np.inf).min(axis=1), kind="stable")[:SHOWN]]
    documents = split.documents[rows].tolist()
    listed = [
        (
            inputs.ids[document],
            *(", ".join(split.classes[n] for n in labels[row].indices) for labels in (split.truth, best.predicted)),
            " ".join(text[:LETTERS].split()) + "…" * (len(text) > LETTERS),
        )
        for row, document, text in zip(rows, documents, inputs.texts(documents), strict=True)
    ]
    columns = dict.fromkeys(("Document", "Label", "Taken for", "Opening"), "text")
    return [*parts, blocks.table("The surest mistakes", columns, listed, "As the best model ranks them.")], share


INDUCTIVE, TRANSDUCTIVE, PROJECTED = "inductive", "transductive", "transductive on PCA"
SHARES = (0.05, 0.1, 0.25, 0.5, 0.75, 1.0)
TOP_WORDS = 20
CLASSES_SHOWN = 10


def run(inputs: StudyInputs, progress: Progress) -> StudyReport:
    runner = StudyRunner(inputs.data)
    shares = [share for share in SHARES if share * runner.training >= 2 or share == 1]
    components = dimensions(runner, DIMENSIONS[:3] if runner.work > MUCH_WORK else DIMENSIONS)[-1]
    transductive = replace(WORDS, model="tsvm")
    recipes = {
        INDUCTIVE: WORDS,
        TRANSDUCTIVE: transductive,
        PROJECTED: replace(transductive, projection="pca", dimensions=components),
    }
    if runner.work > MUCH_WORK:
        shares = [share for share in shares if share in (0.05, 0.25, 1.0)]
    trials = {(name, share): Trial(recipes[name], share) for name in recipes for share in shares}
    by_class = runner.run(trials, stage(progress, 0, 0.85))
    wanted = {(name, share): (recipes[name], share) for name in (INDUCTIVE, TRANSDUCTIVE) for share in shares}
    drawn = drawn_at_random(runner, {key: wanted[key] for key in wanted if key[1] < 1}, stage(progress, 0.85, 1))
    at_random = {key: drawn.get(key, by_class[key]) for key in wanted}
    least, every = shares[0], by_class[INDUCTIVE, 1.0]
    uneven, uneven_parts = _draw(runner, at_random, "at random", "{}, {:.0%}")
    even, even_parts = _draw(runner, by_class, "by class", "{}, {:.0%} by class")
    few = counted(at_random[INDUCTIVE, least].count("training_documents"), "document")
    finding = f"With {least:.0%} of the labels ({few}), the transductive SVM takes {runner.measure} {uneven[least]}."
    if least < 1:
        finding += f" If they are drawn by class, it goes {even[least]}. With all labels, it goes {uneven[1.0]}."
    mistakes, always_wrong = shared_mistakes(inputs, runner.split, list(by_class.values()))
    parts = [
        *uneven_parts,
        blocks.heading("With the classes in proportion"),
        blocks.paragraph(
            "A small random draw has uneven classes, and an ordinary SVM leans far towards the larger one. The "
            "transductive SVM does not. Drawing the same share of each class shows what it gains besides."
        ),
        *even_parts,
        blocks.heading("What was learnt"),
        _top_words(runner, "Top words of the inductive SVM", every),
        _top_words(runner, f"Top words, projected back from {components:,} components", by_class[PROJECTED, 1.0]),
        *mistakes,
    ]
    method = (
        "Linear SVMs with the default C on whether each word is present. Each share is part of the "
        "next, and is the same for every model. A draw by class keeps the whole training part's text for its "
        "vocabulary and PCA, and hides only labels; a random draw sees nothing of the documents that it leaves."
    )
    seeing = [
        "The transductive SVM sees the test documents' text, but not their labels, and so do its vocabulary and its "
        "PCA. Its figures hold for labelling a given set of documents, not for documents that come later."
    ]
    return runner.report(
        finding, parts, method, seeing, always_wrong=always_wrong, dimensions=components, models=len(by_class)
    )


def _draw(
    runner: StudyRunner, results: dict[tuple[str, float], Result], how: str, label: str
) -> tuple[dict[float, str], list[Block]]:
    """Return, by share, what transduction does in words; and a plot and a table."""
    changes = compare({key: (results[INDUCTIVE, key[1]], results[key]) for key in results if key[0] != INDUCTIVE})
    said = {
        share: f"from {results[INDUCTIVE, share].score:.1%} to {results[name, share].score:.1%}, {change}"
        for (name, share), change in changes.items()
        if name == TRANSDUCTIVE
    }
    title, base = f"{runner.axis} by share of the labels, drawn {how}", "the inductive SVM with the same labels"
    return said, [
        blocks.lines(title, curves(results), "Share of the training labels", runner.axis, INTERVALS, x_kind="percent"),
        runner.table(
            f"Against the inductive SVM, {how}", results, changes, base, {"training_documents": "Labels"}, label
        ),
    ]


def _top_words(runner: StudyRunner, title: str, result: Result) -> Block:
    largest = sorted((-runner.split.truth.getnnz(axis=0)).argsort(kind="stable")[:CLASSES_SHOWN])
    groups = {runner.split.classes[label]: result.outcome.top_words[label][:TOP_WORDS] for label in largest}
    which = "" if len(largest) == len(runner.split.classes) else f", for the {len(largest)} largest classes"
    return blocks.words(title, groups, f"By mean weight over the folds, with all labels{which}.")
