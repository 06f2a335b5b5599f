"""Finds what may tell where a document came from: its columns, the folder in its id, and its mail headers."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from dechaff.formats.tables.labels import without_point
from dechaff.learn.dataset import Source
from dechaff.services.corpus.snapshot import Snapshot

LONGEST_VALUE = 200
LONGEST_HEADERS = 20_000
MOSTLY = 0.9
"""A column holds URLs, or dates, if this share of its values are such."""

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_SITE = re.compile(r"(?:[a-z]+://(?:[^/@\s]*@)?(?:www\.)?|www\.)([^/:?#\s]+)", re.IGNORECASE)
_DATES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)(?:[-/.]\d|$)",
        r"(?P<month>\d\d?)[-/.]\d\d?[-/.](?P<year>\d{4}|\d\d)\b",
        r"\d\d?[-/.](?P<month>\d\d?)[-/.](?P<year>\d{4}|\d\d)\b",
        rf"(?:[a-z]+,? +)?\d\d?[- ](?P<month>{'|'.join(_MONTHS)})[a-z]*[-, ]+(?P<year>\d{{4}}|\d\d)\b",
        rf"(?:[a-z]+,? +)?(?P<month>{'|'.join(_MONTHS)})[a-z]*\b.{{0,24}}? (?P<year>\d{{4}})\b",
    )
]
_HEADERS = re.compile(r"(?:From .*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*+){2,}+")
_FIELDS = {
    column: re.compile(rf"^(?:{names}):(.*(?:\n[ \t].*)*)", re.IGNORECASE | re.MULTILINE)
    for column, names in {"sender": "From", "list": "List-Id|(?:X-)?Mailing-List|Newsgroups", "date": "Date"}.items()
}
_ADDRESS = re.compile(r"(?<=<)[^<>\s]+(?=>)|(?<![\w.+-])[\w.+-]++@[\w.-]+")
_FOLDER = re.compile(r"(.*)(?::\d+|/[^/]*)$")
"""A file of many documents, such as a mailbox, counts as their folder."""


def sources_of(snapshot: Snapshot) -> list[Source]:
    """An imported column hides a folder, sender, list or date of the same name."""
    columns: defaultdict[str, dict[int, str]] = defaultdict(dict)
    found: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for at, row in enumerate(snapshot.rows("name", "fold", "other_columns", "text")):
        for column, value in row.other_columns.items():
            columns[column][at] = _text(value)
        known = [*snapshot.imported_labels.of(at), row.fold or ""]
        for column, value in (*_in_id(row.name, known), *_in_headers(row.text)):
            found[column][at] = _text(value)
    size = snapshot.corpus.size
    return [
        _source(column, "value" if column in columns or column in ("id", "date") else column, values, size)
        for column, values in (found | columns).items()
    ]


def _text(value: Any) -> str:
    return "" if value in (None, [], {}) else without_point(str(value).strip())[:LONGEST_VALUE]


def _in_id(name: str, known: Sequence[str]) -> Iterator[tuple[str, str]]:
    """A folder that is named for the document's label or fold says nothing new, and is left out of the path."""
    if _SITE.match(name):
        yield "id", name
    elif folder := _FOLDER.match(name):
        said = {word.casefold() for word in known}
        if path := "/".join(part for part in folder[1].split("/") if part.casefold() not in said):
            yield "folder", path


def _in_headers(text: str) -> Iterator[tuple[str, str]]:
    if headers := _HEADERS.match(text[:LONGEST_HEADERS]):
        for column, pattern in _FIELDS.items():
            if field := pattern.search(headers[0]):
                address = _ADDRESS.search(field[1])
                yield column, address[0] if address else field[1]


def _source(column: str, kind: str, by_document: Mapping[int, str], size: int) -> Source:
    """Group URLs by site and dates by month, if that leaves several groups. Letter case parts no group."""
    group_of = {value: value for value in by_document.values() if value}
    for name, read in (("site", _sites), ("month", _months)) if kind == "value" else ():
        coarse = read(list(group_of))
        if len(coarse) >= MOSTLY * len(group_of) and len(set(coarse.values())) > 1:
            kind, group_of = name, coarse
            break
    groups: dict[str, tuple[int, str]] = {}
    code_of = {value: groups.setdefault(group.casefold(), (len(groups), group))[0] for value, group in group_of.items()}
    codes = np.full(size, -1, np.int32)
    codes[list(by_document)] = [code_of.get(value, -1) for value in by_document.values()]
    return Source(column, kind, [group for _, group in groups.values()], codes)


def _sites(values: Sequence[str]) -> dict[str, str]:
    return {value: site[1].lower() for value in values if (site := _SITE.match(value))}


def _months(values: Sequence[str]) -> dict[str, str]:
    """Read each value in the way that fits most of them, which tells 3/4/2020 in a column with 25/4/2020."""
    readings = [
        {value: month for value in values if (month := _month(pattern.match(value)))} for pattern in reversed(_DATES)
    ]
    return {value: month for reading in sorted(readings, key=len) for value, month in reading.items()}


def _month(date: re.Match[str] | None) -> str | None:
    if not date:
        return None
    month = int(date["month"]) if date["month"].isdecimal() else _MONTHS.index(date["month"].casefold()) + 1
    return f"{date['year']}-{month:02}" if 1 <= month <= 12 else None
