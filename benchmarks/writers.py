"""Documents a second for each writer: python benchmarks/writers.py [CORPUS...]

The documents are already in memory, so this times the writer alone, as the best of three runs on a small corpus and
one run on a large one. Texts too long for a workbook's cell are left out, for every format alike.
"""

import sys
import tempfile
import time
from pathlib import Path

from common import prepared
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.reading import read_documents
from dechaff.formats.summary import ReadSummary
from dechaff.formats.writers.workbook import LONGEST_CELL
from dechaff.formats.writing import FORMATS, write_documents


def measure(documents: list[Document], path: Path) -> tuple[float, float]:
    """Return the seconds on the clock and on the processor."""
    clock, processor = time.perf_counter(), time.process_time()
    write_documents(documents, path)
    return time.perf_counter() - clock, time.process_time() - processor


def main(names: list[str]) -> None:
    for name in names:
        everything = read_documents([prepared(name)], ReadOptions(), ReadSummary())
        documents = [d for d in everything if len(d.text.encode("utf-16-le")) <= 2 * LONGEST_CELL]
        print(f"{name}: {len(documents):,} documents, {sum(len(d.text.encode()) for d in documents) / 1e6:.1f} MB")
        for format in FORMATS:
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, f"out.{format}")
                clock, processor = min(measure(documents, path) for _ in range(3 if len(documents) < 10_000 else 1))
                print(
                    f"  {format:8}{len(documents) / clock:10,.0f} documents/s {clock:6.2f} s"
                    f" ({processor:.2f} s of processor) {path.stat().st_size / 1e6:6.1f} MB"
                )


if __name__ == "__main__":
    main(sys.argv[1:] or ["sms-spam", "mixed"])
