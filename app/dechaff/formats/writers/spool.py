"""Rows held on disk. A table needs its header first, but any row may bring a new column."""

import marshal
from collections.abc import Iterable, Iterator
from itertools import islice

from dechaff.formats.writers import Output
from dechaff.formats.writers.rows import Row

_BATCH = 32


class Spool:
    def __init__(self, rows: Iterable[Row], output: Output) -> None:
        self._path = output.scratch / "rows"
        self.count = 0
        seen: Row = dict.fromkeys(output.columns)
        rows = iter(rows)
        with self._path.open("wb") as file:
            while batch := list(islice(rows, _BATCH)):
                for row in batch:
                    seen.update(row)
                self.count += len(batch)
                data = marshal.dumps(batch)
                file.writelines((len(data).to_bytes(8), data))
        self.columns = list(seen)
        """In the order in which they first appeared."""

    def __iter__(self) -> Iterator[Row]:
        with self._path.open("rb") as file:
            while size := file.read(8):
                yield from marshal.loads(file.read(int.from_bytes(size)))
