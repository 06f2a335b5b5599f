"""Clean text corpora by reviewing what repeats in them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dechaff.cleaning.cleaner import Cleaner
    from dechaff.cleaning.queue.find_repeats import find_repeats
    from dechaff.detect.overlap.search import overlap
    from dechaff.model.model import Model


__all__ = ["Cleaner", "Model", "find_repeats", "overlap"]

# Loaded on first use: every command imports this package, and few need scikit-learn.
_HOMES = {
    "Cleaner": "dechaff.cleaning.cleaner",
    "Model": "dechaff.model.model",
    "find_repeats": "dechaff.cleaning.queue.find_repeats",
    "overlap": "dechaff.detect.overlap.search",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'dechaff' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
