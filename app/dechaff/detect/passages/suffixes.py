"""The suffix and LCP arrays of the places in a corpus where a maximal repeat can start.

A run of `min-length` tokens that occurs more than once is a window, and equal windows are a family.
"""

import sys
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from pydivsufsort import divsufsort, kasai

from dechaff.text.hashing import Hashes
from dechaff.text.tokens import Tokenized
from dechaff.util.arrays import (
    BLOCK,
    Bools,
    Ints,
    batches,
    join,
    keyed_blocks,
    locate,
    packed_order,
    run_starts,
    span_tails,
)
from dechaff.util.bitmap import Bitmap

_MULTIPLIER = 0x9E3779B97F4A7C15
_SPARE_BITS, _MOST_FILTER_BITS = 7, 22
_PART = 16 * BLOCK
_Unsigned = type[np.unsignedinteger[Any]]


def _hashes(tokens: Ints, width: int, kind: _Unsigned) -> Iterator[tuple[int, NDArray[Any]]]:
    """Hash every run of `width` tokens, by doubling, in blocks. Only the top bits are good."""
    modulus = np.iinfo(kind).max + 1
    for start in range(0, len(tokens) - width + 1, BLOCK):
        hashes, done, multiplier = tokens[start : start + BLOCK + width - 1].astype(kind), 1, _MULTIPLIER % modulus
        while done < width:
            step = min(done, width - done)
            longer = hashes[:-step] * kind(multiplier)
            longer += hashes[step:]
            hashes, done, multiplier = longer, done + step, multiplier**2 * _MULTIPLIER % modulus
        hashes *= kind(multiplier)
        yield start, hashes


def _bare_hashes(corpus: Tokenized, width: int, kind: _Unsigned, origin: int = 0) -> Iterator[tuple[int, NDArray[Any]]]:
    """Hash the windows of `corpus.bare`, in the fields from token `origin` on, with no copy of it all."""
    skipped, bounds = corpus.markup.positions, corpus.by_field.bounds
    bounds = bounds[locate(bounds, origin) :]
    for first, last in batches(bounds - origin, _PART):
        start, stop = bounds[[first, last]].tolist()
        low, high = locate(skipped, [start, stop]).tolist()
        tokens = corpus.tokens[start:stop]
        bare = np.delete(tokens, skipped[low:high] - start) if high > low else tokens
        for at, hashes in _hashes(bare, width, kind):
            yield start - low + at, hashes


def hashed_alike(corpus: Tokenized, width: int) -> tuple[Ints, Ints]:
    """Return the windows of `corpus.bare` whose hash recurs, in order, and for each the first with that hash."""
    # One sort brings equal windows together, with each one's position riding in the low bits.
    bounds = corpus.markup.bare(corpus.by_field.bounds)
    low = np.uint64((1 << int(bounds[-1]).bit_length()) - 1)
    keys = np.empty(bounds[-1], np.uint64)
    for start, hashes in _bare_hashes(corpus, width, np.uint64):
        hashes &= ~low
        stop = start + len(hashes)
        np.bitwise_or(hashes, np.arange(start, stop, dtype=np.uint64), out=keys[start:stop])
    crossing = span_tails(bounds, width - 1)
    keys[crossing] = np.iinfo(np.uint64).max
    keys.sort()
    filled = _pair_up(keys[: len(keys) - len(crossing)], low)
    keys.resize(filled, refcheck=False)
    keys.sort()
    return np.right_shift(keys, 32, out=np.empty(filled, np.int32), casting="unsafe"), keys.astype(np.int32)


def _pair_up(keys: Hashes, low: np.uint64) -> int:
    """Write each window that recurs, with its first in the low half, over the keys already read. Count them."""
    pairs, filled = keys.view(np.int64), 0
    for block in keyed_blocks(keys, low):
        follows = np.zeros(len(block) + 1, bool)
        np.less_equal(block[1:] ^ block[:-1], low, out=follows[1:-1])
        at = np.flatnonzero(follows[1:] | follows[:-1])
        windows = (block.take(at) & low).view(np.int64)
        opens = np.flatnonzero(~follows.take(at))
        pairs[filled : filled + len(at)] = windows << 32 | windows.take(opens).repeat(np.diff(opens, append=len(at)))
        filled += len(at)
    return filled


def _unequal(tokens: Ints, width: int, windows: Ints, others: Ints) -> Ints:
    """Return the indices at which two lists of windows differ."""
    rows, step = sliding_window_view(tokens, width).view(f"V{tokens.itemsize * width}")[:, 0], BLOCK // width + 1
    found = []
    for start in range(0, len(windows), step):
        one, other = (rows[some[start : start + step]].view(tokens.dtype) for some in (windows, others))
        differing = np.flatnonzero(one != other) // width
        found.append(start + differing[run_starts(differing)])
    return join(found)


def _families(corpus: Tokenized, width: int, windows: Ints, firsts: Ints) -> Ints:
    """Return the family of each window: the index, among them, of the first that is equal to it.

    They are written over `firsts`.
    """
    if not len(windows):
        return firsts
    # Windows that only share a hash with their first are parted from it.
    wrong = _unequal(corpus.tokens, width, windows, firsts)
    while len(wrong):
        wrong = wrong[packed_order(firsts[wrong])]
        opens = run_starts(firsts[wrong])
        firsts[wrong] = windows[wrong[opens]][np.cumsum(opens) - 1]
        wrong = wrong[_unequal(corpus.tokens, width, windows[wrong], firsts[wrong])]
    marked = Bitmap.of(windows, len(corpus.tokens))
    for start in range(0, len(firsts), BLOCK):
        firsts[start : start + BLOCK] = marked.rank(firsts[start : start + BLOCK])
    return firsts


def like_those_from(corpus: Tokenized, width: int, origin: int) -> Ints:
    """Return where the windows start that equal one from token `origin` on, and those of the odd other family."""
    markup, added = corpus.markup, _bare_hashes(corpus, width, np.uint32, origin)
    sought = np.sort(np.concatenate([np.zeros(1, np.uint32), *(hashes for _, hashes in added)]))
    bits = min(len(sought).bit_length() + _SPARE_BITS, _MOST_FILTER_BITS)
    shift, likely, found = np.uint32(32 - bits), np.zeros(1 << bits, bool), []
    likely[sought >> shift] = True
    for start, hashes in _bare_hashes(corpus, width, np.uint32):
        at = np.flatnonzero(likely.take(hashes >> shift))
        found.append(start + at[sought.take(sought.searchsorted(hashes[at]), mode="clip") == hashes[at]])
    starts, bounds = join(found), markup.bare(corpus.by_field.bounds)
    return markup.position(starts[starts + width <= bounds[locate(bounds, starts, "right")]])


def _suffix_array(text: Ints) -> Ints:
    """Sort suffixes by some fixed order of the tokens.

    divsufsort works on bytes, and would take four for each token. With tokens numbered by frequency, UTF-8 takes
    under two; it keeps their order, and marks where each begins.
    """
    frequencies = np.bincount(text)
    if np.count_nonzero(frequencies) > sys.maxunicode:
        return divsufsort(text)
    codes = np.argsort(np.argsort(-frequencies, kind="stable")).astype("<u4")
    packed = codes[text].tobytes().decode("utf-32-le", "surrogatepass").encode("utf-8", "surrogatepass")
    data = np.frombuffer(packed, np.uint8).copy()
    begins = data & 0xC0 != 0x80
    order = divsufsort(data)
    numbers: Ints = np.cumsum(begins, dtype=np.int32)[order[begins[order]]]
    return numbers - 1


def _openings(corpus: Tokenized) -> Bools:
    """Mark the first token of each document."""
    marked = np.zeros(len(corpus.tokens) + 1, bool)
    marked[corpus.bounds] = True
    return marked


def _forks(families: Ints, opens: Bools) -> Bools:
    """Mark the windows whose family does not always follow the same one. `opens` marks those that follow none."""
    before, forks = np.roll(families, 1), np.zeros(len(families), bool)
    before[opens] = -1
    for start in range(0, len(families), BLOCK):
        own = slice(start, start + BLOCK)
        forks[families[own][opens[own] | (before[own] != before.take(families[own]))]] = True
    return forks[families]


def _chains(corpus: Tokenized, width: int, windows: Ints, firsts: Ints) -> tuple[Ints, Ints, Bools]:
    """Cut the repeated stretches into chains: windows that, wherever one of them stands, all follow each other.

    Returns each chain's start; its name, which equal chains share; and whether those follow different tokens.
    After each stretch stands an empty chain, with a negative name of its own.
    """
    families = _families(corpus, width, windows, firsts)
    opens = np.append(True, windows[1:] != windows[:-1] + 1)[: len(windows)] | _openings(corpus)[windows]
    forks = _forks(families, opens)
    sizes = np.zeros(len(windows), np.int32)
    np.add.at(sizes, families, np.int32(1))
    sizes = sizes[families]
    cuts = forks | run_starts(sizes)
    forks &= sizes > 1
    del sizes

    lasts = np.flatnonzero(np.roll(opens, -1))
    after = np.flatnonzero(np.roll(opens[cuts], -1)) + 1
    return (
        np.insert(windows[cuts], after, windows[lasts] + 1),
        np.insert(families[cuts], after, -1 - np.arange(len(after))),
        np.insert(forks[cuts], after, False),
    )


def sort_suffixes(corpus: Tokenized, width: int, windows: Ints, firsts: Ints) -> tuple[Ints, Ints]:
    """Sort the suffixes that can start a maximal repeat, given a corpus's `bare` and what `hashed_alike` found in it.

    With each come the tokens that it has in common with the next, or 0 if they are under `width`.
    Prose is mostly unrepeated and the rest mostly runs on without a fork, so only whole chains are sorted.
    """
    starts, names, forks = _chains(corpus, width, windows, firsts)
    if not len(starts):
        return starts, starts
    # A chain and the token that leads out of it settle the next chain. Those tokens sort faster than the many names.
    exits = np.where(names < 0, 0, corpus.tokens.take(starts + np.int32(width - 1), mode="clip") + np.int32(1))
    order = _suffix_array(np.roll(exits, -1))
    order = order[packed_order(names[order])]
    common = kasai(names, order)
    del names, exits
    useful = forks[order]
    order, common = order[useful], common[useful]
    suffixes = starts[order]
    return suffixes, np.where(common > 0, starts[order + common] - suffixes + np.int32(width - 1), 0)


def follow_different_tokens(corpus: Tokenized, suffixes: Ints) -> Bools:
    """Compare each suffix with the next. The start of a document is unlike any other."""
    before = corpus.tokens[suffixes - 1]
    before[_openings(corpus)[suffixes]] = -1
    differs: Bools = (before != np.roll(before, -1)) | (before < 0)
    return differs
