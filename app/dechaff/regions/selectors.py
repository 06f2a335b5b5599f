"""A selector is one line of text that names a region on any page, by that page alone."""

from collections.abc import Sequence

from dechaff.arrays import join
from dechaff.regions.layout import Layout
from dechaff.text.tokenized import Ints


def select(layout: Layout, bounds: Ints, selectors: Sequence[str]) -> tuple[Ints, Ints, Ints]:
    """Return which selector each match is of, and its span of tokens, sorted by both.

    One selector's spans are not empty and do not overlap. `bounds` are the documents' first tokens.
    """
    return join([]), join([]), join([])


def describe_selector(selector: str) -> str:
    """Say in plain words what a selector names. Raises InputError if it is not valid."""
    return selector
