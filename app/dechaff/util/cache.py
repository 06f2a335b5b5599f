"""Results kept on disk under a digest of all that they were made from, so that none can be stale.

Whatever goes wrong with a file, the result is only worked out again.
"""

import dataclasses
import hashlib
import os
import secrets
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np

from dechaff.paths import PACKAGE

Value = TypeVar("Value")

MAX_BYTES, MAX_FILES = 300_000_000, 200
"""Of one folder. Those that were used longest ago make room."""
_LIBRARIES = ("numpy", "scipy", "scikit-learn")


def digest(*values: object) -> str:
    """Name arrays, dataclasses and plain values, nested in any way, by their content."""
    hasher = hashlib.sha256()

    def summary(array: Any) -> Any:
        if isinstance(array, np.generic):
            return array.item()
        if not isinstance(array, np.ndarray):
            raise TypeError(f"A {type(array).__name__} has no digest.")
        hasher.update(np.ascontiguousarray(array).data)
        return array.dtype.str, array.shape

    hasher.update(msgspec.msgpack.encode(values, enc_hook=summary))
    return hasher.hexdigest()


@cache
def _software() -> str:
    return digest([path.read_bytes() for path in sorted(PACKAGE.rglob("*.py"))], list(map(version, _LIBRARIES)))


@dataclasses.dataclass(frozen=True)
class Cache:
    """With no folder it keeps nothing. Nor does it make the folder's parent: what went with a corpus stays gone."""

    folder: Path | None = None

    def through(self, key: object, kind: type[Value], make: Callable[[], Value]) -> Value:
        """Return what `make` gave for this key, now or earlier."""
        if (value := self.get(key, kind)) is None:
            self.put(key, value := make())
        return value

    def get(self, key: object, kind: type[Value]) -> Value | None:
        """`kind` is made of arrays, dataclasses and plain values."""
        if not self.folder:
            return None
        path = self.folder / digest(_software(), key)
        with suppress(OSError):
            data = memoryview(path.read_bytes())
            if data[:4] == _checksum(path, data[4:]):
                os.utime(path)
                return msgspec.msgpack.decode(data[4:], type=kind, ext_hook=_unpacked, dec_hook=lambda _, array: array)
        return None

    def put(self, key: object, value: object) -> None:
        if not self.folder or len(data := msgspec.msgpack.encode(value, enc_hook=_packed)) > MAX_BYTES // 2:
            return
        path, scratch = self.folder / digest(_software(), key), self.folder / secrets.token_hex(8)
        with suppress(OSError):
            self.folder.mkdir(mode=0o700, exist_ok=True)
            with scratch.open("wb") as file:
                file.writelines([_checksum(path, data), data])
            scratch.replace(path)
        with suppress(OSError):
            for surplus in (scratch, *_surplus(self.folder)):
                surplus.unlink(missing_ok=True)


NO_CACHE = Cache()


def _checksum(path: Path, data: bytes | memoryview) -> bytes:
    """It covers the name, so that no file can stand in for another."""
    return zlib.crc32(data, zlib.crc32(path.name.encode())).to_bytes(4)


def _surplus(folder: Path) -> Iterator[Path]:
    files, total = {path: path.stat() for path in folder.iterdir()}, 0
    for count, path in enumerate(sorted(files, key=lambda path: -files[path].st_mtime_ns)):
        if (total := total + files[path].st_size) > MAX_BYTES or count >= MAX_FILES:
            yield path


def _packed(array: Any) -> Any:
    if isinstance(array, np.generic):
        return array.item()
    np.save(out := BytesIO(), array, allow_pickle=False)
    return msgspec.msgpack.Ext(1, out.getbuffer())


def _unpacked(_code: int, data: memoryview) -> Any:
    return np.load(BytesIO(data), allow_pickle=False)
