"""How much one import may hold. docs/formats.md states these figures."""

from dechaff.errors import InputError

FILES = 1_000_000
FOLDER_DEPTH = 64
ARCHIVE_DEPTH = 5
UNPACKED_BYTES = 32 * 2**30
FREELY_UNPACKED_BYTES = 512 * 2**20
"""Past this, an archive may grow only by `UNPACKED_RATIO`, so that a bomb is refused in a second or two."""
UNPACKED_RATIO = 200
_LENIENCE = 0.75
"""The rest of a file may be packed less tightly than its start."""
DOCUMENT_CHARACTERS = 20_000_000
CORPUS_TOKENS = 2_000_000_000
"""Positions in the suffix array are 32-bit."""
MEMORY_PER_TEXT_BYTE = 3
MEMORY_PER_DOCUMENT = 400
"""An import's peak memory in bytes. Both err on the low side, so that what would fit is not refused."""
JSON_BYTES = 2**30
SHEET_CELLS = 100_000_000
FREE_SHEET_CELLS = 5_000_000
"""Past this, a sheet may span only `SHEET_RATIO` times its filled cells: an empty one takes memory too."""
SHEET_RATIO = 20
WORD_GROWTH = 128 * 2**20
"""What unpacking may add to a Word file. Its XML is held as a tree, some ten times as large again."""
PDF_SECONDS = 120
PDF_MEMORY = 2 * 2**30
"""The processor time and the memory that taking the text out of one PDF may use."""
ELEMENT_DEPTH = 200
"""Of XML, SGML and JSON. Web pages have their own, in `dechaff.text.html`."""


class LimitError(InputError):
    """Something is past a stated limit."""


def document_bytes() -> int:
    """Return a size at which text is too long for a document in any encoding."""
    return 4 * (DOCUMENT_CHARACTERS + 1) + 1


def too_long(name: str) -> LimitError:
    return LimitError(
        f"{name}: one document may have {DOCUMENT_CHARACTERS:,} characters, and this has more. "
        "Split it; if it is a table, give the file its extension, such as .csv or .jsonl."
    )


def check_depth(name: str, depth: int) -> None:
    if depth > FOLDER_DEPTH:
        raise LimitError(f"{name[:200]}: folders may nest {FOLDER_DEPTH} deep. Import one further in.")


def check_span(name: str, rows: int, columns: int, filled: int) -> None:
    """A sheet is held in memory as the whole rectangle round its cells."""
    if rows * columns > (most := min(SHEET_CELLS, max(FREE_SHEET_CELLS, SHEET_RATIO * filled))):
        raise LimitError(
            f"{name}: a sheet with {filled:,} filled cells may span {most:,}, and this one reaches row {rows:,} and "
            f"column {columns:,}. Delete the stray cells, or save it as CSV."
        )


def check_tokens(count: int) -> None:
    if count > CORPUS_TOKENS:
        raise LimitError(f"One corpus may hold {CORPUS_TOKENS:,} tokens. Split it into several.")


class Budget:
    """What an import has used so far."""

    def __init__(self) -> None:
        self._files = 0
        self._unpacked = 0
        self._ceiling = UNPACKED_BYTES

    def count_files(self, name: str, number: int) -> None:
        self._files += number
        if self._files > FILES:
            raise LimitError(
                f"{name}: one import may hold {FILES:,} files and folders. Import them in parts, or as a table."
            )

    def start_archive(self, size: int) -> None:
        """Set how far an outermost archive may grow, with all the archives inside it."""
        self._ceiling = min(UNPACKED_BYTES, self._unpacked + max(FREELY_UNPACKED_BYTES, UNPACKED_RATIO * size))

    def check_room(self, name: str, size: int) -> None:
        if self._unpacked + size > self._ceiling:
            raise LimitError(
                f"{name} unpacks to too much. An archive may grow to {FREELY_UNPACKED_BYTES // 2**20} MiB or "
                f"{UNPACKED_RATIO} times its size, and all together to {UNPACKED_BYTES // 2**30} GiB. "
                "Give fewer archives at a time, or if you trust this one, unpack it yourself and give what it holds. "
                "Unpacked files have no such limit."
            )

    def foresee(self, name: str, unpacked: int, share: float) -> None:
        """Refuse now, and not after minutes of writing, a file whose first `share` shows that it is well over."""
        if unpacked >= FREELY_UNPACKED_BYTES:
            self.check_room(name, int(_LENIENCE * unpacked / share) - unpacked)

    def count_bytes(self, name: str, size: int) -> None:
        self.check_room(name, size)
        self._unpacked += size
