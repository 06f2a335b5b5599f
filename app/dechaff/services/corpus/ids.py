"""Tells by its id, text and fold whether a corpus already has a document, and finds a free id for a new one."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Self

from xxhash import xxh3_64_intdigest

from dechaff.errors import InputError
from dechaff.formats.document import Document
from dechaff.formats.memory_estimate import text_bytes
from dechaff.formats.sides import side_of, with_side
from dechaff.store import documents
from dechaff.store.corpora import Corpus
from dechaff.store.database import Connection
from dechaff.util.files import read_checked, write_checked

_NUMBERED = re.compile(r"#\d+$")
_SEPARATOR = re.compile("[/:]")
_DEALT = (
    "These files put documents that the corpus already has into folds, so nothing was imported. To use those folds, "
    "import the files into a new corpus and load this one's rules there. To keep this corpus as the training side, "
    'add only the test file. To add only the new rows, give --fold-column "".'
)


class Ids:
    """The ids in use, each with a hash of its text and its side of the split.

    An id that dechaff made up takes `#2` where it would clash. One that another fold has takes its own, as in `#test`.
    """

    def __init__(self, names: list[str], hashes: list[int], sides: list[str], size: int) -> None:
        self.text_bytes = size
        """Of all their texts."""
        self.names, self._hashes, self.sides, self._stored = names, hashes, sides, len(names)
        self._positions = dict(zip(names, count()))
        self._numbered = {(_NUMBERED.sub("", name), hashes[at]): at for at, name in enumerate(names) if "#" in name}
        self._stored_texts = set(hashes)
        self._found: set[int] = set()
        self.had_folds = any(sides)
        self._dealt: set[str] = set()
        """The folds in which stored documents have come again, if they had none."""
        self.known_texts = 0
        """How many documents with a made-up id were added, not for testing, although the corpus had their text."""
        self.parted: list[str] = []
        """The new ids that took their fold."""

    @classmethod
    def load(cls, path: Path, db: Connection, corpus: Corpus) -> Self:
        """Take them from the file that `save` wrote for this build. Without that, read every stored text."""
        if saved := read_checked(path):
            return cls(*saved)
        names, hashes, sides, size = [], [], [], 0
        for name, text, fold in documents.scan(db, corpus.id, corpus.size, "name", "text", "fold"):
            names.append(name)
            hashes.append(_hash(text))
            sides.append(side_of(fold))
            size += text_bytes(text)
        return cls(names, hashes, sides, size)

    def save(self, path: Path) -> None:
        with suppress(OSError):  # It only saves time.
            write_checked(path, [self.names, self._hashes, self.sides, self.text_bytes])

    def admit(self, document: Document) -> int | None:
        """Return the position of the document that this one repeats, or else give it a free id and the next place."""
        text, side = _hash(document.text), side_of(document.fold)
        name = self._in_its_fold(document, text)
        is_parted = name != document.id
        if document.id_is_path or not document.id_given:
            if document.id_is_path and (at := self._same_file(name, text, document)) is not None:
                self._found.add(at)
                return at
            if name in self._positions:
                self._numbered[name, text] = len(self.names)
                name = self._unused(name)
            self.known_texts += text in self._stored_texts and side != "test"
        elif (at := self._positions.get(name)) is not None:
            if self._hashes[at] == text:
                return at
            raise InputError(
                f"The id {name!r} is given to two different texts, so nothing was imported. "
                'If tables each number their own rows, --id-column "" gives every row an id of its own.'
            )
        if is_parted:
            self.parted.append(name)
        document.id, self._positions[name] = name, len(self.names)
        self.names.append(name)
        self._hashes.append(text)
        self.sides.append(side)
        self.text_bytes += text_bytes(document.text)
        return None

    def same_row(self, document: Document) -> int | None:
        """Find a row that a sample took. If its file was renamed, its id is the same only in the row's number."""
        text = _hash(document.text)
        if (at := self._named(self._in_its_fold(document, text), text)) is None:
            return next(iter(self._by_ending.get((_SEPARATOR.split(document.id)[-1], text), ())), None)
        return at

    def _in_its_fold(self, document: Document, text: int) -> str:
        """A row that two folds hold is a document in each, or the overlap between them would be hidden."""
        sided, at = with_side(document.id, side_of(document.fold)), self._positions.get(document.id)
        # The id is free again if the other fold's import was taken back.
        is_apart = sided in self._positions if at is None else self._is_apart(document, text, at)
        return sided if is_apart else document.id

    def _is_apart(self, document: Document, text: int, at: int) -> bool:
        """Tell whether its fold makes a row another document than the one that has its id."""
        side, is_same = side_of(document.fold), self._hashes[at] == text
        if at >= self._stored:
            return is_same and side != self.sides[at]
        if not (side and document.fold_given):
            return False
        if is_same and not self.had_folds:
            self._dealt.add(side)
            if len(self._dealt) > 1:
                raise InputError(_DEALT)
        # Other folds may have been dealt anew.
        return (side == "test") != (self.sides[at] == "test")

    def _named(self, name: str, text: int) -> int | None:
        at = self._positions.get(name)
        return at if at is not None and self._hashes[at] == text else self._numbered.get((name, text))

    def _same_file(self, path: str, text: int, document: Document) -> int | None:
        """A file's path is longer or shorter by how it is given: alone, in its folder, or beside other folders."""
        if (at := self._named(path, text)) is not None or text not in self._stored_texts:
            return at
        for ending in _endings(path):
            at = self._named(ending, text)
            if at is None or at >= self._stored or at in self._found:
                continue
            if not self._is_apart(document, text, at):
                return at
        longer = self._by_ending.get((path, text))
        while longer:
            if (at := longer.pop()) not in self._found:
                return at
        return None

    @cached_property
    def _by_ending(self) -> dict[tuple[str, int], list[int]]:
        found = defaultdict(list)
        for at in range(self._stored):
            for ending in _endings(_NUMBERED.sub("", self.names[at])):
                found[ending, self._hashes[at]].append(at)
        return found

    def _unused(self, name: str) -> str:
        number = 2
        while f"{name}#{number}" in self._positions:
            number += 1
        return f"{name}#{number}"


def _endings(name: str) -> Iterator[str]:
    return (name[separator.end() :] for separator in _SEPARATOR.finditer(name))


def _hash(text: str) -> int:
    """Python's own differs from one process to the next."""
    return xxh3_64_intdigest(text.encode(errors="surrogatepass"))
