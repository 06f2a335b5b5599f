"""Whether pairs of texts are near copies, judged on their real words, many pairs at a time."""

from dataclasses import dataclass

import numpy as np

from dechaff.arrays import BLOCK, batches, offsets, ranges
from dechaff.copies.words import MOST_OUTSIDE, RUN, Words, outside, runs_found, share_of
from dechaff.text.tokenized import Bools, Ints

_PASSAGE_WORDS = 4
_PASSAGE_SHARE = 0.02
"""New words that stand together are a passage of a text's own, and no edit, from this many and this share of it."""
_NUMBER_SHARE = 0.25
"""Two texts are one template if other numbers make up this share of their new words."""


@dataclass(frozen=True)
class Verdicts:
    near: Bools
    heads: Ints
    tails: Ints
    """How many words the two have in common at their start, and at their end."""
    one_place: Bools
    """Whether all differences stand together, as where each has its own line above one footer."""


def judge(words: Words, texts: Ints, others: Ints) -> Verdicts:
    """Compare `texts[i]` with `others[i]`. It makes no difference which is which."""
    near, one_place = np.zeros((2, len(texts)), bool)
    heads, tails = np.zeros((2, len(texts)), np.int64)
    for first, last in batches(offsets(words.sizes[texts]), BLOCK // 2):
        pairs = np.arange(first, last)
        one, other = words.take(texts[pairs]), words.take(others[pairs])
        close = _close(one, outside(one, other))
        pairs, one, other = pairs[close], words.take(texts[pairs[close]]), words.take(others[pairs[close]])
        if len(pairs):
            near[pairs] = _near(one, other)
            heads[pairs], tails[pairs] = _common(one, other, from_end=False), _common(one, other, from_end=True)
            longer = np.maximum(one.sizes, other.sizes)
            one_place[pairs] = longer - heads[pairs] - tails[pairs] <= MOST_OUTSIDE * longer
    return Verdicts(near, heads, tails, one_place)


def _close(texts: Words, lost: Bools) -> Bools:
    return share_of(texts, lost) <= MOST_OUTSIDE


def _near(one: Words, other: Words) -> Bools:
    lost, other_lost = outside(one, other), outside(other, one)
    new, other_new = _new(one, lost, other.only(other_lost)), _new(other, other_lost, one.only(lost))
    own_passages = _has_passage(one, lost, new) & _has_passage(other, other_lost, other_new)
    numbers = _other_numbers(one, other)
    template = (numbers > 0) & (numbers >= _NUMBER_SHARE * np.maximum(one.count(new), other.count(other_new)))
    return _close(other, other_lost) & ~own_passages & ~template


def _new(texts: Words, lost: Bools, others_lost: Words) -> Bools:
    """Mark the lost words, less those that only stand between two edits, which the other text has lost too."""
    new = lost.copy()
    new[lost] = ~runs_found(texts.only(lost), others_lost, 1)
    return new


def _has_passage(texts: Words, lost: Bools, new: Bools) -> Bools:
    """Whether most of a text's new words stand in passages, and not scattered."""
    opens = ~lost
    opens[texts.bounds[:-1]] = True
    stretches = np.cumsum(opens)[new]
    together = np.zeros(len(new), bool)
    together[new] = np.bincount(stretches)[stretches] >= _PASSAGE_WORDS
    in_passages = texts.count(together)
    return (in_passages >= _PASSAGE_SHARE * texts.sizes) & (2 * in_passages > texts.count(new))


def _other_numbers(one: Words, other: Words) -> Ints:
    """Count the places where both texts have a number between the same words, but not the same number."""

    def padded(texts: Words) -> Words:
        values = np.insert(texts.values, np.repeat(texts.bounds, 2)[1:-1], 0)
        return Words(values, offsets(texts.sizes + 2))

    def blanked(texts: Words) -> Words:
        return Words(np.where(texts.values & 1, np.uint32(1), texts.values), texts.bounds)

    def around_numbers(texts: Words) -> Words:
        """Each number with the word before and after it."""
        numbers = np.flatnonzero(texts.values & 1)
        return Words(
            texts.values[ranges(numbers - 1, np.full(len(numbers), RUN))], RUN * numbers.searchsorted(texts.bounds)
        )

    def unmatched(texts: Words, others: Words) -> Words:
        return texts.only(np.repeat(~runs_found(texts, others, RUN)[::RUN], RUN))

    one, other = around_numbers(padded(one)), around_numbers(padded(other))
    one, other = blanked(unmatched(one, other)), blanked(unmatched(other, one))
    return (one.sizes - unmatched(one, other).sizes) // RUN


def _common(one: Words, other: Words, *, from_end: bool) -> Ints:
    shorter = np.minimum(one.sizes, other.sizes)
    steps, laid = ranges(np.zeros(len(one), np.int64), shorter), offsets(shorter)

    def read(texts: Words) -> Ints:
        at = np.repeat(texts.bounds[1:] - 1, shorter) - steps if from_end else ranges(texts.bounds[:-1], shorter)
        return texts.values.take(at).view(np.int32)

    differing = np.append(np.flatnonzero(read(one) != read(other)), laid[-1])
    return np.minimum(differing[differing.searchsorted(laid[:-1])] - laid[:-1], shorter)
