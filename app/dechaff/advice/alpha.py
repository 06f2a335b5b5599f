"""Krippendorff's alpha for nominal values."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence


def _unlike_pairs(values: Counter[Hashable]) -> int:
    return values.total() ** 2 - sum(count**2 for count in values.values())


def nominal_alpha(units: Iterable[Sequence[Hashable]]) -> float | None:
    """Each unit is the values that different people gave to one thing; a lone value counts for nothing.

    1 is full agreement and 0 is chance. None if all values are alike, since chance would then agree as well.
    """
    paired = [Counter(unit) for unit in units if len(unit) > 1]
    overall = Counter(value for unit in paired for value in unit.elements())
    if len(overall) < 2:
        return None
    observed = sum(_unlike_pairs(unit) / (unit.total() - 1) for unit in paired)
    return 1 - observed * (overall.total() - 1) / _unlike_pairs(overall)
