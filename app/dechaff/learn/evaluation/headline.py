"""The notes that qualify a report's verdict."""

from collections.abc import Sequence

from dechaff.learn.evaluation.folds import FEWEST_UNBIASED, Split
from dechaff.learn.evaluation.report import METRICS, Relabelling
from dechaff.util.arrays import Bools
from dechaff.util.plural import counted

LABELS_NAMED = 20
NAMED_IN_BRIEF = 3


def without_classes(split: Split) -> str:
    """Name the classes that are set aside, in words that can follow a figure."""
    classes = "class" if len(split.set_aside) == 1 else "classes"
    return f"without the {classes} {_listed([f'“{name}”' for name in split.set_aside], NAMED_IN_BRIEF)}"


def notes(
    split: Split,
    present: Bools,
    thin_folds: dict[str, int],
    *,
    decided: bool,
    transductive: bool,
    relabelling: Relabelling | None = None,
) -> list[str]:
    """Say what was seen of the test documents, what did not take part, and where a model had nothing to learn.

    `present` marks the documents of the split that remain after cleaning. `decided` is whether any text was cut.
    """
    said = []
    if transductive:
        said.append(
            "Transductive: training saw the text of the test documents, though not their labels. The figures hold "
            "for documents that are at hand during training, not for ones that come later."
        )
    if decided:
        said.append(
            "Whoever made the decisions could see the labels of every fold, as cards, Search and reports all show "
            "them. So the cleaned figure is not a held-out one: trust a fall more than a rise."
        )
    if relabelling:
        said.append(_corrections(relabelling, METRICS[split.metric]))
    if split.picked:
        picked = f"{counted(split.picked, 'document')} that the model or a person picked for labelling"
        said.append(
            f"The figures include {picked}, since fewer than {FEWEST_UNBIASED} others could be tested. Those are no "
            "fair sample: the model picks the hardest, so it is likely to do better on the corpus than it does here."
            if split.picked_tested
            else f"Trained on but not tested, for being no fair sample of the corpus: {picked}."
        )
    if split.test_side_unused:
        said.append("One side of the corpus's split has no labels, so all labelled documents were cross-validated.")
    if split.left_out["unlabelled"]:
        said.append(f"Left out for having no label: {counted(split.left_out['unlabelled'], 'document')}.")
    if split.left_out["without_fold"]:
        why = "being on neither side of the split" if split.kind == "fixed" else "having no fold"
        said.append(f"Left out for {why}: {counted(split.left_out['without_fold'], 'labelled document')}.")
    said += missing_classes(split, present)
    said += [
        f"In the {condition} condition, {counted(folds, 'training set')} held fewer than two classes, "
        "so the model could only guess there."
        for condition, folds in thin_folds.items()
        if folds
    ]
    return said


def missing_classes(split: Split, present: Bools) -> list[str]:
    """Name the classes that a figure says nothing of."""
    said = []
    if split.set_aside:
        named = _listed([f"{label} ({size:,})" for label, size in split.set_aside.items()], LABELS_NAMED)
        said.append(
            f"Set aside, since a class needs {split.needs}: {named}. "
            f"That leaves out {counted(split.left_out['set_aside'], 'document')}."
        )
    if untested := split.untested(present):
        said.append(
            f"Not measured, for having no test document in the cleaned corpus: {_listed(untested, LABELS_NAMED)}."
        )
    return said


def _corrections(section: Relabelling, metric: str) -> str:
    def spelt(names: list[str]) -> str:
        return " + ".join(names) or "no label"

    named = [f"{spelt(each.old)} → {spelt(each.new)} ({each.documents:,})" for each in section.changes]
    others = " and others" if len(named) > NAMED_IN_BRIEF else ""
    said = f"People changed the labels of {counted(section.changed, 'document')}: "
    said += f"{', '.join(named[:NAMED_IN_BRIEF])}{others}."
    if section.counted == section.changed:
        return f"{said} The figures use the new labels."
    if section.counted:
        said += f" The figures use the new labels of {section.counted:,}, where a class was renamed, merged or added."
    said += f" {'For the rest they' if section.counted else 'The figures'} keep the earlier labels"
    if not section.against:
        return f"{said}."
    return (
        f"{said}. On the corrected ones, cleaned {metric} is {section.against['corrected'].after:.1%}, which "
        "flatters the model if it chose the labels to check."
    )


def _listed(names: Sequence[str], most: int) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")
