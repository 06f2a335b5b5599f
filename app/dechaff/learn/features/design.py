"""The default model's vectors for several training parts at once, with no copy of the counts for each.

Every part's tf-idf vectors are the same matrix of 1 + log count, with its columns and its rows scaled.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import iadd
from typing import Any

import numpy as np
from scipy.sparse import csc_matrix, csr_matrix, hstack

from dechaff.learn.features.counting import BLOCK_TOKENS, CLOSING, MOST_BLOCKS, OPENING, Counter, detail_in
from dechaff.learn.features.selection import MIN_DOCUMENTS, idle_details
from dechaff.learn.features.vectors import Matrix, product, with_values
from dechaff.learn.features.weighting import idf, least_holders, sublinear
from dechaff.text.tokens import Tokenized
from dechaff.util.arrays import Bools, Floats, Ints, batches, join, offsets, packed_order
from dechaff.util.threads import in_threads

WORTH_A_COPY = 32
"""With more classes than this, a part is multiplied so often that its matrix should hold nothing idle."""


class FloorError(Exception):
    """A training part has so few common features that it takes rare ones too."""


class Columns:
    """1 + log count, in blocks of columns, each with its commonest first: SciPy multiplies fastest so, and a fit's
    features are then about the first so many. Those that fewer than `floor` documents hold are left out."""

    def __init__(self, text: Tokenized, floor: int = 1) -> None:
        counter = Counter(text, pairs=True, ends=True)
        self.floor = floor
        self.words = [*text.words, OPENING, CLOSING]

        def count(words: tuple[int, int]) -> tuple[Ints, csc_matrix, Ints]:
            codes, counts = counter.count(words)
            holders = np.diff(counts.indptr)
            kept = np.flatnonzero(holders >= floor)
            kept = kept[packed_order(-holders[kept])]
            codes, counts = codes[kept], counts[:, kept]
            details = np.flatnonzero(detail_in(codes, counter.is_detail) >= 0)
            sublinear(counts.data)
            return codes, counts, details

        self.codes, self.blocks, self._details = zip(*in_threads(count, counter.ranges()), strict=True)
        """By block. The codes are those of `counting`."""
        common = [
            own[np.diff(block.indptr)[own] >= MIN_DOCUMENTS]
            for block, own in zip(self.blocks, self._details, strict=True)
        ]
        self._firsts = offsets(np.array(list(map(len, common))))
        self._held = hstack([block[:, own] > 0 for block, own in zip(self.blocks, common, strict=True)], "csc").tocsr()
        codes = join([codes[own] for codes, own in zip(self.codes, common, strict=True)])
        order = np.argsort(codes)
        self._singles = order[codes[order].searchsorted(detail_in(codes, counter.is_detail) - counter.kinds)]

    @property
    def nbytes(self) -> int:
        return sum(block.data.nbytes + block.indices.nbytes + 12 * block.shape[1] for block in self.blocks)

    def design(self, truth: csr_matrix, trainings: Sequence[Ints]) -> "Design":
        """Choose and weigh features for each training part, by its rows alone, as a `Basis` would.

        Invariant: the result does not depend on the `floor`. If it might, this raises `FloorError`.
        """
        trained = _marked(trainings, self.blocks[0].shape[0])
        marks, sizes, count = trained.astype(np.float32), trained.sum(axis=0), trained.shape[1]
        telling = np.ones((len(self._singles), count), np.float32)
        for part, rows in enumerate(trainings):
            telling[idle_details(self._held, self._singles, truth[rows], rows), part] = 0

        def tally(number: int) -> tuple[Floats, Ints]:
            holders, details = product(with_values(self.blocks[number], 1).T, marks), self._details[number]
            common = telling[slice(*self._firsts[number : number + 2])]
            holders[details[: len(common)]] *= common
            holders[details[len(common) :]] = 0
            return holders, np.bincount((holders.astype(np.int64) * count + np.arange(count)).ravel())

        held, histogram = [], np.zeros((len(marks) + 3) * count, np.int64)
        for holders, own in in_threads(tally, range(len(self.blocks))):
            held.append(holders)
            histogram[: len(own)] += own
        least = np.array([least_holders(own, truth.shape[1]) for own in histogram.reshape(-1, count).T], np.float32)

        if least.min() < self.floor:
            raise FloorError

        def weighed(number: int) -> tuple[Block, Floats]:
            chosen = held[number] >= least
            wanted = np.flatnonzero(chosen.any(axis=1))
            columns, values = _covering(self.blocks[number], wanted, exactly=truth.shape[1] > WORTH_A_COPY)
            holders = held[number][columns] * chosen[columns]
            block = Block(
                values, holders, idf(holders, sizes.astype(np.float32)) * chosen[columns], self.codes[number][columns]
            )
            return block, product(block.squares(), np.square(block.scale))

        blocks, squares = [], np.zeros_like(marks)
        for block, more in in_threads(weighed, range(len(self.blocks))):
            blocks.append(block)
            squares += more
        return Design(blocks, trained, 1 / np.sqrt(np.where(squares, squares, 1)), self.words)


def _marked(trainings: Sequence[Ints], documents: int) -> Bools:
    trained = np.zeros((documents, len(trainings)), bool)
    for part, rows in enumerate(trainings):
        trained[rows, part] = True
    return trained


def _covering(counts: csc_matrix, wanted: Ints, *, exactly: bool) -> tuple[Any, csc_matrix]:
    """Return some columns that hold the wanted ones: all up to the last, which needs no copy, if few are idle."""
    if exactly or not len(wanted) or 2 * len(wanted) <= wanted[-1]:
        return wanted, counts[:, wanted]
    width = wanted[-1] + 1
    cells = slice(counts.indptr[width])
    arrays = counts.data[cells], counts.indices[cells], counts.indptr[: width + 1]
    return slice(width), csc_matrix(arrays, shape=(counts.shape[0], width))


@dataclass(frozen=True)
class Block:
    values: csc_matrix
    """Shape (n_documents, n_columns)."""
    holders: Floats
    """How many training documents hold each, shape (n_columns, n_parts). 0 where it is no feature of that part."""
    scale: Floats
    """In the same shape: 0 there too, and else 1 or more."""
    codes: Ints

    @cached_property
    def transposed(self) -> csr_matrix:
        return self.values.T

    def squares(self) -> csc_matrix:
        return with_values(self.values, np.square(self.values.data))


@dataclass(frozen=True)
class Design:
    """In part `p`, document `d` has `scale[d, p] * block.values[d, c] * block.scale[c, p]` in a block's column `c`."""

    blocks: Sequence[Block]
    trained: Bools
    """Shape (n_documents, n_parts)."""
    scale: Floats
    """In the same shape."""
    words: Sequence[str] = ()
    """For spelling the blocks' codes."""

    @classmethod
    def of(cls, vectors: Matrix, trainings: Sequence[Ints]) -> "Design":
        """Take vectors as they are. The blocks have their columns in order."""
        values, trained = csc_matrix(vectors, dtype=np.float32), _marked(trainings, vectors.shape[0])
        marks, blocks = trained.astype(np.float32), []
        size = max(BLOCK_TOKENS, 8 * len(marks), values.nnz // MOST_BLOCKS)
        for first, last in list(batches(values.indptr, size)) or [(0, 0)]:
            own = values[:, first:last]
            holders = product(with_values(own, 1).T, marks)
            blocks.append(Block(own, holders, np.sign(holders), np.arange(first, last)))
        return cls(blocks, trained, np.ones_like(marks))

    def trimmed(self) -> "Design":
        """Return the same, with no values for the documents that no part trains on."""
        wanted, blocks = np.asarray(self.trained.any(axis=1)), []
        for block in self.blocks:
            values = block.values.copy()
            values.data *= wanted[values.indices]
            values.eliminate_zeros()
            blocks.append(replace(block, values=values))
        return replace(self, blocks=blocks)

    def outputs(self, parts: Ints, weights: Sequence[Floats]) -> Floats:
        """Multiply each part's vectors by its column of the weights, which are by block."""
        scaled = [
            (block.values, own * block.scale.take(parts, axis=1))
            for block, own in zip(self.blocks, weights, strict=True)
        ]
        return reduce(iadd, in_threads(lambda pair: product(*pair), scaled)) * self.scale.take(parts, axis=1)

    @cached_property
    def features(self) -> Ints:
        """How many each part has."""
        return np.sum([np.count_nonzero(block.holders, axis=0) for block in self.blocks], axis=0)

    @cached_property
    def codes(self) -> Ints:
        return join([block.codes for block in self.blocks])

    @cached_property
    def energies(self) -> list[Floats]:
        """By block: the mean square of each feature over each part's training documents."""
        weights = np.square(self.scale) * self.trained / self.trained.sum(axis=0, dtype=np.float32).clip(1)
        return list(in_threads(lambda block: product(block.squares().T, weights) * np.square(block.scale), self.blocks))
