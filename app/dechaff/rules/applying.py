"""Cleans any documents by a set of rules, a batch at a time."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from dechaff.formats.document import Document, in_batches
from dechaff.repeats.coverage import documents_of
from dechaff.repeats.matching import Matcher
from dechaff.rules.rule import RuleSet, fingerprint
from dechaff.text.cutting import Cuts
from dechaff.text.hashing import hash_words
from dechaff.text.tokens import Tokenizer

_MOST_WORDS = 500_000


@dataclass
class Tally:
    documents: int = 0
    documents_removed: int = 0
    documents_cut: int = 0
    characters_cut: int = 0


class CompiledRules:
    """Rules made ready to match. It never changes, so threads may share it."""

    def __init__(self, rules: RuleSet) -> None:
        self.tokenizer = rules.tokenizer
        passages = [rule for rule in rules.rules if rule.action in ("noise", "remove")]
        self.matcher = Matcher([rule.words for rule in passages])
        self.removes = np.array([rule.action == "remove" for rule in passages], bool)
        self.copies = {other for rule in rules.rules for other in rule.others} - {rule.keeper for rule in rules.rules}


class Cleaning:
    """One pass over some documents, in constant memory."""

    def __init__(self, rules: CompiledRules) -> None:
        self._rules, self.tally = rules, Tally()
        self._forget_words()

    def _forget_words(self) -> None:
        self._tokenizer, self._word_hashes = Tokenizer(self._rules.tokenizer), hash_words([])

    def texts(self, batch: list[Document]) -> list[str | None]:
        """Return each document's cleaned text, or None if it is removed."""
        rules, tally = self._rules, self.tally
        if len(self._word_hashes) > _MOST_WORDS:
            self._forget_words()
        located = self._tokenizer([document.text for document in batch])
        self._word_hashes = np.append(self._word_hashes, hash_words(located.words[len(self._word_hashes) :]))
        which, starts = rules.matcher.find(located, self._word_hashes)
        removes = rules.removes[which]
        removed = set(documents_of(located.bounds, starts[removes]).tolist())
        cuts = Cuts(located, starts[~removes], (starts + rules.matcher.lengths[which])[~removes])

        cleaned: list[str | None] = []
        for at, document in enumerate(batch):
            if at in removed or (rules.copies and fingerprint(document.id, document.text) in rules.copies):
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
        with ThreadPoolExecutor(1) as pool:
            cleaning = pool.submit(list[Document])
            for batch in in_batches(incoming):
                done, cleaning = cleaning, pool.submit(self._remaining, batch)
                yield from done.result()
            yield from cleaning.result()
