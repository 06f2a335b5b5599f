"""Fits the thesis's grids to a corpus: to what it can support, and to what can be done in minutes."""

from collections.abc import Sequence

from dechaff.errors import InputError
from dechaff.learn.experiment import Recipe
from dechaff.studies.measuring import Bench

WORDS = Recipe("thesis", min_df=2)
"""The thesis's usual setting, which most studies vary."""

DIMENSIONS = (10, 50, 100, 250, 500, 750, 1250)
MUCH_WORK = 300_000
"""Past this `Bench.work`, a study leaves out its slowest settings."""
_SVM_CELLS = 2 * 10**8
_PROJECTED_CELLS = 10**8
_ALWAYS = 100


def dimensions(bench: Bench, wanted: Sequence[int]) -> list[int]:
    """Keep the numbers of dimensions that fit. A corpus too small for three of them gets halvings of its own most."""
    condition = bench.experiment.condition(WORDS)
    words = int((condition.features.matrix[condition.present].getnnz(axis=0) >= 2).sum())
    seen = bench.training + bench.unlabelled
    rank = min(words, seen - 1)
    if rank < 2:
        raise InputError(
            "A projection needs at least three training documents, and two words that each occur in two documents. "
            "This corpus has fewer."
        )
    affordable = min(_SVM_CELLS // max(bench.work, 1), _PROJECTED_CELLS // (bench.folds * seen))
    most = min(rank, max(affordable, _ALWAYS))
    fitting = [count for count in wanted if count <= most]
    return fitting if len(fitting) >= 3 else sorted({max(1, most >> halvings) for halvings in range(4)})


def pool_in_words(bench: Bench) -> str:
    pool = f"and the {bench.unlabelled:,} unlabelled documents" if bench.unlabelled else "alone, as none is unlabelled"
    return f"A projection is fitted in each fold, to the training documents {pool}."
