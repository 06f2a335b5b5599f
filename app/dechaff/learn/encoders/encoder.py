"""From texts to vectors: each distinct text is encoded once, whole, and kept on disk.

The cache's files are only ever added whole, so runs may share a folder, or be stopped.
"""

import os
import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from hashlib import blake2b, sha256
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from dechaff.learn.encoders.catalog import Source
from dechaff.util.files import read_arrays
from dechaff.util.progress import Progress, silent, stage

if TYPE_CHECKING:
    from dechaff.learn.encoders.network import Network


Vector = NDArray[np.float16]
_KEY_BYTES = 16


def key_of(text: str) -> bytes:
    return blake2b(text.encode("utf-8", "surrogatepass"), digest_size=_KEY_BYTES).digest()


class Cache:
    """One encoder's vectors, in a folder whose parent exists. It holds no text, but vectors give text away in part."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        folder.mkdir(mode=0o700, exist_ok=True)

    def read(self, keys: Collection[bytes]) -> Iterator[tuple[bytes, Vector]]:
        """Yield those of `keys` that are here. A damaged file is deleted, so that its texts are encoded again."""
        for path in self._folder.glob("*.npz"):
            listed = read_arrays(path, "keys")
            found = {key: at for at, key in enumerate(map(bytes, listed[0])) if key in keys} if listed else {}
            if found and (vectors := read_arrays(path, "vectors")):
                yield from zip(found, vectors[0][list(found.values())], strict=True)
            elif found or not listed:
                path.unlink(missing_ok=True)

    def add(self, vectors: Mapping[bytes, Vector]) -> None:
        """Store vectors, unless the folder was deleted meanwhile: what was erased with its corpus stays erased."""
        keys = np.frombuffer(b"".join(vectors), np.uint8).reshape(-1, _KEY_BYTES)
        scratch = self._folder / f"{secrets.token_hex(8)}.part"
        try:
            with open(scratch, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                np.savez(file, keys=keys, vectors=np.stack(list(vectors.values())))
            scratch.replace(scratch.with_suffix(".npz"))
        except FileNotFoundError:
            pass
        finally:
            scratch.unlink(missing_ok=True)


METHOD = "pieces of 128 tokens; unit means, even and by the cube of the place"
"""Part of the cache's key. It must change whenever the same text and encoder would give another vector."""
VIEWS = 2
"""An encoding is this many vectors of the encoder's width, side by side. See `pool`."""
_LOT = 200_000
"""Characters encoded between two writes to the cache: what a stopped run loses at most."""


def encode(
    source: Source, texts: Sequence[str], cache: Path | None = None, progress: Progress = silent
) -> NDArray[np.float32]:
    """Return a row for each text; that of an empty text is zero. The network is loaded only if the cache lacks one."""
    keys = [key_of(text) for text in texts]
    wanted = dict(zip(keys, texts, strict=True))
    store = Cache(_subfolder(cache, source)) if cache else None
    vectors = dict(store.read(wanted)) if store else {}
    missing = sorted((key for key in wanted if key not in vectors), key=lambda key: -len(wanted[key]))
    if missing or not texts:
        progress(0, f"Loading {source.name}")
        network = _network(source)
        if not texts:
            return np.zeros((0, VIEWS * network.width), np.float32)
        done = 0
        for lot, start, stop in _lots([len(wanted[key]) + 1 for key in missing]):
            message = f"Encoding text {done + 1:,} of {len(missing):,}"
            pieces = network.encode([wanted[key] for key in missing[lot]], stage(progress, start, stop), message)
            new = dict(zip(missing[lot], map(pool, pieces), strict=True))
            if store:
                store.add(new)
            vectors |= new
            done += len(new)
    return np.array([vectors[key] for key in keys], np.float32)


def pool(pieces: Vector) -> Vector:
    """Join two means of a text's pieces, each of length 1. The second leans to the end, where a verdict stands."""
    place = (np.arange(len(pieces)) + 0.5) / max(len(pieces), 1)
    views = np.stack([np.ones_like(place), place**3]) @ pieces
    return (views / np.linalg.norm(views, axis=1, keepdims=True).clip(1e-12)).ravel().astype(np.float16)


def _subfolder(cache: Path, source: Source) -> Path:
    cache.mkdir(mode=0o700, exist_ok=True)
    key = source.revision, source.prefix, source.pooling, METHOD
    return cache / sha256(repr(key).encode()).hexdigest()[:16]


@lru_cache(maxsize=1)
def _network(source: Source) -> "Network":
    from dechaff.learn.encoders.network import Network

    return Network(source)


def _lots(sizes: Sequence[int]) -> Iterator[tuple[slice, float, float]]:
    """Cut into runs of about `_LOT` characters, each with the shares of the work at which it starts and stops."""
    first = before = reached = 0
    total = sum(sizes)
    for end, size in enumerate(sizes, 1):
        reached += size
        if reached - before >= _LOT or end == len(sizes):
            yield slice(first, end), before / total, reached / total
            first, before = end, reached
