"""Bytes to text, and text to what can be stored."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import chardet

from dechaff.errors import InputError
from dechaff.formats.summary import Encoding, ReadSummary

# With cp1250 on this list, short Western text is misread.
SHORTLIST = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1251", "koi8-r"),
    *("gb18030", "big5hkscs", "cp932", "euc_jis_2004", "iso2022_jp_2", "cp949"),
)
BLOCK = 1 << 20
EVIDENCE_BLOCKS = 4
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_NOT_ASCII = re.compile("[^\0-\x7f]")


def encoding_of(data: bytes, given: str | None) -> str:
    """Return the name of the codec for `data`: the one given, else chardet's."""
    name = (
        given
        or chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True, include_encodings=SHORTLIST)["encoding"]
        or "ascii"
    )
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise InputError(f"There is no text encoding called “{name}”. Try utf-8, utf-16 or cp1252.") from None
    return codecs.lookup(name).name


def decode(data: bytes, given: str | None, summary: ReadSummary) -> str:
    """Return a whole file's text, without its byte order mark. Raises UnicodeError."""
    encoding = encoding_of(data, given)
    text = data.decode(encoding).removeprefix("\ufeff")
    _note(summary, encoding, text)
    return text


def decoded_blocks(path: Path, name: str, given: str | None, summary: ReadSummary) -> Iterator[str]:
    """Yield a large file's text in blocks, line ends untouched, or refuse it with the line that does not decode."""
    evidence = _evidence(path)
    encoding = encoding_of(evidence, given)
    _note(summary, encoding, evidence.decode(encoding, "replace").removeprefix("\ufeff"))
    try:
        with path.open(encoding=encoding, newline="") as file:
            yield file.read(BLOCK).removeprefix("\ufeff")
            yield from iter(lambda: file.read(BLOCK), "")
    except UnicodeError:
        with path.open(encoding=encoding, errors="replace") as file:
            line = next((number for number, text in enumerate(file, 1) if "\ufffd" in text), 1)
        raise InputError(f"{name}, line {line}: {not_decodable(encoding)}.") from None


def not_decodable(encoding: str) -> str:
    return f"it is not {encoding} text; if it is text, name its encoding with --encoding"


def storable(value: Any, summary: ReadSummary) -> Any:
    """Return a string or JSON value with its NULs and lone surrogates replaced, and count them."""
    if isinstance(value, str):
        if value.isascii() and "\0" not in value:
            return value
        value, replaced = _NOT_TEXT.subn("\ufffd", value)
        summary.replaced_characters += replaced
    elif isinstance(value, list):
        return [storable(item, summary) for item in value]
    elif isinstance(value, dict):
        return {storable(key, summary): storable(item, summary) for key, item in value.items()}
    return value


def _evidence(path: Path) -> bytes:
    """Return a bounded part of a file that shows its encoding: its start, and its first blocks that are not ASCII."""
    blocks: list[bytes] = []
    with path.open("rb") as file:
        while len(blocks) < EVIDENCE_BLOCKS and (block := file.read(BLOCK) + file.readline(BLOCK)):
            if not blocks or not block.isascii():
                blocks.append(block)
    return b"".join(blocks)


def _note(summary: ReadSummary, encoding: str, text: str) -> None:
    # chardet calls plain ASCII cp1252, which would only puzzle the reader of the summary.
    name = "ascii" if encoding == "cp1252" and text.isascii() else encoding
    noted = summary.encodings.setdefault(name, Encoding())
    noted.files += 1
    if not noted.sample and not text.isascii() and (found := _NOT_ASCII.search(text)):
        around = text[max(0, found.start() - 20) : found.start() + 30]
        noted.sample = " ".join("".join(c if c.isprintable() else " " for c in around).split())
