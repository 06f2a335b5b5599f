"""The sentence that a report opens with, and the notes that qualify it."""

from collections.abc import Sequence

from dechaff.learn.evaluation.folds import FEWEST_UNBIASED, Split
from dechaff.learn.evaluation.report import METRICS, Comparison, Relabelling
from dechaff.util.arrays import Bools
from dechaff.util.plural import counted

LABELS_NAMED = 20
NAMED_IN_BRIEF = 3


def finding(split: Split, comparisons: list[Comparison], tied: int) -> str:
    """Say what leaving out copies and then cleaning did. `tied` is how many cut passages go with a label."""
    step = {(each.baseline, each.condition): each for each in comparisons}
    copies, cleaning = step["imported", "deduplicated"], step["deduplicated", "cleaned"]
    opening = f"As imported, {METRICS[split.metric]} is {copies.before:.1%}"
    if split.set_aside:
        opening += f" {without_classes(split)}"
    if not copies.changed and not cleaning.changed:
        return f"{opening}; no test document has a copy in its training set, and no decision changes this text."
    clauses = [opening]
    if copies.changed:
        clauses.append(f"leaving out copies {_effect(copies)}")
    if not cleaning.changed:
        clauses.append("no decision changes this text")
    elif cleaning.removed:
        kept = counted(cleaning.documents, "document")
        start = f"on the {kept} still tested ({cleaning.removed:,} removed) it is {cleaning.before:.1%}"
        clauses.append(f"{start}, and cleaning {_effect(cleaning)}")
    else:
        clauses.append(f"cleaning {_effect(cleaning)}")
    if cleaning.significant and cleaning.difference < 0:
        clauses[-1] += ", the truer figure if what was cut is not real text"
        if tied:
            clauses[-1] += f" ({counted(tied, 'cut passage')} {'goes' if tied == 1 else 'go'} with a label)"
    elif step["imported", "cleaned"].significant and not copies.significant and not cleaning.significant:
        clauses.append("only the two together are beyond noise")
    return "; ".join(clauses) + "."


def without_classes(split: Split) -> str:
    """Name the classes that are set aside, in words that can follow a figure."""
    classes = "class" if len(split.set_aside) == 1 else "classes"
    return f"without the {classes} {_listed([f'“{name}”' for name in split.set_aside], NAMED_IN_BRIEF)}"


def notes(
    split: Split,
    present: Bools,
    thin_folds: dict[str, int],
    *,
    leak_used: bool,
    transductive: bool,
    relabelling: Relabelling | None = None,
) -> list[str]:
    """Say what was seen of the test documents, what did not take part, and where a model had nothing to learn.

    `present` marks the documents of the split that remain after cleaning.
    """
    said = []
    if transductive:
        said.append(
            "Transductive: training saw the text of the test documents, though not their labels. The figures hold "
            "for documents that are at hand during training, not for ones that come later."
        )
    if leak_used:
        said.append(
            "The queue was seen in leak order, which ranks passages by the labels of every fold. So the cleaning was "
            "not blind to the test labels, and the cleaned figure is not a held-out one."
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
    if split.left_out["unlabelled"]:
        said.append(f"Left out for having no label: {counted(split.left_out['unlabelled'], 'document')}.")
    if split.left_out["without_fold"]:
        said.append(f"Left out for having no fold: {counted(split.left_out['without_fold'], 'labelled document')}.")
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


def _effect(comparison: Comparison) -> str:
    before, after = f"{comparison.before:.1%}", f"{comparison.after:.1%}"
    if not comparison.significant:
        return f"{'leaves it at' if before == after else 'moves it to'} {after}, which is within noise"
    return f"{'lowers' if comparison.difference < 0 else 'raises'} it to {after}"
