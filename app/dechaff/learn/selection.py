"""Feature selection for the models that do badly, or slowly, with every word."""

import numpy as np
from scipy.sparse import csr_matrix

from dechaff.learn.vectors import Matrix
from dechaff.text.tokenized import Bools, Ints


def telling_features(vectors: Matrix, truth: Bools, count: int) -> Ints:
    """Return, in order, the `count` columns whose χ² with the classes, weighted by their sizes, is highest.

    χ² is taken as the squared correlation, which for 0/1 columns it is in proportion to, and which suits any others.
    """
    if vectors.shape[1] <= count:
        return np.arange(vectors.shape[1])
    vectors = csr_matrix(vectors, dtype=np.float64)
    mean = np.asarray(vectors.mean(axis=0)).ravel()
    variance = np.asarray(vectors.power(2).mean(axis=0)).ravel() - mean**2
    merit = np.zeros(vectors.shape[1])
    for members in truth.T:
        share = members.mean()
        covariance = np.asarray(vectors[members].sum(axis=0)).ravel() / len(members) - share * mean
        merit += covariance**2 / (1 - share)
    return np.sort(np.argsort(-merit / variance.clip(1e-12), kind="stable")[:count])
