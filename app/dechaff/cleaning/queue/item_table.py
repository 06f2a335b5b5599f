"""Every item of a corpus in one numbering: copies, the listed kinds, then passages. Ties go in that order."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from dechaff.cleaning.coverage import Change, Coverage, as_gain, documents_of
from dechaff.cleaning.kinds import kind_named
from dechaff.cleaning.kinds.base import Occurrences
from dechaff.cleaning.kinds.copies import copies_ids
from dechaff.cleaning.queue.repeat_stats import RepeatStats, Tallies
from dechaff.detect.copies.detect import Copies
from dechaff.detect.passages.maximal import Repeats, starts_of_all
from dechaff.detect.patterns.pattern import is_short
from dechaff.detect.regions.selectors import may_be_text
from dechaff.util.arrays import BLOCK, Bools, Ints, join, offsets, ranges, run_starts
from dechaff.util.span_index import SpanIndex

_FEW_PAGES = 4
_KEPT_PLACES = 512


class ItemTable:
    """An item's index is its place in the arrays here."""

    def __init__(
        self, copies: Copies, listed: dict[str, Occurrences], repeats: Repeats, coverage: Coverage, min_count: int
    ) -> None:
        self.copies, self.repeats, self._coverage = copies, repeats, coverage
        sizes = np.diff(copies.bounds)
        edges = offsets(np.array([len(sizes), *(len(own.selectors) for own in listed.values()), len(repeats)])).tolist()
        self._kinds = dict(zip(("copies", *listed, "passage"), map(slice, edges, edges[1:]), strict=True))
        self._selectors = ["" for _ in sizes] + [selector for own in listed.values() for selector in own.selectors]
        self._offered = [["passage"] for _ in sizes] + [extents for own in listed.values() for extents in own.offered]
        self.first_passage = count = len(self._selectors)

        # The occurrences of all but passages are listed.
        groups = np.repeat(np.arange(len(sizes)), sizes)
        members = copies.members[np.lexsort((copies.members, groups))]
        self._owners = join([groups, *(own.which + self._kinds[name].start for name, own in listed.items())])
        self._starts = join([coverage.bounds[members], *(own.starts for own in listed.values())]).astype(np.int32)
        self._stops = join([coverage.bounds[members + 1], *(own.stops for own in listed.values())]).astype(np.int32)
        self._documents = documents_of(coverage.bounds, self._starts)
        self._firsts = offsets(np.bincount(self._owners, minlength=count))

        named = (kind_named(name).item_ids(own.selectors) for name, own in listed.items())
        self.ids = join([copies_ids(members, sizes), *named, repeats.ids])
        self.totals = join([np.diff(self._firsts), repeats.counts])
        """By item: the occurrences as imported."""
        widths = np.bincount(self._owners, self._stops - self._starts, count) / np.maximum(self.totals[:count], 1)
        self.lengths = join([np.ceil(widths).astype(np.int64), repeats.lengths])
        np.maximum.at(self.lengths, groups, coverage.sizes[members])
        self.least = np.where(np.arange(len(self.ids)) < len(sizes), 2, min_count).astype(np.int32)
        """By item: the fewest occurrences with which it is open."""
        self.tallies = Tallies.fresh(self.totals, self.lengths)
        self.passages = RepeatStats(repeats, coverage, self.tallies.tail(count))
        self._counted, self._sums = np.zeros((3, len(self._starts)), np.int32), np.zeros((4, count), np.int64)
        """By listed occurrence: whether it remains, whether it is uncovered, and its unseen tokens. By item: their
        sums, and that of the weighted tokens."""
        self._places: dict[int, tuple[Ints, Ints, Ints]] = {}
        for start in range(0, len(self._starts), BLOCK):
            self._recount(np.arange(start, min(start + BLOCK, len(self._starts))))

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def _by_id(self) -> Ints:
        return np.argsort(self.ids)

    def find(self, item_id: int) -> int | None:
        return self.find_all([item_id])[0] if 0 <= item_id < 1 << 53 else None

    def find_all(self, item_ids: Sequence[int]) -> list[int | None]:
        if not len(self):
            return [None] * len(item_ids)
        item_indices = self._by_id.take(self.ids.searchsorted(item_ids, sorter=self._by_id), mode="clip")
        return [
            item_index if item_index >= 0 else None
            for item_index in np.where(self.ids[item_indices] == item_ids, item_indices, -1).tolist()
        ]

    def of_kind(self, kind: str) -> slice:
        return self._kinds[kind]

    def kind(self, item_index: int) -> str:
        return next(name for name, own in self._kinds.items() if item_index < own.stop)

    def selector(self, item_index: int) -> str:
        """Return that of an item of a listed kind. A group of copies has none."""
        return self._selectors[item_index]

    def extent(self, item_index: int) -> str:
        """Return the extent that an item's spans have."""
        return self._offered[item_index][0] if item_index < self.first_passage else "passage"

    def offered(self, item_index: int) -> list[str]:
        """Return the extents that differ for an item of a listed kind, the likeliest first."""
        return list(self._offered[item_index])

    @cached_property
    def short(self) -> Ints:
        """The indices of the short patterns, which are in the queue only as far as they give a label away."""
        own = self.of_kind("pattern")
        return own.start + np.flatnonzero([is_short(selector) for selector in self._selectors[own]])

    @cached_property
    def repeats_exactly(self) -> Bools:
        marks = np.empty(len(self), bool)
        for name, own in self._kinds.items():
            marks[own] = kind_named(name).repeats_exactly
        return marks

    @cached_property
    def likely_text(self) -> Bools | None:
        """Mark the items of web pages that are more often text than noise. None unless most documents have regions.

        They are parts of the story itself, and what regions leave: patterns, and passages that few pages share.
        """
        regions = self.of_kind("region")
        holders = self._documents[self._firsts[regions.start] : self._firsts[regions.stop]]
        if 2 * len(np.unique(holders)) <= len(self._coverage.sizes):
            return None
        marks = self.totals < _FEW_PAGES
        marks[self.of_kind("copies")], marks[self.of_kind("pattern")] = False, True
        marks[regions] = [may_be_text(selector) for selector in self._selectors[regions]]
        return marks

    def unsettled(self, item_indices: Ints | slice) -> Bools:
        """Mark the items that occur often enough in remaining documents, with a token that no ruling covers."""
        return (self.tallies.counts[item_indices] >= self.least[item_indices]) & self.tallies.uncovered[item_indices]

    def spans(self, item_index: int) -> tuple[Ints, Ints]:
        """Return where an item's occurrences start and stop, in corpus order."""
        if item_index < self.first_passage:
            own = slice(self._firsts[item_index], self._firsts[item_index + 1])
            return self._starts[own], self._stops[own]
        starts = self.repeats.starts(item_index - self.first_passage)
        return self.repeats.markup.spans(starts, self.lengths[item_index])

    def places(self, item_index: int) -> tuple[Ints, Ints, Ints]:
        """Return an item's `spans` and their documents. The latest are kept: everyone's turn asks for the leased."""
        if (found := self._places.pop(item_index, None)) is None:
            starts, stops = self.spans(item_index)
            found = starts, stops, documents_of(self._coverage.bounds, starts)
        self._places[item_index] = found
        if len(self._places) > _KEPT_PLACES:
            del self._places[next(iter(self._places))]
        return found

    def spans_of_all(self, item_indices: Ints) -> tuple[Ints, Ints]:
        """Return the `spans` of these items, laid end to end. `totals[item_indices]` says how many each has."""
        listed, totals = item_indices < self.first_passage, self.totals[item_indices]
        passages, in_listed = item_indices[~listed] - self.first_passage, np.repeat(listed, totals)
        starts, stops = np.empty((2, len(in_listed)), np.int32)
        own = ranges(self._firsts[item_indices[listed]], totals[listed])
        starts[in_listed], stops[in_listed] = self._starts[own], self._stops[own]
        owners, found = starts_of_all(self.repeats.suffixes, self.repeats.firsts[passages], totals[~listed])
        starts[~in_listed], stops[~in_listed] = self.repeats.markup.spans(found, self.repeats.lengths[passages][owners])
        return starts, stops

    @cached_property
    def samples(self) -> tuple[Ints, Ints]:
        """Return the span of one occurrence of every item."""
        firsts, starts = self._firsts[:-1], self.repeats.suffixes[self.repeats.firsts]
        starts, stops = self.repeats.markup.spans(starts, self.repeats.lengths)
        return join([self._starts[firsts], starts]), join([self._stops[firsts], stops])

    @cached_property
    def sample_documents(self) -> Ints:
        return documents_of(self._coverage.bounds, self.samples[0])

    def holders(self, first: int, last: int) -> tuple[Ints, Ints]:
        """Return the distinct pairs of item and document, for the indices from `first` to before `last`."""
        listed = slice(*self._firsts[np.minimum([first, last], self.first_passage)])
        part = slice(max(first - self.first_passage, 0), max(last - self.first_passage, 0))
        owners, starts = starts_of_all(self.repeats.suffixes, self.repeats.firsts[part], self.repeats.counts[part])
        item_indices = join([self._owners[listed], owners + max(first, self.first_passage)])
        documents = join([self._documents[listed], documents_of(self._coverage.bounds, starts)])
        fresh = run_starts(item_indices) | run_starts(documents)
        return item_indices[fresh], documents[fresh]

    @cached_property
    def _listed(self) -> SpanIndex:
        return SpanIndex(self._starts, self._stops.take)

    def prepare(self) -> None:
        """Make now the tables that the first change would wait for."""
        _ = self._listed, self.sample_documents
        self.passages.prepare()

    def follow(self, change: Change) -> Ints:
        """Take in a change that the coverage has just made. Return the items that it may have touched."""
        passages = self.passages.follow(change) + self.first_passage
        return join([self._recount(self._listed.touching(change.starts, change.stops)), passages])

    def work_out_gains(self, item_indices: Ints) -> None:
        self.passages.work_out_gains(item_indices[~self.tallies.exact[item_indices]] - self.first_passage)

    def _recount(self, some: Ints) -> Ints:
        """Bring the sums up to date with these listed occurrences, and return their items."""
        coverage, tallies, some = self._coverage, self.tallies, some.astype(np.intp)
        owners, documents, starts, stops = (
            of.take(some) for of in (self._owners, self._documents, self._starts, self._stops)
        )
        remains, unseen = coverage.remains.take(documents), coverage.unseen(starts, stops)
        uncovered = unseen > 0 if coverage.seen is coverage.covered else coverage.uncovered(starts, stops)
        changes, facts = [], np.stack([remains, remains & uncovered, unseen * remains], dtype=np.int32)
        for counted, now in zip(self._counted, facts, strict=True):
            changes.append(now - counted.take(some))
            counted[some] = now
        # All of a group's copies count, so that it comes before the passages that they share, and settles them.
        for sums, change in zip(self._sums, (*changes, changes[2] * coverage.weights.take(documents)), strict=True):
            np.add.at(sums, owners, change.astype(np.int64))
        items = np.flatnonzero(np.bincount(owners))
        counts, open_spans, unseen, weighted = self._sums[:, items]
        tallies.counts[items], tallies.uncovered[items], tallies.exact[items] = counts, open_spans > 0, True
        tallies.unseen[items], tallies.gains[items] = unseen, as_gain(weighted)
        return items
