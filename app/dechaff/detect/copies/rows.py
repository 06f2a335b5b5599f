"""What a document's row says about it beyond its text, as far as that matters to keeping one of several."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from dechaff.detect.copies.detect import Copies
from dechaff.detect.copies.words import real_words
from dechaff.text.hashing import hash_words
from dechaff.util.arrays import Bools, Ints

Columns = Mapping[str, Any]

_SAMPLED = 500
_OPENING = 200
_FEWEST_WORDS = 3
_AT_ONCE = 10_000
# The last word of the name of a column that says where a row is from, and nothing about its content.
_ORIGIN = re.compile(
    r"(^|[^a-z])(id|idx|index|uuid|guid|hash|date|time|timestamp|url|link|path|file|filename|source|author|by"
    r"|fold|user|username|(user|screen|author|file).?name)$"
)
_CODE = re.compile(r"(\d\D{0,3}){4}|\d:\d\d|://|\w@\w|^\S+/\S+\.\w+$")


@dataclass(frozen=True)
class Rows:
    text_columns: list[str]
    """The other columns that hold text, such as the hypothesis beside a premise. Ids, dates and addresses do not."""
    other_text: Ints
    """By document, for those in a group of copies: a hash of what it has in those columns."""
    tested: Bools
    """By document: whether it is on the test side."""


def find_rows(copies: Copies, fetch: Callable[[Sequence[int]], list[Columns]], tested: Sequence[int]) -> Rows:
    """`fetch` gives the other columns of some documents, and `tested` lists the test side."""
    size = len(copies.same)
    # The copies are sampled too, since they may all come from one small file with columns of its own.
    sample = {at for some in (range(size), copies.members) for at in some[:: len(some) // _SAMPLED + 1]}
    names = _text_columns(fetch(sorted(map(int, sample))))
    hashes, side = np.zeros(size, np.int64), np.zeros(size, bool)
    for start in range(0, len(copies.members) if names else 0, _AT_ONCE):
        some = copies.members[start : start + _AT_ONCE]
        hashes[some] = hash_words([repr(_other_text(row, names)) for row in fetch(some.tolist())]).view(np.int64)
    side[list(tested)] = True
    return Rows(names, hashes, side)


def lost_columns(row: Columns, kept: Columns) -> list[str]:
    """Return the columns in which a row has a value that another lacks, case and spacing aside."""
    unlike = (name for name, value in row.items() if value != kept.get(name))
    return [name for name in unlike if _written(row[name]) not in ("", _written(kept.get(name)))]


def is_bookkeeping(name: str, sample: Sequence[Any]) -> bool:
    """Tell, by its name or by nine in ten of its values, whether a column holds ids, dates, addresses or the like."""
    values = list(filter(None, map(_written, sample)))
    codes = sum(bool(_CODE.search(value[:_OPENING])) for value in values)
    serials = len({value for value in values if re.search(r"\d", value)})
    return bool(_ORIGIN.search(name.lower())) or max(codes, serials) >= 0.9 * len(values)


def _written(value: Any) -> str:
    return "" if value in (None, [], {}) else " ".join(str(value).casefold().split())


def _other_text(columns: Columns, names: Sequence[str]) -> list[str]:
    """Return what a row has in each of these columns, case and spacing aside."""
    return [" ".join(" ".join(_strings(columns.get(name))).casefold().split()) for name in names]


def _strings(value: Any) -> Iterator[str]:
    waiting = [value]
    while waiting:
        if isinstance(value := waiting.pop(), str):
            yield value
        elif isinstance(value, list | dict):
            waiting.extend(reversed(value.values() if isinstance(value, dict) else value))


def _text_columns(sample: Sequence[Columns]) -> list[str]:
    openings = defaultdict(list)
    for row in sample:
        for name, value in row.items():
            if written := " ".join(_strings(value))[:_OPENING].strip():
                openings[name].append(written)
    return sorted(name for name, values in openings.items() if 3 * _reads_as_text(values).sum() >= len(values))


def _reads_as_text(values: Sequence[str]) -> Bools:
    """Mark the values of a few words, of which fewer than half are numbers. A path or a code is one word."""
    words = real_words(values)
    numbers = words.count((words.values & 1).astype(bool))
    parted = np.array([not value.isascii() or len(value.split()) >= _FEWEST_WORDS for value in values])
    return parted & (words.sizes >= _FEWEST_WORDS) & (words.sizes > 2 * numbers)
