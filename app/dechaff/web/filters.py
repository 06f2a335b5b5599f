"""How templates write numbers, times, jobs and long passages."""

import json
import re
import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

from flask import Blueprint
from markupsafe import Markup, escape

from dechaff.services.shapes import DocumentView, Piece
from dechaff.util.plural import counted

bp = Blueprint("filters", __name__)
bp.add_app_template_filter(counted)

JOB_TITLES = {
    "ask": "Choosing documents to label",
    "explore": "Building the map",
    "import": "Importing",
    "predict": "Labelling a file",
    "resize": "Finding the passages again",
    "revert": "Taking an import back",
    "study": "Running a study",
    "suspects": "Finding suspects",
    "train": "Retraining",
}
bp.add_app_template_filter(JOB_TITLES.__getitem__, "job_title")

READING_FIELDS = {
    **{f"{role}_column": f"{role.capitalize()} column" for role in ("label", "id", "fold")},
    "text_column": "Texts",
    "verdict_column": "Accept or reject column",
    "label_level": "Label folders",
    "label_separator": "Label separator",
    "no_label": "Means no label",
    "test_file": "Test file",
    "encoding": "Encoding",
    "delimiter": "Delimiter",
}
bp.add_app_template_filter(READING_FIELDS.__getitem__, "field_name")
_OTHER_FIELDS = {"sample": "Random sample", "exact": "Exact CSV", "as_imported": "As imported", "cuts": "Add each cut"}
_QUOTATION_OR_OPTION = re.compile(r"""“[^”]*”|(?<![\w-])--([a-z][a-z-]*)(?: (none\b|file\b|""|\d+))?""")


@bp.app_template_filter()
def in_page_words(message: str) -> str:
    """A message names its cure as a command's option. Name the page's field instead, and leave quotations alone."""

    def field(match: re.Match[str]) -> str:
        if not (name := (READING_FIELDS | _OTHER_FIELDS).get((match[1] or "").replace("-", "_"))):
            return match[0]
        value = "none" if match[2] == '""' else match[2]
        return f"“{name}” set to {value.capitalize()}" if value else f"“{name}”"

    return _QUOTATION_OR_OPTION.sub(field, message)


@bp.app_template_filter()
def cell(value: object) -> str:
    """Write a column's value: text as it is, and anything else as JSON."""
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


@bp.app_template_filter()
def number(value: int) -> str:
    return f"{value:,}"


@bp.app_template_filter()
def percent(part: float, whole: float = 1) -> str:
    """A share to one decimal, never rounded to nothing or to everything."""
    share = part / whole if whole else 0
    if 0 < share < 0.0005:
        return "<0.1%"
    if 0.9995 <= share < 1:
        return ">99.9%"
    return f"{share:.0%}" if share in (0, 1) else f"{share:.1%}"


@bp.app_template_filter()
def moment(timestamp: float) -> str:
    return datetime.fromtimestamp(timestamp, UTC).strftime("%Y-%m-%d %H:%M:%SZ")


@bp.app_template_filter()
def ago(timestamp: float) -> str:
    """Time since, which is true in every reader's time zone."""
    seconds = int(time.time() - timestamp)
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return f"{counted(seconds // length, unit)} ago"
    return "just now"


@bp.app_template_filter()
def two_ends(pieces: list[Piece], characters: int = 70) -> list[Piece]:
    """Shorten a long passage to its ends: in an excerpt, what matters is how it meets the text around it."""
    text = "".join(piece.text for piece in pieces)
    if len(text) <= 3 * characters and not any(piece.omitted for piece in pieces):
        return pieces
    reach = min(characters, len(text) // 3)
    # Break between words, in a script that has spaces.
    head = max(text.rfind(" ", reach // 2, reach), 0) or reach
    tail = text.find(" ", -reach, -reach // 2) + 1 or len(text) - reach
    return [*_between(pieces, 0, head), Piece(" […] "), *_between(pieces, tail, len(text))]


def _between(pieces: list[Piece], start: int, stop: int) -> Iterator[Piece]:
    at = 0
    for piece in pieces:
        if text := piece.text[max(start - at, 0) : max(stop - at, 0)]:
            yield replace(piece, text=text)
        at += len(piece.text)


@bp.app_template_filter()
def numbered(document: DocumentView) -> Iterator[Piece]:
    """Give each token of the pieces an element with its number, so that a script need not count characters."""
    token, origin = 0, 0
    for piece in document.pieces:
        parts, done = [], 0
        while token < len(document.spans) and document.spans[token][0] < origin + len(piece.text):
            start, end = (max(edge - origin, done) for edge in document.spans[token])
            before, word = escape(piece.text[done:start]), escape(piece.text[start:end])
            parts.append(f'{before}<span id="t{document.first_token + token}">{word}</span>')
            token, done = token + 1, end
        yield replace(piece, text=Markup("".join(parts)) + piece.text[done:])
        origin += len(piece.text)
