"""How much memory an import needs, and the refusal of one that the machine cannot hold."""

import math
import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from importlib.util import find_spec

import psutil

from dechaff.errors import InputError
from dechaff.formats import limits
from dechaff.formats.document import Document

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


class Gauge:
    """Adds up what the documents of one corpus need."""

    def __init__(self) -> None:
        self._stated = _stated()
        self._machine = self._stated or psutil.virtual_memory().total + _swap()
        self._stored = 0.0

    @cached_property
    def _room(self) -> float:
        if self._stated or not find_spec("distributed"):
            return self._machine
        try:
            from distributed.system import memory_limit  # It knows a container's limit, which psutil does not.
        except Exception:  # A Dask whose parts do not fit each other can raise anything.
            return self._machine
        return limit if (limit := memory_limit()) < psutil.virtual_memory().total else self._machine

    def hold(self, text: str) -> None:
        """Count a document that the corpus already has."""
        self._stored += needed(text_bytes(text), 1)

    def fits(self, need: float) -> bool:
        need += self._stored
        return need <= self._machine and (need < _WORTH_LOADING_DASK or need <= self._room)

    def check(self, need: float, documents: float, doubt: float = 1.0) -> None:
        """Refuse new documents that need too much, even if `need` is `doubt` times too high."""
        if self.fits(need / doubt):
            return
        fitting = int((self._room - self._stored) * _COMFORT / need * documents)
        digits = 10 ** max(len(str(fitting)) - 2, 0)
        cure = (
            f"Import a sample, such as --sample {fitting // digits * digits}, review that, "
            "and clean all the files with `dechaff apply`."
            if fitting > 0
            else "Import a --sample into a new corpus, or use a larger machine."
        )
        raise limits.LimitError(
            f"This import needs {_gigabytes(need + self._stored)} of memory or more, and this machine has "
            f"{_gigabytes(self._room)}, so nothing was imported. {cure}"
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


def _gigabytes(size: float) -> str:
    return f"{size / 1e9:,.0f} GB" if size >= 1e11 else f"{size / 1e9:.3g} GB"
