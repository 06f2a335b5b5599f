"""How much memory an import needs, and the early refusal of one that the machine cannot hold.

A file's size is only a reason to look: other columns, markup and compression all stand between it and the text.
"""

import math
import os
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

import orjson
import psutil

from dechaff.errors import InputError
from dechaff.formats import limits
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.registry import JSONL_SUFFIXES
from dechaff.formats.sources.layout import suffix_of
from dechaff.formats.sources.tree import is_system
from dechaff.formats.tables.columns import texts_named

VARIABLE = "DECHAFF_MEMORY_GB"
_WORTH_LOADING_DASK = 1_500_000_000
_COMFORT = 0.5
"""The share of the memory that a suggested sample takes: other programs need some, and so does training."""


def text_bytes(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode(errors="replace"))


def needed(size: float, documents: float) -> float:
    """Return the peak memory of indexing `documents` whose text is `size` bytes of UTF-8."""
    return size * limits.MEMORY_PER_TEXT_BYTE + documents * limits.MEMORY_PER_DOCUMENT


def _stated() -> float | None:
    if not (value := os.environ.get(VARIABLE)):
        return None
    try:
        if 0 < float(value) < math.inf:
            return float(value) * 1e9
    except ValueError:
        pass
    raise InputError(f"{VARIABLE} must be a number of gigabytes, such as 16.")


def _swap() -> int:
    try:
        return int(psutil.swap_memory().total)
    except (OSError, RuntimeError):  # Windows, where its performance counters are turned off.
        return 0


class MemoryEstimate:
    """Adds up what the documents of one corpus need."""

    def __init__(self) -> None:
        self._stated = _stated()
        self._machine = self._stated or psutil.virtual_memory().total + _swap()
        self._stored = 0.0

    @cached_property
    def room(self) -> float:
        if self._stated or not find_spec("distributed"):
            return self._machine
        try:
            from distributed.system import memory_limit  # It knows a container's limit, which psutil does not.
        except Exception:  # A Dask whose parts do not fit each other can raise anything.
            return self._machine
        return limit if (limit := memory_limit()) < psutil.virtual_memory().total else self._machine

    def hold(self, size: int, documents: int) -> None:
        """Count what the corpus already has."""
        self._stored += needed(size, documents)

    def fits(self, need: float) -> bool:
        need += self._stored
        return need <= self._machine and (need < _WORTH_LOADING_DASK or need <= self.room)

    def check(self, need: float, documents: float, doubt: float = 1.0) -> None:
        """Refuse new documents that need too much, even if `need` is `doubt` times too high."""
        if self.fits(need / doubt):
            return
        fitting = sample_size(self.room - self._stored, need, documents)
        cure = (
            f"Import a sample, such as --sample {fitting}, review that, and clean all the files with `dechaff apply`."
            if fitting
            else "Import a --sample into a new corpus, or use a larger machine."
        )
        raise limits.LimitError(
            f"This import needs {gigabytes(need + self._stored)} of memory or more, and this machine has "
            f"{gigabytes(self.room)}, so nothing was imported. {cure}"
        )

    def watch(self, incoming: Iterable[Document]) -> Iterator[Document]:
        """Pass documents on until they are too many."""
        size = unchecked = 0
        for count, document in enumerate(incoming, 1):
            size += text_bytes(document.text)
            if (need := needed(size, count)) > unchecked:
                self.check(need, count)
                unchecked = int(need * 1.001)
            yield document


def sample_size(room: float, need: float, documents: float) -> int:
    """Return a round number of these documents that would fit with ease, or 0."""
    fitting = max(int(room * _COMFORT / need * documents), 0)
    digits = 10 ** max(len(str(fitting)) - 2, 0)
    return fitting // digits * digits


def gigabytes(size: float) -> str:
    return f"{size / 1e9:,.0f} GB" if size >= 1e11 else f"{size / 1e9:.3g} GB"


_PLAIN = (*JSONL_SUFFIXES, ".csv", ".tsv", ".tab", ".psv", ".txt", ".mbox")
_PROBES = 400
_REACH = 1 << 17
_DOUBT = 1.5
_SHORT_ROW = 50


def check_files(
    paths: Sequence[Path], options: ReadOptions, gauge: MemoryEstimate, read: Callable[[], Iterable[Document]]
) -> None:
    """Refuse from a few rows of JSON Lines if they leave no doubt, else from reading without storing."""
    sizes: dict[str, int] = {}
    for path in paths:
        for file in _plain_files(str(path)):
            with suppress(OSError):
                sizes[file] = os.stat(file).st_size  # noqa: PTH116 (a Path for each file is slow)
    total = sum(sizes.values())
    if gauge.fits(needed(total, total / _SHORT_ROW)):
        return
    with suppress(OSError):
        size, documents = _probe({f: size for f, size in sizes.items() if suffix_of(f) in JSONL_SUFFIXES}, options)
        gauge.check(needed(size, documents), documents, _DOUBT)
    for _ in gauge.watch(read()):
        pass


def _plain_files(path: str) -> Iterator[str]:
    if suffix_of(path) in _PLAIN and Path(path).is_file():
        yield path
    for folder, folders, names in os.walk(path):
        folders[:] = [name for name in folders if not is_system(name)]
        yield from (f"{folder}/{name}" for name in names if suffix_of(name) in _PLAIN and not is_system(name))


def _probe(sizes: dict[str, int], options: ReadOptions) -> tuple[float, float]:
    """Estimate the bytes of text and the rows, from the lines at random bytes. What is unclear counts as nothing."""
    files = list({(size, _bytes_at(file, 0, 4096)): file for file, size in sorted(sizes.items()) if size}.values())
    if not files:  # Above, what may be copies of one file count once, as they are imported once.
        return 0, 0
    rng, weights = random.Random(0), [sizes[file] for file in files]
    stands_for = sum(weights) / _PROBES
    size = rows = 0.0
    for file, count in Counter(rng.choices(files, weights, k=_PROBES)).items():
        for _ in range(count):
            line = _line_at(file, rng.randrange(sizes[file]))
            with suppress(ValueError, LookupError, TypeError, AttributeError):
                record = orjson.loads(line)
                texts = [record[name] for name in texts_named(options, record)] or [record["text"]]
                size += sum(map(text_bytes, texts)) / len(line) * stands_for
                rows += stands_for / len(line)
    return size, rows


def _line_at(file: str, place: int) -> bytes:
    start = max(place - _REACH, 0)
    data = _bytes_at(file, start, 2 * _REACH)
    return data[data.rfind(b"\n", 0, place - start) + 1 : data.find(b"\n", place - start) + 1]


def _bytes_at(file: str, start: int, count: int) -> bytes:
    with Path(file).open("rb") as opened:
        opened.seek(start)
        return opened.read(count)
