"""Two runs of a corpus side by side, with tests of whether they differ."""

from dataclasses import replace
from typing import Any

from dechaff.errors import InputError, check_choice
from dechaff.formats.tables.labels import name_key
from dechaff.learn.evaluation.report import CONDITIONS, METRICS
from dechaff.services.corpus import corpora
from dechaff.services.instance import Instance
from dechaff.services.training.runs import Run, get_run
from dechaff.store.reverts import lifetime_numbers
from dechaff.util.plural import counted


def compare_runs(
    instance: Instance, corpus: str, first: int, second: int, condition: str = "cleaned"
) -> dict[str, Any]:
    """Compare one condition of two runs on the documents that both tested. The result is plain JSON values."""
    from dechaff.learn.evaluation import significance  # The server starts without SciPy.

    check_choice("condition", condition, CONDITIONS)
    pair = [get_run(instance, corpus, run_id) for run_id in (first, second)]
    if first == second:
        raise InputError(f"Choose two different runs: both are run {first}.")
    sides = []
    for run in pair:
        if not run.report.predictions or condition not in run.report.conditions:
            raise InputError(
                f"Run {run.id} holds no {condition} predictions to compare. Train again, and choose that run."
            )
        # Between the runs, an import may have respelt a label, or been taken back.
        side = significance.unpack(run.report.predictions, condition, list(map(name_key, run.report.labels)))
        with instance.db.read() as db:
            numbers = lifetime_numbers(db, corpora.find(db, corpus).id, run.id, side.documents)
        sides.append(replace(side, documents=numbers))
    comparison = {
        "runs": [_describe(run) for run in pair],
        "condition": condition,
        "metric": "micro_f1" if any(run.report.multilabel for run in pair) else "accuracy",
    } | significance.side_by_side(*sides)
    return {"finding": _finding(comparison), "notes": _notes(comparison, pair)} | comparison


def _describe(run: Run) -> dict[str, Any]:
    settings = {name: value for name, value in run.report.settings.items() if isinstance(value, str)}
    return {
        "id": run.id,
        "model": run.model,
        "recipe": run.report.recipe,
        "decisions": run.decisions,
        "settings": settings,
    }


def _finding(comparison: dict[str, Any]) -> str:
    """The micro sign test alone gives the verdict: taking the best of four tests would find too many differences."""
    first, second = (f"run {run['id']} ({run['model']})" for run in comparison["runs"])
    one, other = (side["value"] for side in comparison["figures"][comparison["metric"]])
    test = comparison["tests"]["micro_sign"]
    verdict = {">": f"{first} is right more often, beyond noise", "<": f"{second} is right more often, beyond noise"}
    return (
        f"On the {counted(comparison['documents'], 'document')} that both tested, {METRICS[comparison['metric']]} is "
        f"{one:.1%} for {first} and {other:.1%} for {second}; "
        f"{verdict.get(test['mark'][0], 'the difference is within noise')}."
    )


def _notes(comparison: dict[str, Any], pair: list[Run]) -> list[str]:
    notes = []
    for run, apart in zip(pair, comparison["not_shared"], strict=True):
        if apart:
            notes.append(f"Left out: {counted(apart, 'document')} that only run {run.id} tested.")
        if run.report.transductive:
            notes.append(f"Run {run.id} is transductive: it saw the text of the test documents, but not their labels.")
        if run.report.removed.tokens_removed and comparison["condition"] in ("cleaned", "stripped"):
            notes.append(
                f"Whoever cleaned for run {run.id} could see the labels, so its figures are not held-out ones."
            )
    if len({(run.documents_since, run.documents_removed_since) for run in pair}) > 1:
        notes.append(
            "Documents were imported or taken back between the two runs, so they did not train on the same text."
        )
    if len({run.report.run.get("renamed_labels") for run in pair}) > 1:
        notes.append("Labels were renamed, merged or dropped between the two runs, so their classes may differ.")
    return notes
