"""Accuracy against the number of dimensions, for LSA, PCA and a random projection."""

from dataclasses import replace

import numpy as np

from dechaff.learn.experiment import Recipe
from dechaff.progress import Progress, stage
from dechaff.reports import blocks
from dechaff.reports.blocks import StudyReport
from dechaff.studies.grids import WORDS, dimensions, pool_in_words
from dechaff.studies.material import Material
from dechaff.studies.measuring import INTERVALS, Bench, Difference, Result, against, curves

DIMENSIONS = (10, 50, 100, 250, 500, 750, 1250)
PROJECTIONS = {"LSA": "lsa", "PCA": "pca", "random": "random"}
UNPOOLED = "PCA of the labelled text"


def run(material: Material, progress: Progress) -> StudyReport:
    data = material.data
    bench = Bench(data)
    grid = dimensions(bench, DIMENSIONS)
    words = bench.run({"words": WORDS}, stage(progress, 0, 0.03))["words"]
    share = 0.8 if bench.unlabelled else 1
    results = bench.run(_trials(PROJECTIONS, grid), stage(progress, 0.03, share))
    if bench.unlabelled:
        alone = Bench(replace(data, remaining=data.remaining & np.array([bool(labels) for labels in data.labels])))
        fitting = [count for count in grid if count < alone.training]
        results |= alone.run(_trials({UNPOOLED: "pca"}, fitting), stage(progress, share, 1))
    changes = against(words, results)
    clauses = [_needs(name, grid, results, changes) for name in PROJECTIONS]
    finding = f"On all {words.count('features'):,} words, {bench.measure} is {words.score:.1%}. {'; '.join(clauses)}."
    parts = [
        blocks.lines(
            f"{bench.axis} by number of dimensions",
            curves(results),
            "Dimensions",
            bench.axis,
            INTERVALS,
            log_x=True,
            levels={"all words": words.score},
        ),
        bench.table("Against all words", results, changes, "all words", label="{}, {:,}"),
    ]
    bench.named["words"] = words
    method = (
        "A linear SVM with the default C, on projections of whether each word is present. PCA is LSA of centred "
        f"vectors. {pool_in_words(bench)} No step sees test text."
    )
    return bench.report(finding, parts, method)


def _trials(projections: dict[str, str], grid: list[int]) -> dict[tuple[str, int], Recipe]:
    return {
        (name, count): replace(WORDS, projection=projection, dimensions=count)
        for name, projection in projections.items()
        for count in grid
    }


def _needs(
    name: str, grid: list[int], results: dict[tuple[str, int], Result], changes: dict[tuple[str, int], Difference]
) -> str:
    """Say from how many dimensions on a projection is no worse than the words."""
    subject = "a random projection" if name == "random" else name
    too_few = max((count for count in grid if changes[name, count].worse), default=0)
    if too_few == grid[-1]:
        return f"{subject} is still worse with {too_few:,} ({results[name, too_few].score:.1%})"
    enough = next(count for count in grid if count > too_few)
    stands = "does better" if changes[name, enough].real else "is within noise of that"
    return f"{subject} {stands} with {enough:,} dimension{'s' * (enough > 1)} ({results[name, enough].score:.1%})"
