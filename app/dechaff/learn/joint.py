"""The default model, fitted to several training parts of one text at once: the folds of a report, or all of it."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.sparse import csr_matrix

from dechaff.learn.classifiers import nb_solver
from dechaff.learn.classifiers.nb_solver import Prior
from dechaff.learn.features.design import WORTH_A_COPY, Design
from dechaff.learn.features.vectors import product
from dechaff.learn.scores import Outputs, beside_best, by_class
from dechaff.util.arrays import Bools, Floats, Ints, join
from dechaff.util.progress import Progress, silent
from dechaff.util.threads import in_threads


@dataclass(frozen=True)
class Lot:
    """Outputs that were fitted together."""

    parts: Ints
    classes: Ints
    """For each output: its training part and its class."""
    members: Bools
    """Among the training documents. The solver is given no other label."""
    solution: nb_solver.Solution


class JointFit:
    def __init__(self, design: Design, truth: csr_matrix, *, multilabel: bool, prior: Prior = Prior()) -> None:
        """`truth` has a row for each document, but may leave off the last if they are not trained on."""
        truth = truth.astype(bool)
        truth.resize(len(design.trained), truth.shape[1])
        self.design, self._truth = design, truth.tocsc()
        trim = truth.shape[1] > WORTH_A_COPY and not design.trained.any(axis=1).all()
        self._fitted = design.trimmed() if trim else design
        self._multilabel = multilabel
        self._solve = partial(nb_solver.solve, self._fitted, multilabel=multilabel, prior=prior)
        self.outputs = [
            Outputs.of(truth[rows].getnnz(axis=0), int(rows.sum()), multilabel=multilabel, informative=bool(features))
            for rows, features in zip(design.trained.T, design.features, strict=True)
        ]

    def lots(self, progress: Progress = silent) -> Iterator[Lot]:
        classes = join([outputs.fitted for outputs in self.outputs])
        parts = np.repeat(np.arange(len(self.outputs)), [len(outputs.fitted) for outputs in self.outputs])

        def fit(some: Ints) -> Lot:
            members = self._truth[:, classes[some]].toarray(order="C") & self.design.trained.take(parts[some], axis=1)
            solution = self._solve(parts[some], members)
            if self._fitted is not self.design:
                solution.outputs[:] = self.design.outputs(parts[some], solution.weights) + solution.intercepts
            return Lot(parts[some], classes[some], members, solution)

        lots = nb_solver.at_once(len(parts))
        found = in_threads(fit, lots, nb_solver.side_by_side(self._fitted))
        with closing(found):
            for done in range(len(lots)):
                progress(done / len(lots), "Training")
                yield next(found)

    def scores(self, part: int, found: Floats) -> Floats:
        """Turn what a part's fitted outputs gave for some documents into a score for each class."""
        outputs = self.outputs[part]
        found = beside_best(found) if self._multilabel and found.size else found
        return by_class(found, outputs.learnt, outputs.constant)

    def telling(self, lot: Lot) -> list[Floats]:
        """By block: the weights of the features that a class has more than its share of, and the negative weights of
        those that it has less of. The others are zero."""
        trained, rows = self.design.trained.take(lot.parts, axis=1), self.design.scale.take(lot.parts, axis=1)
        share = (lot.members.sum(axis=0) / trained.sum(axis=0)).astype(np.float32)
        excess = (lot.members - share) * rows * trained

        def kept(number: int) -> Floats:
            weights = lot.solution.weights[number]
            return weights * (product(self._fitted.blocks[number].transposed, excess) * weights > 0)

        return list(in_threads(kept, range(len(self.design.blocks))))
