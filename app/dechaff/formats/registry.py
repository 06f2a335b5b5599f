"""The formats that dechaff reads, and the extensions and first lines that show them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from dechaff.formats.options import ReadOptions, text_names
from dechaff.formats.sources.layout import PAGE_SUFFIXES


@dataclass(frozen=True, slots=True)
class Format:
    module: str
    """Holds the reader, as `read`. It is loaded, with its libraries, when such a file is first met."""
    many_records: bool


FILE = Format("files", many_records=False)
JSONL = Format("jsonl", many_records=True)
DELIMITED = Format("delimited", many_records=True)
JSON = Format("json", many_records=True)
MAILBOX = Format("mbox", many_records=True)
MESSAGE = Format("mail", many_records=False)
LINES = Format("lines", many_records=True)
WARC = Format("warc", many_records=True)
WORKBOOK = Format("workbooks", many_records=True)
PARQUET = Format("parquet", many_records=True)
PDF = Format("pdf", many_records=False)
WORD = Format("word", many_records=False)

TEXT_SUFFIXES = frozenset({".txt", ".text", ".md", ".rst"})
WHOLE_FILE = "file"
"""The delimiter that makes each plain text file one document."""
JSONL_SUFFIXES = (".jsonl", ".ndjson", ".jsonlines")
BY_SUFFIX: dict[str, Format | None] = {
    **dict.fromkeys(PAGE_SUFFIXES | {".md", ".rst"}, FILE),
    **dict.fromkeys(JSONL_SUFFIXES, JSONL),
    ".json": JSON,
    **dict.fromkeys((".csv", ".tsv", ".tab", ".psv"), DELIMITED),
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), WORKBOOK),
    **dict.fromkeys((".parquet", ".pq"), PARQUET),
    **dict.fromkeys((".xml", ".sgm", ".sgml"), Format("markup", many_records=True)),
    **dict.fromkeys((".mbox", ".mbx"), MAILBOX),
    **dict.fromkeys((".warc", ".wet"), WARC),
    ".eml": MESSAGE,
    ".pdf": PDF,
    ".docx": WORD,
    # Read as plain text, these would be one document of markup or of noise.
    **dict.fromkeys((".dtd", ".xsd", ".7z", ".rar", ".msg", ".msf", ".pst", ".doc", ".odt", ".rtf")),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".ico", ".css", ".js")),
}

MAILBOX_LINE = re.compile(rb"From .{0,200} \w{3} +\w{3} +\d+ +\d+:\d\d.{0,20}\d{4}.{0,40}$|From (?:-|\S+@\S+)\s*$")
"""The usual line before each message: a sender and a date."""
MAIL_HEADERS = re.compile(rb"(?:>?From [^\n]*+\n| \S++\r?\n)*+(?:[!-9;-~]++:[^\n]*+\n(?:[ \t][^\n]*+\n)*+)++")
"""Above the first may stand a mailbox's line, or the tail of a header that a corpus's maker took off."""
MAIL_COLUMNS = ("subject", "body", "from", "to", "cc", "date")
_OF_MAIL = re.compile(rb"^(?:from|to|subject|message-id|received|mime-version):", re.MULTILINE)
FASTTEXT_LABEL = "__label__"
FEW_FILES = 50
MIN_RECORDS = 10
_MARKED_PARAGRAPH = re.compile(r"(?:[^\t]{1,30}:|\(?\w{1,4}(?:\.\d+)*[.)]|[-*•])\t[^\t]*$")
"""A speaker, a number or a bullet, then a tab."""
_OBJECT_LINE = re.compile(r'\{\s*".*\}\s*')


def is_message(start: bytes) -> bool:
    """Tell whether a file opens with headers, two of them those of mail."""
    return (headers := MAIL_HEADERS.match(start)) is not None and len(set(_OF_MAIL.findall(headers[0].lower()))) > 1


def mail_texts(options: ReadOptions) -> tuple[str, ...]:
    """Return the texts by which mail is read as records: the subject or body, and any header. With none, it is whole.

    Unless they are asked for, they are those of a corpus's earlier imports, or of the rules or model being applied.
    """
    earlier = (*(choices.get("text_column") for choices in reversed(options.remembered)), *options.usual_text_columns)
    for texts in [options.texts] if options.texts else map(text_names, earlier):
        names = {name.lower() for name in texts}
        if names & {"subject", "body"} and (options.texts or names <= set(MAIL_COLUMNS)):
            return texts
    return ()


def table_kind(lines: list[str], texts: Sequence[str] = ()) -> Format | None:
    """Go by JSON objects, a header that names the text column, or equally many tabs that are no indentation or list."""
    if are_objects(lines):
        return JSONL
    if len(lines) < 2:
        return None
    names = [cell.strip('" ').casefold() for cell in re.split(r"[,;|\t]", lines[0][:1000])]
    headed = len(names) > 1 and next(iter(texts), "text").casefold() in names and lines[0].rstrip()[-1] not in ".!?"
    even = len(lines) > 2 and len({line.count("\t") for line in lines}) == 1
    even = even and not all(map(_MARKED_PARAGRAPH.match, lines))
    return DELIMITED if headed or (even and 2 * sum("\t" in line.strip() for line in lines) > len(lines)) else None


def are_objects(lines: list[str]) -> bool:
    return len(lines) > 1 and bool(_OBJECT_LINE.fullmatch(lines[0].strip())) and lines[1].lstrip().startswith("{")
