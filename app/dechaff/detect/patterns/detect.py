"""Finds a corpus's patterns in a sample of it, and the extent that suits each."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from dechaff.detect.patterns.pattern import SLOT, Pattern, match_patterns
from dechaff.detect.patterns.short import find_short_patterns
from dechaff.detect.patterns.survey import (
    MARK,
    PLACED_DOCUMENTS,
    PROSE_MARK,
    TEMPLATED,
    Survey,
    count_among,
    is_sign,
    spread,
)
from dechaff.text.hashing import Hashes
from dechaff.text.tokens import TokenSpans
from dechaff.util.arrays import Bools, Ints, distinct, locate, offsets, ranges

MIN_DOCUMENTS, MIN_SHARE = 4, 0.002
MAX_LINE_PATTERNS, MAX_FORMULAS = 400, 40
MOST_TRIED = 500
"""Of the openings, or the endings, of each length."""
LONGEST_EDGE, LONGEST_STAMP = 4, 16
"""The most tokens by which lines are found to open or close alike, and the most that an opening then grows to."""
MOST_RULES = 5
"""With more rules than this in a document, they part its entries, and none ends its text."""
ANCHORED = 0.6
"""Words that open or close lines do so in this share of their uses."""
BOUND = 0.3
"""And they belong together: this share of the uses of the rarest, or of all but the innermost, are with the others."""
STACKED = 0.25
"""The lines that a sign opens come in blocks, if this share of them follow another."""
FORMULA, FORMULA_SHARE = 3, 0.01
"""A sentence with slots is found by so many tokens that it always has, in this share of the documents."""
LOOSER = 1.5
"""A looser form must find so many times the sentences."""


@dataclass(frozen=True)
class _Candidate:
    pattern: Pattern
    lines: Ints


def find_patterns(corpus: TokenSpans, min_length: int, *, short: bool = False) -> dict[Pattern, str]:
    """Return each pattern with its likeliest extent. A fixed line of `min_length` tokens is a passage, and none.

    `short` adds those that may be give-aways.
    """
    if not len(corpus.tokens):
        return {}
    survey = Survey(corpus)
    structure, least = survey.structure, max(MIN_DOCUMENTS, MIN_SHARE * len(survey.text))
    found, taken = dict[Pattern, str](), np.zeros(len(survey.plain), bool)
    for pattern in (Pattern("opening-fields"), Pattern("fields")):
        ((starts, stops),) = match_patterns([pattern], structure)
        if (documents := survey.count_documents(starts)) >= least:
            # A few blocks inside a document head the messages that it quotes. Many are the document's own records.
            heads_rest = pattern.shape == "fields" and len(starts) <= 3 * documents
            found[pattern] = "from-paragraph" if heads_rest else "paragraph"
            taken[ranges(starts, stops - starts)] = True
    for candidate in _unlike(_LineShapes(survey, least, min_length).candidates(), len(structure.lines)):
        starts, stops = structure.lines[candidate.lines], structure.lines[candidate.lines + 1]
        pattern = _grown(survey, candidate.pattern, starts, stops)
        found[pattern], taken[ranges(starts, stops - starts)] = _extent(survey, pattern, starts, stops), True
    found |= dict.fromkeys(_formulas(survey, taken), "sentence")
    return found | dict.fromkeys(find_short_patterns(survey) if short else (), "passage")


class _LineShapes:
    """Finds how lines open and close, and the short ones that recur whole."""

    def __init__(self, survey: Survey, least: float, min_length: int) -> None:
        self._survey, self._least, lines = survey, least, survey.structure.lines
        self._starts, self._stops, self._sizes = lines[:-1], lines[1:], np.diff(lines)
        self._ends_sentence = np.isin(self._stops, survey.structure.after_stops)
        self._opens_sentence = np.isin(self._starts, survey.structure.sentences)
        self._min_length, self._line_hashes = min_length, survey.hasher.spans(self._starts, self._stops)
        self._is_document = np.isin(self._starts, survey.text.bounds) & np.isin(self._stops, survey.text.bounds)

    def candidates(self) -> Iterator[_Candidate]:
        survey = self._survey
        # A use that only marks precede, as in a quoted header, is no evidence against opening lines.
        words_before = offsets(~survey.is_mark[survey.text.tokens])
        after_words = words_before[:-1] > np.repeat(words_before[self._starts], self._sizes)
        before_end = np.ones(len(survey.plain), bool)
        before_end[self._stops - 1] = False
        for size in range(1, LONGEST_EDGE + 1):
            windows = survey.hasher.windows(size)
            yield from self._edges("line-start", size, np.sort(windows[after_words[: len(windows)]]))
            yield from self._edges("line-end", size, np.sort(windows[before_end[size - 1 :]]))
        short = np.flatnonzero(self._sizes < self._min_length)
        for which in survey.recurring(self._starts[short], self._stops[short], self._least, MOST_TRIED):
            lines = short[which]
            pattern = Pattern("line", survey.spell(self._starts[lines], int(self._sizes[lines[0]])))
            if self._is_structure(pattern, lines):
                yield _Candidate(pattern, lines)

    def _edges(self, shape: str, size: int, elsewhere: Hashes) -> Iterator[_Candidate]:
        """`elsewhere` has the sorted hashes of all runs of this size that are not at that edge of a line."""
        survey, opens, long = self._survey, shape == "line-start", np.flatnonzero(self._sizes >= size)
        starts = self._starts[long] if opens else self._stops[long] - size
        hashes, shorter = survey.hasher.spans(starts, starts + size), starts + (not opens)
        outer = survey.hasher.spans(shorter, shorter + size - 1)
        outers = np.sort(outer)
        for which in survey.recurring(starts, starts + size, self._least, MOST_TRIED):
            count, first = len(which), which[0]
            words = survey.plain[starts[first] : starts[first] + size]
            by_marks = opens and size == 1 and self._is_margin(long[which])
            anchored = count >= ANCHORED * (count + count_among(elsewhere, hashes[first]))
            bound = size == 1 or count >= BOUND * min(survey.uses[words].min(), count_among(outers, outer[first]))
            if by_marks or (anchored and bound):
                pattern = Pattern(shape, survey.spell(starts[which], size))
                if self._is_structure(pattern, long[which]):
                    yield _Candidate(pattern, long[which])

    def _is_margin(self, lines: Ints) -> bool:
        """A sign that opens line after line, or is drawn out into a rule, is not there by chance as emphasis is."""
        (word,) = self._survey.spell(self._starts[lines], 1)
        return is_sign(word) and (len(word) > 1 or (np.diff(lines) == 1).mean() >= STACKED)

    def _is_structure(self, pattern: Pattern, lines: Ints) -> bool:
        """Tell it from the ways in which prose opens and closes."""
        survey, starts = self._survey, self._starts[lines]
        some = spread(lines)
        if self._sizes[some[0]] >= self._min_length and (self._line_hashes[some] == self._line_hashes[some[0]]).all():
            return False
        if self._is_document[lines].mean() > 0.5:
            return False  # It is how short texts begin or end, and a cut would empty them.
        sentences = self._ends_sentence[lines].mean() > 0.5
        if pattern.shape == "line-end":
            return not sentences and survey.is_templated(starts, self._stops[lines])
        if any(map(is_sign, pattern.words)):
            return True
        if pattern.shape == "line" and self._opens_sentence[some].mean() < 0.8:
            return False  # The tail of a wrapped sentence.
        return (not sentences or survey.is_placed(starts)) and survey.is_templated(starts, self._stops[lines])


def _unlike(candidates: Iterator[_Candidate], line_count: int) -> list[_Candidate]:
    """Drop a pattern whose lines are nearly all those of one that is hardly larger: it would ask the same again."""
    shapes = ("line", "line-start", "line-end")
    ordered = sorted(candidates, key=lambda c: (-len(c.lines), shapes.index(c.pattern.shape), -len(c.pattern.words)))
    kept, smallest = list[_Candidate](), np.full(line_count, np.inf)
    for candidate in ordered:
        if len(kept) < MAX_LINE_PATTERNS and (smallest[candidate.lines] < 1.5 * len(candidate.lines)).mean() < 0.8:
            smallest[candidate.lines] = len(candidate.lines)
            kept.append(candidate)
    return kept


def _grown(survey: Survey, pattern: Pattern, starts: Ints, stops: Ints) -> Pattern:
    """Lengthen a longest opening by what all its lines go on with, so that it has the whole of a time stamp."""
    if pattern.shape != "line-start" or len(pattern.words) < LONGEST_EDGE:
        return pattern
    size, room = LONGEST_EDGE, min(int((stops - starts).min()), LONGEST_STAMP)
    while size < room and np.ptp(survey.plain[starts + size]) == 0:
        size += 1
    return Pattern(pattern.shape, survey.spell(starts, size))


def _extent(survey: Survey, pattern: Pattern, starts: Ints, stops: Ints) -> str:
    first, place, lines = pattern.words[0], np.median(survey.places(starts)), survey.structure.lines
    documents = distinct(locate(survey.text.bounds, starts, "right"))
    firsts, lasts = (locate(lines, survey.text.bounds[documents + step]) for step in (-1, 0))
    if pattern.shape == "line-start" and len(starts) >= 0.9 * (lasts - firsts).sum():
        return "passage"  # It opens every line, as in a chat, so the text is what follows it.
    # A rule that a document has about once, with a title or near its end, parts the text from what follows.
    opens = pattern.shape != "line-end" or np.median(stops - starts) <= len(pattern.words) + 1
    if (
        opens
        and len(first) == 2
        and is_sign(first)
        and first[0] in "-_=*~#+—"
        and place > (0 if pattern.words[1:] else 0.6)
    ):
        rules = offsets(survey.text.tokens[lines[:-1]] == survey.text.words.index(first))
        if len(starts) <= 3 * len(documents) and np.median(rules[lasts] - rules[firsts]) <= MOST_RULES:
            return "document"
    return "line" if pattern.shape == "line-start" and MARK.fullmatch(first) else "whole-line"


def _formulas(survey: Survey, taken: Bools) -> Iterator[Pattern]:
    """Find sentences with slots: they share some words, have a place in their documents, and are not all alike."""
    edges, least = survey.structure.sentences, max(PLACED_DOCUMENTS, FORMULA_SHARE * len(survey.text))
    sentences = np.repeat(np.arange(len(edges) - 1, dtype=np.int32), np.diff(edges))
    words_before = offsets(~survey.is_mark[survey.text.tokens])
    signs_before = offsets(survey.is_sign[survey.plain])
    cores = []
    # A sign, such as a star, is so rare in prose that it is enough alone, or with one word.
    for size, words, signs in ((1, 0, 1), (2, 0, 1), (FORMULA, 2, 0)):
        enough = (words_before[size:] - words_before[:-size] >= words) & (
            signs_before[size:] - signs_before[:-size] >= signs
        )
        starts = np.flatnonzero((sentences[: len(enough)] == sentences[size - 1 :]) & enough)
        cores += [(starts[which], size) for which in survey.recurring(starts, starts + size, least)]
    is_edge = np.isin(edges, survey.text.bounds)
    # A sentence that is a whole document has no place in it.
    done, count = (
        (2 * np.add.reduceat(taken, edges[:-1], dtype=np.int32) > np.diff(edges)) | (is_edge[:-1] & is_edge[1:]),
        0,
    )
    for core, size in sorted((core for core in cores if survey.is_placed(core[0])), key=lambda core: -len(core[0])):
        own = distinct(sentences[core])
        new, shared = own[~done[own]], survey.plain[core[0] : core[0] + size]
        # A field with one of its values, as "Director: Peter", is no formula.
        if size == FORMULA and survey.is_sign[shared[1]] and len(core) < BOUND * survey.uses[shared[0]]:
            continue
        if count < MAX_FORMULAS and len(new) >= max(least / 2, len(own) / 2 * (size > 1)):
            varied = 4 * len(np.unique(survey.hasher.spans(edges[new], edges[new + 1]))) >= len(new)
            if varied and survey.is_templated(edges[new], edges[new + 1], TEMPLATED / (2 if size == 1 else 1)):
                pattern, starts = _loosened(survey, _consensus(survey, spread(core), size))
                done[own], done[sentences[starts]], count = True, True, count + 1
                yield pattern


def _loosened(survey: Survey, words: tuple[str, ...]) -> tuple[Pattern, Ints]:
    """Add a slot or drop the first word, if that finds many more in the same place: "runs a long 1:40", too."""
    gaps = [at for at in range(1, len(words)) if SLOT not in words[at - 1 : at + 1]]
    looser = [words[1:]] if len(words) >= FORMULA and 1 in gaps else []
    looser += [(*words[:at], SLOT, *words[at:]) for at in gaps]
    patterns = [Pattern("sentence", own) for own in (words, *looser)]
    found = [starts for starts, _ in match_patterns(patterns, survey.structure)]
    for at in sorted(range(1, len(found)), key=lambda at: -len(found[at])):
        if len(found[at]) >= LOOSER * len(found[0]) and survey.is_placed(np.setdiff1d(found[at], found[0])):
            return patterns[at], found[at]
    return patterns[0], found[0]


def _consensus(survey: Survey, core: Ints, size: int) -> tuple[str, ...]:
    """Return the words that nearly all of the core's sentences have in order, with slots between."""
    edges = survey.structure.sentences
    numbers = locate(edges, core, "right") - 1
    # A character for each token, so that `str.find` looks for runs of them.
    letters: dict[int, str] = {}
    rows = [survey.plain[edges[number] : edges[number + 1]].tolist() for number in numbers.tolist()]
    texts = ["".join(letters.setdefault(token, chr(len(letters))) for token in row) for row in rows]
    short = sorted(range(len(rows)), key=lambda at: len(rows[at]))[len(rows) // 4]
    words, first = [survey.plain_words[token] for token in rows[short]], int(core[short] - edges[numbers[short]])

    def runs(places: set[int]) -> list[list[int]]:
        return [list(run) for kept, run in groupby(range(len(words)), places.__contains__) if kept]

    def holds(text: str, parts: list[str]) -> bool:
        for part in parts:
            _, found, text = text.partition(part)
            if not found:
                return False
        return True

    kept = set(range(first, first + size))
    for place in sorted(range(len(words)), key=lambda place: abs(place - first))[:30]:
        parts = [texts[short][run[0] : run[-1] + 1] for run in runs(kept | {place})]
        if not PROSE_MARK.fullmatch(words[place]) and sum(holds(text, parts) for text in texts) >= 0.99 * len(texts):
            kept.add(place)
    # A word that stands alone between slots, as "the" may, is there by chance.
    return tuple(
        word for run in runs(kept) if len(run) > 1 or run == [first] for word in (SLOT, *words[run[0] : run[-1] + 1])
    )[1:]
