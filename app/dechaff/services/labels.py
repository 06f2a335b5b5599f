"""Numbers the labels of documents as they are imported, and gives each label one spelling."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import orjson

from dechaff.formats.document import Label, Scalar, label_names
from dechaff.store.index import Labels
from dechaff.text.standard import fold
from dechaff.text.tokenized import Ints

_WHOLE_NUMBER = re.compile(r"(-?\d+)\.0")


def name_key(name: str) -> str:
    """Return what all spellings of a label share. They differ in case or Unicode form, or as 1.0 does from 1."""
    return whole[1] if (whole := _WHOLE_NUMBER.fullmatch(name)) else fold(name)


def label_key(label: Label) -> frozenset[str]:
    return frozenset(map(name_key, label_names(label)))


def first_and_others(labels: Sequence[Label]) -> tuple[Label, list[Label]]:
    """Of the labels that rows give one document, return the first that is not empty, and those that differ from it."""
    distinct: dict[frozenset[str], Label] = {}
    for label in labels:
        if key := label_key(label):
            distinct.setdefault(key, label)
    first, *others = distinct.values() or labels[:1]
    return first, others


class Spellings:
    """A label is spelt in its commonest way, or of equally common ones in the first."""

    def __init__(self, counted: Iterable[tuple[Label, int]]) -> None:
        self._counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._values: dict[str, Scalar] = {}
        for label, count in counted:
            for name, value in zip(label_names(label), label if isinstance(label, list) else [label], strict=False):
                self._counts[name_key(name)][name] += count
                self._values.setdefault(name, name if value is None else value)

    def of_name(self, name: str) -> str:
        counts = self._counts.get(name_key(name))
        return counts.most_common(1)[0][0] if counts else name

    def of(self, label: Label) -> Label:
        if isinstance(label, list):
            return [self._of_value(value) for value in label]
        return None if label is None else self._of_value(label)

    def _of_value(self, value: Scalar) -> Scalar:
        (name,) = label_names(value)
        return value if (spelling := self.of_name(name)) == name else self._values[spelling]

    def merged(self) -> Iterator[list[tuple[str, int]]]:
        """For each label that was written in several ways: those, with their counts, the one that is used first."""
        return (counts.most_common() for counts in self._counts.values() if len(counts) > 1)


@dataclass(frozen=True)
class Relabelling:
    labels: Labels
    spellings: Spellings
    changed: list[int]
    """The positions whose stored label has to change."""


class LabelCoder:
    """The labels of a corpus as they are stored. Document `d` has `values[codes[d]]`."""

    def __init__(self, stored: Iterable[str]) -> None:
        """`stored` has the label of each document as JSON."""
        self.values: list[Label] = []
        self._code_of: dict[str | bytes | None, int] = {}
        self.codes = list(map(cache(lambda written: self.code(orjson.loads(written))), stored))

    def code(self, label: Label) -> int:
        # As JSON, since Python takes 1, 1.0 and True for one key, and a list for none.
        key = label if label is None or type(label) is str else orjson.dumps(label)
        if (code := self._code_of.get(key)) is None:
            code = self._code_of[key] = len(self.values)
            self.values.append(label)
        return code

    def labels(self) -> Labels:
        return self._labels(np.array(self.codes, np.int32))

    def relabel(self, written: dict[int, list[Label]]) -> Relabelling:
        """Work out every document's label. `written` has those of the rows of the documents that list their rows."""
        stored = np.array(self.codes, np.int32)
        codes = stored.copy()
        for position, labels in written.items():
            codes[position] = self.code(first_and_others(labels)[0])
        counts = np.bincount(codes).tolist()
        spellings = Spellings((self.values[code], counts[code]) for code in _in_order(codes))
        codes = np.array([self.code(spellings.of(value)) for value in self.values.copy()], np.int32)[codes]
        return Relabelling(self._labels(codes), spellings, np.flatnonzero(codes != stored).tolist())

    def _labels(self, codes: Ints) -> Labels:
        used, numbers = _in_order(codes), np.zeros(len(self.values), np.int32)
        sets: dict[tuple[str, ...], int] = {}
        for code in used:
            numbers[code] = sets.setdefault(tuple(sorted(set(label_names(self.values[code])))), len(sets))
        multi = any(isinstance(self.values[code], list) for code in used)
        return Labels(list(map(list, sets)), numbers[codes], multi)


def _in_order(codes: Ints) -> list[int]:
    """Return each code once, in the order of first use."""
    return list(dict.fromkeys(codes.tolist()))
