"""Counting, which is done once for all folds: a document's row depends on no other document."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix, hstack

from dechaff.arrays import offsets, ranges
from dechaff.text.tokenized import Ints, Tokenized

NEGATION = re.compile(
    r"not?|never|cannot|nor|neither|without|hardly|barely|scarcely|.*n't"
    r"|(?:do|does|did|is|was|are|were|ca|could|wo|would|should)nt"
)
CLAUSE_ENDS = frozenset(".,:;!?()…。、")
NEGATED = "NOT_"


@dataclass(frozen=True)
class Features:
    matrix: csr_matrix
    """Shape (n_documents, n_features)."""
    names: Sequence[str]


def word_counts(text: Tokenized, documents: Ints, *, pairs: bool = False, negation: bool = False) -> Features:
    """Count the words of the given documents. The columns are the words, and then the pairs, that occur in them."""
    lengths = np.diff(text.bounds)[documents]
    text = Tokenized(text.words, text.tokens[ranges(text.bounds[documents], lengths)], offsets(lengths))
    if negation:
        text = _mark_negation(text)
    matrix, occurring = _count(text.tokens, text.bounds, len(text.words))
    names = [text.words[word] for word in occurring]
    if not pairs:
        return Features(matrix, names)
    seconds = ranges(text.bounds[:-1] + 1, np.maximum(lengths - 1, 0))
    codes = text.tokens[seconds - 1].astype(np.int64) * len(text.words) + text.tokens[seconds]
    codes, numbers = np.unique(codes, return_inverse=True)
    pair_matrix, _ = _count(numbers, offsets(np.maximum(lengths - 1, 0)), len(codes))
    return Features(hstack([matrix, pair_matrix], "csr"), _PairNames(names, text.words, codes))


def _count(tokens: Ints, bounds: Ints, kinds: int) -> tuple[csr_matrix, Ints]:
    ones = np.ones(len(tokens), dtype=np.float32)
    # Transposing is a counting sort: it brings a word's repeats together sooner than sorting each row does.
    by_word = csr_matrix((ones, tokens, bounds), shape=(len(bounds) - 1, kinds)).tocsc()
    by_word.sum_duplicates()
    occurring = np.flatnonzero(np.diff(by_word.indptr))
    return by_word[:, occurring].tocsr(), occurring


def _mark_negation(text: Tokenized) -> Tokenized:
    """Make other words of those between an English negation and the end of its clause (Pang and others 2002)."""
    opens = np.array([bool(NEGATION.fullmatch(word)) for word in text.words], bool)[text.tokens]
    closes = np.array([bool(word) and CLAUSE_ENDS.issuperset(word) for word in text.words], bool)[text.tokens]
    switches = opens | closes
    switches[text.bounds[:-1][np.diff(text.bounds) > 0]] = True
    at = np.flatnonzero(switches)
    negated = np.repeat(opens[at], np.diff(at, append=len(opens))) & ~opens
    tokens = np.where(negated, text.tokens + len(text.words), text.tokens)
    return Tokenized([*text.words, *(NEGATED + word for word in text.words)], tokens, text.bounds)


@dataclass(frozen=True)
class _PairNames(Sequence[str]):
    """There are millions of pairs and few are ever shown, so one is spelt only when asked for."""

    singles: list[str]
    words: list[str]
    codes: Ints

    def __len__(self) -> int:
        return len(self.singles) + len(self.codes)

    def __getitem__(self, column: Any) -> Any:
        if column < len(self.singles):
            return self.singles[column]
        first, second = divmod(int(self.codes[column - len(self.singles)]), len(self.words))
        return f"{self.words[first]} {self.words[second]}"
