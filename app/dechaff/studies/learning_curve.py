"""Inductive against transductive learning as labels grow scarce, what was learnt, and what nothing learnt."""

from dataclasses import replace

from dechaff.counting import counted
from dechaff.learn.experiment import Trial
from dechaff.progress import Progress, stage
from dechaff.reports import blocks
from dechaff.reports.blocks import Block, StudyReport
from dechaff.studies.grids import DIMENSIONS, MUCH_WORK, WORDS, dimensions
from dechaff.studies.material import Material
from dechaff.studies.measuring import INTERVALS, Bench, Result, compare, curves
from dechaff.studies.mistakes import shared_mistakes
from dechaff.studies.scarcity import drawn_at_random

INDUCTIVE, TRANSDUCTIVE, PROJECTED = "inductive", "transductive", "transductive on PCA"
SHARES = (0.05, 0.1, 0.25, 0.5, 0.75, 1.0)
TOP_WORDS = 20
CLASSES_SHOWN = 10


def run(material: Material, progress: Progress) -> StudyReport:
    bench = Bench(material.data)
    shares = [share for share in SHARES if share * bench.training >= 2 or share == 1]
    components = dimensions(bench, DIMENSIONS[:3] if bench.work > MUCH_WORK else DIMENSIONS)[-1]
    transductive = replace(WORDS, model="tsvm")
    recipes = {
        INDUCTIVE: WORDS,
        TRANSDUCTIVE: transductive,
        PROJECTED: replace(transductive, projection="pca", dimensions=components),
    }
    if bench.work > MUCH_WORK:
        shares = [share for share in shares if share in (0.05, 0.25, 1.0)]
    trials = {(name, share): Trial(recipes[name], share) for name in recipes for share in shares}
    by_class = bench.run(trials, stage(progress, 0, 0.85))
    wanted = {(name, share): (recipes[name], share) for name in (INDUCTIVE, TRANSDUCTIVE) for share in shares}
    drawn = drawn_at_random(bench, {key: wanted[key] for key in wanted if key[1] < 1}, stage(progress, 0.85, 1))
    at_random = {key: drawn.get(key, by_class[key]) for key in wanted}
    least, every = shares[0], by_class[INDUCTIVE, 1.0]
    uneven, uneven_parts = _draw(bench, at_random, "at random", "{}, {:.0%}")
    even, even_parts = _draw(bench, by_class, "by class", "{}, {:.0%} by class")
    few = counted(at_random[INDUCTIVE, least].count("training_documents"), "document")
    finding = f"With {least:.0%} of the labels ({few}), the transductive SVM takes {bench.measure} {uneven[least]}."
    if least < 1:
        finding += f" If they are drawn by class, it goes {even[least]}. With all labels, it goes {uneven[1.0]}."
    mistakes, always_wrong = shared_mistakes(material, bench.split, list(by_class.values()))
    parts = [
        *uneven_parts,
        blocks.heading("With the classes in proportion"),
        blocks.paragraph(
            "A small random draw has uneven classes, and an ordinary SVM leans far towards the larger one. The "
            "transductive SVM does not. Drawing the same share of each class shows what it gains besides."
        ),
        *even_parts,
        blocks.heading("What was learnt"),
        _top_words(bench, "Top words of the inductive SVM", every),
        _top_words(bench, f"Top words, projected back from {components:,} components", by_class[PROJECTED, 1.0]),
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
    return bench.report(
        finding, parts, method, seeing, always_wrong=always_wrong, dimensions=components, models=len(by_class)
    )


def _draw(
    bench: Bench, results: dict[tuple[str, float], Result], how: str, label: str
) -> tuple[dict[float, str], list[Block]]:
    """Return, by share, what transduction does in words; and a plot and a table."""
    changes = compare({key: (results[INDUCTIVE, key[1]], results[key]) for key in results if key[0] != INDUCTIVE})
    said = {
        share: f"from {results[INDUCTIVE, share].score:.1%} to {results[name, share].score:.1%}, {change}"
        for (name, share), change in changes.items()
        if name == TRANSDUCTIVE
    }
    title, base = f"{bench.axis} by share of the labels, drawn {how}", "the inductive SVM with the same labels"
    return said, [
        blocks.lines(title, curves(results), "Share of the training labels", bench.axis, INTERVALS, x_kind="percent"),
        bench.table(
            f"Against the inductive SVM, {how}", results, changes, base, {"training_documents": "Labels"}, label
        ),
    ]


def _top_words(bench: Bench, title: str, result: Result) -> Block:
    largest = sorted((-bench.split.truth.getnnz(axis=0)).argsort(kind="stable")[:CLASSES_SHOWN])
    groups = {bench.split.classes[label]: result.outcome.top_words[label][:TOP_WORDS] for label in largest}
    which = "" if len(largest) == len(bench.split.classes) else f", for the {len(largest)} largest classes"
    return blocks.words(title, groups, f"By mean weight over the folds, with all labels{which}.")
