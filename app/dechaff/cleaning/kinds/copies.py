"""A group of copies. Most decisions on one name its documents: by position, and in a rule by fingerprint.

Noise and Remove are about its texts, wherever they come again. Their selector has a hash for each of those.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from hashlib import sha256

import numpy as np

from dechaff.cleaning.kinds.base import ItemKind, Searchable, Spans
from dechaff.detect.passages.maximal import item_ids
from dechaff.errors import InputError
from dechaff.text.fields import Fields, texts_of
from dechaff.text.hashing import hash_pieces
from dechaff.util.arrays import BLOCK, Ints, batches, join, offsets
from dechaff.util.plural import counted

_SELECTOR = re.compile(r"[0-9a-f]{32}(?: [0-9a-f]{32})*")
_SKETCH_DIGITS = 6


class CopyGroup(ItemKind):
    name, plural = "copies", "groups of copies"
    listed, quotes_text = False, True

    def matcher(self, selectors: Sequence[str]) -> Callable[[Searchable], Spans]:
        owners = defaultdict(list)
        for number, selector in enumerate(selectors):
            for mark in set(selector.split()):
                owners[mark].append(number)
        return partial(_match, dict(owners), np.array([int(mark[:_SKETCH_DIGITS], 16) for mark in owners]))

    def describe(self, selector: str) -> str:
        if not _SELECTOR.fullmatch(selector):
            raise InputError("Copies are given by the hashes of their texts, with a space between two.")
        return f"Copies of {counted(len(selector.split()), 'text')}"

    def hashed(self, selectors: Sequence[str]) -> list[str]:
        return list(selectors)


def copies_selectors(groups: Sequence[Ints], corpus: Searchable) -> list[str]:
    """Return a selector for each group's texts. It is empty if a document outside the group has one of them too."""
    sketches = _sketches(corpus)
    marks = dict(_marks(corpus, sketches, sketches[join(groups)]))
    holders, selectors = Counter(marks.values()), []
    for group in groups:
        own = sorted({marks[at] for at in group.tolist()})
        selectors.append(" ".join(own) if sum(holders[mark] for mark in own) == len(group) else "")
    return selectors


def _sketches(corpus: Searchable) -> Ints:
    """Hash the first, middle and last word of each document, so that few texts need be read. An empty one has -1."""
    bounds, sketches = corpus.text.bounds, np.full(len(corpus.text), -1)
    filled = np.flatnonzero(np.diff(bounds))
    firsts, lasts = bounds[filled], bounds[filled + 1] - 1
    words = corpus.structure.word_hashes[corpus.text.tokens[np.column_stack([firsts, (firsts + lasts) // 2, lasts])]]
    sketches[filled] = hash_pieces(words.ravel(), np.full(len(filled), 3)) >> np.uint64(64 - 4 * _SKETCH_DIGITS)
    return sketches


def _marks(corpus: Searchable, sketches: Ints, wanted: Ints) -> Iterator[tuple[int, str]]:
    """Mark each document that has a wanted sketch: with that, and then a hash of its text."""
    documents = np.flatnonzero(np.isin(sketches, wanted))
    for first, last in batches(offsets(np.diff(corpus.text.bounds)[documents]), BLOCK):
        some = documents[first:last].tolist()
        for at, text in zip(some, corpus.read(some), strict=True):
            fields = corpus.text.fields.in_document(at, len(text)) if corpus.text.fields else ()
            digest = sha256(_plain(text, fields).encode(errors="surrogatepass")).hexdigest()
            yield at, f"{sketches[at]:0{_SKETCH_DIGITS}x}{digest}"[:32]


def _plain(text: str, fields: Fields) -> str:
    """Leave spacing aside. Where there are several fields, their names and borders count."""
    texts = [" ".join(own.split()) for own in texts_of(text, fields)]
    if len(texts) == 1:
        return texts[0]
    return "\n".join(f"{field.name}\t{own}" for field, own in zip(fields, texts, strict=True))


def _match(owners: dict[str, list[int]], wanted: Ints, corpus: Searchable) -> Spans:
    marks, bounds = _marks(corpus, _sketches(corpus), wanted), corpus.text.bounds.astype(np.int32)
    pairs = sorted((number, at) for at, mark in marks for number in owners.get(mark, ()))
    which, documents = np.array(pairs, np.int32).reshape(-1, 2).T
    return which, bounds[documents], bounds[documents + 1]


def copies_ids(members: Ints, sizes: Ints) -> Ints:
    """A group is named by its members, in order. So it is a new item when an added document joins it."""
    return item_ids(hash_pieces(members.astype(np.uint64) + np.uint64(1), sizes))


def fingerprint(document_id: str, text: str) -> str:
    """Name one document by its id and its text, without showing either."""
    return sha256(f"{document_id}\0{text}".encode()).hexdigest()[:32]


KIND = CopyGroup()
