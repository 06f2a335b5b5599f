"""Counting, which is done once for all folds: a document's row depends on no other document."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csc_matrix, csr_matrix, hstack

from dechaff.learn.recipe import Recipe
from dechaff.text.details import DETAIL, Detailed
from dechaff.text.standard import NUMBER
from dechaff.text.tokens import Tokenized
from dechaff.util.arrays import Bools, Ints, offsets, ranges, run_starts

NEGATION = re.compile(
    r"not?|never|cannot|nor|neither|without|hardly|barely|scarcely|.*n't"
    r"|(?:do|does|did|is|was|are|were|ca|could|wo|would|should)nt"
)
CLAUSE_ENDS = frozenset(".,:;!?()…。、")
NEGATED = "NOT_"
OPENING, CLOSING = "(opening)", "(closing)"
"""A title or lead tells the topic, and an ending the verdict. No tokeniser makes these words."""
OPENING_TOKENS = 20
SHORT, CLOSING_PART = 100, 3
"""The closing is the last third of what follows the first hundred tokens."""


@dataclass(frozen=True)
class Features:
    matrix: csr_matrix
    """Shape (n_documents, n_features)."""
    names: Sequence[str]
    details: tuple[Ints, Ints] | None = None
    """The columns that hold one of `text.details`, and for each the column of that detail alone."""

    @cached_property
    def by_detail(self) -> csr_matrix:
        """Those columns of the matrix, which every fold looks at."""
        return self.matrix[:, self.details[0] if self.details else []]

    @property
    def singles(self) -> int:
        """How many of the columns are single words. They come first."""
        return len(self.names.singles if isinstance(self.names, PairNames) else self.names)


def only_documents(text: Tokenized, documents: Ints) -> Tokenized:
    starts, lengths = text.bounds[documents], np.diff(text.bounds)[documents]
    tokens, bounds = text.tokens[ranges(starts, lengths)], offsets(lengths)
    fields = text.fields.take(documents) if text.fields else None
    if not isinstance(text, Detailed):
        return Tokenized(text.words, tokens, bounds, fields=fields)
    firsts = text.places.searchsorted(text.bounds)
    counts = np.diff(firsts)[documents]
    own = ranges(firsts[documents], counts)
    places = text.places[own] + np.repeat(bounds[:-1] - starts, counts)
    return Detailed(text.words, tokens, bounds, places, text.details[own], fields=fields)


def word_counts(
    text: Tokenized, documents: Ints, *, pairs: bool = False, negation: bool = False, ends: bool = False
) -> Features:
    """Count the words of the given documents. The columns are the words, and then the pairs, that occur in them.

    With `ends`, a word near either end of a document is counted again, as a pair with `OPENING` or `CLOSING`, and
    a token that has a detail is counted again as that, alone and in its pairs.
    """
    text = only_documents(text, documents)
    if negation:
        text = mark_negation(text)
    tokens, bounds, is_detail = text.tokens, text.bounds, np.zeros(len(text.words) + 2, bool)
    if ends and isinstance(text, Detailed):
        tokens, bounds = np.insert(tokens, text.places, text.details), bounds + text.places.searchsorted(bounds)
        is_detail[text.details] = True
    matrix, occurring = _count(tokens, bounds, len(text.words))
    del tokens
    names = [text.words[word] for word in occurring]
    if not (pairs or ends):
        return Features(matrix, names)
    words = [*text.words, OPENING, CLOSING]
    pair_matrix, codes = _count_pairs(text, len(words), pairs, ends)
    details = _detail_columns(occurring, codes, is_detail) if is_detail.any() else None
    return Features(hstack([matrix, pair_matrix], "csr"), PairNames(names, words, codes), details)


def _detail_columns(singles: Ints, codes: Ints, is_detail: Bools) -> tuple[Ints, Ints]:
    firsts, seconds = np.divmod(codes, len(is_detail))
    words = np.concatenate([singles, np.where(is_detail[seconds], seconds, firsts)])
    columns = np.flatnonzero(is_detail[words])
    return columns, singles.searchsorted(words[columns])


def counts_for(recipe: Recipe, text: Tokenized, documents: Ints) -> Features:
    """Count what a recipe asks for."""
    recipe = recipe.resolved()
    return word_counts(
        text, documents, pairs=bool(recipe.pairs), negation=bool(recipe.negation), ends=recipe.is_nb_ridge
    )


def _find_pairs(text: Tokenized, pairs: bool, ends: bool) -> Iterator[tuple[Ints, Ints, Ints]]:
    """Yield, for each kind of pair: their documents, their first words and their second words.

    `OPENING` and `CLOSING` are numbered after the text's own words.
    """
    starts, stops, lengths = text.bounds[:-1], text.bounds[1:], np.diff(text.bounds)
    documents = np.arange(len(text), dtype=np.int32)
    if pairs:
        fields = text.by_field.bounds
        places = ranges(fields[:-1], np.maximum(np.diff(fields) - 1, 0))
        yield (
            np.repeat(documents, np.diff(places.searchsorted(text.bounds))),
            text.tokens[places],
            text.tokens[places + 1],
        )
    if ends:
        opening, closing = np.minimum(lengths, OPENING_TOKENS), np.maximum(lengths - SHORT, 0) // CLOSING_PART
        for mark, (firsts, sizes) in enumerate([(starts, opening), (stops - closing, closing)], len(text.words)):
            yield np.repeat(documents, sizes), text.tokens[ranges(firsts, sizes)], np.full(sizes.sum(), mark, np.int32)
        if isinstance(text, Detailed):
            yield from _pairs_of_details(text, starts + opening, stops - closing)


def _pairs_of_details(text: Detailed, openings: Ints, closings: Ints) -> Iterator[tuple[Ints, Ints, Ints]]:
    """By document, `openings` says where the opening stops, and `closings` where the closing starts."""
    places, details = text.places, text.details
    documents, edges = text.bounds.searchsorted(places, "right") - 1, text.by_field.bounds
    fields = edges.searchsorted(places, "right") - 1
    some = places > edges[fields]
    yield documents[some], text.tokens[places[some] - 1], details[some]
    some = places + 1 < edges[fields + 1]
    yield documents[some], details[some], text.tokens[places[some] + 1]
    for mark, some in enumerate([places < openings[documents], places >= closings[documents]], len(text.words)):
        yield documents[some], details[some], np.full(some.sum(), mark, np.int32)


def plain_name(name: str) -> str:
    """Return a feature's word or words, wherever in a document it was counted, and a detail as it is written."""
    return DETAIL.sub(r"\1", name.removesuffix(f" {OPENING}").removesuffix(f" {CLOSING}"))


def search_for(word: str) -> dict[str, str]:
    """Return the arguments with which Search finds a top word, as `plain_name` gives it.

    >>> search_for("call 11-digit"), search_for("at example.org")
    ({'text': 'call <number>'}, {'text': 'example.org', 'match': 'exact'})
    """
    if host := re.search(r"[\w.-]+\.[^\W\d]{2,}", word):
        return {"text": host[0], "match": "exact"}
    return {"text": re.sub(r"\d+-digit|<number/>", NUMBER, word.replace(NEGATED, ""))}


def _count_pairs(text: Tokenized, kinds: int, pairs: bool, ends: bool) -> tuple[csr_matrix, Ints]:
    """One sort of numbers that hold pair and document together gives the matrix by column."""
    size, parts = max(len(text), 1), []
    step = (2**63 - 1) // (kinds * size)
    for low in range(0, kinds, step):  # Once, unless millions of words meet millions of documents.
        keys = []
        for documents, words, seconds in _find_pairs(text, pairs, ends):
            firsts = words.astype(np.int64) - low
            some = (firsts * kinds + seconds) * size + documents
            keys.append(some if step >= kinds else some[(firsts >= 0) & (firsts < step)])
        ordered = np.concatenate(keys)
        del keys
        ordered.sort()
        cells = np.flatnonzero(run_starts(ordered))
        counts = np.diff(cells, append=len(ordered)).astype(np.float32)
        ordered = ordered[cells]
        codes = ordered // size
        columns = np.flatnonzero(run_starts(codes))
        by_pair = (counts, (ordered - codes * size).astype(np.int32), np.append(columns, len(cells)))
        parts.append((csc_matrix(by_pair, shape=(len(text), len(columns))), codes[columns] + low * kinds))
    return hstack([matrix for matrix, _ in parts], "csc").tocsr(), np.concatenate([codes for _, codes in parts])


def _count(tokens: Ints, bounds: Ints, kinds: int) -> tuple[csr_matrix, Ints]:
    ones = np.ones(len(tokens), dtype=np.float32)
    # Transposing is a counting sort: it brings a word's repeats together sooner than sorting each row does.
    by_word = csr_matrix((ones, tokens, bounds), shape=(len(bounds) - 1, kinds)).tocsc()
    by_word.sum_duplicates()
    occurring = np.flatnonzero(np.diff(by_word.indptr))
    return by_word[:, occurring].tocsr(), occurring


def mark_negation(text: Tokenized) -> Tokenized:
    """Make other words of those between an English negation and the end of its clause (Pang and others 2002)."""
    opens = np.array([bool(NEGATION.fullmatch(word)) for word in text.words], bool)[text.tokens]
    closes = np.array([bool(word) and CLAUSE_ENDS.issuperset(word) for word in text.words], bool)[text.tokens]
    switches = opens | closes
    edges = text.by_field.bounds
    switches[edges[:-1][np.diff(edges) > 0]] = True
    at = np.flatnonzero(switches)
    negated = np.repeat(opens[at], np.diff(at, append=len(opens))) & ~opens
    tokens = np.where(negated, text.tokens + len(text.words), text.tokens)
    return Tokenized([*text.words, *(NEGATED + word for word in text.words)], tokens, text.bounds, fields=text.fields)


@dataclass(frozen=True)
class PairNames(Sequence[str]):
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
