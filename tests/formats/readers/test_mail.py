from email.message import EmailMessage

import pytest

from importing import pairs, read, read_file, write

QUOTED = "Content-Type: text/plain; charset=iso-8859-2\nContent-Transfer-Encoding: quoted-printable\n\n"
FROM = "From a@example.org Mon Jan  1 00:00:00 2001\n"


def test_headers_stay_and_encodings_are_undone(tmp_path):
    content = f"Subject: =?utf-8?b?Y2Fmw6k=?=\n =?utf-8?q?_noir?= now\n{QUOTED}=BF=\n=F3=B3= \n=E6\n"
    assert read_file(tmp_path, "m.eml", content)[0][0].text == f"Subject: café noir now\n{QUOTED}żółć\n"


@pytest.mark.parametrize("content", ["To: a,\n\tb\n\nOne\n", "To: café\r\n\r\nnaïve\r\n", "No headers at all.\n"])
def test_plain_mail_comes_as_it_is(tmp_path, content):
    assert read_file(tmp_path, "m.eml", content)[0][0].text == content


def test_one_alternative_is_read_and_attachments_are_named(tmp_path):
    message = EmailMessage()
    message.set_content("Plain día", cte="base64")
    message.add_alternative("<p>Rich</p>", subtype="html")
    message.add_attachment(b"\0\1", maintype="image", subtype="png", filename="a.png")
    [document], summary = read_file(tmp_path, "m.eml", message.as_bytes())
    assert document.text.partition("\n\n")[2] == "Plain día\n"
    assert summary.lines()[-1] == "Attachments, which are left out of a message's text: 1, the first in m.eml."


def test_mail_that_is_only_html_becomes_text(tmp_path):
    [document], _ = read_file(tmp_path, "m.eml", "Content-Type: text/html\n\n<p>a &amp; b")
    assert document.text.endswith("\n\na & b")


@pytest.mark.parametrize("name", ["m.mbox", "Inbox"])
def test_a_mailbox_splits_only_between_messages(tmp_path, name):
    documents, _ = read_file(tmp_path, name, f"{FROM}To: a\n\nFrom here on\n>From me\n\n{FROM}To: b\n\nTwo\n\n")
    assert [(d.id, d.text) for d in documents] == [
        (f"{name}:1", "To: a\n\nFrom here on\nFrom me\n"),
        (f"{name}:2", "To: b\n\nTwo\n"),
    ]


@pytest.mark.parametrize("name", ["1.", "00001.7c53336b", "cur/17.M3P4.host:2,S", "a.txt", "a.msg", "inmail.1"])
@pytest.mark.parametrize("envelope", ["", FROM])
def test_mail_is_decoded_whatever_it_is_called(tmp_path, name, envelope):
    headers = f"From: a\nTo: b\n{QUOTED}"
    write(tmp_path, {f"ham/{name}": f"{envelope}{headers}=41", "spam/all.mbox": f"{FROM}{headers}=42"})
    assert pairs(read(tmp_path)[0]) == [(f"{headers}A", "ham"), (f"{headers}B", "spam")]


def test_mail_can_be_taken_as_the_plain_file_that_it_is(tmp_path):
    content = f"From: a\nTo: b\n{QUOTED}=41"
    assert read_file(tmp_path, "1.txt", content, delimiter="file")[0][0].text == content


def test_small_mailboxes_among_many_files_are_split(tmp_path):
    write(tmp_path, {f"{n}.txt": f"{FROM}To: a\n\nOne {n}\n\n{FROM}To: b\n\nTwo\n" for n in range(60)})
    assert len(read(tmp_path)[0]) == 120


@pytest.mark.parametrize(
    "content",
    [
        "\nFrom:a\nSubject:   b\nA post with no blank line, =41.\n" + "And a line.\n" * 40,
        "Title: Mail\nContent-Transfer-Encoding: base64\n\nSGVsbG8=\n",
    ],
)
def test_what_only_looks_like_mail_stays_as_it_is(tmp_path, content):
    assert read_file(tmp_path, "post", content)[0][0].text == content


def test_a_nul_is_replaced_also_in_a_message_without_headers(tmp_path):
    [document], summary = read_file(tmp_path, "m.eml", "No headers\0 at all.", encoding="utf-8")
    assert (document.text, summary.replaced_characters) == ("No headers\ufffd at all.", 1)


@pytest.mark.parametrize(
    ("charset", "transfer", "body", "text"),
    [
        ("iso-8859-8-i", "8bit", "שלום".encode("iso8859-8"), "שלום"),
        ("big5", "8bit", "這裏 €5".encode("cp950"), "這裏 €5"),
        ("x-sjis", "8bit", "①番".encode("cp932"), "①番"),
        ("windows-874", "8bit", "ดี".encode("cp874"), "ดี"),
        ("ks_c_5601-1987", "8bit", "똠방".encode("cp949"), "똠방"),
        ("utf-8", "8bit", "très bon".encode("cp1252"), "très bon"),
        ("idna", "8bit", b"hello", "hello"),
        ("utf-8", "BASE64 ", b"aGVsbG8=\n", "hello"),
        ("utf-8", "base64", b"b25l\r\nIHR3bw==\r\nIGVuZA==\r\n", "one two end"),
        ("utf-8", "base64", b"b25l\nIHR3bw=\n=\n", "one two"),
        ("utf-8", "base64", b"aGVsbG8K\n-- \nThanks\nThe list: help\n", "hello\n-- \nThanks\nThe list: help"),
        ("utf-8", "base64", b"aGVsbG8gd", "hello "),
        ("utf-8", "\n quoted-printable (a comment)", b"caf=C3=A9_=\nnoir", "café_noir"),
    ],
)
def test_a_body_reads_as_a_mail_program_shows_it(tmp_path, charset, transfer, body, text):
    head = f"Content-Type: text/plain; charset={charset}\nContent-Transfer-Encoding: {transfer}\n\n"
    [document], _ = read_file(tmp_path, "m.eml", head.encode() + body)
    assert document.text.partition("\n\n")[2] == text


@pytest.mark.parametrize(
    "line",
    ["From MAILER-DAEMON", "From a@b.c 2020-01-01 00:00:00", "From a at b.c  Thu Jan  1 00:00:00 +0000 2020", "From "],
)
def test_a_mailbox_splits_however_its_dates_are_written(tmp_path, line):
    message = "To: a\n\nFrom Monday at 10:30 until 2020 we met.\nFrom here on\nNote: one\n"
    documents, _ = read_file(tmp_path, "m.mbox", f"{line}\n{message}\n" * 3)
    assert [document.text for document in documents] == [message] * 3


def test_a_mailbox_may_end_its_lines_in_carriage_returns(tmp_path):
    documents, _ = read_file(tmp_path, "m.mbox", f"{FROM}To: a\n\nOne\n\n{FROM}To: b\n\nTwo\n".replace("\n", "\r"))
    assert [document.text for document in documents] == ["To: a\r\n\r\nOne\r", "To: b\r\n\r\nTwo\r"]


def test_attachments_take_one_line_of_the_summary(tmp_path):
    _, summary = read_file(tmp_path, "m.mbox", f"{FROM}Content-Type: image/png\n\nxx\n\n" * 30)
    assert summary.lines()[1:] == ["Attachments, which are left out of a message's text: 30, the first in m.mbox:1."]


def message(number, tag="X-Folder: work\n"):
    headers = (
        f"Received: a\nReceived: b\n\tc\nFrom: p{number % 2}\nLabel: x\n{tag}Subject: =?utf-8?q?Caf=C3=A9?= {number}\n"
    )
    return f"{headers}\nBody {number}\n"


def test_mail_is_a_record_if_its_texts_are_named(tmp_path):
    write(
        tmp_path, {"ham/1": " uunet!tail\n" + message(1), "ham/2.eml": message(2), "spam/all.mbox": FROM + message(3)}
    )
    documents, summary = read(tmp_path, text_column=["Subject", "body"])
    assert [(d.id, d.texts, d.label, d.id_is_path) for d in documents] == [
        ("ham/1", ["Café 1", "Body 1\n"], "ham", True),
        ("ham/2.eml", ["Café 2", "Body 2\n"], "ham", True),
        ("spam/all.mbox:1", ["Café 3", "Body 3\n"], "spam", False),
    ]
    assert documents[0].columns == {"received": "a\nb c", "from": "p1", "header-label": "x", "x-folder": "work"}
    assert [(table.file, table.rows) for table in summary.tables] == [("Mail", 2), ("spam/all.mbox", 1)]


def test_a_header_is_the_label_only_if_asked_for_and_the_choice_is_remembered(tmp_path):
    write(tmp_path, {f"a/{n}.eml": message(n, "X-Folder: work\n" * (n > 0)) for n in range(6)})
    assert {document.label for document in read(tmp_path, text_column="body")[0]} == {"a"}
    documents, summary = read(tmp_path, text_column="body", label_column="X-Folder")
    assert pairs(documents) == [(f"Body {n}\n", "work" if n else None) for n in range(6)]
    assert read(tmp_path, remembered=summary.choices())[0] == documents


def test_rules_for_subject_and_body_read_mail_so_but_those_for_other_columns_do_not(tmp_path):
    write(tmp_path, {"1.eml": message(1)})
    assert read(tmp_path, usual_text_columns=[["subject", "body"]])[0][0].texts == ["Café 1", "Body 1\n"]
    assert read(tmp_path, usual_text_columns=[["title", "body"]])[0][0].text.startswith("Received")
