"""Cleans any documents by a set of rules, a batch at a time, and counts what each rule took."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from dechaff.cleaning.coverage import documents_of
from dechaff.cleaning.rule import EXTENTS, RuleSet, fingerprint, passage_hashes
from dechaff.detect.passages.matching import Matcher
from dechaff.detect.regions.layout import Layout, layout_of
from dechaff.detect.regions.selectors import select
from dechaff.formats.document import Document, in_batches
from dechaff.text.hashing import Hashes, hash_words
from dechaff.text.placeholders import Spellings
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
    """Find the tokens and page structure of documents. The `thesis` tokeniser's text of a page has no regions."""
    located = tokenizer([document.text for document in batch])
    return located, layout_of([d.source if tokenizer.name == "standard" else None for d in batch], located)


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
        taking = [rule for rule in rules.rules if rule.action in ("noise", "remove", "keep-one")]
        passages = [rule for rule in taking if (rule.words or rule.hash) and rule.action != "keep-one"]
        regions = [rule for rule in taking if rule.region and rule.action != "keep-one"]
        self.matcher = Matcher(passage_hashes(passages))
        self.selectors = [rule.region or "" for rule in regions]
        # By the number of the rule: passages, then regions.
        self.removes = np.array([rule.action == "remove" for rule in passages + regions], bool)
        self.extents = np.array([EXTENTS.index(rule.extent) for rule in passages], np.int8)
        self.spared: dict[str, list[int]] = {}
        for number, rule in enumerate(passages + regions):
            for mark in rule.spared:
                self.spared.setdefault(mark, []).append(number)

        places = {id(rule): place for place, rule in enumerate(rules.rules)}
        self.places = np.array([places[id(rule)] for rule in passages + regions], np.int64)
        """Where each stands among all the rules."""
        keepers = {rule.keeper for rule in taking}
        self.dropped: dict[str, list[int]] = {}
        self.emptied: dict[str, list[int]] = {}
        """The documents that rules name, each with the places of those rules."""
        for rule in taking:
            named = self.emptied if rule.action == "noise" else self.dropped
            for mark in set(rule.others) - set(rule.spared):
                if rule.action != "keep-one" or mark not in keepers:
                    named.setdefault(mark, []).append(places[id(rule)])

    def matches(self, batch: list[Document], vocabulary: Vocabulary) -> tuple[TokenSpans, Ints, Ints, Ints]:
        """Return the batch's tokens and, for each match, the number of its rule and its span."""
        tokenizer = vocabulary.tokenizer(self.tokenizer)
        if self.selectors:
            located, layout = locate_batch(tokenizer, batch)
            regions = select(layout, located.bounds, self.selectors)
        else:
            located, regions = tokenizer([document.text for document in batch]), (join([]),) * 3
        spellings = Spellings(located, lambda positions: [batch[at].text for at in positions])
        which, starts = self.matcher.find(located, vocabulary.hashes(located), spellings)
        stops = starts + self.matcher.lengths[which]
        for code in np.unique(self.extents[self.extents > 0]):
            reaching = self.extents[which] == code
            stops[reaching] = located.reach(stops[reaching], EXTENTS[code])
        which = join([which, regions[0] + len(self.extents)])
        return located, which, join([starts, regions[1]]), join([stops, regions[2]])


class Cleaning:
    """One pass over some documents, in constant memory."""

    def __init__(self, rules: CompiledRules, vocabulary: Vocabulary | None = None) -> None:
        self._rules, self._vocabulary = rules, vocabulary or Vocabulary()
        self.tally, self.by_rule = Tally(), RuleTally()

    def texts(self, batch: list[Document]) -> list[str | None]:
        """Return each document's cleaned text, or None if it is removed."""
        rules, tally = self._rules, self.tally
        located, which, starts, stops = rules.matches(batch, self._vocabulary)
        marks = [fingerprint(d.id, d.text) for d in batch] if rules.dropped or rules.emptied or rules.spared else []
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
        places, lengths = rules.places[which], np.array([len(document.text) for document in batch])
        self.by_rule.add_removals(places[removes & applies], holders[removes & applies], lengths)
        self.by_rule.add_cuts(places[cutting], starts[cutting], stops[cutting], located)
        for at, mark in enumerate(marks):
            for place in (rules.dropped if at in removed else rules.emptied).get(mark, ()):
                self.by_rule.add(place, 1, len(batch[at].text))
        starts, stops = (
            join([starts[cutting], located.bounds[emptied]]),
            join([stops[cutting], located.bounds[emptied + 1]]),
        )
        cuts = Cuts(located, starts, stops)

        cleaned: list[str | None] = []
        for at, document in enumerate(batch):
            if at in removed:
                cleaned.append(None)
                tally.documents_removed += 1
            else:
                cleaned.append(text := cuts.apply(at, document.text))
                tally.documents_cut += text is not document.text
                tally.characters_cut += len(document.text) - len(text)
        tally.documents += len(batch)
        return cleaned

    def _remaining(self, batch: list[Document]) -> list[Document]:
        pairs = zip(batch, self.texts(batch), strict=True)
        return [Document(d.id, text, d.label, d.fold, d.columns) for d, text in pairs if text is not None]

    def documents(self, incoming: Iterable[Document]) -> Iterator[Document]:
        """Yield the documents that remain, cleaned. One batch is cleaned while the caller reads and writes others."""
        for remaining in one_ahead(self._remaining, in_batches(incoming)):
            yield from remaining
