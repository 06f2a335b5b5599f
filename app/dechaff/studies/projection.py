"""Accuracy against the number of dimensions, for LSA, PCA and a random projection."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from dechaff.errors import InputError
from dechaff.learn.recipe import Recipe
from dechaff.reports import blocks
from dechaff.reports.blocks import StudyReport
from dechaff.studies.runner import (
    DIMENSIONS,
    INTERVALS,
    WORDS,
    Difference,
    Result,
    StudyInputs,
    StudyRunner,
    against,
    curves,
    dimensions,
    keeps_up,
    pool_in_words,
)
from dechaff.util.plural import counted
from dechaff.util.progress import Progress, stage

PROJECTIONS = {"LSA": "lsa", "PCA": "pca", "random": "random"}
UNPOOLED = "PCA of the labelled text"


def run(inputs: StudyInputs, progress: Progress) -> StudyReport:
    data = inputs.data
    runner = StudyRunner(data)
    grid = dimensions(runner, DIMENSIONS)
    words = runner.run({"words": WORDS}, stage(progress, 0, 0.03))["words"]
    share = 0.8 if runner.unlabelled else 1
    results = runner.run(_trials(PROJECTIONS, grid), stage(progress, 0.03, share))
    if runner.unlabelled:
        alone = StudyRunner(
            replace(data, remaining=data.remaining & np.array([bool(labels) for labels in data.labels]))
        )
        with suppress(InputError):  # The labelled text alone may be too little to project.
            results |= alone.run(_trials({UNPOOLED: "pca"}, dimensions(alone, DIMENSIONS)), stage(progress, share, 1))
    changes = against(words, results)
    clauses = [_needs(name, words, {n: (results[name, n], changes[name, n]) for n in grid}) for name in PROJECTIONS]
    finding = f"On all {words.count('features'):,} words, {runner.measure} is {words.score:.1%}. {'; '.join(clauses)}."
    parts = [
        blocks.lines(
            f"{runner.axis} by number of dimensions",
            curves(results),
            "Dimensions",
            runner.axis,
            INTERVALS,
            log_x=True,
            levels={"all words": words.score},
        ),
        runner.table("Against all words", results, changes, "all words", label="{}, {:,}"),
    ]
    runner.named["words"] = words
    method = (
        "A linear SVM with the default C, on projections of whether each word is present. PCA is LSA of centred "
        f"vectors. {pool_in_words(runner)} No step sees test text."
    )
    return runner.report(finding, parts, method)


def _trials(projections: dict[str, str], grid: list[int]) -> dict[tuple[str, int], Recipe]:
    return {
        (name, count): replace(WORDS, projection=projection, dimensions=count)
        for name, projection in projections.items()
        for count in grid
    }


def _needs(name: str, words: Result, tried: dict[int, tuple[Result, Difference]]) -> str:
    """Say from how many dimensions on a projection keeps up with the words, or else how near it comes."""
    too_few = max((count for count in tried if not keeps_up(words, *tried[count])), default=0)
    count = next((count for count in tried if count > too_few), max(tried, key=lambda count: tried[count][0].score))
    result, change = tried[count]
    subject = "a random projection" if name == "random" else name
    verb = "keeps up from" if count > too_few else "does best with"
    return f"{subject} {verb} {counted(count, 'dimension')} ({result.score:.1%}, {change})"
