"""Does a nested search for the SVM's C beat SVMlight's default?"""

from dataclasses import replace

import numpy as np

from dechaff.errors import InputError
from dechaff.learn.classifiers.svm import SEARCHED
from dechaff.reports import blocks
from dechaff.reports.blocks import StudyReport
from dechaff.reports.svg import shown
from dechaff.studies.runner import INTERVALS, MUCH_WORK, WORDS, StudyInputs, StudyRunner, against
from dechaff.util.progress import Progress, stage

DEFAULT, SEARCH, HARD = "default C", "nested search", "hard margin"


def run(inputs: StudyInputs, progress: Progress) -> StudyReport:
    runner = StudyRunner(inputs.data)
    ways = {DEFAULT: WORDS, SEARCH: replace(WORDS, cost="search"), HARD: replace(WORDS, cost="hard")}
    results = runner.run(ways, stage(progress, 0, 0.6))
    usual, searched = results[DEFAULT], results[SEARCH]
    if (default := usual.mean("cost")) is None:
        raise InputError("No training part holds two classes and a word that two documents share, so no C can matter.")
    costs = (default * SEARCHED[:: 2 if runner.work > MUCH_WORK else 1]).tolist()
    fixed = runner.run({cost: replace(WORDS, cost=cost) for cost in costs}, stage(progress, 0.6, 1))
    folds = [fold for fold in searched.outcome.details if "inner" in fold]
    inner = np.mean([[(tried["cost"], tried["score"]) for tried in fold["inner"]] for fold in folds], axis=0)
    changes = against(usual, results)
    by_name = {f"C = {shown(cost)}": result for cost, result in fixed.items()}
    parts = [
        runner.dots("Three ways to set C", results),
        runner.table("Against the default", results, changes, "the default C", {"support_vectors": "Support vectors"}),
        blocks.lines(
            f"{runner.axis} by C",
            {
                "on the test folds": [(cost, *result.span) for cost, result in fixed.items()],
                "as the search saw it": inner,
            },
            "C",
            runner.axis,
            f"{INTERVALS} The search sees only folds inside each training part, so its models learn from less.",
            log_x=True,
            levels={DEFAULT: usual.score},
        ),
        blocks.table(
            "What C does to the SVM",
            {"C": "number", runner.axis: "percent", "Training error": "percent"}
            | {"Support vectors": "number", "Margin": "number"},
            [
                (c, r.score, r.mean("training_error"), r.count("support_vectors"), r.mean("margin"))
                for c, r in fixed.items()
            ],
            "Once the training error is zero, a higher C changes little: the margin is already hard.",
        ),
        blocks.table(
            "What the search chose",
            {"Fold": "text", "Default C": "number", "Chosen C": "number"},
            [(runner.split.fold_names[fold["fold"]], fold["default_cost"], fold["cost"]) for fold in folds],
        ),
    ]
    runner.named |= by_name
    finding = (
        f"With the default C of {shown(default)}, {runner.measure} is {usual.score:.1%}. A nested search gives "
        f"{searched.score:.1%}, {changes[SEARCH]}; a hard margin gives {results[HARD].score:.1%}, {changes[HARD]}."
    )
    method = (
        "A linear SVM on whether each word is present, for words that two training documents hold. The default C is "
        "1 / (mean length of the training vectors)². The search cross-validates multiples of it inside each training "
        "part, whose vocabulary it keeps, and never sees a test document."
    )
    return runner.report(finding, parts, method, default_cost=default)
