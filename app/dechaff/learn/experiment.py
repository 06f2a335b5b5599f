"""Many recipes on one corpus and the same folds: what a study is made of."""

from collections.abc import Sequence
from functools import cached_property

from dechaff.errors import check_choice
from dechaff.learn.conditions import Condition, check_remaining, copy_units, make_conditions
from dechaff.learn.dataset import Dataset
from dechaff.learn.fitting import Fold, Trial, resolved
from dechaff.learn.folds import make_split
from dechaff.learn.metrics import Answers
from dechaff.learn.recipe import Recipe
from dechaff.learn.registry import CONDITIONS
from dechaff.learn.validation import Outcome, run_trials
from dechaff.progress import Progress, silent
from dechaff.text.tokenized import Ints

__all__ = ["Experiment", "Fold", "Outcome", "Recipe", "Trial"]


class Experiment:
    """Holds the split, and counts once for each way of counting."""

    def __init__(self, dataset: Dataset, condition: str = "cleaned") -> None:
        check_choice("condition", condition, CONDITIONS)
        self.dataset = dataset
        self.split = make_split(dataset.labels, dataset.folds, multilabel=dataset.multilabel, asked=dataset.asked)
        if condition == "cleaned":
            check_remaining(self.split, dataset.remaining[self.split.documents])
        self._name = condition
        self._counted: dict[tuple[object, ...], Condition] = {}

    def condition(self, trial: Trial | Recipe | None = None) -> Condition:
        """Return the counts that a trial starts from, and which documents take part."""
        trial = resolved(trial or Recipe("thesis"))
        recipe, pooled = trial.recipe, bool(trial.recipe.dimensions or trial.extra)
        key = recipe.pairs, recipe.negation, recipe.blended, pooled
        if key not in self._counted:
            made = make_conditions(self.dataset, self.split, recipe, [self._name], pooled=pooled)
            self._counted[key] = made[self._name]
        return self._counted[key]

    def run(self, trials: Sequence[Trial | Recipe], progress: Progress = silent) -> list[Outcome]:
        """Cross-validate each trial. Give them in one call, so that they can share projections and cores."""
        return run_trials(self.split, [(trial, self.condition(trial)) for trial in trials], progress)

    def answers(self, outcome: Outcome) -> Answers:
        return outcome.answers(self.split, self._units)

    @cached_property
    def _units(self) -> Ints:
        return copy_units(self.dataset)[self.split.documents]
