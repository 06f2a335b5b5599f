"""Which documents and classes take part, and which fold tests each document."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from dechaff.errors import InputError
from dechaff.formats.sides import is_split, side_of, sides_of
from dechaff.util.arrays import Bools, Ints

FOLDS, FEWER_FOLDS = 10, 5
"""There are as many as the smallest class has documents, within these. With fewer, all classes would learn less."""
MANY_DOCUMENTS, FEWEST_FOLDS = 100_000, 3
"""Above that many labelled documents, so few folds already give a narrow interval, in a fifth of the time."""
INNER_FOLDS = 3
SEED = 0
MAX_FOLDS = 200
MAX_CLASSES = 1000
NEVER_TESTED = -1
FEWEST_UNBIASED = 30
"""With fewer documents than this to test on otherwise, those that were picked for labelling are tested too."""


@dataclass(frozen=True)
class Split:
    """The documents that take part. Everything computed from a split has a row for each of them, in this order."""

    kind: str
    """`stratified`, `own` (the corpus's folds) or `fixed` (its training and test part)."""
    documents: Ints
    """Their numbers in the corpus."""
    fold: Ints
    """An index into `fold_names`, or `NEVER_TESTED` for a document that is only trained on."""
    fold_names: list[str]
    classes: list[str]
    truth: csr_matrix
    """0 or 1, shape (n_documents, n_classes)."""
    multilabel: bool
    set_aside: dict[str, int]
    """The classes that cannot be folded, with their sizes."""
    needs: str
    """What they lack, in words."""
    left_out: dict[str, int]
    """How many documents do not take part: `unlabelled`, `without_fold`, `set_aside`."""
    picked: int = 0
    """How many take part with a label that was neither imported nor asked for at random."""
    picked_tested: bool = False
    test_side_unused: bool = False
    """The corpus has one, but it or the training side has no labels."""

    @property
    def metric(self) -> str:
        return "micro_f1" if self.multilabel else "accuracy"

    def untested(self, present: Bools) -> list[str]:
        """Return the classes that take part, but have no test document among those `present`."""
        sizes = self.truth[present & (self.fold != NEVER_TESTED)].getnnz(axis=0)
        return [name for name, size in zip(self.classes, sizes, strict=True) if not size]


def make_split(
    labels: Sequence[Sequence[str]],
    folds: Sequence[str | None] | None = None,
    *,
    multilabel: bool = False,
    asked: Mapping[int, str] | None = None,
) -> Split:
    """Use the corpus's folds if it names two or more, else deal stratified, seeded ones. Refuse if nothing is left.

    `asked` is as in a `Dataset`. Documents that a model or a person picked are no fair sample, so they are not tested.
    """
    labelled = [document for document, names in enumerate(labels) if names]
    if not labelled:
        raise InputError("No document has a label, so there is nothing to train on. Label some, or import labels.")
    kind, fold_names, fold_of = _given_folds(labelled, folds)
    sizes = _sizes(labels, fold_of)
    foldable, needs = _foldable(kind, labels, fold_of, sizes)
    classes = sorted(foldable, key=_natural)
    _check_classes(classes, needs, sizes)

    known = set(classes)
    rows = [document for document in fold_of if not known.isdisjoint(labels[document])]
    truth = truth_of([labels[document] for document in rows], classes)
    fold = np.array([fold_of[document] for document in rows])
    picked = np.isin(rows, [document for document, how in (asked or {}).items() if how != "random"])
    tested = fold != NEVER_TESTED
    if np.count_nonzero(tested & ~picked) >= FEWEST_UNBIASED:
        tested &= ~picked
    if kind == "stratified":
        count = _fold_count(len(labelled), int(tested.sum()), min(sizes[name] for name in classes))
        fold_names = [str(number + 1) for number in range(count)]
        fold[tested] = _deal_by_rarest(truth[tested], count)
    fold[~tested] = NEVER_TESTED
    return Split(
        kind=kind,
        documents=np.array(rows),
        fold=fold,
        fold_names=fold_names,
        classes=classes,
        truth=truth,
        multilabel=multilabel or any(len(set(names)) > 1 for names in labels),
        set_aside={name: sizes[name] for name in sorted(sizes, key=_natural) if name not in known},
        needs=needs,
        left_out={
            "unlabelled": len(labels) - len(labelled),
            "without_fold": len(labelled) - len(fold_of),
            "set_aside": len(fold_of) - len(rows),
        },
        picked=int(picked.sum()),
        picked_tested=bool((fold[picked] != NEVER_TESTED).any()),
        test_side_unused=kind != "fixed" and is_split(sides_of(set(folds or ()))),
    )


def foldable_classes(labels: Sequence[Sequence[str]], folds: Sequence[str | None] | None) -> set[str]:
    """Return the classes that `make_split` would let take part, even if they are too few to train on."""
    kind, _, fold_of = _given_folds([document for document, names in enumerate(labels) if names], folds)
    return set(_foldable(kind, labels, fold_of, _sizes(labels, fold_of))[0])


def truth_of(labels: Sequence[Sequence[str]], classes: Sequence[str]) -> csr_matrix:
    """Return 0 or 1, shape (n_documents, n_classes). A label that is not among the classes is passed over."""
    column = {name: number for number, name in enumerate(classes)}
    rows = [sorted({column[name] for name in names if name in column}) for names in labels]
    indices = [number for row in rows for number in row]
    bounds = np.cumsum([0, *map(len, rows)])
    return csr_matrix((np.ones(len(indices), dtype=np.int64), indices, bounds), shape=(len(rows), len(classes)))


def _given_folds(labelled: list[int], folds: Sequence[str | None] | None) -> tuple[str, list[str], dict[int, int]]:
    """Return the kind of split, the folds' names, and the fold of each document that can take part.

    Stratified folds are dealt later: until then they have no names, and all documents are in one.
    """
    own = [folds[document] if folds else None for document in labelled]
    if is_split(sides := sides_of(own)):
        number = {"train": NEVER_TESTED, "test": 0}
        return "fixed", ["test"], {at: number[side] for at, side in zip(labelled, sides, strict=True) if side}
    given = {document: name for document, name in zip(labelled, map(side_of, own), strict=True) if name}
    names = sorted(set(given.values()), key=_natural)
    if len(names) < 2:
        return "stratified", [], dict.fromkeys(labelled, 0)
    if len(names) > MAX_FOLDS:
        raise InputError(
            f"The fold column names {len(names):,} folds, and the limit is {MAX_FOLDS}. "
            "Import the corpus with another fold column, or with none."
        )
    number = {name: fold for fold, name in enumerate(names)}
    return "own", names, {document: number[name] for document, name in given.items()}


def _sizes(labels: Sequence[Sequence[str]], documents: Iterable[int]) -> Counter[str]:
    return Counter(name for document in documents for name in set(labels[document]))


def _foldable(
    kind: str, labels: Sequence[Sequence[str]], fold_of: dict[int, int], sizes: Counter[str]
) -> tuple[list[str], str]:
    """Return the classes that can be both learnt and tested, and what that takes."""
    if kind == "stratified":
        # Of more classes than training takes, the smallest give way, unless they could fill the folds.
        largest_over = max((size for _, size in sizes.most_common()[MAX_CLASSES:]), default=1)
        fewest = min(largest_over + 1, FOLDS)
        return [name for name, size in sizes.items() if size >= fewest], f"at least {fewest} documents"
    seen = {(name, fold) for document, fold in fold_of.items() for name in labels[document]}
    if kind == "fixed":
        return [name for name, fold in seen if fold == NEVER_TESTED], "documents in the training part"
    spread = Counter(name for name, _ in seen)
    return [name for name, folds in spread.items() if folds >= 2], "documents in at least two folds"


def _fold_count(labelled: int, tested: int, smallest_class: int) -> int:
    if labelled > MANY_DOCUMENTS:
        return FEWEST_FOLDS
    return min(max(smallest_class, FEWER_FOLDS), FOLDS, tested)


def _check_classes(classes: list[str], needs: str, sizes: Counter[str]) -> None:
    if len(sizes) == 1:
        raise InputError(f"Every labelled document has the label {next(iter(sizes))!r}. Training needs two labels.")
    if len(classes) < 2:
        largest = ", ".join(f"{name[:40]!r} ({size:,})" for name, size in sizes.most_common(3))
        raise InputError(
            f"Training needs two labels that each have {needs}. "
            f"Of the {len(sizes):,} labels here, the largest are {largest}."
        )
    check_class_count(len(classes))


def check_class_count(count: int) -> None:
    if count > MAX_CLASSES:
        raise InputError(
            f"There are {count:,} labels, and training takes at most {MAX_CLASSES:,}. "
            "Check that the corpus was imported with the right label column."
        )


def deal(strata: Ints, count: int, generator: np.random.Generator) -> Ints:
    """Give each element one of `count` folds: shuffle, gather by stratum, and deal round the folds like cards."""
    return np.argsort(np.lexsort((generator.permutation(len(strata)), strata))) % count


def inner_folds(truth: Bools) -> Iterator[tuple[Ints, Ints]]:
    """Deal a training part into seeded, stratified folds. Yields the rows to fit and the rows to hold out."""
    fold = deal(truth.argmax(axis=1), INNER_FOLDS, np.random.default_rng(SEED))
    for number in np.unique(fold):
        yield np.flatnonzero(fold != number), np.flatnonzero(fold == number)


def _deal_by_rarest(truth: csr_matrix, count: int) -> Ints:
    """A document with several classes counts as of the rarest."""
    rarity = np.argsort(np.argsort(truth.getnnz(axis=0), kind="stable"))
    stratum = np.minimum.reduceat(rarity[truth.indices], truth.indptr[:-1])
    return deal(stratum, count, np.random.default_rng(SEED))


def _natural(name: str) -> tuple[list[str], str]:
    """Sort `2` before `10`."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", name.casefold())], name
