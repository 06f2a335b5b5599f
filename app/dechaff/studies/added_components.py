"""Do principal components add anything to the words that they are made of?"""

from dataclasses import replace

from dechaff.reports import blocks
from dechaff.reports.blocks import StudyReport
from dechaff.studies.runner import (
    INTERVALS,
    WORDS,
    StudyInputs,
    StudyRunner,
    against,
    best_of,
    dimensions,
    pool_in_words,
)
from dechaff.util.plural import counted
from dechaff.util.progress import Progress, stage

ADDED = (10, 25, 50, 100, 250)


def run(inputs: StudyInputs, progress: Progress) -> StudyReport:
    runner = StudyRunner(inputs.data)
    grid = dimensions(runner, ADDED)
    words = runner.run({"words": WORDS}, stage(progress, 0, 0.1))["words"]
    trials = {count: replace(WORDS, projection="pca", dimensions=count, keep_words=True) for count in grid}
    results = runner.run(trials, stage(progress, 0.1, 1))
    changes, best = against(words, results), best_of(results)
    finding = f"The words alone give {words.score:.1%} {runner.measure}. "
    if any(change.real for change in changes.values()):
        told = best if changes[best].real else max(grid, key=lambda n: (changes[n].real, abs(changes[n].size)))
        finding += f"Adding {counted(told, 'component')} gives {results[told].score:.1%}, {changes[told]}."
    else:
        finding += (
            f"Adding {grid[0]:,} to {grid[-1]:,} principal components gives at best {results[best].score:.1%}, "
            "and every difference is within noise."
        )
    parts = [
        blocks.lines(
            f"{runner.axis} with components added",
            {"words and components": [(count, *result.span) for count, result in results.items()]},
            "Components added",
            runner.axis,
            INTERVALS,
            log_x=True,
            levels={"words alone": words.score},
        ),
        blocks.paragraph(
            "A component is a weighted sum of words, so a linear model could have made it by itself. Adding it brings "
            "no new information about a document; it only makes that direction cheaper for the SVM to use."
        ),
        runner.table("Against the words alone", results, changes, "the words alone", label="words + {:,}"),
    ]
    runner.named["words"] = words
    method = f"A linear SVM with the default C on whether each word is present. {pool_in_words(runner)}"
    return runner.report(finding, parts, f"{method} No step sees test text.")
