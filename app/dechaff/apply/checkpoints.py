"""The folder in which a run keeps its finished work, each piece under a hash of all that it was made from."""

import marshal
import os
import secrets
import shutil
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from dechaff.cluster.tasks import ClusterError
from dechaff.errors import InputError
from dechaff.util.files import write_whole

_LOCK = "lock"
SHARED = "Every worker needs IN and OUT under the same paths as this command, on storage that they all share."


def key_of(*made_from: object) -> str:
    return sha256(ascii(made_from).encode()).hexdigest()[:32]


def stamp_of(path: str | Path) -> tuple[int, int, int]:
    """What changes whenever a file does. A program can set back the time of writing, but not that of change."""
    found = os.stat(path)  # noqa: PTH116 (a Path for each of a million files is slow)
    return found.st_size, found.st_mtime_ns, found.st_ctime_ns


@dataclass(frozen=True)
class Checkpoints:
    folder: Path
    token: str
    """Names a file of this run alone, by which a worker knows that it has the same storage."""

    def get(self, name: str) -> Any:
        try:
            return marshal.loads((self.folder / name).read_bytes())
        except (FileNotFoundError, EOFError, ValueError):
            return None

    def put(self, name: str, value: Any) -> None:
        write_whole(self.folder / name, [marshal.dumps(value, 4)])

    def check_shared(self, sizes: Iterable[tuple[str, int | None]]) -> None:
        """Refuse to work where this folder, or a file of the given size, is not to be seen."""
        for path, size in sizes:
            try:
                found = stamp_of(path)[0]
            except OSError:
                raise ClusterError(f"{path} cannot be seen where it is to be cleaned. {SHARED}") from None
            if size not in (None, found):
                raise InputError(f"{path} changed while it was being cleaned. Run the command again.")
        if not (self.folder / self.token).exists() or not os.access(self.folder, os.W_OK):
            raise ClusterError(f"A worker cannot see or write to {self.folder.parent}. {SHARED}")

    def keep_only(self, names: Container[str]) -> None:
        for path in list(self.folder.iterdir()):
            if path.is_dir():
                shutil.rmtree(path, ignore_errors=True)
            elif path.name != _LOCK and path.name not in names:
                path.unlink(missing_ok=True)


@contextmanager
def opened(folder: Path) -> Iterator[Checkpoints]:
    """Hold the folder for one run, and delete it afterwards if nothing is kept there."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / _LOCK)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise InputError("Another `dechaff apply` is writing this output. Wait for it, or write elsewhere.") from None
    ledger = Checkpoints(folder, f"{secrets.token_hex(8)}.run")
    try:
        (folder / ledger.token).touch()
        yield ledger
    finally:
        (folder / ledger.token).unlink(missing_ok=True)
        lock.release()
        with suppress(OSError):
            (folder / _LOCK).unlink(missing_ok=True)
            folder.rmdir()
