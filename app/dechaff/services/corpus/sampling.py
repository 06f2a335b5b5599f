"""Imports a seeded, uniform sample of some files, and remembers its rows, so that a later import adds the others."""

import heapq
import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from hashlib import blake2b
from operator import itemgetter
from typing import TypeVar

from dechaff.formats.document import Document
from dechaff.formats.memory_estimate import MemoryEstimate, needed, text_bytes
from dechaff.formats.options import ReadOptions
from dechaff.formats.summary import ReadSummary
from dechaff.store import imports
from dechaff.store.database import Connection
from dechaff.util.plural import counted

T = TypeVar("T")
_DOUBT = 5
"""The first rows may be longer than those that end up in the sample, and holding them costs far less than indexing."""
_Row = tuple[str, int, Document]
"""The digest of the table read last, a document's place since that began, and the document."""


def draw(items: Iterable[T], size: int, seed: int, on_fill: Callable[[T], None]) -> tuple[list[T], int]:
    """Return `size` of the items in their own order, and how many there were. `on_fill` sees the first `size`.

    Each item gets a random key and the highest keys stay, so with one seed a larger sample holds a smaller one.
    """
    next_key = random.Random(seed).random
    kept: list[tuple[float, int, T]] = []
    total = 0
    for total, item in enumerate(items, 1):
        key = next_key()
        if total <= size:
            on_fill(item)
            heapq.heappush(kept, (key, total, item))
        elif key > kept[0][0]:
            heapq.heapreplace(kept, (key, total, item))
    return [item for _, _, item in sorted(kept, key=itemgetter(1))], total


class SampleFilter:
    """Which of an import's documents go into a corpus."""

    def __init__(self, db: Connection, corpus_id: int) -> None:
        self.whole: set[str] = set()
        """The digests of the tables that the corpus has all of."""
        self._taken: defaultdict[str, set[str]] = defaultdict(set)
        for digests, samples in imports.scan(db, corpus_id, "digests", "samples"):
            self.whole |= set(digests) - samples.keys()
            for digest, stamps in samples.items():
                self._taken[digest].update(stamps)
        self.samples: dict[str, list[str]] = {}
        """Under the digest of each table that this import sampled, a stamp for each row taken."""
        self.notes: list[str] = []

    def admit(
        self,
        incoming: Iterable[Document],
        summary: ReadSummary,
        options: ReadOptions,
        memory: MemoryEstimate,
        on_repeat: Callable[[Document], None],
    ) -> Iterable[Document]:
        """Return all the documents, or a sample, less those that earlier samples took: `on_repeat` sees those."""
        if options.sample is None and not self._taken:
            return incoming
        rows = _numbered(incoming, summary)
        if options.sample is not None:
            rows = self._sample(rows, summary, options.sample, options.seed, memory)
        return self._new(rows, on_repeat)

    def _sample(
        self, rows: Iterable[_Row], summary: ReadSummary, size: int, seed: int, memory: MemoryEstimate
    ) -> Iterator[_Row]:
        held = count = 0

        def weigh(row: _Row) -> None:
            nonlocal held, count
            if row[0] not in self._taken:
                held, count = held + text_bytes(row[2].text), count + 1
                memory.check(needed(held, count), count, _DOUBT)

        drawn, total = draw(rows, size, seed, weigh)
        if new := [text_bytes(row[2].text) for row in drawn if row[0] not in self._taken]:
            memory.check(needed(sum(new), len(new)), len(new))
        if len(drawn) < total:
            self.notes.append(f"Sampled {len(drawn):,} of {counted(total, 'document')}, with seed {seed}.")
            self.samples = {digest: [] for digest in summary.digests}
            for row in drawn:
                self.samples.get(row[0], []).append(_stamp(row))
        elif total:
            self.notes.append(f"The sample is everything: the files hold {counted(total, 'document')}.")
        drawn.reverse()
        while drawn:  # Each is let go once it is stored.
            yield drawn.pop()

    def _new(self, rows: Iterable[_Row], on_repeat: Callable[[Document], None]) -> Iterator[Document]:
        again = 0
        for row in rows:
            if row[0] in self._taken and _stamp(row) in self._taken[row[0]]:
                again += 1
                on_repeat(row[2])
            else:
                yield row[2]
        if again:
            self.notes.append(f"Skipped {again:,} that an earlier sample already added.")


def _numbered(incoming: Iterable[Document], summary: ReadSummary) -> Iterator[_Row]:
    last, place = "", 0
    for document in incoming:
        digest = next(reversed(summary.digests), "")
        last, place = digest, place + 1 if digest == last else 0
        yield digest, place, document


def _stamp(row: _Row) -> str:
    """Know a row by its place and text, since its id changes with its file's name, and identical rows are several."""
    return blake2b(f"{row[1]} {row[2].text}".encode(), digest_size=8).hexdigest()
