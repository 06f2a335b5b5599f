"""The structure of pages as arrays, so that regions are found and matched without parsing the pages again."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dechaff.text.tokens import TokenSpans
from dechaff.util.arrays import Ints, join


@dataclass(frozen=True)
class Layout:
    """A node is an element or a line. Those of a document stand together, in page order, the outer first."""

    names: list[str]
    sizes: Ints
    """By document: how many nodes it has. 0, if it is no page."""
    codes: Ints
    """By node, like the rest: an index into `names`."""
    ups: Ints
    """How many nodes back its parent stands; 0 for the root."""
    starts: Ints
    stops: Ints
    """Its tokens, counted from the document's first."""
    weights: Ints
    """For an element that holds prose, and its lines from the first of prose to the last, links aside: the page's
    tokens of prose in elements with that same path from the root. Else 0."""


def layout_of(sources: Sequence[str | None], located: TokenSpans) -> Layout:
    """Describe documents whose HTML is `sources` (None for one that is no page) and whose tokens are `located`."""
    sizes = np.zeros(len(sources), np.int32)
    numbers: dict[str, int] = {}
    pages = [np.zeros((5, 0), np.int32)]
    if any(sources):
        from dechaff.detect.regions.outline import outline_of

        for at, source in enumerate(sources):
            if source:
                own = slice(*located.bounds[at : at + 2])
                page = outline_of(source, located.starts[own], located.ends[own])
                sizes[at] = len(page.names)
                codes = [numbers.setdefault(name, len(numbers)) for name in page.names]
                ups = [node - max(parent, 0) for node, parent in enumerate(page.parents)]
                pages.append(np.array([codes, ups, page.starts, page.stops, page.weights], np.int32))
    return Layout(list(numbers), sizes, *np.concatenate(pages, axis=1))


def join_layouts(parts: Sequence[Layout]) -> Layout:
    numbers: dict[str, int] = {}
    codes = [
        np.array([numbers.setdefault(name, len(numbers)) for name in part.names], np.int32)[part.codes]
        for part in parts
    ]
    sizes, *rest = (
        join([getattr(part, key) for part in parts]) for key in ("sizes", "ups", "starts", "stops", "weights")
    )
    return Layout(list(numbers), sizes, join(codes), *rest)
