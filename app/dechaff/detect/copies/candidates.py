"""Which texts are worth comparing, judged by the shingles that they share: short runs of words, found with one sort.

A round proposes at most one pair for each text, so that crowds cost linear time.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from dechaff.detect.copies.words import MAX_OUTSIDE, Words
from dechaff.text.hashing import Hashes, code_points
from dechaff.text.standard import is_wordy
from dechaff.text.tokens import Tokenized
from dechaff.util.arrays import BLOCK, Bools, Ints, batches, keyed_blocks, run_starts, span_tails

WIDTH = 4
SHORTEST_SHARE = 0.8
"""A copy is at least this long, as a share of the other."""


@dataclass(frozen=True)
class Holdings:
    """Distinct pairs of a shingle and a text that holds it, sorted by both."""

    shingles: Hashes
    texts: Ints
    holders: Ints
    """How many texts hold this shingle."""
    firsts: Ints
    """Where the pairs with this shingle start."""


class Shingles:
    """Up to `most` shingles, each with its text's number in the low bits."""

    def __init__(self, found: Iterable[tuple[Hashes, Ints]], texts: int, most: int) -> None:
        self._bits = np.uint64(texts.bit_length())
        self._low = (np.uint64(1) << self._bits) - np.uint64(1)
        # Pages that are never written cost no memory.
        entries, filled = np.empty(most, np.uint64), 0
        for shingles, owners in found:
            entries[filled : filled + len(owners)] = shingles & ~self._low | owners.astype(np.uint64)
            filled += len(owners)
        self._entries = entries[:filled]

    def renumber(self, numbers: Ints) -> None:
        """Give text `t` the number `numbers[t]`."""
        changes = (numbers ^ np.arange(len(numbers))).astype(np.uint64)
        for start in range(0, len(self._entries), BLOCK):
            block = self._entries[start : start + BLOCK]
            block ^= changes.take((block & self._low).view(np.int64))

    def holdings(self) -> Iterator[Holdings]:
        """Sort them, and give them in blocks that split no shingle's holders."""
        self._entries.sort()
        for block in keyed_blocks(self._entries, self._low):
            distinct = block[run_starts(block.view(np.int64))]
            shingles = distinct >> self._bits
            firsts = np.flatnonzero(run_starts(shingles.view(np.int64)))
            holders = np.diff(firsts, append=len(shingles))
            texts = (distinct & self._low).view(np.int64)
            yield Holdings(shingles, texts, holders.repeat(holders), firsts.repeat(holders))


_SHORT = 64
"""Under this many words a document is judged on all its shingles, and otherwise on a sample."""
_SAMPLE_BITS = 2
_LEAST_MATCHED = 0.6
_SLACK = 2
_CROWD = 5
_MOSTLY = 0.8


def wordy_words(words: list[str]) -> Bools:
    """Mark those that are no punctuation. Placeholders stand for words."""
    initials = code_points("".join([word[:1] or " " for word in words]))
    wordy = is_wordy(initials)
    for number in np.flatnonzero(initials == ord("<")).tolist():
        wordy[number] = words[number].endswith(">")
    return wordy


def _wordy_parts(corpus: Tokenized) -> Iterator[tuple[int, Words]]:
    """Give the documents in batches, without their punctuation unless they have nothing else."""
    wordy = wordy_words(corpus.words)
    for first, last in batches(corpus.bounds, BLOCK):
        tokens = corpus.tokens[corpus.bounds[first] : corpus.bounds[last]]
        part = Words(tokens.astype(np.uint32) + np.uint32(1), corpus.bounds[first : last + 1] - corpus.bounds[first])
        yield first, part.wordy(wordy.take(tokens))


def screen(corpus: Tokenized) -> tuple[Ints, Bools]:
    """Return the documents that share most shingles with others of about their length.

    Also mark, by document, those that are nearly all boilerplate: text that many hold, much longer ones among them.
    """
    count = len(corpus)
    sizes, wholes = np.zeros(count, np.int64), np.zeros(count, np.uint64)

    def shingles() -> Iterator[tuple[Hashes, Ints]]:
        for first, part in _wordy_parts(corpus):
            sizes[first : first + len(part)], wholes[first : first + len(part)] = part.sizes, part.hashes()
            hashes = part.hasher.windows(WIDTH)
            kept = np.repeat(part.sizes < _SHORT / SHORTEST_SHARE, part.sizes)
            kept[: len(hashes)] |= hashes < np.uint64(1 << 64 - _SAMPLE_BITS)
            kept[span_tails(part.bounds, WIDTH - 1)] = False
            starts = np.flatnonzero(kept)
            owners = np.repeat(np.arange(first, first + len(part)), np.diff(starts.searchsorted(part.bounds)))
            yield hashes.take(starts), owners

    found = Shingles(shingles(), count, len(corpus.tokens))
    # Numbered by length, the holders of a shingle stand next to those most like them in length.
    by_size = np.argsort(sizes, kind="stable")
    ranks, ranked_sizes = np.empty(count, np.int64), sizes[by_size]
    ranks[by_size] = np.arange(count)
    found.renumber(ranks)

    judged, matched, sampled, crowded = np.zeros((4, count), np.int64)
    for block in found.holdings():
        own = ranked_sizes.take(block.texts)
        in_sample = block.shingles >> np.uint64(64 - _SAMPLE_BITS - count.bit_length()) == 0
        counts = in_sample | (own < _SHORT)
        alike = np.zeros(len(own) + 1, bool)
        alike[1:-1] = (block.firsts[1:] == block.firsts[:-1]) & (own[:-1] >= SHORTEST_SHARE * own[1:])
        in_longer = own < SHORTEST_SHARE * own.take(block.firsts + block.holders - 1)
        np.add.at(judged, block.texts[counts], 1)
        np.add.at(matched, block.texts[counts & (alike[1:] | alike[:-1])], 1)
        np.add.at(sampled, block.texts[in_sample], 1)
        np.add.at(crowded, block.texts[in_sample & in_longer & (block.holders >= _CROWD)], 1)

    near = (matched >= np.maximum(_LEAST_MATCHED * judged - _SLACK, 1))[ranks]
    _, which, twins = np.unique(wholes, return_inverse=True, return_counts=True)
    return np.flatnonzero((near | (twins[which] > 1)) & (sizes > 0)), (crowded > _MOSTLY * sampled)[ranks]


FEWEST_WORDS = round(1 / MAX_OUTSIDE)
"""A shorter text cannot differ from a copy by even one word."""

_BINS = 8
_LEAST_AGREEING = 3
_RARE_BINS = 4
_NONE = np.iinfo(np.int64).max


class Pairing:
    """Keeps a few of each text's repeated shingles as keys. Texts with a key in common may be copies.

    The least hash in each of several bins gathers a whole family of copies. The rarest shingles find a text's copy
    among the many others that have its footer or template.
    """

    def __init__(self, words: Words) -> None:
        self._sizes, count = words.sizes, len(words)
        least, rare = np.full(_BINS * count, _NONE), np.full(_RARE_BINS * count, _NONE)
        support = np.zeros(count)
        for block in Shingles(_shingles(words), count, len(words.values)).holdings():
            repeated = block.holders > 1
            texts, holders = block.texts[repeated], block.holders[repeated]
            shingles = (block.shingles[repeated] & np.uint64((1 << 36) - 1)).view(np.int64)
            np.minimum.at(least, shingles % _BINS * count + texts, shingles)
            np.minimum.at(rare, shingles % _RARE_BINS * count + texts, holders << 36 | shingles)
            np.add.at(support, texts, np.log2(holders))
        self._least, self._rare = least.reshape(_BINS, count), rare.reshape(_RARE_BINS, count)
        self.central = np.argsort(-support / np.maximum(self._sizes - WIDTH + 1, 1), kind="stable")
        """The texts, from those whose shingles have most holders: an original comes before its edited copies."""

    def to_leaders(self, order: Ints, asking: Bools, tried: Ints, *, rare: bool) -> tuple[Ints, Ints]:
        """Pair each asking text with the earliest in `order` that leads those with one of its keys."""
        best = np.full(len(self._sizes), len(order))
        for keys in self._rare if rare else self._least:
            places = np.flatnonzero(keys[order] != _NONE)
            places = places[np.argsort(keys[order[places]], kind="stable")]
            opens = run_starts(keys[order[places]])
            leading = places[opens][np.cumsum(opens) - 1]
            wanted = ~opens & asking[order[places]] & (leading < best[order[places]])
            texts, leading = order[places[wanted]], leading[wanted]
            worth = self._worth_judging(texts, order[leading], tried)
            best[texts[worth]] = leading[worth]
        texts = order[best[order] < len(order)]
        return texts, order[best[texts]]

    def to_neighbours(self, order: Ints, asking: Bools, tried: Ints) -> tuple[Ints, Ints]:
        """Pair each asking text with an earlier one in `order` that has one of its keys and is next to it in length."""
        best = np.full(len(self._sizes), -1)
        for keys in (*self._least[:2], *self._rare):
            places = np.flatnonzero(keys[order] != _NONE)
            places = places[np.lexsort((self._sizes[order[places]], keys[order[places]]))]
            at = np.flatnonzero(~run_starts(keys[order[places]]))
            texts, others = order[np.maximum(places[at], places[at - 1])], order[np.minimum(places[at], places[at - 1])]
            worth = asking[texts] & self._worth_judging(texts, others, tried)
            best[texts[worth]] = others[worth]
        texts = order[best[order] >= 0]
        return texts, best[texts]

    def code(self, texts: Ints, others: Ints) -> Ints:
        """Number pairs, whichever of the two comes first."""
        return np.minimum(texts, others) * len(self._sizes) + np.maximum(texts, others)

    def _worth_judging(self, texts: Ints, others: Ints, tried: Ints) -> Bools:
        sizes, other_sizes = self._sizes[texts], self._sizes[others]
        agreeing = sum(keys[texts] == keys[others] for keys in self._least)
        codes = self.code(texts, others)
        fresh = tried.take(tried.searchsorted(codes), mode="clip") != codes if len(tried) else True
        alike = np.minimum(sizes, other_sizes) >= SHORTEST_SHARE * np.maximum(sizes, other_sizes)
        worth: Bools = fresh & alike & (agreeing >= _LEAST_AGREEING)
        return worth


def _shingles(words: Words) -> Iterator[tuple[Hashes, Ints]]:
    for first, last in batches(words.bounds, BLOCK):
        texts = first + np.flatnonzero(words.sizes[first:last] >= FEWEST_WORDS)
        part = words.take(texts)
        starts, hashes = part.runs(WIDTH)
        yield hashes, texts.take(part.owners.take(starts))
