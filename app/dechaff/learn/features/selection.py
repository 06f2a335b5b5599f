"""Which details are features. Most numbers tell nothing, and a saved model should name no rare one."""

import numpy as np
from scipy.sparse import csr_matrix

from dechaff.cleaning.queue.leaks import BEYOND_CHANCE, g_statistic
from dechaff.learn.features.counts import Features
from dechaff.util.arrays import Bools, Ints, join

MIN_DOCUMENTS = 5


def idle_details(features: Features, rows: Ints, Y: Bools) -> Ints:
    """Return the columns of details that are rare, or tied to no class, in the training `rows` with labels `Y`."""
    if features.details is None or not len(Y):
        return join([])
    columns, singles = features.details
    held = features.by_detail[rows].sign()
    frequency, inside = held.getnnz(axis=0), (csr_matrix(Y.T, dtype=np.float32) @ held).tocoo()
    evidence = g_statistic(frequency[inside.col], inside.data / frequency[inside.col], Y.mean(axis=0)[inside.row])
    telling = inside.col[(evidence >= BEYOND_CHANCE) & (frequency[inside.col] >= MIN_DOCUMENTS)]
    return np.setdiff1d(columns, [columns[telling], singles[telling]])
