"""The overlap across a corpus's split. It is found once for each build, in the text as imported, and kept."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from dechaff.cleaning.actions import Action
from dechaff.cleaning.effect import Effect
from dechaff.cleaning.kinds.copies import copies_ids
from dechaff.cleaning.rule import Ruling
from dechaff.detect.overlap.words import as_record, offset_of
from dechaff.errors import ConflictError
from dechaff.formats.sides import is_split
from dechaff.services.corpus import corpora, indexing
from dechaff.services.instance import Instance
from dechaff.services.overlap.forms import forms_of
from dechaff.services.review import effects
from dechaff.services.review.decisions import record, sent_before
from dechaff.services.shapes import Receipt
from dechaff.services.view.session import viewing
from dechaff.services.view.view import View
from dechaff.store import documents
from dechaff.store.corpora import Corpus
from dechaff.store.database import AnyRow
from dechaff.store.decisions import NewDecision
from dechaff.text.fields import texts_of
from dechaff.util.arrays import Bools, Ints
from dechaff.util.cache import Cache
from dechaff.util.plural import counted

QUICK_TOKENS = 20_000_000
"""A larger corpus is not checked for a `summary` alone."""
INSTANT_TOKENS = 500_000
"""Nor is a larger one for a summary that is wanted `at_once`."""
NO_SPLIT = "This corpus has no split. Import the test file into it, and name that with --test-file."
_FETCHED = 2000
_EXCERPT, _LEAD = 320, 60


class Holder(NamedTuple):
    position: int
    share: float
    word: int


class Case(NamedTuple):
    """The test documents that have one text, and the training documents that hold it, the fullest first."""

    tests: list[int]
    word: int
    holders: list[Holder]


@dataclass(frozen=True)
class Summary:
    tests: int
    """The documents on the test side."""
    test_documents: int | None
    """Those of them that occur in training documents. None if that has not been checked."""
    train_documents: int = 0
    neither: int = 0
    """The documents on neither side."""

    @property
    def caveat(self) -> str:
        return f"The check leaves out {counted(self.neither, 'document')} on neither side." * bool(self.neither)

    @property
    def sentence(self) -> str:
        if self.test_documents is None:
            return "The test side has not been checked against the training side."
        if not self.test_documents:
            return "No test document occurs in the training side."
        verb, holders = "occur" + "s" * (self.test_documents == 1), counted(self.train_documents, "training document")
        return f"{self.test_documents:,} of {counted(self.tests, 'test document')} {verb} in {holders}."


@dataclass(frozen=True)
class Cases:
    cases: list[Case]
    tests: list[int]
    """The whole test side."""
    neither: list[int]

    def among(self, remains: Bools) -> "Cases":
        left = (
            Case([at for at in tests if remains[at]], word, [each for each in holders if remains[each.position]])
            for tests, word, holders in self.cases
        )
        tests, neither = ([at for at in some if remains[at]] for some in (self.tests, self.neither))
        return Cases([case for case in left if case.tests and case.holders], tests, neither)

    def holders(self) -> Ints:
        return np.array(sorted({each.position for case in self.cases for each in case.holders}), np.int32)

    def summary(self) -> Summary:
        found = sum(len(case.tests) for case in self.cases)
        return Summary(len(self.tests), found, len(self.holders()), len(self.neither))

    def links(self) -> Ints:
        """Return pairs, shape (2, n_pairs), that join each case's documents. Its tests are copies of each other."""
        pairs = [(case.tests[0], each.position) for case in self.cases for each in case.holders]
        pairs += [(at, case.holders[0].position) for case in self.cases for at in case.tests[1:]]
        return np.array(pairs, np.int64).reshape(-1, 2).T


def _cache(instance: Instance, corpus: Corpus) -> Cache:
    return Cache(indexing.path_of(instance, corpus, "overlap"))


def find_cases(instance: Instance, corpus: Corpus) -> Cases:
    """Removed documents are searched too, since they may come back. With no split, there are no `tests`."""
    return _cache(instance, corpus).through("cases", Cases, partial(_search, instance, corpus))


def _search(instance: Instance, corpus: Corpus) -> Cases:
    from dechaff.detect.overlap.holds import Holds
    from dechaff.detect.overlap.search import Search

    with instance.db.read() as db:
        corpora.require(db, corpus)
        folds = documents.sides(db, corpus.id, corpus.size)
    folds = folds if is_split(folds) else []
    tests, training, neither = ([at for at, fold in enumerate(folds) if fold == side] for side in ("test", "train", ""))

    def records(positions: list[int]) -> Iterator[tuple[int, AnyRow]]:
        for start in range(0, len(positions), _FETCHED):
            with instance.db.read() as db:
                corpora.require(db, corpus)
                rows = documents.fetch(db, corpus.id, some := positions[start : start + _FETCHED], "text", "fields")
            yield from ((at, rows[at]) for at in some)

    search, cases = Search(forms_of(each.text, each.fields) for _, each in records(tests)), dict[int, Case]()
    texts = ((at, as_record(texts_of(each.text, each.fields))) for at, each in records(training))
    for at, holds in search.by_test(Holds(search.holds(texts), every=True)):
        if (row := holds[0].row) not in cases:
            cases[row] = Case([], search.first_word(row), [Holder(h.train, h.match.share, h.word) for h in holds])
        cases[row].tests.append(tests[at])
    return Cases(list(cases.values()), tests, neither)


def summary(instance: Instance, corpus: str, *, at_once: bool = False) -> Summary | None:
    """Count among the remaining documents, or return None if there is no split. Call it with no view held."""
    with viewing(instance, corpus) as (view, _):
        remains, tests = view.coverage.remains, int(view.rows.tested.sum())
    if not tests:
        return None
    most = INSTANT_TOKENS if at_once else QUICK_TOKENS
    quick = len(view.text.tokens) <= most
    found = find_cases(instance, view.corpus) if quick else _cache(instance, view.corpus).get("cases", Cases)
    if found is None:
        return Summary(tests, None)
    return found.among(remains).summary() if found.tests else None


@dataclass(frozen=True)
class Pair:
    test: str
    train: str
    share: float
    more: int
    """How many other training documents hold it."""
    test_text: str
    train_text: str
    """Both are excerpts, from where the test document's own text starts."""


@dataclass(frozen=True)
class Listing:
    summary: Summary | None
    """None if the corpus has no split."""
    settled: int
    """The test documents that occurred in training documents as imported, and no longer do."""
    effect: Effect
    """Of `remove_holders`."""
    pairs: list[Pair]


def list_pairs(instance: Instance, corpus: str, limit: int | None = 100, offset: int = 0) -> Listing:
    """List the remaining test documents that occur in remaining training documents, the least alike first."""
    built = corpora.get_corpus(instance, corpus)
    found = find_cases(instance, built)
    with viewing(instance, corpus) as (view, db):
        left = _remaining(view, built, found)
        ranked = sorted(((at, case) for case in left.cases for at in case.tests), key=lambda p: p[1].holders[0].share)
        shown = [(at, case, case.holders[0]) for at, case in ranked[offset:][:limit]]
        wanted = [position for at, _, best in shown for position in (at, best.position)]
        rows = documents.fetch(db, built.id, wanted, "name", "text")
        effect = effects.preview(view, [_ruling(view, found)])
    pairs = [
        Pair(
            *(rows[at].name, rows[best.position].name, best.share, len(case.holders) - 1),
            *(_excerpt(rows[at].text, case.word), _excerpt(rows[best.position].text, best.word)),
        )
        for at, case, best in shown
    ]
    settled = sum(len(case.tests) for case in found.cases) - len(ranked)
    return Listing(left.summary() if found.tests else None, settled, effect, pairs)


def _excerpt(text: str, word: int) -> str:
    start = offset_of(text, word) if word else 0
    start = start if start > _LEAD else 0
    return "… " * bool(start) + text[start : start + _EXCERPT] + " …" * (len(text) > start + _EXCERPT)


def _remaining(view: View, built: Corpus, found: Cases) -> Cases:
    if (view.corpus.id, view.corpus.generation) != (built.id, built.generation):
        raise ConflictError("The corpus's documents have just changed. Try again.")
    return found.among(view.coverage.remains)


def _ruling(view: View, found: Cases) -> Ruling:
    """Holders that are gone for now go too. One may be a copy that would take the place of a removed keeper."""
    cases = [case for case in found.cases if view.coverage.remains[case.tests].any()]
    return Ruling(Action.REMOVE, documents=replace(found, cases=cases).holders())


def remove_holders(
    instance: Instance, corpus: str, *, user_id: int | None = None, key: str | None = None, at_most: int | None = None
) -> Receipt:
    """Remove every training document that holds a remaining test document, as one decision. The test side stays."""
    built = corpora.get_corpus(instance, corpus)
    found = find_cases(instance, built)
    with viewing(instance, corpus, write=True) as (view, db):
        if receipt := sent_before(view, db, user_id, key):
            return receipt
        if not found.tests:
            raise ConflictError(NO_SPLIT)
        left, ruling = _remaining(view, built, found), _ruling(view, found)
        if not left.cases:
            raise ConflictError(left.summary().sentence)
        if at_most is not None and len(left.holders()) > at_most:
            raise ConflictError(f"The corpus has changed: this now {effects.preview(view, [ruling]).in_words()}.")
        members, text = ruling.documents, "Training documents that hold a test document"
        item_id = int(copies_ids(members, np.array([len(members)]))[0])
        return record(
            view, db, user_id, key, [NewDecision(Action.REMOVE, "copies", item_id, 0, text, members=members.tolist())]
        )
