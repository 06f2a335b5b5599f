"""The text, and the documents, that each condition trains and tests on."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components

from dechaff.detect.copies.detect import Copies
from dechaff.errors import InputError
from dechaff.learn.dataset import Dataset
from dechaff.learn.evaluation.folds import NEVER_TESTED, Split
from dechaff.learn.evaluation.report import CONDITIONS
from dechaff.learn.features.counts import Counts, Features
from dechaff.learn.recipe import Recipe
from dechaff.util.arrays import Bools, Floats, Ints
from dechaff.util.progress import Progress


@dataclass(frozen=True)
class Condition:
    """`present` has an entry for each document of the split. `counts` has a row for each, and then the pool's."""

    counts: Counts
    present: Bools
    copies: Sequence[Copies] = ()
    """A copy of a test document, by any of these, is not trained on. They cover the whole corpus."""
    pool: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    """The numbers in the corpus of unlabelled documents, which may feed a projection."""
    pool_present: Bools | bool = True
    encode: Callable[[str, Progress], Floats] | None = None
    """Given an encoder's name, makes a vector for each document of the split, from the text of `counts`."""

    @property
    def features(self) -> Features:
        return self.counts.features

    def training_part(self, in_fold: Bools, documents: Ints) -> Bools:
        """`documents` gives the number in the corpus of each document of the split."""
        return self.present & ~in_fold & self.apart(documents, documents[in_fold & self.present])

    def pool_part(self, in_fold: Bools, documents: Ints) -> Bools:
        return self.apart(self.pool, documents[in_fold & self.present]) & self.pool_present

    def apart(self, documents: Ints, tested: Ints) -> Bools:
        """Mark the documents that are no copy of a tested one. Both are numbers in the corpus."""
        apart = np.ones(len(documents), bool)
        for copies in self.copies:
            marked = np.zeros(len(copies.same), bool)
            marked[tested] = True
            apart &= ~copies.near(marked)[documents]
        return apart


def make_conditions(
    data: Dataset, split: Split, recipe: Recipe, names: Iterable[str] = CONDITIONS, *, pooled: bool = False
) -> dict[str, Condition]:
    """Conditions with the same text have the same `counts`.

    Unlabelled documents are counted if the recipe has a projection, or with `pooled`.
    """
    recipe = recipe.resolved()
    pool = np.flatnonzero([not labels for labels in data.labels] if pooled or recipe.dimensions else [])
    rows = np.concatenate([split.documents, pool])
    lengths, chosen = {"imported": np.diff(data.imported.bounds)}, {}
    for name in names:
        spec = CONDITIONS[name]
        present = spec.remaining(data) if spec.remaining else np.ones_like(data.remaining)
        # Each text is part of the one before, so the same lengths mean the same text.
        lengths[name] = own = np.diff(spec.text(data).bounds)
        chosen[name] = (
            next(key for key, other in lengths.items() if not (present & (other != own))[rows].any()),
            present,
        )
    counted = {key: Counts(recipe, partial(CONDITIONS[key].text, data), rows) for key, _ in chosen.values()}
    conditions = {}
    for name, (key, present) in chosen.items():
        copies = CONDITIONS[name].copies(data)
        encode = partial(data.encode, key, split.documents) if data.encode else None
        conditions[name] = Condition(counted[key], present[split.documents], copies, pool, present[pool], encode)
    return conditions


def check_remaining(split: Split, remaining: Bools) -> None:
    left = [split.classes[label] for label in np.unique(split.truth[remaining].indices)]
    cure = "Undo a decision that removes documents."
    if len(left) < 2:
        what = f"only the label {left[0]!r} is" if left else "no labelled document is"
        raise InputError(f"After the removals, {what} left, and training needs two labels. {cure}")
    tested = split.fold != NEVER_TESTED
    if not tested.any():
        raise InputError("No document of the test part has a label that the training part has.")
    if not tested[remaining].any():
        raise InputError(f"After the removals, no document of the test part is left. {cure}")
    if len(np.unique(split.fold[remaining])) < 2:
        raise InputError(f"After the removals, only test documents of one fold are left, and none to train on. {cure}")


def copy_units(data: Dataset) -> Ints:
    """Number the sets of documents that are copies of each other in any condition."""
    count = len(data.remaining)
    found = {id(copies): copies for spec in CONDITIONS.values() for copies in spec.copies(data)}.values()
    grouped = [np.stack([np.arange(count), copies.keepers()]) for copies in found]
    pairs = np.hstack([*grouped, *(copies.links for copies in found)])
    links = csr_matrix((np.ones(pairs.shape[1]), tuple(pairs)), shape=(count, count))
    return connected_components(links, directed=False)[1]
