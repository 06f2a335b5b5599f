"""A folder of arrays and JSON with their checksums, whose largest files a later folder can share and add to."""

import errno
import mmap
import os
import shutil
import time
import zlib
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any, Self

import numpy as np
import orjson
from numpy.lib.format import header_data_from_array_1_0, write_array_header_1_0

from dechaff.util.arrays import Ints
from dechaff.util.files import checksum_of, read_checked, write_checked

LIST = "contents"
"""The file that has the size and checksum of each other. Its date is when all were last found right."""
ALWAYS_READ_BYTES = 1 << 20
_TRUSTED_SECONDS = 3600
_MAPPED_BYTES = 1 << 20
"""A mapped array keeps its file open, so only those from this size on are mapped."""
_GROWING = np.dtype("<i4")


class DamagedFolderError(Exception):
    """A file is missing, or not as it was written."""


class CheckedFolder:
    """A file that grows holds bare 32-bit numbers. Only as many count as the list says, so its start never changes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._files: dict[str, tuple[int, int]] = {}

    def write(self, name: str, value: Any) -> None:
        """Put a file on disk. An array is stored as it is, and anything else as the bytes of its JSON."""
        if isinstance(value, np.ndarray):
            # Not `numpy.save`, whose error on a full disk does not say that it is full.
            value, header = np.ascontiguousarray(value), BytesIO()
            write_array_header_1_0(header, header_data_from_array_1_0(value))
            self._add(file := f"{name}.npy", header.getvalue(), value)
        else:
            self._add(file := f"{name}.json", orjson.dumps(value))
        self._sync(file)

    def append(self, name: str, values: Ints) -> None:
        """Add to a file that grows. `sync` puts it on disk."""
        self._add(f"{name}.i32", np.ascontiguousarray(values, _GROWING))

    def sync(self, name: str) -> None:
        self._sync(f"{name}.i32")

    def inherit(self, earlier: "CheckedFolder", name: str) -> None:
        """Start a file that grows as that of a folder which has been checked. Where it can be, it is the same file."""
        self._clear(file := f"{name}.i32")
        try:
            os.link(earlier.path / file, self.path / file)
        except OSError:
            shutil.copyfile(earlier.path / file, self.path / file)
        self._files[file] = earlier._files[file]

    def trim(self) -> None:
        """Cut off what a later folder, which was not finished, added to the files that it shared."""
        for file, (size, _) in (read_checked(self.path / LIST) or {}).items():
            with suppress(OSError):  # Windows refuses while it is mapped, and the end is then written over.
                if (self.path / file).stat().st_size > size:
                    os.truncate(self.path / file, size)

    def _clear(self, file: str) -> None:
        """What a killed process left here may be another folder's file too, so it is never written over."""
        self.path.mkdir(parents=True, exist_ok=True)
        (self.path / file).unlink(missing_ok=True)

    def _add(self, file: str, *chunks: Any) -> None:
        if is_new := file not in self._files:
            self._clear(file)
        size, checksum = self._files.get(file, (0, 0))
        with (self.path / file).open("wb" if is_new else "r+b") as opened:
            opened.seek(size)
            for chunk in chunks:
                size, checksum = size + opened.write(chunk), zlib.crc32(chunk, checksum)
        self._files[file] = size, checksum

    def _sync(self, file: str) -> None:
        with (self.path / file).open("r+b") as opened:
            os.fsync(opened.fileno())

    def seal(self) -> None:
        """The list needs no wait for the disk: if a power cut takes it, the files count as damaged."""
        write_checked(self.path / LIST, self._files)

    def open(self) -> Self:
        """Make a sealed folder ready to be read, without a look at its files."""
        if (listed := read_checked(self.path / LIST)) is None:
            raise DamagedFolderError(LIST)
        self._files = listed
        return self

    def check(self, *, thoroughly: bool = False) -> None:
        """Read the small files. Read all if one was touched since they were last read, or that was over an hour ago."""
        listed = self.open()._files
        try:
            checked, files = (self.path / LIST).stat().st_mtime, [(self.path / name).stat() for name in listed]
            touched = any(max(file.st_mtime, file.st_ctime) >= checked for file in files)
            everything = thoroughly or touched or not 0 <= time.time() - checked < _TRUSTED_SECONDS
            for name, (size, checksum) in listed.items():
                if (everything or size <= ALWAYS_READ_BYTES) and checksum_of(self.path / name, size) != checksum:
                    raise DamagedFolderError(name)
        except OSError as error:
            raise _as_damage(error) from error
        if everything:
            self.trust()

    def trust(self) -> None:
        """Note that the files are right, whatever has touched them."""
        with suppress(OSError):
            os.utime(self.path / LIST)

    def has(self, name: str) -> bool:
        return any(f"{name}.{ending}" in self._files for ending in ("json", "npy", "i32"))

    def read(self, name: str) -> Any:
        """Call `check` or `open` first, unless this object wrote the file."""
        try:
            if (file := f"{name}.json") in self._files:
                return orjson.loads((self.path / file).read_bytes())
            if (file := f"{name}.npy") in self._files:
                mapped = self._files[file][0] >= _MAPPED_BYTES
                return np.asarray(np.load(self.path / file, mmap_mode="r" if mapped else None))
            size = self._files[file := f"{name}.i32"][0]
            with (self.path / file).open("rb") as opened:
                mapped = size >= _MAPPED_BYTES
                data = mmap.mmap(opened.fileno(), size, access=mmap.ACCESS_READ) if mapped else opened.read(size)
            return np.frombuffer(data, _GROWING, size // _GROWING.itemsize)
        except (OSError, ValueError, EOFError, KeyError) as error:
            raise _as_damage(error) from error

    def delete(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)


def _as_damage(error: Exception) -> Exception:
    """A lack of memory or of file handles is none, since writing the files again would not cure it."""
    if isinstance(error, OSError) and error.errno in (errno.ENOMEM, errno.EMFILE, errno.ENFILE):
        raise error
    return DamagedFolderError(str(error))
