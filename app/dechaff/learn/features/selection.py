"""Which details are features. Most numbers tell nothing, and a saved model should name no rare one."""

import numpy as np
from scipy.sparse import csr_matrix

from dechaff.cleaning.queue.leaks import BEYOND_CHANCE, g_statistic
from dechaff.util.arrays import Bools, Ints

MIN_DOCUMENTS = 5


def idle_details(held: csr_matrix, singles: Ints, Y: csr_matrix, rows: Ints) -> Bools:
    """Mark the columns of details that are rare, or tied to no class, in the training `rows` with labels `Y`.

    `held` marks the documents that hold each, and `singles` says which column holds its detail alone.
    """
    idle = np.ones(len(singles), bool)
    if len(rows) and len(singles):
        held = held[rows]
        frequency, inside = held.T @ np.ones(len(rows), np.float32), (Y.T.tocsr().astype(np.float32) @ held).tocoo()
        holders, usual = frequency[inside.col].astype(np.int64), Y.getnnz(axis=0) / len(rows)
        evidence = g_statistic(holders, inside.data / holders, usual[inside.row])
        telling = inside.col[(evidence >= BEYOND_CHANCE) & (holders >= MIN_DOCUMENTS)]
        idle[telling] = idle[singles[telling]] = False
    return idle
