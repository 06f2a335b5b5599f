"""Groups the documents that are copies of each other. docs/methods.md says what a copy is."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np

from dechaff.detect.copies.candidates import FEWEST_WORDS, screen
from dechaff.detect.copies.grouping import Grouping, common_ends, judge
from dechaff.detect.copies.words import Words, real_words
from dechaff.text.field_table import FieldTable
from dechaff.text.hashing import hash_pieces, hash_words
from dechaff.text.placeholders import TextReader
from dechaff.text.standard import fold
from dechaff.text.tokens import Tokenized
from dechaff.util.arrays import BLOCK, Bools, Ints, batches, join, offsets, run_starts

_NO_SIGN = re.compile(r"""[\w\s.,!?;'"。、~]+""")
"""What is left of a short text may be its whole point: a smiley, a minus, a currency."""


@dataclass(frozen=True)
class Copies:
    """Group `g` is `members[bounds[g]:bounds[g + 1]]`: its keeper, then the others in order."""

    members: Ints
    bounds: Ints
    same: Ints
    """By document: the first with the same text, spacing aside. An empty document is nobody's copy."""
    links: Ints
    """Pairs of near copies that are not in one group, shape (2, n_pairs)."""

    def keepers(self) -> Ints:
        """By document: its group's keeper, or itself."""
        keepers = np.arange(len(self.same))
        keepers[self.members] = np.repeat(self.members[self.bounds[:-1]], np.diff(self.bounds))
        return keepers

    def near(self, marked: Bools) -> Bools:
        """Mark the documents in a group with a marked one, or in a group linked to such a group."""
        keepers = self.keepers()
        reached, links = np.zeros(len(keepers), bool), keepers[self.links]
        reached[keepers[marked]] = True
        reached[links[::-1][reached[links]]] = True
        return reached[keepers]

    def divided(self, keys: Ints) -> "Copies":
        """Part the members that differ in their key, which is by document. The first of each part is its keeper."""
        if not keys.any():
            return self
        groups = np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))
        parts = _first_alike(groups, keys[self.members])
        order = np.argsort(parts, kind="stable")
        order = order[np.bincount(parts)[parts[order]] > 1]
        bounds = np.append(np.flatnonzero(run_starts(parts[order])), len(order))
        return Copies(self.members[order], bounds, _first_alike(self.same, keys), self.links)


def _first_alike(some: Ints, others: Ints) -> Ints:
    """For each place, return the first that has the same values in both arrays."""
    order = np.lexsort((others, some))
    fresh, firsts = run_starts(some[order]) | run_starts(others[order]), np.empty(len(order), np.int64)
    firsts[order] = order[fresh][np.cumsum(fresh) - 1]
    return firsts


def find_copies(corpus: Tokenized, fetch: TextReader, labelled: Bools) -> Copies:
    """`fetch` reads the texts of `corpus.by_field`."""
    if table := corpus.fields:
        return _of_records(table, find_copies(corpus.by_field, fetch, labelled.repeat(np.diff(table.firsts))), labelled)
    suspects, boilerplate = screen(corpus)
    same = np.arange(len(corpus))
    tokens = np.diff(corpus.bounds)
    words, wordings = _read(_fetched(suspects, tokens, fetch))
    twins = suspects[np.bincount(wordings)[wordings] > 1]
    same[twins] = twins[_first_with_text(_fetched(twins, tokens, fetch))]

    # By wording: its first labelled document, or else its first.
    preference = np.where(labelled[suspects], 0, len(corpus)) + suspects
    preferred = np.full(len(words), 2 * len(corpus))
    np.minimum.at(preferred, wordings, preference)
    standing = preferred % max(len(corpus), 1)

    grouping = Grouping(words, boilerplate[standing])
    keepers = standing[_elect(words, grouping.centres, preferred)][wordings]
    return Copies(*_groups(suspects, keepers), same, standing[grouping.links()])


def _groups(documents: Ints, keepers: Ints) -> tuple[Ints, Ints]:
    """Return the `members` and `bounds` of `Copies`, given documents in order and the keeper of each."""
    grouped = np.bincount(keepers)[keepers] > 1
    members, keepers = documents[grouped], keepers[grouped]
    order = np.lexsort((members != keepers, keepers))
    return members[order], np.append(np.flatnonzero(run_starts(keepers[order])), len(order))


def _of_records(table: FieldTable, fields: Copies, labelled: Bools) -> Copies:
    """Records are copies if their fields are, each of the one in its place and with its name. Empty ones do not count.

    So no long field that they share can outweigh a short one in which they differ.
    """
    filled, documents = np.flatnonzero(np.diff(table.bounds)), np.arange(len(labelled))
    sizes = np.diff(filled.searchsorted(table.firsts))
    # A record's only field is its text, whatever a file called it.
    names = np.where(np.repeat(np.diff(table.firsts) > 1, sizes), table.codes[filled] + 1, 0)
    preferred = np.argsort(~labelled, kind="stable")

    def first_alike(kinds: Ints, order: Ints) -> Ints:
        """By record: the first in `order` whose fields are of the same kinds."""
        keys = hash_pieces((kinds[filled] + 1) * (len(table.names) + 1) + names, sizes)
        _, firsts, which = np.unique(keys[order], return_index=True, return_inverse=True)
        return np.where(sizes > 0, order[firsts][which][np.argsort(order)], documents)

    groups = fields.keepers()
    linked, ends = np.arange(len(groups)), groups[fields.links]
    np.minimum.at(linked, ends.max(axis=0), ends.min(axis=0))
    keepers, near = first_alike(groups, preferred), first_alike(linked[groups], documents)
    links = np.stack([documents, near])[:, keepers != keepers[near]]
    return Copies(*_groups(documents, keepers), first_alike(fields.same, documents), links)


def _fetched(documents: Ints, tokens: Ints, fetch: TextReader) -> Iterator[tuple[list[str], list[int]]]:
    """Give, batch by batch, the distinct texts of these documents, and which of them each document has."""
    for first, last in batches(offsets(tokens[documents]), BLOCK):
        numbers: dict[str, int] = {}
        which = [numbers.setdefault(text, len(numbers)) for text in fetch(documents[first:last].tolist())]
        yield list(numbers), which


def _first_with_text(fetched: Iterable[tuple[list[str], list[int]]]) -> Ints:
    """By document: the index of the first with its very text, spacing aside."""
    digests = []
    for texts, which in fetched:
        plain = (" ".join(text.split()).encode("utf-8", "surrogatepass") for text in texts)
        digests.append(np.frombuffer(b"".join(blake2b(p, digest_size=8).digest() for p in plain), "<i8")[which])
    _, firsts, inverse = np.unique(join(digests), return_index=True, return_inverse=True)
    return firsts[inverse]


def _read(fetched: Iterable[tuple[list[str], list[int]]]) -> tuple[Words, Ints]:
    """Return the distinct wordings, and by document its wording."""
    numbers: dict[int, int] = {}
    values, sizes, wordings = bytearray(), [], []
    for texts, which in fetched:
        words = real_words(texts)
        keys, short = words.hashes(), np.flatnonzero(words.sizes < FEWEST_WORDS)
        keys[short] ^= hash_words([_NO_SIGN.sub("", fold(texts[at])) for at in short.tolist()])
        known = len(numbers)
        found = np.array([numbers.setdefault(key, len(numbers)) for key in keys.tolist()])
        wordings.append(found[which])
        fresh, places = np.unique(found, return_index=True)
        new = words.take(places[fresh >= known])
        values += new.values.tobytes()
        sizes.append(new.sizes)
    return Words(np.frombuffer(values, np.uint32), offsets(join(sizes))), join(wordings)


def _elect(words: Words, centres: Ints, preferred: Ints) -> Ints:
    """By wording: its keeper. That contains the others, or else is the preferred one, if all are near copies of it."""

    def first_by(rank: Ints) -> Ints:
        order = np.lexsort((rank, centres))
        leading, heads = np.zeros(len(centres), np.int64), order[run_starts(centres[order])]
        leading[centres[heads]] = heads
        return leading[centres]

    everyone, longest = np.arange(len(centres)), first_by(-words.sizes)
    contains = np.ones(len(centres), bool)
    for text in np.flatnonzero(longest != everyone).tolist():
        if contains[centres[text]]:
            contains[centres[text]] = words.contains(longest[text], words[text])
    chosen = np.where(contains[centres], longest, first_by(preferred))
    unproven = np.flatnonzero((chosen != centres) & (chosen != everyone))
    refused = np.zeros(len(centres), bool)
    one_place = common_ends(words, unproven, chosen[unproven]).one_place
    refused[centres[unproven[~judge(words, unproven, chosen[unproven], one_place)[0]]]] = True
    return np.where(refused[centres], centres, chosen)
