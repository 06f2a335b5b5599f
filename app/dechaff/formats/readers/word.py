"""Word files. A document is the page headers, the body, the notes and the page footers, with changes accepted."""

import zipfile
from collections.abc import Iterator
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.exceptions import OpcError
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from docx.package import Package

from dechaff.formats import limits
from dechaff.formats.document import Document
from dechaff.formats.options import ReadOptions
from dechaff.formats.sources.source import Source
from dechaff.formats.summary import ReadSummary
from dechaff.util.files import ZIP_DAMAGE
from dechaff.util.progress import Progress

_OLD_CONTAINER = b"\xd0\xcf\x11\xe0"
"""How a .doc starts, and an encrypted .docx too."""
_PARAGRAPH, _RUN = qn("w:p"), qn("w:r")
_UNSEEN = (qn("w:del"), qn("w:moveFrom"), "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback")
"""Text that a tracked change took away, and the second copy of each text box."""
_BELOW = (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES, RELATIONSHIP_TYPE.FOOTER)


def read(source: Source, options: ReadOptions, summary: ReadSummary, progress: Progress) -> Iterator[Document]:
    try:
        reason = _refusal(source)
        text = "" if reason else _text(source.location)
    except (*ZIP_DAMAGE, OpcError, SyntaxError, AttributeError, TypeError):
        reason = "it is damaged, cut off or no ordinary Word file; open it and save it again as .docx"
    if reason or not text:
        summary.skip(source.name, reason or "it has no text; if it holds scanned pages, run OCR on them first")
    else:
        yield Document(source.name, text, source.label, id_is_path=True)


def _refusal(source: Source) -> str | None:
    with source.path.open("rb") as file:
        if file.read(4) == _OLD_CONTAINER:
            return "it needs a password, or is an old .doc; save it as .docx without a password"
        with zipfile.ZipFile(file) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > source.size + limits.WORD_GROWTH:
                return f"a Word file may grow by {limits.WORD_GROWTH // 2**20} MiB when it is unpacked; split it"
    return None


def _text(location: str) -> str:
    body = Package.open(location).main_document_part

    def related(*kinds: str) -> list[str]:
        """Sections often have the same header each."""
        parts = (each.target_part for kind in kinds for each in body.rels.values() if each.reltype == kind)
        return list(dict.fromkeys(map(_text_of, parts)))

    return "\n\n".join(filter(None, [*related(RELATIONSHIP_TYPE.HEADER), _text_of(body), *related(*_BELOW)]))


def _text_of(part: Any) -> str:
    """Go by runs, since the library's paragraphs leave out insertions, fields, form controls and text boxes."""
    root = part.element if hasattr(part, "element") else parse_xml(part.blob)
    for unseen in list(root.iter(*_UNSEEN)):
        unseen.clear()
    paragraphs: dict[Any, list[str]] = {}
    for run in root.iter(_RUN):
        paragraphs.setdefault(next(run.iterancestors(_PARAGRAPH), None), []).append(run.text)
    return "\n\n".join(filter(str.strip, map("".join, paragraphs.values())))
