"""Zip, tar and compressed files, unpacked into a scratch folder.

Every member is written under a number. Its own name is only ever data, so no archive can write anywhere else.
"""

import bz2
import gzip
import lzma
import os
import re
import stat
import struct
import sys
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cached_property, partial
from itertools import count
from pathlib import Path
from typing import IO, Any, NamedTuple, Self

from dechaff.errors import InputError, is_disk_full
from dechaff.formats.decoding import encoding_of
from dechaff.formats.limits import Budget

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_WINDOW = zstd.DecompressionParameter.window_log_max
_open_zstd = partial(zstd.open, options={_WINDOW: _WINDOW.bounds()[1]})
"""By default a window of 128 MiB is the longest. Reddit's dumps have one of 2 GiB."""
SUFFIX = re.compile(r"(?<=.)\.(zip|tar|tgz|tbz2?|txz|tzst|(?:tar\.)?(?:gz|bz2|xz|zstd?))$", re.IGNORECASE)
COMPRESSED: dict[str, Callable[[str], Any]] = {
    "gz": gzip.open,
    "bz2": bz2.open,
    "xz": lzma.open,
    "zst": _open_zstd,
    "zstd": _open_zstd,
}
_ZSTD_START = re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18")
_DAMAGED = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, zstd.ZstdError, EOFError, UnicodeError)
_TAR_PADDING = 1 << 26
"""The most zeros after a tar's file. They count against no budget, and a tiny archive can hold hours of them."""
_BLOCK = 1 << 20
_ZIP_ENCRYPTED, _ZIP_UTF8, _ZIP_UNICODE_PATH = 0x1, 0x800, 0x7075
_ZIP_CODE_PAGES = ("cp850", "cp852", "cp857", "cp866", "cp737", "cp862", "cp874", "gb18030", "cp950", "cp932", "cp949")
"""Those in which Windows writes the names in a zip."""


class File(NamedTuple):
    path: str
    size: int


Member = tuple[str, File | None]
"""A name in an archive, and its bytes. A link or a device has none."""


class _StrictTarInfo(tarfile.TarInfo):
    """tarfile takes a damaged header for the end of the archive, or passes over it."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        try:
            return super().fromtarfile(archive)
        except (tarfile.InvalidHeaderError, tarfile.TruncatedHeaderError) as error:  # type: ignore[attr-defined]
            raise tarfile.ReadError from error
        except tarfile.EOFHeaderError:  # type: ignore[attr-defined]
            members = archive.members  # type: ignore[attr-defined]
            if archive.offset > _TAR_PADDING + (members[-1].offset_data + members[-1].size if members else 0):
                raise tarfile.ReadError from None
            raise


class Unpacker:
    """Keeps what it unpacks until `cleanup` is closed."""

    def __init__(self, cleanup: ExitStack, budget: Budget, scratch: Path | None) -> None:
        self._scratch = scratch
        self._cleanup = cleanup
        self._budget = budget
        self._numbers = count()

    @cached_property
    def _folder(self) -> str:
        return self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="dechaff-", dir=self._scratch))

    def members(self, archive: File, name: str, suffix: str) -> list[Member]:
        """Unpack an archive. The one member of a compressed file is named after it."""
        try:
            if suffix == "zip":
                return list(self._zip(archive, name))
            if suffix not in COMPRESSED:
                return list(self._tar(archive, name))
            with COMPRESSED[suffix](archive.path) as stream:
                return [(SUFFIX.sub("", name.rpartition("/")[2]), self._copy(stream, name, archive.size))]
        except (*_DAMAGED, OSError, NotImplementedError) as error:
            if is_disk_full(error):
                raise
            cause = getattr(error, "strerror", None) or "it is damaged, cut off or not what its name says"
            if isinstance(error, NotImplementedError):
                cause = "its compression method is an unusual one"
            elif isinstance(error, zstd.ZstdError) and "dictionary" in str(error).lower():
                cause = "it was compressed with a dictionary"
            raise InputError(f"{name} cannot be unpacked: {cause}. Fetch it again, or unpack it yourself.") from None

    def _zip(self, archive: File, name: str) -> Iterator[Member]:
        with Path(archive.path).open("rb") as file, zipfile.ZipFile(file) as opened:
            entries = opened.infolist()
            file.seek(0)
            if file.read(4) == b"PK\3\4" and all(entry.header_offset for entry in entries):
                raise zipfile.BadZipFile  # Of zips that were joined, only the last would be read.
            self._budget.count_files(name, len(entries))
            self._budget.check_room(name, sum(entry.file_size for entry in entries))
            for entry, inner in zip(entries, _zip_names(entries), strict=True):
                if entry.flag_bits & _ZIP_ENCRYPTED:
                    raise InputError(f"{name} needs a password. Unpack it yourself and import the folder.")
                if stat.S_ISLNK(entry.external_attr >> 16):
                    yield inner, None
                elif not inner.endswith("/"):
                    with opened.open(entry) as stream:
                        yield inner, self._copy(stream, name)

    def _tar(self, archive: File, name: str) -> Iterator[Member]:
        files: dict[str, File] = {}
        end = 0
        # Zeros end a tar, but another may have been joined to it.
        with (
            _without_zstd(archive.path) as file,
            tarfile.open(fileobj=file, encoding="utf-8", ignore_zeros=True, tarinfo=_StrictTarInfo) as opened,
        ):
            for entry in opened:
                end = opened.offset
                self._budget.count_files(name, 1)
                self._budget.check_room(name, entry.size)
                if entry.isfile() and (stream := opened.extractfile(entry)):
                    files[entry.name] = self._copy(stream, name)
                    yield entry.name, files[entry.name]
                elif entry.islnk() and (same := files.get(entry.linkname)):
                    # This is how tar stores a second name for a file that it has already stored.
                    self._budget.count_bytes(name, same.size)
                    yield entry.name, same
                elif not entry.isdir():
                    yield entry.name, None
            if opened.offset == end:
                raise EOFError  # It was cut off between two files.

    def _copy(self, stream: IO[bytes], name: str, packed: int = 0) -> File:
        """`packed` is the size of the file that `stream` unpacks, if it is all of one."""
        path, size = f"{self._folder}/{next(self._numbers)}", 0
        with open(path, "wb") as out:  # noqa: PTH123 (a Path for each of a million files is slow)
            while block := stream.read(_BLOCK):
                self._budget.count_bytes(name, len(block))
                size += out.write(block)
                if packed:
                    self._budget.foresee(name, size, os.lseek(stream.fileno(), 0, os.SEEK_CUR) / packed)
        return File(path, size)


def _without_zstd(path: str) -> Any:
    """Open a tar. tarfile itself undoes the other compressions."""
    with Path(path).open("rb") as file:
        is_zstd = _ZSTD_START.match(file.read(4))
    return _open_zstd(path) if is_zstd else Path(path).open("rb")


def _zip_names(entries: list[zipfile.ZipInfo]) -> list[str]:
    """Return the names as they were typed. macOS and Info-ZIP write UTF-8 without saying so; Windows writes `\\`."""
    stated = [_stated_name(entry) for entry in entries]
    raw = [b"" if name else entry.orig_filename.encode("cp437") for entry, name in zip(entries, stated, strict=True)]
    parts = dict.fromkeys(part for name in raw for part in name.split(b"/"))
    encoding = encoding_of(b"\n".join(parts), among=_ZIP_CODE_PAGES)
    return [
        (name or data.decode(encoding, "replace")).replace("\\", "/") for name, data in zip(stated, raw, strict=True)
    ]


def _stated_name(entry: zipfile.ZipInfo) -> str | None:
    """Return a name that is marked as UTF-8, or given again in an extra field, which Python reads only from 3.12."""
    if entry.flag_bits & _ZIP_UTF8:
        return entry.filename
    extra = entry.extra
    while len(extra) >= 4:
        tag, size = struct.unpack_from("<HH", extra)
        field, extra = extra[4 : 4 + size], extra[4 + size :]
        if tag == _ZIP_UNICODE_PATH and field[1:5] == struct.pack(
            "<I", zlib.crc32(entry.orig_filename.encode("cp437"))
        ):
            return field[5:].decode()
    return None
