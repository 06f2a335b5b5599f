"""Mail. A document is a message's headers and body as one text or, if texts are named, a record of them."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from dechaff.formats.decoding import note_encoding
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.readers import files
from dechaff.formats.readers.mime import Decoder, Mail
from dechaff.formats.registry import MAIL_COLUMNS, MAIL_HEADERS, mail_texts
from dechaff.formats.sources.source import Source
from dechaff.formats.summary import ReadSummary, Table
from dechaff.formats.tables.columns import ROLES, Record
from dechaff.formats.tables.records import to_documents
from dechaff.formats.tables.roles import choose_columns
from dechaff.formats.tables.schema import choose_scheme
from dechaff.formats.template import FIELDS
from dechaff.util.progress import Progress

_CODED = re.compile(
    rb'content-transfer-encoding:\s*"?(?:base64|quoted)|content-type:\s*(?:multipart/|message/|text/html)|=\?[\w-]+\?[bq]\?'
)
_HEADER = re.compile(r"^([!-9;-~]+):(.*(?:\n[ \t].*)*)", re.MULTILINE)
_RESERVED = frozenset({*ROLES, FIELDS, "body"})
"""A header of such a name would pass for something else."""
_LOOSE = "Mail"
"""The one table of all the messages that are a file each."""


def read(source: Source, options: ReadOptions, summary: ReadSummary, progress: Progress) -> Iterator[Document]:
    with open(source.location, "rb", buffering=0) as file:  # noqa: PTH123 (a Path for each file is slow)
        data = file.read()
    message = data.removeprefix(codecs.BOM_UTF8).lstrip(b"\r\n")
    mails, summary.has_mail = decoded([(source.name, message)], options, summary), True
    if is_row := bool(mail_texts(options)):
        documents = _as_row(mails, options, summary)
    elif source.suffix != ".eml" and _is_plain(message):
        documents = files.read_bytes(data, source, options, summary)
    else:
        documents = (Document(source.name, "".join(mail), source.label, id_given=False) for mail in mails)
    for document in documents:
        if is_row and summary.tables[-1].label is None:
            document.label = source.label
        if not document.id_given:
            document.id, document.id_given, document.id_is_path = source.name, True, True
        yield document


def _is_plain(message: bytes) -> bool:
    """Tell whether there is nothing to decode. Such a file may as well be a post or a letter, and stays as it is."""
    headers = found[0].lower() if (found := MAIL_HEADERS.match(message)) else b""
    return not (
        headers.startswith(b"from ") or _CODED.search(headers) or (b"charset" in headers and not message.isascii())
    )


def decoded(messages: Iterable[tuple[str, bytes]], options: ReadOptions, summary: ReadSummary) -> Iterator[Mail]:
    """Decode the messages of one file, each given with its name."""
    noted: set[str] = set()
    for name, data in messages:
        yield Decoder(name, options, summary, noted).decode(data)
    if not noted:
        note_encoding(summary, "ascii", "")


def as_rows(file: str, mails: Iterator[Mail], options: ReadOptions, summary: ReadSummary) -> Iterator[Document]:
    """Read messages as a table."""
    records = map(_record, mails)
    if first := next(records, None):
        yield from to_documents(_table(file, first, options), enumerate(chain([first], records), 1), summary)


def _as_row(mails: Iterator[Mail], options: ReadOptions, summary: ReadSummary) -> Iterator[Document]:
    """Read a file's one message as a further row of the files before it."""
    if not summary.tables or (table := summary.tables[-1]).file != _LOOSE:
        yield from as_rows(_LOOSE, mails, options, summary)
        return
    yield from to_documents(replace(table, notes=[]), enumerate(map(_record, mails), table.rows + 1), summary)
    longer = summary.tables.pop()
    table.rows, table.empty_texts = longer.rows, longer.empty_texts


def _record(mail: Mail) -> Record:
    """Each header is a column in lower case. One that recurs, as Received does, has a line for each time."""
    headers: dict[str, str] = {}
    for written, value in _HEADER.findall(mail.headers):
        name, value = written.lower(), " ".join(map(str.strip, value.split("\n"))).strip()
        name = f"header-{name}" if name in _RESERVED else name
        headers[name] = f"{headers[name]}\n{value}" if name in headers else value
    return {"subject": "", "body": mail.body} | headers


def _table(file: str, first: Record, options: ReadOptions) -> Table:
    """The sample has only names, so that no header is taken for the label. One that is asked for may come later."""
    options = replace(options, text_column=mail_texts(options))
    earlier = [each for each in options.remembered if set(MAIL_COLUMNS) <= set(each.get("columns", ()))]
    asked = [getattr(options, f"{role}_column") for role in ROLES[1:]]
    asked += [each.get(f"{role}_column") for each in earlier for role in ROLES[1:]]
    sample = [dict.fromkeys(name.lower() for name in (*MAIL_COLUMNS, *first, *options.texts, *asked) if name)]
    table = choose_columns(file, sample, options)
    choose_scheme(table, sample, options)
    table.unit = "message"
    return table
