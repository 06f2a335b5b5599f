"""A program that takes the text out of PDFs: a path on each line in, and the pages' texts or a refusal on a line out.

PDFium runs apart from dechaff because it is not safe in threads and has no limits, and a small file can make it take
all the memory. This file imports nothing of dechaff's, so that it starts at once.
"""

import json
import os
import sys
import threading
import time
from contextlib import closing

import psutil
import pypdfium2


class _Watch(threading.Thread):
    """Answers for a reading that takes too much, and ends the process, since PDFium cannot be interrupted."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.reading = threading.Event()
        self.answering = threading.Lock()
        self.deadline, self.memory = 0.0, 0

    def run(self) -> None:
        process = psutil.Process()
        while self.reading.wait():
            time.sleep(0.05)
            with self.answering:
                late = time.process_time() > self.deadline
                if self.reading.is_set() and (late or process.memory_info().rss > self.memory):
                    print(json.dumps("limit"), flush=True)
                    os._exit(0)


def _pages(watch: _Watch, path: str, characters: int, seconds: float, memory: int) -> tuple[list[str], bool] | str:
    """With the texts goes whether the file's parts are where it says. PDFium tells of no other damage."""
    watch.deadline, watch.memory = time.process_time() + seconds, memory
    watch.reading.set()
    texts = []
    try:
        with closing(pypdfium2.PdfDocument(path)) as document:
            for page in document:
                with closing(page):
                    texts.append(page.get_textpage().get_text_range(errors="replace"))
                if (characters := characters - len(texts[-1])) < 0:
                    return "long"
            return texts, bool(pypdfium2.raw.FPDF_DocumentHasValidCrossReferenceTable(document))
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
        return "locked" if locked else "damaged"


def main() -> None:
    watch = _Watch()
    watch.start()
    print("ready", flush=True)
    for line in sys.stdin:
        answer = _pages(watch, *json.loads(line))
        with watch.answering:
            watch.reading.clear()
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
