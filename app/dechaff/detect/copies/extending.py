"""The copies in a corpus that has grown a little, from those that it had."""

from dataclasses import replace

import numpy as np

from dechaff.detect.copies.candidates import wordy_words
from dechaff.detect.copies.detect import Copies, find_copies
from dechaff.text.excerpt import excerpt, first_field
from dechaff.text.placeholders import TextReader
from dechaff.text.tokens import Tokenized, TokenSpans
from dechaff.util.arrays import BLOCK, Bools, Ints, batches, join

MOST_ALIKE = 0.5
"""Past this share of the tokens in documents that may be copies of the added ones, starting afresh is quicker."""
_USED_FOR_ONE_UNUSED = 3
"""Either of two copies has at least four of its words in the other for each that it has not. This leaves a margin."""


def extend_copies(earlier: Copies, corpus: TokenSpans, fetch: TextReader, labelled: Bools) -> Copies:
    """Keep the groups that the first documents had, unless a later one has a copy: then do as `find_copies`."""
    known = len(earlier.same)
    if _any_copied(corpus, first_field(corpus, known), fetch):
        return find_copies(corpus, fetch, labelled)
    return replace(earlier, same=np.append(earlier.same, np.arange(known, len(corpus))))


def _any_copied(corpus: TokenSpans, first: int, fetch: TextReader) -> bool:
    """Tell whether a field from `first` on may be a copy or near copy of any other."""
    fields = corpus.by_field
    alike = _mostly_in_words_from(fields, first)
    if np.diff(fields.bounds)[alike].sum() > MOST_ALIKE * len(corpus.tokens):
        return True
    found = find_copies(excerpt(corpus, alike), lambda at: fetch(alike[at].tolist()), np.zeros(len(alike), bool))
    return bool((alike[join([found.members, *found.links])] >= first).any())


def _mostly_in_words_from(corpus: Tokenized, first: int) -> Ints:
    """Return the documents that have few words which those from `first` on do not use."""
    weights = np.full(len(corpus.words), -_USED_FOR_ONE_UNUSED, np.int8)
    weights[corpus.tokens[corpus.bounds[first] :]] = 1
    weights *= wordy_words(corpus.words)
    filled = np.flatnonzero(np.diff(corpus.bounds))
    bounds = np.append(corpus.bounds[filled], len(corpus.tokens))
    sums = [
        np.add.reduceat(weights.take(corpus.tokens[bounds[a] : bounds[b]]), bounds[a:b] - bounds[a], dtype=np.int32)
        for a, b in batches(bounds, BLOCK)
    ]
    return filled[join(sums) >= 0]
