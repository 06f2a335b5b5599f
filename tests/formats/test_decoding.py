"""Text is stored as its writer meant it."""

import gzip
import json

import pytest

from dechaff.errors import InputError
from importing import read, read_file, write

TEXTS = {
    "cp1250": "Zażółć gęślą jaźń, bardzo dobra obsługa w sklepie",
    "iso8859-2": "Árvíztűrő tükörfúrógép, nagyon jó és gyönyörű műsor",
    "cp1253": "Η ταινία ήταν πολύ καλή και οι ηθοποιοί εξαιρετικοί",
    "cp1251": "Это очень хороший фильм, советую всем друзьям",
    "koi8-r": "Это очень плохой фильм, никому его не советую",
    "cp1254": "Bu film çok güzeldi, oyuncuların başarısı şaşırtıcı değil",
    "mac-roman": "Le café était très bon, déjà vu à l'hôtel",
    "cp1252": "Le café était très bon",
    "cp932": "この映画はとても面白かったので、友達にも勧めたいです",
    "iso2022-jp": "この映画はとても面白かったので、友達にも勧めたいです",
    "gbk": "这部电影非常好看，我推荐给所有的朋友",
}
ENGLISH = [f"A plain English row, number {number}" for number in range(1500)]


def table(texts):
    return "text,label\n" + "".join(f'"{text}",a\n' for text in texts)


def texts(documents):
    return [document.text for document in documents]


@pytest.mark.parametrize("encoding", TEXTS)
def test_rows_after_many_english_ones_are_decoded_without_an_option(tmp_path, encoding):
    rows = [*ENGLISH, *(f"{TEXTS[encoding]} {number}" for number in range(30))]
    assert texts(read_file(tmp_path, "t.csv.gz", gzip.compress(table(rows).encode(encoding)))[0]) == rows


def test_accents_late_in_one_long_line_are_evidence(tmp_path):
    rows = [*ENGLISH, TEXTS["cp1251"]]
    assert texts(read_file(tmp_path, "t.json", json.dumps(rows, ensure_ascii=False).encode("cp1251"))[0]) == rows


@pytest.mark.parametrize(
    "text",
    [
        "It’s fine, I don’t mind",
        "Cost £5 – too much…",
        "© All rights reserved",
        "A naïve café owner’s story, we didn’t like it",
        "Città",
        "5 €",
        "Perché è così buono? Più caffè",
        "Costs £5 or €6",
        "Size 5½ × 3 at 20°C ±2",
    ],
)
def test_a_few_western_marks_are_not_taken_for_another_alphabet(tmp_path, text):
    assert texts(read_file(tmp_path, "t.csv", table([text]).encode("cp1252"))[0]) == [text]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("It’s great, I don’t regret it", "mac-roman"),
        ("包裹准时送达，谢谢", "gbk"),
        ("The only words in this long English line that need a code page are ありがとう", "cp932"),
    ],
)
def test_one_row_shows_an_encoding_that_is_not_western(tmp_path, text, encoding):
    assert texts(read_file(tmp_path, "t.csv", table([*ENGLISH[:30], text]).encode(encoding))[0])[-1] == text


def test_foreign_names_do_not_change_the_marks_elsewhere_in_a_western_file(tmp_path):
    text = (
        "The film that made her name abroad was directed by Márta Mészáros, who also wrote the story with great care.\n"
        "The leading man, whom she cast again and again, is László Szabó, and he has never been better than here.\n"
        "© ALL RIGHTS RESERVED"
    )
    assert texts(read_file(tmp_path, "a.txt", text.encode("cp1252"))[0]) == [text]


@pytest.mark.parametrize(
    ("encoding", "shorts"),
    [
        ("cp1252", ["Déjà vu", "Zu groß", "Ótimo preço", "À éviter", "Müll", "Très déçu."]),
        (
            "cp1250",
            ["To był film", "Bardzo się cieszę", "Słaba obsługa", "Może być", "One są dobre", "Świetna książka"],
        ),
    ],
)
def test_files_with_few_accents_are_judged_together(tmp_path, encoding, shorts):
    write(tmp_path, {f"{number}.txt": text.encode(encoding) for number, text in enumerate(shorts)})
    assert texts(read(tmp_path)[0]) == shorts


def test_neighbours_may_each_have_their_own_encoding(tmp_path):
    documents, _ = read(write(tmp_path, {f"{name}.txt": text.encode(name) for name, text in TEXTS.items()}))
    assert {document.id.removesuffix(".txt"): document.text for document in documents} == TEXTS


@pytest.mark.parametrize("stray", [b"a \xa0 b,a\n", "déjà vu à l'été,a\n".encode("cp1252") * 9])
def test_a_utf8_table_with_other_bytes_is_refused_at_their_line(tmp_path, stray):
    with pytest.raises(InputError, match=r"^t\.csv, line 3: it is not utf-8 text"):
        read_file(tmp_path, "t.csv", table(["“café”"]).encode() + stray)


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("“café”".encode() + b" \xa0 here", "“café” \ufffd here"),
        ("这部电影非常好看".encode()[:-1], "这部电影非常好\ufffd"),
        ("Это очень".encode("utf-16")[:-1], "Это очен\ufffd"),
        (TEXTS["cp932"].encode("cp932")[:-1], TEXTS["cp932"][:-1] + "\ufffd"),
    ],
)
def test_a_document_with_one_broken_character_is_read_and_the_loss_counted(tmp_path, content, text):
    [document], summary = read_file(tmp_path, "a.txt", content)
    assert document.text == text
    assert summary.lines()[-1].endswith("became U+FFFD: 1, the first in a.txt.")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.html", '<meta charset="iso-8859-2">\n' + "<!-- padding -->\n" * 2000 + "<p>{}</p>"),
        ("p", '<html><meta http-equiv="Content-Type"\n content="text/html; charset=ISO-8859-2">\n<p>{}</p>'),
        ("p.xml", '<?xml version="1.0" encoding="iso-8859-2"?>\n<all><one><text>{}</text></one></all>'),
    ],
    ids=["meta", "http-equiv", "xml"],
)
def test_markup_is_read_in_the_encoding_that_it_declares(tmp_path, name, content):
    assert texts(read_file(tmp_path, name, content.format("są").encode("iso8859-2"))[0]) == ["są"]


@pytest.mark.parametrize("declared", ["<meta charset=windows-1251>", "<?xml version='1.0' encoding='koi8-r'?>"])
def test_a_declaration_in_a_cell_is_only_text(tmp_path, declared):
    rows = [f"{declared} déjà", TEXTS["cp1252"]]
    assert texts(read_file(tmp_path, "t.csv", table(rows).encode("cp1252"))[0]) == rows


@pytest.mark.parametrize("encoding", ["idna", "hex", "punycode", "unicode_escape"])
def test_a_codec_that_is_not_for_files_is_refused(tmp_path, encoding):
    with pytest.raises(InputError, match="no text encoding"):
        read_file(tmp_path, "a.txt", "café", encoding=encoding)
