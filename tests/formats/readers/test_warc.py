"""Crawls, and the text extracted from them."""

import gzip

import pytest

from dechaff.errors import InputError
from dechaff.formats import limits
from importing import read_file

PAGE = "<nav>Home</nav><p>Żółć &amp; more</p>"
TEXT = "Home\n\nŻółć & more"


def record(kind, body, content_type="text/plain", url="<http://site.example/a>", second=0):
    headers = f"WARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\nWARC-Date: 2020-01-01T00:00:0{second}Z\r\n"
    return f"WARC/1.0\r\n{headers}Content-Type: {content_type}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + (
        body + b"\r\n\r\n"
    )


def response(body, headers="", content_type="text/html", status=200):
    head = f"HTTP/1.1 {status} X\r\nContent-Type: {content_type}\r\n{headers}\r\n"
    return record("response", head.encode() + body, "application/http; msgtype=response")


def chunked(body):
    return b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)


@pytest.mark.parametrize("name", ["crawl.warc.wet.gz", "crawl.gz"])
def test_extracted_text_gives_a_document_for_each_page(tmp_path, name):
    pages = ["Größe\n\nWARC/1.0\n", "<b>Two</b>"]
    records = [record("warcinfo", b"a: b"), *(record("conversion", page.encode()) for page in pages)]
    documents, _ = read_file(tmp_path, name, b"".join(map(gzip.compress, records)))
    columns = {"url": "http://site.example/a", "date": "2020-01-01T00:00:00Z"}
    assert [(d.text, d.columns, d.source) for d in documents] == [(page, columns, None) for page in pages]


@pytest.mark.parametrize(
    "content",
    [
        response(PAGE.encode()),
        response(PAGE.encode(), content_type="text/html; charset=iso-8859-1"),
        response(PAGE.encode("iso8859-2"), content_type='Text/HTML; charset="ISO-8859-2"'),
        response(PAGE.encode(), content_type=""),
        response(chunked(gzip.compress(PAGE.encode())), "Content-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n"),
        response(gzip.compress(PAGE.encode()), "Content-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n"),
        response(PAGE.encode(), "Content-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n"),
        response(PAGE.encode(), f"Set-Cookie: {'a' * 50_000}\r\n"),
        record("resource", PAGE.encode(), "text/html"),
    ],
    ids=["plain", "false charset", "charset", "no type", "coded", "unchunked", "unpacked", "long header", "resource"],
)
def test_a_response_is_a_page_with_its_markup_and_address(tmp_path, content):
    documents, _ = read_file(tmp_path, "a.warc", content * 2)
    assert [(d.text, d.source, list(d.columns)) for d in documents] == [(TEXT, PAGE, ["url", "date"])] * 2


def test_what_is_no_page_is_counted_and_refuses_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_CHARACTERS", 1000)
    records = [
        record("request", b"GET / HTTP/1.1\r\n\r\n", "application/http; msgtype=request"),
        record("resource", b"The crawler's log", url="metadata://gnu.org/software/wget/warc/wget.log"),
        response(b"<p>Not found", status=404),
        response(b"\x89PNG", content_type="image/png"),
        response(gzip.compress(b"<p>" * 1_000_000), "Content-Encoding: gzip\r\n"),
        response(b"a" * 5000),
        response(bytes(range(256))),
        response(PAGE.encode()),
    ]
    documents, summary = read_file(tmp_path, "a.warc", b"".join(records))
    assert [document.text for document in documents] == [TEXT]
    assert {what.partition("being ")[2]: count for what, (count, _) in summary.tallies.items()} == {
        "redirects or errors": 1,
        "neither HTML nor plain text": 1,
        "too long or too deeply nested": 2,
        "undecodable": 1,
    }


def test_dates_are_no_labels_unless_asked_for(tmp_path):
    content = b"".join(record("conversion", b"Page %d" % n, url=f"u{n}", second=n % 2) for n in range(20))
    assert {document.label for document in read_file(tmp_path, "a.wet", content)[0]} == {None}
    documents, _ = read_file(tmp_path, "a.wet", content, label_column="date", id_column="url")
    assert (documents[1].id, documents[1].label) == ("u1", "2020-01-01T00:00:01Z")


def test_a_crawl_that_is_cut_off_anywhere_in_a_record_is_refused(tmp_path):
    whole = response(b"<p>A page")
    for end in range(1, len(whole) - 4):
        with pytest.raises(InputError, match=r"^a.warc, record 2: .*cut off"):
            read_file(tmp_path, "a.warc", whole + whole[:end])
