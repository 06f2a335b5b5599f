"""Cleans any documents by a set of rules, a batch at a time, and counts what each rule took."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from dechaff.cleaning.actions import Does
from dechaff.cleaning.coverage import documents_of
from dechaff.cleaning.kinds.base import Searchable
from dechaff.cleaning.kinds.copies import fingerprint
from dechaff.cleaning.rule import RuleSet, by_kind
from dechaff.detect.regions.layout import Layout, layout_of
from dechaff.formats.document import Document, in_batches
from dechaff.formats.sides import side_of, with_side
from dechaff.text.hashing import Hashes, hash_words
from dechaff.text.spans import Cuts
from dechaff.text.tokens import Tokenizer, TokenSpans
from dechaff.util.arrays import Ints, distinct, join, merge_spans
from dechaff.util.prefetch import one_ahead


@dataclass
class Tally:
    documents: int = 0
    documents_removed: int = 0
    documents_cut: int = 0
    characters_cut: int = 0
    copies_removed: int = 0
    """Of the removed documents, those that a rule names."""


@dataclass
class RuleTally:
    """By a rule's place in its file. What two rules both take counts for each."""

    documents: Counter[int] = field(default_factory=Counter)
    characters: Counter[int] = field(default_factory=Counter)

    def add(self, rule: int, documents: int, characters: int) -> None:
        self.documents[rule] += documents
        self.characters[rule] += characters

    def add_removals(self, rules: Ints, documents: Ints, lengths: Ints) -> None:
        """Count whole documents, given a rule and a document for each match."""
        pairs = distinct(np.sort(rules.astype(np.int64) << 32 | documents))
        self._add(pairs >> 32, pairs >> 32, lengths[pairs & 0xFFFFFFFF])

    def add_cuts(self, rules: Ints, starts: Ints, stops: Ints, located: TokenSpans) -> None:
        """Count spans of tokens, given a rule and a span for each match."""
        high = rules.astype(np.int64) << 32
        order = np.argsort(high | starts)
        starts, stops = merge_spans((high | starts)[order], (high | stops)[order])
        rules, starts, stops = starts >> 32, starts & 0xFFFFFFFF, stops & 0xFFFFFFFF
        pairs = distinct(rules << 32 | documents_of(located.bounds, starts))
        self._add(pairs >> 32, rules, located.ends[stops - 1] - located.starts[starts])

    def _add(self, of_documents: Ints, of_spans: Ints, lengths: Ints) -> None:
        documents, characters = np.bincount(of_documents), np.bincount(of_spans, lengths)
        for rule in np.flatnonzero(documents).tolist():
            self.add(rule, int(documents[rule]), int(characters[rule]))


_MAX_WORDS = 500_000


def locate_batch(tokenizer: Tokenizer, batch: list[Document]) -> tuple[TokenSpans, Layout]:
    """Find the tokens and page structure of documents."""
    text = _tokens(tokenizer, batch)
    return text, _layout(tokenizer.name, batch, text)


def _tokens(tokenizer: Tokenizer, batch: list[Document]) -> TokenSpans:
    return tokenizer([document.text for document in batch], [document.fields for document in batch])


def _layout(tokenizer: str, batch: list[Document], text: TokenSpans) -> Layout:
    """The `thesis` tokeniser's text of a page has no regions."""
    return layout_of([document.source if tokenizer != "thesis" else None for document in batch], text)


class Vocabulary:
    """The words met so far. Most of tokenising is learning them, so one pass may hand them to the next."""

    def __init__(self) -> None:
        self._tokenizer, self._hashes = Tokenizer("standard"), hash_words([])

    def tokenizer(self, name: str) -> Tokenizer:
        if name != self._tokenizer.name or len(self._hashes) > _MAX_WORDS:
            self._tokenizer, self._hashes = Tokenizer(name), hash_words([])
        return self._tokenizer

    def hashes(self, located: TokenSpans) -> Hashes:
        self._hashes = np.append(self._hashes, hash_words(located.words[len(self._hashes) :]))
        return self._hashes


class CompiledRules:
    """Rules made ready to match. It never changes, so threads may share it."""

    def __init__(self, rules: RuleSet) -> None:
        self.tokenizer = rules.tokenizer
        taking = [rule if rule.action.takes else replace(rule, selector="", others=()) for rule in rules.rules]
        self._matchers = [
            (kind, kind.matcher([taking[at].selector for at in places]), np.array(places))
            for kind, places in by_kind(taking)
        ]
        self.removes = np.array([rule.action.drops_documents for rule in taking], bool)
        self._extents = np.array([rule.extent for rule in taking])
        self.spared: dict[str, list[int]] = {}
        self.dropped: dict[str, list[int]] = {}
        self.emptied: dict[str, list[int]] = {}
        """By fingerprint: the places of the rules that spare, drop or empty that document."""
        keepers = {rule.keeper for rule in taking}
        for place, rule in enumerate(taking):
            for mark in rule.spared:
                self.spared.setdefault(mark, []).append(place)
            named = self.dropped if rule.action.drops_documents else self.emptied
            for mark in set(rule.others) - set(rule.spared):
                if Does.KEEP_ONE not in rule.action.does or mark not in keepers:
                    named.setdefault(mark, []).append(place)
        self.named = {*self.spared, *self.dropped, *self.emptied}

    def matches(self, batch: list[Document], vocabulary: Vocabulary) -> tuple[TokenSpans, Ints, Ints, Ints]:
        """Return the batch's tokens and, for each match, the place of its rule and its span."""
        text = _tokens(vocabulary.tokenizer(self.tokenizer), batch)
        layout = partial(_layout, self.tokenizer, batch, text)
        corpus = Searchable(text, lambda some: [batch[at].text for at in some], layout, vocabulary.hashes(text))
        found = []
        for kind, match, places in self._matchers:
            which, starts, stops = kind.reach(match(corpus), self._extents[places], corpus)
            found.append((places[which], starts, stops))
        which, starts, stops = (join([spans[part] for spans in found]) for part in range(3))
        return text, which, starts, stops


def _as_read(document: Document) -> tuple[str, str]:
    return document.id, side_of(document.fold) or "train"


class Cleaning:
    """One pass over some documents, in constant memory."""

    def __init__(
        self,
        rules: CompiledRules,
        vocabulary: Vocabulary | None = None,
        known_as: Callable[[Document], tuple[str, str]] = _as_read,
    ) -> None:
        """`known_as` gives the id and the side of a split that a document had in the rules' corpus."""
        self._rules, self._vocabulary, self._known_as = rules, vocabulary or Vocabulary(), known_as
        self.tally, self.by_rule = Tally(), RuleTally()

    def _mark(self, document: Document) -> str:
        """Rules name a row by its side too, if another fold had its id."""
        name, side = self._known_as(document)
        sided = fingerprint(with_side(name, side), document.text)
        return sided if sided in self._rules.named else fingerprint(name, document.text)

    def clean(self, batch: list[Document]) -> list[Document | None]:
        """Return each document cleaned, or None if it is removed."""
        rules, tally = self._rules, self.tally
        located, which, starts, stops = rules.matches(batch, self._vocabulary)
        marks = list(map(self._mark, batch)) if rules.named else []
        holders = documents_of(located.bounds, starts)
        removes, applies = rules.removes[which], np.ones(len(which), bool)
        if spared := [at << 32 | rule for at, mark in enumerate(marks) for rule in rules.spared.get(mark, ())]:
            applies = ~np.isin(holders << 32 | which, spared)
        removed = set(holders[removes & applies].tolist())
        named = {at for at, mark in enumerate(marks) if mark in rules.dropped}
        removed |= named
        tally.copies_removed += len(named)
        emptied = np.array([at for at, mark in enumerate(marks) if mark in rules.emptied], np.int64)
        cutting = applies & ~removes & ~np.isin(holders, list(removed))
        lengths = np.array([len(document.text) for document in batch])
        self.by_rule.add_removals(which[removes & applies], holders[removes & applies], lengths)
        self.by_rule.add_cuts(which[cutting], starts[cutting], stops[cutting], located)
        for at, mark in enumerate(marks):
            for place in (rules.dropped if at in removed else rules.emptied).get(mark, ()):
                self.by_rule.add(place, 1, len(batch[at].text))
        starts, stops = (
            join([starts[cutting], located.bounds[emptied]]),
            join([stops[cutting], located.bounds[emptied + 1]]),
        )
        cuts = Cuts(located, starts, stops)

        cleaned: list[Document | None] = []
        for at, document in enumerate(batch):
            if at in removed:
                cleaned.append(None)
                tally.documents_removed += 1
            elif at in cuts:
                cleaned.append(left := document.with_texts(cuts.texts(at, document.text, document.fields)))
                tally.documents_cut += 1
                tally.characters_cut += len(document.text) - len(left.text)
            else:
                cleaned.append(document)
        tally.documents += len(batch)
        return cleaned

    def documents(self, incoming: Iterable[Document]) -> Iterator[Document]:
        """Yield the documents that remain, cleaned. One batch is cleaned while the caller reads and writes others."""
        for cleaned in one_ahead(self.clean, in_batches(incoming)):
            yield from filter(None, cleaned)
