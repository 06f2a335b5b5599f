"""How many of the rare words can go?"""

from dataclasses import replace
from itertools import takewhile

from dechaff.reports import blocks
from dechaff.reports.blocks import StudyReport
from dechaff.studies.runner import INTERVALS, MUCH_WORK, WORDS, StudyInputs, StudyRunner, against, curves, keeps_up
from dechaff.util.progress import Progress

SOFT, HARD = "default C", "hard margin"
MINIMA = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500)
HARD_MINIMA = (2, 5, 10)
"""The thesis's. With fewer words the classes stop being separable, and a hard margin means nothing."""


def run(inputs: StudyInputs, progress: Progress) -> StudyReport:
    runner = StudyRunner(inputs.data)
    minima = [least for least in MINIMA if least <= max(3, runner.training // 5)]
    trials = {(SOFT, least): replace(WORDS, min_df=least) for least in minima}
    if runner.work <= MUCH_WORK:
        trials |= {(HARD, least): replace(WORDS, min_df=least, cost="hard") for least in HARD_MINIMA if least in minima}
    results = runner.run(trials, progress)
    every = results[SOFT, 1]
    changes = against(every, results)
    harmless = [1, *takewhile(lambda least: keeps_up(every, results[SOFT, least], changes[SOFT, least]), minima[1:])]
    finding = f"With all {every.count('features'):,} words, {runner.measure} is {every.score:.1%}."
    if (least := harmless[-1]) > 1:
        kept = results[SOFT, least]
        finding += (
            f" The {kept.count('features'):,} that {least} documents or more hold give {kept.score:.1%}, "
            f"{changes[SOFT, least]}."
        )
    for least in minima[len(harmless) :][:1]:
        finding += f" Asking for {least} documents gives {results[SOFT, least].score:.1%}, {changes[SOFT, least]}."
    parts = [
        blocks.lines(
            f"{runner.axis} as rare words are dropped",
            curves(results),
            "Documents that must hold a word",
            runner.axis,
            INTERVALS,
            log_x=True,
        ),
        runner.table("Against all words", results, changes, "all words", {"features": "Words"}, "{}, at least {}"),
    ]
    method = "A linear SVM on whether each word is present. Documents are counted in the training part alone."
    return runner.report(finding, parts, method)
