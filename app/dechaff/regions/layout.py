"""The structure of pages as arrays, so that regions are found and matched without parsing the pages again."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dechaff.arrays import join
from dechaff.text.tokenized import Ints
from dechaff.text.tokens import Located


@dataclass(frozen=True)
class Layout:
    """Every field is an array, which the index stores under the field's name."""

    blocks: Ints


def layout_of(sources: Sequence[str | None], located: Located) -> Layout:
    """Describe documents whose HTML is `sources` (None for one that is no page) and whose tokens are `located`."""
    return Layout(np.zeros(len(sources), np.int32))


def join_layouts(parts: Sequence[Layout]) -> Layout:
    return Layout(join([part.blocks for part in parts]))
