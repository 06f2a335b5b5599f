"""The maximal repeats of a corpus."""

from dataclasses import dataclass

import numpy as np

from dechaff.detect.passages.suffixes import follow_different_tokens, hashed_alike, sort_suffixes
from dechaff.errors import InputError
from dechaff.text.hashing import Hashes, SpanHasher, hash_passages, hash_words
from dechaff.text.markup import NO_MARKUP, WORDS, Markup
from dechaff.text.tokens import Tokenized
from dechaff.util.arrays import Bools, Ints, batches, extremes, locate, next_below, offsets, ranges, run_starts


def check_sizes(min_length: int | None, min_count: int | None) -> None:
    for name, value, least in (("min-length", min_length, 1), ("min-count", min_count, 2)):
        if value is not None and not least <= value <= 10_000:
            raise InputError(f"{name} must be between {least} and 10,000, not {value}.")


_BATCH = 1 << 18


@dataclass(frozen=True)
class Repeats:
    """Repeat `r` has `lengths[r]` bare tokens and starts at each of `suffixes[firsts[r]:firsts[r] + counts[r]]`.

    They are ranked by where they first occur. An id depends only on the words, so it outlasts a rebuilt index.
    """

    suffixes: Ints
    shared: Ints
    """The LCP array: the tokens that each suffix has in common with the next, or 0 if too few."""
    ids: Ints
    lengths: Ints
    firsts: Ints
    counts: Ints
    markup: Markup = NO_MARKUP
    """Gives the spans of occurrences, which may be longer than their repeat."""

    def __len__(self) -> int:
        return len(self.ids)

    def starts(self, rank: int) -> Ints:
        """Where one repeat occurs, in corpus order."""
        return np.sort(self.suffixes[self.firsts[rank] : self.firsts[rank] + self.counts[rank]])


def item_ids(hashes: Hashes) -> Ints:
    """Shorten passage hashes to the 53 bits that a JavaScript number holds."""
    return (hashes >> np.uint64(11)).view(np.int64)


def starts_of_all(suffixes: Ints, firsts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """List the occurrences of many intervals: which interval each is of, and its start, sorted by both."""
    keys = np.repeat(np.arange(len(firsts)) << 32, counts) | suffixes[ranges(firsts, counts)]
    keys.sort()
    return (keys >> 32).astype(np.int32), keys.astype(np.int32)


def _intervals(shared: Ints) -> tuple[Ints, Ints, Ints]:
    """Return the first suffix, size and common length of each interval that cannot grow to the right."""
    runs = np.flatnonzero(run_starts(shared)).astype(np.int32)
    levels, size = shared[runs], len(runs)
    inner = np.flatnonzero(levels).astype(np.int32)
    before = size - 1 - next_below(levels[::-1], size - inner, levels[inner] + 1)
    # An interval is met once for each place where it branches: keep the first. Index -1 holds a 0.
    first = levels[before] < levels[inner]
    inner, firsts = inner[first], runs[before[first] + 1]
    return firsts, runs[next_below(levels, inner + 1, levels[inner])] + 1 - firsts, levels[inner]


def _may_be_periodic(tokens: Ints, starts: Ints, lengths: Ints) -> Bools:
    """A passage that overlaps itself by half or more has the same words in both halves, and so the same newest."""
    halves, stops = np.maximum(lengths // 2, 1), starts + lengths
    newest = extremes(np.maximum, tokens, np.append(starts, stops - halves), np.append(starts + halves, stops))
    alike: Bools = newest[: len(starts)] == newest[len(starts) :]
    return alike


def _overlapping(suffixes: Ints, firsts: Ints, counts: Ints, lengths: Ints) -> Bools:
    """Mark the repeats of which two occurrences overlap by half their length or more.

    Listing the occurrences of every repeat in `ha ha ha …` would take quadratic time. So the rarest go first, and
    a close pair found there rules out, unlisted, each wider interval that holds it and is long enough.
    """
    overlapping = np.ones(len(firsts), bool)
    known, closest = np.zeros(0, np.int64), np.zeros(0, np.int32)
    size_class = np.frexp(counts)[1]
    for level in np.flatnonzero(np.bincount(size_class)):
        chosen, order = np.flatnonzero(size_class == level), np.argsort(known)
        known, closest = known[order], closest[order]
        nearest = next_below(closest, locate(known, firsts[chosen]), lengths[chosen] // 2 + 1)
        chosen = chosen[nearest >= locate(known, firsts[chosen] + counts[chosen])]
        smallest = np.zeros(len(chosen), np.int32)
        for a, b in batches(offsets(counts[chosen]), _BATCH):
            owners, starts = starts_of_all(suffixes, firsts[chosen[a:b]], counts[chosen[a:b]])
            fresh = run_starts(owners)
            gaps = np.where(fresh, np.iinfo(np.int32).max, np.diff(starts, prepend=starts[:1]))
            smallest[a:b] = np.minimum.reduceat(gaps, np.flatnonzero(fresh))
        overlapping[chosen] = close = smallest <= lengths[chosen] // 2
        known, closest = np.append(known, firsts[chosen[close]]), np.append(closest, smallest[close])
    return overlapping


def _hash_spans(corpus: Tokenized, starts: Ints, lengths: Ints) -> Hashes:
    """Hash the words of spans that are sorted by start."""
    words = hash_words(corpus.words)
    hashes = np.empty(len(starts), np.uint64)
    for a, b in batches(corpus.bounds, _BATCH // 4):
        origin, end = corpus.bounds[a], corpus.bounds[b]
        part = slice(*locate(starts, [origin, end]))
        local = starts[part] - origin
        hashes[part] = SpanHasher(words.take(corpus.tokens[origin:end])).spans(local, local + lengths[part])
    return hashes


def find_maximal(corpus: Tokenized, min_length: int, min_count: int) -> Repeats:
    """Find each passage that cannot grow without losing an occurrence, and does not mostly overlap itself."""
    markup, alike = corpus.markup, hashed_alike(corpus, min_length)
    bare = corpus.bare  # Only now, when that has freed its memory.
    suffixes, shared = sort_suffixes(bare, min_length, *alike)
    del alike
    repeats = _find_bare(bare, suffixes, shared, min_count)
    kept = np.ones(len(repeats), bool)
    if len(markup.positions):  # A `>` by itself also matches quote marks, which these suffixes lack.
        kept = ~np.isin(repeats.ids, item_ids(hash_passages([[word] for word in WORDS])))
    ids, lengths, firsts, counts = (of[kept] for of in (repeats.ids, repeats.lengths, repeats.firsts, repeats.counts))
    return Repeats(markup.position(repeats.suffixes), repeats.shared, ids, lengths, firsts, counts, markup)


def by_rank(earliest: Ints, counts: Ints) -> Ints:
    """Return the order of repeats, given where each first occurs and how often."""
    return np.argsort(earliest.astype(np.int64) << 32 | counts)


def _find_bare(corpus: Tokenized, suffixes: Ints, shared: Ints, min_count: int) -> Repeats:
    firsts, counts, lengths = _intervals(shared)
    changes = np.cumsum(np.append(False, follow_different_tokens(corpus, suffixes)), dtype=np.int32)
    kept = (changes[firsts + counts - 1] > changes[firsts]) & (counts >= min_count)
    firsts, counts, lengths = firsts[kept], counts[kept], lengths[kept]

    earliest = extremes(np.minimum, suffixes, firsts, firsts + counts)
    doubted = np.flatnonzero(_may_be_periodic(corpus.tokens, earliest, lengths))
    earliest[doubted[_overlapping(suffixes, firsts[doubted], counts[doubted], lengths[doubted])]] = -1
    order = np.flatnonzero(earliest >= 0)
    order = order[by_rank(earliest[order], counts[order])]
    ids = item_ids(_hash_spans(corpus, earliest[order], lengths[order]))
    lengths, firsts, counts = (column[order].astype(np.int64) for column in (lengths, firsts, counts))
    return Repeats(suffixes, shared, ids, lengths, firsts, counts)
