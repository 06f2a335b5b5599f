"""Compares the real words of documents, numbers included, for `keep-one`."""

import numpy as np

from dechaff.text.hashing import Hashes, SpanHasher, code_points
from dechaff.text.standard import boundaries, fold, is_wordy

_RUN = 3
"""A word counts as inside another text if it stands in a run of this many words that the other has too."""


def real_words(text: str) -> Hashes:
    """Hash each word as written, but for case and Unicode form. Punctuation counts only where there is no word."""
    text = f" {fold(text)} "
    codes = code_points(text)
    starts, ends = boundaries(text, codes)
    if (wordy := is_wordy(codes[starts])).any():
        starts, ends = starts[wordy], ends[wordy]
    return SpanHasher(codes).spans(starts, ends)


class Keeper:
    """A text that others would be dropped in favour of."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._hasher = SpanHasher(real_words(text))

    def contains(self, text: str) -> bool:
        if text == self._text:
            return True
        words = real_words(text)
        return not len(words) or SpanHasher(words).windows(len(words))[0] in self._hasher.windows(len(words))

    def share_outside(self, text: str) -> float:
        """Return the share of the text's words that would be lost with it."""
        if text == self._text or not len(words := real_words(text)):
            return 0.0
        run = min(_RUN, len(words))
        shared = np.isin(SpanHasher(words).windows(run), self._hasher.windows(run))
        return np.count_nonzero(np.convolve(shared, np.ones(run)) == 0) / len(words)
