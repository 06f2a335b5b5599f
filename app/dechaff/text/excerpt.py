"""Some documents of a corpus as a small corpus of their own, on which work costs no more than they do."""

import numpy as np

from dechaff.text.tokens import TokenSpans
from dechaff.util.arrays import Ints, locate, offsets, ranges


def excerpt(text: TokenSpans, documents: Ints, sizes: Ints | None = None) -> TokenSpans:
    """Take documents of `text.by_field`, whole or only their first `sizes` tokens. It has only the words they use."""
    bounds = text.by_field.bounds
    firsts = bounds[documents].astype(np.int32)
    sizes = bounds[documents + 1] - firsts if sizes is None else sizes
    at, laid = ranges(firsts, sizes), offsets(sizes)

    def among(positions: Ints) -> tuple[Ints, Ints]:
        """Return the indices of those positions that are taken, and where they then stand."""
        starts = locate(positions, firsts)
        counts = locate(positions, firsts + sizes) - starts
        taken = ranges(starts, counts)
        return taken, positions[taken] + np.repeat((laid[:-1] - firsts).astype(np.int32), counts)

    (taken, lines), tokens = among(text.lines), text.tokens[at]
    used = np.bincount(tokens) > 0
    return TokenSpans(
        [text.words[word] for word in np.flatnonzero(used).tolist()],
        (np.cumsum(used, dtype=np.int32) - 1)[tokens],
        laid,
        text.starts[at],
        text.ends[at],
        lines,
        text.breaks[taken],
        among(text.skipped)[1],
    )


def first_field(text: TokenSpans, document: int) -> int:
    """Return where a document begins among those of `text.by_field`."""
    return int(text.fields.firsts[document]) if text.fields else document
