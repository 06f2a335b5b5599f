import csv
import io
import random

import pytest

from dechaff.errors import InputError
from importing import pairs, read, read_file

ROWS = [
    ("A fine film, truly; go and see it.", "good"),
    ('She said "never again" at the café', "bad"),
    ("Two lines\r\nof text\nor three", "good"),
    ("'Tis naïve, and not worth £5'", "bad"),
    ("  Loved every minute of it ", "good"),
    ("Fell asleep twice in C:\\row", "bad"),
]


def table(rows=ROWS, header=("text", "label"), **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows([header, *rows] if header else rows)
    return out.getvalue()


@pytest.mark.parametrize("header", [("text", "label"), (" TEXT", "Label "), ("review", "verdict"), None])
@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("title", ["", "My export\r\n\r\n"])
def test_every_layout_gives_the_same_documents(tmp_path, header, delimiter, title):
    documents, summary = read_file(tmp_path, "t.csv", title + table(header=header, delimiter=delimiter))
    assert pairs(documents) == ROWS
    assert [skip.line for skip in summary.skipped] == ([1] if title else [])


@pytest.mark.parametrize(
    "content",
    [
        table().encode("utf-8-sig"),
        table().encode("utf-16"),
        table().encode("cp1252"),
        table(quoting=csv.QUOTE_ALL),
        table(quotechar="'", quoting=csv.QUOTE_ALL),
        table(quoting=csv.QUOTE_ALL, doublequote=False, escapechar="\\"),
        table(lineterminator="\r"),
        table(ROWS[:3]) + table(ROWS[3:], None, lineterminator="\n"),
        table(ROWS[:3]) + "\ufeff" + table(ROWS[3:]),
        table(ROWS[:3]) + "\n,\n  \n" + table(ROWS[3:], None) + "\n\n",
        table(lineterminator=",\r\n"),
        "sep=;\n" + table(delimiter=";"),
        "My export,\nMade on,Monday\n,\n" + table(),
    ],
    ids=lambda content: "",
)
def test_a_table_saved_another_way_gives_the_same_documents(tmp_path, content):
    documents, _ = read_file(tmp_path, "t.csv", content)
    assert pairs(documents) == ROWS
    assert all(document.columns == {} for document in documents)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"\xef\xbb\xbftext,label\nhi,a\n", [("hi", "a")]),
        ('text;label\n"a, b\nc, d";x\ne;y\n', [("a, b\nc, d", "x"), ("e", "y")]),
        ('text,label\n"oops,x\nfine,y\n', [('"oops', "x"), ("fine", "y")]),
        ("text,label\n" + "word " * 40000 + ",x\n", [("word " * 40000, "x")]),
        ('text, label\n"a,b", "x"\nc, y\n', [("a,b", "x"), ("c", "y")]),
        ("text,label\n'tis',x\nd, y \ne,\n", [("'tis'", "x"), ("d", "y"), ("e", None)]),
        ('label\ttext\nx\t"opens\ny\tcloses"\nx\tplain\n', [('"opens', "x"), ('closes"', "y"), ("plain", "x")]),
        ('label\ttext\nx\t"Said"\ny\tb\nx\tc\n', [('"Said"', "x"), ("b", "y"), ("c", "x")]),
        ("review, kind\n" + "one two, a\nthree four, b\n" * 2, [("one two", "a"), ("three four", "b")] * 2),
        ("kind, review\n" + "a, one two\nb, three four\n" * 2, [("one two", "a"), ("three four", "b")] * 2),
        ("text\na, b\ntext\n", [("a, b", None), ("text", None)]),
        (
            'review\n"Long, and dull too"\nNot bad at all really\n',
            [("Long, and dull too", None), ("Not bad at all really", None)],
        ),
        ("Report,\n" + "a,one two\nb,three four\n" * 2, [("one two", "a"), ("three four", "b")] * 2),
        (
            "no label yet,\n" + "one two,a\nthree four,b\nfive,a\nsix,b\n",
            [("no label yet", None), ("one two", "a"), ("three four", "b"), ("five", "a"), ("six", "b")],
        ),
        ("text,label,score\nfine,a,1\n,,1\n,b,2\n", [("fine", "a"), ("", "b")]),
        ("text,label\na\0b,x\n", [("a\ufffdb", "x")]),
    ],
    ids=lambda value: "",
)
def test_awkward_tables_are_read_as_meant(tmp_path, content, expected):
    assert pairs(read_file(tmp_path, "t.csv", content, encoding="utf-8")[0]) == expected


def test_cells_stay_as_typed(tmp_path):
    documents, _ = read_file(tmp_path, "g[1].csv", "id,text,label,n,n\n007,a,01,1.0,\n7,b,1,,\n1e3,NA,1,,\n")
    assert [(d.id, d.text, d.label) for d in documents] == [("007", "a", "01"), ("7", "b", "1"), ("1e3", "NA", "1")]
    assert documents[0].columns == {"n": "1.0", "n_5": ""}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('text,label\n"a\nb",x\n\nc,d,y\ne,x\nf,y\n', "line 5: this row has 3 cells .*double quotes"),
        ("text,label\na,x\nb\nc,y\n", "line 3: this row has 1 cell "),
        ("review,stars\nfine film,1\nbroken\ndull film,2\n", "line 3"),
        ("text,label,note\na,x,\nb, c,y,\nd,x,\n", "line 3"),
        ('label,text\nx,"a b"\ny,"cut', "line 3: a quoted cell is not closed"),
        ('text,label\n"a" "b",x\n', "line 2: a quoted cell"),
        ("text,label\n" + "a,x\n" * 3000 + "b,c,y\n", "line 3002"),
        ("One, two, three\nFour, five\nSix, seven, eight, nine\n", "--delimiter"),
        ("a,b\nsome words here,other words there\n", "--text-column"),
    ],
    ids=lambda value: "",
)
def test_a_broken_table_is_refused_with_its_line_and_no_path(tmp_path, content, message):
    with pytest.raises(InputError, match=message) as refusal:
        read_file(tmp_path, "t.csv", content)
    assert str(refusal.value).startswith("t.csv")


def test_options_settle_what_the_file_does_not(tmp_path):
    content = "body:topic:kind\nżółć one:a:b\n".encode("cp1250")
    options = {"encoding": "cp1250", "delimiter": ":", "text_column": "BODY", "label_column": "kind"}
    [document], _ = read_file(tmp_path, "t.csv", content, **options)
    assert (document.text, document.label, document.columns) == ("żółć one", "b", {"topic": "a"})
    assert len(read_file(tmp_path, "t.csv", "One, two.\nThree, four, five.\n", delimiter="none")[0]) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"text_column": "body"}, "no column “body”.*“text”, “label”"),
        ({"text_column": "text", "id_column": "text"}, "two roles"),
        ({"encoding": "klingon"}, "no text encoding"),
        ({"encoding": "ascii"}, "line 3: it is not ascii text.*--encoding"),
        ({"delimiter": "ab"}, "one character"),
    ],
)
def test_a_wrong_option_is_refused(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        read_file(tmp_path, "t.csv", table(), **options)


def test_random_tables_come_back_exactly(tmp_path):
    rng = random.Random(0)
    pieces = ["word", "other", "é", " ", " ", ",", ";", '"', "'", "\n", "\r\n", "|", "\t"]
    for _ in range(40):
        rows = [("It " + "".join(rng.choices(pieces, k=12)), "ab"[n % 2]) for n in range(8)]
        content = table(rows, delimiter=rng.choice(",;\t|"), quoting=rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]))
        assert pairs(read_file(tmp_path, "t.csv", content)[0]) == rows


def test_a_published_table_with_no_header_extension_or_quoting(prepared):
    path = next(prepared("sms-spam").rglob("SMSSpamCollection"))
    lines = path.read_bytes().decode().replace("\r\n", "\n").rstrip("\n").split("\n")
    assert [f"{d.label}\t{d.text}" for d in read(path)[0]] == lines


@pytest.mark.parametrize("doubled", [False, True])
def test_backslashes_stay_where_they_also_escape_quotes(tmp_path, doubled):
    texts = [*(f'He said "great", number {n}' for n in range(5)), r"C:\temp\new, \\server", r"¯\_(ツ)_/¯"]
    cells = [(text.replace("\\", "\\\\") if doubled else text).replace('"', '\\"') for text in texts]
    documents, _ = read_file(tmp_path, "t.csv", "text,label\n" + "".join(f'"{cell}",a\n' for cell in cells))
    assert [document.text for document in documents] == texts
