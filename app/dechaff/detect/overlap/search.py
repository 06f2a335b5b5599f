"""Searches a stream of training texts for the test rows. Arrays pick the few pairs that are then compared in full.

A row is looked for by *seeds*, a sample of its own runs of words. A short one has none, and other spacing can break
them all, so it is also looked for by its letters, as a whole sentence, line, field or text.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypedDict

import numpy as np

from dechaff.detect.overlap.holds import Hold, Holds, Name
from dechaff.detect.overlap.judge import Match, judge
from dechaff.detect.overlap.rows import FEWEST_EDITED, Rows
from dechaff.detect.overlap.words import RUN, SENTENCE, TEXT, Words, heads, letters, plain
from dechaff.text.hashing import Hashes
from dechaff.text.tokens import checked_texts
from dechaff.util.arrays import Ints, offsets, ranges, run_starts
from dechaff.util.prefetch import one_ahead

SEEDS = 32
"""About how many a long row has."""
_LEAST_HIT = 1 / 3
"""The share of its seeds, by weight, that a text must have. With a tenth of the words changed, it has twice that."""
_WHOLE = 2520
"""The weight of a seed that one row has. It divides evenly among up to ten."""
_SLACK = 8
_FURTHEST = 1000
"""In words: how far from the rest of a row one of its sentences may stand."""
_BATCH_BYTES = 1 << 22
_SPARE = b" " * 8

Candidates = dict[tuple[int, int], tuple[int, int]]
"""By text and row: the word of the batch at which the row would start, and the `piece` that `judge` takes."""


class _Keys:
    """Hashes to look for. Most others are turned away by one look at a table."""

    def __init__(self, keys: Hashes) -> None:
        self._order = np.argsort(keys)
        self._keys = keys[self._order]
        bits = len(keys).bit_length() + 5
        self._shift, self._table = np.uint64(64 - bits), np.zeros(1 << bits, bool)
        self._table[keys >> self._shift] = True

    def screen(self, hashes: Hashes) -> Ints:
        """Return the places of all hashes that are keys, and of a few others."""
        return np.flatnonzero(self._table.take((hashes >> self._shift).view(np.int64)))

    def find(self, hashes: Hashes) -> tuple[Ints, Ints]:
        """Return every pair of a hash's place and an equal key's."""
        places = self.screen(hashes)
        places = places[np.argsort(hashes[places])]  # In order, the searches stay in the cache.
        firsts = self._keys.searchsorted(sought := hashes[places])
        hit = self._keys.take(firsts, mode="clip") == sought
        counts = self._keys.searchsorted(sought[hit], "right") - firsts[hit]
        return np.repeat(places[hit], counts), self._order[ranges(firsts[hit], counts)]


class _Seeds:
    def __init__(self, rows: Rows) -> None:
        # A core that is shorter than a run is sought with the words round it.
        whole = rows.words.bounds[:-1], rows.words.bounds[1:]
        (firsts, stops), runs = np.where(rows.cores[1] - rows.cores[0] < RUN, whole, rows.cores), rows.words.runs()
        places = ranges(firsts, np.maximum(stops - firsts - RUN + 1, 0))
        places = places[rows.own_runs[places] > 0]
        counts = np.diff(places.searchsorted(rows.words.bounds))
        # By a hash of the place, since edits at even steps could break all seeds at even steps.
        luck = places.astype(np.uint32) * np.uint32(0x9E3779B9) >> 16
        places = places[luck < np.repeat(((SEEDS << 16) // np.maximum(counts, 1)).astype(np.uint32), counts)]
        # Once for each row, or a text that repeats itself would hit every seed at every word.
        keyed = runs[places] + rows.words.bounds.searchsorted(places, "right").view(np.uint64)
        places = places[np.sort(np.unique(keyed, return_index=True)[1])]
        counts = np.diff(places.searchsorted(rows.words.bounds))
        self._rows = np.repeat(np.arange(len(counts)), counts)
        self._offsets = places - rows.words.bounds[self._rows]
        self._weights = _WHOLE // rows.own_runs[places].astype(np.int64)
        # Of few seeds, one edit breaks a large share.
        shares = np.where(rows.totals < FEWEST_EDITED, 1, _LEAST_HIT * np.minimum(1, 0.4 + counts / SEEDS))
        self._needed = shares * np.bincount(self._rows, self._weights, len(counts))
        self._keys = _Keys(runs[places])

    def find(self, batch: Words) -> Candidates:
        places, seeds = self._keys.find(batch.runs())
        hits = (batch.bounds.searchsorted(places, "right") - 1) << 32 | seeds
        order = np.argsort(hits)
        hits, seeds, places = hits[order], seeds[order], places[order]
        texts, rows, origins = hits >> 32, self._rows[seeds], places - self._offsets[seeds]
        firsts = np.flatnonzero(run_starts(texts) | run_starts(rows))
        bounds = np.append(firsts, len(hits))
        enough = np.diff(offsets(run_starts(hits) * self._weights[seeds])[bounds]) >= self._needed[rows[firsts]]
        return {
            (int(texts[start]), int(rows[start])): (_densest(origins[start:stop].tolist()), 0)
            for start, stop in zip(firsts[enough].tolist(), bounds[1:][enough].tolist(), strict=True)
        }


def _densest(origins: list[int]) -> int:
    """Return the middle of the closest cluster: a long text may have some of a row's runs elsewhere too."""
    origins.sort()
    if origins[-1] - origins[0] <= _SLACK:
        return origins[0]
    ordered = np.array(origins)
    counts = ordered.searchsorted(ordered + _SLACK, "right") - np.arange(len(ordered))
    return origins[counts.argmax() + counts.max() // 2]


class _Spellings:
    def __init__(self, rows: Rows) -> None:
        self._rows: defaultdict[bytes, set[tuple[int, int]]] = defaultdict(set)
        bounds = rows.words.bounds
        forms = np.column_stack([bounds[:-1], bounds[1:], *rows.bodies, *rows.cores])
        for row, edges in enumerate(forms.tolist()):
            for start, stop in set(zip(edges[::2], edges[1::2], strict=True)):
                if start < stop:
                    self._rows[letters(rows.words.between(start, stop))].add((row, start - edges[0]))
        lengths = np.fromiter(map(len, self._rows), np.int64, len(self._rows))
        self._keys = _Keys(heads(b"".join([*self._rows, _SPARE]), offsets(lengths)[:-1], lengths))

    def find(self, batch: Words) -> Candidates:
        if not self._rows:
            return {}
        data, edges, found = letters(batch.data) + _SPARE, np.flatnonzero(batch.breaks > 0), {}
        before = offsets(batch.lengths)
        for piece in range(SENTENCE, TEXT + 1):
            edges = edges[batch.breaks[edges] >= piece]
            bounds = before[edges]
            likely = self._keys.screen(heads(data, bounds[:-1], np.diff(bounds)))
            texts = batch.bounds.searchsorted(edges[likely], "right") - 1
            spans = np.column_stack([texts, edges[likely], bounds[likely], bounds[likely + 1]])
            for text, word, start, stop in spans.tolist():
                for row, offset in self._rows.get(data[start:stop], ()):
                    found[text, row] = word - offset, piece
        return found


class Search:
    """The test side, ready for any number of training texts. It pickles, and threads may share it."""

    def __init__(self, tests: Iterable[tuple[str, ...]]) -> None:
        """Take the forms of each test document. It occurs where any of them does."""
        self._rows = Rows(tests)
        self._seeds, self._spellings = _Seeds(self._rows), _Spellings(self._rows)

    def holds(self, training: Iterable[tuple[Name, str]]) -> Iterator[Hold[Name]]:
        """Take the name and text of each training document."""
        for names, batch, candidates in one_ahead(self._candidates, _batches(training)):
            for (text, row), (origin, piece) in sorted(candidates.items()):
                if match := self._judge(batch, text, row, origin, piece):
                    word = origin + self.first_word(row) - int(batch.bounds[text])
                    yield Hold(row, names[text], match, max(word, 0))

    def first_word(self, row: int) -> int:
        """Return where a row's own text starts."""
        return int(self._rows.cores[0, row] - self._rows.words.bounds[row])

    def by_test(self, holds: Holds[Name]) -> Iterator[tuple[int, list[Hold[Name]]]]:
        """Give the place of each test document that occurs, with its holds: those of its first form first."""
        settled: defaultdict[int, dict[Name, Hold[Name]]] = defaultdict(dict)
        for row in sorted({hold.row for hold in holds}):
            for hold in holds.of(row):
                settled[int(self._rows.records[row])].setdefault(hold.train, hold)
        return ((at, [*own.values()]) for at, record in enumerate(self._rows.which) if (own := settled.get(record)))

    def _candidates(self, documents: Sequence[tuple[Name, bytes]]) -> tuple[list[Name], Words, Candidates]:
        batch = Words([text for _, text in documents])
        return [name for name, _ in documents], batch, self._seeds.find(batch) | self._spellings.find(batch)

    def _judge(self, batch: Words, text: int, row: int, origin: int, piece: int) -> Match | None:
        rows = self._rows
        length = int(rows.words.bounds[row + 1] - rows.words.bounds[row])
        (first, last), slack = batch.bounds[text : text + 2].tolist(), length // 2 + _SLACK
        fits = rows.totals[row] >= FEWEST_EDITED and first <= origin <= last - length
        if fits and batch.between(origin, origin + length) == rows.text(row):
            return Match()
        start, stop = max(first, origin - slack), min(last, origin + length + slack)
        if start >= stop:
            return None
        around = batch.between(max(first, start - _FURTHEST), min(last, stop + _FURTHEST))
        return judge(rows[row], batch.between(start, stop), piece, around)


def _batches(documents: Iterable[tuple[Name, str]]) -> Iterator[list[tuple[Name, bytes]]]:
    batch, size = [], 0
    for name, text in documents:
        batch.append((name, plain(text)))
        if (size := size + len(text) + 32) >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class Overlap(TypedDict):
    test: int
    train: int
    share: float


def overlap(train_texts: Iterable[str], test_texts: Iterable[str]) -> list[Overlap]:
    """Find the test texts that occur in training texts: whole, lightly edited or inside a longer text.

    Each comes with the position of the training text that holds most of it, and with that share of its own words.
    `train_texts` is read once, so it may be a stream far larger than memory.

    >>> overlap(["Rain.", "Q: WHO wrote Hamlet? A: Shakespeare."], ["Who wrote Faust?", "Who wrote Hamlet?"])
    [{'test': 1, 'train': 1, 'share': 1.0}]
    """
    search = Search((text,) for text in checked_texts(test_texts))
    found = search.by_test(Holds(search.holds(enumerate(checked_texts(train_texts)))))
    return [Overlap(test=at, train=own[0].train, share=own[0].match.share) for at, own in found]
