"""The suffix and LCP arrays of the parts of a corpus that can hold a repeat."""

import sys

import numpy as np
from pydivsufsort import divsufsort, kasai

from dechaff.arrays import BLOCK, merge_spans, offsets, ranges
from dechaff.text.hashing import Hashes
from dechaff.text.tokenized import Bools, Ints, Tokenized

_MULTIPLIER = 0x9E3779B97F4A7C15


def _window_hashes(tokens: Ints, width: int) -> Hashes:
    """Hash every run of `width` tokens, by doubling. Only the top bits are good."""
    hashes, done, multiplier = tokens.astype(np.uint64), 1, _MULTIPLIER
    while done < width:
        step = min(done, width - done)
        hashes = hashes[:-step] * np.uint64(multiplier) + hashes[step:]
        done, multiplier = done + step, multiplier**2 * _MULTIPLIER % (1 << 64)
    return hashes * np.uint64(multiplier)


def _repeated_windows(corpus: Tokenized, width: int) -> Ints:
    """Return the start of every run of `width` tokens that occurs twice, and of the odd one that does not."""
    count = len(corpus.tokens) - width + 1
    if count < 2:
        return np.zeros(0, np.int32)
    # One sort brings equal windows together, with each one's position riding in the low bits.
    low = np.uint64((1 << count.bit_length()) - 1)
    keys = np.empty(count, np.uint64)
    for start in range(0, count, BLOCK):
        hashes = _window_hashes(corpus.tokens[start : start + BLOCK + width - 1], width)
        keys[start : start + BLOCK] = hashes & ~low | np.arange(start, start + len(hashes), dtype=np.uint64)
    keys.sort()
    repeated = np.zeros(len(corpus.tokens), bool)
    for start in range(0, count, BLOCK):
        block = keys[start : start + BLOCK + 1]
        pairs = np.flatnonzero(block[1:] ^ block[:-1] <= low)
        repeated[(block[pairs] & low).view(np.int64)] = True
        repeated[(block[pairs + 1] & low).view(np.int64)] = True
    tails = np.minimum(np.diff(corpus.bounds), width - 1)
    repeated[ranges(corpus.bounds[1:] - tails, tails)] = False
    return np.flatnonzero(repeated).astype(np.int32)


def _suffix_array(text: Ints) -> Ints:
    """Sort suffixes by some fixed order of the tokens.

    divsufsort works on bytes, and would take four for each token. With tokens numbered by frequency, UTF-8 takes
    under two; it keeps their order, and marks where each begins.
    """
    frequencies = np.bincount(text)
    if np.count_nonzero(frequencies) > sys.maxunicode:
        return divsufsort(text)
    codes = np.argsort(np.argsort(-frequencies, kind="stable")).astype("<u4")
    packed = codes.take(text).tobytes().decode("utf-32-le", "surrogatepass").encode("utf-8", "surrogatepass")
    data = np.frombuffer(bytearray(packed), np.uint8)
    begins = data & 0xC0 != 0x80
    tokens = np.where(begins, np.cumsum(begins, dtype=np.int32) - 1, -1).take(divsufsort(data))
    return tokens[tokens >= 0]


def sort_suffixes(corpus: Tokenized, min_length: int) -> tuple[Ints, Ints, Bools]:
    """Sort the suffixes that can start a maximal repeat of `min_length` tokens or more.

    Returns three arrays, with an entry for each such suffix in sorted order: its position in the corpus; the
    number of tokens that it shares with the next (0 if under `min_length`); and whether it and the next follow
    different tokens, the start of a document being unlike any other.
    """
    windows = _repeated_windows(corpus, min_length)
    if not len(windows):
        return windows, windows, np.zeros(0, bool)
    # Prose is mostly unrepeated, so only these stretches are sorted, with a 0 after each.
    starts, stops = merge_spans(windows, windows + np.int32(min_length))
    if min_length == 1:
        starts, stops = _join_within_documents(starts, stops, corpus.bounds)
    sizes = stops - starts + 1
    positions = ranges(starts, sizes)
    text = corpus.tokens.take(positions, mode="clip") + np.int32(1)
    text[offsets(sizes)[1:] - 1] = 0

    order = _suffix_array(text)
    # All stretches end in the same 0, which must not count as shared.
    shared = np.minimum(kasai(text, order), (np.repeat(stops, sizes) - positions)[order])
    shared[shared < min_length] = 0
    before = text[order - 1]
    differs = np.append((before[:-1] != before[1:]) | (before[1:] == 0), False) & (shared > 0)

    # Most groups of suffixes with a common start are the inside of a longer repeat: all follow the same token.
    groups = np.flatnonzero(np.append(True, shared[:-1] == 0))
    useful = np.repeat(np.logical_or.reduceat(differs, groups), np.diff(groups, append=len(order)))
    return positions[order[useful]], shared[useful], differs[useful]


def _join_within_documents(starts: Ints, stops: Ints, bounds: Ints) -> tuple[Ints, Ints]:
    """Windows of one token never overlap, so there it is touching that makes a stretch."""
    breaks = np.flatnonzero((starts[1:] > stops[:-1]) | np.isin(starts[1:], bounds))
    return starts[np.append(0, breaks + 1)], stops[np.append(breaks, -1)]
