"""Counting, which is done once for all folds: a document's row depends on no other document."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from dechaff.text.tokenized import Ints, Tokenized


@dataclass(frozen=True)
class Features:
    matrix: csr_matrix
    """Shape (n_documents, n_features)."""
    names: list[str]


def word_counts(text: Tokenized, documents: Ints) -> Features:
    """Count the words of the given documents. The columns are the words that occur in them."""
    ones = np.ones(len(text.tokens), dtype=np.float32)
    tokens = csr_matrix((ones, text.tokens, text.bounds), shape=(len(text), len(text.words)))
    # Transposing is a counting sort: it brings a word's repeats together sooner than sorting each row does.
    by_word = tokens[documents].tocsc()
    by_word.sum_duplicates()
    occurring = np.flatnonzero(np.diff(by_word.indptr))
    return Features(by_word[:, occurring].tocsr(), [text.words[word] for word in occurring])
