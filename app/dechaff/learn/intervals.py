"""The 95% interval of a share. Every figure that is measured on documents is one."""

import math

import numpy as np
from scipy.special import betaincinv

from dechaff.text.tokenized import Floats, Ints

TAIL = 0.025


def rounded_outward(low: float, high: float, digits: int = 3) -> tuple[float, float]:
    """Round to the digits that are shown, so that a narrow interval cannot read as a point."""
    scale = 10**digits
    return math.floor(round(low * scale, 6)) / scale, math.ceil(round(high * scale, 6)) / scale


def count_interval(counts: Floats, total: int) -> tuple[Floats, Floats]:
    """Return Clopper and Pearson's exact bounds for each count out of `total` independent documents."""
    low, rest = (np.where(some > 0, betaincinv(some, total - some + 1, TAIL), 0) for some in (counts, total - counts))
    return low, 1 - rest


def share_interval(parts: Floats, wholes: Floats, units: Ints, inflation: float = 1) -> tuple[float, float]:
    """Return the interval of `parts.sum() / wholes.sum()`. The arrays have an entry for each document.

    Documents with the same number in `units` were sampled together. `inflation` multiplies the variance.
    Where each is its own unit, and right or wrong as a whole, this is `count_interval`.
    Invariant: it holds the share, and is never a point.
    """
    if not wholes.any():
        return 0.0, 1.0
    right, sizes = (np.bincount(units, side).astype(float) for side in (parts, wholes))
    # Heavy units are what a sample most easily lacks: the heaviest document, or the unit of an average one.
    unseen = max(wholes.max(), np.square(sizes).sum() / sizes.sum())

    def lower_bound(counts: Floats) -> float:
        """Imagine one more unit that counts nothing, and fit a beta distribution to the share and its variance."""
        total = sizes.sum() + unseen
        if (share := counts.sum() / total) < 1e-12:
            return 0.0
        variance = inflation * (np.square(counts - share * sizes).sum() + (share * unseen) ** 2) / total**2
        effective_size = share * (1 - share) / variance
        return float(betaincinv(share * effective_size, (1 - share) * effective_size, TAIL))

    return lower_bound(right), 1 - lower_bound(sizes - right)
