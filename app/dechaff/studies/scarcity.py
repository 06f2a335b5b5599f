"""Training on a share of the documents drawn with no regard to class, as the thesis does."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from dechaff.learn.conditions import Condition
from dechaff.learn.experiment import Recipe
from dechaff.learn.folds import SEED
from dechaff.learn.validation import run_trials
from dechaff.progress import Progress
from dechaff.studies.measuring import Bench, Key, Result, measured
from dechaff.text.tokenized import Bools, Ints


@dataclass(frozen=True)
class _Scarce(Condition):
    share: float = 1.0

    def training_part(self, in_fold: Bools, documents: Ints) -> Bools:
        """Each fold has its own draw, in which a smaller share is part of a larger one."""
        part = super().training_part(in_fold, documents)
        rows = np.random.default_rng([SEED, int(in_fold.argmax())]).permutation(np.flatnonzero(part))
        part[rows[max(1, round(self.share * len(rows))) :]] = False
        return part


def drawn_at_random(bench: Bench, wanted: Mapping[Key, tuple[Recipe, float]], progress: Progress) -> dict[Key, Result]:
    """Run each recipe with its share of every training part. The rest of that part is not seen at all."""
    experiment = bench.experiment
    trials = [(recipe, _Scarce(**vars(experiment.condition(recipe)), share=share)) for recipe, share in wanted.values()]
    outcomes = zip(wanted, run_trials(bench.split, trials, progress), strict=True)
    return {key: measured(outcome, experiment.answers(outcome), bench.metric) for key, outcome in outcomes}
