"""Writes a file whole or not at all, reads one back only if it is undamaged, and names one by its content."""

import hashlib
import secrets
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import orjson

ZIP_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError)
"""What zipfile raises, depending on which byte is wrong."""
_CHUNK = 1 << 20


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path that becomes `path` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        yield scratch
        _replace(scratch, path)
    finally:
        scratch.unlink(missing_ok=True)


def _replace(new: Path, old: Path) -> None:
    """Windows refuses while someone reads the old file, which is mostly over in a moment."""
    for _ in range(10):
        with suppress(PermissionError):
            new.replace(old)
            return
        time.sleep(0.05)
    new.replace(old)


def write_whole(path: Path, chunks: Iterable[bytes]) -> None:
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.writelines(chunks)


def write_checked(path: Path, value: Any) -> None:
    """Write a line with a checksum, and then the value as JSON."""
    data = orjson.dumps(value)
    write_whole(path, [b"%d\n" % zlib.crc32(data), data])


def read_checked(path: Path) -> Any:
    """Return what `write_checked` wrote, or None if the file is missing or damaged."""
    try:
        checksum, _, data = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    return orjson.loads(data) if checksum == b"%d" % zlib.crc32(data) else None


def read_arrays(path: Path, *names: str) -> list[Any] | None:
    """Return arrays that `numpy.savez` wrote, or None if the file is missing or damaged."""
    import numpy as np

    try:
        with ZipFile(path) as archive:
            # Read whole, so that the checksum is checked before NumPy believes a header.
            return [np.load(BytesIO(archive.read(f"{name}.npy"))) for name in names]
    except (OSError, *ZIP_DAMAGE):
        return None


def checksum_of(path: Path, size: int) -> int:
    """Of a file's first `size` bytes. Enough to notice damage, and several times as fast as `digest_of`."""
    checksum = 0
    with path.open("rb", buffering=0) as file:
        while chunk := file.read(min(size, _CHUNK)):
            checksum, size = zlib.crc32(chunk, checksum), size - len(chunk)
    return checksum


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
