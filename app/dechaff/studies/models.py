"""All models side by side, in the tables of Yang and Liu (1999), Joachims (1998) and Dumais and others (1998)."""

from itertools import combinations
from typing import Any

from dechaff.learn.evaluation import curves
from dechaff.learn.evaluation.report import FIGURES
from dechaff.learn.evaluation.significance import TESTS, yang_liu
from dechaff.learn.recipe import Recipe
from dechaff.learn.registry import MODELS, WORD_MODELS
from dechaff.reports import blocks
from dechaff.reports.blocks import Block, StudyReport
from dechaff.studies.runner import MUCH_WORK, Result, StudyInputs, StudyRunner, against
from dechaff.util.plural import with_and
from dechaff.util.progress import Progress, stage

YANG_LIU = ("svm", "knn", "llsf", "neural-net", "naive-bayes")
COLUMNS = ("micro_recall", "micro_precision", "micro_f1", "macro_f1")
CLASSES_SHOWN = 10


def run(inputs: StudyInputs, progress: Progress) -> StudyReport:
    runner = StudyRunner(inputs.data)
    left_out = [name for name, spec in MODELS.items() if 0 < (spec.max_documents or 0) < runner.largest_training]
    left_out += ["tsvm"] * (runner.work > MUCH_WORK)
    results = runner.run({name: Recipe(name) for name in WORD_MODELS if name not in left_out}, stage(progress, 0, 0.95))
    progress(0.95, "Comparing the models")
    results = dict(sorted(results.items(), key=lambda pair: -pair[1].score))
    best, *_, worst = results
    changes = against(results[best], results)
    level = [name for name, change in changes.items() if not change.real]
    leader = best + " (transductive)" * results[best].outcome.transductive
    finding = f"The best model is {leader}, with {results[best].score:.1%} {runner.measure}"
    if len(level) == len(changes):
        finding += ", but every other is within noise of it."
    else:
        rivals = f"{with_and(level)} {'are' if level[1:] else 'is'} within noise of it" if level else "its lead is real"
        finding += f"; {rivals}. The last is {worst}, with {results[worst].score:.1%}."

    error, kind = ("pair_error", "number") if runner.split.multilabel else ("error", "percent")
    theirs = [name for name in YANG_LIU if name in results]
    pairs = [*combinations(theirs, 2), *((best, name) for name in changes if not {best, name} <= set(theirs))]
    tests = {pair: yang_liu(*(results[name].answers for name in pair)) for pair in pairs}
    ranking, break_even = _ranking(runner, results)
    parts = [
        runner.dots(f"{runner.axis} by model", results),
        runner.table("Against the best", results, changes, best),
        blocks.table(
            "Precision, recall and F1",
            {"Model": "text"} | {FIGURES[key]: "percent" for key in COLUMNS} | {FIGURES[error]: kind},
            [(name, *(result.figures[key] for key in (*COLUMNS, error))) for name, result in results.items()],
        ),
        blocks.heading("Yang and Liu's tests"),
        blocks.table(
            "Their five models in pairs, then the best against the others",
            {"A against B": "text"} | dict.fromkeys(TESTS.values(), "text"),
            [(" against ".join(pair), *(test["mark"] for test in found.values())) for pair, found in tests.items()],
            ">> and >: A is better, at p ≤ 0.01 and 0.05. << and <: B is. ~: within noise. As in the paper, these "
            f"are not corrected for their number. The macro tests pair {tests[pairs[0]]['macro_t']['over']}.",
        ),
        *ranking,
    ]
    method = "Each model has its own usual features and settings, as Retrain gives them, and is tuned on no test fold."
    if left_out:
        method += f" Left out, as too slow for a corpus of this size: {with_and(left_out)}."
    seeing = ["The model tsvm sees the test documents' text, but not their labels. No other model does."]
    return runner.report(
        finding,
        parts,
        method,
        seeing * ("tsvm" in results),
        models={name: {key: result.figures[key] for key in FIGURES} for name, result in results.items()},
        break_even=break_even,
        tests={" ".join(pair): [test["mark"] for test in found.values()] for pair, found in tests.items()},
    )


def _ranking(runner: StudyRunner, results: dict[str, Result]) -> tuple[list[Block], dict[str, Any]]:
    """Return a section on how well the scores rank documents, and each model's break-even points."""
    classes, truth = runner.split.classes, next(iter(results.values())).answers.truth
    largest = (-truth.getnnz(axis=0)).argsort(kind="stable")[:CLASSES_SHOWN].tolist()
    drawn = {name: curves.class_curves(truth, r.outcome.scores[r.outcome.tested]) for name, r in results.items()}
    points = {
        name: {"classes": {classes[label]: by_class[label].break_even for label in largest}}
        | curves.averages(truth, by_class)
        for name, by_class in drawn.items()
    }
    rows = [(classes[label], *(by_class[label].break_even for by_class in drawn.values())) for label in largest]
    rows.append(("all, by size", *(figures["micro_break_even"] for figures in points.values())))
    label = largest[-1] if len(classes) == 2 else largest[0]
    return [
        blocks.heading("How well the scores rank"),
        blocks.table(
            "Break-even of the largest classes",
            {"Class": "text"} | dict.fromkeys(results, "percent"),
            rows,
            "The precision at the threshold where it equals recall.",
        ),
        blocks.lines(
            f"Precision and recall for {classes[label]}",
            {name: drawn[name][label].precision_recall for name in (*YANG_LIU, "rocchio", "tree") if name in drawn},
            "Recall",
            "Precision",
            x_kind="percent",
        ),
    ], points
