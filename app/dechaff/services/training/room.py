"""How much memory a Retrain needs, and the early refusal of one that the machine cannot hold."""

from dechaff.formats.limits import LimitError
from dechaff.formats.memory_estimate import MemoryEstimate, gigabytes, sample_size
from dechaff.learn.evaluation.folds import MAX_CLASSES
from dechaff.learn.recipe import Recipe

BASE = 200_000_000
SOLVER, SOLVER_A_TOKEN = 700_000_000, 80
"""It grows with the features, of which only so many are kept."""
BYTES_A_TOKEN, BYTES_A_WORD, BYTES_WITH_PAIRS = 16, 24, 60
"""For each token: in the default model, and in those that copy the counts for each fold."""
BYTES_A_DOCUMENT, BYTES_A_SCORE = 1000, 32
"""There is a score for each document and class."""


def needed(recipe: Recipe, tokens: int, documents: int, classes: int) -> float:
    full = recipe.resolved()
    by_token = BYTES_A_TOKEN if full.model == "default" else BYTES_WITH_PAIRS if full.pairs else BYTES_A_WORD
    solver = min(SOLVER, SOLVER_A_TOKEN * tokens) * full.is_nb_svm
    return (
        BASE + solver + by_token * tokens + documents * (BYTES_A_DOCUMENT + BYTES_A_SCORE * min(classes, MAX_CLASSES))
    )


def check_room(recipe: Recipe, tokens: int, documents: int, classes: int) -> None:
    machine, need = MemoryEstimate(), needed(recipe, tokens, documents, classes)
    if not classes or machine.fits(need):
        return
    cures = ["use a larger machine"]
    if fitting := sample_size(machine.room - BASE, need - BASE, documents):
        cures.insert(0, f"import a sample into a new corpus, such as --sample {fitting}")
    if machine.fits(needed(Recipe(), tokens, documents, classes)):
        cures.insert(0, "train the default model, which would fit")
    raise LimitError(
        f"Training on {documents:,} documents needs about {gigabytes(need)} of memory, and this machine has "
        f"{gigabytes(machine.room)}, so it was not started. You can {', or '.join(cures)}."
    )
