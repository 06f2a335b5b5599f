"""Retrain: evaluate a model on a corpus as it stands, fit it on everything, and store both. People go on deciding."""

from typing import Any

from dechaff.learn.recipe import Recipe
from dechaff.learn.report import evaluate
from dechaff.model import file
from dechaff.model.making import make_model
from dechaff.model.reading import rules_on_text
from dechaff.progress import Progress, silent, stage
from dechaff.services.datasets import dataset_of
from dechaff.services.instance import Instance
from dechaff.services.rules import rules_of
from dechaff.services.runs import Run, as_run, save
from dechaff.services.snapshot import snapshot_of
from dechaff.services.view import viewing


def train(
    instance: Instance,
    corpus: str,
    *,
    model: str = "default",
    options: dict[str, Any] | None = None,
    user_id: int | None = None,
    progress: Progress = silent,
) -> Run:
    """`options` are those of a `Recipe`."""
    recipe = Recipe.from_options(model, options)
    progress(0, "Reading the corpus")
    with viewing(instance, corpus) as (view, db):
        snapshot, rules = snapshot_of(instance, view, db), rules_of(view, db)
    seen, data = snapshot.corpus, dataset_of(snapshot)
    evaluation = evaluate(data, recipe, stage(progress, 0.05, 0.92))
    saved = make_model(data, recipe, evaluation, rules_on_text(rules), stage(progress, 0.92, 0.97))
    report = evaluation.report | {"notes": list(dict.fromkeys(evaluation.report["notes"] + saved.about["notes"]))}
    progress(1, "Saving the report")
    fitted = saved.about, file.dumps(saved)
    return as_run(save(snapshot, model, report, user_id, fitted, min_length=seen.min_length, min_count=seen.min_count))
