"""Which documents and classes take part, and which fold tests each document."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from dechaff.errors import InputError
from dechaff.text.tokenized import Ints

FOLDS = 10
SEED = 0
MAX_FOLDS = 200
MAX_CLASSES = 1000
NEVER_TESTED = -1


@dataclass(frozen=True)
class Split:
    """The documents that take part. Everything computed from a split has a row for each of them, in this order."""

    kind: str
    """`stratified`, `own` (the corpus's folds) or `fixed` (its training and test part)."""
    documents: Ints
    """Their numbers in the corpus."""
    fold: Ints
    """An index into `fold_names`, or `NEVER_TESTED` for the training part of a fixed split."""
    fold_names: list[str]
    classes: list[str]
    truth: csr_matrix
    """0 or 1, shape (n_documents, n_classes)."""
    multilabel: bool
    set_aside: dict[str, int]
    """The classes that cannot be folded, with their sizes."""
    left_out: dict[str, int]
    """How many documents do not take part: `unlabelled`, `without_fold`, `set_aside`."""


# What a class needs in order to take part, for each kind of split.
NEEDS = {
    "stratified": f"at least {FOLDS} documents",
    "own": "documents in at least two folds",
    "fixed": "documents in the training part",
}


def make_split(
    labels: Sequence[Sequence[str]], folds: Sequence[str | None] | None = None, *, multilabel: bool = False
) -> Split:
    """Use the corpus's folds if it names two or more, else deal stratified, seeded ones. Refuse if nothing is left."""
    labelled = [document for document, names in enumerate(labels) if names]
    if not labelled:
        raise InputError("No document has a label, so there is nothing to train on. Import a corpus with labels.")
    kind, fold_names, fold_of = _given_folds(labelled, folds)
    sizes = Counter(name for document in fold_of for name in set(labels[document]))
    classes = sorted(_foldable(kind, labels, fold_of, sizes), key=_natural)
    _check_classes(kind, classes, sizes)

    column = {name: number for number, name in enumerate(classes)}
    rows = {document: sorted({column[name] for name in labels[document] if name in column}) for document in fold_of}
    rows = {document: row for document, row in rows.items() if row}
    indices = [number for row in rows.values() for number in row]
    bounds = np.cumsum([0, *map(len, rows.values())])
    truth = csr_matrix((np.ones(len(indices), dtype=np.int64), indices, bounds), shape=(len(rows), len(classes)))
    return Split(
        kind=kind,
        documents=np.array(list(rows)),
        fold=_deal(truth) if kind == "stratified" else np.array([fold_of[document] for document in rows]),
        fold_names=fold_names,
        classes=classes,
        truth=truth,
        multilabel=multilabel or any(len(set(names)) > 1 for names in labels),
        set_aside={name: sizes[name] for name in sorted(sizes, key=_natural) if name not in column},
        left_out={
            "unlabelled": len(labels) - len(labelled),
            "without_fold": len(labelled) - len(fold_of),
            "set_aside": len(fold_of) - len(rows),
        },
    )


def _given_folds(labelled: list[int], folds: Sequence[str | None] | None) -> tuple[str, list[str], dict[int, int]]:
    """Return the kind of split, the folds' names, and the fold of each document that can take part."""
    given = {document: name for document in labelled if folds and (name := (folds[document] or "").strip().lower())}
    names = sorted(set(given.values()), key=_natural)
    if len(names) < 2:
        return "stratified", [str(fold + 1) for fold in range(FOLDS)], dict.fromkeys(labelled, NEVER_TESTED)
    if len(names) > MAX_FOLDS:
        raise InputError(
            f"The fold column names {len(names):,} folds, and the limit is {MAX_FOLDS}. "
            "Import the corpus with another fold column, or with none."
        )
    kind, names = ("fixed", ["test"]) if names == ["test", "train"] else ("own", names)
    number = {name: fold for fold, name in enumerate(names)}
    return kind, names, {document: number.get(name, NEVER_TESTED) for document, name in given.items()}


def _foldable(kind: str, labels: Sequence[Sequence[str]], fold_of: dict[int, int], sizes: Counter[str]) -> list[str]:
    if kind == "stratified":
        return [name for name, size in sizes.items() if size >= FOLDS]
    seen = {(name, fold) for document, fold in fold_of.items() for name in labels[document]}
    if kind == "fixed":
        return [name for name, fold in seen if fold == NEVER_TESTED]
    return [name for name, folds in Counter(name for name, _ in seen).items() if folds >= 2]


def _check_classes(kind: str, classes: list[str], sizes: Counter[str]) -> None:
    if len(sizes) == 1:
        raise InputError(f"Every labelled document has the label {next(iter(sizes))!r}. Training needs two labels.")
    if len(classes) < 2:
        largest = ", ".join(f"{name[:40]!r} ({size:,})" for name, size in sizes.most_common(3))
        raise InputError(
            f"Training needs two labels that each have {NEEDS[kind]}. "
            f"Of the {len(sizes):,} labels here, the largest are {largest}."
        )
    if len(classes) > MAX_CLASSES:
        raise InputError(
            f"There are {len(classes):,} labels, and training takes at most {MAX_CLASSES:,}. "
            "Check that the corpus was imported with the right label column."
        )


def _deal(truth: csr_matrix) -> Ints:
    """Shuffle, gather by class (the rarest, where a document has several) and deal round the folds like cards."""
    rarity = np.argsort(np.argsort(truth.getnnz(axis=0), kind="stable"))
    stratum = np.minimum.reduceat(rarity[truth.indices], truth.indptr[:-1])
    order = np.lexsort((np.random.default_rng(SEED).permutation(len(stratum)), stratum))
    return np.argsort(order) % FOLDS


def _natural(name: str) -> tuple[list[str], str]:
    """Sort `2` before `10`."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", name.casefold())], name
