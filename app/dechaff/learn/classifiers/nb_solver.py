"""The default model: a linear SVM whose penalty spares the features that naive Bayes finds telling.

Wang and Manning (2012) scale features by their log-count ratio before an SVM. That excels on sentiment, and plain
tf-idf on topics with rare classes. Here the two are one kernel, their sum, so one fit serves both.

SciPy multiplies a matrix by many vectors at a fifth of the cost of each alone. So many outputs are fitted at once, each
one class in one training part, and every array here has a column for each.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from operator import iadd

import numpy as np

from dechaff.learn.features.design import Block, Design
from dechaff.learn.features.vectors import product, with_values
from dechaff.learn.features.weighting import idf
from dechaff.util.arrays import Bools, Floats, Ints
from dechaff.util.threads import in_threads

PLAIN = 0.4
"""Tf-idf's share of the kernel. The rest is naive Bayes's."""
SMOOTHING = 10.0
"""Imagined documents for each feature, spread over the classes by their sizes."""
KEYWORD = 1000.0
"""More prior variance for a feature that a class's members hold and no others: its name, often."""
RIDGE, BEYOND = 0.6, 0.05
"""The penalty, and how much a document counts once it is beyond the margin: 0 is an SVM, and 1 least squares."""
MULTILABEL_RIDGE, MULTILABEL_BEYOND = 0.3, 0.0
"""Labels that are judged one by one need a closer fit than classes that are only compared."""
BALANCE = 0.3
"""A class's members weigh its odds to this power: 0 is as they come, and 1 fully balanced."""
TOLERANCE, PATIENCE = 0.004, 2
"""A class is fitted when that many steps in a row each change its loss by less than this share."""
MANY_DOCUMENTS, NEAR_PERFECT = 50_000, 0.15
"""Above that many, a loss counts as at least this share of the first: perfecting an easy class would take minutes."""
MAX_STEPS, LINE_STEPS = 200, 3
_DAMPING = 0.1
_JOINED = 32
_ROOM = 600_000_000
OUTPUTS_AT_ONCE = 32


@dataclass(frozen=True)
class Solution:
    weights: list[Floats]
    """By block, shape (n_columns, n_outputs)."""
    intercepts: Floats
    outputs: Floats
    """Of every document, trained on or not, shape (n_documents, n_outputs)."""


@dataclass(frozen=True)
class Prior:
    """What a fit believes before it sees the documents."""

    strictness: float = 1.0
    """Multiplies the penalty."""
    smoothing: float = SMOOTHING


def at_once(count: int) -> list[Ints]:
    """Part so many outputs into lots of about the same size. SciPy multiplies four vectors sooner than three."""
    fours = np.arange(0, count, 4)
    firsts = [some[0] for some in np.array_split(fours, -(-count // OUTPUTS_AT_ONCE))] if count else []
    return [np.arange(first, last) for first, last in pairwise([*firsts, count])]


def side_by_side(design: Design) -> int:
    """Say how many lots may be solved at a time. Cores that share one lot often wait for each other."""
    floats = 7 * len(design.codes) + 12 * len(design.trained)
    return _ROOM // (4 * OUTPUTS_AT_ONCE * floats)


def solve(design: Design, parts: Ints, Y: Bools, *, multilabel: bool, prior: Prior) -> Solution:
    """Fit column `n` of `Y` to training part `parts[n]`, which holds all its members, and some others.

    It minimises the squared hinge loss by conjugate gradients (Polak and Ribière), with Newton's method along each.
    The steps are scaled feature by feature, which keeps their number about the same for a thousand documents and for a
    million.
    """
    ridge, beyond = (MULTILABEL_RIDGE, MULTILABEL_BEYOND) if multilabel else (RIDGE, BEYOND)
    trained = design.trained.take(parts, axis=1)
    sizes, members = (marks.sum(axis=0, dtype=np.float32) for marks in (trained, Y))
    fit = _Documents(Y, trained, design.scale.take(parts, axis=1), sizes, members, beyond)
    blocks = [_Features(*own, parts) for own in zip(design.blocks, design.energies, strict=True)]

    def each(step: Callable[..., Sequence[Floats]], *arguments: object) -> Sequence[Floats]:
        """Take a step in every block, and add up what they give."""
        found = in_threads(lambda block: step(block, *arguments), blocks)
        return reduce(lambda totals, more: list(map(iadd, totals, more)), found)

    inside, overall = each(_Features.count, Y.astype(np.float32))
    (energy,) = each(_Features.compare, (inside / overall).clip(1e-9, 1 - 1e-9), sizes, members, prior.smoothing)
    damping = _DAMPING * fit.importance * np.square(fit.scale)
    each(_Features.penalise, (1 - PLAIN) / energy.clip(1e-12), prior.strictness * ridge, damping)

    intercepts, outputs = np.empty(len(parts), np.float32), np.empty(Y.shape, np.float32)
    for left in reversed(range(MAX_STEPS)):
        size, overlap = each(_Features.descend, fit.step, fit.counted * fit.errors * fit.scale)
        fit.move(*each(_Features.aim, fit.momentum(size, overlap)))
        # Fitted outputs stand still, and are taken out once that halves the work.
        done = (fit.calm >= PATIENCE) | (not left)
        if 2 * done.sum() >= len(done):
            each(_Features.finish, fit.step, done, fit.numbers[done])
            intercepts[fit.numbers[done]] = fit.intercepts[done]
            outputs[:, fit.numbers[done]] = (fit.targets - fit.errors)[:, done]
            if done.all():
                break
            fit.keep(~done)
    offsets = multilabel * _rare_label_offset(members)
    return Solution([block.finished for block in blocks], intercepts + offsets, outputs + offsets)


def _rare_label_offset(members: Floats) -> Floats:
    """How far below the boundary a label is given. The ridge shrinks a rare label's scores most."""
    return 0.05 + 0.4 / (1 + members / 20)


def _dot(first: Floats, second: Floats) -> Floats:
    """By column. NumPy runs along rows, and twice as fast or more if several short ones are taken as one."""
    whole, width = len(first) - len(first) % _JOINED, _JOINED * first.shape[1]
    joined = np.einsum("ij,ij->j", first[:whole].reshape(-1, width), second[:whole].reshape(-1, width))
    return joined.reshape(_JOINED, -1).sum(axis=0) + np.einsum("ij,ij->j", first[whole:], second[whole:])


class _Documents:
    """Their side of a fit. One that is not trained on has no importance, but its errors are kept up all the same."""

    def __init__(self, Y: Bools, trained: Bools, scale: Floats, sizes: Floats, members: Floats, beyond: float) -> None:
        self.scale, self._beyond = scale, np.float32(beyond)
        weight = ((sizes - members) / members) ** BALANCE
        total = weight * members + (sizes - members)
        self.importance = np.where(Y, weight, np.float32(1)) * trained * (sizes / total)
        self.targets = np.where(Y, np.float32(1), np.float32(-1))
        self.intercepts = 2 * weight * members / total - 1
        self.errors = self.targets - self.intercepts
        self._count()
        self._loss = _dot(self.counted * self.errors, self.errors)
        self._least_loss = NEAR_PERFECT * self._loss * (sizes > MANY_DOCUMENTS)
        self.step, self._penalty, self._size = np.zeros_like(sizes), np.zeros_like(sizes), np.ones_like(sizes)
        self.numbers, self.calm = np.arange(len(sizes)), np.zeros(len(sizes), int)

    def _count(self) -> None:
        self.counted = np.maximum(self.targets * self.errors > 0, self._beyond) * self.importance

    def momentum(self, size: Floats, overlap: Floats) -> Floats:
        last, self._size = self._size, size
        return (self.calm < PATIENCE) * (size - overlap).clip(0) / last.clip(1e-30)

    def move(self, outputs: Floats, slope: Floats, bend: Floats) -> None:
        """Find how far to go in a direction, which changes the `outputs`, and the penalty by its `slope` and `bend`."""
        outputs *= self.scale
        going, self.step = self.calm < PATIENCE, np.zeros_like(slope)
        for _ in range(LINE_STEPS):  # The intercepts are free, so they move with each.
            total, weighed = np.einsum("ij->j", self.counted).clip(1e-6), self.counted * outputs
            error, output = _dot(self.counted, self.errors) / total, np.einsum("ij->j", weighed)
            more = _dot(weighed, self.errors) - output * error - slope - self.step * bend
            more *= going / (_dot(weighed, outputs) - output**2 / total + bend).clip(1e-20)
            shift = going * (error - more * output / total)
            self.step += more
            self.intercepts += shift
            self.errors -= more * outputs + shift
            self._count()
        self._penalty += self.step * (2 * slope + self.step * bend)
        last, self._loss = self._loss, _dot(self.counted * self.errors, self.errors) + self._penalty
        moved = np.abs(last - self._loss) > TOLERANCE * np.maximum(self._loss, self._least_loss)
        self.calm = np.where(moved, 0, self.calm + 1)

    def keep(self, outputs: Bools) -> None:
        vars(self).update({name: own.compress(outputs, axis=-1) for name, own in vars(self).items() if own.ndim})


class _Features:
    """One block's side of a fit, in the order of its methods. Arrays have shape (n_columns, n_outputs).

    Until they are `finished`, weights apply to the block's values as they are: its scales are folded into the penalty.
    """

    def __init__(self, block: Block, energy: Floats, parts: Ints) -> None:
        self._block, self._energy = block, energy
        self._parts = parts if np.ptp(parts) else parts[:1]  # One broadcasts.

    def count(self, members: Floats) -> Sequence[Floats]:
        holders = self._block.holders.take(self._parts, axis=1)
        self._inside = np.minimum(product(with_values(self._block.transposed, 1), members), holders)
        return [np.einsum("ij->j", counts, dtype=np.float64) for counts in (self._inside, holders)]

    def compare(self, share: Floats, sizes: Floats, members: Floats, smoothing: float) -> Sequence[Floats]:
        """Square the log-count ratios, and return the mean of the kernel's diagonal under them.

        A feature is a keyword by its squared correlation with being in the class, less where either is rare.
        """
        inside, holders = vars(self).pop("_inside"), self._block.holders.take(self._parts, axis=1)
        documents = sizes[: len(self._parts)]
        ratios = inside / share.astype(np.float32) + smoothing
        ratios /= (holders - inside) / (1 - share).astype(np.float32) + smoothing
        np.square(np.log(ratios, out=ratios), out=ratios)
        ratios /= idf(holders, documents)  # The ratio already favours rare features, as idf did.
        inside -= holders * (members / sizes)
        ties = np.square(inside, out=inside)
        ties /= (holders + 1) * (1 - holders / (documents + 1))
        ties /= (members + 1) * (1 - members / sizes)
        np.maximum(ties, 1e-6, out=ties)  # The cube of less adds nothing, and underflows slowly.
        ties *= np.square(ties)
        self._variances = ratios, ties
        return [np.einsum("ij,ij->j", self._energy.take(self._parts, axis=1), ratios)]

    def penalise(self, factor: Floats, ridge: float, damping: Floats) -> Sequence[Floats]:
        """`factor` makes that mean its share of 1."""
        (variance, ties), scale = vars(self).pop("_variances"), self._block.scale.take(self._parts, axis=1)
        variance *= factor
        variance += PLAIN
        ties *= KEYWORD
        variance += ties
        variance *= np.square(np.maximum(scale, 1))
        self._penalty = np.divide(ridge, variance, out=variance)
        self._pace = product(self._block.squares().T, damping)
        self._pace += self._penalty
        np.divide(scale > 0, self._pace, out=self._pace)
        self._weights, self._direction, self._down = (np.zeros(variance.shape, np.float32) for _ in range(3))
        self.finished = self._weights
        return []

    def descend(self, step: Floats, errors: Floats) -> Sequence[Floats]:
        """Take the last step, and find the way down from there. Returns its product with itself, and with the last."""
        descent = product(self._block.transposed, errors)
        self._weights += (spare := self._direction * step)
        descent -= np.multiply(self._penalty, self._weights, out=spare)
        overlap = _dot(descent, self._down)
        return [_dot(descent, np.multiply(descent, self._pace, out=self._down)), overlap]

    def aim(self, momentum: Floats) -> Sequence[Floats]:
        """Return what `_Documents.move` takes."""
        self._direction *= momentum
        self._direction += self._down
        pull = self._penalty * self._direction
        return [product(self._block.values, self._direction), _dot(pull, self._weights), _dot(pull, self._direction)]

    def finish(self, step: Floats, done: Bools, numbers: Ints) -> Sequence[Floats]:
        """Take out the outputs that are `done`, and which had these `numbers` at the start."""
        weights = (self._weights + self._direction * step).compress(done, axis=1)
        parts = self._parts[numbers] if len(self._parts) > 1 else self._parts
        weights /= np.maximum(self._block.scale.take(parts, axis=1), 1)
        for name in ("_penalty", "_pace", "_weights", "_direction", "_down"):
            vars(self)[name] = vars(self)[name].compress(~done, axis=1)
        self.finished[:, numbers] = weights
        return []
