"""Finds the regions worth a decision."""

from dechaff.regions.layout import Layout
from dechaff.text.tokenized import Tokenized


def find_regions(layout: Layout, corpus: Tokenized, min_count: int) -> list[str]:
    """Return the regions' selectors."""
    return []
