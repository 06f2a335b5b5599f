from email.message import EmailMessage

import pytest

from formats.importing import pairs, read, read_file, write

QUOTED = "Content-Type: text/plain; charset=iso-8859-2\nContent-Transfer-Encoding: quoted-printable\n\n"
FROM = "From a@example.org Mon Jan  1 00:00:00 2001\n"


def test_headers_stay_and_encodings_are_undone(tmp_path):
    content = f"Subject: =?utf-8?b?Y2Fmw6k=?=\n =?utf-8?q?_noir?= now\n{QUOTED}=BF=F3=B3=\n=E6\n"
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


def test_mail_takes_its_folder_as_label_and_is_plain_without_an_extension(tmp_path):
    write(tmp_path, {"ham/1": f"{FROM}{QUOTED}=41", "spam/all.mbox": f"{FROM}{QUOTED}=41"})
    assert pairs(read(tmp_path)[0]) == [(f"{FROM}{QUOTED}=41", "ham"), (f"{QUOTED}A", "spam")]


def test_a_nul_is_replaced_also_in_a_message_without_headers(tmp_path):
    [document], summary = read_file(tmp_path, "m.eml", "No headers\0 at all.", encoding="utf-8")
    assert (document.text, summary.replaced_characters) == ("No headers\ufffd at all.", 1)
