"""Finds, by shape alone, the short things that may give a label away: ratings, rows of marks and tags.

Most are honest, as "in 1999" is. So only the `leak` order serves them, and only those whose spelling tells the label.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from dechaff.detect.patterns.pattern import ANY_WORD, Pattern
from dechaff.detect.patterns.survey import Survey
from dechaff.text.standard import NUMBER
from dechaff.util.arrays import Bools, Ints, distinct, join

MIN_DOCUMENTS, MIN_SHARE = 4, 0.01
MOST_OF_A_SORT = 20
"""Of marks, of numbers and of tags. Those in most documents are kept."""
MOST_USES = 3
"""The documents that hold a give-away do so no more often than this, on average."""
FEW_VALUES, CLOSED = 30, 0.9
"""A word is a tag if so many values make up this share of its uses."""
LONGEST_FRAME = 3
"""Tokens on each side."""
_BRACKETS = {"[": "]", "(": ")", "{": "}", "<": ">", "【": "】"}


def find_short_patterns(survey: Survey) -> list[Pattern]:
    finder = _Finder(survey)
    sorts = finder.marks(), finder.numbers(), finder.tags(), finder.ends()
    return [pattern for sort in sorts for pattern in islice(sort, MOST_OF_A_SORT)]


class _Finder:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._plain, self._bounds = survey, survey.plain, survey.text.bounds
        self._least = max(MIN_DOCUMENTS, MIN_SHARE * len(survey.text))
        self._is_word = np.array([word[:1].isalpha() for word in survey.plain_words], bool)

    def _places_of(self, word: str) -> Ints:
        words = self._survey.plain_words
        return np.flatnonzero(self._plain == words.index(word)) if word in words else join([])

    def _documents(self, places: Ints) -> Ints:
        return self._bounds.searchsorted(places, "right") - 1

    def _have(self, places: Ints, offset: int) -> Bools:
        """Mark the places whose document has a token so far from them."""
        documents = self._documents(places)
        return (places + offset >= self._bounds[documents]) & (places + offset < self._bounds[documents + 1])

    def _is_sparing(self, places: Ints) -> bool:
        """Tell whether enough documents have these places, and only a few each. Neighbours count once."""
        rows = _row_starts(places)
        return self._survey.count_documents(rows) >= max(self._least, len(rows) / MOST_USES)

    def marks(self) -> Iterator[Pattern]:
        """Yield each sign, with those that mostly stand beside it, as ☆ does beside ★. Also runs, such as `!!!`."""
        survey, text = self._survey, self._survey.text
        places = np.flatnonzero(survey.is_sign[self._plain])
        groups = [places[which] for which in survey.recurring(places, places + 1, self._least, 2 * MOST_OF_A_SORT)]
        signs = {survey.plain_words[self._plain[own[0]]]: own for own in sorted(groups, key=len, reverse=True)}
        while signs:
            own = signs.pop(sign := next(iter(signs)))
            beside = [other for other, theirs in signs.items() if self._stands_beside(theirs, self._plain[own[0]])]
            if self._is_sparing(distinct(join([own, *(signs.pop(other) for other in beside)]))):
                yield Pattern("marks", (sign, *beside))
        for run in ("!!", "??"):
            if run in text.words and self._is_sparing(np.flatnonzero(text.tokens == text.words.index(run))):
                yield Pattern("marks", (run[0],))

    def _stands_beside(self, places: Ints, word: int) -> bool:
        """Tell whether most rows of the sign at these places touch a word."""
        touching = (self._plain.take([places - 1, places + 1], mode="clip") == word).any(axis=0)
        return bool(2 * touching.sum() > len(_row_starts(places)))

    def numbers(self) -> Iterator[Pattern]:
        """Yield numbers that keep the same company: `7 / 10`, `score : 7`."""
        places = self._places_of(NUMBER)
        return self._framed([(places, 0, 0), *self._cores(places, -1, 0), *self._cores(places, 0, 1)], NUMBER)

    def tags(self) -> Iterator[Pattern]:
        """Yield words that follow a sign or bracket, and have few values: `[ spam ]`, `verdict : good`."""
        opens = self._survey.is_sign[self._plain]
        opens[self._places_of("(")] = True
        places = np.flatnonzero(opens[:-1] & self._is_word[self._plain[1:]]) + 1
        cores = [*self._cores(places, -1, 0), *self._cores(places, -2, 0)]
        return self._framed([core for core in cores if self._is_closed(core[0])], ANY_WORD)

    def ends(self) -> Iterator[Pattern]:
        """Yield the first or last token of documents, where that is a number, or a word that stands nowhere else."""
        survey, long = self._survey, np.diff(self._bounds) > LONGEST_FRAME
        for shape, places in (("document-start", self._bounds[:-1]), ("document-end", self._bounds[1:] - 1)):
            words, counts = np.unique(self._plain[places[long]], return_counts=True)
            placed = (counts >= self._least) & (counts >= CLOSED * survey.uses[words]) & self._is_word[words]
            if placed.any() and counts[placed].sum() >= CLOSED * long.sum():
                yield Pattern(shape, (ANY_WORD,))
            else:
                yield from (Pattern(shape, (survey.plain_words[word],)) for word in words[placed].tolist())
            if np.isin(places[long], self._places_of(NUMBER)).sum() >= max(self._least, CLOSED * long.sum()):
                yield Pattern(shape, (NUMBER,))

    def _is_closed(self, places: Ints) -> bool:
        counts = np.sort(np.unique(self._plain[places], return_counts=True)[1])[-FEW_VALUES:]
        return bool(counts[counts > 1].sum() >= CLOSED * len(places))

    def _cores(self, places: Ints, first: int, last: int) -> list[tuple[Ints, int, int]]:
        """Group places by the tokens from `first` to `last` around them, their own aside."""
        places = places[self._have(places, first) & self._have(places, last)]
        starts, stops = (places + first, places) if first else (places + 1, places + last + 1)
        groups = self._survey.recurring(starts, stops, self._least, 5 * MOST_OF_A_SORT)
        return [(places[which], first, last) for which in groups]

    def _framed(self, cores: list[tuple[Ints, int, int]], slot: str) -> Iterator[Pattern]:
        """Grow each core by what all its places have round them. Skip one that is nearly an earlier one."""
        smallest = np.full(len(self._plain), np.inf, np.float32)
        for places, first, last in sorted(cores, key=lambda core: -self._survey.count_documents(core[0])):
            if self._is_sparing(places) and (smallest[places] < 1.1 * len(places)).mean() < 0.9:
                smallest[places] = np.minimum(smallest[places], len(places))
                while first > -LONGEST_FRAME and self._agree(places, first - 1):
                    first -= 1
                while last < LONGEST_FRAME and self._agree(places, last + 1):
                    last += 1
                words = self._survey.spell(places + first, last - first + 1)
                before, after = words[:-first], words[1 - first :]
                yield Pattern("anywhere", (*before, slot, *(after or self._closing(places, before))))

    def _closing(self, places: Ints, before: tuple[str, ...]) -> tuple[str, ...]:
        """Return the bracket that closes a tag, though a few brackets in the text may hold more than one word."""
        bracket = _BRACKETS.get(before[-1] if before else "", "")
        return (bracket,) if np.isin(places + 1, self._places_of(bracket)).mean() >= CLOSED else ()

    def _agree(self, places: Ints, offset: int) -> bool:
        return bool(self._have(places, offset).all() and np.ptp(self._plain[places + offset]) == 0)


def _row_starts(places: Ints) -> Ints:
    return places[np.diff(places, prepend=-2) > 1]
