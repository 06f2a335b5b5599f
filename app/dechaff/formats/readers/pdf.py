"""PDFs. A document has the lines as they are printed, and a blank line between pages."""

import atexit
import json
import os
import re
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from dechaff.errors import DechaffError
from dechaff.formats import limits
from dechaff.formats.decoding import storable
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.sources.source import Source
from dechaff.formats.summary import ReadSummary
from dechaff.util.progress import Progress

_REASONS = {
    "damaged": "it is damaged, cut off or no PDF; fetch it again",
    "locked": "it needs a password; save a copy without one",
    "scanned": "it has no text, only pictures such as scanned pages; run OCR on it first",
    "garbled": "its fonts do not say which letters they show; run OCR on it first",
    "long": f"one document may have {limits.DOCUMENT_CHARACTERS:,} characters; split it",
    "limit": f"one PDF may take {limits.PDF_SECONDS} seconds and {limits.PDF_MEMORY // 2**30} GiB of memory; split it",
}
_TAIL = 1 << 12
_NO_LETTER = re.compile("[\0-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_BROKEN_WORD = "\ufffe"
"""What PDFium puts for a hyphen and the line break after it."""


def read(source: Source, options: ReadOptions, summary: ReadSummary, progress: Progress) -> Iterator[Document]:
    answer = _extractor.pages(source.path) if _is_whole(source) else "damaged"
    if isinstance(answer, str):
        summary.skip(source.name, _REASONS[answer])
        return
    pages, is_sound = answer
    filled = [page for page in map(str.strip, pages) if page]
    text = "\n\n".join(filled).replace("\r\n", "\n").replace(_BROKEN_WORD, "-\n")
    if not text or 4 * len(_NO_LETTER.findall(text)) > len(text):
        summary.skip(source.name, _REASONS["garbled" if text else "scanned" if is_sound else "damaged"])
        return
    if not is_sound:
        summary.tally("PDFs that are damaged inside, so that some of their text may be missing", source.name)
    if blank := len(pages) - len(filled):
        summary.tally("Pages of PDFs that have no text, being blank or scanned", source.name, blank)
    yield Document(source.name, storable(text, summary), source.label, id_is_path=True)


def _is_whole(source: Source) -> bool:
    """Of a file that is cut off, PDFium may give the first pages and say nothing."""
    with source.path.open("rb") as file:
        file.seek(max(source.size - _TAIL, 0))
        return b"%%EOF" in file.read()


class _Extractor:
    """Keeps one `pdf_process` running for all of this process's PDFs."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: subprocess.Popen[str] | None = None
        atexit.register(self._stop)

    def pages(self, path: Path) -> tuple[list[str], bool] | str:
        """Return the text of each page and whether the file is sound, or a key of `_REASONS`."""
        request = [os.fspath(path.absolute()), limits.DOCUMENT_CHARACTERS, limits.PDF_SECONDS, limits.PDF_MEMORY]
        with self._lock:
            answer = None
            try:
                answer = self._ask(json.dumps(request))
            finally:
                if answer in (None, "limit"):
                    self._stop()
        return "damaged" if answer is None else answer

    def _ask(self, request: str) -> tuple[list[str], bool] | str | None:
        """Return None if the file made PDFium crash."""
        if self._child is None or self._child.poll() is not None:
            self._stop()
            # -P keeps the modules beside it, such as our json.py, from hiding the standard library's.
            command = [sys.executable, "-P", str(Path(__file__).with_name("pdf_process.py"))]
            pipe = subprocess.PIPE
            self._child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True)
            if not (self._child.stdout and self._child.stdout.readline()):
                raise DechaffError("PDFs cannot be read, because pypdfium2 does not load. Install dechaff again.")
        assert self._child.stdout
        print(request, file=self._child.stdin, flush=True)
        return json.loads(self._child.stdout.readline() or "null")

    def _stop(self) -> None:
        if child := self._child:
            self._child = None
            with suppress(BrokenPipeError), child:
                child.kill()


_extractor = _Extractor()
