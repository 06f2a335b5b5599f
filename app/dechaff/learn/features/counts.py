"""Counting, which is done once for all folds: a document's row depends on no other document."""

import re
from bisect import bisect
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix, hstack

from dechaff.learn.features.counting import CLOSING, OPENING, Counter, detail_in, spelt
from dechaff.learn.features.design import Columns, Design, FloorError
from dechaff.learn.features.selection import idle_details
from dechaff.learn.recipe import Recipe
from dechaff.text.details import DETAIL, Detailed
from dechaff.text.standard import NUMBER
from dechaff.text.tokens import Tokenized
from dechaff.util.arrays import BLOCK, Bools, Ints, batches, join, offsets, ranges
from dechaff.util.cache import digest
from dechaff.util.memory import give_back
from dechaff.util.threads import in_threads

NEGATION = re.compile(
    r"not?|never|cannot|nor|neither|without|hardly|barely|scarcely|.*n't"
    r"|(?:do|does|did|is|was|are|were|ca|could|wo|would|should)nt"
)
CLAUSE_ENDS = frozenset(".,:;!?()…。、")
NEGATED = "NOT_"
FLOOR_TOKENS = range(3_000_000, 10**10, 40_000_000)
"""From each of these sizes on, a feature is likely to need one more holder."""
KEPT_BYTES = 100_000_000
"""Counts up to this size are not worth making twice."""


@dataclass(frozen=True)
class Features:
    matrix: csr_matrix
    """Shape (n_documents, n_features)."""
    names: Sequence[str]
    details: tuple[Ints, Ints] | None = None
    """The columns that hold one of `text.details`, and for each which of them holds that detail alone."""

    @cached_property
    def by_detail(self) -> csr_matrix:
        """Which documents hold each of those columns. Every fold looks at it."""
        return self.matrix[:, self.details[0] if self.details else []] > 0

    def idle(self, rows: Ints, Y: Bools) -> Ints:
        """Return the columns of `idle_details`."""
        if self.details is None:
            return join([])
        return self.details[0][idle_details(self.by_detail, self.details[1], csr_matrix(Y), rows)]

    @property
    def singles(self) -> int:
        """How many of the columns are single words. They come first."""
        return len(self.names.singles if isinstance(self.names, PairNames) else self.names)


def only_documents(text: Tokenized, documents: Ints) -> Tokenized:
    if np.array_equal(documents, np.arange(len(text))):
        return text
    starts, lengths = text.bounds[documents], np.diff(text.bounds)[documents]
    tokens, bounds = np.empty(lengths.sum(), text.tokens.dtype), offsets(lengths)
    for first, last in batches(bounds, 16 * BLOCK):
        tokens[bounds[first] : bounds[last]] = text.tokens[ranges(starts[first:last], lengths[first:last])]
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
    """Count the given documents, as a `Counter` does. The columns are the words, and then the pairs, that occur."""
    text = only_documents(text, documents)
    if negation:
        text = mark_negation(text)
    counter = Counter(text, pairs=pairs, ends=ends)

    found = list(in_threads(counter.count, counter.ranges()))
    codes, matrix = found[0]
    if len(found) > 1:
        codes, matrix = join([codes for codes, _ in found]), hstack([counts for _, counts in found], "csc")
        order = np.argsort(codes >= 0, kind="stable")
        codes, matrix = codes[order], matrix[:, order]
    del found
    matrix = matrix.tocsr()
    names, details = PairNames.of([*text.words, OPENING, CLOSING], codes), None
    if len(counter.details):
        detail = detail_in(codes, counter.is_detail)
        columns = np.flatnonzero(detail >= 0)
        details = columns, codes[columns].searchsorted(detail[columns] - counter.kinds)
    return Features(matrix, names if pairs or ends else names.singles, details)


def counts_for(recipe: Recipe, text: Tokenized, documents: Ints) -> Features:
    """Count what a recipe asks for."""
    recipe = recipe.resolved()
    return word_counts(text, documents, pairs=bool(recipe.pairs), negation=bool(recipe.negation), ends=recipe.is_nb_svm)


class Counts:
    """What a recipe counts in some documents of a text. Nothing is counted until it is asked for."""

    def __init__(self, recipe: Recipe, text: Tokenized | Callable[[], Tokenized], documents: Ints) -> None:
        """A function makes the text each time that it is needed, so that it takes no room in between."""
        self.recipe, self.documents = recipe, documents
        self.text: Callable[[], Tokenized] = text if callable(text) else lambda: text
        self._columns: Columns | None = None

    @cached_property
    def key(self) -> str:
        """Equal for equal counts."""
        key = digest(text := self.text(), self.documents, self.recipe)
        give_back(text.tokens)
        return key

    @cached_property
    def features(self) -> Features:
        return counts_for(self.recipe, self.text(), self.documents)

    def design(self, truth: csr_matrix, trainings: Sequence[Ints]) -> Design:
        """Return the default model's vectors. A large text's rare features take room only once a part needs them."""
        with suppress(FloorError):
            return self.columns(whole=False).design(truth, trainings)
        return self.columns(whole=True).design(truth, trainings)

    def columns(self, *, whole: bool) -> Columns:
        if not self._columns or (whole and self._columns.floor > 1):
            self._columns, text = None, self.text()
            floor = 1 if whole else 1 + bisect(FLOOR_TOKENS, np.diff(text.bounds)[self.documents].sum())
            self._columns = Columns(only_documents(text, self.documents), floor)
            give_back(text.tokens)
        return self._columns

    def release(self) -> None:
        """Make room for the counts of another text."""
        if "features" in vars(self) and 8 * self.features.matrix.nnz > KEPT_BYTES:
            del self.features
        if self._columns and self._columns.nbytes > KEPT_BYTES:
            self._columns = None
        give_back()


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

    @classmethod
    def of(cls, words: list[str], codes: Ints) -> "PairNames":
        """Name features by their codes, which are in order."""
        singles = codes.searchsorted(0)
        return cls([words[code] for code in codes[:singles].tolist()], words, codes[singles:])

    def __len__(self) -> int:
        return len(self.singles) + len(self.codes)

    def __getitem__(self, column: Any) -> Any:
        if column < len(self.singles):
            return self.singles[column]
        return spelt(int(self.codes[column - len(self.singles)]), self.words)
