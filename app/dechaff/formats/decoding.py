"""Bytes to text, and text to what can be stored."""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from io import TextIOWrapper
from itertools import chain, islice
from pathlib import Path
from typing import Any

from dechaff.errors import InputError
from dechaff.formats.summary import Encoding, ReadSummary
from dechaff.util.progress import Progress, silent

BLOCK = 1 << 20
EVIDENCE_BLOCKS = 4
NOT_TEXT = re.compile("[\0\ud800-\udfff]")
UNDECODABLE = "Characters that could not be decoded, and became U+FFFD"
_NOT_ASCII = re.compile("[^\0-\x7f]")
_ASCII = bytes(range(128))
_CONTROLS = bytes([*range(9), *range(14, 27), *range(28, 32)])
_ISO_2022 = b"\x1b$"
_FAR_FROM_ACCENTS = re.compile(rb"(?<=[^\n\x80-\xff]{40})[^\n\x80-\xff]+(?=[^\n\x80-\xff]{40})")
_DECLARATION = re.compile(rb"<(?:meta|\?xml)\s[^<>]*(?:charset|encoding)\s*=[^<>]*>", re.IGNORECASE)
_WORD = re.compile(rb"[A-Za-z\x80-\xff]{3,}")
_OTHER_SCRIPT = re.compile(rb"(?<![A-Za-z])(?:[\x80-\xff][@-~\x80-\xff]){3,}|[\x80-\xff]{4,}")
"""A run of accents, or of characters of two bytes, whose second may be ASCII."""
_SCORED = 1 << 14
"""chardet scores this much of what it is given."""
_READ = 200_000
"""And it reads this much."""
_FEW, _MANY = 6, 24
"""The accents that a file needs to be judged alone: in a language that has many, and in sparse text."""
_SHARE = 7
"""Text is sparse if fewer than one word in this many has an accent."""
_WITNESSES = 100
_LATIN = ("cp1250", "cp1254", "cp1257", "iso8859-2", "iso8859-15", "cp850")
_MAC_MARKS = re.compile(rb"[\xd0-\xd5\x81\x8a\x8d-\x90\x9a\x9d-\x9f]")
"""Mac Roman's dashes and quotes, and its accents where Windows-1252 has nothing or a rare letter."""
_SUPERSETS = {
    **{"ascii": None, "utf-8": None, "iso8859-1": "cp1252", "iso8859-9": "cp1254", "tis-620": "cp874"},
    **{"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "shift_jis": "cp932", "euc_kr": "cp949"},
}
"""What mail and servers mean by a charset's name. They write ASCII or UTF-8 by default, so those say nothing."""

Neighbourhood = Callable[[], bytes]
"""Returns the `pooled` evidence of the files beside one. It is called only for a file that needs it."""


class NotTextError(InputError):
    """Bytes that do not decode."""

    def __init__(self, encoding: str) -> None:
        super().__init__(
            f"it is not {encoding} text; mend it or, if the whole file is in another encoding, give --encoding"
        )


def codec_named(name: str) -> str:
    with suppress(LookupError, ValueError):
        # Some of Python's codecs, such as idna, hex and unicode_escape, are not for files.
        if b"\xff".decode(name, "replace") and not re.search("escape|punycode", found := codecs.lookup(name).name):
            return found
    raise InputError(f"There is no text encoding called “{name}”. Try utf-8, utf-16 or cp1252.")


@lru_cache(maxsize=256)
def stated_codec(charset: str | None) -> str | None:
    """Return the codec for a header's charset, or None if it says nothing. Mail adds marks to Python's names."""
    try:
        name = codec_named(re.sub(r"^x-|-[ie]$", "", (charset or "ascii").lower()).replace("windows-874", "cp874"))
    except InputError:
        return None
    return _SUPERSETS.get(name, name)


def encoding_of(
    data: bytes,
    given: str | None = None,
    neighbours: Neighbourhood = bytes,
    *,
    markup: bool = False,
    among: tuple[str, ...] | None = None,
) -> str:
    """Return the name of the codec for `data`: the one given, else chardet's choice `among` these or all.

    A few accents fit many encodings. Such a file is judged with its `neighbours`, and if accents are rare in them too,
    it is taken for Western.

    Only `markup` may declare its own encoding. In a table's cell, a declaration is somebody's text.
    """
    if given:
        return codec_named(given)
    if not _is_wide(data):
        if is_utf8(data):
            return "ascii" if data.isascii() else "utf-8"
        declared = _DECLARATION.search(data) if markup else None
        data = _evidence(data)
        if declared and b"utf" not in declared[0].lower():
            data = declared[0] + b"\n" + data
        elif not data.isascii() and _is_latin(data) and _accents(data) < (_MANY if _is_sparse(data) else _FEW):
            own, pool = data, neighbours()
            data = b"\n".join([pool, own]) if own.translate(None, _ASCII + pool) else pool
            among = among or _candidates(own, data)
    return _detect(data[:_READ], among)


def _candidates(own: bytes, evidence: bytes) -> tuple[str, ...] | None:
    """Return the encodings that this much evidence can tell apart, or None for all."""
    western = ("cp1252", "mac-roman") if _MAC_MARKS.search(own) else ("cp1252",)
    return western if _is_sparse(evidence) else western + _LATIN if _accents(evidence) < _FEW else None


@lru_cache(maxsize=4)
def _detect(evidence: bytes, among: tuple[str, ...] | None) -> str:
    import chardet  # Every command loads this module, and few meet a legacy encoding.

    # EBCDIC and Mac Central European are out of use, and chardet takes English with curly quotes for them.
    found = chardet.detect(
        evidence,
        encoding_era=chardet.EncodingEra.ALL & ~chardet.EncodingEra.MAINFRAME,
        prefer_superset=True,
        include_encodings=among,
        exclude_encodings=["mac-latin2"],
        no_match_encoding=among[0] if among else None,
    )
    return codec_named(found["encoding"] or "ascii")


def pooled(files: Iterable[bytes]) -> bytes:
    """Return a little evidence from each of the first legacy files in Latin script."""
    legacy = (_evidence(data)[:400] for data in files if not (data.isascii() or _is_wide(data) or is_utf8(data)))
    return b"\n".join(islice((each for each in legacy if _is_latin(each)), _WITNESSES))


def _accents(evidence: bytes) -> int:
    """Count the bytes that are not ASCII in the distinct words. A lone sign, as in `5 €`, shows no language."""
    return len(b"".join(set(_WORD.findall(evidence[:_SCORED]))).translate(None, _ASCII))


@lru_cache(maxsize=4)
def _is_sparse(evidence: bytes) -> bool:
    """Tell text with a name or a sign here and there from a language that is written with accents."""
    words = _WORD.findall(evidence)
    return _accents(evidence) < 3 or _SHARE * sum(not word.isascii() for word in words) < len(words)


def _is_latin(evidence: bytes) -> bool:
    """Tell accents among ASCII letters from the words of another script."""
    start = evidence[:400]
    return 2 * len(_OTHER_SCRIPT.sub(b"", start).translate(None, _ASCII)) >= len(start.translate(None, _ASCII))


def _evidence(data: bytes) -> bytes:
    """Return the text round the bytes that are not ASCII, since chardet scores only the start of what it is given."""
    # The first line break keeps it from starting as a picture or a program does.
    lines = b"".join(b"\n" + line for line in data.splitlines() if not line.isascii())
    return _FAR_FROM_ACCENTS.sub(b" ", _DECLARATION.sub(b"", lines).translate(None, _CONTROLS)) if lines else data


def _is_wide(data: bytes) -> bool:
    """Tell whether the bytes are UTF-16, UTF-32 or no text at all, and so cannot be split into lines."""
    start = data[:4096]
    controls = len(start) - len(start.translate(None, _CONTROLS))
    return start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or 20 * controls > len(start)


def is_utf8(data: bytes) -> bool:
    """Tell whether the bytes are UTF-8, perhaps with stray bytes, which must not make the rest read as legacy text."""
    if data.isascii():
        return _ISO_2022 not in data
    with suppress(UnicodeError):
        return bool(data.decode())
    valid = data.decode(errors="ignore")
    strays = len(data) - len(valid.encode())
    if len(_NOT_ASCII.findall(valid)) >= 2 * strays:
        return True
    # Legacy text is valid by chance here and there, but hardly ever for a whole word.
    words = {word for word in data.split() if not word.isascii()}
    return 5 * sum(word.decode(errors="ignore").encode() == word for word in words) > len(words)


def decode(
    data: bytes,
    given: str | None,
    summary: ReadSummary,
    name: str = "",
    neighbours: Neighbourhood = bytes,
    *,
    markup: bool = False,
) -> str:
    """Return a whole file's text, without its byte order mark. Raises NotTextError.

    A last character that is cut off, and stray bytes in UTF-8, become U+FFFD and are counted.
    """
    encoding = encoding_of(data, given, neighbours, markup=markup)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if not (0 < len(data) - 4 < error.start or (encoding == "utf-8" and is_utf8(data))):
            raise NotTextError(encoding) from None
        text = decode_anyway(data, encoding, summary, name)
    text = text.removeprefix("\ufeff")
    note_encoding(summary, encoding, text)
    return text


def decode_anyway(data: bytes, encoding: str, summary: ReadSummary, name: str) -> str:
    text = data.decode(encoding, "replace")
    if "\ufffd" in text and (lost := len(text) - len(data.decode(encoding, "ignore"))):
        summary.tally(UNDECODABLE, name, lost)
    return text


class TextFile:
    """A file of any size, to be read line by line and more than once."""

    def __init__(
        self,
        path: Path,
        name: str,
        given: str | None,
        summary: ReadSummary,
        neighbours: Neighbourhood = bytes,
        *,
        markup: bool = False,
    ) -> None:
        self.path = path
        self.name = name
        sample = _sample(path)
        self.encoding = encoding_of(sample, given, neighbours, markup=markup)
        note_encoding(summary, self.encoding, sample.decode(self.encoding, "replace").removeprefix("\ufeff"))

    def lines(self, progress: Progress = silent, summary: ReadSummary | None = None) -> Iterator[str]:
        """Return the lines, each with its own line end, or refuse the file at the line that does not decode.

        Replaced NULs are counted in `summary`, so give it on one reading only.
        """
        return chain.from_iterable(self._blocks(progress, summary or ReadSummary()))

    def _blocks(self, progress: Progress, summary: ReadSummary) -> Iterator[list[str]]:
        size = max(self.path.stat().st_size, 1)
        try:
            with self.path.open("rb") as raw, TextIOWrapper(raw, self.encoding, newline="") as file:
                yield [storable(file.readline().removeprefix("\ufeff"), summary)]
                while lines := file.readlines(BLOCK // 4):
                    yield storable(lines, summary) if "\0" in "".join(lines) else lines
                    progress(raw.tell() / size, f"Reading {self.name}")
        except UnicodeError:
            raise InputError(f"{self.name}, line {self._bad_line()}: {NotTextError(self.encoding)}.") from None

    def _bad_line(self) -> int:
        number = 0
        with suppress(UnicodeError), self.path.open(encoding=self.encoding, errors="surrogateescape") as file:
            for number, line in enumerate(file, 1):
                if NOT_TEXT.search(line.replace("\0", "")):
                    return number
        return number + 1


def storable(value: Any, summary: ReadSummary) -> Any:
    """Return a string or JSON value with its NULs and lone surrogates replaced, and count them."""
    if isinstance(value, str):
        if value.isascii() and "\0" not in value:
            return value
        value, replaced = NOT_TEXT.subn("\ufffd", value)
        summary.replaced_characters += replaced
    elif isinstance(value, list):
        return [storable(item, summary) for item in value]
    elif isinstance(value, dict):
        return {storable(key, summary): storable(item, summary) for key, item in value.items()}
    return value


def whole_number(digits: str) -> int | str:
    """Return a JSON integer, as its digits if it takes more than the 64 bits that can be stored."""
    return number if len(digits) <= 20 and -(2**63) <= (number := int(digits)) < 2**64 else digits


def first_lines(path: Path, given: str | None) -> list[str]:
    """Return the lines at the start of a file, without their ends, to tell its format by."""
    with path.open("rb") as file:
        start = file.read(1 << 14) + file.readline(1 << 24) + file.readline(1 << 24)
    text = start.decode(encoding_of(start, given), "ignore").removeprefix("\ufeff")
    return re.split(r"\r*\n|\r", text.strip("\r\n"))


def _sample(path: Path) -> bytes:
    """Return a bounded part of a file that shows its encoding: its start, and its first blocks that are not ASCII."""
    blocks: list[bytes] = []
    with path.open("rb") as file:
        while len(blocks) < EVIDENCE_BLOCKS and (block := file.read(BLOCK) + file.readline(BLOCK)):
            if not blocks or not block.isascii() or (_ISO_2022[0] in block and _ISO_2022 in block):
                blocks.append(block)
    return b"".join(blocks)


def note_encoding(summary: ReadSummary, encoding: str, text: str) -> None:
    noted = summary.encodings.setdefault(encoding, Encoding())
    noted.files += 1
    if not noted.sample and not text.isascii() and (found := _NOT_ASCII.search(text)):
        around = text[max(0, found.start() - 20) : found.start() + 30]
        noted.sample = " ".join("".join(c if c.isprintable() else " " for c in around).split())
