"""Fits the concept space that the Explore page shows."""

import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer

from dechaff.errors import InputError
from dechaff.learn.explore.concept_space import ConceptSpace
from dechaff.learn.features.counts import Features, word_counts
from dechaff.learn.features.lsa import LSA
from dechaff.text.tokens import Tokenized
from dechaff.util.arrays import Ints
from dechaff.util.progress import Progress, silent

MAX_DOCUMENTS = 5000
MAX_WORDS = 20_000


def sample(documents: Ints, most: int) -> Ints:
    """Return the documents, or a seeded sample of them, in order."""
    return documents if len(documents) <= most else np.sort(np.random.default_rng(0).choice(documents, most, False))


def common_words(counts: Features, min_df: int, most: int) -> Features:
    """Keep the most widespread of the words that `min_df` documents have. Punctuation is no word."""
    spread = counts.matrix.getnnz(axis=0)
    usable = [at for at in np.flatnonzero(spread >= min_df).tolist() if any(map(str.isalnum, counts.names[at]))]
    kept = sorted(sorted(usable, key=lambda at: -spread[at])[:most])
    return Features(counts.matrix[:, kept], [counts.names[at] for at in kept])


def fit_space(text: Tokenized, documents: Ints, progress: Progress = silent) -> ConceptSpace:
    documents = sample(documents, MAX_DOCUMENTS)
    size = len(documents)
    counts = common_words(word_counts(text, documents), 1 if size < 50 else 2 if size < 1000 else 3, MAX_WORDS)
    too_few = InputError("A map needs at least three documents that differ in their words and share some.")
    if size < 3 or not counts.names:
        raise too_few
    progress(0.2, "Finding topics")
    weighting = TfidfTransformer(sublinear_tf=True)
    weights = weighting.fit_transform(counts.matrix)
    # With as many dimensions as documents, nothing would be generalised: a dipped text would come back as it went in.
    lsa = LSA(int(np.clip(size // 4, 2, 150)), centre=True).fit(weights)
    if len(lsa.components_) < 2:
        raise too_few
    progress(0.5, "Preparing to dip documents")
    binary = LSA(int(np.clip(size // 4, 2, 400)), centre=True).fit(counts.matrix.sign())
    return ConceptSpace(
        words=list(counts.names),
        documents=documents,
        points=lsa.transform(weights),
        idf=weighting.idf_.astype(np.float32),
        components=lsa.components_,
        mean=lsa.mean_,
        shares=lsa.singular_values_**2 / lsa.total_,
        binary_components=binary.components_,
        binary_mean=binary.mean_,
    )
