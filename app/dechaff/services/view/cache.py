"""The cleaned views that a process keeps loaded, and the locks that give each to one thread at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, RLock
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

import psutil

if TYPE_CHECKING:
    from dechaff.services.view.view import View


MAX_VIEWS = 100
MAX_LARGE_VIEWS = 12
LARGE_TOKENS = 1 << 18
"""From this size on a view's arrays are mapped into memory, and each of them keeps a file open."""
MEMORY_SHARE = 1 / 4
BYTES_PER_TOKEN = 40


class ViewCache(dict[str, "View"]):
    """By corpus name, the least recently stored first. A view that was evicted is loaded again when it is needed."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, RLock] = WeakValueDictionary()
        self._guard = Lock()

    @contextmanager
    def hold(self, name: str) -> Iterator[None]:
        """Keep other threads from a corpus's view. If one is loaded meanwhile, older ones make room for it."""
        with self._guard:
            lock = self._locks.setdefault(name, RLock())
        with lock:
            before = self.get(name)
            try:
                yield
            finally:
                if self.get(name) is not before:
                    self._evict()

    def _evict(self) -> None:
        """Keep the latest views that fit, and those that a thread holds or waits for."""
        room = psutil.virtual_memory().total * MEMORY_SHARE / BYTES_PER_TOKEN
        kept = large = 0
        with self._guard:
            for name, view in reversed(self.copy().items()):
                tokens = len(view.text.tokens)
                is_large = tokens >= LARGE_TOKENS
                fits = kept < MAX_VIEWS and tokens <= room and large + is_large <= MAX_LARGE_VIEWS
                if fits or name in self._locks:
                    kept, large, room = kept + 1, large + is_large, room - tokens
                else:
                    self.pop(name, None)
