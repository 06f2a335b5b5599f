"""Handing back memory that a process holds and has no use for."""

import ctypes
import mmap
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import NDArray

PARKED_BYTES, WORTH_GIVING_BACK = 100_000_000, 900_000_000


def parked(array: "NDArray[Any]", folder: Path) -> "NDArray[Any]":
    """Move a large array into a file with no name, so that it takes memory only from its use until `give_back`."""
    import numpy as np

    if array.nbytes >= PARKED_BYTES:
        with suppress(OSError), tempfile.TemporaryFile(dir=folder) as file:
            file.write(array.data)
            file.flush()
            return np.asarray(np.memmap(file, array.dtype, "r", shape=array.shape))
    return array


def drop_pages(*arrays: object) -> None:
    """Take out of this process the pages of those arrays that are mapped files. They are read again if needed."""
    for owner in arrays:
        while (base := owner.obj if isinstance(owner, memoryview) else getattr(owner, "base", None)) is not None:
            owner = base
        if isinstance(owner, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
            owner.madvise(mmap.MADV_DONTNEED)


def give_back(*arrays: object) -> None:
    """Let go of what was freed, and of the pages of those arrays that are mapped files.

    After many arrays of a few megabytes, glibc's heaps would keep gigabytes. A small process keeps all, and is faster.
    """
    import psutil  # Every command loads this module, and few need this.

    if psutil.Process().memory_info().rss < WORTH_GIVING_BACK:
        return
    drop_pages(*arrays)
    if sys.platform == "linux":
        with suppress(AttributeError):  # Another C library.
            ctypes.CDLL(None).malloc_trim(0)
