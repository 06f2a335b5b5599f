"""Predicts an item's action by a vote of the decided items most like it in place and words, with a reason."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dechaff.cleaning.coverage import documents_of
from dechaff.text.tokens import TokenSpans
from dechaff.util.arrays import Bools, Floats, Ints, locate

OCCURRENCES, WORDS = 8, 48
"""How many of each are looked at, evenly spread."""
_COUNTED_TOKENS = 200_000
_COMMON = 0.002
_FRINGE = 0.15

TRAITS: tuple[tuple[str | None, float, str | None, float], ...] = (
    # What is said of items whose value is at least the first bound, and at most the second.
    ("start a document", 0.75, None, 0),
    ("end a document", 0.75, None, 0),
    ("stand near a document's start", 0.75, None, 0),
    ("stand near a document's end", 0.75, None, 0),
    ("stand in the second half", 0.6, "stand in the first half", 0.4),
    ("start a line", 0.75, "start inside a line", 0.25),
    ("end a line", 0.75, "end inside a line", 0.25),
    ("fill whole lines", 0.75, None, 0),
    ("fill most of a document", 0.7, "fill under a tenth of a document", 0.31),
    ("occur 8 times or more", 3 / 8, "occur at most 3 times", 1.6 / 8),
    ("have 32 tokens or more", 5 / 8, "have under 16 tokens", 3.99 / 8),
    ("have short lines", 0.6, "have long lines", 0.2),
    (None, 0, "vary in length", 0.7),
    ("are rich in common words", 0.6, "have few common words", 0.3),
    ("are rich in marks and numbers", 0.6, "are nearly all words", 0.3),
    ("stand next to cut text", 0.5, None, 0),
    ("overlap cut text", 0.3, None, 0),
)


@dataclass(frozen=True)
class Described:
    """One row an item."""

    values: Floats
    """From 0 to 1: the traits that no decision changes."""
    probes: Ints
    """Shape (items, 5, OCCURRENCES): the token before, the one after, and three inside. -1 is outside the document."""
    words: Ints
    """Distinct word numbers, filled up with -1."""

    def take(self, rows: Ints) -> "Described":
        return Described(self.values[rows], self.probes[rows], self.words[rows])

    def followed_by(self, other: "Described") -> "Described":
        return Described(*map(np.concatenate, zip(vars(self).values(), vars(other).values(), strict=True)))

    def traits(self, noise: Ints, is_noise: Bools) -> Floats:
        """Return a column for each of TRAITS. `noise` counts the cuts over each token, an item's own among them."""
        cuts = noise[self.probes] * (self.probes >= 0)
        beside = ((cuts[:, 0] > 0) | (cuts[:, 1] > 0)).mean(axis=1, dtype=np.float32)
        inside = (cuts[:, 2:] > is_noise[:, None, None]).mean(axis=(1, 2), dtype=np.float32)
        return np.column_stack([self.values, beside, inside])


class Describer:
    def __init__(self, text: TokenSpans) -> None:
        self._text = text.by_field
        sample = text.tokens[:: len(text.tokens) // _COUNTED_TOKENS + 1]
        counts = np.bincount(sample, minlength=len(text.words))
        self._common = counts > _COMMON * len(sample)
        self._weights = np.append(np.log((len(sample) + 2) / (counts + 1)) ** 2, 0).astype(np.float32)

    def describe(self, items: Sequence[tuple[Ints, Ints]]) -> Described:
        """Each item is the starts and stops of its occurrences, of which it has at least one."""
        text, counts = self._text, np.array([len(starts) for starts, _ in items])
        picks = np.arange(OCCURRENCES) * counts[:, None] // OCCURRENCES
        starts, stops = (np.array([item[side][at] for item, at in zip(items, picks, strict=True)]) for side in (0, 1))
        homes, lengths = documents_of(text.bounds, starts), np.maximum(stops - starts, 1)
        opening, closing = text.bounds[homes], text.bounds[homes + 1]
        before, after, sizes = starts - opening, closing - stops, np.maximum(closing - opening, 1)
        first_line, last_line = locate(text.lines, starts), locate(text.lines, stops)
        starts_line = text.lines.take(first_line, mode="clip") == starts
        ends_line = (text.lines.take(last_line, mode="clip") == stops) | (after == 0)
        by_occurrence = [
            before == 0,
            after == 0,
            before < _FRINGE * sizes,
            after < _FRINGE * sizes,
            (before + lengths / 2) / sizes,
            starts_line,
            ends_line,
            starts_line & ends_line,
            np.sqrt(lengths / sizes),
            np.broadcast_to(np.log2(counts)[:, None] / 8, starts.shape),
            np.log2(lengths) / 8,
            np.minimum(6 * (last_line - first_line + ~starts_line) / lengths, 1),
            lengths / lengths.max(axis=1, keepdims=True),
        ]

        # Words come from all the occurrences, since those of a region differ.
        which = np.arange(WORDS) % OCCURRENCES
        words = text.tokens.take(starts[:, which] + np.arange(WORDS) * lengths[:, which] // WORDS, mode="clip")
        distinct, inverse = np.unique(words, return_inverse=True)
        wordy = np.array([text.words[word][:1].isalpha() for word in distinct.tolist()])[inverse].reshape(words.shape)
        by_word = [2 * (self._common[words] & wordy), 2 * ~wordy]
        values = np.column_stack([trait.mean(axis=1) for trait in by_occurrence + by_word]).clip(0, 1)
        words.sort(axis=1)
        words[:, 1:][words[:, 1:] == words[:, :-1]] = -1

        outside = [np.where(before > 0, starts - 1, -1), np.where(after > 0, stops, -1)]
        inside = [np.minimum(starts + lengths * sixth // 6, len(text.tokens) - 1) for sixth in (1, 3, 5)]
        return Described(values.astype(np.float32), np.stack(outside + inside, axis=1), words)

    def likeness(self, words: Ints, others: Ints) -> Floats:
        """Return the cosine of one row of words with each of the others. Rare words weigh most."""
        own = np.zeros(len(self._weights), bool)
        own[words] = True
        weights = self._weights[others]
        return (weights * own[others]).sum(axis=1) / np.sqrt(weights.sum(axis=1) * self._weights[words].sum())


FEWEST = 5
"""The decided items needed for any hint."""
_VOTERS = 12
_DOUBT = 1.0
"""The votes that go to no action, so that a few distant voters are not enough."""
_SURE = 0.7
_SIMILAR_WORDS = 0.4
_FEWEST_IN_REASON = 3
_WORTH_SAYING = 0.02

_PHRASES = ["have similar words", *(trait[0] for trait in TRAITS), *(trait[2] for trait in TRAITS)]
_AT_LEAST, _AT_MOST = (np.array([trait[column] for trait in TRAITS], np.float32) for column in (1, 3))
_SAYABLE = np.array([phrase is not None for phrase in _PHRASES])


@dataclass(frozen=True)
class Hint:
    """Of the `total` decided items that, like this one, do all of `shared`, `agreeing` have the action."""

    action: int
    shared: list[str]
    agreeing: int
    total: int


def hint(own: Floats, traits: Floats, likeness: Floats, actions: Ints) -> Hint | None:
    """`own` has the item's traits. The others have a row for each decided item, oldest first."""
    if len(actions) < FEWEST:
        return None
    distances = (np.abs(traits - own) @ _weights(traits, actions)) * (1 - likeness) ** 2
    # Of equals, the later decision is the better guide.
    voters = len(actions) - 1 - np.argsort(distances[::-1], kind="stable")[:_VOTERS]
    votes = np.bincount(actions[voters], 2 * np.exp(-6 * distances[voters]))
    action = int(votes.argmax())
    if votes[action] < _SURE * (votes.sum() + _DOUBT):
        return None
    alike = _facts(traits, likeness) & _facts(own[None], np.ones(1, np.float32)) & _SAYABLE
    return _explain(action, alike, actions == action)


def _weights(traits: Floats, actions: Ints) -> Floats:
    """Weigh each trait by how far the actions' means lie apart on it. The weights add up to 1."""
    members = (np.unique(actions)[:, None] == actions).astype(np.float32)
    centred = traits - traits.mean(axis=0)
    between = ((members @ centred) ** 2 / members.sum(axis=1, keepdims=True)).sum(axis=0)
    weights = between / ((centred**2).sum(axis=0) + 1e-3) + 0.02 + 1 / len(actions)
    return weights / weights.sum()


def _facts(traits: Floats, likeness: Floats) -> Bools:
    return np.column_stack([likeness >= _SIMILAR_WORDS, traits >= _AT_LEAST, traits <= _AT_MOST])


def _explain(action: int, alike: Bools, agrees: Bools) -> Hint | None:
    """Choose up to two shared facts, each only if it speaks for the action; None if even those do not."""
    among, best = np.ones(len(agrees), bool), Hint(action, [], int(agrees.sum()), len(agrees))
    score = (best.agreeing + 1) / (best.total + 3)
    for _ in range(2):
        totals, agreeing = alike[among].sum(axis=0), alike[among & agrees].sum(axis=0)
        scores = np.where(totals >= _FEWEST_IN_REASON, (agreeing + 1) / (totals + 3), 0)
        fact = int(scores.argmax())
        if scores[fact] <= score + _WORTH_SAYING:
            break
        among, score = among & alike[:, fact], scores[fact]
        best = Hint(action, [*best.shared, str(_PHRASES[fact])], int(agreeing[fact]), int(totals[fact]))
    return best if best.agreeing >= _SURE * best.total else None
