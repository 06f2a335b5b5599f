"""How much memory a Retrain needs, and the early refusal of one that the machine cannot hold."""

from dechaff.formats.limits import LimitError
from dechaff.formats.memory_estimate import MemoryEstimate, gigabytes, sample_size
from dechaff.learn.evaluation.folds import MAX_CLASSES
from dechaff.learn.recipe import Recipe

BASE = 300_000_000
BYTES_A_TOKEN, BYTES_A_TOKEN_BY_FOLD = 22, 40
"""For the default model, and for one that copies the counts for each fold."""
BYTES_A_DOCUMENT, BYTES_A_SCORE = 1500, 32
"""There is a score for each document and class."""


def needed(recipe: Recipe, tokens: int, documents: int, classes: int) -> float:
    """It errs low: a refusal must be right."""
    full = recipe.resolved()
    by_token = BYTES_A_TOKEN_BY_FOLD if full.pairs and full.model != "default" else BYTES_A_TOKEN
    return BASE + by_token * tokens + documents * (BYTES_A_DOCUMENT + BYTES_A_SCORE * min(classes, MAX_CLASSES))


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
        f"Training on {documents:,} documents needs {gigabytes(need)} of memory or more, and this machine has "
        f"{gigabytes(machine.room)}, so it was not started. You can {', or '.join(cures)}."
    )
