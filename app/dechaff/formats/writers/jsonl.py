"""JSON Lines, the one format that can be sent while it is still being made."""

from collections.abc import Iterable, Iterator

from dechaff.formats.writers import Output
from dechaff.formats.writers.rows import Row, to_json

_CHUNK_BYTES = 1 << 16


def write(rows: Iterable[Row], output: Output) -> int:
    count = 0
    with output.path.open("wb") as file:
        for chunk in chunks(rows):
            file.write(chunk)
            count += chunk.count(b"\n")
    return count


def chunks(rows: Iterable[Row]) -> Iterator[bytes]:
    chunk = bytearray()
    for row in rows:
        chunk += to_json(row)
        chunk += b"\n"
        if len(chunk) >= _CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)
