"""Inductive against transductive learning as labels grow scarce, what was learnt, and what nothing learnt."""

from dataclasses import replace

from dechaff.counting import counted
from dechaff.learn.experiment import Trial
from dechaff.progress import Progress
from dechaff.reports import blocks
from dechaff.reports.blocks import Block, StudyReport
from dechaff.studies.grids import MUCH_WORK, WORDS, dimensions
from dechaff.studies.material import Material
from dechaff.studies.measuring import INTERVALS, Bench, Result, compare, curves, listed
from dechaff.studies.mistakes import shared_mistakes

INDUCTIVE, TRANSDUCTIVE, PROJECTED = "inductive", "transductive", "transductive on PCA"
SHARES = (0.05, 0.1, 0.25, 0.5, 0.75, 1.0)
DIMENSIONS = (50, 100, 250)
"""The thesis took 1,250, and found that 250 do as well."""
TOP_WORDS = 20
CLASSES_SHOWN = 10


def run(material: Material, progress: Progress) -> StudyReport:
    bench = Bench(material.data)
    shares = [share for share in SHARES if share * bench.training >= 2 or share == 1]
    components = dimensions(bench, DIMENSIONS)[-1]
    transductive = replace(WORDS, model="tsvm")
    recipes = {
        INDUCTIVE: WORDS,
        TRANSDUCTIVE: transductive,
        PROJECTED: replace(transductive, projection="pca", dimensions=components),
    }
    if bench.work > MUCH_WORK:
        shares = [share for share in shares if share in (0.05, 0.25, 1.0)]
    results = bench.run({(name, share): Trial(recipes[name], share) for name in recipes for share in shares}, progress)
    changes = compare({key: (results[INDUCTIVE, key[1]], results[key]) for key in results if key[0] != INDUCTIVE})
    least = shares[0]
    few, every = results[INDUCTIVE, least], results[INDUCTIVE, 1.0]
    finding = (
        f"With {least:.0%} of the labels ({counted(few.count('training_documents'), 'document')}), {bench.measure} is "
        f"{few.score:.1%}, and the transductive SVM's {results[TRANSDUCTIVE, least].score:.1%}, "
        f"{changes[TRANSDUCTIVE, least]}."
    )
    if least < 1:
        finding += (
            f" With all of them, the two give {every.score:.1%} and {results[TRANSDUCTIVE, 1.0].score:.1%}, "
            f"{changes[TRANSDUCTIVE, 1.0]}."
        )
    if gains := [f"{share:.0%}" for share in shares[1:-1] if changes[TRANSDUCTIVE, share].verdict == "better"]:
        finding += f" Between those, the transductive SVM has a real lead at {listed(gains)}."
    mistakes, always_wrong = shared_mistakes(material, bench.split, list(results.values()))
    parts = [
        blocks.lines(
            f"{bench.axis} by share of the labels",
            curves(results),
            "Training documents whose label is used",
            bench.axis,
            INTERVALS,
            x_kind="percent",
        ),
        bench.table(
            "Against the inductive SVM",
            results,
            changes,
            "the inductive SVM with the same labels",
            {"training_documents": "Labels"},
            "{}, {:.0%}",
        ),
        blocks.heading("What was learnt"),
        _top_words(bench, "Top words of the inductive SVM", every),
        _top_words(bench, f"Top words, projected back from {components:,} components", results[PROJECTED, 1.0]),
        *mistakes,
    ]
    method = (
        "Linear SVMs with the default C on whether each word is present. Each share is drawn by class, is part of the "
        "next, and is the same for every model. The vocabulary comes from the whole training part's text."
    )
    seeing = [
        "The transductive SVM sees the test documents' text, but not their labels, and so do its vocabulary and its "
        "PCA. Its figures hold for labelling a given set of documents, not for documents that come later."
    ]
    return bench.report(finding, parts, method, seeing, always_wrong=always_wrong, models=len(results))


def _top_words(bench: Bench, title: str, result: Result) -> Block:
    largest = sorted((-bench.split.truth.getnnz(axis=0)).argsort(kind="stable")[:CLASSES_SHOWN])
    groups = {bench.split.classes[label]: result.outcome.top_words[label][:TOP_WORDS] for label in largest}
    which = "" if len(largest) == len(bench.split.classes) else f", for the {len(largest)} largest classes"
    return blocks.words(title, groups, f"By mean weight over the folds, with all labels{which}.")
