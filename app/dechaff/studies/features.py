"""Binary features against counts and tf-idf, and the other ways to prepare words."""

from dataclasses import replace
from typing import Any

from dechaff.reports.blocks import StudyReport
from dechaff.studies.runner import WORDS, StudyInputs, StudyRunner, against, best_of
from dechaff.util.progress import Progress

SETTINGS: dict[str, dict[str, Any]] = {
    "binary": {},
    "counts": {"weighting": "counts"},
    "log counts": {"weighting": "log"},
    "tf-idf": {"weighting": "tfidf"},
    "binary, unit length": {"unit_length": True},
    "counts, unit length": {"weighting": "counts", "unit_length": True},
    "log counts, unit length": {"weighting": "log", "unit_length": True},
    "tf-idf, unit length": {"weighting": "tfidf", "unit_length": True},
    "binary, centred": {"scaling": "centre"},
    "binary, z-scores": {"scaling": "z-score"},
    "binary, with word pairs": {"pairs": True},
    "binary, negation marked": {"negation": True},
}


def run(inputs: StudyInputs, progress: Progress) -> StudyReport:
    runner = StudyRunner(inputs.data)
    results = runner.run({name: replace(WORDS, **changed) for name, changed in SETTINGS.items()}, progress)
    binary, best = results["binary"], best_of(results)
    changes = against(binary, results)
    finding = (
        f"Noting only whether a word occurs gives {binary.score:.1%} {runner.measure}; "
        f"counting it gives {results['counts'].score:.1%}, {changes['counts']}. "
    )
    if best == "binary":
        finding += "No other setting scores higher."
    else:
        finding += f"The highest score is {results[best].score:.1%} ({best}), {changes[best]}."
    parts = [
        runner.dots(f"{runner.axis} by kind of feature", results),
        runner.table("Against binary features", results, changes, "binary", {"features": "Features"}),
    ]
    method = (
        "A linear SVM with the default C, which shrinks as vectors grow longer. A word or pair is a feature if two "
        "training documents hold it. Frequencies, means and deviations come from the training part alone."
    )
    return runner.report(finding, parts, method)
