"""The headers and the body of a mail message, decoded as a mail program shows them."""

import binascii
import re
from collections.abc import Iterator
from copy import copy
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import BytesParser
from typing import Any, NamedTuple

from dechaff.errors import InputError
from dechaff.formats.decoding import codec_named, decode_anyway, encoding_of, note_encoding, stated_codec, storable
from dechaff.formats.options import ReadOptions
from dechaff.formats.readers.files import page_text
from dechaff.formats.summary import ReadSummary

_ENCODED_WORDS = re.compile(r"=\?[^?\s]+\?[bBqQ]\?[^?]*\?=(?:\s*=\?[^?\s]+\?[bBqQ]\?[^?]*\?=)*")
_PADDED_BREAK = re.compile(rb"=[ \t]++(?=\r?\n)")
_BASE64 = re.compile(rb"(?:^[A-Za-z0-9+/][A-Za-z0-9+/=]*+[ \t\r]*+(?:\n|\Z)|(?<=\n)==?\s*+\Z)++", re.MULTILINE)


class Mail(NamedTuple):
    headers: str
    """With the blank line below them."""
    body: str


class Decoder:
    def __init__(self, name: str, options: ReadOptions, summary: ReadSummary, noted: set[str]) -> None:
        self._name = name
        self._options = options
        self._given = options.encoding and codec_named(options.encoding)
        self._summary = summary
        self._noted = noted
        """The encodings under which the summary already counts this file."""

    def decode(self, data: bytes) -> Mail:
        data = data.lstrip(b"\r\n")
        try:
            message = BytesParser().parsebytes(data)
            if not message.keys():
                return Mail("", storable(self._decode(data, None), self._summary))
            gap = "\r\n" if data.partition(b"\n")[0].endswith(b"\r") else "\n"
            return Mail(*(storable(part, self._summary) for part in self._message(message, gap)))
        except RecursionError:
            raise InputError(f"{self._name}: its parts nest too deeply to be read.") from None

    def _message(self, message: Message, gap: str) -> Mail:
        headers = "".join(f"{name}: {value}{gap}" for name, value in message.raw_items())
        if not headers.isascii():
            headers = self._decode(headers.encode("ascii", "surrogateescape"), None)
        return Mail(_ENCODED_WORDS.sub(self._words, headers) + gap, gap.join(self._bodies(message, gap)))

    def _words(self, encoded: re.Match[str]) -> str:
        try:
            parts = decode_header(" ".join(encoded[0].split()))
        except HeaderParseError:
            return encoded[0]
        return "".join(part if isinstance(part, str) else self._decode(part, charset) for part, charset in parts)

    def _bodies(self, part: Message, gap: str) -> Iterator[str]:
        kind = part.get_content_type()
        if part.is_multipart():
            inner: Any = part.get_payload()
            if kind == "multipart/alternative":
                plain = [each for each in inner if each.get_content_type() == "text/plain" and _payload(each).strip()]
                inner = plain[:1] or inner[-1:]
            for each in inner:
                yield from (
                    ["".join(self._message(each, gap))] if kind.startswith("message/") else self._bodies(each, gap)
                )
        elif part.get_content_disposition() == "attachment" or not kind.startswith(("text/", "multipart/")):
            self._summary.tally("Attachments, which are left out of a message's text", self._name)
        else:
            text = self._decode(_payload(part), part.get_content_charset(), markup=kind == "text/html")
            if str(part.get_param("delsp")).lower() == "yes" and str(part.get_param("format")).lower() == "flowed":
                text = _unwrapped(text)
            yield page_text(text, self._name, self._options) if kind == "text/html" else text

    def _decode(self, data: bytes, charset: str | None, *, markup: bool = False) -> str:
        encoding = self._given or stated_codec(charset) or encoding_of(data, markup=markup)
        text = decode_anyway(data, encoding, self._summary, self._name)
        if encoding not in self._noted and not text.isascii():
            self._noted.add(encoding)
            note_encoding(self._summary, encoding, text)
        return text


def _unwrapped(text: str) -> str:
    """Join the lines that a mail program broke with a space of its own, even in mid-word (RFC 3676)."""
    pieces: list[str] = []
    flowing = None
    for line in text.splitlines(keepends=True):
        depth, bare = len(line) - len(line.lstrip(">")), line.rstrip("\r\n")
        if bare[depth:].strip() == "--":
            flowing = None
        if depth == flowing:
            pieces[-1] = pieces[-1].rstrip("\r\n")[:-1]
        pieces.append(line[depth:].removeprefix(" ") if depth == flowing else line)
        flowing = depth if bare.endswith(" ") and bare[depth:].strip() not in ("", "--") else None
    return "".join(pieces)


def _payload(part: Message) -> bytes:
    """Undo the transfer encoding. The standard library knows only its bare name, and trips over padding."""
    stated = str(part.get("Content-Transfer-Encoding", "")).lower()
    is_base64, is_quoted = "base64" in stated, "quoted-printable" in stated
    if is_base64 or is_quoted:
        part = copy(part)
        del part["Content-Transfer-Encoding"]
    data: Any = part.get_payload(decode=True) or b""
    if is_quoted:
        return binascii.a2b_qp(_PADDED_BREAK.sub(b"=", data))
    return _BASE64.sub(_from_base64, data.strip()) if is_base64 else data


def _from_base64(lines: re.Match[bytes]) -> bytes:
    """Decode a run of lines. Further down, a lone word belongs to a footer that a mailing list added as plain text."""
    letters = b"".join(lines[0].split())
    if lines.start() and len(letters) < 40 and not letters.endswith(b"="):
        return lines[0]
    # A last letter that stands alone was cut off, and holds no whole byte.
    return b"".join(binascii.a2b_base64(run[: len(run) - (len(run) % 4 == 1)] + b"==") for run in letters.split(b"="))
