"""Accuracy as the decisions accumulate."""

from dataclasses import replace

import numpy as np

from dechaff.learn.dataset import Dataset
from dechaff.learn.recipe import Recipe
from dechaff.reports import blocks
from dechaff.reports.blocks import StudyReport
from dechaff.studies.runner import INTERVALS, MUCH_WORK, StudyInputs, StudyRunner, against, measured
from dechaff.util.plural import counted
from dechaff.util.progress import Progress, stage

RECIPE = Recipe("thesis")
STEPS = 8


def run(inputs: StudyInputs, progress: Progress) -> StudyReport:
    runner, total = StudyRunner(inputs.data), len(inputs.data.decisions)
    counts = _counts(inputs.data, STEPS // 2 if runner.work > MUCH_WORK else STEPS)
    outcomes, removed = {}, {}
    for step, count in enumerate(counts):
        data = inputs.after(count) if count < total and inputs.after else inputs.data
        here = runner if data is inputs.data else StudyRunner(data)
        share = stage(progress, step / len(counts), (step + 1) / len(counts))
        outcomes[count], removed[count] = here.experiment.run([RECIPE], share)[0], _removed(data)
    # Removing hard documents would look like a gain, so every step is judged on the same ones.
    tested = np.logical_and.reduce([outcome.tested for outcome in outcomes.values()])
    results = {
        count: measured(outcome, runner.experiment.answers(replace(outcome, tested=tested)), runner.metric)
        for count, outcome in outcomes.items()
    }
    first, last = results[counts[0]], results[total]
    changes = against(first, results)
    if len(counts) == 1:
        finding = f"No decision has changed the text yet, so there is one point: {runner.measure} is {last.score:.1%}."
    else:
        finding = (
            f"Before cleaning, {runner.measure} is {first.score:.1%}. After {counted(total, 'decision')}, with "
            f"{removed[total][0]:.1%} of the tokens gone, it is {last.score:.1%}, {changes[total]}."
        )
        if changes[total].worse:
            finding += " The lower figure is the truer one if what was cut is not real text."
    parts = [
        blocks.lines(
            f"{runner.axis} as the decisions add up",
            {runner.measure: [(count, *result.span) for count, result in results.items()]},
            "Decisions",
            runner.axis,
            INTERVALS,
        ),
        runner.table("Against no cleaning", results, changes, "no cleaning", {"features": "Words"}, "decisions: {:,}"),
        blocks.table(
            "What was gone by then",
            {"Decisions": "number", "Tokens": "percent", "Documents": "number"},
            [(count, *gone) for count, gone in removed.items()],
        ),
    ]
    method = (
        "A linear SVM with the default C on whether each word is present. The decisions that stand are applied in the "
        f"order in which they were made. Every step is tested on the same {counted(int(tested.sum()), 'document')}, "
        "which no step removes."
    )
    return runner.report(finding, parts, method, decisions=total, tokens_removed=removed[total][0])


def _counts(data: Dataset, steps: int) -> list[int]:
    """Choose where to measure. The steps lengthen, because the first decisions mostly take the most."""
    taking = [count for count, decision in enumerate(data.decisions, 1) if decision.tokens]
    if not taking:
        return [len(data.decisions)]
    if len(taking) > steps:
        taking = [taking[round((step / steps) ** 2 * (len(taking) - 1))] for step in range(1, steps + 1)]
    return sorted({0, *taking[:-1], len(data.decisions)})


def _removed(data: Dataset) -> tuple[float, int]:
    """Return the share of the tokens that is gone, and the number of documents."""
    left = np.diff(data.cleaned.bounds)[data.remaining].sum()
    return float(1 - left / max(len(data.imported.tokens), 1)), int((~data.remaining).sum())
