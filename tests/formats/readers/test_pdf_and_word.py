"""PDFs and Word files."""

import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from dechaff.formats import limits
from importing import pairs, read, read_file, write
from pdfs import pdf

LOCK = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%s)/U(%s)>>/ID[(a)(a)]" % (b"o" * 32, b"u" * 32)


def saved(document):
    document.save(out := io.BytesIO())
    return out.getvalue()


def word(*paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    return saved(document)


@pytest.mark.parametrize("name", ["a.pdf", "A.PDF", "2101.00001v1"])
def test_a_pdf_has_its_lines_as_printed(tmp_path, name):
    content = pdf(["Digest", "A café is well-", "known.", "Page 1"], [], ["Digest", "More.", "Page 3"])
    [document], summary = read_file(tmp_path, name, content)
    assert document.text == "Digest\nA café is well-\nknown.\nPage 1\n\nDigest\nMore.\nPage 3"
    assert summary.lines() == [f"Pages of PDFs that have no text, being blank or scanned: 1, the first in {name}."]


def test_a_word_file_has_all_that_it_shows_and_that_once(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text, document.sections[0].footer.paragraphs[0].text = "Head", "Foot"
    document.add_table(1, 1).cell(0, 0).text = "A\tcell\nof two lines"
    box = "<w:txbxContent><w:p><w:r><w:t>Box</w:t></w:r></w:p></w:txbxContent>"
    document.element.body.append(
        parse_xml(
            f'<w:p {nsdecls("w")} xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">'
            "<w:ins><w:r><w:t>New </w:t></w:r></w:ins><w:del><w:r><w:tab/><w:delText>Old</w:delText></w:r></w:del>"
            f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
            "</mc:AlternateContent></w:r><w:hyperlink><w:r><w:t>link</w:t></w:r></w:hyperlink></w:p>"
        )
    )
    notes = f"<w:footnotes {nsdecls('w')}><w:footnote><w:p><w:r><w:t>Note</w:t></w:r></w:p></w:footnote></w:footnotes>"
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes.encode())
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    [read_back], _ = read_file(tmp_path, "a.docx", saved(document))
    assert read_back.text.split("\n\n") == ["Head", "A\tcell\nof two lines", "New link", "Box", "Note", "Foot"]


def zipped(name, content):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return out.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.pdf", pdf([]), "OCR"),
        ("a.pdf", pdf(["\1\2\3\4\5"]), "OCR"),
        ("a.pdf", pdf(["Secret"], trailer=LOCK), "password"),
        ("a.pdf", pdf(["One"], ["Two"])[:-60], "cut off"),
        ("a.pdf", "<html>Please sign in %%EOF", "no PDF"),
        ("a.pdf", pdf(["a" * 60] * 20), "characters"),
        ("a.docx", word(), "no text"),
        ("a.docx", word("One")[:-60], "cut off"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "password"),
        ("a.docx", zipped("a.txt", "One"), "no ordinary Word file"),
        ("a.docx", zipped("word/document.xml", bytes(3_000_000)), "may grow by"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(tmp_path, monkeypatch, name, content, reason):
    monkeypatch.setattr(limits, "WORD_GROWTH", 2_000_000)
    monkeypatch.setattr(limits, "DOCUMENT_CHARACTERS", 1000)
    documents, summary = read(write(tmp_path, {name: content, "b.pdf": pdf(["Fine"])}))
    assert [document.text for document in documents] == ["Fine"]
    assert [(skip.file, reason in skip.reason) for skip in summary.skipped] == [(name, True)]


@pytest.mark.parametrize(("limit", "value"), [("PDF_SECONDS", 0.01), ("PDF_MEMORY", 1)])
def test_a_pdf_that_takes_too_much_is_stopped_and_the_next_is_read(tmp_path, monkeypatch, limit, value):
    with monkeypatch.context() as patch:
        patch.setattr(limits, limit, value)
        documents, summary = read_file(tmp_path, "a.pdf", pdf(["a"] * 500_000))
    assert (documents, summary.skipped[0].reason[:16]) == ([], "one PDF may take")
    assert read_file(tmp_path, "b.pdf", pdf(["Fine"]))[0][0].text == "Fine"


def test_threads_get_their_own_pdfs(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda n: read_file(tmp_path, f"{n}.pdf", pdf([f"No {n}"]))[0][0].text, range(20))
        assert list(found) == [f"No {n}" for n in range(20)]


def test_files_in_class_folders_are_documents(tmp_path):
    write(tmp_path, {"a/1.pdf": pdf(["One"]), "b/2.docx": word("Two"), "b/3.txt": "Three", "4.pdf": pdf(["Four"])})
    assert pairs(read(tmp_path)[0]) == [("Four", None), ("One", "a"), ("Two", "b"), ("Three", "b")]


@pytest.mark.parametrize("data", [{"rows.jsonl": '{"text": "One"}'}, {"a/1.txt": "One"}])
def test_a_paper_beside_the_data_is_no_document(tmp_path, data):
    documents, summary = read(write(tmp_path, data | {"paper.pdf": pdf(["About this corpus"])}))
    assert ([d.text for d in documents], [skip.file for skip in summary.skipped]) == (["One"], ["paper.pdf"])


def test_a_pdf_that_lost_bytes_in_its_middle_is_warned_of(tmp_path):
    content = pdf(["First."], [f"Line {n * 7919} of the second page." for n in range(50)], ["Last."])
    at = content.index(b"endstream", content.index(b"6 0 obj"))
    [document], summary = read_file(tmp_path, "a.pdf", content[: at - 80] + content[at - 1 :])
    assert document.text.startswith("First.") and str(49 * 7919) not in document.text
    assert "PDFs that are damaged inside" in summary.lines()[0]
