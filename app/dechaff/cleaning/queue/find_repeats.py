"""The items of a list of strings, for notebooks."""

from collections.abc import Iterable
from typing import TypedDict

import numpy as np

from dechaff.cleaning.coverage import documents_of
from dechaff.detect.passages.maximal import check_sizes, find_maximal, starts_of_all
from dechaff.text.tokens import checked_texts, tokenize
from dechaff.util.arrays import BLOCK, batches, offsets, run_starts


class Repeat(TypedDict):
    id: int
    kind: str
    text: str
    length: int
    occurrences: int
    documents: int


def find_repeats(
    texts: Iterable[str], min_length: int = 8, min_count: int = 2, tokenizer: str = "standard"
) -> list[Repeat]:
    """Return the repeated passages of `texts`, longest first, as a new corpus's queue would hold them."""
    check_sizes(min_length, min_count)
    texts = list(checked_texts(texts))
    corpus = tokenize(texts, tokenizer)
    repeats = find_maximal(corpus, min_length, min_count)
    earliest, documents = np.zeros((2, len(repeats)), np.int64)
    for a, b in batches(offsets(repeats.counts), BLOCK):
        owners, starts = starts_of_all(repeats.suffixes, repeats.firsts[a:b], repeats.counts[a:b])
        fresh = run_starts(owners)
        earliest[a:b] = starts[fresh]
        documents[a:b] = np.bincount(owners[fresh | run_starts(documents_of(corpus.bounds, starts))])
    starts, stops = corpus.markup.spans(earliest, repeats.lengths)
    places = documents_of(corpus.bounds, starts), corpus.starts[starts], corpus.ends[stops - 1]
    table = np.column_stack([repeats.ids, repeats.lengths, repeats.counts, documents, *places])
    rows = table[np.lexsort((-repeats.counts, -repeats.lengths))].tolist()
    return [
        Repeat(id=key, kind="passage", text=texts[at][start:end], length=length, occurrences=count, documents=holders)
        for key, length, count, holders, at, start, end in rows
    ]
