"""A mailbox: messages one after another, each below a “From ” line."""

import codecs
import re
from collections.abc import Iterator
from itertools import chain, pairwise

from dechaff.errors import InputError
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.readers.mail import as_rows, decoded
from dechaff.formats.registry import MAILBOX_LINE, mail_texts
from dechaff.formats.sources.source import Source
from dechaff.formats.summary import ReadSummary
from dechaff.util.progress import Progress

_ESCAPED_FROM = re.compile(rb">+From ")
_SENDER_LINE = re.compile(rb"From (?:\S*\s*$|\S+@|.*\d:\d\d)")
_HEADER = re.compile(rb"[A-Za-z][\w-]*:|>From ")


def read(source: Source, options: ReadOptions, summary: ReadSummary, progress: Progress) -> Iterator[Document]:
    messages = ((f"{source.name}:{number}", data) for number, data in enumerate(_messages(source, progress), 1))
    if (first := next(messages, None)) is None:
        summary.skip(source.name, "it has no messages")
        return
    mails, summary.has_mail = decoded(chain([first], messages), options, summary), True
    if mail_texts(options):
        yield from as_rows(source.name, mails, options, summary)
    else:
        for number, mail in enumerate(mails, 1):
            yield Document(f"{source.name}:{number}", "".join(mail), id_given=False)


def _messages(source: Source, progress: Progress) -> Iterator[bytes]:
    """Split a mailbox. The standard library splits at any line that starts with "From ", even in a sentence."""
    lines: list[bytes] | None = None
    with source.path.open("rb") as file:
        # A mailbox from an old Mac has no line feeds, and so comes whole as the first line.
        first = file.readline().removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
        for line, following in pairwise(chain(first, file, [b""])):
            if line.startswith(b"From ") and (lines is None or _starts_message(line, following)):
                if lines:
                    yield _joined(lines)
                    progress(file.tell() / source.size, f"Reading {source.name}")
                lines = []
            elif lines is not None:
                lines.append(line[1:] if line.startswith(b">") and _ESCAPED_FROM.match(line) else line)
            elif line.strip():
                raise InputError(
                    f"{source.name} does not start with a mailbox's “From ” line. If it is one message, name it .eml."
                )
    if lines:
        yield _joined(lines)


def _starts_message(line: bytes, following: bytes) -> bool:
    """Programs write the date in many ways, or leave it out. The header below such a line tells it from a sentence."""
    return bool(MAILBOX_LINE.match(line) or (_SENDER_LINE.match(line) and _HEADER.match(following)))


def _joined(lines: list[bytes]) -> bytes:
    """The blank line before the next message belongs to the mailbox."""
    return b"".join(lines if lines[-1].strip() else lines[:-1])
