"""The documents that every model gets wrong."""

from collections.abc import Sequence

import numpy as np

from dechaff.counting import counted
from dechaff.learn.folds import Split
from dechaff.reports import blocks
from dechaff.reports.blocks import Block
from dechaff.studies.material import Material
from dechaff.studies.measuring import Result

SHOWN = 15
LETTERS = 240


def shared_mistakes(material: Material, split: Split, results: Sequence[Result]) -> tuple[list[Block], float]:
    """Return a section that lists them, the surest mistakes first, and their share of the tested documents."""
    tested = np.flatnonzero(results[0].outcome.tested)
    wrong = np.array([result.answers.fraction("accuracy")[:, 0] == 0 for result in results])
    rows = tested[wrong.all(axis=0)]
    share, parts = len(rows) / len(tested), [blocks.heading("What every model gets wrong")]
    if not len(rows):
        return [*parts, blocks.paragraph(f"No document is wrong in all {len(results)} models.")], share
    parts.append(
        blocks.paragraph(
            f"All {len(results)} models are wrong about {counted(len(rows), 'document')}, {share:.1%} of those tested. "
            "Look there for wrong labels, irony, and text about something else."
        )
    )
    best = max(results, key=lambda result: result.score).outcome
    truth = split.truth[rows].toarray() > 0
    rows = rows[np.argsort(np.where(truth, best.scores[rows], np.inf).min(axis=1), kind="stable")[:SHOWN]]
    documents = split.documents[rows].tolist()
    listed = [
        (
            material.ids[document],
            *(", ".join(split.classes[n] for n in labels[row].indices) for labels in (split.truth, best.predicted)),
            " ".join(text[:LETTERS].split()) + "…" * (len(text) > LETTERS),
        )
        for row, document, text in zip(rows, documents, material.texts(documents), strict=True)
    ]
    columns = dict.fromkeys(("Document", "Label", "Taken for", "Opening"), "text")
    return [*parts, blocks.table("The surest mistakes", columns, listed, "As the best model ranks them.")], share
