"""Cleans any documents by a set of rules, a batch at a time."""

from collections.abc import Iterable, Iterator

import numpy as np

from dechaff.arrays import join
from dechaff.formats.document import Document, in_batches
from dechaff.overlapping import one_ahead
from dechaff.regions.layout import Layout, layout_of
from dechaff.regions.selectors import select
from dechaff.repeats.coverage import documents_of
from dechaff.repeats.matching import Matcher
from dechaff.rules.rule import EXTENTS, RuleSet, fingerprint, passage_hashes
from dechaff.rules.tally import RuleTally, Tally
from dechaff.text.cutting import Cuts
from dechaff.text.hashing import Hashes, hash_words
from dechaff.text.placeholders import Spellings
from dechaff.text.tokenized import Ints
from dechaff.text.tokens import Located, Tokenizer

_MOST_WORDS = 500_000


def locate_batch(tokenizer: Tokenizer, batch: list[Document]) -> tuple[Located, Layout]:
    """Find the tokens and page structure of documents. The `thesis` tokeniser's text of a page has no regions."""
    located = tokenizer([document.text for document in batch])
    return located, layout_of([d.source if tokenizer.name == "standard" else None for d in batch], located)


class Vocabulary:
    """The words met so far. Most of tokenising is learning them, so one pass may hand them to the next."""

    def __init__(self) -> None:
        self._tokenizer, self._hashes = Tokenizer("standard"), hash_words([])

    def tokenizer(self, name: str) -> Tokenizer:
        if name != self._tokenizer.name or len(self._hashes) > _MOST_WORDS:
            self._tokenizer, self._hashes = Tokenizer(name), hash_words([])
        return self._tokenizer

    def hashes(self, located: Located) -> Hashes:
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

    def matches(self, batch: list[Document], vocabulary: Vocabulary) -> tuple[Located, Ints, Ints, Ints]:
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
